"""The features of X and Y that a test compares, and their regression on the given variables."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from reasoner.data.column import Array, Column, Rows
from reasoner.data.methods.least_squares import NEGLIGIBLE, Standardised, chunks, inverse
from reasoner.data.methods.misfit import joint_misfit
from reasoner.data.methods.outcome import Batch
from reasoner.data.methods.regressors import Regressors

# Normal scores resist outliers, so the numbers themselves are used only if they leave clearly less unexplained.
_CLEARLY_LESS = 0.9
_KEPT_ROWS, _ALWAYS_FITTED_ROWS = 20_000, 50_000
# A smaller share of a feature's variance than this may be only rounding in the regression.
_LEAST_UNEXPLAINED = 1e-9


class Features:
    """For categories, an indicator of each level. For numbers: themselves, their normal scores, and their bend."""

    def __init__(self, column: Column, rows: Rows, first: int) -> None:
        self.column = column
        if column.is_categorical:
            occurring = np.flatnonzero(np.bincount(column.values[rows]))
            self._levels = occurring[1:] if len(occurring) == 2 else occurring
        else:
            self._number = Standardised.of(column, rows)
        self.positions = range(first, first + (len(self._levels) if column.is_categorical else 3))

    def at(self, rows: Rows) -> Array:
        if self.column.is_categorical:
            indicators: Array = self.column.values[rows] == self._levels[:, None]
            return indicators
        return np.array(
            [self._number.at(rows), self.column.normal_scores[rows], self.column.squashed_scores(rows) ** 2]
        )

    def trends_and_bends(self, unexplained: Array) -> tuple[list[int], list[int]]:
        """The positions of the features to test: those that the given variables do not wholly explain."""
        varying = [position for position in self.positions if unexplained[position] > _LEAST_UNEXPLAINED]
        if self.column.is_categorical:
            return varying, []
        number, score, bend = self.positions
        if number not in varying or score not in varying:
            return [], []
        trend = number if unexplained[number] < _CLEARLY_LESS * unexplained[score] else score
        return [trend], [bend] if bend in varying else []


class Regression:
    """Of the features on the regressors. Only the features worth testing get residuals, each in a line of its own."""

    def __init__(self, batch: Batch, regressors: Regressors, features: Sequence[Features]) -> None:
        self._regressors, self._features = regressors, features
        size, part = features[-1].positions.stop, _rows_to_fit(batch)
        # The regressors of a small table are worth keeping, as it is gone over three times.
        self._blocks_kept = list(self._blocks(batch)) if batch.row_count <= _KEPT_ROWS else None
        gram, cross = np.zeros((regressors.size, regressors.size)), np.zeros((regressors.size, size))
        squares = np.zeros(size)
        for design, values in self._blocks_kept or self._blocks(part):
            gram += design @ design.T
            cross += design @ values.T
            squares += np.einsum("ij,ij->i", values, values)
        gram_inverse, self.rank = inverse(gram)
        coefficients, variation = gram_inverse @ cross, squares - cross[0] ** 2 / part.row_count
        left = squares - np.einsum("ij,ij->j", coefficients, cross)
        unexplained = np.divide(left, variation, out=np.zeros(size), where=variation > NEGLIGIBLE * squares)

        chosen = {one.column: one.trends_and_bends(unexplained) for one in features}
        self._tested = [position for trends, bends in chosen.values() for position in trends + bends]
        line = {position: number for number, position in enumerate(self._tested)}
        self.lines = {column: [[line[at] for at in kind] for kind in kinds] for column, kinds in chosen.items()}
        self.size, self._coefficients = len(line), coefficients[:, self._tested].T

        spreads, residuals = np.zeros((regressors.size, self.size)), []
        for design, values in self._blocks_kept or self._blocks(part):
            residuals.append(self._residuals(design, values))
            spreads += design @ (residuals[-1] ** 2).T
        self.joint_misfit = joint_misfit(part, np.hstack(residuals), batch.row_count, self.rank / part.row_count)
        # For each two lines, the sum over the rows of the product of their residuals' variances there.
        self.products_of_variances = spreads.T @ gram_inverse @ spreads * batch.row_count / part.row_count

    def _blocks(self, batch: Batch) -> Iterator[tuple[Array, Array]]:
        for rows in chunks(batch):
            values = np.concatenate([feature.at(rows) for feature in self._features], dtype=float)
            yield self._regressors.at(rows, values.shape[1]), values

    def _residuals(self, design: Array, values: Array) -> Array:
        residuals: Array = values[self._tested] - self._coefficients @ design
        return residuals

    def residuals(self, batch: Batch) -> Iterator[Array]:
        """A chunk of rows at a time."""
        return (self._residuals(*block) for block in self._blocks_kept or self._blocks(batch))


def _rows_to_fit(batch: Batch) -> Batch:
    """A part of a very large table is enough: the coefficients' error then adds about 2% to the variance of a test."""
    count = max(_ALWAYS_FITTED_ROWS, round(100 * math.sqrt(batch.row_count)))
    if count >= batch.row_count:
        return batch
    chosen = np.sort(np.random.default_rng(0).choice(batch.row_count, count, replace=False))
    return batch._replace(rows=chosen if isinstance(batch.rows, slice) else batch.rows[chosen], row_count=count)
