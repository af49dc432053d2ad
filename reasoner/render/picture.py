"""What a picture of an answer shows, whatever it is then written as."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from reasoner.errors import ReasonerError
from reasoner.graph.graph import TURNED, Edge, Graph, Nodes
from reasoner.graph.names import spell
from reasoner.questions import results as a
from reasoner.render import phrases
from reasoner.render.adjustment import effect_phrase

LEGEND = {
    "x": "double ring: X",
    "y": "hexagon: Y",
    "given": "shaded box: given",
    "soft": "box with cut corners: soft evidence",
    "selected": "double box: selected",
    "latent": "dashed: latent",
}
_STEP_TITLES = ("1. Keep the ancestors", "2. Marry the parents", "3. Drop the arrows", "4. Delete the givens")
_CHANGE_MARKS = {"up": "▲ up", "down": "▼ down"}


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

    def legend(self) -> list[str]:
        shown = {role for panel in self.panels for node in panel.nodes for role in self.roles.get(node, ())}
        return [entry for role, entry in LEGEND.items() if role in shown]


def printable(text: str) -> str:
    """XML has no way to write a control character."""
    return "".join(c if c.isprintable() or c == "\n" else spell(c).strip('"') for c in text)


def _edges_along(edges: Iterable[Edge], route: Nodes, arrows: Iterable[str]) -> frozenset[Edge]:
    steps = set()
    for one, arrow, other in zip(route, arrows, route[1:], strict=False):
        steps.add((other, TURNED[arrow], one) if arrow in TURNED else (one, arrow, other))
        if arrow in ("<->", "--", "@-@"):
            steps.add((other, arrow, one))
        elif arrow in ("->", "<-"):  # A trail may direct what the graph draws as a line.
            steps.update([(one, "--", other), (other, "--", one)])
    return frozenset(steps.intersection(edges))


def picture_of(result: a.Result) -> Picture:
    graph, query = result.graph, result.query
    ends = (
        query[:2]
        if any(query) or isinstance(result, a.Beliefs)
        else (graph.having("exposure"), graph.having("outcome"))
    )
    roles: dict[int, list[str]] = {}
    for role, nodes in zip(LEGEND, (*ends, query.given, query.soft, graph.selected, graph.latent), strict=True):
        for node in nodes:
            roles.setdefault(node, []).append(role)
    picture = Picture(graph, [Panel("", tuple(range(len(graph.labels))), tuple(graph.edges))], roles)
    if isinstance(result, a.Verdict):
        picture.caption.append(phrases.verdict(result, result.separated))
    _show(result, picture)
    return picture


def _show_paths(picture: Picture, paths: Iterable[a.Path], what: str) -> None:
    edges = picture.graph.edges
    bold = frozenset().union(*(_edges_along(edges, path.route, path.arrows) for path in paths))
    picture.panels[0] = picture.panels[0]._replace(bold_edges=bold)
    picture.caption += [f"Thick edges: {what}."] * bool(bold)


def _show_trail(picture: Picture, explanation: a.Explanation | None, what: str) -> None:
    if explanation and explanation.path:
        _show_paths(picture, [explanation.path], what)


def _show_nodes(picture: Picture, nodes: Iterable[int], what: str) -> None:
    picture.bold_nodes = frozenset(nodes)
    picture.caption += [f"Thick outline: {what}."] * bool(picture.bold_nodes)


def _show(result: a.Result, picture: Picture) -> None:
    match result:
        case a.Explanation(path=a.Path() as path):
            _show_paths(picture, [path], "a shortest active trail")
        case a.Explanation():
            _show_nodes(picture, (stop.junctions[0].node for stop in result.stops), "where every trail stops")
        case a.Moralization():
            added = frozenset(result.marriages)
            picture.panels = [
                Panel(title, *step, frozenset(), added) for title, step in zip(_STEP_TITLES, result.steps, strict=True)
            ]
            last = result.steps[-1]
            path_edges = _edges_along(last.edges, result.route, ["--"] * len(result.route))
            picture.panels.append(Panel("5. Look for a path" + ": none" * (not result.route), *last, path_edges, added))
        case a.Path():
            _show_paths(picture, [result], f"{'an open' if result.open else 'a blocked'} path")
        case a.Paths():
            shown = [path for path in islice(result.paths(), result.limit) if path.open]
            _show_paths(
                picture, shown, "the open paths" if len(shown) < result.limit else f"the first {len(shown)} open paths"
            )
        case a.NodeSet():
            _show_nodes(
                picture,
                result.members,
                "the Markov blanket" if result.relation == "blanket" else f"{result.relation} nodes",
            )
        case a.Adjustment():
            if not result.members:
                picture.caption.append(f"No adjustment set exists for {effect_phrase(result)}.")
            elif result.graph.selected:
                picture.caption.append(f"For {effect_phrase(result)}.")
            _show_nodes(picture, result.members[0] if result.members else (), "a smallest adjustment set")
            _show_trail(picture, result.obstacles.selection_bias, "how selection is related to the outcome")
        case a.AdjustmentCheck():
            verdict = "valid" if result.valid else "not valid"
            picture.caption.append(f"The adjustment set is {verdict} for {effect_phrase(result)}.")
            _show_nodes(picture, result.obstacles.forbidden, "must not be adjusted for")
            _show_trail(picture, result.obstacles.selection_bias, "how selection is related to the outcome")
            _show_trail(picture, result.bias, "an open biasing path")
        case a.Beliefs():
            picture.remarks = {belief.node: _belief_lines(belief) for belief in result.beliefs}
        case a.Statements() | a.Count():
            raise ReasonerError("a list or a count of sets has no picture", "Draw one of its statements instead.")


def _belief_lines(belief: a.Belief) -> list[str]:
    states = [belief.state] if belief.state and len(belief.posterior) == 2 else list(belief.posterior)
    before = {state: f"{belief.prior[state]:.3f} → " if belief.prior else "" for state in states}
    lines = [f"{printable(state)}: {before[state]}{belief.posterior[state]:.3f}" for state in states]
    return lines + ([_CHANGE_MARKS.get(belief.change, belief.change)] if belief.change else [])
