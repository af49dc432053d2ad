"""Each kind of file, and each library's table."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reasoner.data.extras import require
from reasoner.data.reading.delimited import ROWS_ABOVE_HEADER, read_delimited
from reasoner.data.reading.matching import Matcher
from reasoner.data.reading.table import RawColumn, RawTable, refuse_summary_row
from reasoner.errors import ReasonerError
from reasoner.job import current_job
from reasoner.system.files import name_of

_STATISTICAL = {
    ".dta": "read_dta",
    ".sav": "read_sav",
    ".zsav": "read_sav",
    ".xpt": "read_xport",
    ".sas7bdat": "read_sas7bdat",
}
_NO_ANSWER = re.compile(r"(?i)refus|missing|unknown|n.t know|no (answer|response)|not appl|^(n/?a|dk)$")


def read_table(data: Any, matcher: Matcher) -> RawTable:
    if isinstance(data, str | os.PathLike):
        path = Path(data)
        current_job().check_readable(path)
        reader = _READERS.get(path.suffix.lower(), _text)
        with _reading():
            path.stat()  # A missing file is worth telling before a missing library.
            return reader(path, matcher)
    if hasattr(data, "read"):
        with _reading():
            content = data.read()
            return read_delimited(content.encode() if isinstance(content, str) else content, name_of(data), matcher)
    return _in_memory(data, matcher)


def source_name(data: Any) -> str | None:
    return os.fspath(data) if isinstance(data, str | os.PathLike) else None


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ReasonerError, MemoryError):
        raise
    except Exception as error:  # Each library has errors of its own for a damaged file.
        if isinstance(error, OSError) and error.strerror:
            raise ReasonerError(f"cannot read the file: {error.strerror}", "Check the path.") from None
        mend = "Check that the file is whole, that its ending is right, and that each quote in it is closed."
        raise ReasonerError(f"cannot read the table: {str(error).strip()}", mend) from None


def _text(path: Path, matcher: Matcher) -> RawTable:
    # A pipe can be read only once.
    return read_delimited(path if path.is_file() else path.read_bytes(), str(path), matcher)


def _parquet(path: Path, matcher: Matcher) -> RawTable:
    require("pyarrow", "a Parquet file")
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path) as file:
        names = file.schema_arrow.names
        positions = matcher.positions(names)
        return RawTable(
            {node: RawColumn(names[at], file.read([names[at]]).column(0).to_pandas()) for node, at in positions.items()}
        )


def _workbook(path: Path, matcher: Matcher) -> RawTable:
    """The sheet that names the most nodes."""
    require("python_calamine", "a spreadsheet")
    sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=object, engine="calamine", na_filter=False)
    headers = {
        name: max(rows, key=lambda row: matcher.score(map(str, row[1:])))
        for name, sheet in sheets.items()
        if (rows := list(sheet.head(ROWS_ABOVE_HEADER).itertuples()))
    }
    if not headers:
        raise ReasonerError("the workbook is empty", "It needs a header that names the nodes, and rows below it.")
    scores = {name: matcher.score(map(str, row[1:])) for name, row in headers.items()}
    best, *rivals = (name for name, score in scores.items() if score == max(scores.values()))
    row, *headings = headers[best]
    positions = matcher.positions(list(map(str, headings)))
    if rivals:
        cause = f"the sheets '{best}' and '{rivals[0]}' both have columns for the model's nodes"
        raise ReasonerError(cause, "Save the one to check as a file of its own.")
    body = sheets[best].iloc[row + 1 :]
    body = body[(body != "").any(axis=1)]
    refuse_summary_row(body, 1)
    columns = {node: RawColumn(str(headings[at]), body[at].infer_objects()) for node, at in positions.items()}
    return RawTable(columns, lambda position: f"row {body.index[position] + 1:,} of the sheet '{best}'")


def _labelled(path: Path, matcher: Matcher) -> RawTable:
    require("pyreadstat", "a Stata, SPSS or SAS file")
    import pyreadstat

    read = getattr(pyreadstat, _STATISTICAL[path.suffix.lower()])
    _, about = read(str(path), metadataonly=True)
    positions = matcher.positions(about.column_names, [label or "" for label in about.column_labels])
    names = {node: about.column_names[at] for node, at in positions.items()}
    frame, about = read(str(path), usecols=list(names.values()))
    labels = about.variable_value_labels
    return RawTable({node: _with_labels(name, frame[name], labels.get(name, {})) for node, name in names.items()})


def _with_labels(name: str, cells: Any, labels: Mapping[Any, str]) -> RawColumn:
    """These files keep codes, and labels for some. If every value has one, the column holds categories."""
    labelled, plain = cells[cells.isin(list(labels))], cells[~cells.isin(list(labels))].dropna()
    if labels and plain.empty:
        in_order = list(dict.fromkeys(labels[code] for code in sorted(labelled.unique())))
        return RawColumn(name, pd.Series(pd.Categorical(cells.map(labels), in_order, ordered=True)))
    for code in labelled.unique() if cells.dtype.kind in "iuf" else ():
        is_outside = not plain.min() - 1 <= code <= plain.max() + 1
        if _NO_ANSWER.search(labels[code]) or (is_outside and re.fullmatch(r"-\d+|9*[789]", f"{code:g}")):
            cause = f"the column '{name}' holds numbers, and the code {code:g} for '{labels[code]}'"
            raise ReasonerError(cause, "Declare it a missing value. If it is a true number, remove its label.")
    return RawColumn(name, cells)


def _feather(path: Path, matcher: Matcher) -> RawTable:
    require("pyarrow", "a Feather file")
    from pyarrow.feather import read_table

    return _in_memory(read_table(path), matcher)


def _saved_by_r(path: Path, matcher: Matcher) -> RawTable:
    raise ReasonerError("R's own files are not read", "In R, save the table with write.csv.")


_READERS = {
    **dict.fromkeys([".parquet", ".pq"], _parquet),
    **dict.fromkeys([".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"], _workbook),
    **dict.fromkeys(_STATISTICAL, _labelled),
    **dict.fromkeys([".feather", ".arrow"], _feather),
    **dict.fromkeys([".rds", ".rda", ".rdata"], _saved_by_r),
}


def _in_memory(data: Any, matcher: Matcher) -> RawTable:
    if hasattr(data, "collect_schema"):  # polars, perhaps lazy.
        names = data.collect_schema().names()
        data = data.lazy().collect()
    elif isinstance(data, Mapping):
        names = list(data)
    elif isinstance(data, pd.DataFrame):
        if any(name is not None and name not in data.columns for name in data.index.names):
            data = data.reset_index(allow_duplicates=True)
        names = list(data.columns)
    elif hasattr(data, "column_names"):
        names = data.column_names
    else:
        mend = "Pass a path, a pandas, polars or Arrow table, or a dict of columns. The columns need names."
        raise ReasonerError(f"a {type(data).__name__} is not a table", mend)
    positions = matcher.positions(list(map(str, names)))
    columns = {node: RawColumn(str(names[at]), _series(data[names[at]], names[at])) for node, at in positions.items()}
    shortest, *_, longest = sorted([*columns.values()] * 2, key=lambda column: len(column.cells))
    if len(shortest.cells) != len(longest.cells):
        sizes = " and ".join(f"'{column.heading}' has {len(column.cells):,}" for column in (shortest, longest))
        raise ReasonerError(
            f"the columns differ in their number of rows: {sizes}", "Put None where a value is missing."
        )
    return RawTable(columns, lambda position: f"row {position + 1:,} (position {position:,})")


def _series(values: Any, name: object) -> Any:
    if isinstance(values, pd.Series | pd.Categorical | np.ma.MaskedArray):
        return pd.Series(values)
    if type(values).__module__.startswith("pyarrow"):
        return values.to_pandas()
    is_categorical = str(getattr(values, "dtype", "")).startswith(("Categorical", "Enum"))  # As polars calls them.
    cells = values if isinstance(values, list | tuple | range) else np.asarray(values)
    if isinstance(cells, np.ndarray) and cells.ndim != 1:
        raise ReasonerError(f"the column '{name}' is not a list of values", "Give one value for each row.")
    return pd.Series(cells, dtype="category" if is_categorical else None, copy=False)
