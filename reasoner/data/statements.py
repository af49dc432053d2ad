"""The statements that a check tests. The model's own rules say which hold."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import comb
from typing import NamedTuple

from reasoner import limits
from reasoner.engine.engine import Engine
from reasoner.engine.listing.listing import Listing
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.graph import Graph, Nodes, Query
from reasoner.job import current_job
from reasoner.render.phrases import with_bar

_FEWER = "Test those with few nodes given, as with --max-given 1, or one for each pair, with --basis."


class Statement(NamedTuple):
    x: int
    y: int
    given: Nodes

    def spelled(self, graph: Graph) -> str:
        return with_bar(f"{graph.spelled[self.x]} _||_ {graph.spelled[self.y]}", [graph.spelled[z] for z in self.given])


def implications(engine: Engine, max_given: int | None, basis: bool) -> list[Statement]:
    if not engine.check().symmetric:
        cause = f"the rules '{engine.rules.name}' are not symmetric, and independence in a table always is"
        raise ReasonerError(cause, "Choose other rules. A rule file can promise 'symmetric'.")
    if basis and max_given is not None:
        raise ReasonerError("the basis has no bound on its sets", "Leave out max_given, or --max-given.")
    nodes = len(engine.graph.observed)
    pairs = comb(nodes, 2)
    if pairs > limits.CHECKED_PAIRS:
        cause = f"the model has {pairs:,} pairs of observed nodes, and a check may have {limits.CHECKED_PAIRS:,}"
        raise LimitError(cause, "Check a part of the model.")
    if basis:
        return list(_basis(engine))
    if max_given is None and nodes > limits.CHECKED_NODES:
        raise LimitError(f"a model of more than {limits.CHECKED_NODES} nodes has too many implications to test", _FEWER)
    most = limits.CHECKED_STATEMENTS + (0 if max_given is None else limits.CHECKED_STATEMENTS_PER_PAIR * pairs)
    statements = list(islice(minimal_implications(engine, max_given), most + 1))
    if len(statements) > most:
        raise LimitError(f"the model has more than {most:,} implications to test", _FEWER)
    return statements


def minimal_implications(engine: Engine, max_given: int | None) -> Iterator[Statement]:
    for block in Listing.of(engine, most=max_given, minimal=True).blocks():
        yield from (Statement(block.sources[0], block.targets[0], given) for given in block.members())


def _basis(engine: Engine) -> Iterator[Statement]:
    """Shipley's basis set: each pair, given the parents of both. Where those do not separate, a smallest set does."""
    graph, job = engine.graph, current_job()
    parents = {node: set(graph.parents[node]) - graph.hidden for node in graph.observed}
    engine.expect(comb(len(parents), 2))
    for x, y in combinations(graph.observed, 2):
        job.report(f"listing the basis: node {x + 1:,} of {len(graph.labels):,}")
        given = tuple(sorted((parents[x] | parents[y]) - {x, y}))
        if engine.separated(Query((x,), (y,), given)):
            yield Statement(x, y, given)
        elif not (graph.is_plain_dag and engine.is_d_separation):
            for block in islice(Listing.of(engine, Query((x,), (y,)), minimal=True).blocks(), 1):
                yield Statement(x, y, next(iter(block.members())))
