"""Numbers as people write them: with a decimal point or a decimal comma, thousands marks, and a unit's sign."""

import re
from collections.abc import Iterable

POINT, COMMA = ".", ","
MISSING_WORDS = ("", "NA", "N/A", "n/a", "na", "NaN", "nan", "NULL", "null", "#N/A", "<NA>", ".")

_UNIT = re.compile(r"\s*[%$€£¥]\s*")
_SPACES = " '’\xa0\u202f\u2009"
_PATTERNS = {
    decimal: re.compile(
        rf"[-+]?(([1-9]\d{{0,2}}([{_SPACES}{thousands}]\d{{3}})+|\d+)([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?"
    )
    for decimal, thousands in ((POINT, COMMA), (COMMA, POINT))
}
_AS_PYTHON = {
    POINT: str.maketrans("", "", _SPACES + COMMA),
    COMMA: str.maketrans(COMMA, POINT, _SPACES + POINT),
}


def number(text: str, decimal: str) -> float | None:
    """None if the text is not a number under this decimal mark."""
    text = _UNIT.sub("", text, count=1).replace("−", "-")
    if text.startswith("(") and text.endswith(")"):  # As accountants write a negative number.
        text = f"-{text[1:-1]}"
    if text.lower() in ("inf", "-inf", "+inf"):
        return float(text)
    return float(text.translate(_AS_PYTHON[decimal])) if _PATTERNS[decimal].fullmatch(text) else None


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that some cell can only be read with, as 2,5 can with the comma. 1,250 could be read with either."""
    marks: set[str] = set()
    for cell in cells:
        if POINT in cell or COMMA in cell:
            fitting = [mark for mark in (POINT, COMMA) if number(cell.strip(), mark) is not None]
            marks.update(fitting if len(fitting) == 1 else ())
    return marks
