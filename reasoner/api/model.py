"""`Model`: a graph with its rules. The members that look at it, ask it or write it have modules of their own."""

from collections.abc import Hashable, Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reasoner import formats
from reasoner.api.answer import Answer
from reasoner.api.data_members import DataMembers
from reasoner.api.effect_members import EffectMembers
from reasoner.api.notes import warn
from reasoner.api.output_members import OutputMembers
from reasoner.api.question import Question, as_question
from reasoner.api.question_members import Labels
from reasoner.criteria.rules import Rules, RulesChoice, load_rules
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.formats.implied_rules import with_lines
from reasoner.formats.loading import Document, load_document, parse_document
from reasoner.formats.objects import add_nodes, add_object
from reasoner.graph import content
from reasoner.graph.builder import GraphBuilder, with_roles
from reasoner.graph.bulk import graph_of_pairs
from reasoner.graph.graph import Graph
from reasoner.graph.labels import NOTHING, some_nodes
from reasoner.graph.notes import look_alike_names
from reasoner.job import current_job
from reasoner.system.garbage_collection import collection_paused

if TYPE_CHECKING:
    from reasoner.api.difference import Difference
    from reasoner.api.equivalence import Equivalence
    from reasoner.api.listing import IndependenceList
    from reasoner.api.repair import Repairs


