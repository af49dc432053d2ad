"""Every path between two sides, lazily: the open ones first, and the shorter before the longer.

A search in the table that the rules derived finds each next path in polynomial time (Lawler's method). One
answer set for each path would come in no useful order.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, islice, takewhile

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Query
from reasoner.job import current_job
from reasoner.language.written import (
    Names,
    Piece,
    given_and_soft,
)
from reasoner.questions.base import (
    Question,
    Result,
    Statement,
    with_default_ends,
)
from reasoner.questions.paths.path import Path
from reasoner.questions.paths.table import Step, Trails, follows_trails
from reasoner.render import json
from reasoner.render.lines import Cut
from reasoner.render.phrases import conditions, group, indented
from reasoner.render.picture import Picture

_PATHS_SHOWN = 20


def make(place: Place, x: Names | None, y: Names | None, evidence: list[Piece] | None) -> Question:
    return ListPaths(Statement(x or (), y or (), *given_and_soft(evidence or [])))


class ListPaths(Question):
    def __init__(self, ends: Statement) -> None:
        self.ends = ends

    def answer(self, engine: Engine) -> "Paths":
        query = with_default_ends(engine.graph, self.ends.look_up(engine.graph), "paths x, y")
        return Paths(engine.graph, query, trails_for_paths(engine, query), current_job().limit)


@dataclass(frozen=True, eq=False, repr=False)
class Paths(Result):
    """Found lazily, afresh each time. Without a limit, the first few are shown, and a program gets them all."""

    trails: Trails
    limit: int | None
    kind = "paths"
    lists_results = True

    def _cut(self) -> Cut:
        return Cut(_PATHS_SHOWN if self.limit is None else self.limit)

    def lines(self) -> Iterator[str]:
        graph, query, cut = self.graph, self.query, self._cut()
        yield f"Paths from {group(graph, query.sources)} to {group(graph, query.targets)}{conditions(graph, query)}:"
        for path in cut.each(paths(self.trails)):
            yield from indented(path.lines())
        if cut.short:
            yield f"There are more paths than the {cut.lines:,} shown; --limit N shows N of them."
        elif not cut.lines:
            yield "  none"

    def fields(self) -> json.Object:
        cut = self._cut()
        return {"paths": [path.fields() for path in cut.each(paths(self.trails))], "complete": not cut.short}

    def truth(self) -> bool:
        return next(paths(self.trails), None) is not None

    def items(self) -> Iterator[Path]:
        return islice(paths(self.trails), self.limit)

    def highlight(self, picture: Picture) -> None:
        cut = self._cut()
        shown = list(cut.each(takewhile(lambda path: path.open, paths(self.trails))))
        edges = (edge for path in shown for edge in path.edges)
        picture.show_edges(edges, f"the first {len(shown)} open paths" if cut.short else "the open paths")


def trails_for_paths(engine: Engine, query: Query) -> Trails:
    rules, promises = engine.rules, engine.check(query.soft)
    if follows_trails(rules) and not promises.trails_revisit_nodes:
        trails = Trails(engine, query)
        # Rules that connect only by a walk that turns back would have every path blocked.
        if trails.separated or next(_routes(trails, True), None):
            return trails
    raise ReasonerError(
        f"'paths' has no meaning under the rules '{rules.name}': they do not judge a path by its own nodes",
        "Ask 'why' instead. A rule file gets 'paths' by defining passes/3 for parts/trails.lp, as d does.",
    )


def paths(trails: Trails) -> Iterator[Path]:
    blocked = (path for path in map(trails.path, _routes(trails, False)) if not path.open)
    return chain(map(trails.path, _routes(trails, True)), blocked)


def _routes(trails: Trails, only_open: bool) -> Iterator[list[Step]]:
    sources = trails.query.sources
    # Each entry is the best of the routes that share a beginning and then take one of some steps.
    best: list[tuple[int, int, list[Step], int, list[Step]]] = []
    ties = count()

    def offer(beginning: list[Step], choices: list[Step]) -> None:
        rest, _ = trails.search(choices, only_open, {*sources, *(step[3] for step in beginning)})
        if rest:
            heapq.heappush(best, (len(beginning) + len(rest), next(ties), beginning + rest, len(beginning), choices))

    offer([], trails.first_steps() if only_open else [step for node in sources for step in trails.steps_from(node)])
    while best:
        current_job().check()
        _, _, route, shared, choices = heapq.heappop(best)
        if len({step[3] for step in route}) == len(route):
            yield route
        visited = {step[3] for step in route[:shared]}
        for index in range(shared, len(route)):
            _, _, entry, node = step = route[index]
            if others := [choice for choice in choices if choice != step and choice[3] not in visited]:
                offer(route[:index], others)
            if node in visited:
                break
            visited.add(node)
            choices = trails.steps_from(node, trails.exits[node, entry] if only_open else None)
