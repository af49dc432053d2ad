"""What `Model.check` returns."""

import io
import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from reasoner.data import figures, wording
from reasoner.data.check import Check, Finding, GlobalTest
from reasoner.data.edits import Ranking, rank_edits
from reasoner.data.methods.outcome import Outcome
from reasoner.errors import ReasonerError
from reasoner.formats.loading import Origin
from reasoner.job import checked_count, current_job
from reasoner.render import drawing, json
from reasoner.render.lines import csv_line
from reasoner.system.files import write_whole

_COLUMNS = [
    "x",
    "y",
    "given",
    "method",
    "n",
    "effect",
    "low",
    "high",
    "statistic",
    "degrees_of_freedom",
    "p",
    "adjusted_p",
    "rejected",
    "too_few_rows",
]
_PLOTTED = 30
_PLOT_FORMATS = ("svg", "png", "pdf")


@dataclass(frozen=True)
class StatementTest:
    """The test of one statement, on `n` rows. `effect` is NaN, and `p` is 1, if the rows left nothing to test."""

    x: Hashable
    y: Hashable
    given: frozenset[Hashable]
    method: str
    n: int
    effect: float
    p: float
    adjusted_p: float
    rejected: bool
    too_few_rows: bool
    statistic: float = field(repr=False)
    degrees_of_freedom: float = field(repr=False)
    _outcome: Outcome = field(repr=False, compare=False)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for the effect."""
        return self._outcome.interval()


class Suggestion(NamedTuple):
    """An edge that the model should perhaps have. `action` is "add", or "reverse" if it has the opposite one now.

    `resolves` is the number of rejections that it would remove. `remaining` is the number that a check of the edited
    model finds, or None if that was not tried.
    """

    edge: tuple[Hashable, str, Hashable]
    resolves: int
    action: str
    remaining: int | None


class Report:
    """A model's implications, each tested against data. It iterates over the tests, the worst first.

    >>> from reasoner import parse
    >>> data = parse("a -> b -> c <- a").sample(500, seed=1)
    >>> report = parse("a -> b -> c").check(data)
    >>> report.consistent, [(test.x, test.y, test.rejected) for test in report], report.suggestions[0].resolves
    (False, [('a', 'c', True)], 1)
    """

    def __init__(self, check: Check, origin: Origin) -> None:
        self._check, self._origin, self._job = check, origin, current_job()

    @property
    def consistent(self) -> bool:
        """Whether no statement is rejected. That does not prove the model."""
        return not self._check.rejected

    @property
    def verdict(self) -> str:
        """The report's first sentence."""
        return wording.verdict(self._check)

    @property
    def global_test(self) -> GlobalTest | None:
        """With `basis=True` on a plain DAG, Shipley's test: `c`, `degrees_of_freedom` and `p`."""
        return self._check.global_test

    @property
    def columns(self) -> dict[Hashable, str]:
        """How each node's column was read: as "numbers" or as "categories"."""
        labels = self._check.graph.labels
        return {labels[node]: column.kind for node, column in self._check.columns.items()}

    @cached_property
    def _ranking(self) -> Ranking:
        with self._job:
            return rank_edits(self._check)

    @property
    def suggestions(self) -> list[Suggestion]:
        """The single edits that would remove rejections, the best first. They are worked out on first use."""
        label_edge = self._check.graph.label_edge
        return [Suggestion(label_edge(edge), n, action, left) for action, edge, n, left in self._ranking.edits]

    def __len__(self) -> int:
        return len(self._check.findings)

    def __bool__(self) -> bool:
        return self.consistent

    def __iter__(self) -> Iterator[StatementTest]:
        return map(self._test, self._check.findings)

    def _test(self, finding: Finding) -> StatementTest:
        graph, ((x, y, given), outcome, adjusted_p, rejected) = self._check.graph, finding
        return StatementTest(
            x=graph.labels[x],
            y=graph.labels[y],
            given=graph.label_set(given),
            method=outcome.method,
            n=outcome.n,
            effect=outcome.effect,
            p=outcome.p,
            adjusted_p=adjusted_p,
            rejected=rejected,
            too_few_rows=finding.is_inconclusive,
            statistic=outcome.statistic,
            degrees_of_freedom=outcome.degrees_of_freedom,
            _outcome=outcome,
        )

    def _records(self) -> Iterator[dict[str, Any]]:
        for test in self:
            values = vars(test) | dict(zip(("low", "high"), test.interval, strict=True))
            yield {name: values[name] for name in _COLUMNS}

    def to_frame(self) -> Any:
        """A pandas data frame, with a row for each test. `low` and `high` bound the effect's 95% interval."""
        import pandas

        return pandas.DataFrame(list(self._records()), columns=_COLUMNS)

    def _named_records(self) -> Iterator[dict[str, Any]]:
        graph = self._check.graph
        for ((x, y, given), *_), record in zip(self._check.findings, self._records(), strict=True):
            yield _finite(record) | {"x": graph.names[x], "y": graph.names[y], "given": given}

    def csv_pieces(self) -> Iterator[str]:
        """The lines of `to_frame` as CSV. No name in it can be taken for a formula."""
        yield csv_line(_COLUMNS)
        for record in self._named_records():
            yield csv_line((record | {"given": self._check.graph.spell_nodes(record["given"])}).values())

    def json(self) -> dict[str, Any]:
        """All that the report holds, as `--json` prints it."""
        check, graph, ranking = self._check, self._check.graph, self._ranking
        columns = {
            graph.names[node]: {
                "column": column.heading,
                "read_as": column.kind,
                "levels": list(column.levels),
                "missing": column.missing_count,
            }
            for node, column in check.columns.items()
        }
        return {
            "kind": "check",
            "consistent": self.consistent,
            "verdict": self.verdict,
            "rows": check.row_count,
            "alpha": check.settings.alpha,
            "tests": [record | {"given": json.names(graph, record["given"])} for record in self._named_records()],
            "global_test": self.global_test and _finite(self.global_test._asdict()),
            "suggestions": [edit._asdict() | {"edge": json.edges(graph, [edit.edge])[0]} for edit in ranking.edits],
            "all_edits_tried": ranking.is_exhaustive,
            "columns": columns,
        }

    def draw(self, format: str = "dot") -> str | bytes:
        """The graph with the best edit marked: text for dot, mermaid and svg; bytes for png and pdf."""
        return drawing.draw(figures.graph_with_best_edit(self._check, self._ranking), format)

    def save_picture(self, path: str | PathLike[str]) -> None:
        """Write what `draw` gives, in the format that the file's ending names."""
        drawing.save_picture(Path(path), self.draw, self._origin)

    def plot(self, limit: int | None = None) -> Any:
        """A matplotlib figure of the worst statements' effects and intervals: 30 of them, or `limit`."""
        limit = self._job.limit if limit is None else checked_count("limit", limit)
        tested = [finding for finding in wording.worst_first(self._check) if finding.outcome.could_be_tested]
        if not (shown := tested[: _PLOTTED if limit is None else limit]):
            raise ReasonerError("no statement was tested, so there is nothing to plot", self.verdict)
        return figures.effects_plot(self._check, shown)

    def save_plot(self, path: str | PathLike[str]) -> None:
        """Write `plot` as SVG, PNG or PDF."""
        format, content = Path(path).suffix.lower().removeprefix("."), io.BytesIO()
        if format not in _PLOT_FORMATS:
            raise ReasonerError("the ending names no kind of plot", "Use .svg, .png or .pdf.", str(path))
        self.plot().savefig(content, format=format, dpi=200)
        write_whole(Path(path), content.getvalue())

    def __repr__(self) -> str:
        return wording.as_text(wording.sections(self._check, self._ranking, self._job.limit))

    def _repr_html_(self) -> str:
        return wording.as_html(wording.sections(self._check, self._ranking, self._job.limit, names_options=False))


def _finite(record: dict[str, Any]) -> dict[str, Any]:
    """JSON has no NaN and no infinity."""
    return {
        key: None if isinstance(value, float) and not math.isfinite(value) else value for key, value in record.items()
    }
