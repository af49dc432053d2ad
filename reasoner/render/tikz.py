"""A picture as TikZ, to \\input in a paper. Its first line says what the preamble needs."""

from collections.abc import Iterator

from reasoner.graph.graph import MARKS
from reasoner.graph.layout import Point
from reasoner.render.picture import Panel, Picture, printable
from reasoner.render.plan import Plan, Route, middle

_COMMANDS = {
    "\\": "textbackslash", "^": "textasciicircum", "~": "textasciitilde", "<": "textless", ">": "textgreater",
    "|": "textbar", '"': "textquotedbl", "`": "textasciigrave", "→": "textrightarrow",
}  # fmt: skip
# Braces keep a [ or * that starts a line apart from the \\ before it, and keep -- from becoming a dash.
_ESCAPES = str.maketrans(
    {character: f"\\{command}{{}}" for character, command in _COMMANDS.items()}
    | {character: f"\\{character}" for character in "#$%&_{}"}
    | {character: f"{{{character}}}" for character in "[]*-"}
)
_TIPS = {"head": "{Stealth}", "tail": "", "circle": "{Circle[open]}"}
_STYLES = [
    "dag node/.style={draw, ellipse, align=center, inner sep=3pt, minimum size=7mm}",
    "role x/.style={double, double distance=1.5pt}",
    "role y/.style={signal, signal to=east and west}",
    "role given/.style={rectangle, fill=black!15, inner sep=5pt}",
    "role soft/.style={chamfered rectangle, inner sep=2pt}",
    "role selected/.style={role given, role x}",
    "role latent/.style={dashed}",
    "marked/.style={line width=1.8pt, draw={rgb,255:red,11;green,83;blue,148}}",
    "biasing/.style={double, line width=0.9pt, double distance=1.2pt, draw={rgb,255:red,213;green,94;blue,0}}",
]
# The plan is for letters of 12 points, and a paper's are of 10.
_CENTIMETRES_PER_INCH = 2.54 * 10 / 12
_PANEL_GAP = 1.2
_AT_MOST_THE_LINE = r"\ifdim\width>\linewidth\linewidth\else\width\fi"


def _text(text: str) -> str:
    return "\\\\".join(line.translate(_ESCAPES) or "~" for line in printable(text).split("\n"))


def to_tikz(picture: Picture) -> str:
    plan, lines = Plan.of(picture), []
    left, right = (
        edge(x + side * width / 2 for (x, _), (width, _) in zip(*plan[:2], strict=True))
        for edge, side in ((min, -1), (max, 1))
    )
    top, bottom = (edge(y for _, y in plan.centres) for edge in (min, max))
    for number, panel in enumerate(picture.panels):
        body = list(_panel(picture, panel, plan))
        if panel.title:
            title = f"\\node at ({(left + right) / 2:.2f},{top - 0.55:.2f}) {{{_text(panel.title)}}};"
            shift = number * (bottom - top + _PANEL_GAP)
            body = [
                f"\\begin{{scope}}[shift={{(0,{shift:.2f})}}]",
                *(f"  {line}" for line in [title, *body]),
                "\\end{scope}",
            ]
        lines += body
    if caption := " ".join([*picture.caption_lines(), "; ".join(picture.legend())]).strip():
        width = max(right - left, 3) * _CENTIMETRES_PER_INCH
        options = f"below=3mm, align=flush center, font=\\small, text width={width:.1f}cm"
        lines.append(f"\\node[{options}] at (current bounding box.south) {{{_text(caption)}}};")
    units = f"x={_CENTIMETRES_PER_INCH:.2f}cm, y=-{_CENTIMETRES_PER_INCH:.2f}cm"
    styles = "".join(f",\n    {style}" for style in _STYLES)
    figure = (
        f"\\begin{{tikzpicture}}[{units}{styles}]\n" + "".join(f"  {line}\n" for line in lines) + "\\end{tikzpicture}"
    )
    size = f"{picture.style.width:g}in" if picture.style.width else _AT_MOST_THE_LINE
    figure = f"\\resizebox{{{size}}}{{!}}{{%\n{figure}}}"
    preamble = r"\usepackage[T1]{fontenc} \usepackage{tikz} "
    preamble += r"\usetikzlibrary{arrows.meta, shapes.geometric, shapes.misc, shapes.symbols}"
    return f"% In the preamble: {preamble}\n{figure}\n"


def _panel(picture: Picture, panel: Panel, plan: Plan) -> Iterator[str]:
    for node in panel.nodes:
        options = ["dag node", *(f"role {role}" for role in picture.roles.get(node, ()))]
        options += ["marked"] if node in picture.bold_nodes else []
        place, text = _point(plan.centres[node]), _text(picture.label(node))
        yield f"\\node[{', '.join(options)}] (n{node}) at {place} {{{text}}};"
    for edge in panel.edges:
        a, arrow, b = edge
        options = ["-".join(_TIPS[mark] for mark in MARKS[arrow])]
        options += ["dashed"] if arrow == "<->" or edge in panel.added_edges else []
        if edge in panel.biasing_edges or edge in panel.bold_edges:
            options.append("marked" if edge in panel.bold_edges else "biasing")
        yield f"\\draw[{', '.join(options)}] (n{a}) {_route(plan.routes[edge], is_loop=a == b)} (n{b});"
        if label := picture.graph.attributes.get(edge, {}).get("label"):
            place = _point(middle(plan.routes[edge]))
            yield f"\\node[fill=white, font=\\small, align=center] at {place} {{{_text(label)}}};"


def _point(point: Point) -> str:
    return "({:z.2f},{:z.2f})".format(*point)


def _route(route: Route, is_loop: bool) -> str:
    """Without its two ends."""
    if len(route) == 1 and not is_loop:
        return "--"
    pieces = (f".. controls {_point(first)} and {_point(second)} .. {_point(end)}" for _, first, second, end in route)
    return " ".join(pieces).rpartition(" ")[0]
