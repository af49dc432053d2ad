"""The members of `Model` that ask one kind of question each, and give plain Python values.

Each imports its part when it is first called, so that a plain question starts quickly.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from reasoner.api.answer import Answer
from reasoner.api.graph_members import GraphMembers
from reasoner.api.lazy_list import lazy_list
from reasoner.engine.loop import IS_SEPARATED, QUESTION_PACKERS
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Query
from reasoner.graph.labels import NOTHING, PLAIN_COLLECTIONS, one_node, some_nodes
from reasoner.job import Workers, checked_count, current_job

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from reasoner.engine.listing.independencies import Independence
    from reasoner.engine.listing.listing import Listing

# One node's label, or a collection of labels.
Labels = Hashable | Iterable[Hashable]

_BATCH = 4096


class QuestionMembers(GraphMembers):
    def _query(
        self,
        x: Labels,
        y: Labels,
        given: Labels = NOTHING,
        soft: Labels = NOTHING,
        sides: int = 2,
        may_overlap: bool = False,
    ) -> Query:
        graph = self._engine.graph
        query = Query(some_nodes(graph, x), some_nodes(graph, y), some_nodes(graph, given), some_nodes(graph, soft))
        if not all(query[:sides]):
            raise ReasonerError("one side of the question is empty", "Name at least one node on each side.")
        return self._engine.checked(query) if may_overlap else graph.checked(query)

    def separated(self, x: Labels, y: Labels, given: Any = NOTHING, soft: Labels = NOTHING) -> bool:
        """Whether the graph implies that `x` is independent of `y`, once the nodes in `given` are known.

        That is so when every path between them is blocked: at a given node that is not a collider, or at a collider
        that is not given and has no given descendant (Pearl, 1988). Each argument is a node, or a collection of nodes.
        `soft` names nodes of which something is known, but not the value: they open colliders, and block nothing.

        >>> from reasoner import parse
        >>> model = parse("rain -> wet <- sprinkler")
        >>> model.separated("rain", "sprinkler"), model.separated("rain", "sprinkler", given="wet")
        (True, False)
        """
        loop = self._engine.loop or self._engine.expect(1)
        # The usual question goes straight to the loop. Whatever that cannot take is looked at properly below.
        if (
            loop is not None
            and soft is NOTHING
            and (type(given) in PLAIN_COLLECTIONS or type(given) in loop.collections)
        ):
            try:
                return IS_SEPARATED[loop.answer(QUESTION_PACKERS[len(given)](*itemgetter(x, y, *given)(loop.numbers)))]
            except (LookupError, TypeError):
                pass
        return self._engine.separated(self._query(x, y, given, soft, may_overlap=True))

    def separated_many(self, triples: Iterable[tuple[Labels, Labels, Labels]]) -> list[bool]:
        """`separated` for each `(x, y, given)`. For many questions this is the fastest way.

        >>> from reasoner import parse
        >>> parse("a -> b -> c").separated_many([("a", "c", []), ("a", "c", ["b"])])
        [False, True]
        """
        if not isinstance(triples, Iterable):
            raise ReasonerError(f"{triples!r} is not a collection of triples", "Pass a list of (x, y, given).")
        remaining = iter(triples)
        verdicts: list[bool] = []
        while batch := list(islice(remaining, _BATCH)):
            current_job().check()
            loop = self._engine.expect(len(batch))
            if not set(map(type, batch)) <= {tuple, list}:
                loop = None  # A triple that is an iterator can be read only once.
            answers = loop.separated_by_label(batch) if loop else None
            verdicts += map(self._separated_triple, batch) if answers is None else answers
        return verdicts

    def _separated_triple(self, triple: Any) -> bool:
        if isinstance(triple, str) or not isinstance(triple, Iterable) or len(parts := tuple(triple)) != 3:
            raise ReasonerError(f"{triple!r} is not a triple", "Write (x, y, given), with () for nothing given.")
        return self.separated(*parts)

    def connected_to(self, x: Labels, given: Labels = NOTHING, soft: Labels = NOTHING) -> set[Hashable]:
        """The nodes that may still tell something about `x`, once those in `given` are known. None is latent or given.

        >>> from reasoner import parse
        >>> parse("a -> b -> c; a -> d").connected_to("a", given="b")
        {'d'}
        """
        reached = self._engine.connected(self._query(x, NOTHING, given, soft, sides=1))
        return set(map(self.nodes.__getitem__, reached))

    def _listing(self, minimal: bool, max_given: int | None, executor: "Executor | None") -> "Listing":
        from reasoner.engine.listing.listing import Listing

        most = checked_count("max_given", max_given)
        workers = None if executor is None else Workers(lambda: executor)
        return Listing.of(self._engine, most=most, minimal=minimal, workers=workers)

    def independencies(
        self, minimal: bool = False, max_given: int | None = None, *, executor: "Executor | None" = None
    ) -> Iterator["Independence"]:
        """Every independence that the graph implies between two observed nodes, lazily, pair by pair.

        With `minimal`, only those whose given set has no node to spare: the implications to test against data. With
        `max_given`, only those with at most so many given nodes. An `executor` shares the work out.

        >>> from reasoner import parse
        >>> list(parse("a -> b -> c").independencies())
        [Independence(x='a', y='c', given=frozenset({'b'}))]
        """
        from reasoner.engine.listing.independencies import independencies

        listing = self._listing(minimal, max_given, executor)
        return lazy_list(lambda: independencies(listing))

    def count_independencies(
        self, minimal: bool = False, max_given: int | None = None, *, executor: "Executor | None" = None
    ) -> int:
        """How many `independencies` there are, exactly. It can count far more than could be listed.

        >>> from reasoner import parse
        >>> parse("a -> b -> c -> d").count_independencies()
        7
        """
        return self._listing(minimal, max_given, executor).count()

    def separators(
        self, x: Labels, y: Labels, include: Labels = NOTHING, among: Labels | None = None, limit: int | None = None
    ) -> list[frozenset[Hashable]]:
        """The sets that separate `x` from `y` and have no node to spare, smallest first.

        Each holds `include`, and otherwise only nodes of `among`. `[]` means that no set separates, and
        `[frozenset()]` that the two are separated with nothing given. With `limit`, only the first so many are found;
        without one, more than 10,000 sets are a `LimitError`, and so are fewer that are slow to find in a huge graph.

        >>> from reasoner import parse
        >>> parse("x -> a -> b -> y").separators("x", "y")
        [frozenset({'a'}), frozenset({'b'})]
        >>> parse("x -> a -> b -> y").separators("x", "y", limit=1)
        [frozenset({'a'})]
        """
        from reasoner.engine.listing.separators import MinimalSets

        candidates = None if among is None else some_nodes(self._graph, among)
        query = self._query(x, y, include)
        self._graph.require_observable(query.given, "in a separator")
        sets = MinimalSets(self._engine, query, candidates).first(checked_count("limit", limit))
        return [self._graph.label_set(query.given + added) for added in sets]

    def explain(self, x: Labels, y: Labels, given: Labels = NOTHING, soft: Labels = NOTHING) -> Answer:
        """The answer of `separated`, with its reason.

        If the two are connected, `trail` is the nodes of a shortest open path. If not, `blockers` is the nodes at
        which the paths are blocked.

        >>> from reasoner import parse
        >>> model = parse("a -> b -> c")
        >>> model.explain("a", "c").trail, model.explain("a", "c", "b").blockers
        (('a', 'b', 'c'), ('b',))
        """
        from reasoner.questions.paths.why import explain

        return Answer(explain(self._engine, self._query(x, y, given, soft, may_overlap=True)))

    def paths(
        self, x: Labels | None = None, y: Labels | None = None, given: Labels = NOTHING, soft: Labels = NOTHING
    ) -> Iterator[Answer]:
        """Every path between `x` and `y`, lazily: the open ones first, and the shorter before the longer.

        Each has `nodes`, `arrows`, `open`, and `causal`: whether all its arrows point from `x` toward `y`.
        Without `x` and `y`, they are the marked exposure and outcome, and the nodes marked adjusted are given.

        >>> from reasoner import parse
        >>> [(path.nodes, path.causal) for path in parse("x -> y <- c -> x").paths("x", "y")]
        [(('x', 'y'), True), (('x', 'c', 'y'), False)]
        """
        from reasoner.questions.paths.listing import on_marked_effect
        from reasoner.questions.paths.search import paths, table_for_paths

        query = self._query(x, y, given, soft, sides=0 if x is None and y is None else 2)
        table = table_for_paths(self._engine, on_marked_effect(self._graph, query, "paths(x, y)"))
        job = current_job()
        return lazy_list(lambda: job.lazily(map(Answer, paths(table))))

    def blanket(self, x: Hashable) -> set[Hashable]:
        """The Markov blanket of `x`: the fewest observed nodes that, once known, separate it from all the others.

        >>> from reasoner import parse
        >>> sorted(parse("a -> x -> b <- c; b -> d").blanket("x"))
        ['a', 'b', 'c']
        """
        from reasoner.questions.blanket import blanket

        return set(self._graph.label_set(blanket(self._engine, one_node(self._graph, x))))

    def probability(
        self,
        node: Hashable,
        evidence: Mapping[Any, object] | None = None,
        soft: Mapping[Any, Sequence[float]] | None = None,
        do: Mapping[Any, object] | None = None,
    ) -> dict[str, float]:
        """The exact chance of each state of `node`, from the model's probability tables.

        `evidence` maps nodes to their known states. `soft` maps nodes to a likelihood for each of their states.
        `do` maps nodes to the states that they are set to from outside, which tell nothing about their causes.

        >>> from reasoner import parse
        >>> model = parse("rain -> wet; P(rain) = 0.5; P(wet | rain) = 0.75; P(wet | not rain) = 0.25")
        >>> model.probability("rain", {"wet": True})
        {'true': 0.75, 'false': 0.25}
        """
        from reasoner.questions.probability.inference import probability

        return probability(self._engine, node, evidence, soft, do)
