"""The model as the page draws it, and each edit on the canvas as a change to the text."""

import math
import re
from heapq import nsmallest
from itertools import repeat
from statistics import median
from typing import Any

from reasoner.errors import ReasonerError
from reasoner.graph.graph import EVERYTHING, MARKS, ROLES, Attributes, Graph
from reasoner.graph.layout import Point, given_positions
from reasoner.graph.names import normalise, spell
from reasoner.language import editing
from reasoner.render import json
from reasoner.render.geometry import node_sizes, pinned_points, without_overlaps
from reasoner.render.picture import Picture, plain_picture
from reasoner.render.plan import Plan
from reasoner.render.svg import PIXELS_PER_INCH, to_svg

# Where the page shows each node, in pixels.
Places = dict[str, list[float]]

_NEAREST_NEIGHBOURS, _FURTHEST_NEIGHBOURS, _FILLS_THE_CANVAS = 0.45, 2.5, 10
_SAMPLED_NODES = 60
# dagitty writes three decimals, in units of its own. The canvas writes two.
_THOUSANDTHS = re.compile(r"\.\d{3}")
_FLATTENINGS = (1, 0.7, 0.5, 0.35, 0.2, 0.12, 1.5, 2.5)
# A usual node's width in inches, and the canvas's width over its height on a laptop.
_NODE_WIDTH, _CANVAS_SHAPE = 1.8, 1.25


def _picture(graph: Graph) -> Picture:
    picture = plain_picture(graph, EVERYTHING)
    # A node keeps its size whatever its part in a question.
    picture.roles = {node: roles for node, roles in picture.roles.items() if node in graph.hidden}
    return picture


def _exact_positions(graph: Graph) -> dict[int, Point] | None:
    """The positions as they stand, if they will do as inches. Those that another tool wrote may need scaling."""
    points = given_positions(graph)
    sample = list(points.values())[:_SAMPLED_NODES]
    if len(sample) < 2:
        return points or None
    if all(_THOUSANDTHS.search(graph.attributes[node]["pos"] or "") for node in points):
        return None
    nearest = median(nsmallest(2, map(math.dist, repeat(one), points.values()))[1] for one in sample)
    extent = max(max(axis) - min(axis) for axis in zip(*points.values(), strict=True))
    is_compact = extent <= _FILLS_THE_CANVAS or nearest <= _FURTHEST_NEIGHBOURS
    return points if nearest >= _NEAREST_NEIGHBOURS and is_compact else None


def _fitted_positions(picture: Picture) -> dict[int, Point]:
    """dagitty stretches its positions to fill its window, so their proportions mean little. The best fit is taken."""

    def size(points: dict[int, Point]) -> float:
        xs, ys = zip(*points.values(), strict=True)
        return float(max((max(xs) + _NODE_WIDTH) / _CANVAS_SHAPE, max(ys)))

    if not given_positions(picture.graph):
        return {}
    return min((pinned_points(picture, flattening) for flattening in _FLATTENINGS), key=size)


def _held_positions(graph: Graph, places: Places | None) -> dict[int, Point] | None:
    """After an edit on the canvas, the nodes stay where they were shown, though the text does not say so."""
    if not places or not places.keys() >= set(graph.names):
        return None
    points = (places[name] for name in graph.names)
    return {node: (x / PIXELS_PER_INCH, y / PIXELS_PER_INCH) for node, (x, y) in enumerate(points)}


def drawn(graph: Graph, places: Places | None) -> dict[str, Any]:
    picture = _picture(graph)
    exact = without_overlaps(_held_positions(graph, places) or _exact_positions(graph) or {}, node_sizes(picture))
    plan = Plan.of(picture, exact or _fitted_positions(picture))
    nodes = [
        {
            "name": name,
            "spelled": graph.spelled[node],
            "roles": [role for role in ROLES if role in graph.attributes.get(node, {})],
            "label": graph.attributes.get(node, {}).get("label") or "",
            "states": graph.tables.states_of(name),
            "at": [value * PIXELS_PER_INCH for value in plan.centres[node]],
        }
        for node, name in enumerate(graph.names)
    ]
    return {"svg": to_svg(picture, plan), "nodes": nodes, "edges": json.edges(graph, graph.edges)}


def _position(pixels: list[float]) -> str:
    return ",".join(f"{value / PIXELS_PER_INCH:z.2f}" for value in pixels)


def with_positions(text: str, graph: Graph, places: Places) -> str:
    placed = (name for name in graph.names if name in places)
    return editing.set_attributes(text, {name: {"pos": _position(places[name])} for name in placed})


def _placed(text: str, graph: Graph | None, name: str, pixels: list[float], places: Places | None) -> str:
    """The other nodes must not jump, so those that have no exact position get the one at which they were drawn."""
    settings = {}
    if graph:
        exact = _exact_positions(graph) or {}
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
