"""Each edit on the canvas, as a change to the text."""

from typing import Any

from reasoner.errors import ReasonerError
from reasoner.graph.graph import MARKS, Attributes, Graph
from reasoner.graph.names import normalise, spell
from reasoner.language import editing
from reasoner.render.svg import PIXELS_PER_INCH
from reasoner.workbench.canvas import Places, drawn, exact_positions


def _position(pixels: list[float]) -> str:
    return ",".join(f"{value / PIXELS_PER_INCH:z.2f}" for value in pixels)


def with_positions(text: str, graph: Graph, places: Places) -> str:
    placed = (name for name in graph.names if name in places)
    return editing.set_attributes(text, {name: {"pos": _position(places[name])} for name in placed})


def _placed(text: str, graph: Graph | None, name: str, pixels: list[float], places: Places | None) -> str:
    """The other nodes must not jump, so those that have no exact position get the one at which they were drawn."""
    settings = {}
    if graph:
        exact = exact_positions(graph) or {}
        if len(exact) < len(graph.labels):
            nodes = enumerate(drawn(graph, places)["nodes"])
            settings = {node["name"]: {"pos": _position(node["at"])} for number, node in nodes if number not in exact}
    return editing.set_attributes(text, settings | {name: {"pos": _position(pixels)}})


def _new_name(name: str, graph: Graph | None) -> str:
    name = normalise(name.strip())
    if not name or (graph and name in graph.names):
        raise ReasonerError(
            f"there is already a node '{spell(name)}'" if name else "the name is empty", "Choose another."
        )
    return name


def _edge(parts: list[str]) -> editing.NamedEdge:
    a, arrow, b = parts
    if arrow not in MARKS:
        raise ReasonerError(f"unknown arrow {arrow!r}", f"Use one of: {' '.join(MARKS)}")
    return a, arrow, b


def _with_edge(text: str, graph: Graph, edge: editing.NamedEdge, attributes: Attributes) -> str:
    a, arrow, b = edge
    if graph.find_edge(graph.named(a), arrow, graph.named(b)):
        raise ReasonerError(f"the graph already has {spell(a)} {arrow} {spell(b)}", "Choose another edge.")
    return editing.add_edge(text, edge, {name: True if value is None else value for name, value in attributes.items()})


def edited(text: str, graph: Graph | None, change: dict[str, Any], places: Places | None) -> str:
    """`graph` is that of the text; None if the text has no node yet."""
    match change:
        case {"add": str(name), "at": list(at)}:
            return _placed(text, graph, _new_name(name, graph), at, places)
        case {"move": str(name)} | {"describe": str(name)} | {"rename": str(name)} if (
            not graph or name not in graph.names
        ):
            raise ReasonerError(f"there is no node '{spell(name)}' now", "Pick it again.")
        case {"move": str(name), "at": list(at)}:
            return _placed(text, graph, name, at, places)
        case {"rename": str(old), "to": str(new)}:
            return editing.rename(text, old, _new_name(new, graph))
        case {"delete": str(name)}:
            return editing.remove_node(text, name)
        case {"describe": str(name), "attributes": dict(attributes)}:
            return editing.set_attributes(text, {name: attributes})
        case {"tidy": True}:
            placed = [graph.names[node] for node in graph.having("pos")] if graph else []
            return editing.set_attributes(text, {name: {"pos": False} for name in placed})
        case {"rules": str(rules)}:
            return editing.set_rules(text, rules)
        case {"connect": list(edge)} if graph:
            return _with_edge(text, graph, _edge(edge), {})
        case {"disconnect": list(edge), "instead": list(new)} if graph:
            a, arrow, b = _edge(edge)
            found = graph.find_edge(graph.named(a), arrow, graph.named(b))
            kept = graph.attributes.get(found, {}) if found else {}
            return editing.remove_edge(_with_edge(text, graph, _edge(new), kept), (a, arrow, b))
        case {"disconnect": list(edge)}:
            return editing.remove_edge(text, _edge(edge))
    raise ReasonerError("the workbench does not know this edit", "Reload the page.")
