"""What all the graphs that fit agree on."""

from collections.abc import Mapping
from operator import and_, or_, sub
from typing import Any, NamedTuple

from reasoner.engine.asp.graph_choice import Edges
from reasoner.graph.graph import MARKS, Edge
from reasoner.job import current_job
from reasoner.search.fitting.search import Search

Pair = tuple[int, int]


class Features(NamedTuple):
    edges: frozenset[Edge]
    # The lower node first.
    joined: frozenset[Pair]
    # An edge between the two has an arrowhead at the second.
    arrowheads: frozenset[Pair]

    @staticmethod
    def of(edges: Edges) -> "Features":
        ends = [end for a, arrow, b in edges for end in ((b, a, MARKS[arrow][0]), (a, b, MARKS[arrow][1]))]
        joined = frozenset((a, b) for a, b, _ in ends if a < b)
        return Features(edges, joined, frozenset((a, b) for a, b, mark in ends if mark == "head"))


class Agreement(NamedTuple):
    in_every: Features
    in_none: Features


def agreement(search: Search, first: Edges) -> Agreement:
    """Asks for a graph that differs from all those so far in something that they share, until there is none."""
    choice, found = search.choice, 1
    literals: list[Mapping[Any, int]] = [choice.edge_literals, *map(choice.pair_literals, ["joined", "arrowhead"])]
    in_every = in_some = Features.of(first)
    while True:
        current_job().report(f"looking for what the fitting graphs agree on: {found:,} compared")
        shared = [
            literal if feature in every else -literal
            for kind, every, some in zip(literals, in_every, in_some, strict=True)
            for feature, literal in kind.items()
            if feature in every or feature not in some
        ]
        switch = choice.switch()
        choice.forbid([switch, *shared])
        other = search.any_graph([switch])
        choice.forbid([switch])
        if other is None:
            possible = Features.of(frozenset(search.space.possible_edges()))
            return Agreement(in_every, Features._make(map(sub, possible, in_some)))
        features, found = Features.of(other), found + 1
        in_every, in_some = Features._make(map(and_, in_every, features)), Features._make(map(or_, in_some, features))
