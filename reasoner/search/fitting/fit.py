"""From claims to the nearest graph that fits them, or to a minimal conflict; with all that is known along the way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reasoner.engine.asp.graph_choice import Best
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import canonical
from reasoner.job import current_job
from reasoner.search.fitting.claims import AllEdges, Claim
from reasoner.search.fitting.conflict import smaller_conflicts
from reasoner.search.fitting.search import Search
from reasoner.search.fitting.space import Space


class Fit(NamedTuple):
    """A graph, and a distance that no fitting graph can beat; or claims that no graph fits."""

    best: Best | None
    bound: int = 0
    conflict: Sequence[Claim] = ()
    # Whether the graph is known to be the nearest, or the conflict to be minimal.
    is_proved: bool = False


def required_edges(space: Space) -> list[Claim]:
    edges = space.start.edges
    return [
        Claim(AllEdges((canonical(edge),), True, is_of_the_graph=True), True, place) for edge, place in edges.items()
    ]


def probe(space: Space) -> Engine:
    """A graph on which names can be looked up, and a slip in a question shows."""
    start = space.engine(space.start_edges)
    return start if start.is_valid else space.engine(frozenset())


def better_fits(search: Search) -> Iterator[Fit]:
    """Each is at least as good as the one before, and the last is proved."""
    space, job = search.space, current_job()
    job.report("looking for a graph that fits")
    if space.start_edges and (best := search.quickly_nearest()):
        yield Fit(best, best.distance, is_proved=True)
        return
    # The nearest may be long in coming, and whoever stops the search should have some graph by then.
    first = search.any_graph()
    if first is None:
        for conflict in smaller_conflicts(space, [claim for claim in search.claims if claim in search.learnt]):
            yield Fit(None, conflict=conflict)
        if not conflict:
            raise ReasonerError(f"there is no graph among {space.describe()}", "Loosen the constraints.")
        yield Fit(None, conflict=conflict, is_proved=True)
        return
    known = Best(first, space.distance(first))
    yield Fit(known)
    for best, bound in search.nearer(known):
        yield Fit(best, bound, is_proved=bound == best.distance)
        if bound < best.distance:
            job.report(f"the best graph so far takes {best.distance:,} changes, and none takes under {bound:,}")
