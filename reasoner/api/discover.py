"""`reasoner.discover`: the graphs that fit a set of claims."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from reasoner import formats
from reasoner.api.fitting import Found, best_fit, claims_of, space_of
from reasoner.api.model import Model
from reasoner.api.notes import warn
from reasoner.api.question import Question, as_question
from reasoner.criteria.rules import RulesChoice
from reasoner.engine.engine import Engine
from reasoner.engine.promises import check_class
from reasoner.errors import ReasonerError
from reasoner.formats.choice import GraphChoice
from reasoner.formats.loading import load_document, parse_document
from reasoner.formats.saving import on_one_line
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import Graph
from reasoner.graph.notes import look_alike_names
from reasoner.job import current_job
from reasoner.render import json
from reasoner.search.fitting import wording
from reasoner.search.fitting.agreement import NOTHING, Agreement, Features, agreement
from reasoner.search.fitting.claims import Claim, asserted_arrows, names_in
from reasoner.search.fitting.fit import Fit, required_edges
from reasoner.search.fitting.search import Search
from reasoner.search.fitting.space import Space
from reasoner.system.garbage_collection import collection_paused


class Shared(NamedTuple):
    """`edges`; the pairs `joined` by some edge; and `arrowheads`, as `(a, b)` for one at `b` on an edge with `a`."""

    edges: tuple[tuple[Hashable, str, Hashable], ...]
    joined: tuple[tuple[Hashable, Hashable], ...]
    arrowheads: tuple[tuple[Hashable, Hashable], ...]


class Verdict(NamedTuple):
    """Whether a question's answer is yes "always", "sometimes" or "never"; a fitting model for each side, or None.

    It is true if that is always. A graph in which the question has no answer is on the side of `no`.
    """

    question: str
    verdict: str
    yes: Model | None
    no: Model | None

    def __bool__(self) -> bool:
        return self.verdict == "always"

    def __repr__(self) -> str:
        sides = [(word, model) for word, model in (("Yes", self.yes), ("No", self.no)) if model]
        witnesses = (f"  {word} in: {Discovery.on_one_line(model)}" for word, model in sides)
        return "\n".join([f"? {self.question}: {self.verdict}", *witnesses])

    def json(self) -> dict[str, Any]:
        """With the edges of each witness."""
        sides = {"yes": self.yes, "no": self.no}
        witnesses = {side: model and json.edges(model._graph, model._graph.edges) for side, model in sides.items()}
        return {"question": self.question, "verdict": self.verdict} | witnesses


class Discovery(Found[Model]):
    """The graphs that fit some claims. `model` is one with the fewest edges, and iterating gives them all, lazily.

    If none fits, `model` is None and `conflict` is a minimal set of claims that no graph fits.

    >>> found = discover("a; b; c; assert a _||_ b; assert not a _||_ b | c")
    >>> found.count(), found.in_every.edges, found.ask("a _||_ c | b").verdict
    (1, (('a', '->', 'c'), ('b', '->', 'c')), 'never')
    """

    def __init__(self, source: Model, search: Search, fit: Fit, is_thorough: bool) -> None:
        super().__init__("discovery", source, search.space, fit, _heading(source, search, fit))
        self._search, self._is_thorough, self._job = search, is_thorough, current_job()
        self.questions = tuple(question for question in source.questions if not question.is_claim)

    @cached_property
    def _agreement(self) -> Agreement:
        if not self._fit.best:
            return Agreement(NOTHING, NOTHING, NOTHING)
        with self._job:
            return agreement(self._search, self._fit.best.edges, self._is_thorough)

    def _shared(self, features: Features, names: tuple[Hashable, ...]) -> Shared:
        edges = tuple((names[a], arrow, names[b]) for a, arrow, b in sorted(features.edges))
        return Shared(edges, *(tuple((names[a], names[b]) for a, b in sorted(pairs)) for pairs in features[1:]))

    def _settled(self, features: Features) -> Shared:
        if any(self._agreement.unsettled):
            warn(["some edges are not settled, and are left out: see 'unsettled', or pass thorough=True."])
        return self._shared(features, self._space.start.labels)

    @property
    def in_every(self) -> Shared:
        """What every fitting graph has. It is worked out on first use."""
        return self._settled(self._agreement.in_every)

    @property
    def in_none(self) -> Shared:
        """What no fitting graph has."""
        return self._settled(self._agreement.in_none)

    @property
    def unsettled(self) -> Shared:
        """What all the graphs found agree on, as `model` shows, but was too hard to prove. `thorough` leaves none."""
        return self._shared(self._agreement.unsettled, self._space.start.labels)

    def count(self) -> int:
        """How many graphs fit, with any number of edges."""
        with self._job:
            return self._search.again().count() if self.model else 0

    def __iter__(self) -> Iterator[Model]:
        def models() -> Iterator[Model]:
            yield from map(self._model, self._search.again().graphs()) if self.model else ()

        return self._job.lazily(models())

    @staticmethod
    def on_one_line(model: Model) -> str:
        """A fitting model's text, as `--all` prints it."""
        return on_one_line(model._graph, model._engine.rules)

    def ask(self, question: str | Question) -> Verdict:
        """Whether the answer to a yes-or-no question is the same in all the graphs that fit."""
        question = as_question(question)
        with self._job:
            (claim,) = claims_of([question], self._space)
            if not self._fit.best:
                raise ReasonerError("no graph fits the claims, so there is none to ask", "Remove one that conflicts.")
            self._job.report(f"asking of the fitting graphs: {question.text}")
            yes, no = map(self._witness, (claim, claim.opposite()))
        return Verdict(question.text, "sometimes" if yes and no else "always" if yes else "never", yes, no)

    def _witness(self, claim: Claim) -> Model | None:
        assert self._fit.best
        if claim.is_met(self._space.engine(self._fit.best.edges)):
            return self.model
        edges = self._search.graph_that_meets(claim)
        return None if edges is None else self._model(edges)

    def text_pieces(self) -> Iterator[str]:
        """The text as it is found: the model, then what the fitting graphs agree on, then each question's answer."""
        yield f"{super().__repr__()}\n"
        if self.model:
            so_far = self._job.so_far
            so_far.established = "The graph that is shown has the fewest edges."
            yield "\n" + wording.comments(wording.agreement_lines(self.model._graph, self._agreement))
            yield from ("\n" + wording.comments([repr(self.ask(question))]) for question in self.questions)

    def __repr__(self) -> str:
        return "".join(self.text_pieces()).removesuffix("\n")

    def json(self) -> dict[str, Any]:
        """What `--json` prints."""
        if not self.model:
            return super().json()
        so_far, names = self._job.so_far, self._space.start.names
        so_far.best = Found("discovery", self._source, self._space, self._fit, self._heading)
        shared = {key: self._shared(features, names) for key, features in self._agreement._asdict().items()}
        fields = {
            key: {kind: list(map(list, items)) for kind, items in one._asdict().items()} for key, one in shared.items()
        }
        answers = [self.ask(question).json() for question in self.questions]
        so_far.best = None
        return super().json() | fields | {"questions": answers}


