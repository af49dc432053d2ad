"""Errors, and the places in a user's text that they point to."""

import sys
from typing import NamedTuple

_EXCERPT_WIDTH = 100


class Source(NamedTuple):
    """A text and the name by which messages call it."""

    name: str
    text: str

    def at(self, start: int, length: int = 1) -> "Place":
        return Place(self, start, length)

    def at_line(self, line: int, column: int = 1, length: int | None = None) -> "Place":
        """The place at a 1-based line and column; without a length, the rest of that line."""
        *before, rest = self.text.split("\n", max(line - 1, 0))
        if length is None:
            length = len(rest.partition("\n")[0]) - column + 1
        return Place(self, sum(map(len, before)) + len(before) + column - 1, length)


class Place(NamedTuple):
    source: Source
    start: int
    length: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.start + self.length]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    def alone(self, text: str) -> Source:
        """A source that holds only `text`, at this line and column: a model that stands inside another file."""
        return Source(self.source.name, "\n" * (self.line - 1) + " " * (self.column - 1) + text)

    def excerpt(self) -> str:
        """The line, with carets under the place."""
        indent = min(self.column - 1, _EXCERPT_WIDTH // 2)
        first = self.start - indent
        line = self.source.text[first : first + _EXCERPT_WIDTH].partition("\n")[0]
        shown = "".join(character if character.isprintable() else " " for character in line)
        carets = "^" * max(1, min(self.length, len(line) - indent))
        return f"  {shown.rstrip()}\n  {' ' * indent}{carets}"


class ReasonerError(Exception):
    """Bad input: its cause, how to mend it and, where known, its place (or the name of its file)."""

    def __init__(self, cause: str, mend: str = "", place: Place | str | None = None) -> None:
        super().__init__(cause, mend, place)
        self.cause = cause
        self.mend = mend
        self.place = place

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.cause}" if self.place else self.cause]
        if isinstance(self.place, Place):
            lines.append(self.place.excerpt())
        if self.mend:
            lines.append(self.mend)
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def json(self) -> dict[str, object]:
        """What `--json` prints for this error."""
        place = self.place
        where: dict[str, object] = {"file": place, "line": None, "column": None}
        if isinstance(place, Place):
            where = {"file": place.source.name, "line": place.line, "column": place.column}
        return {"kind": "error", "cause": self.cause, "mend": self.mend, "limit": isinstance(self, LimitError)} | where

    def located(self, place: Place | str | None) -> "ReasonerError":
        """This error, at `place` unless it already has one."""
        return type(self)(self.cause, self.mend, self.place or place)


class LimitError(ReasonerError):
    """The input or the job is past one of the limits in `reasoner.limits`."""


class Stopped(LimitError):
    """The job was cancelled, or ran past its timeout. `best` is what a search for a graph had found by then."""

    best: object = None


class ReasonerNote(UserWarning):
    """Something about a model that is legal, and that its author may not have meant."""


def how_to_install(package: str) -> str:
    """The `pip` on a user's path may well belong to another Python."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install {package}"
