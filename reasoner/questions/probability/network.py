"""A DAG with tables. The rules of d-separation choose the tables that a question needs."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reasoner.criteria.rules import load_rules
from reasoner.engine.engine import Engine
from reasoner.engine.promises import check_attributes
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Edge, Graph, Query
from reasoner.graph.tables import checked_rows
from reasoner.questions.probability.contraction import Array, Factor, contract

# A state's number for each observed node, and a likelihood for each node with soft evidence.
Hard = Mapping[int, int]
Soft = Mapping[int, Array]


class Posterior(NamedTuple):
    chances: dict[str, float]
    # The nodes whose tables went into it.
    needed: list[int]


class Network:
    def __init__(self, engine: Engine) -> None:
        graph, solver_only = engine.graph, engine.solver_only
        graph.require_dag("a probability")
        check_attributes(graph, engine.rules)
        if not graph.tables.rows:
            mend = "Add a row such as P(a) = 0.2 or P(b | not a) = 0.9 for each combination of each node's parents."
            raise ReasonerError("this model has no probability tables", mend)
        self.graph, self.solver_only = graph, solver_only
        self.states = [graph.tables.states_of(name) for name in graph.names]
        self._tables: dict[int, Factor] = {}

    @cached_property
    def _engine(self) -> Engine:
        """The graph with one more parent for each node, which stands for its table.

        A table matters to a posterior exactly when that parent is connected to the node asked about (Geiger,
        Verma and Pearl, 1990). The numbers are a Bayesian network's, so the rules are always d.
        """
        size = len(self.graph.labels)
        edges: dict[Edge, None] = dict.fromkeys(
            [*self.graph.edges, *((size + node, "->", node) for node in range(size))]
        )
        return Engine(Graph(tuple(range(2 * size)), edges), load_rules("d"), self.solver_only)

    def requisite(self, node: int, hard: Collection[int], soft: Collection[int]) -> list[int]:
        """The nodes whose tables matter to a node's posterior."""
        size = len(self.graph.labels)
        reached = self._engine.reached(Query((node,), (), tuple(hard), tuple(other for other in soft if other != node)))
        return [other - size for other in reached if other >= size]

    def table(self, node: int) -> Factor:
        if node not in self._tables:
            graph, scope = self.graph, (*self.graph.parents[node], node)
            rows = checked_rows(graph.tables, graph.names[node], [graph.names[parent] for parent in scope[:-1]])
            values = np.array(list(rows.values()), dtype=float)
            values /= values.sum(axis=1, keepdims=True)
            # A variable with one state needs no axis, and NumPy has only so many.
            scope = tuple(member for member in scope if len(self.states[member]) > 1)
            self._tables[node] = Factor.of(scope, values.reshape([len(self.states[member]) for member in scope]))
        return self._tables[node]

    def _factor(self, node: int, hard: Hard, soft: Soft) -> Factor:
        """The node's table, with the evidence in it."""
        scope, values, floor = factor = self.table(node)
        if node in soft:
            likelihood = Factor.of((node,), soft[node] / soft[node].max())
            values, floor = values * likelihood.values.squeeze(), floor + likelihood.floor
        elif hard.keys().isdisjoint(scope):
            return factor
        index = tuple([hard.get(member, slice(None)) for member in scope])
        return Factor(tuple([member for member in scope if member not in hard]), values[(*index, ...)], floor)

    def check_possible(self, hard: Hard, soft: Soft, known: Collection[int] = ()) -> None:
        """Evidence may be impossible even where it is separated from the question, so all but `known` is looked at."""
        doubtful = [
            node for node in (*hard, *soft) if node not in known and not self._always_possible(node, hard, soft)
        ]
        factors = [self._factor(node, hard, soft) for node in self._behind(doubtful, hard)]
        if factors and not contract(factors, ()).any():
            raise self._impossible(doubtful)

    def _impossible(self, nodes: Iterable[int]) -> ReasonerError:
        return ReasonerError(
            f"the evidence has probability zero: see {self.graph.spell_nodes(nodes)}",
            "The tables rule this combination of states out. Drop or change a finding.",
        )

    def _always_possible(self, node: int, hard: Hard, soft: Soft) -> bool:
        if self.graph.names[node] not in self.graph.tables.rows:
            return True
        scope, values, _ = self._factor(node, hard, soft)
        return bool((values.any(axis=-1) if node in scope else values).all())

    def _behind(self, nodes: Iterable[int], hard: Hard) -> list[int]:
        """The nodes, and those whose states their tables must be summed over."""
        found = list(nodes)
        seen = set(found)
        for node in found:
            parents = [parent for parent in self.graph.parents[node] if parent not in seen and parent not in hard]
            seen.update(parents)
            found += parents
        return found

    def posterior(self, node: int, hard: Hard, soft: Soft) -> Posterior:
        states = self.states[node]
        if node in hard or len(states) == 1:
            return Posterior({state: float(number == hard.get(node, 0)) for number, state in enumerate(states)}, [])
        needed = self.requisite(node, hard, soft)
        weights = contract([self._factor(other, hard, soft) for other in needed], (node,))
        if not (total := weights.sum()):
            raise self._impossible(other for other in needed if other in hard or other in soft)
        return Posterior(dict(zip(states, (weights / total).tolist(), strict=True)), needed)

    def checked_posterior(self, node: int, hard: Hard, soft: Soft) -> dict[str, float]:
        chances, needed = self.posterior(node, hard, soft)
        self.check_possible(hard, soft, known=needed)
        return chances
