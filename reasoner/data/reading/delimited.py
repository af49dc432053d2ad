"""CSV and its kin. The header is the row that names the most nodes, and that shows the separator too."""

import csv
import gzip
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

import pandas as pd

from reasoner.data.reading.matching import Matcher
from reasoner.data.reading.numbers import COMMA, MISSING_WORDS, POINT, decimal_marks, number
from reasoner.data.reading.table import RawColumn, RawTable, refuse_summary_row
from reasoner.errors import ReasonerError
from reasoner.formats.tables.cells import are_row_numbers
from reasoner.job import current_job
from reasoner.system.files import decode, encoding_of

_SEPARATORS = ",;\t| :"
_OPENING_BYTES = 2**20
ROWS_ABOVE_HEADER = 50
_SAMPLE_ROWS = 200
_CELLS_AT_ONCE = 2**21


class Layout(NamedTuple):
    separator: str
    headings: list[str]
    # The lines up to the end of the header.
    header_lines: int
    first_rows: list[list[str]]


def _records(text: str, separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row, and the line on which it ends."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from ((cells, reader.line_num) for cells in reader)
    except csv.Error:  # A quote that is never closed. With the right separator, pandas will say where.
        return


def _find_header(text: str, matcher: Matcher) -> tuple[str, int]:
    """The separator, and the header's position among the rows."""
    ranks = {}
    for separator in _SEPARATORS:
        # Spaces and colons also occur inside headings, so they lose a tie.
        is_usual = separator not in " :"
        for position, (cells, line) in enumerate(islice(_records(text, separator), ROWS_ABOVE_HEADER)):
            if "".join(cells).strip():
                ranks[separator, position] = (matcher.score(cells), is_usual, len(cells), -line)
    if not ranks:
        raise ReasonerError("the table is empty", "It needs a header that names the nodes, and rows below it.")
    return max(ranks, key=ranks.__getitem__)


def _has_row_names(headings: list[str], rows: list[list[str]], starts_with_quote: bool) -> bool:
    """R's write.table starts each row with its name, quoted or counted from 1, and gives that column no heading."""
    whole_rows = rows[:-1] or rows  # The last may have been cut short.
    if any(len(cells) != len(headings) + 1 for cells in whole_rows) or not any(cells[-1] for cells in rows):
        return False
    names = [cells[0] for cells in rows]
    return are_row_numbers(names) or (starts_with_quote and len(set(names)) == len(names))


def _layout(text: str, matcher: Matcher) -> Layout:
    separator, position = _find_header(text, matcher)
    (headings, header_lines), *rest = islice(_records(text, separator), position, position + _SAMPLE_ROWS)
    rows = [cells for cells, _ in rest if cells]
    if separator == " ":  # Spaces at the end of a line are no cell.
        headings, *rows = (cells[:-1] if cells[-1] == "" else cells for cells in [headings, *rows])
    below_header = text.split("\n", header_lines)[-1]
    if _has_row_names(headings, rows, below_header.startswith('"')):
        headings = ["", *headings]
    return Layout(separator, headings, header_lines, rows)


def _open(source: Path | bytes) -> BinaryIO:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    return cast(BinaryIO, gzip.open(source)) if source.suffix.lower() == ".gz" else source.open("rb")


def _opening(source: Path | bytes) -> bytes:
    with _open(source) as file:
        opening = file.read(_OPENING_BYTES)
    end = len(opening)
    while len(opening) == _OPENING_BYTES and end and (end % 2 or opening[end - 1] >= 0x80):
        end -= 1  # Half a character would spoil the encoding.
    return opening[:end]


def _decimal_mark(layout: Layout, wanted: list[int]) -> str | None:
    """The one that the first rows show: in the wanted columns or, failing that, in any."""
    cells = [[row[at].strip() for row in layout.first_rows if at < len(row)] for at in range(len(layout.headings))]
    marks = decimal_marks(cell for at in wanted for cell in cells[at]) or decimal_marks(chain.from_iterable(cells))
    for at in wanted if not marks and layout.separator != COMMA else ():
        # With no cell to show otherwise, 900 beside 1.106 may well be the smaller.
        dotted = [cell for cell in cells[at] if POINT in cell and number(cell, COMMA) is not None]
        if dotted and any(re.fullmatch(r"-?\d{2,3}", cell) for cell in cells[at]):
            cause = (
                f"the column '{layout.headings[at]}' has '{dotted[0]}', where the point may mark decimals or thousands"
            )
            raise ReasonerError(cause, "Save the numbers without thousands marks.")
    return marks.pop() if len(marks) == 1 else None


def read_delimited(source: Path | bytes, name: str, matcher: Matcher) -> RawTable:
    opening = _opening(source)
    layout = _layout(decode(name, opening).text, matcher)
    positions = matcher.positions(layout.headings)
    decimal = _decimal_mark(layout, list(positions.values()))
    with io.TextIOWrapper(_open(source), encoding_of(name, opening), errors="backslashreplace") as text:
        for _ in range(layout.header_lines):
            text.readline()
        frame = pd.concat(_chunks(text, layout, decimal, list(positions.values())))
    lines = frame.index + layout.header_lines + 1
    columns = {node: RawColumn(layout.headings[at].strip(), frame[at]) for node, at in positions.items()}
    return RawTable(columns, lambda position: f"row {lines[position]:,}", decimal)


def _chunks(text: io.TextIOWrapper, layout: Layout, decimal: str | None, wanted: list[int]) -> Iterator[Any]:
    """The wanted columns, without the rows that are blank. One spare column catches a row that is too long."""
    width = len(layout.headings)
    reader = pd.read_csv(
        text,
        sep=r"\s+" if layout.separator == " " else layout.separator,
        names=range(max([width, *map(len, layout.first_rows)]) + 1),
        decimal=COMMA if decimal == COMMA and layout.separator != COMMA else POINT,
        keep_default_na=False,
        na_values=MISSING_WORDS,
        skipinitialspace=True,
        skip_blank_lines=False,
        chunksize=_CELLS_AT_ONCE // width + 1,
        low_memory=False,
    )
    last = pd.DataFrame()
    for chunk in reader:
        if len(chunk) and (too_long := chunk.iloc[:, width:].notna().any(axis=1)).any():
            cause = f"row {too_long.idxmax() + layout.header_lines + 1:,} has more cells than the header"
            raise ReasonerError(
                cause, "Give each column a heading, and put quotes round a cell that holds the separator."
            )
        current_job().report(f"reading the data: row {chunk.index.stop:,}")
        filled = chunk[chunk.notna().any(axis=1)]
        last = filled if len(filled) else last
        yield filled[wanted]
    refuse_summary_row(last, layout.header_lines + 1)
