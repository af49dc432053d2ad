"""`assert`: a yes-or-no question whose answer must be yes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.questions.base import Question, Result, Statement
from reasoner.questions.prefixes import Negation, Opposite
from reasoner.render import json
from reasoner.render.picture import Picture

if TYPE_CHECKING:
    from reasoner.questions.paths.explanation import Explanation


def make(place: Place, question: Question) -> Question:
    if not question.is_yes_or_no:
        mend = "Ask this one with '?'. A claim is such as 'x _||_ y | a', 'a -> b' or 'adjust x -> y | a'."
        raise ReasonerError("'assert' takes a yes-or-no question", mend, place)
    return Claim(question)


class Claim(Question):
    def __init__(self, question: Question) -> None:
        self.question = question

    def statement(self) -> Statement | None:
        return self.question.statement()

    def answer(self, engine: Engine) -> "Checked":
        result, refutation = self.question.answer(engine), None
        if not result.truth() and (statement := self.statement()):
            from reasoner.questions.paths.why import explain

            refutation = explain(*statement.look_up(engine, may_overlap=True))
        return Checked(result.graph, result.query, result, refutation)


def bare(question: Question) -> tuple[Question, bool]:
    """The question without `assert` or `not`, and the answer that it is said to have."""
    if isinstance(question, Claim):
        question = question.question
    return (question.question, False) if isinstance(question, Negation) else (question, True)


@dataclass(frozen=True, eq=False, repr=False)
class Checked(Result):
    result: Result
    # For a claim about separation that failed: why the truth is otherwise.
    refutation: "Explanation | None"
    kind = "claim"

    def lines(self) -> Iterator[str]:
        stated = self.result.result if isinstance(self.result, Opposite) else self.result
        first, *rest = stated.lines()
        yield f"{'Holds' if self.truth() else 'FAILED'}: {first}"
        yield from self.refutation.reasons() if self.refutation else rest

    def fields(self) -> json.Object:
        fields = {"holds": self.truth(), "claimed": self.result.kind} | self.result.fields()
        return fields | self.refutation.grounds() if self.refutation else fields

    def truth(self) -> bool:
        return self.result.truth()

    def attributes(self) -> dict[str, Any]:
        return self.result.attributes() | {"holds": self.truth(), "refutation": self.refutation}

    def highlight(self, picture: Picture) -> None:
        self.result.highlight(picture)
