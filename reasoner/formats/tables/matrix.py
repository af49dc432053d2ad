"""An adjacency matrix in a table, with or without the names of its nodes."""

import re

from reasoner.errors import ReasonerError
from reasoner.formats.tables.adjacency import add_matrix, example_cell, may_be_endpoint_codes
from reasoner.formats.tables.cells import Row, are_row_numbers, number
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.names import from_spreadsheet_cell


def looks_like_matrix(rows: list[Row], is_headed: bool) -> bool:
    """`is_headed` is whether the first row could head a list of edges: nodes may be called 'cause' and 'effect' too."""
    width = max(len(row.cells) for row in rows)
    if width == 2:  # Two columns of numbers are more likely edges between numbered nodes.
        is_binary = all(number(cell) in (0, 1) for row in rows[-2:] for cell in row.cells)
        return is_binary and len(rows) in (2, 3) and not is_headed
    values = [number(cell) for row in rows[1:] for cell in row.cells[1:] if cell]
    is_square, is_binary = len(rows) - width in (0, 1), set(values) <= {0, 1}
    if is_headed:
        return is_square and is_binary and {"from", "source"}.isdisjoint(map(str.lower, rows[0].cells))
    return len(rows) > 2 and ((is_square and values.count(None) <= len(values) // 4) or is_binary)


def read_matrix(rows: list[Row], format: str | None, builder: GraphBuilder) -> None:
    """`format` is None if the user has not said which tool wrote the matrix."""
    top, width = rows[0], max(len(row.cells) for row in rows)
    if len(rows) == width and all(number(cell) is not None for cell in top.cells) and len(top.cells) == width:
        if width == 2 and format is None:
            mend = "Use --format matrix or --format edgelist."
            raise ReasonerError("this may be a matrix or a list of two edges", mend, top.place)
        names = row_names = [str(node) for node in range(width)]
    else:
        rows = rows[1:]
        names, row_names = _names(top, rows, width)
    nodes = {name: builder.node(from_spreadsheet_cell(name), top.place) for name in names}
    cells = {}
    for name, row in zip(row_names, rows, strict=True):
        if width == len(names) and len(row.cells) < width:
            raise ReasonerError("this row of the matrix is too short", "Give it a cell for each node.", row.place)
        for other, cell in zip(names, row.cells[width - len(names) :], strict=False):
            if (value := number(cell or "0")) is None:
                raise ReasonerError(f"'{cell}' is not a number", "Write 0 where there is no edge.", row.place)
            if value:
                cells[nodes[name], nodes[other]] = value
    if format is None and cells:
        _check_direction(cells, top.cell(0) if len(top.filled) > len(names) else "", top, builder)
    add_matrix(cells, format or "matrix", builder, top.place)


def _names(header: Row, rows: list[Row], width: int) -> tuple[list[str], list[str]]:
    """The nodes of the columns, and of the rows. A first column may hold names or row numbers."""
    names, first_column = header.filled[-len(rows) :], [row.cell(0) for row in rows]
    labelled = width == len(rows) + 1
    if labelled and sorted(first_column) == sorted(names):
        row_names = first_column
    elif width == len(rows) or (labelled and are_row_numbers(first_column) and (len(rows) > 2 or not header.cell(0))):
        row_names = names
    elif labelled and any(number(cell) is None for cell in first_column):
        stray = next((row for row in rows if row.cell(0) not in names), rows[-1])
        cause = f"the matrix's rows and columns have different names, such as '{stray.cell(0)}'"
        raise ReasonerError(cause, "Name each node once in both.", stray.place)
    else:
        row_names = []
    if not len(set(names)) == len(row_names) == len(rows):
        cause = f"this looks like an adjacency matrix, with {len(set(header.filled))} names and {len(rows)} rows"
        raise ReasonerError(
            cause, "A matrix needs a row for each node, with its name first, and no more.", header.place
        )
    return names, row_names


def _check_direction(cells: dict[tuple[int, int], float], corner: str, top: Row, builder: GraphBuilder) -> None:
    a, b = (builder.labels[node] for node in example_cell(cells))
    if may_be_endpoint_codes(cells):
        mend = "For codes, use --format causal-learn or pcalg. For weights, use --format matrix or lingam."
        raise ReasonerError("the matrix may hold endpoint codes or weights", mend, top.place)
    if set(cells.values()) != {1} or re.match(r"(?i)(to|target|child|effect)\s*([\\/]|$)", corner):
        mend = f"For {a} -> {b}, as NOTEARS writes it, use --format matrix. For {b} -> {a}, use --format lingam."
        raise ReasonerError("this matrix may run from row to column, or from column to row", mend, top.place)
    builder.notes.append(
        f"{top.place}: the matrix is read from row to column, so it has the edge {a} -> {b}. pcalg and LiNGAM write it "
        "the other way: for theirs use --format pcalg or --format lingam. --format matrix confirms this reading."
    )
