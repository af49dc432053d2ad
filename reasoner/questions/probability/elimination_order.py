"""The order in which variables are summed out, which decides the size of the tables and never the answer."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from math import inf, prod
from typing import NamedTuple

from reasoner import limits
from reasoner.job import current_job

Scope = tuple[int, ...]
_Neighbours = dict[int, set[int]]
_Cost = Callable[[int, _Neighbours, Sequence[int]], float]

# Up to this many cells for each variable, a better order would save less time than the search for it takes.
_CELLS_PER_CHOICE = 6_000
# The table of a variable with this many neighbours is past any limit, so its fill-in is not worth counting.
_TOO_MANY_NEIGHBOURS = 40


class Order(NamedTuple):
    """It ends early, at the first table that is past the limit."""

    variables: list[int]
    largest_table: int
    total_cells: int

    @property
    def fits(self) -> bool:
        return self.largest_table <= limits.TABLE_CELLS


def elimination_order(scopes: Iterable[Scope], sizes: Sequence[int], last: int | None = None) -> Order:
    """By least degree, which is quick to find. While the tables are large, slower heuristics are tried too."""
    scopes = list(scopes)
    best = _greedy(scopes, sizes, last, _degree)
    for cost_of in (_fill_in, _weighted_fill_in):
        if best.fits and best.total_cells <= _CELLS_PER_CHOICE * len(best.variables):
            break
        best = min(best, _greedy(scopes, sizes, last, cost_of), key=lambda order: (not order.fits, order.total_cells))
    return best


def _degree(variable: int, neighbours: _Neighbours, sizes: Sequence[int]) -> float:
    return len(neighbours[variable])


def _fill_in(variable: int, neighbours: _Neighbours, sizes: Sequence[int]) -> float:
    """The edges that eliminating the variable would add, each counted from both ends."""
    near = neighbours[variable]
    if len(near) >= _TOO_MANY_NEIGHBOURS:
        return inf
    return sum([len(near - neighbours[other]) - 1 for other in near])


def _weighted_fill_in(variable: int, neighbours: _Neighbours, sizes: Sequence[int]) -> float:
    """The same edges, each weighted by the sizes of its ends."""
    near = neighbours[variable]
    if len(near) >= _TOO_MANY_NEIGHBOURS:
        return inf
    return sum([sizes[one] * sizes[other] for one in near for other in near - neighbours[one] if one < other])


def _greedy(scopes: Sequence[Scope], sizes: Sequence[int], last: int | None, cost_of: _Cost) -> Order:
    """Eliminates the cheapest variable each time, and joins its neighbours to one another."""
    neighbours = _interaction_graph(scopes)
    costs = {variable: cost_of(variable, neighbours, sizes) for variable in neighbours if variable != last}
    cheapest = sorted(zip(costs.values(), costs, strict=True))
    variables, largest, total, job = [], 0, 0, current_job()
    while costs and largest <= limits.TABLE_CELLS:
        cost, variable = heapq.heappop(cheapest)
        if costs.get(variable) != cost:
            continue
        job.check()
        del costs[variable]
        variables.append(variable)
        near = neighbours.pop(variable)
        cells = prod(map(sizes.__getitem__, near), start=sizes[variable])
        largest, total = max(largest, cells), total + cells
        for other in near:
            joined = neighbours[other]
            joined |= near
            joined -= {variable, other}
        for other in near:
            if other != last:
                costs[other] = cost = cost_of(other, neighbours, sizes)
                heapq.heappush(cheapest, (cost, other))
    if last is not None:
        variables.append(last)
    return Order(variables, largest, total)


def _interaction_graph(scopes: Iterable[Scope]) -> _Neighbours:
    """Two variables are neighbours if some table holds both."""
    neighbours: _Neighbours = {}
    for scope in scopes:
        for variable in scope:
            neighbours.setdefault(variable, set()).update(scope)
    for variable, near in neighbours.items():
        near.remove(variable)
    return neighbours
