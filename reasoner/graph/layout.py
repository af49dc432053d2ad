"""Positions for a graph's nodes: in layers, causes first (Sugiyama, Tagawa and Toda, 1981). The y axis points down."""

from bisect import bisect, insort
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import inf
from random import Random
from typing import NamedTuple

from reasoner.graph.builder import position
from reasoner.graph.components import components
from reasoner.graph.graph import Edge, Graph

Point = tuple[float, float]
# A node's width and height.
Size = tuple[float, float]

_SWEEPS = 8
# The sweeps start again from other orders, for as long as those hold no more than so many places in all.
_MOST_RESTARTS, _RESTARTED_PLACES = 20, 250
_GAP_IN_A_LAYER, _GAP_BETWEEN_LAYERS = 0.3, 0.6
# An edge that passes a layer keeps a place in it, unless there would be more such places than this.
_MOST_PASSING_PLACES = 20_000


def given_positions(graph: Graph) -> dict[int, Point]:
    points = ((on, position(has.get("pos"))) for on, has in graph.attributes.items())
    return {on: point for on, point in points if point and isinstance(on, int)}


def layer_numbers(graph: Graph) -> list[int]:
    """Each node comes after its parents, except along a cycle. One with more effects than causes keeps near those."""
    causes: list[list[int]] = [[] for _ in graph.labels]
    for a, arrow, b in graph.edges:
        if arrow != "<->" and a != b:
            causes[b].append(a)
    order = [node for group in components(causes, range(len(causes))) for node in sorted(group)]
    layers: dict[int, int] = {}
    for node in order:
        layers[node] = max((layers[cause] + 1 for cause in causes[node] if cause in layers), default=0)
    effects: list[list[int]] = [[] for _ in causes]
    for node, its_causes in enumerate(causes):
        for cause in its_causes:
            effects[cause].append(node)
    for node in reversed(order):
        if len(effects[node]) > len(causes[node]):
            layers[node] = max(layers[node], min(layers[effect] for effect in effects[node]) - 1)
    return [layers[node] for node in range(len(causes))]


class Layout(NamedTuple):
    centres: list[Point]
    # For each edge, the places at which it passes the layers between its ends.
    waypoints: dict[Edge, list[Point]]


def layered(graph: Graph, sizes: Sequence[Size], rightward: bool = False) -> Layout:
    """In the units of `sizes`."""
    layer_of, neighbours, passes = _with_passing_places(graph)
    sizes = [(height, width) for width, height in sizes] if rightward else sizes
    widths = [width for width, _ in sizes] + [0.0] * (len(layer_of) - len(sizes))
    layers: list[list[int]] = [[] for _ in range(max(layer_of, default=0) + 1)]
    for node, layer in enumerate(layer_of):
        layers[layer].append(node)
    xs, fewest = [], inf
    for start in _starting_orders(layers):
        swept = _swept(start, layer_of, neighbours, widths)
        if (crossings := _crossings(layers, layer_of, neighbours, swept)) < fewest:
            xs, fewest = swept, crossings
        if not fewest:
            break
    heights = [max((sizes[node][1] for node in members if node < len(sizes)), default=0) for members in layers]
    ys = [0.0, *accumulate((above + below) / 2 + _GAP_BETWEEN_LAYERS for above, below in pairwise(heights))]
    points = [(ys[layer], x) if rightward else (x, ys[layer]) for x, layer in zip(xs, layer_of, strict=True)]
    return Layout(points[: len(sizes)], {edge: [points[place] for place in places] for edge, places in passes.items()})


