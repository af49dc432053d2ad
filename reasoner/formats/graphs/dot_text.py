"""Spelling in DOT, for models and for pictures. Users' text stays text."""

import re
from collections.abc import Mapping

from reasoner.graph.graph import MARKS

_SHAPES = {"head": "normal", "tail": "none", "circle": "odot"}


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def label_text(text: str) -> str:
    """Graphviz would decode an entity such as &lt; in a label."""
    return re.sub(r"&(?=#?\w+;)", "&amp;", text)


def attribute_list(values: Mapping[str, str]) -> str:
    pairs = (
        f"{key if re.fullmatch('(?!(node|edge|strict|(di|sub)?graph)$)[a-z_]+', key) else quoted(key)}={quoted(value)}"
        for key, value in values.items()
    )
    return f" [{', '.join(pairs)}]" if values else ""


def arrow_attributes(arrow: str) -> dict[str, str]:
    near, far = MARKS[arrow]
    if "circle" in (near, far):
        return {"dir": "both", "arrowtail": _SHAPES[near], "arrowhead": _SHAPES[far]}
    return {"->": {}, "<->": {"dir": "both"}, "--": {"dir": "none"}}[arrow]
