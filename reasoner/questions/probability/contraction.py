"""Multiplies factors and sums variables out, in an order that opt_einsum chooses, without underflow."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np
import opt_einsum
from opt_einsum import paths

from reasoner import limits
from reasoner.errors import LimitError

Array = np.ndarray[Any, Any]
Scope = tuple[int, ...]

# A product of numbers whose logarithms add up to less than this may underflow.
_SAFE_LOGARITHM = -690.0
# Past this many cells in one step, a better order is worth the search, and so is BLAS.
_SMALL_STEP, _SEARCH_FOR_ORDER = 2**14, 2**22


class Factor(NamedTuple):
    scope: Scope
    values: Array
    # The logarithm of the smallest value that is not zero, or a bound below it.
    floor: float

    @staticmethod
    def of(scope: Scope, values: Array) -> "Factor":
        return Factor(scope, values, float(np.log(values[values > 0].min(initial=1.0))))


class _Step(NamedTuple):
    # Positions in the list of operands, from the last; the product goes to the end of the list.
    operands: Sequence[int]
    axes: Sequence[list[int]]
    kept: list[int]
    cells: int


def contract(factors: Sequence[Factor], kept: Scope) -> Array:
    """The product, summed over all variables but `kept`, up to a positive constant."""
    in_logarithms = sum(factor.floor for factor in factors) < _SAFE_LOGARITHM
    steps = _plan(tuple(factor.scope for factor in factors), tuple(factor.values.shape for factor in factors), kept)
    if (cells := max(step.cells for step in steps)) > limits.TABLE_CELLS:
        raise LimitError(
            f"working this out exactly needs a table of {cells:,} cells ({cells * 8 / 2**30:,.1f} GB), "
            f"and the limit is {limits.TABLE_CELLS:,}",
            "Ask with less evidence, or observe nodes that break the graph's loops.",
        )
    with np.errstate(divide="ignore", under="ignore"):
        if not in_logarithms:
            return _run(steps, [factor.values for factor in factors], _multiply)
        logarithms = _run(steps, [np.log(factor.values) for factor in factors], _add_logarithms)
        return np.asarray(np.exp(logarithms - np.nan_to_num(logarithms.max(), neginf=0.0)))


def _run(steps: Sequence[_Step], operands: list[Array], combine: Callable[[_Step, list[Array]], Array]) -> Array:
    for step in steps:
        operands.append(combine(step, [operands.pop(position) for position in step.operands]))
    return operands[0]


def _multiply(step: _Step, arrays: list[Array]) -> Array:
    arguments = [part for pair in zip(arrays, step.axes, strict=True) for part in pair]
    product: Array = (np.einsum if step.cells < _SMALL_STEP else opt_einsum.contract)(*arguments, step.kept)
    return product


def _add_logarithms(step: _Step, arrays: list[Array]) -> Array:
    order = list(dict.fromkeys(step.kept + [axis for axes in step.axes for axis in axes]))
    total = np.zeros(())
    for array, axes in zip(arrays, step.axes, strict=True):
        shape = [array.shape[axes.index(axis)] if axis in axes else 1 for axis in order]
        total = total + array.transpose([axes.index(axis) for axis in order if axis in axes]).reshape(shape)
    summed = tuple(range(len(step.kept), len(order)))
    if not summed:
        return total
    top = np.maximum(total.max(summed, keepdims=True), -1e300)
    total -= top
    return np.asarray(np.log(np.exp(total, out=total).sum(summed)) + top.squeeze(summed))


@lru_cache(maxsize=128)
def _plan(scopes: tuple[Scope, ...], shapes: tuple[tuple[int, ...], ...], kept: Scope) -> list[_Step]:
    sizes = {
        variable: size
        for scope, shape in zip(scopes, shapes, strict=True)
        for variable, size in zip(scope, shape, strict=True)
    }
    problem = (list(map(frozenset, scopes)), frozenset(kept), sizes)
    steps = _steps(paths.greedy(*problem), scopes, kept, sizes)
    if max(step.cells for step in steps) > _SEARCH_FOR_ORDER:
        other = _steps(_elimination_path(scopes, kept, sizes), scopes, kept, sizes)
        steps = min(steps, other, key=lambda plan: sum(step.cells for step in plan))
    return steps


def _steps(path: Sequence[Sequence[int]], scopes: Sequence[Scope], kept: Scope, sizes: dict[int, int]) -> list[_Step]:
    waiting, steps = list(scopes), []
    uses = Counter(variable for scope in (*scopes, kept) for variable in scope)
    for positions in path or [(0,)]:
        operands = sorted(positions, reverse=True)
        taken = [waiting.pop(position) for position in operands]
        axes: dict[int, int] = {}
        for scope in taken:
            for variable in scope:
                uses[variable] -= 1
                axes.setdefault(variable, len(axes))
        result = tuple([variable for variable in axes if uses[variable]]) if waiting else kept
        for variable in result:
            uses[variable] += 1
        waiting.append(result)
        steps.append(
            _Step(
                operands,
                [[axes[v] for v in scope] for scope in taken],
                [axes[v] for v in result],
                prod(map(sizes.__getitem__, axes)),
            )
        )
    return steps


def _elimination_path(scopes: Sequence[Scope], kept: Scope, sizes: dict[int, int]) -> list[tuple[int, int]]:
    """Variable elimination by least fill-in, which beats a greedy choice of pairs on pedigrees and grids."""
    neighbours: dict[int, set[int]] = {variable: set() for variable in sizes}
    for scope in scopes:
        for variable in scope:
            neighbours[variable].update(other for other in scope if other != variable)

    def fill(variable: int) -> tuple[int, int]:
        near = neighbours[variable]
        missing = sum(sizes[one] * sizes[other] for one in near for other in near - neighbours[one] if one != other)
        return missing, prod(sizes[other] for other in near)

    costs = {variable: fill(variable) for variable in sizes if variable not in kept}
    waiting, path = list(map(set, scopes)), []
    while len(waiting) > 1:
        chosen = min(costs, key=costs.__getitem__, default=None)
        while len(holders := [index for index, scope in enumerate(waiting) if chosen is None or chosen in scope]) > 1:
            first, second = sorted(sorted(holders, key=lambda index: len(waiting[index]))[:2])
            path.append((first, second))
            waiting.append(waiting.pop(second) | waiting.pop(first))
        if chosen is not None:
            del costs[chosen]
            waiting[holders[0]].discard(chosen)
            near = neighbours.pop(chosen)
            for other in near:
                neighbours[other] = (neighbours[other] | near) - {chosen, other}
            costs.update({other: fill(other) for other in near if other in costs})
    return path
