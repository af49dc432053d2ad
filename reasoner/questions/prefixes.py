"""The words that change another question: `not`, `count` and `minimal`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.language.written import Name
from reasoner.questions.base import Question, Result, Statement, does_not_apply
from reasoner.render import json
from reasoner.render.picture import Picture


def make_count(place: Place, word: Name, question: Question) -> Question:
    if counted := question.counted():
        return counted
    raise does_not_apply(word, "a question with a '*', such as 'x _||_ y | *'")


def make_minimal(place: Place, word: Name, question: Question) -> Question:
    if minimal := question.minimal():
        return minimal
    raise does_not_apply(word, "a question with a '*' after the bar, such as 'x _||_ y | *'")


def make_negation(place: Place, word: Name, question: Question) -> Question:
    if negated := question.negated():
        return negated
    if question.is_yes_or_no:
        return Negation(question)
    raise does_not_apply(word, "a yes-or-no question, or before 'x _||_ * | a'")


class Negation(Question):
    is_yes_or_no = True

    def __init__(self, question: Question) -> None:
        self.question = question

    def negated(self) -> Question:
        return self.question

    def statement(self) -> Statement | None:
        return self.question.statement()

    def answer(self, engine: Engine) -> "Opposite":
        result = self.question.answer(engine)
        return Opposite(result.graph, result.query, result)


@dataclass(frozen=True, eq=False, repr=False)
class Opposite(Result):
    """Says what `result` says, and is true where that is false."""

    result: Result

    @property
    def kind(self) -> str:
        return self.result.kind

    def lines(self) -> Iterable[str]:
        first, *rest = self.result.lines()
        return [f"{'Yes' if self.truth() else 'No'}: {first}" if self.result.is_known else first, *rest]

    def fields(self) -> json.Object:
        return self.result.fields() | {"answer": self.truth(), "negated": True}

    def truth(self) -> bool:
        return self.result.is_known and not self.result.truth()

    def attributes(self) -> dict[str, Any]:
        return self.result.attributes()

    def highlight(self, picture: Picture) -> None:
        self.result.highlight(picture)