def _starting_orders(layers: list[list[int]]) -> Iterator[list[list[int]]]:
    """The nodes' own order; and in a small graph some others, since sweeps can only improve on their start."""
    yield [list(members) for members in layers]
    chance, places = Random(0), sum(map(len, layers))
    for _ in range(min(_MOST_RESTARTS, _RESTARTED_PLACES // max(places, 1))):
        yield [chance.sample(members, len(members)) for members in layers]


def _swept(
    layers: list[list[int]], layer_of: list[int], neighbours: list[list[int]], widths: list[float]
) -> list[float]:
    """Each place's position along its layer, by the barycentre method. The layers are reordered."""
    xs = [0.0] * len(layer_of)
    for members in layers:
        _place(members, dict.fromkeys(members, 0.0), widths, xs)
    for sweep in range(_SWEEPS):
        step = -1 if sweep % 2 else 1
        for members in layers[::step]:
            wanted = {}
            for node in members:
                # Early sweeps follow the layer just placed, to untangle the edges. The last balance both sides.
                pulls = [one for one in neighbours[node] if (layer_of[node] - layer_of[one]) * step > 0]
                pulls = pulls if pulls and sweep < _SWEEPS - 2 else neighbours[node]
                wanted[node] = sum(xs[one] for one in pulls) / len(pulls) if pulls else xs[node]
            members.sort(key=wanted.__getitem__)
            _place(members, wanted, widths, xs)
    return xs


def _crossings(layers: list[list[int]], layer_of: list[int], neighbours: list[list[int]], xs: list[float]) -> int:
    """Two edges between the same two layers cross if their ends come in opposite orders."""
    count = 0
    for layer, members in enumerate(layers):
        edges = [(xs[node], xs[one]) for node in members for one in neighbours[node] if layer_of[one] == layer + 1]
        lower_ends: list[float] = []
        for _, end in sorted(edges):
            count += len(lower_ends) - bisect(lower_ends, end)
            insort(lower_ends, end)
    return count


def _with_passing_places(graph: Graph) -> tuple[list[int], list[list[int]], dict[Edge, range]]:
    """The layer and the neighbours of each node, and then of each place at which an edge passes; each edge's places."""
    layer_of, passes = layer_numbers(graph), {}
    neighbours: list[list[int]] = [[] for _ in layer_of]
    has_room = sum(abs(layer_of[b] - layer_of[a]) for a, _, b in graph.edges) <= _MOST_PASSING_PLACES
    for a, arrow, b in graph.edges:
        step = 1 if layer_of[a] < layer_of[b] else -1
        passed = range(layer_of[a] + step, layer_of[b], step) if has_room else range(0)
        places = passes[a, arrow, b] = range(len(layer_of), len(layer_of) + len(passed))
        layer_of += passed
        neighbours += [[] for _ in passed]
        for one, other in pairwise([a, *places, b]):
            neighbours[one].append(other)
            neighbours[other].append(one)
    return layer_of, neighbours, passes


def _place(members: list[int], wanted: dict[int, float], widths: list[float], xs: list[float]) -> None:
    """Put a layer's nodes as near to where they want to be as their order and widths allow (isotonic regression)."""
    offsets = [0.0, *accumulate((widths[a] + widths[b]) / 2 + _GAP_IN_A_LAYER for a, b in pairwise(members))]
    blocks: list[tuple[float, int]] = []
    for node, offset in zip(members, offsets, strict=False):
        total, count = wanted[node] - offset, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            before = blocks.pop()
            total, count = total + before[0], count + before[1]
        blocks.append((total, count))
    shifts = (total / count for total, count in blocks for _ in range(count))
    for node, offset, shift in zip(members, offsets, shifts, strict=False):
        xs[node] = offset + shift


def completed(graph: Graph, points: dict[int, Point], sizes: Sequence[Size]) -> list[Point]:
    """The points, with the nodes that have none in a row below them."""
    x, y = min(x for x, _ in points.values()), max(y for _, y in points.values()) + 2 * _GAP_BETWEEN_LAYERS
    everyone = []
    for node in range(len(graph.labels)):
        everyone.append(points.get(node, (x, y)))
        x += 0 if node in points else sizes[node][0] + _GAP_IN_A_LAYER
    return everyone
