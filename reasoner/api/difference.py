"""How two models differ."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from reasoner.graph.content import edge_key
from reasoner.graph.graph import ROLES, Graph
from reasoner.graph.names import spell

LabelledEdge = tuple[Hashable, str, Hashable]


class Difference:
    """What changes from one model to another. Its `len` is the structural Hamming distance.

    `added` and `removed` hold edges. `changed` holds `(before, after)` where two nodes are joined in both models, but
    by another edge. `added_nodes`, `removed_nodes`, `roles` and `rules` say what else differs, and count for nothing
    in `len`. It is true if anything differs.

    >>> from reasoner import parse
    >>> difference = parse("a -> b -> c").difference(parse("a -> b <- c; a <-> c"))
    >>> difference
    + a <-> c
    ~ b -> c becomes c -> b
    Structural Hamming distance: 2
    >>> difference.added
    (('a', '<->', 'c'),)
    """

    def __init__(self, before: Graph, after: Graph, rules: tuple[str, str] | None) -> None:
        lost, gained = _edges_only_in(before, after), _edges_only_in(after, before)
        changed = []
        for pair, edges in lost.items():
            while edges and gained.get(pair):
                changed.append((edges.pop(0), gained[pair].pop(0)))
        self.changed = tuple(changed)
        self.added = tuple(edge for edges in gained.values() for edge in edges)
        self.removed = tuple(edge for edges in lost.values() for edge in edges)
        self.added_nodes = tuple(label for label in after.labels if label not in before.numbers)
        self.removed_nodes = tuple(label for label in before.labels if label not in after.numbers)
        # For each node of both whose roles differ: those before, and those after.
        roles = {
            label: (_roles(before, label), _roles(after, label)) for label in before.labels if label in after.numbers
        }
        self.roles = {label: pair for label, pair in roles.items() if pair[0] != pair[1]}
        # The names of the rules before and after, or None if the rules are the same.
        self.rules = rules

    def __len__(self) -> int:
        return len(self.added) + len(self.removed) + len(self.changed)

    def __bool__(self) -> bool:
        return bool(len(self) or self.added_nodes or self.removed_nodes or self.roles or self.rules)

    def __repr__(self) -> str:
        if not self:
            return "The models have the same nodes, edges, roles and rules."
        return "\n".join([*self.changes(), f"Structural Hamming distance: {len(self)}"])

    def changes(self) -> Iterator[str]:
        """A line for each thing that differs."""
        yield from (f"+ {_name(label)}" for label in self.added_nodes)
        yield from (f"- {_name(label)}" for label in self.removed_nodes)
        yield from (f"+ {_spelled(edge)}" for edge in self.added)
        yield from (f"- {_spelled(edge)}" for edge in self.removed)
        yield from (f"~ {_spelled(before)} becomes {_spelled(after)}" for before, after in self.changed)
        for label, (before, after) in self.roles.items():
            yield f"~ {_name(label)} [{', '.join(before)}] becomes {_name(label)} [{', '.join(after)}]"
        if self.rules:
            yield f"~ rules {spell(self.rules[0])} becomes rules {spell(self.rules[1])}"

    def json(self) -> dict[str, Any]:
        """What `reasoner diff --json` prints.

        >>> from reasoner import parse
        >>> parse("a -> b").difference(parse("a; b")).json()["removed"]
        [['a', '->', 'b']]
        """
        return {
            "kind": "difference",
            "distance": len(self),
            "added": list(map(_texts, self.added)),
            "removed": list(map(_texts, self.removed)),
            "changed": [[_texts(before), _texts(after)] for before, after in self.changed],
            "added_nodes": list(map(str, self.added_nodes)),
            "removed_nodes": list(map(str, self.removed_nodes)),
            "roles": {str(label): list(map(list, pair)) for label, pair in self.roles.items()},
            "rules": self.rules and list(self.rules),
        }


def _edges_only_in(graph: Graph, other: Graph) -> dict[frozenset[Hashable], list[LabelledEdge]]:
    """By the pair of nodes that they join."""
    shared, by_pair = {edge_key(other, edge) for edge in other.edges}, defaultdict(list)
    for edge in graph.edges:
        if edge_key(graph, edge) not in shared:
            by_pair[graph.label_set((edge[0], edge[2]))].append(graph.label_edge(edge))
    return by_pair


def _roles(graph: Graph, label: Hashable) -> tuple[str, ...]:
    attributes = graph.attributes.get(graph.numbers[label], {})
    return tuple(role for role in (*ROLES, "deterministic") if role in attributes)


def _name(label: Hashable) -> str:
    return spell(str(label))


def _spelled(edge: LabelledEdge) -> str:
    return f"{_name(edge[0])} {edge[1]} {_name(edge[2])}"


def _texts(edge: LabelledEdge) -> list[str]:
    return list(map(str, edge))
