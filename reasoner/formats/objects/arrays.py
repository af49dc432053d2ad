"""Data frames and adjacency matrices."""

import csv
import io
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

from reasoner import formats
from reasoner.errors import ReasonerError, Source
from reasoner.formats.edge_kinds import ARROWS
from reasoner.formats.tables import table
from reasoner.formats.tables.adjacency import add_matrix, example_cell, may_be_endpoint_codes
from reasoner.formats.tables.cells import Row
from reasoner.formats.tables.edge_list import end_columns
from reasoner.graph.builder import GraphBuilder


def add_frame(frame: Any, builder: GraphBuilder) -> None:
    """The frame is written as CSV and read as a file is, so the two cannot differ. Its labels come back unchanged."""
    header, rows = _header_and_rows(frame)
    is_square = len(rows) == len(header) and not any(isinstance(value, str | tuple) for row in rows for value in row)
    has_header = not _are_unnamed(header) or (is_square and len(header) > 2)
    if is_square and not has_header:
        raise _matrix_or_edges()
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows(map(_cell, row) for row in ([header, *rows] if has_header else rows))
    source, read = Source("<data frame>", text.getvalue()), GraphBuilder()
    if rows:
        table.read(source, read, "csv", has_header)
    if not has_header:
        ends: tuple[int, ...] | None = (0, 2) if rows and _cell(rows[0][1]) in ARROWS and len(header) > 2 else (0, 1)
    else:
        ends = end_columns(Row(list(map(_cell, header)), source.at(0)))
    labels = _labels([row[end] for row in rows for end in ends] if ends else header)
    builder.add_graph(replace(read.build(), labels=tuple(labels.get(str(name), name) for name in read.labels)))
    builder.rules, builder.notes = read.rules, builder.notes + read.notes


def _are_unnamed(headings: Iterable[object]) -> bool:
    return all(str(heading).isdigit() for heading in headings)


def _whole(value: Any) -> Any:
    """A blank turns a column of whole numbers into floats."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _cell(value: Any) -> str:
    return "" if value is None else str(_whole(value))


def _labels(values: Iterable[Any]) -> dict[str, Hashable]:
    """The labels that are not text, by the text of their cells."""
    labels: dict[str, Any] = {}
    for label in map(_whole, values):
        if not isinstance(label, Hashable):
            raise ReasonerError(f"{label!r} cannot name a node", "Give each edge a row, as DataFrame.explode does.")
        if labels.setdefault(str(label), label) != label and label is not None:
            cause = f"the labels {labels[str(label)]!r} and {label!r} have the same name"
            raise ReasonerError(cause, "Give the two columns one type.")
    return {text: label for text, label in labels.items() if label is not None and not isinstance(label, str)}


def _header_and_rows(frame: Any) -> tuple[list[Any], list[Any]]:
    """With None for a blank. An index that does more than number the rows is a first column, as in a file."""
    if not hasattr(frame, "iloc"):  # polars and Arrow
        columns = frame.to_pydict() if hasattr(frame, "to_pydict") else frame.to_dict(as_series=False)
        rows = [[None if value != value else value for value in row] for row in zip(*columns.values(), strict=True)]
        return list(columns), rows
    header, rows = list(frame.columns), frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    index = frame.index
    if _are_unnamed(header) and set(index) != set(header):
        return header, rows
    if index.nlevels > 1:
        return _header_and_rows(frame.reset_index())
    is_permuted = list(index) != header and set(index) == set(header)
    if index.name is None and index.dtype.kind in "iu" and not (is_permuted and len(header) > 2):
        return header, rows
    return [index.name, *header], [[label, *row] for label, row in zip(index, rows, strict=True)]


def refuse_square_of_numbers(array: Any) -> None:
    if len(array.shape) == 2 and array.shape[0] == array.shape[1] and array.dtype.kind in "biuf":
        raise _matrix_or_edges()


def _matrix_or_edges() -> ReasonerError:
    mend = "For a matrix use Model.from_adjacency; for edges, pass a list of pairs."
    return ReasonerError("a square array of numbers may be a matrix or a list of edges", mend)


def add_adjacency(matrix: Any, nodes: Iterable[Hashable] | None, format: str | None, builder: GraphBuilder) -> None:
    import numpy as np

    if format is not None and (format := formats.checked(format)) not in formats.MATRICES:
        raise ReasonerError(f"{format} is not a kind of matrix", f"Use one of: {', '.join(formats.MATRICES)}.")
    try:
        array = np.asarray(matrix.toarray() if hasattr(matrix, "toarray") else matrix, dtype=float)
    except (TypeError, ValueError):
        array = np.empty(0)
    if array.ndim != 2 or array.shape[0] != array.shape[1] or np.isnan(array).any():
        raise ReasonerError("an adjacency matrix must be a square of numbers", "Pass one row for each node.")
    if hasattr(matrix, "iloc"):
        array = array[_rows_in_column_order(matrix)]
    labels = list(getattr(matrix, "columns", range(len(array))) if nodes is None else nodes)
    is_hashable = all(isinstance(label, Hashable) for label in labels)
    if not is_hashable or not len(labels) == len(set(map(builder.node, labels))) == len(array):
        raise ReasonerError(f"the matrix needs {len(array)} different labels", "Pass one for each row.")
    rows, columns = array.nonzero()
    cells = dict(zip(zip(rows.tolist(), columns.tolist(), strict=True), array[rows, columns].tolist(), strict=True))
    if format is None and may_be_endpoint_codes(cells):
        mend = "For codes, pass format='causal-learn' or 'pcalg'. For weights, pass format='matrix' or 'lingam'."
        raise ReasonerError("the matrix may hold endpoint codes or weights", mend)
    if format is None and set(cells.values()) - {1}:
        a, b = (labels[node] for node in example_cell(cells))
        builder.notes.append(
            f"the weights are read from row to column, so there is an edge {a} -> {b}. LiNGAM writes them the other "
            "way: for its matrices pass format='lingam'. format='matrix' confirms this reading."
        )
    add_matrix(cells, format or "matrix", builder, None)


def _rows_in_column_order(frame: Any) -> list[int]:
    rows, columns = list(map(str, frame.index)), list(map(str, frame.columns))
    if sorted(rows) == sorted(columns):
        positions = {name: position for position, name in enumerate(rows)}
        return [positions[name] for name in columns]
    if not _are_unnamed(rows) and not _are_unnamed(columns):
        raise ReasonerError("the matrix's rows and columns have different names", "Name each node in both.")
    return list(range(len(rows)))