class Model(EffectMembers, DataMembers, OutputMembers):
    """A causal graph, and the rules that say what separation means in it.

    `graph` is `(from, to)` pairs, `(a, arrow, b)` triples, a data frame, another model, or a graph of networkx, pgmpy,
    pyAgrum, causal-learn or DoWhy. `nodes` adds nodes that may have no edge. `latent` nodes are not measured, and
    `selected` ones are given in every question. `rules` names a shipped criterion or a rule file; the default is
    d-separation. With `engine="clingo"`, only the reference solver is used.

    Models are immutable. They can be pickled and shared between threads, and two are equal if they hold the same.

    >>> model = Model([("rain", "wet"), ("sprinkler", "wet")])
    >>> model.separated("rain", "sprinkler"), model.separated("rain", "sprinkler", given=["wet"])
    (True, False)
    """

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
        built, notes = graph_of_pairs(graph, nodes), []
        if built is None:
            builder = GraphBuilder()
            add_nodes(nodes, builder)
            add_object(known.graph if known else graph, builder)
            built, notes = builder.build(), builder.notes
            rules = builder.rules if rules is None and not known else rules
        if latent is not NOTHING or selected is not NOTHING:
            built = with_roles(built, latent=some_nodes(built, latent), selected=some_nodes(built, selected))
        self._engine = _engine_for(built, known.rules if known and rules is None else rules, engine)
        if known:
            self._origin, self._questions = graph._origin.of_derived_model(), graph._questions
        else:
            warn([*notes, *look_alike_names(built.labels)])

    @classmethod
    @collection_paused()
    def _of_document(cls, document: Document, engine: str) -> "Model":
        model = cls._of(Engine(document.graph, document.rules, _solver_only(engine)))
        model._origin, model._questions = document.origin, tuple(map(Question, document.questions))
        warn(document.notes)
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

        `format` may instead name the tool that wrote the matrix: "lingam", "pcalg" or "causal-learn". `nodes`
        names the rows, which are otherwise numbered from 0.

        >>> Model.from_adjacency([[0, 0], [0.8, 0]], ["rain", "mud"], format="lingam").edges
        (('rain', '->', 'mud'),)
        """
        from reasoner.formats.objects.arrays import add_adjacency

        builder = GraphBuilder()
        add_adjacency(matrix, nodes, format, builder)
        warn([*builder.notes, *look_alike_names(builder.labels)])
        return cls._of(_engine_for(builder.build(), builder.rules if rules is None else rules, engine))

    def edit(
        self, add: Iterable[Any] = (), remove: Iterable[Any] = (), latent: Labels = None, selected: Labels = None
    ) -> "Model":
        """A new model, with the edges in `remove` taken out and then those in `add` put in.

        An edge is `(from, to)` or `(a, arrow, b)`, and one that is added may bring a new node. `latent` and `selected`,
        if given, name all the nodes that are to have that role. The other roles, the attributes, the rules, the
        questions, and the table of each node that keeps its parents are all kept.

        >>> model = Model([("x", "y")]).edit(add=[("u", "x"), ("u", "y")], latent="u")
        >>> model.edit(add=[("w", "x")]).adjustment_sets("x", "y")
        []
        """
        from reasoner.graph.editing import edited

        roles = {role: labels for role, labels in (("latent", latent), ("selected", selected)) if labels is not None}
        model = self._with_graph(edited(self._graph, add, remove, roles), self._engine.rules)
        model._questions = self._questions
        if len(model.nodes) > len(self.nodes):
            warn(look_alike_names(model.nodes))
        return model

    def do(self, nodes: Labels) -> "Model":
        """The model in which these nodes are set from outside: it has no arrow into them, and no `<->` at them.

        >>> Model([("c", "x"), ("c", "y"), ("x", "y")]).do("x").edges
        (('c', '->', 'y'), ('x', '->', 'y'))
        """
        from reasoner.questions.causal_meaning import intervening

        kept = intervening(self._engine, some_nodes(self._graph, nodes)).graph.edges
        return self.edit(remove=[self._graph.label_edge(edge) for edge in self._graph.edges if edge not in kept])

    def repair(self, allow: str | Iterable[str] = (), where: RulesChoice | None = None) -> "Model | None":
        """The model after the fewest changes of edges that make its claims hold and its rules accept it.

        If the claims contradict each other, it is None, with a note. See `repairs`.

        >>> from reasoner import parse
        >>> parse("a -> b -> c -> a; assert a -> b; assert a _||_ c | b").repair().edges
        (('a', '->', 'b'), ('b', '->', 'c'))
        """
        repairs = self.repairs(allow, where)
        warn([] if repairs else [str(repairs)])
        return repairs.model

    def repairs(self, allow: str | Iterable[str] = (), where: RulesChoice | None = None) -> "Repairs[Model]":
        """All the smallest repairs: the first as `model`, with its `difference`; or the claims that `conflict`.

        A change adds an edge, removes one, or turns it or alters its kind. Edges are of the kinds that the graph has,
        and those in `allow`. `where` is a file of constraints on the graph. `reasoner.discover` describes both.

        >>> len(list(Model([("a", "b"), ("b", "c"), ("c", "a")]).repairs()))
        6
        """
        from reasoner.api.repair import find_repairs

        return find_repairs(self, allow, where)

    def validate(self) -> None:
        """Raise now, and not at the first question, if the rules do not accept the graph.

        >>> Model([("a", "b"), ("b", "c"), ("c", "a")]).validate()
        Traceback (most recent call last):
        reasoner.errors.ReasonerError: the rules 'd' do not accept the cycle a -> b -> c -> a...
        """
        self._engine.check()

    @property
    def questions(self) -> tuple[Question, ...]:
        """The questions and claims of the text that the model was read from.

        >>> from reasoner import parse
        >>> parse("a -> b; ? parents b; assert a -> b").questions
        (? parents b, assert a -> b)
        """
        return self._questions

    def ask(self, question: str | Question, limit: int | None = None) -> Answer:
        """The answer to any question of the language. It holds at most `limit` statements, sets or paths.

        >>> Model([("a", "b"), ("b", "c")]).ask("a _||_ c | b")
        a is separated from c given b.
        """
        with current_job().replace(limit=limit):
            return as_question(question)._answer(self._engine)

    def run(self) -> list[Answer]:
        """The answers to the model's own `questions`, in order. A claim that fails is an answer, not an error.

        >>> from reasoner import parse
        >>> parse("a -> b; assert a -> b; assert b -> a").run()
        [Holds: The graph has the edge a -> b., FAILED: The graph has no edge b -> a.]
        """
        return [self.ask(question) for question in self._questions]

    def listing(self, form: str = "all", max_given: int | None = None) -> "IndependenceList":
        """The implied independencies as lines of text, JSON or CSV, as `reasoner list` prints them.

        `form` is "all"; "minimal", for the sets with no node to spare; "compact", for patterns that each stand for many
        sets; or "basis", for one statement about each node, from which the others follow.

        >>> "".join(Model([("a", "b"), ("b", "c")]).listing("basis").pieces())
        'c _||_ a | b\\n'
        """
        from reasoner.api.listing import IndependenceList

        return IndependenceList(self._engine, form, max_given)

    def equivalent(self, other: Any) -> bool:
        """Whether the two models imply the same independencies among their observed nodes.

        No data could then tell them apart by independence alone. `other` is a model, a graph, a path or a text.

        >>> Model([("a", "b"), ("b", "c")]).equivalent("a <- b -> c")
        True
        """
        return bool(self.equivalence(other))

    def equivalence(self, other: Any) -> "Equivalence":
        """The answer of `equivalent`, with a statement or a node that tells the two apart.

        >>> Model([("a", "b"), ("b", "c")]).equivalence("a -> b <- c").statement
        'a _||_ c | b'
        """
        from reasoner.api.equivalence import Equivalence

        return Equivalence(self._engine, as_model(other)._engine)

    def difference(self, other: Any) -> "Difference":
        """The edges that are `added`, `removed` and `changed` from this model to the other.

        >>> len(Model([("a", "b")]).difference("a <- b -> c"))
        2
        """
        from reasoner.api.difference import Difference

        model = as_model(other)
        rules = None if self._engine.rules.says_the_same_as(model._engine.rules) else (self.rules, model.rules)
        return Difference(self._graph, model._graph, rules)

    def __eq__(self, other: object) -> bool:
        """By nodes, edges, attributes, tables and rules, whatever their order. Questions do not count."""
        if not isinstance(other, Model):
            return NotImplemented
        aspects = (content.structure, content.attributes, content.tables)
        is_same_graph = all(aspect(self._graph) == aspect(other._graph) for aspect in aspects)
        return is_same_graph and self._engine.rules.says_the_same_as(other._engine.rules)

    def __hash__(self) -> int:
        return hash(content.structure(self._graph))

    def __repr__(self) -> str:
        return f"<Model: {len(self.nodes):,} nodes, {len(self._graph.edges):,} edges, rules {self.rules}>"


def _solver_only(engine: str) -> bool:
    if engine not in ("auto", "clingo"):
        raise ReasonerError(f"unknown engine {engine!r}", "Use 'auto' or 'clingo'.")
    return engine == "clingo"


def _engine_for(graph: Graph, rules: Rules | RulesChoice | None, engine: str) -> Engine:
    if not isinstance(rules, Rules):
        rules = load_rules("d" if rules is None else rules)
    return Engine(with_lines(graph, rules), rules, _solver_only(engine))


def as_model(graph: Any, rules: RulesChoice | None = None) -> Model:
    """A model from a model, a graph object, a path or a text."""
    if isinstance(graph, Model) and rules is None:
        return graph
    if isinstance(graph, PathLike) or (isinstance(graph, str) and formats.looks_like_path(graph)):
        return Model._of_document(load_document(Path(graph), None, rules), "auto")
    if isinstance(graph, str):
        return Model._of_document(parse_document(graph, None, rules), "auto")
    return Model(graph, rules=rules)
