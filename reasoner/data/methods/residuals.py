"""The generalised covariance measure (Shah and Peters, 2020), for numbers and for a mix of numbers and categories.

X and Y are each regressed on the given variables. If they are independent given those, the products of their
residuals have mean zero, however the effects are shaped. That holds for any *feature* of X and of Y, so several are
tried: a dependence in the shape of a U has no straight part.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr

from reasoner.data.column import Array, Column
from reasoner.data.methods.features import Features, Regression
from reasoner.data.methods.misfit import neighbourhoods, without_misfit
from reasoner.data.methods.outcome import MORE_THAN_CHANCE, RESIDUAL_CORRELATION, U_SHAPE, Batch, Outcome
from reasoner.data.methods.regressors import Regressors

# The shares of the chance of a false alarm that go to the trends of the two variables, and to each one's bend.
_TREND_WEIGHT, _BEND_WEIGHT = 0.7, 0.15
_FEATURES_AT_ONCE = 512
_LEAST_DEGREES_OF_FREEDOM = 2


class Comparison(NamedTuple):
    """Each entry compares the residuals of two features."""

    correlations: Array
    t_values: Array
    # The standard error of each correlation's Fisher's z.
    errors: Array
    degrees_of_freedom: int


def _compare(batch: Batch, regression: Regression) -> Comparison | None:
    """None if the regression leaves too few rows."""
    n, size = batch.row_count, regression.size
    freedom = n - regression.rank - 1
    if freedom < _LEAST_DEGREES_OF_FREEDOM:
        return None
    products, squared_products = np.zeros((size, size)), np.zeros((size, size))
    divisions = neighbourhoods(batch, size)
    for residuals in regression.residuals(batch):
        for division in divisions:
            division.add(residuals)
        products += residuals @ residuals.T
        residuals **= 2
        squared_products += residuals @ residuals.T
    # The products' own spread is too small where two rare categories happen never to meet. The spread that
    # independence predicts is not, so the larger is taken.
    variance = (np.maximum(squared_products, regression.products_of_variances) - products**2 / n) * n / freedom
    left, deviation = products.diagonal(), np.sqrt(variance.clip(0))
    products = without_misfit(products, deviation, [division.misfit() for division in divisions])
    # The joint misfit errs on the large side. That keeps a test safe, but would shrink the effect.
    beyond_doubt = without_misfit(products, deviation, [regression.joint_misfit] if regression.joint_misfit else [])
    with np.errstate(divide="ignore", invalid="ignore"):
        lengths = np.sqrt(np.outer(left, left))
        correlations = (products / lengths).clip(-1, 1)
        errors = np.maximum(deviation / lengths / np.sqrt(1 + correlations**2), 1 / math.sqrt(freedom))
        return Comparison(correlations, beyond_doubt / deviation, errors, freedom)


def _outcome(x: list[list[int]], y: list[list[int]], comparison: Comparison, n: int) -> Outcome:
    """The most telling pair of features decides. Šidák's correction allows for the others that were tried."""
    (x_trends, x_bends), (y_trends, y_bends) = x, y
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
    best = next(one for one in ranked if p < MORE_THAN_CHANCE or one < len(x_trends) * len(y_trends))
    a, b, _ = tried[best]
    effect, error = comparison.correlations[a, b], comparison.errors[a, b]
    # Only a trend between numbers, or between two levels, has a direction that a reader can name.
    is_a_bend = a in x_bends or b in y_bends
    if len(x_trends) > 1 or len(y_trends) > 1 or is_a_bend:
        effect = abs(effect)
    fields = p, effect, t_values[best], freedom, freedom, error
    return Outcome(U_SHAPE if is_a_bend else RESIDUAL_CORRELATION, n, *map(float, fields))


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
        regression = Regression(batch, regressors, list(features.values()))
        comparison, lines = _compare(batch, regression), regression.lines
        for x, y in pairs:
            yield _outcome(lines[x], lines[y], comparison, n) if comparison else Outcome(RESIDUAL_CORRELATION, n)
