"""The atoms that a local program derives for one question, read off the nodes' states as they are asked for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from reasoner.engine.asp.facts import Term
from reasoner.engine.atoms import Row
from reasoner.engine.local import kernel
from reasoner.engine.local.layout import Layout
from reasoner.engine.local.pattern import SENDER
from reasoner.engine.local.tables import Tables
from reasoner.graph.graph import Nodes


class _Candidates(NamedTuple):
    """One predicate's atoms that start with a node in some state. Each is its arguments after that node."""

    # Those that name no node again.
    plain: list[Row]
    # Those that name this node again.
    repeating: list[Row]
    # By kind of arc, those that name a neighbour, each with the truth table that the neighbour's state must satisfy.
    with_neighbour: dict[int, list[tuple[Row, int]]]


# Few states occur, and the same ones in every graph.
_candidates: WeakKeyDictionary[Tables, dict[tuple[str, int], _Candidates]] = WeakKeyDictionary()


def _candidates_in(tables: Tables, predicate: str, state: int) -> _Candidates:
    pattern, found = tables.pattern, _Candidates([], [], {})
    for atom, body in pattern.node_atoms:
        if atom.name == predicate and tables.truth_table(body) >> state & 1:
            rest = atom.arguments[1:]
            (found.repeating if any(isinstance(term, int) for term in rest) else found.plain).append(rest)
    for kind, atoms in enumerate(pattern.pair_atoms):
        needs: defaultdict[Row, int] = defaultdict(int)
        for atom, at_sender, at_receiver in atoms:
            if atom.name == predicate and tables.truth_table(at_sender) >> state & 1:
                needs[atom.arguments[1:]] |= tables.truth_table(at_receiver)
        if needs:
            found.with_neighbour[kind] = list(needs.items())
    return found


def _placed(terms: Iterable[Term], node: int, neighbour: int) -> Row:
    return tuple([(node if term == SENDER else neighbour) if type(term) is int else term for term in terms])


class LocalAtoms:
    def __init__(self, layout: Layout, inputs: Iterable[Nodes]) -> None:
        self._tables, self._memory = layout.tables, layout.memory
        self._states = layout.states(inputs)
        self._known = _candidates.setdefault(self._tables, {})

    def _candidates(self, predicate: str, state: int) -> _Candidates:
        found = self._known.get((predicate, state))
        if found is None:
            found = self._known[predicate, state] = _candidates_in(self._tables, predicate, state)
        return found

    def after(self, predicate: str, node: int) -> Sequence[Row]:
        states = self._states
        plain, repeating, with_neighbour = self._candidates(predicate, states[node])
        if not (repeating or with_neighbour):
            return plain
        rows = plain + [_placed(terms, node, node) for terms in repeating]
        for kind, atoms in with_neighbour.items():
            for neighbour in kernel.neighbours(self._memory, self._tables.words, node, kind):
                for terms, needs in atoms:
                    if needs >> states[neighbour] & 1:
                        rows.append(_placed(terms, node, neighbour))
        return rows

    @cached_property
    def _distinct_states(self) -> set[int]:
        return set(self._states)

    def rows(self, predicate: str) -> list[Row]:
        rows: list[Row] = [arguments for name, arguments in self._tables.pattern.facts if name == predicate]
        if fruitful := {state for state in self._distinct_states if any(self._candidates(predicate, state))}:
            for node in compress(count(), map(fruitful.__contains__, self._states)):
                rows += [(node, *rest) for rest in self.after(predicate, node)]
        return rows
