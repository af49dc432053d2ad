"""`why`: finds an open path, the nodes that block every path, or the steps by which the rules answer."""

from collections.abc import Iterable, Iterator

from reasoner.engine.asp.derivation import derivation_of
from reasoner.engine.asp.facts import Term
from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.graph.graph import Query
from reasoner.language.written import Name
from reasoner.questions.base import AboutStatement, Question, statement_after
from reasoner.questions.paths.biconnected import SimplePaths
from reasoner.questions.paths.explanation import Derivation, Explanation, Inference
from reasoner.questions.paths.path import Junction, Path
from reasoner.questions.paths.table import Step, StepTable, Wanted, follows_trails
from reasoner.system.garbage_collection import collection_paused


def make(place: Place, word: Name, question: Question) -> Question:
    return Why(statement_after(word, question))


class Why(AboutStatement):
    def answer(self, engine: Engine) -> Explanation:
        return explain(*self.statement().look_up(engine, may_overlap=True))


@collection_paused()
def explain(engine: Engine, query: Query) -> Explanation:
    graph, rules = engine.graph, engine.rules
    if rules.path is not None or not follows_trails(rules) or query.overlaps(graph.selected):
        return _by_derivation(engine, query)
    table = StepTable(engine, query)
    route, tried = table.shortest_route(table.first_steps(), Wanted(only_open=True))
    if route:
        return Explanation(graph, query, table.separated, path=table.path(route))
    return Explanation(graph, query, table.separated, stops=_stops(table, tried))


def _by_derivation(engine: Engine, query: Query) -> Explanation:
    if engine.separated(query):
        connected = tuple(engine.connected(query._replace(targets=())))
        return Explanation(engine.graph, query, True, derivation=Derivation(engine.rules.name, (), connected))
    inferences = tuple(Inference(*rule) for rule in derivation_of(engine.graph, engine.rules, query))
    return Explanation(engine.graph, query, False, derivation=Derivation(engine.rules.name, inferences, ()))


def _stops(table: StepTable, tried: Iterable[Step]) -> tuple[Path, ...]:
    """One example of each way in which a node blocks a path from X that was open so far, and could lead on to Y."""
    if not table.first_steps(only_open=False):
        return ()
    simple_paths = SimplePaths(table.graph, table.query)
    pieces = list(_blocked_at_the_start(table, simple_paths))
    for arrivals in _arrivals(table, simple_paths, tried):
        if arrivals[0].end in table.targets:
            pieces.append(table.path(arrivals[:1]))
        else:
            pieces += _blocked_in_the_middle(table, simple_paths, arrivals)
    examples: dict[Junction, Path] = {}
    for piece in pieces:
        examples.setdefault(piece.junctions[0], piece)
    return tuple(examples.values())


def _blocked_at_the_start(table: StepTable, simple_paths: SimplePaths) -> Iterator[Path]:
    for source in table.query.sources:
        steps = [step for step in table.steps_from(source) if simple_paths.leads_on(source, step.end)]
        if steps and not any(map(table.may_start_with, steps)):
            yield table.path(steps[:1])


def _arrivals(table: StepTable, simple_paths: SimplePaths, tried: Iterable[Step]) -> Iterable[list[Step]]:
    """For each node and mark, steps that arrive so from two neighbours. Then one of them need not turn back."""
    sources = set(table.query.sources)
    arrivals: dict[tuple[int, Term], list[Step]] = {}
    for step in tried:
        if step.end not in sources and simple_paths.leads_in(step.start, step.end):
            known = arrivals.setdefault((step.end, step.end_mark), [])
            if len(known) < 2 and all(other.start != step.start for other in known):
                known.append(step)
    return arrivals.values()


def _blocked_in_the_middle(table: StepTable, simple_paths: SimplePaths, arrivals: list[Step]) -> Iterator[Path]:
    """An example for each mark by which a path that arrives so may not leave."""
    node = arrivals[0].end
    open_edges = {(step.arrow, step.end) for step in table.steps_after(arrivals[0])}
    for steps in table.steps_by_mark(node).values():
        blocked = [step for step in steps if (step.arrow, step.end) not in open_edges]
        toward_y = [step for step in blocked if simple_paths.leads_on(node, step.end)]
        toward_y.sort(key=lambda step: step.end not in table.targets)  # A step straight to Y is the clearest.
        pairs = ((inward, outward) for outward in toward_y for inward in arrivals if inward.start != outward.end)
        if pair := next(pairs, None):
            yield table.path(pair, whole=False)
