"""Whether a column holds numbers or categories, and the faults that it may have."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from reasoner import limits
from reasoner.data.column import CATEGORIES, NUMBERS, Array, Column
from reasoner.data.reading.numbers import COMMA, MISSING_WORDS, POINT, decimal_marks, number
from reasoner.data.reading.table import RawColumn
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.names import from_spreadsheet_cell, normalise, some

# Whole numbers with this few values may be codes. Taking them as categories assumes nothing about their order.
_FEW_LEVELS, _ROWS_FOR_EACH_LEVEL = 10, 10
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Reading(NamedTuple):
    """How one column is to be read."""

    column: RawColumn
    # NUMBERS or CATEGORIES; None leaves it to the cells.
    kind: str | None
    decimal: str | None
    where: Callable[[int], str]

    def fault(self, cause: str, mend: str) -> ReasonerError:
        return ReasonerError(f"the column '{self.column.heading}' {cause}", mend)


def interpret(reading: Reading) -> Column:
    cells = reading.column.cells
    if cells.dtype.kind in "mM":
        cells = (cells - cells.min()) / pd.Timedelta(days=1)
    if cells.dtype.kind in "iuf":
        return _from_numbers(reading, cells.to_numpy(float, na_value=np.nan))
    if isinstance(cells.dtype, pd.CategoricalDtype) and reading.kind is None:
        reading = reading._replace(kind=CATEGORIES)
    try:
        codes, distinct = pd.factorize(cells)
    except TypeError:
        raise reading.fault("has cells that hold several values", "Give one value for each row.") from None
    labels = cells.attrs.get("labels", {}) if reading.kind == CATEGORIES else {}
    return _from_cells(reading, codes, [_cleaned(labels.get(cell, cell)) for cell in distinct.tolist()])


def _cleaned(cell: Any) -> str | float | None:
    if isinstance(cell, bool | np.bool_):
        return str(cell).lower()
    if isinstance(cell, int | float | np.number):
        return float(cell)
    text = from_spreadsheet_cell(normalise(str(cell)).strip())
    if text in MISSING_WORDS:
        return None
    return text.lower() if text.lower() in ("true", "false") else text


def _by_row(codes: Array, values: Collection[object], missing: float, dtype: type) -> Array:
    """Each row's value. A missing row has the code -1, and so takes the last entry."""
    rows: Array = np.array([*values, missing], dtype)[codes]
    return rows


