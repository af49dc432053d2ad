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
_LIKE_A_DATE = re.compile(r"\d{1,4}([-/.]\d\d?[-/.]|[- ]?[A-Za-z]{3}[- ]?)\d{1,4}")
_DATE_FORMATS = ["ISO8601", "%d%b%Y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y"]
_DATE_FORMATS += [
    mark.join([*order, year]) for mark in "/.-" for order in (("%d", "%m"), ("%m", "%d")) for year in ("%Y", "%y")
]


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
    if isinstance(cells.dtype, pd.CategoricalDtype):
        if cells.dtype.ordered and not (reading.kind == NUMBERS and cells.dtype.categories.dtype.kind in "iuf"):
            return _from_scale(reading, cells.cat.remove_unused_categories())
        reading = reading._replace(kind=reading.kind or CATEGORIES)
    try:
        codes, distinct = pd.factorize(cells)
    except TypeError:
        raise reading.fault("has cells that hold several values", "Give one value for each row.") from None
    return _from_cells(reading, codes, list(map(_cleaned, distinct.tolist())))


def _from_scale(reading: Reading, cells: Any) -> Column:
    """Ordered categories. As numbers, they count up from 0."""
    codes, levels = cells.cat.codes.to_numpy(), list(map(str, cells.cat.categories))
    if reading.kind == NUMBERS and len(levels) > 2:
        return Column(reading.column.heading, np.where(codes < 0, np.nan, codes))
    return _categories(reading, codes, levels, is_ordered=True)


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
    if texts and reading.kind != CATEGORIES and (days := _days(reading, cells, texts)) is not None:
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


def _days(reading: Reading, cells: list[str | float | None], texts: list[str]) -> Any:
    """Each cell in days from the earliest; None unless they are dates."""
    if not all(map(_LIKE_A_DATE.match, texts)):
        return None
    readings = (pd.to_datetime(pd.Series(cells), format=form, errors="coerce", utc=True) for form in _DATE_FORMATS)
    fitting = {tuple(dates.dropna()): dates for dates in readings if dates.count() == len(texts)}
    if len(fitting) == 1:
        (dates,) = fitting.values()
        return (dates - dates.min()) / pd.Timedelta(days=1)
    if len(texts) > _FEW_LEVELS:
        cause = f"has dates such as '{texts[0]}', which can be read in {'several ways' if fitting else 'no one way'}"
        raise reading.fault(cause, "Write them as year-month-day, as in 2021-04-30; or use --categorical.")
    return None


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
            return _categories(reading, codes, list(map(_level_name, levels.tolist())), is_ordered=True)
    return Column(reading.column.heading, np.ascontiguousarray(values))


def _categories(reading: Reading, codes: Array, levels: list[str], is_ordered: bool = False) -> Column:
    if not levels:
        raise reading.fault("has no values", "Fill it in, or mark its node as [latent].")
    if len(levels) == 1:
        mend = "A test needs rows that differ. If only such rows were sampled, mark its node as [selected]."
        raise reading.fault(f"is constant: it is always '{levels[0]}'", mend)
    rows = np.count_nonzero(codes >= 0)
    if len(levels) > 2 and len(levels) > (0.5 if len(levels) > _FEW_LEVELS else 0.9) * rows:
        cause = f"has {len(levels):,} categories in {rows:,} rows, as an identifier would: {some(levels, 3)}"
        mend = "Categories need several rows each. Group them, read them as numbers, or mark the node as [latent]."
        raise reading.fault(cause, mend)
    if len(levels) > limits.CATEGORY_LEVELS:
        cause = f"has {len(levels):,} categories, and the limit is {limits.CATEGORY_LEVELS:,}"
        raise LimitError(f"the column '{reading.column.heading}' {cause}", "Group them.")
    if reading.kind != NUMBERS:
        return Column(reading.column.heading, codes.astype(np.int16), tuple(levels), is_ordered)
    if len(levels) > 2:
        mend = (
            "If they are a scale, recode them as 1, 2, 3. If not, use the default method, and do not ask for numbers."
        )
        raise reading.fault(f"is to be read as numbers, and holds the categories {some(levels, 4)}", mend)
    return Column(reading.column.heading, np.where(codes < 0, np.nan, codes))
