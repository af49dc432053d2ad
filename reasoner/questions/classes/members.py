"""`dags`: the DAGs that are Markov equivalent to a DAG, or that a partly directed graph stands for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from reasoner import limits
from reasoner.criteria.rules import load_rules, task
from reasoner.engine.asp.facts import node_term
from reasoner.engine.asp.grounding import HIGHEST_RANK
from reasoner.engine.engine import Engine
from reasoner.errors import LimitError, Place, ReasonerError
from reasoner.formats.saving import on_one_line
from reasoner.graph.graph import EVERYTHING, Edge, Graph
from reasoner.job import current_job
from reasoner.questions.base import Question, Result, Table
from reasoner.questions.classes.counting import count_orientations
from reasoner.questions.classes.cpdag import cpdag, require_plain_dag, reversible_edges
from reasoner.questions.classes.result import node_attributes
from reasoner.questions.count import Count
from reasoner.render import json
from reasoner.render.lines import Cut, limit_at_a_prompt
from reasoner.render.picture import Picture, plain_picture


def make(place: Place) -> Question:
    return ListDags(is_counted=False)


@dataclass(frozen=True)
class ListDags(Question):
    is_counted: bool

    def counted(self) -> Question | None:
        return None if self.is_counted else ListDags(is_counted=True)

    def answer(self, engine: Engine) -> Result:
        if self.is_counted:
            return Count(engine.graph.without_role("selected"), EVERYTHING, count_dags(engine))
        return Dags(engine.graph, EVERYTHING, class_of(engine), current_job().limit)


def class_of(engine: Engine) -> Engine:
    """An engine on the partly directed graph that stands for the DAGs."""
    if _is_class_already(engine):
        return engine
    return Engine(cpdag(engine, "'dags'"), load_rules("cpdag"), engine.solver_only)


def _is_class_already(engine: Engine) -> bool:
    promises = engine.check()
    if promises.arrows_may_hide_causes:
        cause = f"'dags' is not defined for the rules '{engine.rules.name}': their graphs stand for endlessly many DAGs"
        raise ReasonerError(cause, "If the graph has no hidden causes, use --rules d or --rules cpdag.")
    return promises.lines_are_undecided


def dags(pattern: Engine) -> Iterator[Graph]:
    """In the same order on every run: the last line turns round first."""
    graph = pattern.graph
    lines = [(a, b) for a, arrow, b in graph.edges if arrow == "--"]
    ranks = (
        f"rank({node_term(a)},{node_term(b)},{max(HIGHEST_RANK - number, 1)})." for number, (a, b) in enumerate(lines)
    )
    attributes = node_attributes(graph)
    options = ["--heuristic=Domain", "--enum-mode=bt"]
    for answer_set in pattern.answer_sets(task("member"), "".join(ranks), options):
        turned = set(answer_set["turned"])
        edges: dict[Edge, Place | None] = {
            (b, "->", a) if (a, b) in turned else (a, "->" if arrow == "--" else arrow, b): place
            for (a, arrow, b), place in graph.edges.items()
        }
        yield replace(graph, edges=edges, attributes=attributes)


def member_dag(engine: Engine) -> Graph:
    """One of the DAGs that a partly directed graph stands for."""
    return next(dags(engine))


def count_dags(engine: Engine) -> int:
    """The class of any one of the DAGs, less those that go against an arrow that is known on other grounds."""
    if not _is_class_already(engine):
        require_plain_dag(engine, "'count dags'")
        return count_orientations(reversible_edges(engine), known=())
    reversible = reversible_edges(engine.on_part(member_dag(engine)))
    return count_orientations(reversible, known=[(a, b) for a, b in reversible if (a, "->", b) in engine.graph.edges])


@dataclass(frozen=True, eq=False, repr=False)
class Dags(Result):
    """Listed lazily, afresh each time."""

    pattern: Engine
    limit: int | None
    kind = "dags"

    def _dags(self) -> Iterator[Graph]:
        if self.limit is None and (count := count_dags(self.pattern)) > limits.LISTED_DAGS:
            cause = f"there are {count:,} DAGs, which is more than the limit of {limits.LISTED_DAGS:,}"
            raise LimitError(cause, "List the first with --limit N.")
        return dags(self.pattern)

    def lines(self) -> Iterator[str]:
        cut = Cut(self.limit)
        yield from (on_one_line(dag, load_rules("d")) for dag in cut.each(self._dags()))
        yield from (f"# {line}" for line in cut.notice())

    def fields(self) -> json.Object:
        cut = Cut(self.limit)
        listed = [json.edges(dag, dag.edges) for dag in cut.each(self._dags())]
        return {"nodes": self.graph.names, "dags": listed, "complete": not cut.short}

    def truth(self) -> bool:
        return True

    def items(self) -> Iterator[Any]:
        return (tuple(map(dag.label_edge, dag.edges)) for dag in islice(dags(self.pattern), self.limit))

    def table(self) -> Table:
        rows = ((number, "; ".join(map(dag.spell_edge, dag.edges))) for number, dag in enumerate(self._dags(), 1))
        return Table(("dag", "edges"), rows, self.limit)

    def abridged(self) -> Result:
        return replace(self, limit=limit_at_a_prompt(self.limit))

    def picture(self) -> Picture:
        picture = plain_picture(self.pattern.graph, EVERYTHING)
        picture.caption.append("An edge without an arrowhead points one way in some of the DAGs, and not in all.")
        return picture
