"""The columns of a model's nodes, as a reader found them."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from reasoner.errors import ReasonerError

_SUMMARY = re.compile(r"(?i)\s*((grand|sub) ?)?(totals?|sum|mean|average):?\s*")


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
    for _, cells in rows.items() if len(rows) else ():
        last = cells.iloc[-1]
        if isinstance(last, str) and _SUMMARY.fullmatch(last) and (cells == last).sum() == 1:
            cause = (
                f"row {rows.index[-1] + first_number:,} says '{last.strip()}', and so may be a summary of the others"
            )
            raise ReasonerError(cause, "Remove it. If it is a case like the others, move it up.")
