"""Tests for categories: a table of X by Y in each stratum, which is one combination of the given variables.

The tables of many pairs are handled together, as lists of their filled cells, so sparse ones cost little.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, gammaln, xlogy

from reasoner.data.column import Array, Column, renumbered, strata, tally
from reasoner.data.methods.outcome import LIKELIHOOD_RATIO, MORE_THAN_CHANCE, PEARSON, TREND, Batch, Outcome

_ROWS_AT_ONCE = _TERMS_AT_ONCE = 2**21


class Margins(NamedTuple):
    """The totals of the rows, or of the columns, of many tables. Those of one table are together."""

    totals: Array
    table: Array
    # For each filled cell, the total of its own row or column.
    of_cell: Array


class Tables:
    """One table for each pair and each stratum."""

    def __init__(self, pairs: list[tuple[Column, Column]], batch: Batch, stratum: Array, stratum_count: int) -> None:
        self.pair_count, self.stratum_count = len(pairs), stratum_count
        self.count = len(pairs) * stratum_count
        width = max(len(column.levels) for pair in pairs for column in pair)
        cells, counts, last_x, row_starts = [], [], None, stratum
        for number, (x, y) in enumerate(pairs):
            if x is not last_x:
                last_x, row_starts = x, (stratum * width + x.values[batch.rows]) * width
            filled, observed = tally(row_starts + y.values[batch.rows], stratum_count * width**2)
            cells.append(filled + number * stratum_count * width**2)
            counts.append(observed)
        self.observed = np.concatenate(counts).astype(float)
        self.table, inside = np.divmod(np.concatenate(cells), width**2)
        self.totals = self.by_table(self.table, self.observed)
        self.pairs, self.levels = pairs, np.divmod(inside, width)
        self.rows, self.columns = (self._margins(level, width) for level in self.levels)
        self.heights, self.widths = (self.by_table(margins.table) for margins in (self.rows, self.columns))
        self.expected = self.rows.of_cell * self.columns.of_cell / self.totals[self.table]

    def _margins(self, level: Array, width: int) -> Margins:
        line, count = renumbered(self.table * width + level, self.count * width)
        totals, table = np.bincount(line, self.observed), np.zeros(count, np.intp)
        table[line] = self.table
        return Margins(totals, table, totals[line])

    def by_table(self, table: Array, values: Array | None = None) -> Array:
        return np.bincount(table, values, self.count)

    def by_pair(self, of_tables: Array) -> Array:
        """The sums over the strata in which both variables vary. The others say nothing."""
        varies = (self.heights > 1) & (self.widths > 1)
        sums: Array = (of_tables * varies).reshape(self.pair_count, self.stratum_count).sum(axis=1)
        return sums

    def outcomes(self, method: str, n: int, statistic: Array, freedom: Array, p: Array) -> Iterator[Outcome]:
        informative = self.by_pair(self.totals)
        largest_possible = self.by_pair(self.totals * (np.minimum(self.heights, self.widths) - 1))
        # Taking off what chance alone gives keeps a sparse table from showing an effect that is not there.
        effect = np.sqrt(np.clip((statistic - freedom) / np.maximum(largest_possible, 1), 0, 1))
        fields = np.column_stack([p, effect, statistic, freedom, informative, largest_possible]).tolist()
        return (Outcome(method, n, *values) if values[-1] else Outcome(method, n) for values in fields)


def _tables(batch: Batch) -> Iterator[Tables]:
    stratum, count = strata(batch.given, batch.rows, batch.row_count)
    most_cells = min(batch.row_count, count * max(len(x.levels) * len(y.levels) for x, y in batch.pairs))
    step = max(_ROWS_AT_ONCE // most_cells, 1)
    for first in range(0, len(batch.pairs), step):
        yield Tables(list(batch.pairs[first : first + step]), batch, stratum, count)


def pearson_tests(batch: Batch) -> Iterator[Outcome]:
    """Pearson's chi-square, summed over the strata. It raises false alarms when they hold few rows."""
    for tables in _tables(batch):
        of_tables = tables.by_table(tables.table, tables.observed**2 / tables.expected) - tables.totals
        statistic = np.maximum(tables.by_pair(of_tables), 0)
        freedom = tables.by_pair((tables.heights - 1) * (tables.widths - 1))
        yield from tables.outcomes(PEARSON, batch.row_count, statistic, freedom, chdtrc(freedom, statistic))


def likelihood_ratio_tests(batch: Batch) -> Iterator[Outcome]:
    """G, against a chi-square that has G's exact mean given the margins of each table."""
    log_factorials = gammaln(np.arange(1, batch.row_count + 2))
    for tables in _tables(batch):
        of_cells = 2 * tables.observed * np.log(tables.observed / tables.expected)
        statistic = np.maximum(tables.by_pair(tables.by_table(tables.table, of_cells)), 0)
        mean, variance = map(tables.by_pair, _moments(tables, log_factorials))
        # Where G comes from a few rare coincidences, it spreads more widely than a chi-square of its mean.
        spread = np.maximum(variance / np.maximum(2 * mean, np.finfo(float).tiny), 1)
        p = np.maximum(chdtrc(mean / spread, statistic / spread), chdtrc(np.maximum(mean, 1), statistic))
        outcomes = tables.outcomes(LIKELIHOOD_RATIO, batch.row_count, statistic, mean, p)
        yield from map(_either, outcomes, _trend_tests(tables, batch.row_count))


