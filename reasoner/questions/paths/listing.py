"""`paths`: each path between two sides, or only the open, causal or biasing ones; or how many."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Graph, Query
from reasoner.job import current_job
from reasoner.questions.base import Question, Result, Statement, Table, with_default_ends
from reasoner.questions.count import Count
from reasoner.questions.paths.counting import count_paths
from reasoner.questions.paths.path import Path
from reasoner.questions.paths.search import paths, table_for_paths
from reasoner.questions.paths.table import StepTable, Wanted
from reasoner.render import json
from reasoner.render.lines import Cut
from reasoner.render.phrases import conditions, group, indented
from reasoner.render.picture import Picture

_PATHS_SHOWN, _PATHS_DRAWN = 20, 400
_TITLES = {
    Wanted(False): "Paths",
    Wanted(True): "Open paths",
    Wanted(False, causal=True): "Causal paths",
    Wanted(True, causal=True): "Open causal paths",
    Wanted(True, causal=False): "Biasing paths",
}


def make(place: Place, *parts: Any) -> Question:
    *words, x, y, evidence = parts
    if "biasing" in words and "causal" in words:
        raise ReasonerError("no path is both causal and biasing", "Keep one of the two words.", place)
    causal = False if "biasing" in words else True if "causal" in words else None
    wanted = Wanted(only_open="open" in words or "biasing" in words, causal=causal)
    return ListPaths(Statement.of(x or (), y or (), evidence or []), wanted)


def on_marked_effect(graph: Graph, query: Query, example: str) -> Query:
    """Where a question names no ends, they are the exposure and the outcome, and the adjusted nodes are given."""
    if query.sources:
        return query
    query = with_default_ends(graph, query, example)
    named = {*query.sources, *query.targets, *query.soft}
    adjusted = tuple(node for node in graph.having("adjusted") if node not in named)
    return graph.checked(query._replace(given=query.given + adjusted))


@dataclass(frozen=True)
class ListPaths(Question):
    ends: Statement
    wanted: Wanted
    is_counted: bool = False

    def counted(self) -> Question | None:
        return None if self.is_counted else replace(self, is_counted=True)

    def answer(self, engine: Engine) -> Result:
        engine, query = self.ends.look_up(engine)
        query = on_marked_effect(engine.graph, query, "paths x, y")
        steps = table_for_paths(engine, query)
        if self.is_counted:
            return Count(engine.graph, query, count_paths(steps, self.wanted))
        return Paths(engine.graph, query, steps, self.wanted, current_job().limit)


@dataclass(frozen=True, eq=False, repr=False)
class Paths(Result):
    """Found lazily, afresh each time. Without a limit, the first few are shown, and a program gets them all."""

    steps: StepTable
    wanted: Wanted
    limit: int | None
    kind = "paths"
    lists_results = True

    def _paths(self) -> Iterator[Path]:
        return paths(self.steps, self.wanted)

    def _cut(self) -> Cut:
        return Cut(_PATHS_SHOWN if self.limit is None else self.limit)

    def lines(self) -> Iterator[str]:
        graph, query, cut = self.graph, self.query, self._cut()
        ends = f"from {group(graph, query.sources)} to {group(graph, query.targets)}"
        yield f"{_TITLES[self.wanted]} {ends}{conditions(graph, query)}:"
        for path in cut.each(self._paths()):
            yield from indented(path.lines())
        if cut.short:
            yield f"There are more paths than the {cut.lines:,} shown; --limit N shows N of them."
        elif not cut.lines:
            yield "  none"

    def fields(self) -> json.Object:
        cut = self._cut()
        return {"paths": [path.fields() for path in cut.each(self._paths())], "complete": not cut.short}

    def truth(self) -> bool:
        return next(self._paths(), None) is not None

    def items(self) -> Iterator[Path]:
        return islice(self._paths(), self.limit)

    def table(self) -> Table:
        rows = ((path.spelled(), path.open, path.causal) for path in self._paths())
        return Table(("path", "open", "causal"), rows, self._cut().limit)

    def highlight(self, picture: Picture) -> None:
        cut = Cut(_PATHS_DRAWN if self.limit is None else self.limit)
        shown = list(cut.each(takewhile(lambda path: path.open, self._paths())))
        among = f", among the first {len(shown)}" if cut.short else ""
        causal, others = (
            [edge for path in shown if path.causal == kind for edge in path.edges] for kind in (True, False)
        )
        picture.show_edges(causal, f"the open causal paths{among}")
        picture.show_biasing_edges(
            others, f"the open {'biasing' if picture.is_of_an_effect else 'non-causal'} paths{among}"
        )
