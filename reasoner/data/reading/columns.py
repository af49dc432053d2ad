"""The column of each observed node, ready for the tests."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from reasoner.data.column import CATEGORIES, Column
from reasoner.data.reading.kinds import Reading, interpret
from reasoner.data.reading.matching import Matcher
from reasoner.data.reading.sources import read_table, source_name
from reasoner.data.reading.table import RawColumn
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Graph
from reasoner.job import current_job

_FEW_ROWS = 5


def read_columns(graph: Graph, data: Any, kinds: Mapping[int, str]) -> dict[int, Column]:
    """`kinds` says which nodes are to be read as numbers, and which as categories. The cells decide for the others."""
    try:
        raw, where, decimal = read_table(data, Matcher(graph))
        columns: dict[int, Column] = {}
        for node, column in raw.items():
            current_job().report(f"reading the data: column {len(columns) + 1:,} of {len(raw):,}")
            if not len(column.cells):
                raise ReasonerError("the table has no rows", "It needs rows of data below its header.")
            if node in graph.selected:
                _refuse_unselected_rows(graph.spelled[node], column)
                continue
            has_states = graph.names[node] in graph.tables.states or graph.names[node] in graph.tables.rows
            columns[node] = interpret(
                Reading(column, kinds.get(node, CATEGORIES if has_states else None), decimal, where)
            )
        _refuse_row_of_sums(list(columns.values()), where)
    except ReasonerError as error:
        raise error.located(source_name(data)) from None
    return columns


def _refuse_unselected_rows(name: str, column: RawColumn) -> None:
    if column.cells.nunique(dropna=False) > 1:
        raise ReasonerError(
            f"'{name}' is selected, so all rows should have the same value in the column '{column.heading}'",
            "Keep only the rows that were selected. If they all were, remove the column; or remove [selected].",
        )


def _refuse_row_of_sums(columns: list[Column], where: Callable[[int], str]) -> None:
    """A row of totals may have no word to mark it."""
    numbers = [column.values for column in columns if not column.is_categorical]
    are_sums = (values[-1] and math.isclose(values[-1], np.nansum(values[:-1]), rel_tol=1e-3) for values in numbers)
    if len(numbers) > 1 and len(numbers[0]) > _FEW_ROWS and all(are_sums):
        raise ReasonerError(f"{where(len(numbers[0]) - 1)} is the sum of the rows above it", "Remove it.")


def look_alike_levels(columns: Mapping[int, Column]) -> list[str]:
    """Notes on categories that differ only in case. They may be slips, or genotypes such as Aa and AA."""
    notes = []
    for column in columns.values():
        firsts: dict[str, str] = {}
        for level in column.levels:
            if (first := firsts.setdefault(level.casefold(), level)) != level:
                notes.append(f"in the column '{column.heading}', '{first}' and '{level}' are read as two categories.")
    return notes
