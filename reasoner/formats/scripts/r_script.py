"""The graphs in an R script: calls of dagify, dagitty and mermaid, and models that are assigned as strings."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from reasoner.errors import ReasonerError, Source
from reasoner.formats import read_embedded
from reasoner.formats.choice import Candidate
from reasoner.formats.scripts import dagify
from reasoner.formats.scripts.r_code import ASSIGNMENTS, Code, Token
from reasoner.graph.builder import GraphBuilder

# The functions whose first argument is a graph as text, and its format.
_READERS = {"dagitty": "dagitty", "mermaid": "mermaid", "model2network": "modelstring"}
_SETTERS = {"exposures": "exposure", "outcomes": "outcome", "latents": "latent", "adjustedNodes": "adjusted"}
_PIPES = ("|>", "%>%")
_DAGITTY = re.compile(r"\s*(dag|pdag|mag|pag)\s*\{")
_LAVAAN = re.compile(r"(?m)^[^\S\n]*+[\w.]++[^\S\n]*+(=~|~)")


def graphs(source: Source) -> list[Candidate]:
    if found := graphs_in_code(source, [(0, len(source.text))]):
        return found
    mend = "A graph is found in a call of dagify or dagitty. To use another, save it from R as dagitty or CSV."
    raise ReasonerError("no graph was found in this script", mend, source.name)


def graphs_in_code(source: Source, stretches: Iterable[tuple[int, int]]) -> list[Candidate]:
    code = Code(source, stretches)
    return list(_calls(code)) or list(_assigned_strings(code))


def _calls(code: Code) -> Iterator[Candidate]:
    for position, token in enumerate(code.tokens):
        function = code.called(position)
        is_conversion = function == "as.dagitty" and code.operator(position + 3) == ")"
        if (
            function == "dagify"
            or function in _READERS
            or (is_conversion and code.tokens[position + 2].kind == "string")
        ):
            piped = _piped_into(code, position)
            name = code.assigned_name(position if piped is None else piped)
            yield Candidate(name, token.place, partial(_read_call, code, position, name))


def _piped_into(code: Code, call: int) -> int | None:
    """The position of the last token of what a pipe hands to the call."""
    before = call - 3 if code.operator(call - 1) == "::" else call - 1
    return before - 1 if before > 0 and code.operator(before) in _PIPES else None


def _assigned_strings(code: Code) -> Iterator[Candidate]:
    uses_lavaan = any(code.name(position) in ("lavaan", "sem", "cfa") for position in range(len(code.tokens)))
    for position, token in enumerate(code.tokens):
        if token.kind == "string" and code.operator(position - 1) in ASSIGNMENTS:
            if _DAGITTY.match(token.text):
                yield Candidate(code.name(position - 2), token.place, partial(_read_string, token, "dagitty"))
            elif _LAVAAN.search(token.text) and (uses_lavaan or "=~" in token.text):
                yield Candidate(code.name(position - 2), token.place, partial(_read_string, token, "lavaan"))


def _read_call(code: Code, call: int, name: str | None, builder: GraphBuilder) -> None:
    function, piped = code.called(call), _piped_into(code, call)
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
        _read_string(code.string(texts[0], f"this call of {function}"), _READERS.get(function, "dagitty"), builder)
    if name:
        _read_later_changes(code, code.end_of_call(call), name, builder)


def _read_string(string: Token, format: str, builder: GraphBuilder) -> None:
    read_embedded(string.text, format, string.place, builder)


def _read_later_changes(code: Code, start: int, name: str, builder: GraphBuilder) -> None:
    """Statements such as `latents(g) <- "u"`, up to where the name is given to something else."""
    for position in range(start, len(code.tokens)):
        if code.name(position) != name:
            continue
        function = code.called(position - 2)
        if code.operator(position + 1) in ("<-", "<<-"):
            if _is_made_from(code, position + 2, name):
                raise _changed_by_code(code, position, name)
            return
        if function == "setVariableStatus":
            raise _changed_by_code(code, position - 2, name)
        if code.operator(position + 1) == ")" and code.operator(position + 2) in ASSIGNMENTS:
            if function in _SETTERS:
                _set_role(code, _value_at(code, position + 3), _SETTERS[function], builder)
            elif function == "coordinates":
                dagify.add_positions(code, _value_at(code, position + 3), builder, y_points_up=False)


def _is_made_from(code: Code, position: int, name: str) -> bool:
    """Whether the value here is made from the graph, by a function that does more than lay it out or draw it."""
    if code.operator(position + 1) == "::":
        position += 2
    if code.name(position) == name and code.operator(position + 1) in _PIPES:
        function = code.called(position + 2)
    elif code.name(position + 2) == name:
        function = code.called(position)
    else:
        return False
    return not re.match(r"(?i).*(layout|plot|tidy|label|coord)|ggdag|$", function)


def _changed_by_code(code: Code, position: int, name: str) -> ReasonerError:
    return ReasonerError(
        f"the script goes on to change '{name}', in a way that only R can work out",
        f"Scripts are never run. Save the graph from R with writeLines({name}, 'model.dagitty').",
        code.tokens[position].place,
    )


def _value_at(code: Code, position: int) -> range:
    if position >= len(code.tokens):
        raise ReasonerError("the script ends too soon", "Finish the assignment.", code.tokens[-1].place)
    return range(position, (code.end_of_call(position) if code.called(position) else position) + 1)


def _set_role(code: Code, value: range, role: str, builder: GraphBuilder) -> None:
    """As in dagitty, the nodes that had the role lose it."""
    for attributes in builder.attributes.values():
        attributes.pop(role, None)
    dagify.add_role(code, value, role, builder)
