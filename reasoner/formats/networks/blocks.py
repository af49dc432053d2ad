"""Splits BIF and Hugin text into `header { body }` blocks, without reading the numbers in the bodies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reasoner.errors import Place, ReasonerError, Source

STRING = r'"(?:[^"\\\n]|\\.)*"'
# A quote that is never closed takes the rest of its line, so that no later quote scans that line again.
_SKIPPED = STRING + "?"
# The next brace or string, with the plain text before it: taking that in one run is faster than searching it.
_BRACE = re.compile(rf'[^"{{}}]*+(?:([{{}}])|{_SKIPPED}|\Z)')
_WORD = re.compile(rf'{STRING}|[^\s,"]+')


class Block(NamedTuple):
    header: str
    body: str
    place: Place
    body_start: int


def without_comments(text: str, comment: str, literal: str = _SKIPPED) -> str:
    """`literal` matches the text in which nothing starts a comment."""
    return re.sub(f"({literal})|{comment}", lambda match: match[1] or " " * len(match[0]), text)


def blocks(source: Source, text: str, offset: int = 0, unfinished: str = r"[^\s;]") -> Iterator[Block]:
    """The outermost blocks of `text`, which starts at `offset`. What follows them must not match `unfinished`."""
    depth = start = opened = 0

    def header(end: int) -> Place:
        words = text[start:end]
        return source.at(offset + end - len(words.lstrip("; \t\n\xa0")), len(words.strip("; \t\n\xa0")))

    for brace in _BRACE.finditer(text):
        if brace[1] == "{":
            if not depth:
                opened = brace.start(1)
            depth += 1
        elif brace[1] == "}":
            depth -= 1
            if depth < 0:
                raise ReasonerError("this '}' closes nothing", "Remove it.", source.at(offset + brace.start(1)))
            if not depth:
                words = text[start:opened].replace(";", " ").strip()
                yield Block(words, text[opened + 1 : brace.start(1)], header(opened), offset + opened + 1)
                start = brace.end()
    if depth:
        raise ReasonerError("this '{' is never closed", "End the block with '}'.", source.at(offset + opened))
    if re.search(unfinished if start else r"[^\s;]", text[start:]):
        raise ReasonerError("this text is in no block", "Finish the block, or remove the text.", header(len(text)))


def words(text: str) -> list[str]:
    """Names separated by commas or spaces, each of them bare or quoted."""
    if '"' not in text:
        return text.replace(",", " ").split()
    return [word[1:-1].replace('\\"', '"') if word.startswith('"') else word for word in _WORD.findall(text)]
