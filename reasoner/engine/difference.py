"""The difference between two engines, as an engine: it separates where the first does and the second does not."""

from collections.abc import Iterator
from functools import cache

from reasoner.criteria.files import SHIPPED, read_with_includes
from reasoner.criteria.rules import Rules
from reasoner.criteria.syntax import GRAPH, GRAPH_INPUTS, OWN, Signature, Statement, rewrite
from reasoner.engine.asp.facts import graph_facts, node_facts, node_term
from reasoner.engine.engine import Engine
from reasoner.engine.promises import Promises
from reasoner.graph.graph import Nodes, Query


@cache
def _bridge() -> tuple[Statement, ...]:
    return rewrite(read_with_includes(SHIPPED / "tasks" / "differ.lp")).statements


def _prefixed(rules: Rules, prefix: str, own_graph: bool) -> Iterator[Statement]:
    def renamed(signatures: frozenset[Signature]) -> frozenset[Signature]:
        return frozenset(s if s in GRAPH_INPUTS and not own_graph else (prefix + s[0], s[1]) for s in signatures)

    for statement in rules.statements:
        text = statement.text.replace(OWN, OWN + prefix).replace(GRAPH, OWN + prefix if own_graph else GRAPH)
        heads, positive, negative = map(renamed, (statement.heads, statement.positive, statement.negative))
        yield statement._replace(text=text, heads=heads, positive=positive, negative=negative)


class Difference(Engine):
    """The two graphs must have the same observed labels."""

    def __init__(self, first: Engine, second: Engine) -> None:
        self.first, self.second = first, second
        graph, other = first.graph, second.graph
        self.same = {node: other.numbers[graph.labels[node]] for node in graph.observed}
        numbers = {node: len(graph.labels) + node for node in other.hidden} | {b: a for a, b in self.same.items()}

        def term(node: int) -> str:
            return node_term(numbers[node])

        prefix = OWN + "second_"
        facts = [
            *graph_facts(other, GRAPH_INPUTS, term, prefix),
            node_facts(term, **{OWN + "always_in_second": other.selected}),
        ]
        heads = frozenset((f"second_{name}", arity) for name, arity in GRAPH_INPUTS) | {("always_in_second", 1)}
        second_graph = Statement(" ".join(facts).replace("\n", " "), heads, frozenset(), frozenset(), True, None, False)
        statements = (
            *_bridge(),
            *_prefixed(first.rules, "first_", False),
            *_prefixed(second.rules, "second_", True),
            second_graph,
        )
        super().__init__(
            graph,
            Rules(f"{first.rules.name} and {second.rules.name}", statements),
            first.solver_only,
            first.loop_policy,
        )
        self._promises = Promises(frozenset(), first.check().symmetric & second.check().symmetric)

    @property
    def determinate(self) -> bool:
        """A program cannot say that no answer set connects a node, so other rules are asked one by one."""
        return self.first.determinate and self.second.determinate

    @property
    def local_criterion(self) -> None:
        """Its rules hold the second graph, so they are not worth reading to find that out."""

    @property
    def _may_compile(self) -> bool:
        return self.determinate

    def in_second(self, query: Query) -> Query:
        def moved(nodes: Nodes) -> Nodes:
            return tuple(self.same[node] for node in nodes)

        return Query(*map(moved, query))

    def separated(self, query: Query) -> bool:
        return self.first.separated(query) and not self.second.separated(self.in_second(query))
