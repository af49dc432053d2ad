"""What all the graphs that fit agree on."""

from collections.abc import Iterable, Mapping
from operator import and_, or_, sub
from typing import Any, NamedTuple

from reasoner.engine.asp.graph_choice import Edges, Undecided
from reasoner.graph.graph import MARKS, Edge
from reasoner.job import current_job
from reasoner.search.fitting.search import Search

Pair = tuple[int, int]
# With few claims on many nodes, a proof that no graph differs can take for ever. These are a few seconds' worth.
_EFFORT_FOR_ALL, _EFFORT_FOR_ONE = 60_000, 3_000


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
    # The same in all the graphs that were found, but not proved to be so in all that fit.
    unsettled: Features


NOTHING = Features.of(frozenset())


class _Comparison:
    """The fitting graphs that have been found so far: what all of them have, and what some have."""

    def __init__(self, search: Search, first: Edges) -> None:
        choice = search.choice
        self._search, self._count = search, 1
        self._literals: list[Mapping[Any, int]] = [choice.edge_literals]
        self._literals += map(choice.pair_literals, ["joined", "arrowhead"])
        self.in_every = self.in_some = Features.of(first)

    def shared(self) -> dict[tuple[int, Any], int]:
        """Each feature that they agree on, after the number of its kind, with the literal that is true in them all."""
        return {
            (kind, feature): literal if feature in self.in_every[kind] else -literal
            for kind, literals in enumerate(self._literals)
            for feature, literal in literals.items()
            if feature in self.in_every[kind] or feature not in self.in_some[kind]
        }

    def find_exception(self, literals: Iterable[int]) -> bool:
        """Whether some fitting graph makes one of the literals false. That graph then counts as found."""
        current_job().report(f"looking for what the fitting graphs agree on: {self._count:,} compared")
        if (other := self._search.graph_without_all(literals)) is None:
            return False
        features, self._count = Features.of(other), self._count + 1
        self.in_every = Features._make(map(and_, self.in_every, features))
        self.in_some = Features._make(map(or_, self.in_some, features))
        return True


def agreement(search: Search, first: Edges, is_thorough: bool) -> Agreement:
    """Asks for a graph that differs from all those so far in something that they share, until there is none."""
    found, hard = _Comparison(search, first), set()
    try:
        with search.choice.effort_limited(None if is_thorough else _EFFORT_FOR_ALL):
            while found.find_exception(found.shared().values()):
                pass
    except Undecided:
        with search.choice.effort_limited(_EFFORT_FOR_ONE):
            for feature, literal in found.shared().items():
                try:
                    found.find_exception([literal])
                except Undecided:
                    hard.add(feature)
    hard &= found.shared().keys()
    unsettled = Features._make(frozenset(one for its_kind, one in hard if its_kind == kind) for kind in range(3))
    in_none = map(sub, Features.of(frozenset(search.space.possible_edges())), found.in_some)
    every, none = (Features._make(map(sub, features, unsettled)) for features in (found.in_every, in_none))
    return Agreement(every, none, unsettled)
