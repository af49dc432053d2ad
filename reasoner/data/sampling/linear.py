"""Rows from a linear model with normal noise. As in dagitty, every variable has variance 1 where that is possible."""

import math
from typing import Any

import numpy as np

from reasoner import limits
from reasoner.data.column import Array
from reasoner.engine.engine import Engine
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.graph import Edge, Graph

_WEAKEST, _STRONGEST = 0.3, 0.7
# Random coefficients shrink until they leave every node some noise of its own, and until feedback dies away.
_MOST_EXPLAINED, _MOST_FEEDBACK, _SHRINKING, _SHRINKING_STEPS = 0.8, 0.9, 0.9, 30
_DECIMALS = 6


class LinearModel:
    """An edge `a <-> b` is a hidden parent of both, and its coefficient is the covariance that it adds."""

    def __init__(self, engine: Engine, chance: np.random.Generator) -> None:
        graph = self._graph = engine.graph
        _check_edges(engine)
        self._given = {edge: value for edge in graph.edges if (value := _coefficient(graph, edge)) is not None}
        self._random = {
            edge: chance.choice([-1, 1]) * chance.uniform(_WEAKEST, _STRONGEST)
            for edge in graph.edges
            if edge not in self._given
        }
        self._hidden_causes = [edge for edge in graph.edges if edge[1] == "<->"]
        self._is_noisy = np.ones(len(graph.labels), bool)
        self._is_noisy[list(graph.having("deterministic"))] = False
        noise = None if graph.cycle else self._standardising_noise()
        self.is_standardised = noise is not None
        self._noise = self._is_noisy.astype(float) if noise is None else noise
        self._feedback = self._feedback_matrix() if graph.cycle else None
        self.random_coefficients = {graph.spell_edge(edge): float(value) for edge, value in self._random.items()}

    def _beta(self, edge: Edge) -> float:
        return self._given[edge] if edge in self._given else self._random[edge]

    def _weights(self, node: int) -> dict[int, float]:
        """By parent. Hidden causes are numbered after the nodes. A selected parent is the same in every row."""
        graph = self._graph
        weights = {one: self._beta((one, "->", node)) for one in graph.parents[node] if one not in graph.selected}
        for number, edge in enumerate(self._hidden_causes, len(graph.labels)):
            if node in edge[::2]:
                loading = math.sqrt(abs(self._beta(edge)))
                weights[number] = loading if node == edge[0] else math.copysign(loading, self._beta(edge))
        return weights

    def _standardising_noise(self) -> Array | None:
        """Each node's standard deviation of noise; None if the given coefficients leave no room for it."""
        graph, unshrunk = self._graph, dict(self._random)
        # A hidden cause has two children, and must not change once the first has been settled.
        for edge in self._hidden_causes:
            if edge in self._random:
                self._random[edge] /= 1 + max(
                    sum(end in other[::2] for other in self._hidden_causes) for end in edge[::2]
                )
        covariance, noise = np.eye(len(graph.labels) + len(self._hidden_causes)), np.zeros(len(graph.labels))
        for node in graph.causal_order:
            free = [edge for parent in graph.parents[node] if (edge := (parent, "->", node)) in self._random]
            for step in range(_SHRINKING_STEPS + 1):
                weights = self._weights(node)
                with_others = np.array(list(weights.values())) @ covariance[list(weights)]
                explained = sum(weight * with_others[parent] for parent, weight in weights.items())
                if explained <= _MOST_EXPLAINED or not free or step == _SHRINKING_STEPS:
                    break
                self._random |= {edge: self._random[edge] * _SHRINKING for edge in free}
            if explained >= 1 and self._is_noisy[node]:
                self._random = unshrunk
                return None
            noise[node] = math.sqrt(1 - explained) if self._is_noisy[node] else 0
            covariance[node], covariance[:, node] = with_others, with_others
            covariance[node, node] = explained + noise[node] ** 2
        return noise

    def _feedback_matrix(self) -> Array:
        """With cycles, the values at which the equations settle: this matrix times each node's outside causes."""
        size = len(self._graph.labels)
        for _ in range(_SHRINKING_STEPS):
            direct = np.zeros((size, size + len(self._hidden_causes)))
            for node in range(size):
                weights = self._weights(node)
                direct[node, list(weights)] = list(weights.values())
            growth = np.abs(np.linalg.eigvals(direct[:, :size])).max()
            if growth <= _MOST_FEEDBACK or not self._random:
                break
            self._random = {edge: value * _SHRINKING for edge, value in self._random.items()}
        if growth >= 1:
            cause = "with these coefficients, the feedback in the graph's cycles never settles"
            raise ReasonerError(cause, "Make the coefficients on the cycles smaller.")
        return np.linalg.solve(np.eye(size) - direct[:, :size], np.hstack([np.diag(self._noise), direct[:, size:]]))

    def draw(self, count: int, chance: np.random.Generator) -> Array:
        """The rows, of `count` drawn, in which every selected node is above 0. The result has a line for each node."""
        graph = self._graph
        values = chance.standard_normal((len(graph.labels) + len(self._hidden_causes), count))
        if self._feedback is not None:
            values = self._feedback @ values
        else:
            for node in graph.causal_order:
                weights = self._weights(node)
                values[node] = (
                    self._noise[node] * values[node] + np.array(list(weights.values())) @ values[list(weights)]
                )
        kept: Array = values[: len(graph.labels), (values[list(graph.selected)] > 0).all(axis=0)]
        return kept

    def column(self, node: int, values: Array) -> Any:
        """Rounded, so that a file holds just what the data frame does; unless a node is to be an exact function."""
        return values.round(_DECIMALS) if self._is_noisy.all() else values


def _check_edges(engine: Engine) -> None:
    graph = engine.graph
    if len(graph.labels) > limits.LINEAR_MODEL_NODES:
        cause = f"a linear model may have {limits.LINEAR_MODEL_NODES:,} nodes, and this one has {len(graph.labels):,}"
        raise LimitError(cause, "Sample a part of the model.")
    if nodes := graph.having("beta"):
        cause = f"beta is an edge's coefficient, but is set on the node {graph.spelled[nodes[0]]}"
        raise ReasonerError(cause, "Write it after the edge, as in: a -> b [beta=0.4]")
    for edge, place in graph.edges.items():
        if edge[1] not in ("->", "<->"):
            cause = f"data cannot be drawn along the edge {graph.spell_edge(edge)}, which has no direction of cause"
            raise ReasonerError(
                cause, "Direct it. For an equivalence class, the question 'dags' gives its DAGs.", place
            )


def _coefficient(graph: Graph, edge: Edge) -> float | None:
    attributes = graph.attributes.get(edge, {})
    if "beta" not in attributes:
        return None
    try:
        if math.isfinite(value := float(attributes["beta"] or "")):
            return value
    except ValueError:
        pass
    cause = f"the beta of {graph.spell_edge(edge)} is not a number"
    raise ReasonerError(cause, "Write it as [beta=0.4], or leave it out for a random one.", graph.edges[edge])
