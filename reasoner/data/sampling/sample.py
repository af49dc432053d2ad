"""A sample of a model's observed nodes, and the files that it can be saved as."""

import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reasoner import limits
from reasoner.data.extras import require
from reasoner.data.reading.numbers import POINT, number
from reasoner.data.sampling.linear import LinearModel
from reasoner.data.sampling.tables import TableModel
from reasoner.engine.engine import Engine
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.names import spreadsheet_cell
from reasoner.job import current_job
from reasoner.system.files import write_whole

_CELLS_AT_ONCE, _LEAST_ROWS_UNDER_SELECTION = 2**21, 1024
# Selection is judged too strict only once this many rows have been drawn.
_FAIR_TRIAL_ROWS = 100_000
_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
_GZIP_WINDOW = 31


def draw_sample(engine: Engine, count: int, seed: int | None) -> tuple[Any, list[str]]:
    """A data frame, and notes on it."""
    engine.check()
    graph, chance, job = engine.graph, np.random.default_rng(seed), current_job()
    if not graph.observed:
        raise ReasonerError("the model has no observed node", "A sample has a column for each one.")
    if (cells := count * len(graph.observed)) > limits.SAMPLED_CELLS:
        cause = f"a sample may have {limits.SAMPLED_CELLS:,} cells, and this one would have {cells:,}"
        raise LimitError(cause, "Draw several smaller samples, each with its own seed.")
    model = TableModel(engine) if graph.tables.rows else LinearModel(engine, chance)
    pieces, kept, drawn = [model.draw(0, chance)[list(graph.observed)]], 0, 0
    while kept < count:
        job.report(f"sampling: row {kept:,} of {count:,}")
        wanted = max(2 * (count - kept), _LEAST_ROWS_UNDER_SELECTION) if graph.selected else count - kept
        rows = min(wanted, _CELLS_AT_ONCE // len(graph.labels) + 1)
        pieces.append(model.draw(rows, chance)[list(graph.observed), : count - kept])
        kept, drawn = kept + pieces[-1].shape[1], drawn + rows
        if kept < count and drawn > max(kept * limits.SAMPLING_ATTEMPTS, _FAIR_TRIAL_ROWS):
            cause = (
                f"selection on {graph.spell_nodes(graph.selected)} keeps under one row in {limits.SAMPLING_ATTEMPTS:,}"
            )
            raise LimitError(cause, "Make selection more likely.")
    columns = {
        graph.labels[node]: model.column(node, np.concatenate([piece[position] for piece in pieces]))
        for position, node in enumerate(graph.observed)
    }
    frame = pd.DataFrame(dict(enumerate(columns.values())), copy=False)
    frame.columns = pd.Index(list(columns), tupleize_cols=False)
    frame.attrs["beta"] = model.random_coefficients
    notes = []
    if isinstance(model, LinearModel) and not model.is_standardised and not graph.cycle:
        notes.append("the coefficients are too large for variables of variance 1, so the noise has that variance.")
    return frame, notes


def _text(cell: object) -> str:
    """No spreadsheet can take it for a formula. A negative number is none."""
    text = str(cell)
    return text if number(text, POINT) is not None else spreadsheet_cell(text)


def csv_pieces(frame: Any, separator: str = ",") -> Iterator[str]:
    frame = frame.set_axis(list(map(_text, frame.columns)), axis=1)
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.rename_categories(_text)
    step = _CELLS_AT_ONCE // 8 // len(frame.columns) + 1
    for first in range(0, max(len(frame), 1), step):
        current_job().report(f"writing: row {first:,} of {len(frame):,}")
        yield frame[first : first + step].to_csv(sep=separator, index=False, header=not first, lineterminator="\n")


def _gzipped(pieces: Iterator[bytes]) -> Iterator[bytes]:
    compressor = zlib.compressobj(wbits=_GZIP_WINDOW)
    yield from map(compressor.compress, pieces)
    yield compressor.flush()


def save_sample(frame: Any, path: Path) -> None:
    is_gzipped = path.suffix.lower() == ".gz"
    ending = Path(path.stem if is_gzipped else path).suffix.lower()
    if ending == ".parquet" and not is_gzipped:
        require("pyarrow", "a Parquet file")
        frame.rename(columns=str).to_parquet(content := io.BytesIO(), index=False)
        write_whole(path, content.getvalue())
    elif ending in _SEPARATORS or not ending:
        pieces = map(str.encode, csv_pieces(frame, _SEPARATORS.get(ending, ",")))
        write_whole(path, _gzipped(pieces) if is_gzipped else pieces)
    else:
        raise ReasonerError("the ending names no kind of table", "Use .csv, .tsv, .csv.gz or .parquet.", str(path))
