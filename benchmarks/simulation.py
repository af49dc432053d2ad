"""Data drawn from random models of a known graph, and how a check fares on them. None of it uses `sample`."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

import reasoner

CURVES = [
    np.square,
    np.abs,
    lambda x: np.tanh(2 * x),
    lambda x: np.sin(1.5 * x),
    lambda x: np.exp(0.7 * x),
    np.positive,
]
KINDS = ["linear", "curved", "mixed", "categorical"]
# Harder on a test: causes that change each other's effects, skewed numbers, rare categories, and little noise.
HARD_KINDS = ["interacting", "skewed", "rare", "sharp"]


def random_edges(chance, size=10, count=14):
    """Edges that run from lower numbers to higher ones."""
    pairs = list(combinations(range(size), 2))
    return [pairs[index] for index in sorted(chance.choice(len(pairs), count, replace=False))]


def standardised(values):
    return (values - values.mean()) / (values.std() or 1)


def strength(chance):
    return chance.choice([-1, 1]) * chance.uniform(0.4, 0.9)


def draw(kind, edges, size, rows, chance):
    """Each node's column: floats for numbers, and words for categories."""
    share_of_categories = {"categorical": 1, "mixed": 0.5, "rare": 0.7}.get(kind, 0)
    values, levels = {}, {}
    for node in range(size):
        parents = [a for a, b in edges if b == node]
        levels[node] = chance.choice([2, 2, 3, 4]) if chance.random() < share_of_categories else 0

        def score(parents=parents):
            effects = [effect(kind, values[parent], levels[parent], chance) for parent in parents]
            total = sum((strength(chance) * one for one in effects), np.zeros(rows))
            if kind == "interacting":
                total += sum(0.6 * strength(chance) * standardised(a * b) for a, b in combinations(effects, 2))
            return total

        if levels[node]:
            base = -3.5 if kind == "rare" else 0
            scores = [np.zeros(rows), *(base + 1.5 * score() for _ in range(levels[node] - 1))]
            values[node] = np.argmax(scores + chance.gumbel(size=(levels[node], rows)), axis=0)
        elif kind == "skewed":
            values[node] = np.exp(0.7 * standardised(score() + chance.normal(size=rows)))
        else:
            values[node] = standardised(score() + chance.normal(0, 0.25 if kind == "sharp" and parents else 1, rows))
    return {node: np.array(list("abcd"))[column] if levels[node] else column for node, column in values.items()}


def effect(kind, cause, levels, chance):
    if levels:
        shift = chance.permutation(levels)[cause]
        return shift / (levels - 1) * 2 if kind == "rare" else standardised(shift)
    if kind == "skewed":
        return standardised(np.log(cause))
    return standardised(cause if kind in ("linear", "rare") else CURVES[chance.integers(len(CURVES))](cause))


class Trial(NamedTuple):
    false_alarm: bool
    # With one edge dropped from the model: whether it is rejected, and whether that edge is in the first three edits.
    finds_the_fault: bool
    names_the_edge: bool
    usual_false_alarm: bool | None = None


def judged(nodes, edges, data, chance, usual=None):
    dropped = edges[chance.integers(len(edges))]
    truth, kept = reasoner.Model(edges, nodes=nodes), [edge for edge in edges if edge != dropped]
    report = reasoner.Model(kept, nodes=nodes).check(data)
    is_named = (dropped[0], "->", dropped[1]) in [suggestion.edge for suggestion in report.suggestions[:3]]
    return Trial(not truth.check(data), not report, is_named, usual and not truth.check(*usual))


def trial(kind, rows, seed, with_usual=False):
    """Ten nodes and fourteen edges. The model lists its nodes in a random order, which gives no direction away."""
    chance = np.random.default_rng([seed, rows, *kind.encode()])
    edges = random_edges(chance)
    data = draw(kind, edges, 10, rows, chance)
    while any(len(set(column)) == 1 for column in data.values()):
        data = draw(kind, edges, 10, rows, chance)
    coded = {
        node: np.unique(one, return_inverse=True)[1] if one.dtype.kind == "U" else one for node, one in data.items()
    }
    usual = (data, "chi-square") if kind == "categorical" else (coded, "linear")
    return judged(chance.permutation(10).tolist(), edges, data, chance, usual if with_usual else None)
