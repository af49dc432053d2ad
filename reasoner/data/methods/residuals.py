"""The generalised covariance measure (Shah and Peters, 2020), for numbers and for a mix of numbers and categories.

X and Y are each regressed on the given variables. If they are independent given those, the products of their
residuals have mean zero, however the effects are shaped. That holds for any *feature* of X and of Y, so several are
tried: a dependence in the shape of a U has no straight part.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr

from reasoner.data.column import Array, Column, Rows
from reasoner.data.methods.misfit import neighbourhoods, without_misfit
from reasoner.data.methods.outcome import RESIDUAL_CORRELATION, Batch, Outcome
from reasoner.data.methods.regression import NEGLIGIBLE, Standardised, chunks, inverse
from reasoner.data.methods.regressors import Regressors

# The shares of the chance of a false alarm that go to the trends of the two variables, and to each one's bend.
_TREND_WEIGHT, _BEND_WEIGHT = 0.7, 0.15
# Normal scores resist outliers, so the numbers themselves are used only if they leave clearly less unexplained.
_CLEARLY_LESS = 0.9
_CHANCE = 0.01
_FEATURES_AT_ONCE = 512
_LEAST_DEGREES_OF_FREEDOM = 2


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
        varying = [position for position in self.positions if unexplained[position] > NEGLIGIBLE]
        if self.column.is_categorical:
            return varying, []
        number, score, bend = self.positions
        if number not in varying or score not in varying:
            return [], []
        trend = number if unexplained[number] < _CLEARLY_LESS * unexplained[score] else score
        return [trend], [bend] if bend in varying else []


class Comparison(NamedTuple):
    """Each entry compares the residuals of two features."""

    correlations: Array
    t_values: Array
    # The standard error of each correlation's Fisher's z.
    errors: Array
    # For each feature, the share of its variance that the given variables leave.
    unexplained: Array
    degrees_of_freedom: int


def _compare(batch: Batch, regressors: Regressors, features: Sequence[Features]) -> Comparison | None:
    """None if the regression leaves too few rows."""

    def blocks() -> Iterator[tuple[Array, Array]]:
        for rows in chunks(batch):
            values = np.concatenate([feature.at(rows) for feature in features], dtype=float)
            yield regressors.at(rows, values.shape[1]), values

    n, size = batch.row_count, features[-1].positions.stop
    gram, cross, squares = np.zeros((regressors.size,) * 2), np.zeros((regressors.size, size)), np.zeros(size)
    for design, values in blocks():
        gram += design @ design.T
        cross += design @ values.T
        squares += np.einsum("ij,ij->i", values, values)
    gram_inverse, rank = inverse(gram)
    coefficients, freedom = gram_inverse @ cross, n - rank - 1
    if freedom < _LEAST_DEGREES_OF_FREEDOM:
        return None
    variation = squares - cross[0] ** 2 / n

    products, squared_products, spreads = np.zeros((size, size)), np.zeros((size, size)), np.zeros_like(cross)
    divisions = neighbourhoods(batch, size)
    for design, values in blocks():
        residuals = values - coefficients.T @ design
        for division in divisions:
            division.add(residuals)
        products += residuals @ residuals.T
        residuals **= 2
        squared_products += residuals @ residuals.T
        spreads += design @ residuals.T
    # The products' own spread is too small where two rare categories happen never to meet. The spread that
    # independence predicts, from each residual's variance at each row, is not; so the larger is taken.
    predicted = spreads.T @ gram_inverse @ spreads
    variance = (np.maximum(squared_products, predicted) - products**2 / n) * n / freedom
    left, deviation = products.diagonal(), np.sqrt(variance.clip(0))
    products = without_misfit(products, deviation, divisions)
    with np.errstate(divide="ignore", invalid="ignore"):
        lengths = np.sqrt(np.outer(left, left))
        correlations = (products / lengths).clip(-1, 1)
        errors = np.maximum(deviation / lengths / np.sqrt(1 + correlations**2), 1 / math.sqrt(freedom))
        unexplained = np.where(variation > NEGLIGIBLE * squares, left / variation, 0)
        return Comparison(correlations, products / deviation, errors, unexplained, freedom)


def _outcome(x: Features, y: Features, comparison: Comparison, n: int) -> Outcome:
    """The most telling pair of features decides. Šidák's correction allows for the others that were tried."""
    (x_trends, x_bends), (y_trends, y_bends) = (side.trends_and_bends(comparison.unexplained) for side in (x, y))
    kinds = (x_trends, y_trends, _TREND_WEIGHT), (x_bends, y_trends, _BEND_WEIGHT), (x_trends, y_bends, _BEND_WEIGHT)
    tried = [(a, b, weight / len(of_x) / len(of_y)) for of_x, of_y, weight in kinds for a in of_x for b in of_y]
    if not tried:
        return Outcome(RESIDUAL_CORRELATION, n)
    x_features, y_features, weights = map(np.array, zip(*tried, strict=True))
    t_values, freedom = comparison.t_values[x_features, y_features], comparison.degrees_of_freedom
    with np.errstate(divide="ignore"):
        p_values = -np.expm1(np.log1p(-2 * stdtr(freedom, -np.abs(t_values))) * weights.sum() / weights)
    ranked, p = np.lexsort((-np.abs(t_values), p_values)), p_values.min()
    # The effect is that of a trend, unless a bend is more than chance.
    best = next(one for one in ranked if p < _CHANCE or one < len(x_trends) * len(y_trends))
    a, b, _ = tried[best]
    effect, error = comparison.correlations[a, b], comparison.errors[a, b]
    # Only a trend between numbers, or between two levels, has a direction that a reader can name.
    if len(x_trends) > 1 or len(y_trends) > 1 or a in x_bends or b in y_bends:
        effect = abs(effect)
    fields = p, effect, t_values[best], freedom, freedom, error
    return Outcome(RESIDUAL_CORRELATION, n, *map(float, fields))


def _groups(batch: Batch) -> Iterator[tuple[list[tuple[Column, Column]], dict[Column, Features]]]:
    """The pairs in order, in groups whose features are few enough to compare all at once."""
    pairs: list[tuple[Column, Column]] = []
    features: dict[Column, Features] = {}
    size = 0
    for pair in batch.pairs:
        if size > _FEATURES_AT_ONCE:
            yield pairs, features
            pairs, features, size = [], {}, 0
        pairs.append(pair)
        for column in pair:
            if column not in features:
                features[column] = Features(column, batch.rows, size)
                size = features[column].positions.stop
    yield pairs, features


def residual_tests(batch: Batch) -> Iterator[Outcome]:
    regressors, n = Regressors(batch), batch.row_count
    for pairs, features in _groups(batch):
        comparison = _compare(batch, regressors, list(features.values()))
        for x, y in pairs:
            yield _outcome(features[x], features[y], comparison, n) if comparison else Outcome(RESIDUAL_CORRELATION, n)
