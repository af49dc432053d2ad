"""A picture as a Mermaid flowchart, which lays itself out and so has no use for `pos`."""

import re
from collections.abc import Iterator

from reasoner.render.picture import Panel, Picture, printable

_SHAPES = {"x": ("(((", ")))"), "y": ("{{", "}}"), "given": ("[", "]"), "soft": ("[/", "/]"), "selected": ("[[", "]]")}
_LINKS = {"->": "-->", "<->": "<-.->", "--": "---", "@-@": "o--o", "@->": "-->", "@--": "--o"}
_STYLES = {"given": "fill:#d9d9d9", "selected": "fill:#d9d9d9", "latent": "stroke-dasharray:5 4"}
_BOLD = "stroke:#0b5394,stroke-width:4px"
# Mermaid has no double line.
_BIASING = "stroke:#d55e00,stroke-width:4px,stroke-dasharray:10 5"


def _text(text: str) -> str:
    """Every mark becomes an entity, so that nothing is read as HTML, Markdown or Mermaid."""
    escaped = re.sub(r"[^\w \n.,]|(?<![^\W_])_|_(?![^\W_])", lambda match: f"#{ord(match[0])};", printable(text))
    return '"' + escaped.replace("\n", "<br>") + '"'


def to_mermaid(picture: Picture) -> str:
    lines = [f"flowchart {'LR' if picture.style.direction == 'right' else 'TD'}"]
    edges = [(edge, panel) for panel in picture.panels for edge in panel.edges]
    for number, panel in enumerate(picture.panels):
        body = list(_panel(picture, panel, f"p{number}n" if panel.title else "n"))
        lines += (
            [f"subgraph p{number} [{_text(panel.title)}]", *(f"  {line}" for line in body), "end"]
            if panel.title
            else body
        )
    bold = [str(number) for number, (edge, panel) in enumerate(edges) if edge in panel.bold_edges]
    biasing = [
        str(number) for number, (edge, panel) in enumerate(edges) if edge in panel.biasing_edges - panel.bold_edges
    ]
    lines += [f"linkStyle {','.join(links)} {style}" for links, style in ((bold, _BOLD), (biasing, _BIASING)) if links]
    legend = [entry.replace("box with cut corners", "slanted box") for entry in picture.legend()]
    if caption := "\n".join(picture.caption_lines() + legend).replace("Double edges:", "Broken edges:"):
        lines += [f"caption[{_text(caption)}]", "style caption fill:none,stroke:none"]
    return "\n  ".join(lines) + "\n"


def _panel(picture: Picture, panel: Panel, prefix: str) -> Iterator[str]:
    for node in panel.nodes:
        roles = picture.roles.get(node, [])
        opening, closing = next((_SHAPES[role] for role in roles if role in _SHAPES), ("([", "])"))
        yield f"{prefix}{node}{opening}{_text(picture.label(node))}{closing}"
        styles = [_STYLES[role] for role in roles if role in _STYLES]
        if node in picture.bold_nodes:
            styles.append(_BOLD)
        if styles:
            yield f"style {prefix}{node} {','.join(styles)}"
        # So that the picture reads back with the roles that change its answers.
        yield from (f"class {prefix}{node} {role}" for role in roles if role in ("latent", "selected"))
    for edge in panel.edges:
        one, arrow, other = edge
        if arrow == "@--":
            one, other = other, one
        label = picture.graph.attributes.get(edge, {}).get("label") or ""
        if arrow == "@->":  # Mermaid has no link with two different marks, so this one is spelled out.
            label = f"o→ {label}".strip()
        link = "-.-" if edge in panel.added_edges else _LINKS[arrow]
        yield f"{prefix}{one} {link}{f'|{_text(label)}|' if label else ''} {prefix}{other}"
