"""What a regression missed in both variables, such as a jump at a threshold. It would pass for a dependence.

Rows that are neighbours in a given variable share the misfit, but not their noise. So the product of one row's
residual with its neighbours' measures the misfit alone.
"""

import math

import numpy as np
from scipy.sparse import csc_array
from scipy.special import ndtr

from reasoner.data.column import Array, Column, Rows, strata
from reasoner.data.methods.outcome import Batch

# In standard errors. Taking off every estimate, however slight, would only add noise.
_WORTH_CORRECTING = 1.5
_LEAST_NEIGHBOURS = 6


class Neighbourhoods:
    """A division of the rows into small groups, which sums residuals a chunk of rows at a time."""

    def __init__(self, group: Array, feature_count: int) -> None:
        sizes = np.bincount(group)
        self._group, self._done = group, 0
        self._weights = np.where(sizes > 1, 1 / np.maximum(sizes - 1, 1), 0)
        self._sums, self._own = np.zeros((len(sizes), feature_count)), np.zeros((feature_count, feature_count))
        # The estimate's standard error, as a share of that of the sum of all products.
        self.relative_error = math.sqrt(self._weights @ sizes / len(group))

    def add(self, residuals: Array) -> None:
        count = residuals.shape[1]
        group = self._group[self._done : self._done + count]
        self._sums += csc_array((np.ones(count), group, np.arange(count + 1)), (len(self._sums), count)) @ residuals.T
        weighted = residuals * np.sqrt(self._weights[group])
        self._own += weighted @ weighted.T
        self._done += count

    def misfit(self) -> Array:
        """For each two features: the sum, over the rows, of one's residual times the mean of the other's nearby."""
        products: Array = (self._sums.T * self._weights) @ self._sums - self._own
        return products


def neighbourhoods(batch: Batch, feature_count: int) -> list[Neighbourhoods]:
    """By each given column of numbers, and by the combinations of the given categories."""
    groups = [_bins(column, batch.rows, batch.row_count) for column in batch.given if not column.is_categorical]
    if categories := [column for column in batch.given if column.is_categorical]:
        groups.append(strata(categories, batch.rows, batch.row_count)[0])
    return [Neighbourhoods(group, feature_count) for group in groups]


def _bins(column: Column, rows: Rows, row_count: int) -> Array:
    size = max(math.sqrt(row_count) / 3, _LEAST_NEIGHBOURS)
    bins: Array = (ndtr(column.normal_scores[rows]) * (row_count / size)).astype(np.intp)
    return bins


def without_misfit(products: Array, errors: Array, divisions: list[Neighbourhoods]) -> Array:
    """The sums of products of residuals, each moved towards 0 by the misfit in it, and never past 0."""
    left = np.abs(products)
    for division in divisions:
        misfit = division.misfit() * np.sign(products)
        left -= np.where(misfit > _WORTH_CORRECTING * division.relative_error * errors, misfit, 0)
    corrected: Array = np.sign(products) * left.clip(0)
    return corrected
