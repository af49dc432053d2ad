"""What `reasoner.discover` and `Model.repairs` share: a search's result, and the way to it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from reasoner.api.output_members import OutputMembers
from reasoner.api.question import Question
from reasoner.criteria.rules import RulesChoice, load_constraints
from reasoner.engine.asp.graph_choice import Edges
from reasoner.errors import ReasonerError
from reasoner.formats.loading import Document
from reasoner.formats.saving import written
from reasoner.job import current_job
from reasoner.render import json
from reasoner.search.fitting import wording
from reasoner.search.fitting.claims import Claim, claim_of
from reasoner.search.fitting.fit import Fit, better_fits, probe
from reasoner.search.fitting.search import Search
from reasoner.search.fitting.space import Space

# `Model` itself, which is built on this module.
M = TypeVar("M", bound=OutputMembers)


class ConflictingClaim(NamedTuple):
    """A claim as it was written, or an edge that the file requires. `line` is None if it came from no text."""

    text: str
    line: int | None

    def __str__(self) -> str:
        return self.text


class Found(Generic[M]):
    """A fitting `model`; or None, and the claims that `conflict`. `searched` names the class of graphs.

    `proved` is whether the model is known to be the smallest, or the conflict to be minimal. It is false only in the
    `best` of a search that was `Stopped`; no fitting graph is then fewer than `bound` changes from the file's own.
    """

    def __init__(self, kind: str, source: M, space: Space, fit: Fit, heading: Iterable[str]) -> None:
        self._kind, self._source, self._space, self._fit = kind, source, space, fit
        self._heading = list(heading) if fit.best else []
        self.model = self._model(fit.best.edges) if fit.best else None
        self.conflict = [
            ConflictingClaim(wording.claim_text(claim, space.start), claim.place and claim.place.line)
            for claim in fit.conflict
        ]
        self.searched, self.proved, self.bound = space.describe(), fit.is_proved, fit.bound

    def _model(self, edges: Edges) -> M:
        model = self._source._with_graph(self._space.graph(edges), self._space.rules)
        model._questions = self._source._questions
        return model

    def __bool__(self) -> bool:
        return self.model is not None

    def _model_text(self) -> str:
        """Without the file's questions, which may run to many thousands of lines."""
        assert self.model
        return written(Document(self.model._graph, self._space.rules), "dsep", None)[0]

    def __repr__(self) -> str:
        if not self.model:
            return wording.comments(wording.conflict_lines(self._space, self._fit)).removesuffix("\n")
        return f"{wording.comments(self._heading)}\n{self._model_text()}".removesuffix("\n")

    def json(self) -> dict[str, Any]:
        """What `--json` prints."""
        graph = self.model._graph if self.model else None
        return {
            "kind": self._kind,
            "fits": bool(self),
            "searched": self.searched,
            "proved": self.proved,
            "bound": self.bound,
            "edges": graph and json.edges(graph, graph.edges),
            "model": graph and self._model_text(),
            "conflict": [claim._asdict() for claim in self.conflict],
        }


def space_of(model: OutputMembers, allow: str | Iterable[str], where: RulesChoice | None) -> Space:
    if not isinstance(allow, Iterable):
        raise ReasonerError(f"allow cannot be {allow!r}", "Pass words, such as ['bidirected', 'cycles'].")
    features = [word.strip() for word in allow.split(",") if word.strip()] if isinstance(allow, str) else list(allow)
    return Space.of(model._engine, features, None if where is None else load_constraints(where))


def claims_of(questions: Sequence[Question], space: Space) -> list[Claim]:
    engine = probe(space)
    return [claim_of(question._question, question.place, engine) for question in questions]


def best_fit(search: Search, as_result: Callable[[Fit], Found[M]]) -> Fit:
    """The job holds the best result so far, for whoever stops it."""
    so_far = current_job().so_far
    so_far.established, so_far.best = "No fitting graph had been found yet.", None
    for fit in better_fits(search):
        so_far.best = as_result(fit)
        what = "graph is not proved smallest" if fit.best else "conflict is not proved minimal"
        so_far.established = f"The best {what}."
    so_far.established, so_far.best = "", None
    return fit
