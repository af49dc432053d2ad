"""Finds graphs that fit the claims. The solver is told of a claim only once one of its graphs has broken it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice, product

from reasoner import limits
from reasoner.engine.asp.graph_choice import Best, Edges, GraphChoice, Undecided
from reasoner.errors import LimitError
from reasoner.graph.graph import Edge, canonical
from reasoner.job import current_job
from reasoner.search.fitting.claims import AllEdges, Checker, Claim, Separated
from reasoner.search.fitting.space import Space

# Of the claims that a graph breaks, so many are looked at, and so many of those learnt.
_LOOKED_AT, _LEARNT_AT_ONCE = 2_000, 8
# A count needs no look at each graph if the solver knows every claim, which is quick up to this many.
_LEARNT_FOR_A_COUNT = 400
_QUICK_ROUNDS, _QUICK_EFFORT = 12, 2_000


class Search:
    def __init__(self, space: Space, claims: Sequence[Claim], checker: Checker | None = None) -> None:
        self.space, self.claims, self.checker = space, claims, checker or Checker(claims)
        # The claims that the solver knows. If it finds no graph, these alone conflict.
        self.learnt: dict[Claim, None] = {}
        barred = self._barred_edges()
        self.learnt |= dict.fromkeys(barred.values())
        candidates = [edge for edge in space.possible_edges() if edge not in barred]
        self.choice = GraphChoice(space.start, space.rules, candidates, "cycles" not in space.features, space.where)
        self._told: dict[tuple[Claim, int | None], None] = {}
        for claim in claims:
            if isinstance(claim.subject, AllEdges):
                self._learn(claim, frozenset())

    def _barred_edges(self) -> dict[Edge, Claim]:
        """The edges that cannot be there, each with a claim that says so. Leaving them out shrinks every copy."""
        barred: dict[Edge, Claim] = {}
        apart: dict[tuple[int, int], Claim] = {}
        for claim in self.claims:
            subject = claim.subject
            if isinstance(subject, AllEdges) and claim.holds and not subject.present:
                barred |= dict.fromkeys(subject.edges, claim)
            elif isinstance(subject, Separated) and claim.holds and not subject.intervened:
                sources, targets, given, _ = subject.query
                given += self.space.start.selected
                for x, y in product(sources, targets):
                    if (x, y) not in apart and x not in targets + given and y not in sources + given:
                        apart[x, y] = claim
        for arrow in self.space.always_connecting if apart else ():
            barred = {canonical((x, arrow, y)): claim for (x, y), claim in apart.items()} | barred
        return barred

    def _learn(self, claim: Claim, breaking: Edges, switch: int | None = None) -> None:
        """Tell the solver of a claim, for good or for as long as the `switch` is on."""
        choice, subject, when = self.choice, claim.subject, [] if switch is None else [switch]
        if switch is None:
            self.learnt[claim] = None
        if not isinstance(subject, Separated | AllEdges) or (claim, switch) in self._told:
            choice.forbid([*when, *choice.exactly(breaking)])
            return
        self._told[claim, switch] = None
        if isinstance(subject, Separated):
            exceptions = choice.connected_literals(*subject)
        else:
            literals = [choice.edge_literals.get(edge, choice.never) for edge in subject.edges]
            exceptions = [-literal for literal in literals] if subject.present else literals
        if claim.holds:
            choice.forbid(*([*when, exception] for exception in exceptions))
        else:
            choice.forbid([*when, *(-exception for exception in exceptions)])

    def _broken(self, edges: Edges) -> list[Claim]:
        """A few of the claims that the graph breaks, each about other nodes than the rest."""
        chosen: dict[object, Claim] = {}
        for claim in islice(self.checker.broken(self.space.engine(edges)), _LOOKED_AT):
            if not isinstance(claim.subject, Separated):
                return list(chosen.values()) or [claim]
            chosen.setdefault(claim.subject.query[:2], claim)
            if len(chosen) == _LEARNT_AT_ONCE:
                break
        return list(chosen.values())

    def _fits(self, edges: Edges) -> bool:
        """Whether the graph meets every claim. If not, the solver will not choose it again."""
        broken = self._broken(edges)
        for claim in broken:
            self._learn(claim, edges)
        return not broken

    def any_graph(self, assumed: Sequence[int] = ()) -> Edges | None:
        while (edges := self.choice.any(assumed)) is not None and not self._fits(edges):
            current_job().check()
        return edges

    def graph_without_all(self, literals: Iterable[int]) -> Edges | None:
        """One that fits, and makes at least one of the literals false."""
        switch = self.choice.switch()
        self.choice.forbid([switch, *literals])
        try:
            return self.any_graph([switch])
        finally:
            self.choice.forbid([switch])

    def graph_that_meets(self, claim: Claim) -> Edges | None:
        """One that fits, and meets this claim too."""
        switch = self.choice.switch()
        while (edges := self.any_graph([switch])) is not None and not claim.is_met(self.space.engine(edges)):
            self._learn(claim, edges, switch)
        self.choice.forbid([switch])
        return edges

    def quickly_nearest(self) -> Best | None:
        """A start that is nearly right is mended in a few easy rounds. None if this one is not."""
        with self.choice.effort_limited(_QUICK_EFFORT), suppress(Undecided):
            for _ in range(_QUICK_ROUNDS):
                if (best := self.choice.nearest()) is None or self._fits(best.edges):
                    return best
        return None

    def nearer(self, known: Best) -> Iterator[tuple[Best, int]]:
        """After each step: the nearest fitting graph known, and a distance that none can beat. In the end they meet."""
        while (best := self.choice.nearest()) and best.distance < known.distance:
            if self._fits(best.edges):
                known = best
                break
            yield known, best.distance
        yield known, known.distance

    def again(self) -> "Search":
        """A search of its own that knows what this one has learnt, for a list that stays open."""
        search = Search(self.space, self.claims, self.checker)
        for claim, switch in self._told:
            if switch is None and (claim, None) not in search._told:
                search._learn(claim, frozenset())
        return search

    def graphs(self, most_distance: int | None = None) -> Iterator[Edges]:
        """Each fitting graph once. Learning a claim starts the solver's list anew."""
        seen: set[Edges] = set()
        is_exact = self._learn_all()
        while True:
            with closing(self.choice.every(most_distance)) as graphs:
                for edges in graphs:
                    current_job().check()
                    if not is_exact:
                        if edges in seen:
                            continue
                        if broken := self._broken(edges):
                            if isinstance(broken[0].subject, Separated):
                                break
                            continue
                        seen.add(edges)
                    yield edges
                else:
                    return
            for claim in broken:
                self._learn(claim, edges)

    def _learn_all(self) -> bool:
        """Whether the solver now knows every claim, so that each of its graphs fits."""
        if len(self.claims) > _LEARNT_FOR_A_COUNT:
            return False
        for claim in self.claims:
            if isinstance(claim.subject, Separated) and (claim, None) not in self._told:
                self._learn(claim, frozenset())
        return all(isinstance(claim.subject, Separated | AllEdges) for claim in self.claims)

    def count(self) -> int:
        most = limits.COUNTED_GRAPHS + 1
        current_job().report("counting the graphs that fit")
        found = self.choice.count(most) if self._learn_all() else sum(1 for _ in islice(self.graphs(), most))
        if found == most:
            raise LimitError(f"more than {limits.COUNTED_GRAPHS:,} graphs fit", "Add claims, or forbid edges.")
        return found
