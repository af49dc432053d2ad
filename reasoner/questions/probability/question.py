"""`P(a | evidence)` and `beliefs`. NumPy is loaded only when one is answered."""

from dataclasses import dataclass

from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.language.written import Likelihood, Name, Observation, Piece, Probability, findings, one_subject
from reasoner.questions.base import Question, Result


def make_posterior(place: Place, probability: Probability) -> Question:
    return Infer(*one_subject(probability, place), *findings(probability.evidence))


def make_beliefs(place: Place, evidence: list[Piece] | None) -> Question:
    return Infer(None, None, *findings(evidence or []))


@dataclass(frozen=True)
class Infer(Question):
    # None for every node; None for every state.
    node: Name | None
    state: Name | bool | None
    observations: tuple[Observation, ...]
    likelihoods: tuple[Likelihood, ...]

    def answer(self, engine: Engine) -> Result:
        from reasoner.questions.probability.inference import answer_posterior

        return answer_posterior(engine, self.node, self.state, self.observations, self.likelihoods)
