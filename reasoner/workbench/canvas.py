"""The model as the page draws it."""

import math
import re
from heapq import nsmallest
from itertools import repeat
from statistics import median
from typing import Any

from reasoner.graph.graph import EVERYTHING, ROLES, Graph
from reasoner.graph.layout import Point, given_positions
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


def exact_positions(graph: Graph) -> dict[int, Point] | None:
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
    exact = without_overlaps(_held_positions(graph, places) or exact_positions(graph) or {}, node_sizes(picture))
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
