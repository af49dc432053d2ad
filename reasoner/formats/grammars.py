"""Runs a format's Lark grammar, and turns its failures into messages."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput

from reasoner import limits
from reasoner.errors import LimitError, Place, ReasonerError, Source
from reasoner.graph.names import quote
from reasoner.system.parser_cache import lalr_parser

Node = Tree[Token]
# A pattern over the line, with a NUL where the parser stopped; a cause; and a mend.
Mistake = tuple[str, str, str]


@cache
def _parser(format: str) -> Lark:
    return lalr_parser(Path(__file__).with_name("graphs") / f"{format}.lark")


def parse(source: Source, format: str, text: str | None = None, mistakes: Sequence[Mistake] = ()) -> Node:
    """The tree of `text`, which is the source with some parts blanked out; by default, the source itself."""
    text = source.text if text is None else text
    try:
        return _parser(format).parse(text)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            place = source.at(len(text.rstrip()))
            raise ReasonerError("the text ends too soon", "Close each bracket, and finish each edge.", place) from None
        stop = error.pos_in_stream or 0
    context = text[max(stop - 80, 0) : stop].rpartition("\n")[2] + "\0" + text[stop : stop + 80].partition("\n")[0]
    if name := re.search(r"([\w.]+)\0((?:[-/'%&$]+[\w.]+)+)", context):
        whole = name[1] + name[2]
        raise ReasonerError(
            f"the name {whole} needs quotes", f"Write it as {quote(whole)}.", source.at(stop - len(name[1]), len(whole))
        )
    for pattern, cause, mend in mistakes:
        if re.search(pattern, context):
            raise ReasonerError(cause, mend, source.at(stop))
    mend = "Put a name with unusual characters in double quotes. For another format, use --format."
    raise ReasonerError(f"unexpected {text[stop]!r} in {format} text", mend, source.at(stop))


def place_of(source: Source, token: Token) -> Place:
    return source.at(token.start_pos or 0, len(token))


def tokens(node: Node) -> list[Token]:
    return [child for child in node.children if isinstance(child, Token)]


def branches(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def check_depth(depth: int, source: Source) -> None:
    if depth > limits.NESTING:
        raise LimitError(f"brackets nest more than {limits.NESTING} deep", "Flatten them.", source.name)
