"""One variable of a data table, as the statistical tests see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# The numbers of some rows, or `ALL_ROWS`.
Rows = Array | slice
ALL_ROWS = slice(None)
NUMBERS, CATEGORIES = "numbers", "categories"


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, with NaN where one is missing; or categories, as the numbers of their levels, with -1 for missing."""

    heading: str
    values: Array
    levels: tuple[str, ...] = ()
    # Whether the levels may be a scale, as numbers and ordered categories may.
    is_ordered: bool = False

    @property
    def is_categorical(self) -> bool:
        return bool(self.levels)

    @property
    def kind(self) -> str:
        return CATEGORIES if self.levels else NUMBERS

    def is_missing(self) -> Array:
        missing: Array = self.values < 0 if self.levels else np.isnan(self.values)
        return missing

    @cached_property
    def missing_count(self) -> int:
        return int(np.count_nonzero(self.is_missing()))

    @cached_property
    def moments(self) -> tuple[float, float]:
        return moments(self.values)

    @cached_property
    def normal_scores(self) -> Array:
        """The numbers' order alone: what a normal variable would be at each one's rank. Ties share a rank."""
        from scipy.special import ndtri

        present = ~self.is_missing()
        _, position, counts = np.unique(self.values[present], return_inverse=True, return_counts=True)
        quantiles = (np.cumsum(counts) - counts / 2) / len(position)
        scores = np.zeros(len(self.values), np.float32)
        scores[present] = ndtri(quantiles)[position]
        return scores

    def squashed_scores(self, rows: Rows) -> Array:
        """Normal scores, kept between -1 and 1, so that no power of them is ruled by a few rows."""
        squashed: Array = np.tanh(self.normal_scores[rows] / 2).astype(float)
        return squashed


def moments(values: Array) -> tuple[float, float]:
    """The mean and the standard deviation. Equal values give exactly 0, which rounding in the mean would spoil."""
    if values.min() == values.max():
        return float(values[0]), 0.0
    return float(values.mean()), float(values.std())


def complete_rows(columns: Iterable[Column]) -> Rows:
    missing = [column.is_missing() for column in columns if column.missing_count]
    return np.flatnonzero(~np.logical_or.reduce(missing)) if missing else ALL_ROWS


def strata(categories: Sequence[Column], rows: Rows, row_count: int) -> tuple[Array, int]:
    """For each row, the number of its combination of the categories; and how many combinations occur."""
    numbers, count = np.zeros(row_count, np.intp), 1
    for column in categories:
        numbers, count = renumbered(numbers * len(column.levels) + column.values[rows], count * len(column.levels))
    return numbers, count


def renumbered(numbers: Array, bound: int) -> tuple[Array, int]:
    """Numbers below `bound`, in the same order but without gaps; and how many different ones there are."""
    distinct, _ = tally(numbers, bound)
    if len(distinct) == bound:
        return numbers, bound
    if not _is_dense(numbers, bound):
        return np.searchsorted(distinct, numbers), len(distinct)
    new = np.zeros(bound, np.intp)
    new[distinct] = np.arange(len(distinct))
    return new[numbers], len(distinct)


def tally(numbers: Array, bound: int) -> tuple[Array, Array]:
    """The different numbers, which are below `bound`, in order; and how often each occurs."""
    if not _is_dense(numbers, bound):
        return np.unique(numbers, return_counts=True)
    counts = np.bincount(numbers)
    distinct = counts.nonzero()[0]
    return distinct, counts[distinct]


def _is_dense(numbers: Array, bound: int) -> bool:
    """Whether a slot for every possible number costs less than sorting."""
    return bound <= 8 * len(numbers)
