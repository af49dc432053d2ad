"""What the questions about one effect share: their form, their checks, and the line that says there is no effect."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Query
from reasoner.language.written import Name, Names
from reasoner.questions.adjustment.problem import Effect, Problem, problem_of, require_measured
from reasoner.questions.base import Question, Result, Statement, with_default_ends
from reasoner.questions.causal_meaning import require_direct_causes
from reasoner.render.phrases import group


def effect_ends(word: str, x: Names | None, arrow: Name | None, y: Names | None, given: Names = ()) -> Statement:
    if arrow and arrow.text != "->":
        raise ReasonerError("an effect runs along '->'", f"Write {word} exposure -> outcome.", arrow.place)
    return Statement(x or (), y or (), given)


@dataclass(frozen=True)
class AboutEffect(Question):
    word: str
    ends: Statement
    find: Callable[[Engine, Query], Result]

    @property
    def is_yes_or_no(self) -> bool:
        return self.word == "identify"

    def answer(self, engine: Engine) -> Result:
        return self.find(engine, with_default_ends(engine.graph, self.ends.look_up(engine)[1], f"{self.word} x -> y"))


def total_effect(engine: Engine, query: Query, what: str, among_selected: bool = False) -> Problem:
    """For a question that needs one acyclic graph of direct causes, in which both ends are measured."""
    require_direct_causes(engine, what)
    engine.graph.require_dag(f"'{what}'", also=("<->",))
    require_measured(engine.graph, query)
    return problem_of(engine, query, Effect(among_selected=among_selected))


def of_on(problem: Problem) -> str:
    graph, query = problem.engine.graph, problem.query
    return f"the effect of {group(graph, query.sources)} on {group(graph, query.targets)}"


def no_effect(problem: Problem) -> Iterator[str]:
    if not problem.has_effect:
        x, y = (group(problem.engine.graph, side) for side in problem.query[:2])
        if problem.effect.direct:
            yield f"{x} has no direct effect on {y}: no arrow runs from the one to the other."
        else:
            yield f"{x} has no effect on {y}: no causal path leads from the one to the other."
