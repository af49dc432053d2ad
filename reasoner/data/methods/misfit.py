"""What a regression missed in both variables, such as a jump at a threshold. It would pass for a dependence.

Rows that are neighbours in a given variable share the misfit, but not their noise. So the product of one row's
residual with its neighbours' measures the misfit alone.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.spatial import KDTree
from scipy.special import ndtr

from reasoner.data.column import Array, Column, Rows, strata
from reasoner.data.methods.outcome import Batch

# In standard errors. Taking off every estimate, however slight, would only add noise.
_WORTH_CORRECTING = 1.5
_LEAST_NEIGHBOURS = 6
# Tried on thresholds of two to four variables, these gave the fewest false alarms for a few points of power.
_NEAREST, _JOINT_MULTIPLE, _JOINT_THRESHOLD = 4, 3.0, 1.0
# Further than any two normal scores.
_APART = 20.0


class Misfit(NamedTuple):
    # For each two features: the sum, over the rows, of one's residual times the mean of the other's nearby.
    products: Array
    # Its standard error, as a share of that of the sum of all products.
    relative_error: float
    # It is taken off, so many times over, once it passes so many standard errors.
    multiple: float = 1.0
    threshold: float = _WORTH_CORRECTING


class Neighbourhoods:
    """A division of the rows into small groups, which sums residuals a chunk of rows at a time."""

    def __init__(self, group: Array, feature_count: int) -> None:
        sizes = np.bincount(group)
        self._group, self._done = group, 0
        self._weights = np.where(sizes > 1, 1 / np.maximum(sizes - 1, 1), 0)
        self._sums, self._own = np.zeros((len(sizes), feature_count)), np.zeros((feature_count, feature_count))
        self._relative_error = math.sqrt(self._weights @ sizes / len(group))

    def add(self, residuals: Array) -> None:
        count = residuals.shape[1]
        group = self._group[self._done : self._done + count]
        self._sums += csc_array((np.ones(count), group, np.arange(count + 1)), (len(self._sums), count)) @ residuals.T
        weighted = residuals * np.sqrt(self._weights[group])
        self._own += weighted @ weighted.T
        self._done += count

    def misfit(self) -> Misfit:
        return Misfit((self._sums.T * self._weights) @ self._sums - self._own, self._relative_error)


def neighbourhoods(batch: Batch, feature_count: int) -> list[Neighbourhoods]:
    """By each given column of numbers, and by the combinations of the given categories."""
    groups = [_bins(column, batch.rows, batch.row_count) for column in batch.given if not column.is_categorical]
    if categories := [column for column in batch.given if column.is_categorical]:
        groups.append(strata(categories, batch.rows, batch.row_count)[0])
    return [Neighbourhoods(group, feature_count) for group in groups]


def joint_misfit(part: Batch, residuals: Array, row_count: int, fitted_share: float) -> Misfit | None:
    """From each row's nearest neighbours in all the given variables at once, scaled up from a part of the rows.

    In several dimensions even those are far enough apart to share only some of the misfit, so it is multiplied.
    """
    count = part.row_count
    if not part.given or count <= 2 * _NEAREST:
        return None
    axes = [
        _APART * column.values[part.rows] if column.is_categorical else column.normal_scores[part.rows]
        for column in part.given
    ]
    # Ties must not be broken by the order of the rows, which may be sorted by X or Y.
    points = np.column_stack(axes) + np.random.default_rng(0).normal(0, 1e-6, (count, len(axes)))
    nearest = KDTree(points).query(points, _NEAREST + 1, eps=0.5)[1][:, 1:]
    starts = np.arange(0, nearest.size + 1, _NEAREST)
    means = csr_array((np.full(nearest.size, 1 / _NEAREST), nearest.ravel(), starts), (count, count))
    products = residuals @ (means @ residuals.T)
    # A misfit that two features share shows in each by itself, so the others are spared the estimate's noise.
    # Fitting makes neighbours' residuals differ, by about the share of the rows that the regressors use up.
    has_misfit = products.diagonal() > -0.7 * fitted_share * np.einsum("ij,ij->i", residuals, residuals)
    products *= np.outer(has_misfit, has_misfit)
    scale = row_count / count
    relative_error = math.sqrt(0.9 * scale / _NEAREST)  # Most neighbours are mutual, and so count twice.
    return Misfit((products + products.T) / 2 * scale, relative_error, _JOINT_MULTIPLE, _JOINT_THRESHOLD)


def _bins(column: Column, rows: Rows, row_count: int) -> Array:
    size = max(math.sqrt(row_count) / 3, _LEAST_NEIGHBOURS)
    bins: Array = (ndtr(column.normal_scores[rows]) * (row_count / size)).astype(np.intp)
    return bins


def without_misfit(products: Array, errors: Array, estimates: list[Misfit]) -> Array:
    """The sums of products of residuals, each moved towards 0 by the misfit in it, and never past 0."""
    left = np.abs(products)
    for estimate in estimates:
        misfit = estimate.products * np.sign(products)
        left -= np.where(misfit > estimate.threshold * estimate.relative_error * errors, estimate.multiple * misfit, 0)
    corrected: Array = np.sign(products) * left.clip(0)
    return corrected
