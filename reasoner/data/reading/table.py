"""The columns of a model's nodes, as a reader found them."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from reasoner.errors import ReasonerError

_SUMMARY = re.compile(r"(?i)\s*((grand|sub) ?)?(totals?|sum|mean|average):?\s*")
_FOOTER_ROWS = 8


class RawColumn(NamedTuple):
    heading: str
    # A pandas Series.
    cells: Any


class RawTable(NamedTuple):
    columns: Mapping[int, RawColumn]
    # Says where a row is, by its position from 0, in the words of the program that holds the table.
    where: Callable[[int], str] = lambda position: f"row {position + 1:,}"
    # The decimal mark, if the table has shown it.
    decimal: str | None = None


def refuse_summary_row(rows: Any, first_number: int) -> None:
    """A spreadsheet often ends in a row of totals, which would pass for one extreme case. `rows` is a data frame."""
    for _, cells in rows.items():
        for position, cell in cells.tail(_FOOTER_ROWS).items():
            if isinstance(cell, str) and _SUMMARY.fullmatch(cell) and (cells == cell).sum() == 1:
                cause = f"row {position + first_number:,} says '{cell.strip()}', and so may be a summary of the others"
                raise ReasonerError(cause, "Remove it. If it is a case like the others, move it up.")
