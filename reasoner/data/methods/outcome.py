"""What every statistical test takes and gives."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from reasoner.data.column import Column, Rows

PARTIAL_CORRELATION, RESIDUAL_CORRELATION, U_SHAPE = "linear", "residual", "U-shape"
PEARSON, LIKELIHOOD_RATIO, TREND = "chi-square", "G", "trend"
# Where several tests share a statement, the effect is the usual one's, unless the p-value is below this.
MORE_THAN_CHANCE = 0.1

_STRONG_EFFECT = 0.5
_CONFIDENCE = 0.95


class Batch(NamedTuple):
    """Pairs of columns to test with the same columns given, on the same rows."""

    pairs: Sequence[tuple[Column, Column]]
    given: Sequence[Column]
    rows: Rows
    row_count: int


class Outcome(NamedTuple):
    """The effect is a partial correlation for numbers, Cramér's V for categories, and NaN if there was no test."""

    method: str
    n: int
    p: float = 1.0
    effect: float = math.nan
    statistic: float = math.nan
    degrees_of_freedom: float = 0.0
    # The rows that say something, once the given variables have had their share.
    informative_rows: float = 0.0
    # For a correlation, the standard error of its Fisher's z. For Cramér's V, what the excess of the statistic over
    # its degrees of freedom is divided by.
    scale: float = math.nan

    @property
    def is_of_categories(self) -> bool:
        return self.method in (PEARSON, LIKELIHOOD_RATIO)

    @property
    def could_be_tested(self) -> bool:
        return not math.isnan(self.effect)

    @property
    def is_weak(self) -> bool:
        """Whether the test would miss even a strong dependence more than one time in five, at the 5% level."""
        freedom = max(self.degrees_of_freedom, 1) if self.is_of_categories else 1
        needed_noncentrality = 4.3 + 2.5 * math.sqrt(2 * freedom)  # Within a few percent of the exact one.
        return self.informative_rows * _STRONG_EFFECT**2 < needed_noncentrality

    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for the effect."""
        from scipy.special import chdtr, chndtrinc, ndtri

        tail = (1 - _CONFIDENCE) / 2
        if not self.could_be_tested:
            return math.nan, math.nan
        if not self.is_of_categories:
            centre, margin = fisher_z(self.effect), -ndtri(tail) * self.scale
            return math.tanh(centre - margin), math.tanh(centre + margin)

        def bound(share: float) -> float:
            if chdtr(self.degrees_of_freedom, self.statistic) <= share:
                return 0.0
            noncentrality = chndtrinc(self.statistic, self.degrees_of_freedom, share)
            return min(math.sqrt(noncentrality / self.scale), 1.0)

        return bound(1 - tail), bound(tail)


def fisher_z(correlation: float) -> float:
    return math.atanh(correlation) if abs(correlation) < 1 else math.copysign(math.inf, correlation)
