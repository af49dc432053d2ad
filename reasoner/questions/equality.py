"""`P(x | y, z) =? P(x | z)`: whether x is separated from the dropped nodes y."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Nodes
from reasoner.language.written import Names, Probability, given_and_soft
from reasoner.questions.base import Question, Statement
from reasoner.questions.separation import Separation
from reasoner.questions.verdict import Verdict
from reasoner.render import json
from reasoner.render.phrases import conditions, group, verdict, with_bar


def _texts(names: Names) -> set[str]:
    return {name.text for name in names}


def make(place: Place, left: Probability, right: Probability) -> Question:
    (x, soft_subject), (other_x, other_soft_subject) = (given_and_soft(left.subject), given_and_soft(right.subject))
    first, second = Statement.of(x, (), left.evidence), Statement.of(x, (), right.evidence)
    if not x or soft_subject or other_soft_subject or _texts(x) != _texts(other_x):
        cause = "the two sides must be about the same nodes"
        raise ReasonerError(cause, "Write P(d | c, e) =? P(d | c), with commas between names.", place)
    if _texts(first.soft) != _texts(second.soft):
        raise ReasonerError("the soft evidence differs between the sides", "Give both the same.", place)
    if _texts(first.fixed) != _texts(second.fixed):
        from reasoner.questions.do_calculus import rule_between

        return rule_between(first, second, place)
    fewer, more = sorted((first.given, second.given), key=lambda names: len(_texts(names)))
    if not _texts(fewer) < _texts(more):
        cause = "one side's conditions must be the other's, with some dropped"
        raise ReasonerError(cause, "Write P(d | c, e) =? P(d | c), with commas between names.", place)
    kept = _texts(fewer)
    return Equality(first._replace(y=tuple(name for name in more if name.text not in kept), given=fewer))


class Equality(Separation):
    def answer(self, engine: Engine) -> "Implication":
        engine, query = self.statement().look_up(engine)
        if engine.separated(query):
            return Implication(engine.graph, query, True, ())
        culprits = engine.connected(query._replace(targets=()), query.targets)
        return Implication(engine.graph, query, False, tuple(culprits))


@dataclass(frozen=True, eq=False, repr=False)
class Implication(Verdict):
    # The dropped nodes that are connected to x.
    culprits: Nodes
    kind = "equality"

    def _probability(self, given: Nodes) -> str:
        names = self.graph.spelled
        evidence = [
            *map(self.graph.spell_condition, given),
            *(f"soft evidence on {names[node]}" for node in self.query.soft),
        ]
        return f"P({with_bar(self.graph.spell_nodes(self.query.sources), evidence)})"

    def lines(self) -> Iterable[str]:
        graph, (x, dropped, kept, _) = self.graph, self.query
        equation = f"{self._probability(kept + dropped)} = {self._probability(kept)}"
        if self.separated:
            return [f"{equation} is implied: {verdict(graph, self.query, True)}"]
        cause = f"{group(graph, x)} is connected to {group(graph, self.culprits or dropped)}"
        return [f"{equation} is not implied: {cause}{conditions(graph, self.query)}."]

    def fields(self) -> json.Object:
        return super().fields() | {"connected": json.names(self.graph, self.culprits)}

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"culprits": self.labels(self.culprits)}
