"""Just enough of R's syntax to find calls, and to read the constants in them. Nothing is ever run."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from reasoner.errors import Place, ReasonerError, Source
from reasoner.graph.names import WORD_CHARACTER

_TOKEN = re.compile(
    rf"""\s+|\#[^\n]*
    |(?P<raw>[rR](?P<quote>["'])(?P<dashes>-*)[(\[{{](?P<body>.*?)(?:[)\]}}](?P=dashes)(?P=quote)|\Z))
    |(?P<string>"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?)
    |(?P<name>`[^`\n]*`|(?:{WORD_CHARACTER}|\.)++)
    |(?P<operator><<-|<-|->|:::?|\|>|%[^%\s]*%|[=!<>]=|.)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u\{?([0-9a-fA-F]{1,4})\}?|(.))", re.DOTALL)
_MOST_WRAPPERS = 8
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
ASSIGNMENTS = ("<-", "<<-", "=")
PIPES = ("|>", "%>%", "%<>%")


class Token(NamedTuple):
    # "string", "name" or "operator"
    kind: str
    # Without quotes or escapes.
    text: str
    # For a string, that of its inside.
    place: Place


class Argument(NamedTuple):
    name: str | None
    # Positions in the list of tokens.
    value: range


class Code:
    """The tokens of some stretches of a source, with their brackets matched."""

    def __init__(self, source: Source, stretches: Iterable[tuple[int, int]]) -> None:
        self.tokens = [
            _token(source, match)
            for start, end in stretches
            for match in _TOKEN.finditer(source.text, start, end)
            if match.lastgroup
        ]
        self._closers: dict[int, int] = {}
        opened: list[int] = []
        for position in range(len(self.tokens)):
            if self.operator(position) in _CLOSERS:
                opened.append(position)
            elif opened and self.operator(position) == _CLOSERS[self.operator(opened[-1])]:
                self._closers[opened.pop()] = position

    def _text(self, position: int, kind: str) -> str:
        found = 0 <= position < len(self.tokens) and self.tokens[position].kind == kind
        return self.tokens[position].text if found else ""

    def operator(self, position: int) -> str:
        return self._text(position, "operator")

    def name(self, position: int) -> str:
        return self._text(position, "name")

    def is_string(self, value: range) -> bool:
        return len(value) == 1 and value[0] >= 0 and self.tokens[value[0]].kind == "string"

    def called(self, position: int) -> str:
        """The function whose call starts here, if one does."""
        return self.name(position) if self.operator(position + 1) == "(" else ""

    def end_of_call(self, position: int) -> int:
        """The position of the call's closing bracket."""
        if position + 1 not in self._closers:
            raise ReasonerError("this call is never closed", "End it with ')'.", self.tokens[position].place)
        return self._closers[position + 1]

    def arguments(self, call: int) -> list[Argument]:
        arguments, end = [], self.end_of_call(call)
        start = position = call + 2
        while position <= end:
            if position == end or self.operator(position) == ",":
                if position > start + 2 and self.operator(start + 1) == "=":
                    arguments.append(Argument(self.tokens[start].text, range(start + 2, position)))
                elif position > start:
                    arguments.append(Argument(None, range(start, position)))
                start = position + 1
            position = self._closers.get(position, position) + 1
        return arguments

    def elements(self, value: range) -> list[Argument]:
        """The elements of `c(...)` or `list(...)`; any other value is its own only element."""
        if self.called(value[0]) in ("c", "list") and self.end_of_call(value[0]) == value[-1]:
            return self.arguments(value[0])
        return [] if len(value) == 1 and self.name(value[0]) == "NULL" else [Argument(None, value)]

    def string(self, value: range, what: str) -> Token:
        if not self.is_string(value):
            raise self.not_constant(value[0], what)
        return self.tokens[value[0]]

    def not_constant(self, position: int, what: str) -> ReasonerError:
        token = self.tokens[position]
        return ReasonerError(
            f"{what} depends on '{token.text[:40]}', whose value only R can work out",
            "Scripts are never run. Write the value itself here, or save the graph from R with "
            "writeLines(g, 'model.dagitty').",
            token.place,
        )

    def past_package(self, position: int) -> int:
        return position + 2 if self.operator(position + 1) in ("::", ":::") else position

    def past_index(self, position: int) -> int:
        return self._closers.get(position, position) + 1 if self.operator(position) == "[" else position

    def _with_package(self, call: int) -> int:
        return call - 2 if self.operator(call - 1) in ("::", ":::") else call

    def wrappers(self, first: int) -> Iterator[int]:
        """The calls whose first argument starts here, from the innermost out."""
        while self.called(self._with_package(first) - 2):
            first = self._with_package(first) - 2
            yield first

    def pipeline(self, last: int) -> Iterator[int]:
        """The calls that pipes hand the value that ends here to."""
        while self.operator(last + 1) in PIPES and self.called(call := self.past_package(last + 2)):
            yield call
            last = self.end_of_call(call)

    def piped_into(self, call: int) -> int | None:
        """The position of the last token of what a pipe hands to the call."""
        before = self._with_package(call) - 1
        return before - 1 if before > 0 and self.operator(before) in PIPES else None

    def assigned_name(self, first: int) -> str | None:
        """The `g` of `g <- call(...)`, `g <- wrapper(call(...))` or `call(...) -> g`."""
        before = self._with_package(min([first, *islice(self.wrappers(first), _MOST_WRAPPERS)])) - 1
        if self.operator(before) in ASSIGNMENTS:
            return self.name(before - 1) or None
        after = self._closers.get(first + 1, first) + 1
        return self.name(after + 1) or None if self.operator(after) == "->" else None


def _token(source: Source, match: re.Match[str]) -> Token:
    if match["raw"]:
        return Token("string", match["body"], source.at(match.start("body"), len(match["body"])))
    if match["string"]:
        inside = match[0][1:].removesuffix(match[0][0])
        return Token("string", _ESCAPE.sub(_unescaped, inside), source.at(match.start() + 1, len(inside)))
    place = source.at(match.start(), len(match[0]))
    return Token("name", match[0].strip("`"), place) if match["name"] else Token("operator", match[0], place)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else {"n": "\n", "t": "\t", "r": "\n"}.get(escape[2], escape[2])
