"""The functions of the given variables that a regression may use: curves in each, and products of several."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.polynomial.chebyshev import chebvander
from scipy.interpolate import BSpline

from reasoner.data.column import Array, Column, Rows
from reasoner.data.methods.least_squares import Standardised
from reasoner.data.methods.outcome import Batch

# For some of the given variables, by position: the number of one of its factors. They are multiplied together.
Product = tuple[tuple[int, int], ...]

_ROWS_FOR_EACH_PRODUCT, _MOST_PRODUCTS = 12, 120
_ROWS_FOR_EACH_SPLINE, _MOST_SPLINES = 8, 30
_HIGHEST_DEGREE = 14
_CUBIC = 3


class Curve:
    """A column of numbers. Alone it enters as splines; in products, as itself and as polynomials of its ranks."""

    def __init__(self, column: Column, rows: Rows, size: int) -> None:
        self._number, self._column = Standardised.of(column, rows), column
        self._degree = min(size, _CUBIC)
        knots = _knots(column, rows, size - self._degree + 2)
        self._knots = np.pad(knots, self._degree, "edge")
        self.size = len(knots) + self._degree - 2 if len(knots) > 1 else 0
        self.factor_degrees = range(1, _HIGHEST_DEGREE)

    def alone(self, rows: Rows) -> Array:
        """B-splines add up to 1, so the first is left to the constant."""
        splines = BSpline.design_matrix(self._number.values[rows], self._knots, self._degree, extrapolate=True)
        values: Array = splines.toarray(order="F").T[1:]
        return values

    def factors(self, rows: Rows, count: int) -> Sequence[Array]:
        polynomials = chebvander(self._column.squashed_scores(rows), count).T
        return [self._number.at(rows), *polynomials[2:]]


def _knots(column: Column, rows: Rows, count: int) -> Array:
    """The least value, the greatest, and quantiles between: more of them in the tails, where curves steepen."""
    ordered = np.sort(column.values[rows])
    quantiles = (1 - np.cos(np.linspace(0, np.pi, count))) / 2
    return np.unique(ordered[np.round(quantiles * (len(ordered) - 1)).astype(int)])


class Indicators:
    """A column of categories: an indicator of each level but the most common."""

    def __init__(self, column: Column, rows: Rows) -> None:
        counts = np.bincount(column.values[rows])
        self._values, self._levels = column.values, np.argsort(-counts, kind="stable")[1 : np.count_nonzero(counts)]
        self.size = len(self._levels)
        self.factor_degrees = [1] * self.size

    def alone(self, rows: Rows) -> Array:
        indicators: Array = self._values[rows] == self._levels[:, None]
        return indicators

    def factors(self, rows: Rows, count: int) -> Sequence[Array]:
        return list(self._values[rows] == self._levels[:count, None])


class Regressors:
    """More rows allow more terms, so that what the regression misses shrinks as chance does."""

    def __init__(self, batch: Batch) -> None:
        n = batch.row_count
        curves = sum(not column.is_categorical for column in batch.given)
        size = max(1, min(round(0.7 * n**0.5), _MOST_SPLINES, n // (_ROWS_FOR_EACH_SPLINE * max(curves, 1))))
        variables = [
            Indicators(column, batch.rows) if column.is_categorical else Curve(column, batch.rows, size)
            for column in batch.given
        ]
        self._variables = [variable for variable in variables if variable.size]
        products = (
            product
            for degree in range(2, _HIGHEST_DEGREE + 1)
            for product in self._of_degree(degree, 0)
            if len(product) > 1
        )
        self._products = list(islice(products, min(n // _ROWS_FOR_EACH_PRODUCT, _MOST_PRODUCTS)))
        self._factor_count = 1 + max((factor for product in self._products for _, factor in product), default=0)
        self.size = 1 + sum(variable.size for variable in self._variables) + len(self._products)

    def _of_degree(self, degree: int, first: int) -> Iterator[Product]:
        """The products of this total degree, of the variables from `first` on."""
        if degree == 0:
            yield ()
            return
        for position, variable in enumerate(self._variables[first:], first):
            for factor, its_degree in enumerate(variable.factor_degrees):
                if its_degree <= degree:
                    yield from (
                        ((position, factor), *rest) for rest in self._of_degree(degree - its_degree, position + 1)
                    )

    def at(self, rows: Rows, row_count: int) -> Array:
        """One regressor in each row of the result. The first is the constant."""
        values, filled = np.empty((self.size, row_count)), 1
        values[0] = 1
        for variable in self._variables:
            values[filled : filled + variable.size] = variable.alone(rows)
            filled += variable.size
        factors = [variable.factors(rows, self._factor_count) for variable in self._variables if self._products]
        for regressor, product in zip(values[filled:], self._products, strict=True):
            first, second, *others = (factors[position][factor] for position, factor in product)
            np.multiply(first, second, out=regressor)
            for other in others:
                regressor *= other
        return values
