"""A whole layout, with edges that go round nodes, for the formats that have none of their own. In inches, y down."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from reasoner.graph.graph import Edge
from reasoner.graph.layout import Layout, Point, Size, completed, layered
from reasoner.render.geometry import node_sizes, pinned_points, runs_rightward
from reasoner.render.picture import Picture

# A cubic Bézier curve: its start, two control points, and its end.
Segment = tuple[Point, Point, Point, Point]
Route = list[Segment]

_BENDS = [side * step * 0.15 for step in range(2, 14) for side in (1, -1)]
_SAMPLES = 20
# In a larger graph, an edge takes its first route unchecked.
_ROUTED_NODES = 60
# In a larger graph, an edge is bent only at its middle.
_CLOSELY_ROUTED_NODES = 30
_CLEARANCE, _BETWEEN_PARALLEL_EDGES = 0.05, 0.2


class Plan(NamedTuple):
    centres: list[Point]
    sizes: list[Size]
    # From centre to centre.
    routes: dict[Edge, Route]

    @staticmethod
    def of(picture: Picture, pinned: dict[int, Point] | None = None) -> "Plan":
        """`pinned` puts nodes exactly there. By default their `pos` attributes are scaled to fit."""
        graph, sizes = picture.graph, node_sizes(picture)
        pinned = pinned_points(picture) if pinned is None else pinned
        layout = (
            Layout(completed(graph, pinned, sizes), {}) if pinned else layered(graph, sizes, runs_rightward(picture))
        )
        plan, middles = Plan(layout.centres, sizes, {}), defaultdict[frozenset[int], list[Point]](list)
        obstacles = _Obstacles(layout.centres, sizes) if len(sizes) <= _ROUTED_NODES else None
        edges = dict.fromkeys(edge for panel in picture.panels for edge in panel.edges)
        for edge in sorted(edges, key=lambda edge: edge[1] == "<->"):
            taken = middles[frozenset(edge[::2])]
            routes = plan._loops(edge[0]) if edge[0] == edge[2] else plan._routes(edge, layout.waypoints.get(edge, []))
            free = (
                route
                for route in routes
                if all(math.dist(middle(route), used) > _BETWEEN_PARALLEL_EDGES for used in taken)
            )
            plan.routes[edge] = obstacles.clearest(free, edge) if obstacles else next(free)
            taken.append(middle(plan.routes[edge]))
        return plan

    def _routes(self, edge: Edge, waypoints: list[Point]) -> Iterator[Route]:
        """From the plainest on. A bidirected edge is an arc by custom."""
        start, end = self.centres[edge[0]], self.centres[edge[2]]
        if edge[1] != "<->" and not (waypoints and len(self.centres) > _ROUTED_NODES):
            yield _through([start, end])
        if waypoints:
            yield _through([start, *waypoints, end])
        dx, dy = end[0] - start[0], end[1] - start[1]
        length = math.hypot(dx, dy) or 1
        for bend in _BENDS:
            for along in (0.5, 0.3, 0.7) if len(self.centres) <= _CLOSELY_ROUTED_NODES else (0.5,):
                yield _through(
                    [
                        start,
                        (start[0] + along * dx + bend * dy / length, start[1] + along * dy - bend * dx / length),
                        end,
                    ]
                )

    def _loops(self, node: int) -> Iterator[Route]:
        x, y = centre = self.centres[node]
        for reach in (side * (self.sizes[node][0] * 0.7 + 0.5 * step) for step in range(1, 5) for side in (1, -1)):
            yield [(centre, (x + reach, y - 0.55), (x + reach, y + 0.55), centre)]

    def covers(self, node: int, point: Point, margin: float) -> bool:
        """Whether the point is inside the node, taken as a box with round ends."""
        (x, y), (width, height) = self.centres[node], self.sizes[node]
        if abs(point[1] - y) > height / 2 + margin:
            return False
        radius = min(width, height) / 2
        across, down = abs(point[0] - x) - width / 2 + radius, abs(point[1] - y) - height / 2 + radius
        return math.hypot(max(across, 0), max(down, 0)) < radius + margin


class _Obstacles:
    """The nodes' boxes, filed by the square inches that they touch. A given node has corners, so those count."""

    def __init__(self, centres: list[Point], sizes: list[Size]) -> None:
        self._by_square = defaultdict[tuple[float, float], list[tuple[int, float, float, float, float]]](list)
        for node, ((x, y), (width, height)) in enumerate(zip(centres, sizes, strict=True)):
            left, right = x - width / 2 - _CLEARANCE, x + width / 2 + _CLEARANCE
            top, bottom = y - height / 2 - _CLEARANCE, y + height / 2 + _CLEARANCE
            columns, rows = (range(math.floor(a), math.floor(b) + 1) for a, b in ((left, right), (top, bottom)))
            for square in product(columns, rows):
                self._by_square[square].append((node, left, right, top, bottom))

    def clearest(self, routes: Iterator[Route], edge: Edge) -> Route:
        """The first that meets no other node, or else the first that meets the fewest."""
        best = next(routes)
        fewest = self._count_met(best, edge, math.inf)
        while fewest and (route := next(routes, None)):
            if (count := self._count_met(route, edge, fewest)) < fewest:
                best, fewest = route, count
        return best

    def _count_met(self, route: Route, edge: Edge, enough: float) -> int:
        met = set()
        for x, y in _along(route, _SAMPLES):
            for node, left, right, top, bottom in self._by_square.get((x // 1, y // 1), ()):
                if top < y < bottom and left < x < right and node != edge[0] and node != edge[2]:
                    met.add(node)
                    if len(met) >= enough:
                        return len(met)
        return len(met)


def _through(points: Sequence[Point]) -> Route:
    """A smooth curve, which runs at each point in the direction from the one before to the one after."""

    def control(index: int, towards: int) -> Point:
        (x, y), before, after = points[index], points[max(index - 1, 0)], points[min(index + 1, len(points) - 1)]
        share = math.dist(points[index], points[index + towards]) / 3 / (math.dist(before, after) or 1) * towards
        return x + share * (after[0] - before[0]), y + share * (after[1] - before[1])

    return [(points[a], control(a, 1), control(b, -1), points[b]) for a, b in pairwise(range(len(points)))]


@cache
def _bernstein_weights(samples: int) -> list[tuple[float, float, float, float]]:
    shares = (step / samples for step in range(1, samples + 1))
    return [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3) for t in shares]


def _along(route: Route, samples: int) -> Iterator[Point]:
    for (x0, y0), (x1, y1), (x2, y2), (x3, y3) in route:
        for a, b, c, d in _bernstein_weights(samples):
            yield a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3


def points_along(route: Route, samples: int = _SAMPLES) -> list[Point]:
    return [route[0][0], *_along(route, samples)]


def middle(route: Route) -> Point:
    points = points_along(route, 2)
    return points[len(points) // 2]
