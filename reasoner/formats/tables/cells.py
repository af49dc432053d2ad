"""The cells of a table as people save it: any usual delimiter, with blank rows and columns."""

import csv
import io
import re
from functools import lru_cache
from typing import NamedTuple

from reasoner.errors import Place, ReasonerError, Source
from reasoner.graph.names import normalise

_SAMPLE_LINES = 200
_NOT_A_ROW = re.compile(r'```|# |#[^,;\t]*$|"?sep=.?"?$')


class Row(NamedTuple):
    cells: list[str]
    place: Place

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def delimiter_of(text: str, spaces: bool) -> str:
    """The one that splits the most lines. Commas lose a tie, since they also stand in numbers and names."""
    if declared := re.match(r'"?sep=([,;\t|])"?\n', text):
        return declared[1]
    lines = re.sub(r'"[^"]*"', "", "\n".join(text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])).split("\n")
    counts = {delimiter: sum(delimiter in line.strip("\t") for line in lines) for delimiter in "\t;,|"}
    if not any(counts.values()) and (spaces or re.search(r'(?m)\d -?\d[\d.e+-]* *$|" "', text[: _SAMPLE_LINES**2])):
        return " "  # As NumPy's savetxt and R's write.table write.
    return max(counts, key=counts.__getitem__)


def read_rows(source: Source, spaces: bool = False) -> list[Row]:
    """The rows and columns that hold anything. With `spaces`, those separate the cells if nothing else does."""
    stream, rows, start = io.StringIO(source.text, newline="\n"), [], 0
    try:
        for cells in csv.reader(stream, delimiter=delimiter_of(source.text, spaces), skipinitialspace=True):
            text = source.text[start : stream.tell()]
            row = Row([normalise(cell.strip()) for cell in cells], source.at(start, len(text.rstrip("\n"))))
            if text.count('"') % 2 and (text.lstrip().startswith('"') or any("\n" in cell for cell in cells)):
                raise ReasonerError("a quote in this row is never closed", 'Close it, or double it as "".', row.place)
            if any(row.cells) and not _NOT_A_ROW.match(text):
                rows.append(row)
            start += len(text)
    except csv.Error as error:
        raise ReasonerError(f"cannot read this row: {error}", "Check its quotes.", source.at(start)) from None
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    return [Row([cell for column, cell in enumerate(row.cells) if column in used], row.place) for row in rows]


@lru_cache(maxsize=1024)
def number(cell: str) -> float | None:
    text = {"true": "1", "false": "0"}.get(cell.lower(), cell.replace(",", ".").replace("−", "-"))
    return float(text) if re.fullmatch(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", text) else None


def are_row_numbers(cells: list[str]) -> bool:
    return any(cells == list(map(str, range(first, first + len(cells)))) for first in (0, 1))
