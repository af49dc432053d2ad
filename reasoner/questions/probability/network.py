"""A DAG with tables. The rules of d-separation choose the tables that a question needs."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from reasoner import limits
from reasoner.criteria.rules import load_rules
from reasoner.engine.engine import Engine
from reasoner.engine.promises import check_attributes
from reasoner.errors import ReasonerError
from reasoner.graph.arrows import Arrows
from reasoner.graph.graph import Graph, Nodes, Query
from reasoner.graph.tables import checked_rows
from reasoner.job import current_job
from reasoner.questions.probability.bucket_tree import Array, Factor, all_marginals, marginal
from reasoner.questions.probability.elimination_order import Order, elimination_order

# A state's number for each observed node, and a likelihood for each node with soft evidence.
Hard = Mapping[int, int]
Soft = Mapping[int, Array]
# The chance of each state, by its name.
Chances = dict[str, float]

# A bucket tree keeps all its tables at once, so it gets this share of the limit on one table.
_TREE_SHARE = 1 / 4


class Network:
    def __init__(self, engine: Engine) -> None:
        graph, solver_only = engine.graph, engine.solver_only
        graph.require_dag("a probability")
        check_attributes(graph, engine.rules)
        if not graph.tables.rows:
            mend = "Add a row such as P(a) = 0.2 or P(b | not a) = 0.9 for each combination of each node's parents."
            mend += " For an effect's formula, which needs no numbers, ask: identify x -> y"
            raise ReasonerError("this model has no probability tables", mend)
        self.graph, self._rules, self.solver_only = graph, engine.rules, solver_only
        self.states = [graph.tables.states_of(name) for name in graph.names]
        self.sizes = list(map(len, self.states))
        self._tables: dict[int, Factor] = {}

    def after_setting(self, nodes: Nodes) -> "Network":
        """The network in which these nodes have no parents. Each is to be given, so any table will do for it."""
        graph = replace(self.graph.without_arrows_into(set(nodes)), intervened=nodes)
        network = Network(Engine(graph, self._rules, self.solver_only))
        even = {node: Factor((node,), np.ones(self.sizes[node])) for node in nodes}
        network._tables = self._tables | even
        return network

    @cached_property
    def _engine(self) -> Engine:
        """The graph with one more parent for each node, which stands for its table.

        A table matters to a posterior exactly when that parent is connected to the node asked about (Geiger,
        Verma and Pearl, 1990). The numbers are a Bayesian network's, so the rules are always d.
        """
        size = len(self.graph.labels)
        edges = Arrows([*self.graph.ends, *(end for node in range(size) for end in (size + node, node))])
        return Engine(Graph(tuple(range(2 * size)), edges), load_rules("d"), self.solver_only)

    def requisite(self, node: int, hard: Collection[int], soft: Collection[int]) -> list[int]:
        """The nodes whose tables matter to a node's posterior."""
        size = len(self.graph.labels)
        reached = self._engine.reached(Query((node,), (), tuple(hard), tuple(other for other in soft if other != node)))
        return [other - size for other in reached if other >= size]

    def connected_to(self, nodes: Collection[int]) -> set[int]:
        """The nodes, and all whose chances evidence on them could change."""
        reached = self._engine.reached(Query(tuple(nodes), ())) if nodes else []
        return {*nodes, *(node for node in reached if node < len(self.sizes))}

    def table(self, node: int) -> Factor:
        if node not in self._tables:
            graph, scope = self.graph, (*self.graph.parents[node], node)
            rows = checked_rows(graph.tables, graph.names[node], [graph.names[parent] for parent in scope[:-1]])
            values = np.array(list(rows.values()), dtype=float)
            values /= values.sum(axis=1, keepdims=True)
            # A variable with one state needs no axis, and NumPy has only so many.
            scope = tuple([member for member in scope if self.sizes[member] > 1])
            self._tables[node] = Factor(scope, values.reshape([self.sizes[member] for member in scope]))
        return self._tables[node]

    def _factors(self, nodes: Iterable[int], hard: Hard, soft: Soft) -> list[Factor]:
        """The nodes' tables, cut down to the observed states, and their likelihoods."""
        factors = []
        for node in nodes:
            if self.sizes[node] > 1:
                factors.append(_observed(self.table(node), hard))
                if node in soft:
                    factors.append(Factor((node,), soft[node] / soft[node].max()))
        return factors

    def check_possible(self, hard: Hard, soft: Soft, known: Collection[int] = ()) -> None:
        """Evidence may be impossible even where it is separated from the question, so all but `known` is looked at."""
        doubtful = [
            node for node in (*hard, *soft) if node not in known and not self._always_possible(node, hard, soft)
        ]
        factors = self._factors(self._behind(doubtful, hard), hard, soft)
        if factors and not marginal(factors, self.sizes, None):
            raise self._impossible(doubtful)

    def _impossible(self, nodes: Iterable[int]) -> ReasonerError:
        return ReasonerError(
            f"the evidence has probability zero: see {self.graph.spell_nodes(nodes)}",
            "The tables rule this combination of states out. Drop or change a finding.",
        )

    def _always_possible(self, node: int, hard: Hard, soft: Soft) -> bool:
        if self.graph.names[node] not in self.graph.tables.rows or self.sizes[node] == 1:
            return True
        values = _observed(self.table(node), hard).values
        if node in soft:
            return bool(values[..., soft[node] > 0].any(axis=-1).all())
        return bool(values.all())

    def _behind(self, nodes: Iterable[int], hard: Hard) -> list[int]:
        """The nodes, and those whose states their tables must be summed over."""
        found = list(nodes)
        seen = set(found)
        for node in found:
            parents = [parent for parent in self.graph.parents[node] if parent not in seen and parent not in hard]
            seen.update(parents)
            found += parents
        return found

    def _chances(self, node: int, weights: Array) -> Chances:
        listed = weights.tolist()
        total = sum(listed)
        return {state: weight / total for state, weight in zip(self.states[node], listed, strict=True)}

    def _posterior(self, node: int, hard: Hard, soft: Soft) -> tuple[Chances, list[int]]:
        """The posterior, and the nodes whose tables went into it."""
        if node in hard or self.sizes[node] == 1:
            return {state: float(number == hard.get(node, 0)) for number, state in enumerate(self.states[node])}, []
        needed = self.requisite(node, hard, soft)
        weights = marginal(self._factors(needed, hard, soft), self.sizes, node)
        if not weights.any():
            raise self._impossible(other for other in needed if other in hard or other in soft)
        return self._chances(node, weights), needed

    def posterior(self, node: int, hard: Hard, soft: Soft) -> Chances:
        chances, needed = self._posterior(node, hard, soft)
        self.check_possible(hard, soft, known=set(needed))
        return chances

    @cached_property
    def _tree_order(self) -> Order:
        """One order for the whole network. Evidence, and leaving nodes out, only make its tables smaller."""
        factors = self._factors(range(len(self.sizes)), {}, {})
        return elimination_order((factor.scope for factor in factors), self.sizes)

    def posteriors(self, nodes: Collection[int], hard: Hard, soft: Soft) -> dict[int, Chances]:
        """The posteriors of many nodes. The evidence must be possible, and only on nodes among these.

        Each node alone needs only its own and the evidence's ancestors, so where one tree for all of them would be too
        large, they are worked out in turn.
        """
        job, order = current_job(), self._tree_order
        weights = {}
        if order.total_cells <= limits.TABLE_CELLS * _TREE_SHARE:
            job.report(f"beliefs: {len(nodes):,} of {len(self.sizes):,} nodes at once")
            weights = all_marginals(self._factors(self._behind(nodes, hard), hard, soft), self.sizes, order.variables)
        posteriors = {node: self._chances(node, weights[node]) for node in nodes if node in weights}
        posteriors |= {node: self._posterior(node, hard, soft)[0] for node in nodes if node in hard}
        if others := set(nodes).difference(posteriors):
            # The last nodes have the most ancestors. If any table is too large, that should be said at once.
            for done, node in enumerate(filter(others.__contains__, reversed(self.graph.causal_order)), 1):
                job.report(f"beliefs: node {done:,} of {len(others):,}")
                posteriors[node], _ = self._posterior(node, hard, soft)
        return {node: posteriors[node] for node in nodes}


def _observed(factor: Factor, hard: Hard) -> Factor:
    """The part of the factor that agrees with the observed states."""
    scope, values = factor
    if hard.keys().isdisjoint(scope):
        return factor
    index = [hard.get(member, slice(None)) for member in scope]
    return Factor(tuple([member for member in scope if member not in hard]), values[(*index, ...)])
