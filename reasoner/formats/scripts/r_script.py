"""The graphs in an R script: calls of dagify, dagitty and mermaid, and models that are assigned as strings."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from reasoner.errors import ReasonerError, Source
from reasoner.formats import read_embedded
from reasoner.formats.choice import Candidate
from reasoner.formats.scripts import dagify
from reasoner.formats.scripts.r_changes import apply_later_changes, check_surrounding_calls, check_text_is_whole
from reasoner.formats.scripts.r_code import ASSIGNMENTS, Code, Token
from reasoner.graph.builder import GraphBuilder

# The functions whose first argument is a graph as text, and its format.
_READERS = {"dagitty": "dagitty", "mermaid": "mermaid", "model2network": "modelstring"}
_FITS_LAVAAN = ("lavaan", "sem", "cfa", "growth")
_DAGITTY = re.compile(r"\s*(dag|pdag|mag|pag)\s*\{")
_LAVAAN = re.compile(r"(?m)^[^\S\n]*+[\w.]++[^\S\n]*+(=~|~)")


def graphs(source: Source) -> list[Candidate]:
    if found := graphs_in_code(source, [(0, len(source.text))]):
        return found
    mend = "A graph is found in a call of dagify or dagitty, or in one string of lavaan's syntax."
    raise ReasonerError("no graph was found in this script", mend, source.name)


def graphs_in_code(source: Source, stretches: Iterable[tuple[int, int]]) -> list[Candidate]:
    code = Code(source, stretches)
    return list(_calls(code)) or list(_assigned_strings(code))


def _calls(code: Code) -> Iterator[Candidate]:
    names: set[str | None] = set()  # Whole by the time that any graph is read.
    for position, token in enumerate(code.tokens):
        function = code.called(position)
        is_literal = code.operator(position + 3) == ")" and code.tokens[position + 2].kind == "string"
        if function == "dagify" or function in _READERS or (function == "as.dagitty" and is_literal):
            piped = code.piped_into(position)
            name = code.assigned_name(position if piped is None else piped)
            names.add(name)
            yield Candidate(name, token.place, partial(_read_call, code, position, name, names))


def _assigned_strings(code: Code) -> Iterator[Candidate]:
    uses_lavaan = any(code.name(position) in _FITS_LAVAAN for position in range(len(code.tokens)))
    for position, token in enumerate(code.tokens):
        is_assigned = code.operator(position - 1) in ASSIGNMENTS
        if token.kind == "string" and (is_assigned or code.called(position - 2) in _FITS_LAVAAN):
            name = code.name(position - 2) if is_assigned else None
            if _DAGITTY.match(token.text):
                yield Candidate(name, token.place, partial(_read_string, code, token, name, "dagitty"))
            elif _LAVAAN.search(token.text) and (uses_lavaan or "=~" in token.text):
                yield Candidate(name, token.place, partial(_read_string, code, token, name, "lavaan"))


def _read_string(code: Code, string: Token, name: str | None, format: str, builder: GraphBuilder) -> None:
    if name:
        check_text_is_whole(code, name)
    read_embedded(string.text, format, string.place, builder)


def _read_call(code: Code, call: int, name: str | None, names: set[str | None], builder: GraphBuilder) -> None:
    function, piped = code.called(call), code.piped_into(call)
    check_surrounding_calls(code, call, code.end_of_call(call))
    if function == "dagify":
        if piped is not None:
            raise code.not_constant(piped, "this call of dagify")
        dagify.read(code, call, builder)
    else:
        texts = [value for key, value in code.arguments(call) if key in (None, "x", "diagram", "string")]
        if piped is not None:
            texts = [range(piped, piped + 1)]
        if not texts:
            raise ReasonerError(f"this call of {function} has no graph", "Write the graph in it, as a string.")
        string = code.string(texts[0], f"this call of {function}")
        read_embedded(string.text, _READERS.get(function, "dagitty"), string.place, builder)
    apply_later_changes(code, code.end_of_call(call), name, names, builder)
