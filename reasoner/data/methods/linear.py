"""Partial correlation with Fisher's z, which assumes that every effect is a straight line."""

import math
from collections.abc import Iterator

import numpy as np

from reasoner.data.methods.least_squares import NEGLIGIBLE, Standardised, chunks, inverse
from reasoner.data.methods.outcome import PARTIAL_CORRELATION, Batch, Outcome, fisher_z


def partial_correlation_tests(batch: Batch) -> Iterator[Outcome]:
    n, given = batch.row_count, len(batch.given)
    columns = [*batch.given, *dict.fromkeys(column for pair in batch.pairs for column in pair)]
    variables = [Standardised.of(column, batch.rows) for column in columns]
    products = np.zeros((len(columns), len(columns)))
    for rows in chunks(batch):
        values = np.array([variable.at(rows) for variable in variables])
        products += values @ values.T
    partial = (products - products[:, :given] @ inverse(products[:given, :given])[0] @ products[:given]).tolist()
    positions, freedom = {column: position for position, column in enumerate(columns)}, n - given - 3
    for pair in batch.pairs:
        x, y = positions[pair[0]], positions[pair[1]]
        if freedom < 1 or min(partial[x][x], partial[y][y]) < NEGLIGIBLE * n:
            yield Outcome(PARTIAL_CORRELATION, n)
            continue
        correlation = max(-1.0, min(partial[x][y] / math.sqrt(partial[x][x] * partial[y][y]), 1.0))
        z = fisher_z(correlation) * math.sqrt(freedom)
        p = math.erfc(abs(z) / math.sqrt(2))
        yield Outcome(PARTIAL_CORRELATION, n, p, correlation, z, freedom, freedom, 1 / math.sqrt(freedom))
