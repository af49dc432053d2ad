"""Stamps a pattern over a graph, which gives the ground program that listings and counts run, without clingo."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.engine.circuit.compiler import Bodies, NamedAtoms
from reasoner.engine.local import kernel
from reasoner.engine.local.layout import Layout
from reasoner.engine.local.pattern import Condition
from reasoner.engine.local.tables import Tables

# Here a node's atoms are numbered from 1.
_Rules = Sequence[Sequence[int]]


class _Stamp(NamedTuple):
    """The pattern for one sort of node, without the atoms that the graph alone settles."""

    # The rules of each of its atoms in turn.
    rules: Sequence[_Rules]
    # Each part of the question, and then `connected`: an atom, or its value if that is settled.
    named: Sequence[int | bool]
    # For each kind of arc, the rules by which it sends each message; and the atom that each message derives here.
    sends: Sequence[Mapping[int, _Rules]]
    receives: Mapping[int, int]


@lru_cache(maxsize=1024)
def _stamp(tables: Tables, state: int) -> _Stamp:
    """`state` has the bits that are the same in every question."""
    pattern = tables.pattern
    settled = tables.settled_atoms(state)
    definitions = {atom: condition for group in pattern.definitions for atom, condition in group.items()}
    conditions = [*definitions.values(), *(condition for sent in pattern.sends for condition in sent.values())]
    read = {abs(literal) for condition in conditions for body in condition for literal in body}
    settled |= {atom: False for atom in pattern.inputs if atom not in read}
    # Where a message is a whole body, as in `enters(head) :- message`, the sender derives that head directly.
    heads = {message: message for message in pattern.messages}
    for head, bodies in definitions.items():
        heads |= {literal: head for body in bodies if len(body) == 1 for literal in body if literal in heads}
    skipped = {message for message, head in heads.items() if head != message and message not in settled}
    atoms = [atom for atom in (*tables.bit_of, *definitions) if atom not in settled and atom not in skipped]
    numbers = {atom: number for number, atom in enumerate(atoms, 1)}

    def may_hold(literal: int) -> bool:
        atom = abs(literal)
        return atom in numbers or (atom not in skipped and settled.get(atom, False) == (literal > 0))

    def rules(condition: Condition) -> _Rules:
        return sorted(
            sorted(numbers[abs(literal)] * (1 if literal > 0 else -1) for literal in body if abs(literal) in numbers)
            for body in condition
            if all(map(may_hold, body))
        )

    def atom_or_value(atom: int | bool) -> int | bool:
        return atom if isinstance(atom, bool) else numbers.get(atom) or settled.get(atom, False)

    return _Stamp(
        rules=[rules(definitions.get(atom, frozenset())) for atom in atoms],
        named=list(map(atom_or_value, (*pattern.inputs, pattern.connected))),
        sends=[{message: rules(condition) for message, condition in sent.items()} for sent in pattern.sends],
        receives={m: numbers[heads[m]] for m in pattern.messages if m not in settled and heads[m] in numbers},
    )


def stamped(layout: Layout) -> tuple[Bodies, NamedAtoms]:
    tables = layout.tables
    stamps = [_stamp(tables, state & tables.static_bits) for state in layout.states(())]
    # Each node's atoms follow those of the node before it.
    bodies: Bodies = [[]]
    offsets = []
    for stamp in stamps:
        offsets.append(offset := len(bodies) - 1)
        bodies += [_shifted(rules, offset) for rules in stamp.rules]
    for node, (stamp, offset) in enumerate(zip(stamps, offsets, strict=True)):
        for kind, sent in enumerate(stamp.sends):
            for other in kernel.neighbours(layout.memory, tables.words, node, kind):
                for message, rules in sent.items():
                    if head := stamps[other].receives.get(message):
                        bodies[offsets[other] + head] += _shifted(rules, offset)
    named: NamedAtoms = {name: [] for name in (*QUESTION_PARTS, "connected")}
    for stamp, offset in zip(stamps, offsets, strict=True):
        for atoms, atom in zip(named.values(), stamp.named, strict=True):
            atoms.append(atom if isinstance(atom, bool) else atom + offset)
    return bodies, named


def _shifted(rules: _Rules, offset: int) -> list[Sequence[int]]:
    return [[literal + offset if literal > 0 else literal - offset for literal in body] for body in rules]
