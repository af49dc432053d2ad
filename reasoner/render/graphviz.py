"""A picture as DOT. Roles differ in shape and outline, so that it reads in black and white."""

from collections.abc import Iterator
from textwrap import fill

from reasoner.formats.graphs.dot_text import arrow_attributes, attribute_list, label_text, quoted
from reasoner.graph.layout import Point
from reasoner.render.geometry import is_wide, node_sizes, pinned_points, runs_rightward
from reasoner.render.picture import Panel, Picture, printable

_INK, _FAINT, _ACCENT, _BIAS = "#222222", "#8a8a8a", "#0b5394", "#d55e00"
_FONT = {"fontname": "Helvetica", "fontsize": "12"}
_ROLES = {
    "x": {"peripheries": "2"},
    "y": {"shape": "hexagon"},
    "given": {"shape": "box", "style": "filled", "fillcolor": "#d9d9d9"},
    "soft": {"shape": "box", "style": "diagonals"},
    "selected": {"shape": "box", "style": "filled", "fillcolor": "#d9d9d9", "peripheries": "2", "selected": "true"},
    "latent": {"style": "dashed", "latent": "true"},
}
_PANELS_IN_A_ROW = 3
_CAPTION_WIDTH = 60


def _label(text: str) -> str:
    """An empty line gets a space. Some Graphviz builds leave its record unset, and may crash when they free it."""
    return label_text("\n".join(line or " " for line in text.split("\n")))


def to_dot(picture: Picture) -> str:
    pinned = {node: (x, -y) for node, (x, y) in pinned_points(picture).items()}  # Graphviz's y axis points up.
    legend = picture.legend()
    caption = [
        *(fill(line, _CAPTION_WIDTH) for line in picture.caption_lines()),
        *("; ".join(legend[start : start + 3]) for start in range(0, len(legend), 3)),
    ]
    settings = _FONT | {"fontsize": "11", "pad": "0.15", "nodesep": "0.4", "ranksep": "0.45"}
    if caption:
        settings["label"] = _label(printable("\n" + "\n".join(caption)))
    if pinned:
        settings |= {"layout": "neato", "splines": "true", "esep": "+5"}
    elif runs_rightward(picture):
        settings |= {"rankdir": "LR", "nodesep": "0.25"}
    elif len(picture.panels) == 1 and is_wide(picture):
        settings |= {"nodesep": "0.15", "ranksep": "0.65"}
    if picture.style.width:
        settings["size"] = f"{picture.style.width:g},10000!"
    lines = [f"graph{attribute_list(settings)}", f"node{attribute_list(_FONT | {'color': _INK, 'height': '0.4'})}"]
    lines.append(f"edge{attribute_list(_FONT | {'fontsize': '10', 'color': _INK, 'arrowsize': '0.8'})}")
    if len(picture.panels) == 1:
        lines += _panel(picture, picture.panels[0], "", pinned)
    else:
        lines += _panels(picture, pinned)
    return "digraph {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _panels(picture: Picture, pinned: dict[int, Point]) -> Iterator[str]:
    """Side by side in frames; or, where nodes are pinned and frames would be too tight, in rows under titles."""
    width, height = (max((abs(point[axis]) for point in pinned.values()), default=0) for axis in (0, 1))
    for number, panel in enumerate(picture.panels):
        row, column = divmod(number, _PANELS_IN_A_ROW)
        left, top = column * (width + 2), -row * (height + 1.7)
        body = list(_panel(picture, panel, f"{number + 1} ", {n: (x + left, y + top) for n, (x, y) in pinned.items()}))
        if pinned:
            place = f"{left + width / 2:.2f},{top + 0.6:.2f}!"
            yield from [f"step{number}{attribute_list({'label': panel.title, 'shape': 'plain', 'pos': place})}", *body]
        else:
            frame = f"graph{attribute_list({'label': panel.title, 'color': _FAINT, 'style': 'rounded'})}"
            yield from [f"subgraph cluster_{number} {{", *(f"  {line}" for line in [frame, *body]), "}"]


def _panel(picture: Picture, panel: Panel, prefix: str, pinned: dict[int, Point]) -> Iterator[str]:
    graph, first, sizes = picture.graph, picture.panels[0], node_sizes(picture) if pinned else []
    unique = len(set(graph.names)) == len(graph.names)
    ids = {
        node: quoted(prefix + printable(graph.names[node] if unique else repr(graph.labels[node])))
        for node in first.nodes
    }
    # What a step deletes stays as an invisible ghost, so that every step has the same layout.
    deleted = set(first.nodes).difference(panel.nodes)
    for node in first.nodes:
        values = {"label": _label(picture.label(node))}
        if picture.remarks.get(node):
            values |= {"shape": "box", "style": "rounded"}
        for role in picture.roles.get(node, ()):
            values |= _ROLES[role]
        if node in picture.bold_nodes:
            values |= {"penwidth": "3", "color": _ACCENT}
        if node in pinned:
            # Graphviz's own sizes depend on its fonts, and once two nodes touch it routes no edge round any node.
            values |= {"fixedsize": "true", "width": f"{sizes[node][0]:.2f}", "height": f"{sizes[node][1]:.2f}"}
            values["pos"] = "{:.2f},{:.2f}!".format(*pinned[node])
        yield ids[node] + attribute_list(values | ({"style": "invis"} if node in deleted else {}))
    yield from (f"{ids[a]} -> {ids[b]} [style=invis]" for a, _, b in first.edges if a in deleted or b in deleted)
    for edge in panel.edges:
        one, arrow, other = edge
        if arrow == "--" and (other, "->", one) in graph.edges:
            one, other = other, one  # A dropped arrow keeps its rank, so that the steps look alike.
        values = arrow_attributes(arrow)
        if label := graph.attributes.get(edge, {}).get("label"):
            values["label"] = _label(printable(f" {label}"))
        if arrow == "<->" or edge in panel.added_edges:
            values |= {"style": "dashed", "constraint": "false"}
        if edge in panel.biasing_edges:
            # Graphviz draws a list of colours as lines side by side. An edge on both kinds of path has one of each.
            values |= {"penwidth": "1.6", "color": f"{_ACCENT if edge in panel.bold_edges else _BIAS}:invis:{_BIAS}"}
        elif edge in panel.bold_edges:
            values |= {"penwidth": "3", "color": _ACCENT}
        elif panel.bold_edges or panel.biasing_edges:
            values["color"] = _FAINT
        yield f"{ids[one]} -> {ids[other]}{attribute_list(values)}"
