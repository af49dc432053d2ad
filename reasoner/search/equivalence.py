"""Where two rule sets differ on one graph, and where two models differ."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from reasoner.engine.difference import Difference
from reasoner.engine.engine import Engine
from reasoner.engine.listing.listing import Listing
from reasoner.graph.graph import Graph, Query
from reasoner.search.findings import Counterexample, Disagreement, Finding
from reasoner.search.markov import failed_markov_statements

_SHOWN_EACH_WAY = 3


class Distinction(NamedTuple):
    """What one model has and the other lacks: an independence, or else an observed node."""

    in_first: bool
    graph: Graph
    query: Query | None
    node: int | None = None


def _queries(listing: Listing) -> Iterator[Query]:
    return (Query(block.sources, block.targets, given) for block in listing.blocks() for given in block.members())


def _smallest(difference: Difference, total: int) -> list[Query]:
    by_size = (
        query for size in count() for query in _queries(Listing.of(difference, most=size)) if len(query.given) == size
    )
    return list(islice(by_size, min(total, _SHOWN_EACH_WAY)))


def compare_on_graph(first: Engine, second: Engine, implies: bool) -> Disagreement:
    counts: list[int | None] = [None, None]
    pairs = []
    directions = [(first, second)] if implies else [(first, second), (second, first)]
    for number, (separating, connecting) in enumerate(directions):
        difference = Difference(separating, connecting)
        total = counts[number] = Listing.of(difference).count()
        first_separates = number == 0
        for query in _smallest(difference, total):
            pairs.append(
                (Finding(query, first.rules, first_separates), Finding(query, second.rules, not first_separates))
            )
    pairs.sort(key=lambda pair: len(pair[0].query.given))
    example = Counterexample(first.graph, tuple(finding for pair in pairs for finding in pair)) if pairs else None
    return Disagreement(first.rules, second.rules, implies, example, only_first=counts[0], only_second=counts[1])


def distinguish(first: Engine, second: Engine) -> Distinction | None:
    """None if the two imply the same independencies between observed nodes."""
    directions = [(True, first, second), (False, second, first)]
    # A list, so that both graphs are checked against their rules before anything is said of them.
    have_bases = all([first.is_d_separation, second.is_d_separation])
    for in_first, one, other in directions:
        shared = other.graph.label_set(other.graph.observed)
        for node in one.graph.observed:
            if one.graph.labels[node] not in shared:
                return Distinction(in_first, one.graph, None, node)
    if first.asks_like(second):
        return None
    for in_first, one, other in directions:
        if have_bases:
            witnesses = failed_markov_statements(one, other)
        else:
            witnesses = _queries(Listing.of(Difference(one, other), minimal=True))
        if query := next(witnesses, None):
            return Distinction(in_first, one.graph, query)
    return None
