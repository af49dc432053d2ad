"""The members of `Model` that meet data. Each imports its part when it is first called."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reasoner.api.graph_members import GraphMembers
from reasoner.api.notes import warn
from reasoner.api.question_members import Labels
from reasoner.errors import ReasonerError
from reasoner.formats.loading import Origin
from reasoner.graph.labels import NOTHING, some_nodes
from reasoner.graph.names import some
from reasoner.job import Workers, checked_count, current_job

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from reasoner.api.report import Report


class DataMembers(GraphMembers):
    _origin: Origin

    def check(
        self,
        data: Any,
        method: str = "auto",
        alpha: float = 0.05,
        max_given: int | None = None,
        basis: bool = False,
        categorical: Labels = NOTHING,
        *,
        numeric: Labels = NOTHING,
        executor: "Executor | None" = None,
    ) -> "Report":
        """Test the independencies that the model implies against data, and find what to change if some fail.

        `data` is a path, a pandas, polars or Arrow table, or a dict of columns. The default method suits numbers,
        categories and any mix, and does not assume that effects are straight lines; "linear" and "chi-square" reproduce
        other tools. `alpha` is the chance of rejecting a true model that the check aims at, however many statements it
        has. Sharp thresholds in small samples can raise it.

        The statements are the minimal implications, with at most `max_given` nodes given; or, with `basis`, one for
        each pair. `categorical` and `numeric` name nodes whose columns are to be read that way. See docs/data.md.

        >>> from reasoner import parse
        >>> model = parse("a -> b -> c")
        >>> model.check(model.sample(500, seed=1)).verdict
        'The data are consistent with the model: its only implication is not rejected.'
        """
        from reasoner.api.report import Report
        from reasoner.data.check import Settings, run_check
        from reasoner.data.reading.columns import look_alike_levels

        kinds = some_nodes(self._graph, categorical), some_nodes(self._graph, numeric)
        settings = Settings(method, alpha, checked_count("max_given", max_given), bool(basis), *kinds)
        workers = current_job().workers if executor is None else Workers(lambda: executor)
        check = run_check(self._engine, data, settings, workers)
        warn(look_alike_levels(check.columns))
        return Report(check, self._origin)

    def sample(self, n: int, seed: int | None = None) -> Any:
        """A pandas data frame of `n` rows, with a column for each observed node. The same seed gives the same rows.

        They come from the probability tables. Without tables they come from a linear model, whose coefficients are the
        edges' `beta` attributes, or else random; the frame's `attrs["beta"]` has the random ones.

        >>> from reasoner import parse
        >>> parse("a -> b [beta=0.5]").sample(100_000, seed=1).corr().round(1).loc["a", "b"].item()
        0.5
        """
        from reasoner.data.sampling.sample import draw_sample

        if not hasattr(n, "__index__") or n < 0:
            raise ReasonerError(f"n cannot be {n!r}", "Pass the number of rows, as a whole number.")
        frame, notes = draw_sample(self._engine, int(n), checked_count("seed", seed))
        warn(notes)
        return frame

    def sample_pieces(self, n: int, seed: int | None = None) -> Iterator[str]:
        """What `sample` gives, as the lines of a CSV file. A note gives any random coefficients.

        >>> from reasoner import parse
        >>> "".join(parse("a; P(a) = 1").sample_pieces(2))
        'a\\ntrue\\ntrue\\n'
        """
        from reasoner.data.sampling.sample import csv_pieces

        return current_job().lazily(csv_pieces(self._noted_sample(n, seed)))

    def save_sample(self, path: str | PathLike[str], n: int, seed: int | None = None) -> None:
        """Write what `sample` gives as .csv, .tsv, .csv.gz or .parquet. A note gives any random coefficients.

        >>> import pathlib, reasoner, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     reasoner.parse("a -> b [beta=0.5]").save_sample(pathlib.Path(folder, "rows.csv"), 10)
        ...     len(pathlib.Path(folder, "rows.csv").read_text().splitlines())
        11
        """
        from reasoner.data.sampling.sample import save_sample
        from reasoner.formats.saving import protect_the_model

        protect_the_model(self._origin, Path(path))
        save_sample(self._noted_sample(n, seed), Path(path))

    def _noted_sample(self, n: int, seed: int | None) -> Any:
        frame = self.sample(n, seed)
        if coefficients := [f"{edge} {beta:.2f}" for edge, beta in frame.attrs["beta"].items()]:
            warn([f"edges without a beta got random coefficients: {some(coefficients, 40)}."])
        return frame
