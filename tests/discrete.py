"""Random binary models, solved by enumeration. Nothing here uses the product."""

import numpy as np


class DiscreteModel:
    """A bidirected edge is a hidden parent. A selected node is 1 in the units that were selected."""

    def __init__(self, sketch, seed):
        arrows = [(a, b) for a, arrow, b in sketch.edges if arrow == "->"]
        hidden = [(a, b) for a, arrow, b in sketch.edges if arrow == "<->"]
        arrows += [(pair, end) for pair in hidden for end in pair]
        self.nodes, self.selected = [*sketch.nodes, *hidden], sketch.selected
        chance, self.tables = np.random.default_rng(seed), {}
        for node in self.nodes:
            parents = {a for a, b in arrows if b == node}
            ones = chance.uniform(0.05, 0.95, [2 if other in parents else 1 for other in self.nodes])
            self.tables[node] = np.concatenate([1 - ones, ones], axis=self.nodes.index(node))

    def _is(self, node, value):
        shape = [2 if other == node else 1 for other in self.nodes]
        return (np.arange(2) == value).reshape(shape)

    def joint(self, do=None, selected=False):
        do, joint = do or {}, np.ones([2] * len(self.nodes))
        for node in self.nodes:
            joint = joint * (self._is(node, do[node]) if node in do else self.tables[node])
        return self.given(joint, dict.fromkeys(self.selected if selected else (), 1))

    def given(self, joint, values):
        for node, value in values.items():
            joint = joint * self._is(node, value)
        return joint / joint.sum()

    def marginal(self, joint, nodes):
        return joint.sum(tuple(axis for axis, node in enumerate(self.nodes) if node not in nodes), keepdims=True)

    def chance_of(self, node, joint):
        return (joint * self._is(node, 1)).sum()

    def adjusted(self, joint, outcome, fixed, over):
        """The adjustment formula: the sum over z of P(outcome | fixed, z) P(z)."""
        stratum = self.given(joint, fixed)
        within = self.marginal(stratum * self._is(outcome, 1), over) / self.marginal(stratum, over)
        return (within * self.marginal(joint, over)).sum()
