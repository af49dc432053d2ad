"""Least squares, a chunk of rows at a time, so that memory does not grow with the table."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reasoner.data.column import Array, Column, Rows, moments
from reasoner.data.methods.outcome import Batch
from reasoner.job import current_job

# A share of a variance that is no more than rounding.
NEGLIGIBLE = 1e-11
# Few enough for a chunk's columns to stay in the processor's cache.
_CHUNK_ROWS = 2500


def chunks(batch: Batch) -> Iterator[Rows]:
    for first in range(0, batch.row_count, _CHUNK_ROWS):
        current_job().check()
        span = slice(first, first + _CHUNK_ROWS)
        yield span if isinstance(batch.rows, slice) else batch.rows[span]


class Standardised(NamedTuple):
    """A column with mean 0 and variance 1 on some rows, whatever its units."""

    values: Array
    mean: float
    deviation: float

    @staticmethod
    def of(column: Column, rows: Rows) -> "Standardised":
        mean, deviation = column.moments if isinstance(rows, slice) else moments(column.values[rows])
        return Standardised(column.values, mean, deviation or 1.0)

    def at(self, rows: Rows) -> Array:
        return (self.values[rows] - self.mean) / self.deviation


def inverse(products: Array) -> tuple[Array, int]:
    """The generalised inverse of the regressors' cross-products, and its rank. Some regressors may repeat others."""
    lengths = np.sqrt(products.diagonal())
    lengths[lengths == 0] = 1
    values, vectors = np.linalg.eigh(products / np.outer(lengths, lengths))
    kept = values > NEGLIGIBLE * values.max(initial=0)
    vectors = vectors[:, kept] / lengths[:, None]
    return (vectors / values[kept]) @ vectors.T, int(kept.sum())
