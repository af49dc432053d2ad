"""The atoms that a program derives for one question, whichever evaluator found them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Protocol

from reasoner.engine.asp.grounding import Relations
from reasoner.graph.graph import Nodes

Row = tuple[Any, ...]


class Atoms(Protocol):
    """A row is the arguments of an atom. Rows come in no particular order."""

    def rows(self, predicate: str) -> Sequence[Row]: ...

    def after(self, predicate: str, node: int) -> Sequence[Row]:
        """The rows that start with the node, each without it. This costs nothing for the rest of the graph."""


def nodes_of(derived: Atoms, predicate: str) -> Nodes:
    return tuple(sorted(node for (node,) in derived.rows(predicate)))


class SolvedAtoms:
    """Those of one of clingo's answer sets."""

    def __init__(self, relations: Relations) -> None:
        self._relations = relations
        self._by_node: dict[str, dict[int, list[Row]]] = {}

    def rows(self, predicate: str) -> Sequence[Row]:
        return self._relations[predicate]

    def after(self, predicate: str, node: int) -> Sequence[Row]:
        if predicate not in self._by_node:
            by_node = defaultdict(list)
            for row in self._relations[predicate]:
                by_node[row[0]].append(row[1:])
            self._by_node[predicate] = by_node
        return self._by_node[predicate].get(node, ())
