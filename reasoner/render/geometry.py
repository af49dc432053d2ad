"""Where a picture's nodes go, and how large they are. All is in inches, y down."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from unicodedata import east_asian_width

from reasoner.graph.layout import Point, Size, given_positions, layer_numbers
from reasoner.render.picture import Picture

# For letters of 12 points, in an ellipse.
_LETTER_WIDTH, _LINE_HEIGHT, _MARGINS = 0.115, 0.24, (0.35, 0.2)
_LEAST_WIDTH, _CLEARANCE = 0.75, 0.22
_PAGE_WIDTH = 7.0
# Comparing every pair of nodes is for pictures that someone could read.
_TIDIED_NODES, _TIDYING_ROUNDS = 250, 60


def _text_width(line: str) -> float:
    """Chinese, Japanese and Korean letters are square."""
    wide = 0 if line.isascii() else sum(east_asian_width(letter) in "WF" for letter in line)
    return _LETTER_WIDTH * (len(line) + wide / 2)


def node_sizes(picture: Picture) -> list[Size]:
    def size(node: int) -> Size:
        lines, rings = picture.label(node).split("\n"), 0.12 if node in picture.roles else 0
        width, height = max(map(_text_width, lines)), _LINE_HEIGHT * len(lines)
        return max(width + _MARGINS[0], _LEAST_WIDTH) + rings, height + _MARGINS[1] + rings

    return list(map(size, range(len(picture.graph.labels))))


def _widths(picture: Picture) -> tuple[float, float]:
    """About how wide a picture in layers is, if its arrows run down; and if they run right."""
    layers = defaultdict(list)
    for layer, (width, _) in zip(layer_numbers(picture.graph), node_sizes(picture), strict=True):
        layers[layer].append(width + 2 * _CLEARANCE)
    return max(map(sum, layers.values()), default=0), sum(map(max, layers.values()))


def is_wide(picture: Picture) -> bool:
    return _widths(picture)[0] > _PAGE_WIDTH


def runs_rightward(picture: Picture) -> bool:
    """Unless a direction is asked for, causes are on top; but on the left if that fits a page better."""
    if picture.style.direction or len(picture.panels) > 1:
        return picture.style.direction == "right"
    downward, rightward = _widths(picture)
    return downward > max(_PAGE_WIDTH, rightward)


def pinned_points(picture: Picture, flattening: float = 1.0) -> dict[int, Point]:
    """The `pos` attributes, scaled so that most neighbours have room, and moved apart where some still have not."""
    points, sizes = {} if picture.style.direction else given_positions(picture.graph), node_sizes(picture)
    if not points:
        return {}
    points = {node: (x, y * flattening) for node, (x, y) in points.items()}
    sample = list(points)[:_TIDIED_NODES]
    needs = (
        [_scale_to_part(points[a], points[b], sizes[a], sizes[b]) for b in sample if points[a] != points[b]]
        for a in sample
    )
    scale = median(max(need, default=1.0) for need in needs)
    # However close some neighbours are, the picture need never be longer than all its nodes in a row.
    extent = max(max(axis) - min(axis) for axis in zip(*points.values(), strict=True))
    scale = min(scale, sum(sizes[node][0] + 2 * _CLEARANCE for node in points) / (extent or 1))
    points = without_overlaps({node: (x * scale, y * scale) for node, (x, y) in points.items()}, sizes)
    left, top = (min(point[axis] for point in points.values()) for axis in (0, 1))
    return {node: (x - left, y - top) for node, (x, y) in points.items()}


def without_overlaps(points: dict[int, Point], sizes: Sequence[Size]) -> dict[int, Point]:
    """Only nodes that are too near another are moved."""
    points = dict(points)
    for _ in range(_TIDYING_ROUNDS if 1 < len(points) <= _TIDIED_NODES else 0):
        if not _push_apart(points, sizes):
            break
    return points


def _room(one: Size, other: Size) -> list[float]:
    """How far apart two nodes' centres must be, across or else down."""
    return [(a + b) / 2 + _CLEARANCE for a, b in zip(one, other, strict=True)]


def _scale_to_part(one: Point, other: Point, one_size: Size, other_size: Size) -> float:
    """The scale at which two nodes have room for an arrow between them."""
    rooms = (room + _CLEARANCE for room in _room(one_size, other_size))
    return min(room / abs(a - b) for a, b, room in zip(one, other, rooms, strict=True) if a != b)


def _near_pairs(points: dict[int, Point], sizes: Sequence[Size]) -> Iterator[tuple[int, int]]:
    """Those that could overlap, by a sweep from left to right."""
    across, down = (max(size[axis] for size in sizes) + _CLEARANCE for axis in (0, 1))
    order = sorted(points, key=points.__getitem__)
    for index, a in enumerate(order):
        for b in order[index + 1 :]:
            if points[b][0] - points[a][0] > across:
                break
            if abs(points[b][1] - points[a][1]) < down:
                yield a, b


def _push_apart(points: dict[int, Point], sizes: Sequence[Size]) -> bool:
    """Part each two nodes that are too near, along the axis on which that takes less. Returns whether any moved."""
    has_moved = False
    for a, b in list(_near_pairs(points, sizes)):
        gaps = [far - near for near, far in zip(points[a], points[b], strict=True)]
        lacks = [room - abs(gap) for room, gap in zip(_room(sizes[a], sizes[b]), gaps, strict=True)]
        if min(lacks) > 0.01:
            axis, has_moved = lacks.index(min(lacks)), True
            push = math.copysign(lacks[axis] * 0.6, gaps[axis])
            for node, shift in ((a, -push), (b, push)):
                x, y = points[node]
                points[node] = (x, y + shift) if axis else (x + shift, y)
    return has_moved
