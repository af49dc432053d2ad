"""`adjust x -> y` lists the minimal sets, and `adjust x -> y | a, b` checks one."""

from dataclasses import dataclass
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.job import current_job
from reasoner.language.written import given_and_soft
from reasoner.questions.adjustment.results import Effect
from reasoner.questions.adjustment.sets import adjustment_sets, check_adjustment
from reasoner.questions.base import Question, Result, Statement, with_default_ends


def make(place: Place, *parts: Any) -> Question:
    *words, x, arrow, y, evidence = parts
    if arrow and arrow.text != "->":
        raise ReasonerError("an effect runs along '->'", "Write adjust exposure -> outcome.", arrow.place)
    given, soft = given_and_soft(evidence or [])
    if soft:
        raise ReasonerError("soft evidence adjusts for nothing", "Remove the '~'.", soft[0].place)
    effect = Effect(direct="direct" in words, among_selected="selected" in words)
    return Adjust(Statement(x or (), y or (), given), effect, checks_a_set=evidence is not None)


@dataclass(frozen=True)
class Adjust(Question):
    ends_and_set: Statement
    effect: Effect
    checks_a_set: bool

    @property
    def is_yes_or_no(self) -> bool:
        return self.checks_a_set

    def answer(self, engine: Engine) -> Result:
        query = with_default_ends(engine.graph, self.ends_and_set.look_up(engine)[1], "adjust x -> y")
        if self.checks_a_set:
            return check_adjustment(engine, query, self.effect)
        return adjustment_sets(engine, query, self.effect, current_job().limit)
