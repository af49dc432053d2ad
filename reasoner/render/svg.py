"""A graph as SVG for a page, whose style sheet and scripts mark its nodes and edges. They come in the graph's order."""

from collections.abc import Iterator
from html import escape
from itertools import dropwhile

from reasoner.graph.graph import MARKS, Edge
from reasoner.render.picture import Picture, printable
from reasoner.render.plan import Plan, middle, points_along

PIXELS_PER_INCH = 96
_MARGIN, _LINE_HEIGHT, _EDGE_SAMPLES, _SEGMENT_SAMPLES = 0.25, 19, 72, 18
# Between a node and the end of an edge, in inches.
_GAP = 0.06
_MARKER = '<marker id="{}" viewBox="0 0 12 12" refX="9" refY="6" markerWidth="14" markerHeight="14" {}>{}</marker>'
_MARKERS = [
    _MARKER.format(name, 'markerUnits="userSpaceOnUse" orient="auto-start-reverse"', shape)
    for name, shape in (("head", '<path d="M0 1 12 6 0 11z"/>'), ("circle", '<circle cx="6" cy="6" r="4"/>'))
]


def to_svg(picture: Picture, plan: Plan) -> str:
    corners = [
        (x + side * width / 2, y + side * height / 2)
        for (x, y), (width, height) in zip(plan.centres, plan.sizes, strict=True)
        for side in (-1, 1)
    ]
    xs, ys = zip(*corners, *(point for route in plan.routes.values() for point in points_along(route, 6)), strict=True)
    box = [min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN]
    parts = [*_MARKERS, *(_edge(picture, plan, edge) for edge in picture.graph.edges)]
    parts += ["".join(_node(picture, plan, node)) for node in range(len(plan.centres))]
    size = f'viewBox="{" ".join(map(_pixels, box))}" width="{_pixels(box[2] * 1.25)}" height="{_pixels(box[3] * 1.25)}"'
    return f'<svg id="drawing" {size} role="group" aria-label="The graph">\n' + "\n".join(parts) + "\n</svg>"


def _pixels(inches: float) -> str:
    return f"{inches * PIXELS_PER_INCH:.1f}"


def _edge(picture: Picture, plan: Plan, edge: Edge) -> str:
    """A second line, in the colour of the page, splits the first in two when the edge is on a biasing path."""
    a, arrow, b = edge
    along = points_along(plan.routes[edge], max(_EDGE_SAMPLES // len(plan.routes[edge]), _SEGMENT_SAMPLES))
    from_start = list(dropwhile(lambda point: plan.covers(a, point, _GAP), along))
    outside = list(dropwhile(lambda point: plan.covers(b, point, _GAP), reversed(from_start)))[::-1] or along
    # A route of one segment is straight, unless it is a loop.
    corners = outside[:1] if len(plan.routes[edge]) == 1 and a != b else outside[:-1:3]
    points = " ".join(f"{_pixels(x)},{_pixels(y)}" for x, y in [*corners, outside[-1]])
    kinds = " ".join(f"{end}-{mark}" for end, mark in zip(("start", "end"), MARKS[arrow], strict=True))
    label = picture.graph.attributes.get(edge, {}).get("label")
    x, y = map(_pixels, middle(plan.routes[edge]))
    words = f'<text x="{x}" y="{y}">{escape(printable(label))}</text>' if label else ""
    lines = "".join(f'<polyline class="{part}" points="{points}"/>' for part in ("line", "split", "ends"))
    return f'<g class="edge {kinds}">{lines}{words}</g>'


def _node(picture: Picture, plan: Plan, node: int) -> Iterator[str]:
    (x, y), (width, height), lines = plan.centres[node], plan.sizes[node], picture.label(node).split("\n")
    fixed = " ".join(role for role in picture.roles.get(node, ()) if role in ("latent", "selected"))
    yield f'<g class="node {fixed}" role="button" tabindex="0" transform="translate({_pixels(x)} {_pixels(y)})">'
    box = f'x="{_pixels(-width / 2)}" y="{_pixels(-height / 2)}" width="{_pixels(width)}" height="{_pixels(height)}"'
    yield f'<rect {box} rx="{_pixels(min(width, height) / 2)}"/>'
    for number, line in enumerate(lines):
        yield f'<text y="{(number - (len(lines) - 1) / 2) * _LINE_HEIGHT}">{escape(line)}</text>'
    # Inside the node, where it hides no arrowhead.
    yield f'<text class="badge" y="{_pixels(height / 2 - 0.1)}"></text></g>'
