"""A model, tested against data."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

from scipy.special import chdtrc

from reasoner.data.column import CATEGORIES, NUMBERS, Column
from reasoner.data.methods.outcome import PARTIAL_CORRELATION, PEARSON, Outcome
from reasoner.data.reading.columns import read_columns
from reasoner.data.statements import Statement, implications
from reasoner.data.testing import METHODS, holm, outcomes_of
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Graph, Nodes
from reasoner.job import Workers


class Settings(NamedTuple):
    method: str
    alpha: float
    max_given: int | None
    basis: bool
    categorical: Nodes
    numeric: Nodes


class Finding(NamedTuple):
    statement: Statement
    outcome: Outcome
    adjusted_p: float
    rejected: bool

    @property
    def is_inconclusive(self) -> bool:
        """Whether it passed, but on too few rows for that to mean anything."""
        return self.outcome.is_weak and not self.rejected


class GlobalTest(NamedTuple):
    """Shipley's test of a whole basis set, by Fisher's C."""

    c: float
    degrees_of_freedom: int
    p: float


@dataclass(frozen=True, eq=False)
class Check:
    engine: Engine
    settings: Settings
    columns: Mapping[int, Column]
    outcomes: Mapping[Statement, Outcome]

    @property
    def graph(self) -> Graph:
        return self.engine.graph

    @property
    def row_count(self) -> int:
        return len(next(iter(self.columns.values())).values)

    @cached_property
    def findings(self) -> list[Finding]:
        """The worst first. Many rows can make several p-values 0, and then the larger effect is the worse."""
        ranked = sorted(self.outcomes.items(), key=lambda entry: severity(entry[1]))
        adjusted = holm([outcome.p for _, outcome in ranked])
        return [Finding(*entry, p, p <= self.settings.alpha) for entry, p in zip(ranked, adjusted, strict=True)]

    @cached_property
    def rejected(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.rejected]

    @cached_property
    def inconclusive(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_inconclusive]

    @property
    def global_test(self) -> GlobalTest | None:
        """Only for the basis of a plain DAG are the tests known to be independent of each other."""
        p_values = [outcome.p for outcome in self.outcomes.values() if outcome.could_be_tested]
        if not (self.settings.basis and p_values and self.graph.is_plain_dag):
            return None
        c = -2 * sum(map(math.log, p_values)) if all(p_values) else math.inf
        return GlobalTest(abs(c), 2 * len(p_values), float(chdtrc(2 * len(p_values), abs(c))))


def severity(outcome: Outcome) -> tuple[float, float]:
    return outcome.p, -abs(outcome.effect) if outcome.could_be_tested else 1.0


def run_check(engine: Engine, data: Any, settings: Settings, workers: Workers | None) -> Check:
    if settings.method not in METHODS:
        raise ReasonerError(f"unknown method {settings.method!r}", f"Use one of: {', '.join(METHODS)}.")
    if not isinstance(settings.alpha, Real) or not 0 < settings.alpha < 1:
        raise ReasonerError(f"alpha cannot be {settings.alpha!r}", "Use a number between 0 and 1, such as 0.05.")
    if not engine.graph.observed:
        raise ReasonerError("the model has no observed node", "A check needs nodes that are not latent or selected.")
    kinds = _kinds(engine.graph, settings)
    statements = implications(engine, settings.max_given, settings.basis)
    columns = read_columns(engine.graph, data, kinds)
    return Check(engine, settings, columns, outcomes_of(statements, columns, settings.method, workers))


def _kinds(graph: Graph, settings: Settings) -> dict[int, str]:
    """How the settings say that each node is to be read."""
    numeric = graph.observed if settings.method == PARTIAL_CORRELATION else settings.numeric
    categorical = graph.observed if settings.method == PEARSON else settings.categorical
    for node in sorted(set(numeric).intersection(categorical)):
        mend = "The method linear takes every column as numbers, and chi-square as categories. The default takes both."
        raise ReasonerError(f"'{graph.spelled[node]}' is to be read both as numbers and as categories", mend)
    return dict.fromkeys(numeric, NUMBERS) | dict.fromkeys(categorical, CATEGORIES)
