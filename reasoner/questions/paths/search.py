"""Every path between two sides, lazily: the open ones first, and the shorter before the longer.

A search in the table that the rules derived finds each next path in polynomial time (Lawler's method). One
answer set for each path would come in no useful order.
"""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Query
from reasoner.job import current_job
from reasoner.questions.paths.path import Path
from reasoner.questions.paths.table import Step, StepTable, Wanted, follows_trails

EVERY_PATH = Wanted(only_open=False)


def table_for_paths(engine: Engine, query: Query) -> StepTable:
    rules, promises = engine.rules, engine.check(query.soft)
    if follows_trails(rules) and not promises.trails_revisit_nodes:
        table = StepTable(engine, query)
        # Rules that connect only by a walk that turns back would have every path blocked.
        if table.separated or next(_routes(table, Wanted(only_open=True)), None):
            return table
    raise ReasonerError(
        f"'paths' has no meaning under the rules '{rules.name}': they do not judge a path by its own nodes",
        "Ask 'why' instead. A rule file gets 'paths' by defining passes/3 for parts/trails.lp, as d does.",
    )


def paths(table: StepTable, wanted: Wanted = EVERY_PATH) -> Iterator[Path]:
    yield from map(table.path, _routes(table, wanted._replace(only_open=True)))
    if not wanted.only_open:
        yield from (path for path in map(table.path, _routes(table, wanted)) if not path.open)


class _Candidate(NamedTuple):
    """The shortest of the routes that share their first `shared` steps, and then take one of `choices`."""

    length: int
    # Breaks ties, the first found first.
    number: int
    route: list[Step]
    shared: int
    choices: list[Step]


def _routes(table: StepTable, wanted: Wanted) -> Iterator[list[Step]]:
    only_open = wanted.only_open
    candidates: list[_Candidate] = []
    numbers = count()

    def add_candidate(beginning: list[Step], choices: list[Step]) -> None:
        visited = {*table.query.sources, *(step.end for step in beginning)}
        has_turned = any(step.arrow != "->" for step in beginning)
        rest, _ = table.shortest_route(choices, Wanted(only_open) if has_turned else wanted, avoiding=visited)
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