def _from_cells(reading: Reading, codes: Array, cells: list[str | float | None]) -> Column:
    """`cells` are the different values of a column that may hold text."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    if texts and reading.kind != CATEGORIES and all(map(_ISO_DATE.match, texts)):
        dates = pd.to_datetime(pd.Series(cells), format="ISO8601", errors="coerce", utc=True)
        if dates.count() == len(texts):
            days = (dates - dates.min()) / pd.Timedelta(days=1)
            return _from_numbers(reading, _by_row(codes, days, np.nan, float))
    decimal = _decimal_mark(reading, codes, cells, texts)
    numbers = [number(cell, decimal) if isinstance(cell, str) else cell for cell in cells]
    words = [code for code, cell in enumerate(cells) if cell is not None and numbers[code] is None]
    if not words:
        return _from_numbers(reading, _by_row(codes, numbers, np.nan, float))
    if reading.kind != CATEGORIES:
        _refuse_stray_words(reading, codes, cells, words, {value for value in numbers if value is not None})
    names = [cell if value is None else _level_name(value) for cell, value in zip(cells, numbers, strict=True)]
    levels = sorted({str(name) for name in names if name is not None})
    positions = {name: position for position, name in enumerate(levels)}
    renumbered = [-1 if name is None else positions[str(name)] for name in names]
    return _categories(reading, _by_row(codes, renumbered, -1, np.intp), levels)


def _decimal_mark(reading: Reading, codes: Array, cells: list[str | float | None], texts: list[str]) -> str:
    marks = decimal_marks(texts)
    if len(marks) == 1:
        return marks.pop()
    if reading.decimal or marks or reading.kind == CATEGORIES:
        return reading.decimal or POINT
    for text in texts:
        if COMMA in text and number(text, COMMA) is not None:
            where = reading.where(int(np.argmax(codes == cells.index(text))))
            cause = f"has '{text}' in {where}, where the comma may mark decimals or thousands"
            raise reading.fault(cause, "Save the numbers without thousands marks, or with decimal points.")
    return POINT


def _refuse_stray_words(
    reading: Reading, codes: Array, cells: list[str | float | None], words: list[int], numbers: set[float]
) -> None:
    """Words among numbers are categories only if they are ranges among a few whole numbers, as in 1, 2, 3+."""
    is_word = np.isin(codes, words)
    are_mostly_numbers = len(numbers) > 1 and 2 * is_word.sum() <= np.count_nonzero(codes >= 0)
    are_ranges = all(re.search(r"[<>≤≥+]|\d\s*[-–]\s*\d|\d or ", str(cells[code])) for code in words)
    are_few = len(numbers) <= _FEW_LEVELS and all(value.is_integer() for value in numbers)
    if not (are_mostly_numbers and not (are_ranges and are_few)) and len(numbers) <= _FEW_LEVELS:
        return
    first, count = int(np.argmax(is_word)), int(is_word.sum())
    cause = f"holds numbers, but {reading.where(first)} has '{cells[codes[first]]}'"
    if count > 1:
        cause += f"; in all, {count:,} rows are not numbers"
    mend = "Mend the cell, or leave it blank if the value is missing. If the numbers are codes, use --categorical."
    raise reading.fault(cause, mend)


def _level_name(value: float) -> str:
    return repr(value).removesuffix(".0")


def _from_numbers(reading: Reading, values: Array) -> Column:
    if (infinite := np.isinf(values)).any():
        cause = f"has an infinite number in {reading.where(int(np.argmax(infinite)))}"
        raise reading.fault(cause, "Leave the cell blank if the value is missing.")
    # Most columns of numbers show in their first rows that they are no categories.
    opening = pd.unique(values[: 20 * _FEW_LEVELS])
    if reading.kind == CATEGORIES or len(opening) <= _FEW_LEVELS + 1:
        codes, levels = pd.factorize(values, sort=True)
        are_few = len(levels) <= min(_FEW_LEVELS, np.count_nonzero(codes >= 0) / _ROWS_FOR_EACH_LEVEL)
        may_be_codes = len(levels) == 2 or (are_few and (levels == levels.round()).all())
        if reading.kind == CATEGORIES or len(levels) < 2 or (reading.kind is None and may_be_codes):
            return _categories(reading, codes, list(map(_level_name, levels.tolist())))
    return Column(reading.column.heading, np.ascontiguousarray(values))


def _categories(reading: Reading, codes: Array, levels: list[str]) -> Column:
    if not levels:
        raise reading.fault("has no values", "Fill it in, or mark its node as [latent].")
    if len(levels) == 1:
        mend = "If only such rows were sampled, mark its node as [selected]. Otherwise remove the node."
        raise reading.fault(f"is constant: it is always '{levels[0]}'", mend)
    rows = np.count_nonzero(codes >= 0)
    if len(levels) > 2 and len(levels) > 0.9 * rows:
        cause = f"has {len(levels):,} categories in {rows:,} rows, as an identifier would: {some(levels, 3)}"
        mend = "Categories need several rows each. Group them, read them as numbers, or mark the node as [latent]."
        raise reading.fault(cause, mend)
    if len(levels) > limits.CATEGORY_LEVELS:
        cause = f"has {len(levels):,} categories, and the limit is {limits.CATEGORY_LEVELS:,}"
        raise LimitError(f"the column '{reading.column.heading}' {cause}", "Group them.")
    if reading.kind != NUMBERS:
        return Column(reading.column.heading, codes.astype(np.int16), tuple(levels))
    if len(levels) > 2:
        mend = "Only two categories can stand for numbers, as 0 and 1. Leave out --method linear and --numeric."
        raise reading.fault(f"is to be read as numbers, and holds the categories {some(levels, 4)}", mend)
    return Column(reading.column.heading, np.where(codes < 0, np.nan, codes))
