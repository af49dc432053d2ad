"""The order of a decision diagram's variables, which decides its size and never its meaning.

Wherever the order is cut, the diagram must remember how the nodes on the frontier (those with a neighbour
across the cut) relate. So the order keeps frontiers small: greedily, and then by annealing.
"""

import random
from itertools import accumulate
from typing import NamedTuple

from reasoner.graph.graph import Graph

# Rough budgets, in visits to a node or an edge; small graphs are cheap in any fair order.
_GREEDY_WORK, _SCANNING_WORK, _ANNEALING_WORK = 10_000, 300_000, 2_000_000
_EASY_COST, _TANGLED_COST = 2**9, 2**16

_Neighbours = list[list[int]]


class VariableOrder(NamedTuple):
    nodes: list[int]
    # Whether the frontiers are so large that diagrams seldom fit at all.
    is_tangled: bool


def variable_order(graph: Graph) -> VariableOrder:
    adjacent: list[set[int]] = [set() for _ in graph.labels]
    for a, _, b in graph.edges:
        if a != b:
            adjacent[a].add(b)
            adjacent[b].add(a)
    neighbours = list(map(sorted, adjacent))
    size = len(neighbours) + len(graph.edges)
    starts = sorted(range(len(neighbours)), key=lambda node: len(neighbours[node]))[: 1 + _GREEDY_WORK // (size + 1)]
    order = min((_greedy(neighbours, start) for start in starts), key=lambda o: _cost(neighbours, o), default=[])
    steps = min(_cost(neighbours, order) - _EASY_COST, _ANNEALING_WORK // (size + 1))
    order = _annealed(neighbours, order, steps)
    return VariableOrder(order[::-1], _cost(neighbours, order) > _TANGLED_COST)


def _cost(neighbours: _Neighbours, order: list[int]) -> int:
    places = [0] * len(order)
    for place, node in enumerate(order):
        places[node] = place
    changes = [0] * len(order)
    for place, others in zip(places, neighbours, strict=True):
        last = place
        for other in others:
            if places[other] > last:
                last = places[other]
        changes[place] += 1
        changes[last] -= 1
    return sum([1 << frontier for frontier in accumulate(changes)])


def _greedy(neighbours: _Neighbours, start: int) -> list[int]:
    waiting = list(map(len, neighbours))  # Neighbours not yet placed.
    unplaced = dict.fromkeys(range(len(neighbours)))
    order, near, work = [], {start: None}, 0

    def growth(node: int) -> tuple[int, int, int]:
        closed = sum(other not in unplaced and waiting[other] == 1 for other in neighbours[node])
        return (waiting[node] > 0) - closed, 2 * waiting[node] - len(neighbours[node]), node

    while unplaced:
        if work < _SCANNING_WORK and near:
            work += sum(1 + len(neighbours[other]) for other in near)
            node = min(near, key=growth)
            del near[node]
        else:
            node = (near or unplaced).popitem()[0]
        order.append(node)
        unplaced.pop(node, None)
        for other in neighbours[node]:
            waiting[other] -= 1
            if other in unplaced:
                near[other] = None
    return order


def _annealed(neighbours: _Neighbours, order: list[int], steps: int) -> list[int]:
    chance = random.Random(0)
    cost = _cost(neighbours, order)
    for step in range(steps):
        trial = order.copy()
        node = trial.pop(chance.randrange(len(trial)))
        beside = trial.index(chance.choice(neighbours[node])) + chance.randrange(2) if neighbours[node] else 0
        trial.insert(beside, node)
        trial_cost = _cost(neighbours, trial)
        if 1000 * trial_cost <= cost * (1000 + int(50 * (1 - step / steps) * chance.random())):
            order, cost = trial, trial_cost
    return order