def _heading(source: Model, search: Search, fit: Fit) -> Iterator[str]:
    return wording.discovery_heading(search.space, fit, len(search.claims) - len(source.edges))


def discover(
    claims: str | PathLike[str] | BinaryIO | Model,
    rules: RulesChoice | None = None,
    allow: str | Iterable[str] = (),
    where: RulesChoice | None = None,
    *,
    thorough: bool = False,
    engine: str = "auto",
    format: str | None = None,
    graph: GraphChoice | None = None,
) -> Discovery:
    """The graphs in which a file's `assert` lines hold, and which have its edges. It takes a text, path or model.

    It searches DAGs. `allow` adds any of "bidirected", "undirected", "circles", "cycles" and "loops" that the rules
    accept, and `where` is a file of constraints on the graph. A text without any node takes them from its claims.
    With `thorough`, the search for what all the graphs agree on takes as long as it needs.

    >>> found = discover("assert a _||_ c | b; assert not a _||_ c")
    >>> found.count(), len(found.model.edges)
    (3, 2)
    >>> [claim.text for claim in discover("a -> b; c; assert a _||_ c; assert a _||_ b | c").conflict]
    ['a -> b', 'assert a _||_ b | c']
    """
    with collection_paused():
        source = _source(claims, rules, engine, format, graph)
        space = space_of(source, allow, where)
        asserted = _claims(source, space)
        space = space.allowing(asserted_arrows(asserted))
        search = Search(space, asserted)
    fit = best_fit(search, lambda fit: Found("discovery", source, space, fit, _heading(source, search, fit)))
    return Discovery(source, search, fit, thorough)


def _claims(source: Model, space: Space) -> list[Claim]:
    for edge, place in space.start.edges.items():
        if edge[1] not in space.arrows:  # A cycle among the required edges is a conflict, but this is a slip.
            check_class(replace(space.start, edges={edge: place}), space.rules)
    # The questions are looked at too, so that a slip in one shows before the search.
    claims = zip(claims_of(source.questions, space), source.questions, strict=True)
    return [*required_edges(space), *(claim for claim, question in claims if question.is_claim)]


def _source(
    claims: Any, rules: RulesChoice | None, engine: str, format: str | None, graph: GraphChoice | None
) -> Model:
    if isinstance(claims, Model):
        return Model(claims, rules=rules, engine=engine)
    if isinstance(claims, PathLike) or (isinstance(claims, str) and formats.looks_like_path(claims)):
        claims = Path(claims)
    if isinstance(claims, Path) or hasattr(claims, "read"):
        model = Model._of_document(load_document(claims, format, rules, graph, may_be_empty=True), engine)
    else:
        model = Model._of_document(parse_document(claims, format, rules, graph, may_be_empty=True), engine)
    if not model.nodes:
        model._engine = Engine(_named_in_claims(model), model._engine.rules, model._engine.solver_only)
        warn(look_alike_names(model.nodes))
    return model


def _named_in_claims(model: Model) -> Graph:
    builder = GraphBuilder()
    for question in model.questions:
        for name in names_in(question._question) if question.is_claim else ():
            builder.node(*name)
    if not builder.labels:
        raise ReasonerError("no claim names a node", "Write the nodes, or a claim such as: assert a _||_ b")
    return builder.build()
