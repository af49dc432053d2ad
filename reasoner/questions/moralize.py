"""The moral-graph test, step by step, from what rules/moral.lp derives."""

from collections import defaultdict
from collections.abc import Iterable

from reasoner.criteria.rules import load_rules
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Edge, Nodes, Query
from reasoner.questions.paths.shortest import Ways
from reasoner.questions.results import Moralization, Step


def moralize(engine: Engine, query: Query) -> Moralization:
    graph = engine.graph
    engine.require_dag("the moral-graph test")
    if query.soft:
        mend = "Ask 'why' instead, or give the node a child of its own and condition on that."
        raise ReasonerError("the moral-graph test has no step for soft evidence", mend)
    steps = (("kept", 1), ("married", 2), ("line", 2), ("remaining", 2), ("connected", 1))
    derived = Engine(graph, load_rules("moral")).derive(query, *steps)
    kept = {node for (node,) in derived["kept"]}
    nodes = tuple(sorted(kept))
    arrows = tuple(edge for edge in graph.edges if edge[2] in kept)
    marriages, lines, remaining = (_lines(derived[name]) for name in ("married", "line", "remaining"))
    free = tuple(sorted(kept.difference(query.given, graph.selected)))
    stages = (Step(nodes, arrows), Step(nodes, arrows + marriages), Step(nodes, lines), Step(free, remaining))
    return Moralization(graph, query, not derived["connected"], stages, marriages, _route(remaining, query))


def _lines(pairs: Iterable[tuple[int, ...]]) -> tuple[Edge, ...]:
    return tuple(sorted((min(pair), "--", max(pair)) for pair in pairs))


def _route(lines: Iterable[Edge], query: Query) -> Nodes:
    """A shortest path along the lines, to show."""
    neighbours = defaultdict(list)
    for a, _, b in lines:
        neighbours[a].append(b)
        neighbours[b].append(a)
    ways, sources = Ways(query.targets, neighbours.__getitem__), set(query.sources)
    return next((ways.starting_at(node) for node in ways.onward if node in sources), ())
