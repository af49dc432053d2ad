"""Rows from a model's probability tables: each node in turn, given its parents."""

from typing import Any

import numpy as np
import pandas as pd

from reasoner.data.column import Array
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.names import some
from reasoner.questions.probability.network import Network

_SELECTING_STATES = ("true", "yes", "selected", "1")


class TableModel:
    def __init__(self, engine: Engine) -> None:
        self._network, self._graph = Network(engine), engine.graph
        self._tables = {node: self._network.table(node) for node in self._graph.causal_order}
        self._selecting = {node: self._selecting_state(node) for node in self._graph.selected}
        self.random_coefficients: dict[str, float] = {}

    def _selecting_state(self, node: int) -> int:
        states = self._network.states[node]
        found = [number for number, state in enumerate(states) if state.lower() in _SELECTING_STATES]
        if len(found) != 1:
            cause = f"'{self._graph.spelled[node]}' is selected, and it is not clear in which state: {some(states)}"
            raise ReasonerError(cause, "Call the state whose rows are kept 'true' or 'yes'.")
        return found[0]

    def draw(self, count: int, chance: np.random.Generator) -> Array:
        """The rows, of `count` drawn, that selection keeps. The result has a line for each node."""
        sizes = self._network.sizes
        states = np.zeros((len(sizes), count), np.min_scalar_type(max(sizes)))
        for node, (scope, chances) in self._tables.items():
            if sizes[node] > 1:
                bounds = chances.cumsum(axis=-1)[..., :-1][tuple(states[parent] for parent in scope[:-1])]
                states[node] = (chance.random((count, 1)) >= bounds).sum(axis=1)
        is_kept = np.ones(count, bool)
        for node, state in self._selecting.items():
            is_kept &= states[node] == state
        return states[:, is_kept]

    def column(self, node: int, values: Array) -> Any:
        return pd.Categorical.from_codes(values, self._network.states[node])
