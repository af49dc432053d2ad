"""`adjust x -> y` lists the minimal sets, `… | *` every valid one, and `… | a, b` checks one."""

from dataclasses import dataclass, replace
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.job import current_job
from reasoner.language.written import Star, given_and_soft
from reasoner.questions.adjustment import one_set
from reasoner.questions.adjustment.problem import Effect, problem_of
from reasoner.questions.adjustment.results import check_adjustment
from reasoner.questions.adjustment.sets import Adjustment, Shape, count_sets
from reasoner.questions.base import Question, Result, Statement, nodes_named, with_default_ends
from reasoner.questions.count import Count
from reasoner.questions.effects.setting import effect_ends

_ONE_SET = {"optimal": one_set.optimal, "canonical": one_set.canonical}


def make(place: Place, *parts: Any) -> Question:
    *words, x, arrow, y, evidence = parts
    star = next((piece for piece in evidence or () if isinstance(piece, Star)), None)
    given, soft = given_and_soft([piece for piece in evidence or () if piece is not star])
    ends = effect_ends("adjust", x, arrow, y, given)
    if soft:
        raise ReasonerError("soft evidence adjusts for nothing", "Remove the '~'.", soft[0].place)
    effect = Effect(direct="direct" in words, among_selected="selected" in words)
    if kinds := sorted(_ONE_SET.keys() & set(words)):
        if len(kinds) > 1 or evidence is not None:
            mend = f"Write adjust {kinds[0]} x -> y. Mark a node [adjusted] to have it in the set."
            raise ReasonerError(f"'adjust {kinds[0]}' gives one set, and takes no other choice", mend, place)
        return Adjust(ends, effect, kinds[0])
    return Adjust(ends, effect, "minimal" if evidence is None else "all" if star else "check", star)


@dataclass(frozen=True)
class Adjust(Question):
    ends_and_set: Statement
    effect: Effect
    # minimal, all, check, optimal or canonical
    form: str
    star: Star | None = None
    is_counted: bool = False

    @property
    def is_yes_or_no(self) -> bool:
        return self.form == "check"

    def counted(self) -> Question | None:
        return replace(self, is_counted=True) if self.form in ("minimal", "all") and not self.is_counted else None

    def minimal(self) -> Question | None:
        return replace(self, form="minimal") if self.form == "all" else None

    def answer(self, engine: Engine) -> Result:
        graph = engine.graph
        query = with_default_ends(graph, self.ends_and_set.look_up(engine)[1], "adjust x -> y")
        problem = problem_of(engine, query, self.effect)
        if self.form == "check":
            return check_adjustment(problem)
        if self.form in _ONE_SET:
            return _ONE_SET[self.form](problem)
        among = None if self.star is None or self.star.among is None else nodes_named(graph, self.star.among)
        shape = Shape(self.form == "minimal", among, self.star and self.star.most)
        if self.is_counted:
            return Count(graph, problem.query, count_sets(problem, shape))
        return Adjustment(graph, problem.query, problem, shape, current_job().limit)
