"""Runs the grammar over a text."""

import re
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, cast

from lark import Lark, Token, UnexpectedInput

from reasoner import limits
from reasoner.errors import LimitError, ReasonerError, Source
from reasoner.language.syntax import Reading, Statement, Syntax
from reasoner.language.written import Written
from reasoner.registry import forms_by_word
from reasoner.system.parser_cache import lalr_parser

_CLOSERS = {"LBRACE": "}", "LSQB": "]", "LPAR": ")"}
_CLOSING = frozenset({"RBRACE", "RSQB", "RPAR"})
_MANY_CLAIMS = 500

_reading: ContextVar[Reading] = ContextVar("reading")
_QUOTED_NAME_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|(#.*)')


class _Lines:
    """Drops the newlines inside brackets, and notes where the current statement starts and ends."""

    always_accept = ("_END",)

    def process(self, tokens: Iterator[Token]) -> Iterator[Token]:
        reading = _reading.get()
        brackets, starting = reading.brackets, True
        for token in tokens:
            kind = token.type
            if kind == "_END":
                if brackets and token == "\n":
                    continue
                starting = True
            else:
                if starting:
                    reading.start, starting = token.start_pos or 0, False
                reading.end = token.end_pos or 0
                if kind in _CLOSERS:
                    brackets.append((reading.end - 1, _CLOSERS[kind]))
                    if len(brackets) > limits.NESTING:
                        cause = f"brackets nest more than {limits.NESTING} deep"
                        raise LimitError(cause, "Flatten them.", reading.source.at(reading.end - 1))
            yield token
            if kind in _CLOSING:
                brackets.pop()


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark")
    return lalr_parser(grammar, start=["file", "lone_question"], postlex=_Lines(), transformer=Syntax(_reading.get))


def _parse(source: Source, start: str, text: str | None = None) -> Any:
    reading = Reading(source)
    token = _reading.set(reading)
    try:
        return _parser().parse(source.text if text is None else text, start)
    except UnexpectedInput as error:
        from reasoner.language.mistakes import syntax_error

        raise syntax_error(error, reading, start == "lone_question", forms_by_word()) from None
    finally:
        _reading.reset(token)


def parse_statements(source: Source) -> list[Statement]:
    if source.text.count("\nassert ") < _MANY_CLAIMS:
        return cast(list[Statement], _parse(source, "file"))
    from reasoner.language.plain_claims import take_plain_claims

    keywords = [terminal.pattern.value for terminal in _parser().terminals if terminal.pattern.value.isalpha()]
    questions, rest = take_plain_claims(source, [*keywords, "in"])
    statements: list[Statement] = _parse(source, "file", rest)
    questions += [statement for statement in statements if isinstance(statement, Written)]
    others = [statement for statement in statements if not isinstance(statement, Written)]
    return [*others, *sorted(questions, key=lambda question: question.place.start)]


def parse_question(text: str) -> Written:
    if not isinstance(text, str) or not text.strip():
        raise ReasonerError(f"{text!r} is not a question", "Write one as text, such as 'x _||_ y | z'.")
    asked: Written = _parse(Source("<question>", text), "lone_question")
    return asked


def comments_in(text: str) -> Iterator[str]:
    """Of a text that parses. A # inside a quoted name starts none."""
    return (match[1] for match in _QUOTED_NAME_OR_COMMENT.finditer(text) if match[1])
