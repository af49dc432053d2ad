"""Runs the right test on each statement, and corrects for their number."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

import numpy as np

from reasoner.data.column import Column, complete_rows
from reasoner.data.methods.contingency import likelihood_ratio_tests, pearson_tests
from reasoner.data.methods.linear import partial_correlation_tests
from reasoner.data.methods.outcome import (
    LIKELIHOOD_RATIO,
    PARTIAL_CORRELATION,
    PEARSON,
    RESIDUAL_CORRELATION,
    Batch,
    Outcome,
)
from reasoner.data.methods.residuals import residual_tests
from reasoner.data.statements import Statement
from reasoner.graph.graph import Nodes
from reasoner.job import Workers, current_job
from reasoner.system.parallel import in_parallel

AUTO = "auto"
METHODS = (AUTO, PARTIAL_CORRELATION, PEARSON)

_TESTS: dict[str, Callable[[Batch], Iterator[Outcome]]] = {
    PARTIAL_CORRELATION: partial_correlation_tests,
    RESIDUAL_CORRELATION: residual_tests,
    PEARSON: pearson_tests,
    LIKELIHOOD_RATIO: likelihood_ratio_tests,
}
# Every step that a worker takes is sent the table, so there are few of them.
_SHARED_STEPS = 16
# Workers that nobody asked for by number are not worth a copy each of a larger table.
_BYTES_WORTH_COPYING = 2**24
# Each thread has working arrays as long as the table.
_MOST_THREADS = 6


class Group(NamedTuple):
    """Statements that share their test, their given nodes and their rows, and so most of their work."""

    method: str
    given: Nodes
    # The nodes, beyond the given ones, whose missing values cost the group rows.
    incomplete: Nodes


class Plan(NamedTuple):
    columns: Mapping[int, Column]
    steps: Sequence[Sequence[tuple[Group, list[Statement]]]]

    def run(self, step: int) -> list[Outcome]:
        return [outcome for group, statements in self.steps[step] for outcome in self._test(group, statements)]

    def _test(self, group: Group, statements: list[Statement]) -> Iterator[Outcome]:
        columns = self.columns
        current_job().check()
        rows = complete_rows(columns[node] for node in group.given + group.incomplete)
        count = len(columns[statements[0].x].values[rows])
        if count < 2:
            return iter([Outcome(group.method, count)] * len(statements))
        pairs = [(columns[x], columns[y]) for x, y, _ in statements]
        return _TESTS[group.method](Batch(pairs, [columns[node] for node in group.given], rows, count))


def _groups(
    statements: Sequence[Statement], columns: Mapping[int, Column], method: str
) -> dict[Group, list[Statement]]:
    numbers = {node for node, column in columns.items() if not column.is_categorical}
    incomplete = {node for node, column in columns.items() if column.missing_count}
    groups = defaultdict(list)
    for statement in statements:
        x, y, given = statement
        test = method
        if method == AUTO:
            test = LIKELIHOOD_RATIO if numbers.isdisjoint((x, y, *given)) else RESIDUAL_CORRELATION
        groups[Group(test, given, tuple(incomplete.intersection((x, y))))].append(statement)
    return groups


def outcomes_of(
    statements: Sequence[Statement], columns: Mapping[int, Column], method: str, workers: Workers | None = None
) -> dict[Statement, Outcome]:
    groups = list(_groups(statements, columns, method).items())
    is_large = sum(column.values.nbytes for column in columns.values()) > _BYTES_WORTH_COPYING
    if workers and workers.after_seconds and is_large:
        workers = None
    count = min(len(groups), _SHARED_STEPS) if workers else len(groups)
    plan, job = Plan(columns, [groups[step::count] for step in range(count)]), current_job()
    outcomes: dict[Statement, Outcome] = {}
    with closing(_in_threads(plan) if is_large and not workers else _with_workers(plan, workers)) as results:
        for step in plan.steps:
            job.report(f"testing: {len(outcomes):,} of {len(statements):,} statements done")
            outcomes.update(zip((one for _, members in step for one in members), next(results), strict=True))
    return outcomes


def _with_workers(plan: Plan, workers: Workers | None) -> Generator[list[Outcome], None, None]:
    for step, done in enumerate(in_parallel(plan, Plan.run, len(plan.steps), workers)):
        yield plan.run(step) if done is None else done


def _in_threads(plan: Plan) -> Generator[list[Outcome], None, None]:
    """The threads that NumPy would use for linear algebra do far more with a whole step each, and share the table."""
    from threadpoolctl import threadpool_info, threadpool_limits

    count, job = min([_MOST_THREADS, *(library["num_threads"] for library in threadpool_info())]), current_job()

    def run(step: int) -> list[Outcome]:
        with job:
            return plan.run(step)

    with threadpool_limits(1), ThreadPoolExecutor(count) as threads:
        yield from threads.map(run, range(len(plan.steps)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values: the chance that any true statement falls below a level is at most that level."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1)).clip(max=1)
    values: list[float] = adjusted.tolist()
    return values
