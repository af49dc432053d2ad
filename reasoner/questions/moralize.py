"""`moralize`: the moral-graph test, step by step, from what rules/moral.lp derives."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from reasoner.criteria.rules import load_rules
from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Edge, Graph, Nodes, Query
from reasoner.language.written import Name
from reasoner.questions.base import AboutStatement, Question, statement_after
from reasoner.questions.paths.shortest import ShortestPaths
from reasoner.questions.verdict import Verdict
from reasoner.render import json
from reasoner.render.picture import Panel, Picture, edges_along

_STEPS = (
    "Keep the ancestors of the nodes in the question",
    "Marry the parents that share a child",
    "Drop the arrows",
    "Delete the given nodes",
)
_PANEL_TITLES = ("1. Keep the ancestors", "2. Marry the parents", "3. Drop the arrows", "4. Delete the given nodes")
_DERIVED = (("kept", 1), ("married", 2), ("line", 2), ("remaining", 2), ("crossed", 2), ("connected", 1))


def make(place: Place, word: Name, question: Question) -> Question:
    return Moralize(statement_after(word, question))


class Moralize(AboutStatement):
    def answer(self, engine: Engine) -> "Moralization":
        engine, query = self.statement().look_up(engine)
        graph = engine.graph
        engine.require_dag("the moral-graph test")
        if query.soft:
            mend = "Ask 'why' instead, or give the node a child of its own and condition on that."
            raise ReasonerError("the moral-graph test has no step for soft evidence", mend)
        derived = Engine(graph, load_rules("moral")).derive(query, *_DERIVED)
        kept = {node for (node,) in derived["kept"]}
        nodes, arrows = tuple(sorted(kept)), tuple(edge for edge in graph.edges if edge[2] in kept)
        marriages, lines, remaining = (_lines(derived[name]) for name in ("married", "line", "remaining"))
        free = tuple(sorted(kept.difference(query.given, graph.selected)))
        steps = (Step(nodes, arrows), Step(nodes, arrows + marriages), Step(nodes, lines), Step(free, remaining))
        return Moralization(
            graph, query, not derived["connected"], steps, marriages, _shortest(derived["crossed"], query)
        )


def _lines(pairs: Iterable[tuple[int, ...]]) -> tuple[Edge, ...]:
    return tuple(sorted((min(pair), "--", max(pair)) for pair in pairs))


def _shortest(crossed: Iterable[tuple[int, ...]], query: Query) -> Nodes:
    """A shortest path from X to Y among the lines that the rules' search crossed; empty if it reached no target."""
    leading_to = defaultdict(list)
    for start, end in sorted(crossed):
        leading_to[end].append(start)
    paths, sources = ShortestPaths(query.targets, leading_to.__getitem__), set(query.sources)
    return next((paths.starting_at(node) for node in paths.next_node if node in sources), ())


class Step(NamedTuple):
    """The graph after one step of the test."""

    nodes: Nodes
    edges: tuple[Edge, ...]

    def spelled(self, graph: Graph) -> str:
        joined = {node for one, _, other in self.edges for node in (one, other)}
        alone = (graph.spelled[node] for node in self.nodes if node not in joined)
        return "; ".join([*map(graph.spell_edge, self.edges), *alone])


@dataclass(frozen=True, eq=False, repr=False)
class Moralization(Verdict):
    # The first four. The fifth looks for `route` in the last of them.
    steps: tuple[Step, ...]
    marriages: tuple[Edge, ...]
    route: Nodes
    kind = "moralization"

    def lines(self) -> Iterator[str]:
        graph = self.graph
        details = (
            graph.spell_nodes(self.steps[0].nodes),
            ", ".join(map(graph.spell_edge, self.marriages)) or "none",
            "",
            graph.spell_nodes(self.query.given + graph.selected) or "none",
        )
        for number, (title, detail, step) in enumerate(zip(_STEPS, details, self.steps, strict=True), 1):
            yield f"{number}. {title}: {detail}" if detail else f"{number}. {title}"
            yield f"     {step.spelled(graph)}"
        yield f"5. Look for a path: {graph.spell_nodes(self.route, ' -- ') or 'none'}"
        yield from super().lines()

    def fields(self) -> json.Object:
        graph = self.graph
        steps = [
            {"nodes": json.names(graph, step.nodes), "edges": json.edges(graph, step.edges)} for step in self.steps
        ]
        own = {
            "steps": steps,
            "marriages": json.edges(graph, self.marriages),
            "path": json.names(graph, self.route) or None,
        }
        return super().fields() | own

    def highlight(self, picture: Picture) -> None:
        super().highlight(picture)
        added, last = frozenset(self.marriages), self.steps[-1]
        picture.panels = [
            Panel(title, *step, frozenset(), added) for title, step in zip(_PANEL_TITLES, self.steps, strict=True)
        ]
        title = "5. Look for a path" if self.route else "5. Look for a path: none"
        picture.panels.append(Panel(title, *last, edges_along(last.edges, self.route, ["--"] * len(self.route)), added))
