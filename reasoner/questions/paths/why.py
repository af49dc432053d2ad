"""`why`: finds an open path, the nodes that block every path, or the steps by which the rules answer."""

from collections.abc import Iterable, Iterator

from reasoner.engine.asp.derivation import derivation_of
from reasoner.engine.asp.facts import Term
from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.graph.graph import Query
from reasoner.language.written import (
    Name,
)
from reasoner.questions.base import (
    Question,
    Statement,
    statement_after,
)
from reasoner.questions.paths.biconnected import Corridor
from reasoner.questions.paths.explanation import Derivation, Explanation, Inference
from reasoner.questions.paths.path import Path
from reasoner.questions.paths.table import Step, Trails, arrow, follows_trails
from reasoner.system.garbage_collection import collection_paused


def make(place: Place, word: Name, question: Question) -> Question:
    return Why(statement_after(word, question))


class Why(Question):
    def __init__(self, statement: Statement) -> None:
        self._statement = statement

    def statement(self) -> Statement:
        return self._statement

    def answer(self, engine: Engine) -> Explanation:
        return explain(engine, self._statement.look_up(engine.graph))


@collection_paused()
def explain(engine: Engine, query: Query) -> Explanation:
    graph, rules = engine.graph, engine.rules
    if rules.path is not None or not follows_trails(rules):
        return _by_derivation(engine, query)
    trails = Trails(engine, query)
    route, tried = trails.search(trails.first_steps())
    if route:
        return Explanation(graph, query, trails.separated, path=trails.path(route))
    return Explanation(graph, query, trails.separated, stops=tuple(_stops(trails, tried)))


def _by_derivation(engine: Engine, query: Query) -> Explanation:
    if engine.separated(query):
        connected = tuple(engine.connected(query._replace(targets=())))
        return Explanation(engine.graph, query, True, derivation=Derivation(engine.rules.name, (), connected))
    inferences = tuple(Inference(*rule) for rule in derivation_of(engine.graph, engine.rules, query))
    return Explanation(engine.graph, query, False, derivation=Derivation(engine.rules.name, inferences, ()))


def _stops(trails: Trails, taken: Iterable[Step]) -> Iterator[Path]:
    """One example of each way in which a node stops an active trail on its way from X to Y."""
    corridor, sources = Corridor(trails.graph, trails.query), set(trails.query.sources)
    pieces = []
    for source in trails.query.sources:
        steps = [step for step in trails.steps_from(source) if corridor.leads_on(source, step[3])]
        if steps and all(step[:2] in trails.cannot_start for step in steps):
            pieces.append(trails.path(steps[:1]))
    arrivals: dict[tuple[int, Term], list[Step]] = {}
    for step in taken:
        origin, _, entry, node = step
        if node not in sources and corridor.leads_in(origin, node):
            ways = arrivals.setdefault((node, entry), [])
            if len(ways) < 2 and all(way[0] != origin for way in ways):  # Two are enough to avoid turning back.
                ways.append(step)
    for (node, _), ways in arrivals.items():
        pieces += [trails.path(ways[:1])] if node in trails.targets else _dead_ends(trails, corridor, ways)
    examples: dict[object, Path] = {}
    for piece in pieces:
        examples.setdefault(piece.junctions[0], piece)
    return iter(examples.values())


def _dead_ends(trails: Trails, corridor: Corridor, ways: list[Step]) -> Iterator[Path]:
    """For each mark by which a trail that came one of these ways may not leave, an example."""
    _, _, entry, node = ways[0]
    open_edges = {(arrow(step), step[3]) for step in trails.steps_from(node, trails.exits[node, entry])}
    for steps in trails.steps[node].values():
        closed = [
            step for step in steps if (arrow(step), step[3]) not in open_edges and corridor.leads_on(node, step[3])
        ]
        closed.sort(key=lambda step: step[3] not in trails.targets)
        if pair := next(((way, step) for step in closed for way in ways if way[0] != step[3]), None):
            yield trails.path(pair, whole=False)
