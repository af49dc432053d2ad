"""What a picture of an answer shows, whatever it is then written as."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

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


class Panel(NamedTuple):
    title: str
    nodes: Nodes
    edges: tuple[Edge, ...]
    bold_edges: frozenset[Edge] = frozenset()
    # Edges that the model does not have, such as marriages.
    added_edges: frozenset[Edge] = frozenset()


@dataclass
class Picture:
    graph: Graph
    panels: list[Panel]
    roles: Mapping[int, list[str]]
    caption: list[str] = field(default_factory=list)
    bold_nodes: frozenset[int] = frozenset()
    # More lines for a node's label.
    remarks: Mapping[int, list[str]] = field(default_factory=dict)

    def label(self, node: int) -> str:
        text = self.graph.attributes.get(node, {}).get("label") or self.graph.names[node]
        return "\n".join([printable(text), *self.remarks.get(node, ())])

    def show_edges(self, edges: Iterable[Edge], what: str) -> None:
        if bold := frozenset(edges):
            self.panels[0] = self.panels[0]._replace(bold_edges=bold)
            self.caption.append(f"Thick edges: {what}.")

    def show_nodes(self, nodes: Iterable[int], what: str) -> None:
        if bold := frozenset(nodes):
            self.bold_nodes = bold
            self.caption.append(f"Thick outline: {what}.")

    def legend(self) -> list[str]:
        shown = {role for panel in self.panels for node in panel.nodes for role in self.roles.get(node, ())}
        return [entry for role, entry in LEGEND.items() if role in shown]


def printable(text: str) -> str:
    """XML has no way to write a control character."""
    return "".join(c if c.isprintable() or c == "\n" else spell(c).strip('"') for c in text)


def edges_along(edges: Iterable[Edge], route: Nodes, arrows: Iterable[str]) -> frozenset[Edge]:
    steps = set()
    for one, arrow, other in zip(route, arrows, route[1:], strict=False):
        steps.add((other, TURNED[arrow], one) if arrow in TURNED else (one, arrow, other))
        if arrow in ("<->", "--", "@-@"):
            steps.add((other, arrow, one))
        elif arrow in ("->", "<-"):  # A trail may direct what the graph draws as a line.
            steps.update([(one, "--", other), (other, "--", one)])
    return frozenset(steps.intersection(edges))


def plain_picture(graph: Graph, query: Query) -> Picture:
    """The whole graph, with the question's nodes marked; without a question, those that have a role."""
    if not any(query):
        query = Query(*map(graph.having, ("exposure", "outcome", "adjusted")))
    roles: dict[int, list[str]] = {}
    for role, nodes in zip(LEGEND, (*query, graph.selected, graph.latent), strict=True):
        for node in nodes:
            roles.setdefault(node, []).append(role)
    return Picture(graph, [Panel("", tuple(range(len(graph.labels))), tuple(graph.edges))], roles)
