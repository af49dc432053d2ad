"""What an R script does to a graph after it makes it. A change is applied if it is plain, and otherwise refused."""

import re
from collections.abc import Collection, Iterator

from reasoner.errors import ReasonerError
from reasoner.formats.scripts import dagify
from reasoner.formats.scripts.r_code import ASSIGNMENTS, PIPES, Code
from reasoner.graph.builder import GraphBuilder

_ROLE_SETTERS = {"exposures": "exposure", "outcomes": "outcome", "latents": "latent", "adjustedNodes": "adjusted"}
_GRAPH_SETTERS = ("arcs", "amat", "modelstring", "nodes", "parents", "children", "update_dag")
_JOINS_TEXT = re.compile(r"paste0?|str_c|sprintf|glue|g?sub|c")
# The functions of dagitty, ggdag and bnlearn that return another graph.
_CHANGES_THE_GRAPH = re.compile(
    r"setVariableStatus|backDoorGraph|ancestorGraph|moralize|equivalenceClass|toMAG|canonicalize|orientPDAG"
    r"|(structural|measurement)Part|dag_(saturate|prune)|update_dag|(control|adjust)_for"
    r"|(set|drop|reverse|add|remove|rename)\.(arc|edge|node)s?|cpdag|cextend|moral|skeleton|mutilated|subgraph"
)
_KEEPS_THE_GRAPH = re.compile(r"(?i).*(layout|plot|tidy|label|coord).*|ggdag.*|node_\w+|mutate")


def check_surrounding_calls(code: Code, first: int, last: int) -> None:
    """Refuse a graph, written from token `first` to `last`, that goes straight into a function that changes it."""
    for call in (*code.wrappers(first), *code.pipeline(last)):
        if _CHANGES_THE_GRAPH.fullmatch(code.called(call)):
            raise _changed(code, call)


def check_text_is_whole(code: Code, name: str) -> None:
    """Refuse a model in a string that the script goes on to join with more text."""
    for call in range(len(code.tokens)):
        if _JOINS_TEXT.fullmatch(code.called(call)) and any(
            code.name(value[0]) == name and len(value) == 1 for _, value in code.arguments(call)
        ):
            raise _changed(code, call)


def apply_later_changes(
    code: Code, start: int, name: str | None, graph_names: Collection[str | None], builder: GraphBuilder
) -> None:
    """Statements such as `latents(g) <- "u"`, up to where the name is given to something else."""
    for position in range(start, len(code.tokens)):
        if code.called(position) in (*_ROLE_SETTERS, *_GRAPH_SETTERS, "coordinates"):
            _apply_setter(code, position, name, graph_names, builder)
        elif name and code.name(position) == name and code.operator(position + 1) in ("<-", "<<-", "%<>%"):
            functions = list(_applied_to_itself(code, position))
            for call in functions:
                if not _KEEPS_THE_GRAPH.fullmatch(code.called(call)):
                    raise _changed(code, call)
            if not functions:
                return


def _applied_to_itself(code: Code, position: int) -> Iterator[int]:
    """The calls in `g <- f(g)`, `g <- g |> f()` or `g %<>% f()`; none if the name gets an unrelated value."""
    name, value = code.name(position), code.past_package(position + 2)
    if code.operator(position + 1) == "%<>%":
        yield from code.pipeline(position)
    elif code.name(value) == name and code.operator(value + 1) in PIPES:
        yield from code.pipeline(value)
    elif code.called(value) and code.name(value + 2) == name:
        yield value
        yield from code.pipeline(code.end_of_call(value))


def _apply_setter(
    code: Code, call: int, name: str | None, graph_names: Collection[str | None], builder: GraphBuilder
) -> None:
    function, end = code.called(call), code.end_of_call(call)
    assignment = code.past_index(end + 1)
    if code.operator(assignment) not in ASSIGNMENTS or assignment + 1 == len(code.tokens):
        return
    subject = code.name(call + 2) if end == call + 3 else ""
    if subject != name and (subject in graph_names or function == "coordinates"):
        return
    value = range(
        assignment + 1, (code.end_of_call(assignment + 1) if code.called(assignment + 1) else assignment + 1) + 1
    )
    if function == "coordinates":
        dagify.add_positions(code, value, builder, y_points_up=False)
        return
    if subject != name or assignment != end + 1 or function not in _ROLE_SETTERS:
        raise _changed(code, call)
    role = _ROLE_SETTERS[function]
    for attributes in builder.attributes.values():
        attributes.pop(role, None)  # As in dagitty, the nodes that had the role lose it.
    dagify.add_role(code, value, role, builder)
    if role in ("latent", "adjusted"):
        builder.notes.append(f"{code.tokens[call].place}: this line is taken to run, and sets the {role} nodes.")


def _changed(code: Code, call: int) -> ReasonerError:
    return ReasonerError(
        f"the script goes on to change the graph with {code.called(call)}, in a way that only R can work out",
        "Scripts are never run. Save the finished model from R, as with writeLines(g, 'model.txt').",
        code.tokens[call].place,
    )
