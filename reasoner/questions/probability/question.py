"""`P(a | evidence)`, `P(a | evidence) = 0.3` and `beliefs`. NumPy is loaded only when one is answered."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.language.written import Name, Observation, Piece, Probability, findings, interventions_and_rest, number
from reasoner.questions.base import Question, Result
from reasoner.questions.probability.results import Findings, Probabilities
from reasoner.render import json
from reasoner.render.picture import Picture

# For a claim with a fraction or a whole number, and for the error of working in floating point.
_EXACT = 1e-9


def _findings(evidence: list[Piece]) -> Findings:
    settings, rest = interventions_and_rest(evidence)
    return Findings(findings(settings)[0], *findings(rest))


def make_posterior(place: Place, probability: Probability) -> "Infer":
    subjects: list[tuple[Name, Name | bool | None]] = []
    for piece in probability.subject:
        if not isinstance(piece, Name | Observation):
            raise ReasonerError("a probability is about nodes, or their states", "Write P(a, b = high | c).", place)
        subjects.append((piece, None) if isinstance(piece, Name) else piece)
    if not subjects:
        raise ReasonerError("this probability is about no node", "Write P(a | b, c), or ask for 'beliefs'.", place)
    return Infer(tuple(subjects), _findings(probability.evidence))


def make_beliefs(place: Place, evidence: list[Piece] | None) -> Question:
    return Infer((), _findings(evidence or []))


def make_chance(place: Place, probability: Probability, *numbers: Name) -> Question:
    asked = make_posterior(place, probability)
    if len(numbers) == 1:  # As in a table's row, one number is the chance of true.
        subjects = tuple((node, True if state is None else state) for node, state in asked.subjects)
        asked = Infer(subjects, asked.findings)
    return HasChances(asked, numbers)


@dataclass(frozen=True)
class Infer(Question):
    # Each node, with its state if only one is asked for. Without any, every node's beliefs.
    subjects: tuple[tuple[Name, Name | bool | None], ...]
    findings: Findings

    def answer(self, engine: Engine) -> Probabilities:
        from reasoner.questions.probability.inference import answer_beliefs, answer_posterior

        if self.subjects:
            return answer_posterior(engine, self.subjects, self.findings)
        return answer_beliefs(engine, self.findings)


@dataclass(frozen=True)
class HasChances(Question):
    asked: Infer
    numbers: tuple[Name, ...]
    is_yes_or_no = True

    def answer(self, engine: Engine) -> Result:
        found = self.asked.answer(engine)
        if len(self.numbers) != len(rows := list(found.chances())):
            cause = f"this gives {len(self.numbers)} numbers for {len(rows)} states"
            raise ReasonerError(cause, "Give one for each state in order, or name one state.", self.numbers[0].place)
        agree = (
            abs(chance - number(written)) <= _tolerance(written.text)
            for (_, chance), written in zip(rows, self.numbers, strict=True)
        )
        return ChanceCheck(found.graph, found.query, found, tuple(name.text for name in self.numbers), tuple(agree))


def _tolerance(written: str) -> float:
    """A decimal holds to the digits shown."""
    last_digit = 0 if "/" in written else int(Decimal(written).as_tuple().exponent)
    return _EXACT if last_digit >= 0 else 10.0**last_digit / 2 * (1 + _EXACT) + 1e-15


@dataclass(frozen=True, eq=False, repr=False)
class ChanceCheck(Result):
    found: Probabilities
    claimed: tuple[str, ...]
    agree: tuple[bool, ...]
    kind = "chance"

    def lines(self) -> Iterator[str]:
        for line, claimed, agrees in zip(self.found.lines(), self.claimed, self.agree, strict=True):
            yield f"{line}, which {'agrees' if agrees else 'does not agree'} with {claimed}."

    def fields(self) -> json.Object:
        return self.found.fields() | {"answer": self.truth(), "numbers": self.claimed, "agree": self.agree}

    def truth(self) -> bool:
        return all(self.agree)

    def attributes(self) -> dict[str, Any]:
        return self.found.attributes()

    def picture(self) -> Picture:
        return self.found.picture()
