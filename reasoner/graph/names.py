"""How the language spells a node's name, and reads it back."""

import re
import unicodedata
from collections.abc import Collection, Iterable

_ASCII_NAME = re.compile(r"[A-Za-z0-9_.]+")
# A character of a name in another tool's syntax. `\w` alone would miss combining marks, such as a separate accent.
WORD_CHARACTER = r"(?:\w|[^\x00-\u02ff\s\u2000-\u2bff])"
_ESCAPE = re.compile(r'\\(["\\nt]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})')
_SURROGATE = re.compile("[\ud800-\udfff]")
_FORMULA = re.compile(r"'*[=+\-@\s]")
_ESCAPED = {'"': '"', "\\": "\\", "n": "\n", "t": "\t"}
_ESCAPES = {character: "\\" + letter for letter, character in _ESCAPED.items()}


def normalise(name: str) -> str:
    """Composed and decomposed accents are the same name, and so are plain and no-break spaces."""
    return name if name.isascii() else unicodedata.normalize("NFC", name).replace("\xa0", " ").replace("\u202f", " ")


def are_plain_names(names: Collection[str]) -> bool:
    """Whether each is text that is not empty, and normalised already. All are looked at as one text, for speed."""
    text = "\0".join(names)
    if "" in names or text.count("\0") >= len(names):
        return False
    return text.isascii() or (normalise(text) == text and not _SURROGATE.search(text))


def is_bare(name: str) -> bool:
    """Whether the name needs no quotes: letters, combining marks, digits, `_` and `.`."""
    if name.isascii():
        return _ASCII_NAME.fullmatch(name) is not None
    return all(c in "_." or unicodedata.category(c)[0] in "LMN" for c in name)


def _escape(character: str) -> str:
    if character in _ESCAPES or character.isprintable():
        return _ESCAPES.get(character, character)
    return f"\\u{ord(character):04x}" if ord(character) <= 0xFFFF else f"\\U{ord(character):08x}"


def quote(text: str) -> str:
    return '"' + "".join(map(_escape, text)) + '"'


def unquote(quoted: str) -> str:
    """The inverse of `quote`. A backslash that starts no escape stands for itself."""
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1]) or chr(int(match[1][1:], 16)), quoted[1:-1])


def spell(name: str) -> str:
    return name if is_bare(name) else quote(name)


def spreadsheet_cell(name: str) -> str:
    """The name, after an apostrophe if a spreadsheet could take it for a formula."""
    return "'" + name if _FORMULA.match(name) else name


def from_spreadsheet_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def suggestion(name: str, known: Iterable[str], otherwise: str = "", cutoff: float = 0.5) -> str:
    """A question that offers the known name nearest to a mistyped one."""
    from difflib import get_close_matches

    folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name.casefold(), folded, n=1, cutoff=cutoff)
    return f"Did you mean '{spell(folded[matches[0]])}'?" if matches else otherwise


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def some(names: Iterable[str], most: int = 12) -> str:
    """A list for a message, which says how many it leaves out."""
    listed = list(names)
    rest = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest
