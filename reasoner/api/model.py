"""The Python interface: a graph with its rules, and the questions that it answers."""

import operator
import warnings
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reasoner.api.answer import Answer
from reasoner.criteria.rules import Rules, RulesChoice, load_rules
from reasoner.engine.engine import Engine
from reasoner.engine.listing.independencies import Independence, independencies
from reasoner.engine.listing.listing import Listing
from reasoner.engine.listing.separators import separators
from reasoner.errors import ReasonerError, ReasonerNote
from reasoner.formats.choice import GraphChoice
from reasoner.formats.conventions import with_lines
from reasoner.formats.loading import Document, Origin, load_document, parse_document
from reasoner.formats.objects import add_nodes, add_object
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import EVERYTHING, Graph, Query
from reasoner.graph.labels import NOTHING, one_node, some_nodes
from reasoner.graph.notes import look_alike_names
from reasoner.job import Workers
from reasoner.questions import answering
from reasoner.questions import results as answers

if TYPE_CHECKING:
    from concurrent.futures import Executor

# One node's label, or a collection of labels.
Labels = Hashable | Iterable[Hashable]

_BATCH = 4096
_recent: deque["Model"] = deque(maxlen=2)
_join = b"".join


class Model:
    """A causal graph and the rules that say what separation means in it.

    >>> model = Model([("rain", "wet"), ("sprinkler", "wet")])
    >>> model.separated("rain", "sprinkler"), model.separated("rain", "sprinkler", given=["wet"])
    (True, False)

    `graph` is `(from, to)` pairs, `(a, arrow, b)` triples, a data frame, or a graph of networkx, pgmpy, pyAgrum,
    causal-learn or DoWhy. A model never changes, pickles, and may be shared between threads.
    """

    _engine: Engine
    _origin = Origin({})

    def __init__(
        self,
        graph: Any = NOTHING,
        *,
        nodes: Iterable[Hashable] = NOTHING,
        latent: Labels = NOTHING,
        selected: Labels = NOTHING,
        rules: RulesChoice | None = None,
        engine: str = "auto",
    ) -> None:
        known = graph._engine if isinstance(graph, Model) else None
        builder = GraphBuilder()
        add_nodes(nodes, builder)
        add_object(known.graph if known else graph, builder)
        plain = builder.build()
        for role, labels in (("latent", latent), ("selected", selected)):
            for node in some_nodes(plain, labels):
                builder.describe(node, {role: None})
        self._engine = _engine_for(builder, known.rules if known and rules is None else rules, engine)
        if known:
            self._origin = graph._origin.of_derived_model()
        else:
            _warn([*builder.notes, *look_alike_names(builder.labels)])

    @classmethod
    def _of(cls, engine: Engine) -> "Model":
        model = cls.__new__(cls)
        model._engine = engine
        return model

    @classmethod
    def from_adjacency(
        cls,
        matrix: Any,
        nodes: Iterable[Hashable] | None = None,
        *,
        format: str | None = None,
        rules: RulesChoice | None = None,
        engine: str = "auto",
    ) -> "Model":
        """A model in which `matrix[i][j]`, unless it is zero, is an edge from i to j.

        `format` may instead name the tool that wrote the matrix: "lingam", "pcalg" or "causal-learn".
        """
        from reasoner.formats.objects.arrays import add_adjacency

        builder = GraphBuilder()
        add_adjacency(matrix, nodes, format, builder)
        _warn([*builder.notes, *look_alike_names(builder.labels)])
        return cls._of(_engine_for(builder, rules, engine))

    @property
    def _graph(self) -> Graph:
        return self._engine.graph

    @property
    def nodes(self) -> tuple[Hashable, ...]:
        """The labels, in order of first appearance."""
        return self._graph.labels

    @property
    def latent(self) -> frozenset[Hashable]:
        return self._graph.label_set(self._graph.latent)

    @property
    def selected(self) -> frozenset[Hashable]:
        return self._graph.label_set(self._graph.selected)

    @property
    def edges(self) -> tuple[tuple[Hashable, str, Hashable], ...]:
        return tuple(map(self._graph.label_edge, self._graph.edges))

    @property
    def rules(self) -> str:
        return self._engine.rules.name

    def attributes(self, node: Hashable) -> dict[str, str | None]:
        """A node's attributes; a flag such as `latent` has the value None."""
        return dict(self._graph.attributes.get(one_node(self._graph, node), {}))

    def _query(self, x: Labels, y: Labels, given: Labels = NOTHING, soft: Labels = NOTHING, sides: int = 2) -> Query:
        graph = self._engine.graph
        query = Query(some_nodes(graph, x), some_nodes(graph, y), some_nodes(graph, given), some_nodes(graph, soft))
        if not all(query[:sides]):
            raise ReasonerError("one side of the question is empty", "Name at least one node on each side.")
        return graph.checked(query)

    def separated(self, x: Labels, y: Labels, given: Any = NOTHING, soft: Labels = NOTHING) -> bool:
        """Whether the graph implies that `x` is independent of `y`, with hard evidence `given` and soft `soft`."""
        loop = self._engine.loop
        # The usual question goes straight to the loop. Whatever that cannot take is looked at properly below.
        if loop is not None and soft is NOTHING and type(given) in loop.collections:
            try:
                return loop.verdicts[loop.answer(loop.memory, _join(itemgetter(x, y, *given)(loop.codes)))]
            except (KeyError, TypeError):
                pass
        return self._engine.separated(self._query(x, y, given, soft))

    def separated_many(self, triples: Iterable[tuple[Labels, Labels, Labels]]) -> list[bool]:
        """`separated` for each `(x, y, given)`."""
        if not isinstance(triples, Iterable):
            raise ReasonerError(f"{triples!r} is not a collection of triples", "Pass a list of (x, y, given).")
        remaining = iter(triples)
        verdicts: list[bool] = []
        while batch := list(islice(remaining, _BATCH)):
            loop = self._engine.expect(len(batch))
            if not set(map(type, batch)) <= {tuple, list}:
                loop = None  # A triple that is an iterator can be read only once.
            verdicts += (loop and loop.separated_by_label(batch)) or map(self._separated_triple, batch)
        return verdicts

    def _separated_triple(self, triple: Any) -> bool:
        if isinstance(triple, str) or not isinstance(triple, Iterable) or len(parts := tuple(triple)) != 3:
            raise ReasonerError(f"{triple!r} is not a triple", "Write (x, y, given), with () for nothing given.")
        return self.separated(*parts)

    def connected_to(self, x: Labels, given: Labels = NOTHING, soft: Labels = NOTHING) -> set[Hashable]:
        """The other observed nodes, outside `given`, that are connected to `x`."""
        reached = self._engine.connected(self._query(x, NOTHING, given, soft, sides=1))
        return set(map(self.nodes.__getitem__, reached))

    def _listing(self, minimal: bool, max_given: int | None, executor: "Executor | None") -> Listing:
        if max_given is not None and (not hasattr(max_given, "__index__") or max_given < 0):
            raise ReasonerError(f"max_given cannot be {max_given!r}", "Pass a whole number from 0 up, or None.")
        most = None if max_given is None else operator.index(max_given)
        workers = None if executor is None else Workers(lambda: executor)
        return Listing.of(self._engine, most=most, minimal=minimal, workers=workers)

    def independencies(
        self, minimal: bool = False, max_given: int | None = None, *, executor: "Executor | None" = None
    ) -> Iterator[Independence]:
        """Every implied independence between two observed nodes, lazily, pair by pair."""
        return independencies(self._listing(minimal, max_given, executor))

    def count_independencies(
        self, minimal: bool = False, max_given: int | None = None, *, executor: "Executor | None" = None
    ) -> int:
        return self._listing(minimal, max_given, executor).count()

    def separators(
        self, x: Labels, y: Labels, include: Labels = NOTHING, among: Labels | None = None
    ) -> list[frozenset[Hashable]]:
        """The minimal separators that hold `include`, smallest first.

        `[]` means that no set separates, and `[frozenset()]` that the empty set does.
        """
        candidates = None if among is None else some_nodes(self._graph, among)
        query = self._query(x, y, include)
        self._graph.require_observable(query.given, "in a separator")
        return list(map(self._graph.label_set, separators(self._engine, query, candidates)))

    def explain(self, x: Labels, y: Labels, given: Labels = NOTHING, soft: Labels = NOTHING) -> Answer:
        """`.separated`, with `.trail` (a shortest active trail) or `.blockers` (where every trail stops)."""
        return Answer(answering.explanation(self._engine, self._query(x, y, given, soft)))

    def paths(self, x: Labels, y: Labels, given: Labels = NOTHING, soft: Labels = NOTHING) -> Iterator[Answer]:
        """Every path, lazily, open ones first; each has `.nodes`, `.arrows`, `.open` and `.causal`."""
        from reasoner.questions.paths.listing import paths, trails_for_paths

        return map(Answer, paths(trails_for_paths(self._engine, self._query(x, y, given, soft))))

    def blanket(self, x: Hashable) -> set[Hashable]:
        """The Markov blanket of `x` among the observed nodes."""
        from reasoner.questions.markov import blanket

        return set(self._graph.label_set(blanket(self._engine, one_node(self._graph, x))))

    def adjustment_sets(
        self, x: Labels | None = None, y: Labels | None = None, direct: bool = False, *, among_selected: bool = False
    ) -> list[frozenset[Hashable]]:
        """The minimal adjustment sets for the total (or direct) effect of `x` on `y`, smallest first.

        Without `x` and `y`, the marked exposure and outcome. Where nodes are selected, the effect is the whole
        population's, unless `among_selected`.
        """
        from reasoner.questions.adjustment.sets import adjustment_sets

        if x is None and y is None:
            query = answering.with_default_ends(self._graph, EVERYTHING, "adjustment_sets(x, y)")
        else:
            query = self._query(x, y)
        return adjustment_sets(self._engine, query, answers.Effect(direct, among_selected)).sets

    def equivalent(self, other: Any) -> bool:
        """Whether the two models imply the same independencies among their observed nodes."""
        from reasoner.search.equivalence import distinguish

        return distinguish(self._engine, as_model(other)._engine) is None

    def cpdag(self) -> "Model":
        """The Markov equivalence class: an edge keeps its arrow only if every equivalent DAG has it."""
        from reasoner.questions.markov import cpdag

        model = Model._of(Engine(cpdag(self._engine), load_rules("cpdag"), self._engine.solver_only))
        model._origin = self._origin.of_derived_model()
        return model

    def probability(
        self,
        node: Hashable,
        evidence: Mapping[Any, object] | None = None,
        soft: Mapping[Any, Sequence[float]] | None = None,
    ) -> dict[str, float]:
        """The exact posterior of `node`. `evidence` maps nodes to states, and `soft` to likelihoods."""
        from reasoner.questions.probability.questions import probability

        return probability(self._engine, node, evidence, soft)

    def ask(self, question: str) -> Answer:
        """The answer to any question of the language."""
        from reasoner.language.parser import parse_question

        asked = parse_question(question)
        return Answer(answering.answer(self._engine, asked, answering.Options()))

    def to_networkx(self, marks: str | None = None) -> Any:
        """A DiGraph, in which a bidirected edge is a hidden parent of its two ends.

        networkx has no other kinds of edge. With `marks="attribute"`, the result is a MultiDiGraph whose edges each
        have an `arrow`, which networkx's own algorithms do not read.
        """
        from reasoner.formats.objects.networkx_graphs import to_networkx

        if self._graph.selected:
            _warn([f"networkx does not know that {self._graph.spell_nodes(self._graph.selected)} is always given."])
        return to_networkx(self._graph, self.rules, marks)

    def save(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the format that the ending, or `format`, names."""
        from reasoner.formats.saving import save

        _warn(
            save(
                Document(self._graph, self._engine.rules, origin=self._origin._replace(has_comments=False)),
                path,
                format,
            )
        )

    def draw(self, format: str = "dot") -> str | bytes:
        """The graph's picture: text for dot, mermaid and svg; bytes for png and pdf."""
        return Answer(answers.Result(self._graph, EVERYTHING)).draw(format)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from reasoner.render.drawing import notebook_bundle

        return notebook_bundle(answers.Result(self._graph, EVERYTHING), repr(self))

    def __repr__(self) -> str:
        return f"<Model: {len(self.nodes):,} nodes, {len(self._graph.edges):,} edges, rules {self.rules}>"


def _solver_only(engine: str) -> bool:
    if engine not in ("auto", "clingo"):
        raise ReasonerError(f"unknown engine {engine!r}", "Use 'auto' or 'clingo'.")
    return engine == "clingo"


def _engine_for(builder: GraphBuilder, rules: Rules | RulesChoice | None, engine: str) -> Engine:
    if not isinstance(rules, Rules):
        rules = load_rules((builder.rules or "d") if rules is None else rules)
    return Engine(with_lines(builder.build(), rules), rules, _solver_only(engine))


def _warn(notes: Iterable[str], depth: int = 3) -> None:
    for note in notes:
        warnings.warn(note, ReasonerNote, stacklevel=depth)


def _from_document(document: Document, engine: str) -> Model:
    _warn(document.notes, 4)
    model = Model._of(Engine(document.graph, document.rules, _solver_only(engine)))
    model._origin = document.origin
    return model


def load(
    path: str | PathLike[str],
    rules: RulesChoice | None = None,
    engine: str = "auto",
    format: str | None = None,
    graph: GraphChoice | None = None,
) -> Model:
    """Read a model file. Its ending picks the format, unless `format` does. `graph` picks one of several."""
    if not isinstance(path, str | PathLike):
        raise ReasonerError(f"{path!r} is not a path", "Pass a path, or text to reasoner.parse.")
    return _from_document(load_document(Path(path), format, rules, graph), engine)


def parse(
    text: str,
    rules: RulesChoice | None = None,
    engine: str = "auto",
    format: str | None = None,
    graph: GraphChoice | None = None,
) -> Model:
    """Read a model from text, in the language or in a format that its opening shows."""
    return _from_document(parse_document(text, format, rules, graph), engine)


def as_model(graph: Any, rules: RulesChoice | None = None) -> Model:
    """A model from a model, a graph object, a path or a text."""
    from reasoner.formats import looks_like_path

    if isinstance(graph, Model) and rules is None:
        return graph
    if isinstance(graph, PathLike) or (isinstance(graph, str) and looks_like_path(graph)):
        return load(graph, rules)
    return parse(graph, rules) if isinstance(graph, str) else Model(graph, rules=rules)


def dsep(graph: Any, x: Labels, y: Labels, z: Labels = NOTHING, rules: RulesChoice | None = None) -> bool:
    """Whether `z` separates `x` from `y`, in one call. For many questions, a `Model` is faster.

    >>> dsep("[A][B|A][C|B]", "A", "C", "B")
    True
    """
    model = as_model(graph, rules)
    # Called in a loop, it gets the same graph again and again, and need not ground it each time.
    for earlier in _recent.copy():
        if earlier._engine.asks_like(model._engine):
            return earlier.separated(x, y, z)
    _recent.append(model)
    return model.separated(x, y, z)