def _trend_tests(tables: Tables, n: int) -> Iterator[Outcome | None]:
    """Mantel's test of a trend common to the strata. It needs far fewer rows than G, but only scales have trends."""
    weights, table, totals = tables.observed, tables.table, np.maximum(tables.totals, 1)
    x, y = (level - (tables.by_table(table, weights * level) / totals)[table] for level in tables.levels)
    xx, yy, xy, squares = (tables.by_table(table, weights * term) for term in (x * x, y * y, x * y, (x * y) ** 2))
    # The exact variance is too small a yardstick for a coincidence of rare levels, and the observed one is not.
    variance = np.maximum(tables.by_pair(xx * yy / np.maximum(totals - 1, 1)), tables.by_pair(squares))
    sums = np.column_stack([*map(tables.by_pair, (xx, yy, xy, totals - 1)), variance]).tolist()
    for pair, (x_squares, y_squares, products, rows, spread) in zip(tables.pairs, sums, strict=True):
        if not spread or not all(column.is_ordered or len(column.levels) == 2 for column in pair):
            yield None
            continue
        z, correlation = products / math.sqrt(spread), products / math.sqrt(x_squares * y_squares)
        p = math.erfc(abs(z) / math.sqrt(2))
        yield Outcome(TREND, n, p, max(-1.0, min(correlation, 1.0)), z, 1.0, rows, 1 / math.sqrt(rows))


def _either(general: Outcome, trend: Outcome | None) -> Outcome:
    """Šidák's correction allows for the second look. With one 2 by 2 table there is no second look to take."""
    if trend is None or general.degrees_of_freedom < 1.5:
        return general
    least = min(general.p, trend.p)
    p = least * (2 - least)
    if trend.p < general.p and p < MORE_THAN_CHANCE:
        return trend._replace(p=p)
    return general._replace(p=p)


def _runs(lengths: Array) -> tuple[Array, Array]:
    """For runs of these lengths laid end to end: the run of each place, and the place within that run."""
    run = np.repeat(np.arange(len(lengths)), lengths)
    return run, np.arange(len(run)) - (np.cumsum(lengths) - lengths)[run]


def _pieces(sizes: Array) -> list[Array]:
    """The positions in `sizes`, cut into pieces whose sizes add up to about `_TERMS_AT_ONCE`."""
    return np.split(np.arange(len(sizes)), np.flatnonzero(np.diff(np.cumsum(sizes) // _TERMS_AT_ONCE)) + 1)


def _moments(tables: Tables, log_factorials: Array) -> tuple[Array, Array]:
    """Under independence: the mean of each table's G, and the sum of the variances of its cells' shares in G."""
    means, variances = np.zeros(tables.count), np.zeros(tables.count)
    first_columns, row_lengths = np.cumsum(tables.widths) - tables.widths, tables.widths[tables.rows.table]
    for rows in _pieces(row_lengths):
        run, place = _runs(row_lengths[rows])
        table = tables.rows.table[rows[run]]
        margins = tables.rows.totals[rows[run]], tables.columns.totals[first_columns[table] + place]
        mean, variance = _cell_moments(*margins, tables.totals[table], log_factorials)
        means += tables.by_table(table, mean)
        variances += tables.by_table(table, variance)
    return means, variances


def _cell_moments(row_totals: Array, column_totals: Array, totals: Array, log_factorials: Array) -> tuple[Array, Array]:
    """A cell's count is hypergeometric. Counts further from the mean than the `reach` have no weight worth adding."""
    expected = row_totals * column_totals / totals
    reach = 7 * np.sqrt(expected * (1 - row_totals / totals) * (1 - column_totals / totals)) + 6
    least = np.maximum(expected - reach, row_totals + column_totals - totals).clip(0).astype(np.intp)
    lengths = np.minimum(expected + reach, np.minimum(row_totals, column_totals)).astype(np.intp) - least + 1
    row, column, total = (values.astype(np.intp) for values in (row_totals, column_totals, totals))
    log_constant = log_factorials[[row, column, total - row, total - column]].sum(axis=0) - log_factorials[total]
    mean, square = np.zeros(len(totals)), np.zeros(len(totals))
    for cells in _pieces(lengths):
        run, place = _runs(lengths[cells])
        cell = cells[run]
        count = least[cell] + place
        corners = count, row[cell] - count, column[cell] - count, (total - row - column)[cell] + count
        chance = np.exp(log_constant[cell] - sum(log_factorials[corner] for corner in corners))
        deviance = 2 * (xlogy(count, count / expected[cell]) - count + expected[cell])
        mean[cells], square[cells] = np.bincount(run, chance * deviance), np.bincount(run, chance * deviance**2)
    return mean, square - mean**2
