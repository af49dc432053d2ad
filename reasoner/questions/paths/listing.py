"""Every path between two sides, lazily: the open ones first, and the shorter before the longer.

A search in the table that the rules derived finds each next path in polynomial time (Lawler's method). One
answer set for each path would come in no useful order.
"""

import heapq
from collections.abc import Iterator
from itertools import chain, count

from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Query
from reasoner.questions.paths.table import Step, Trails, follows_trails
from reasoner.questions.results import Path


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
