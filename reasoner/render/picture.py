"""What a picture of an answer shows, whatever it is then written as."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from reasoner.errors import ReasonerError
from reasoner.graph.graph import TURNED, Edge, Graph, Nodes, Query
from reasoner.graph.names import spell

LEGEND = {
    "x": "double ring: X",
    "y": "hexagon: Y",
    "given": "shaded box: given",
    "soft": "box with cut corners: soft evidence",
    "selected": "double box: selected",
    "latent": "dashed: latent",
}
_OF_AN_EFFECT = {"x": "double ring: exposure", "y": "hexagon: outcome"}
_LONGEST_WHOLE_LINE, _LINE_LENGTH = 20, 14
# After a space, an underscore or a hyphen; and between the words of a name like BloodPressure.
_BREAKS = re.compile(r"(?<=[ _-])|(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class Style:
    """What the user may choose. `width` is in inches."""

    direction: str | None = None
    width: float | None = None
    legend: bool = True

    def __post_init__(self) -> None:
        if self.direction not in (None, "down", "right"):
            raise ReasonerError(f"unknown direction {self.direction!r}", "Use 'down' or 'right'.")
        if self.width is not None and not (isinstance(self.width, int | float) and 0.5 <= self.width <= 100):
            raise ReasonerError(f"the width cannot be {self.width!r}", "Give it in inches, from 0.5 to 100.")


class Panel(NamedTuple):
    title: str
    nodes: Nodes
    edges: tuple[Edge, ...]
    bold_edges: frozenset[Edge] = frozenset()
    # Edges that the model does not have, such as marriages.
    added_edges: frozenset[Edge] = frozenset()
    # Those on a path that is open, and not causal.
    biasing_edges: frozenset[Edge] = frozenset()


@dataclass
class Picture:
    graph: Graph
    panels: list[Panel]
    roles: Mapping[int, list[str]]
    caption: list[str] = field(default_factory=list)
    bold_nodes: frozenset[int] = frozenset()
    # More lines for a node's label.
    remarks: Mapping[int, list[str]] = field(default_factory=dict)
    # Whether X and Y are an exposure and an outcome.
    is_of_an_effect: bool = False
    style: Style = Style()

    def label(self, node: int) -> str:
        text = self.graph.attributes.get(node, {}).get("label") or self.graph.names[node]
        return "\n".join([*_wrapped(printable(text)), *self.remarks.get(node, ())])

    def show_edges(self, edges: Iterable[Edge], what: str) -> None:
        if bold := frozenset(edges):
            self.panels[0] = self.panels[0]._replace(bold_edges=bold)
            self.caption.append(f"Thick edges: {what}.")

    def show_biasing_edges(self, edges: Iterable[Edge], what: str) -> None:
        if biasing := frozenset(edges):
            self.panels[0] = self.panels[0]._replace(biasing_edges=biasing)
            self.caption.append(f"Double edges: {what}.")

    def show_nodes(self, nodes: Iterable[int], what: str) -> None:
        if bold := frozenset(nodes):
            self.bold_nodes = bold
            self.caption.append(f"Thick outline: {what}.")

    def legend(self) -> list[str]:
        shown = {role for panel in self.panels for node in panel.nodes for role in self.roles.get(node, ())}
        entries = LEGEND | _OF_AN_EFFECT if self.is_of_an_effect else LEGEND
        return [entry for role, entry in entries.items() if role in shown and self.style.legend]

    def caption_lines(self) -> list[str]:
        return self.caption if self.style.legend else []


def _wrapped(text: str) -> list[str]:
    """A label that has line breaks of its own keeps them."""
    if len(text) <= _LONGEST_WHOLE_LINE or "\n" in text:
        return [text]
    # A long label gets longer lines, and so keeps a shape that fits an ellipse.
    lines, length = [""], max(_LINE_LENGTH, round(2.5 * math.sqrt(len(text))))
    for word in _BREAKS.split(text):
        if lines[-1] and len(lines[-1] + word.rstrip()) > length:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines if line]


def printable(text: str) -> str:
    """XML has no way to write a control character. The two joiners are part of Persian words, and of emoji."""
    return "".join(c if c.isprintable() or c in "\n\u200c\u200d" else spell(c).strip('"') for c in text)


def edges_along(edges: Iterable[Edge], route: Nodes, arrows: Iterable[str]) -> frozenset[Edge]:
    steps = set()
    for one, arrow, other in zip(route, arrows, route[1:], strict=False):
        steps.add((other, TURNED[arrow], one) if arrow in TURNED else (one, arrow, other))
        if arrow in ("<->", "--", "@-@"):
            steps.add((other, arrow, one))
        elif arrow in ("->", "<-"):  # A trail may direct what the graph draws as a line.
            steps.update([(one, "--", other), (other, "--", one)])
    return frozenset(steps.intersection(edges))


def marked_question(graph: Graph) -> Query:
    return Query(*map(graph.having, ("exposure", "outcome", "adjusted")))


def plain_picture(graph: Graph, query: Query) -> Picture:
    """The whole graph, with the question's nodes marked; without a question, those that have a role."""
    marked = marked_question(graph)
    query = query if any(query) else marked
    roles: dict[int, list[str]] = {}
    for role, nodes in zip(LEGEND, (*query, graph.selected, graph.latent), strict=True):
        for node in nodes:
            roles.setdefault(node, []).append(role)
    return Picture(
        graph,
        [Panel("", tuple(range(len(graph.labels))), tuple(graph.edges))],
        roles,
        is_of_an_effect=query[:2] == marked[:2],
    )
