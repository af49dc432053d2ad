"""Every path between two sides, lazily: the open ones first, and the shorter before the longer.

A search in the table that the rules derived finds each next path in polynomial time (Lawler's method). One
answer set for each path would come in no useful order.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice, takewhile
from typing import NamedTuple

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Query
from reasoner.job import current_job
from reasoner.language.written import Names, Piece
from reasoner.questions.base import Question, Result, Statement, with_default_ends
from reasoner.questions.paths.path import Path
from reasoner.questions.paths.table import Step, StepTable, follows_trails
from reasoner.render import json
from reasoner.render.lines import Cut
from reasoner.render.phrases import conditions, group, indented
from reasoner.render.picture import Picture

_PATHS_SHOWN = 20


def make(place: Place, x: Names | None, y: Names | None, evidence: list[Piece] | None) -> Question:
    return ListPaths(Statement.of(x or (), y or (), evidence or []))


class ListPaths(Question):
    def __init__(self, ends: Statement) -> None:
        self.ends = ends

    def answer(self, engine: Engine) -> "Paths":
        engine, query = self.ends.look_up(engine)
        query = with_default_ends(engine.graph, query, "paths x, y")
        return Paths(engine.graph, query, table_for_paths(engine, query), current_job().limit)


@dataclass(frozen=True, eq=False, repr=False)
class Paths(Result):
    """Found lazily, afresh each time. Without a limit, the first few are shown, and a program gets them all."""

    steps: StepTable
    limit: int | None
    kind = "paths"
    lists_results = True

    def _cut(self) -> Cut:
        return Cut(_PATHS_SHOWN if self.limit is None else self.limit)

    def lines(self) -> Iterator[str]:
        graph, query, cut = self.graph, self.query, self._cut()
        yield f"Paths from {group(graph, query.sources)} to {group(graph, query.targets)}{conditions(graph, query)}:"
        for path in cut.each(paths(self.steps)):
            yield from indented(path.lines())
        if cut.short:
            yield f"There are more paths than the {cut.lines:,} shown; --limit N shows N of them."
        elif not cut.lines:
            yield "  none"

    def fields(self) -> json.Object:
        cut = self._cut()
        return {"paths": [path.fields() for path in cut.each(paths(self.steps))], "complete": not cut.short}

    def truth(self) -> bool:
        return next(paths(self.steps), None) is not None

    def items(self) -> Iterator[Path]:
        return islice(paths(self.steps), self.limit)

    def highlight(self, picture: Picture) -> None:
        cut = self._cut()
        shown = list(cut.each(takewhile(lambda path: path.open, paths(self.steps))))
        edges = (edge for path in shown for edge in path.edges)
        picture.show_edges(edges, f"the first {len(shown)} open paths" if cut.short else "the open paths")


def table_for_paths(engine: Engine, query: Query) -> StepTable:
    rules, promises = engine.rules, engine.check(query.soft)
    if follows_trails(rules) and not promises.trails_revisit_nodes:
        table = StepTable(engine, query)
        # Rules that connect only by a walk that turns back would have every path blocked.
        if table.separated or next(_routes(table, only_open=True), None):
            return table
    raise ReasonerError(
        f"'paths' has no meaning under the rules '{rules.name}': they do not judge a path by its own nodes",
        "Ask 'why' instead. A rule file gets 'paths' by defining passes/3 for parts/trails.lp, as d does.",
    )


def paths(table: StepTable) -> Iterator[Path]:
    yield from map(table.path, _routes(table, only_open=True))
    yield from (path for path in map(table.path, _routes(table, only_open=False)) if not path.open)


class _Candidate(NamedTuple):
    """The shortest of the routes that share their first `shared` steps, and then take one of `choices`."""

    length: int
    # Breaks ties, the first found first.
    number: int
    route: list[Step]
    shared: int
    choices: list[Step]


def _routes(table: StepTable, only_open: bool) -> Iterator[list[Step]]:
    candidates: list[_Candidate] = []
    numbers = count()

    def add_candidate(beginning: list[Step], choices: list[Step]) -> None:
        visited = {*table.query.sources, *(step.end for step in beginning)}
        rest, _ = table.shortest_route(choices, only_open, avoiding=visited)
        if rest:
            route = beginning + rest
            heapq.heappush(candidates, _Candidate(len(route), next(numbers), route, len(beginning), choices))

    add_candidate([], table.first_steps(only_open))
    while candidates:
        current_job().check()
        _, _, route, shared, choices = heapq.heappop(candidates)
        # The shortest route may visit a node twice. It is then no path, but those that branch off it may be.
        if len({step.end for step in route}) == len(route):
            yield route
        visited = {step.end for step in route[:shared]}
        for index, step in enumerate(route[shared:], shared):
            if others := [choice for choice in choices if choice != step and choice.end not in visited]:
                add_candidate(route[:index], others)
            if step.end in visited:
                break
            visited.add(step.end)
            choices = table.steps_after(step, only_open)
