"""GML, as networkx, DoWhy, igraph and yEd write it. Labels name the nodes."""

import html
import re
from functools import partial

from reasoner.errors import ReasonerError, Source
from reasoner.formats.choice import Candidate
from reasoner.formats.elements import add_foreign_edge, add_node, declared_id, names_for
from reasoner.formats.grammars import Node, branches, parse, place_of, tokens
from reasoner.formats.markup import without_html
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ARROWS


def _values(entry: Node) -> dict[str, str]:
    """The keys of an entry's list that have plain values."""
    pairs = (tokens(inner) for listed in branches(entry) for inner in branches(listed))
    return {pair[0].value: _text(pair[1]) for pair in pairs if len(pair) == 2}


def _text(value: str) -> str:
    return re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), value.strip('"'))


def _entries(listed: Node, key: str) -> list[Node]:
    return [entry for entry in branches(listed) if tokens(entry)[0] == key and branches(entry)]


def _graphics(entry: Node) -> dict[str, str]:
    return next(map(_values, _entries(branches(entry)[0], "graphics")), {})


def graphs(source: Source) -> list[Candidate]:
    entries = _entries(parse(source, "gml"), "graph")
    if not entries:
        raise ReasonerError("a GML file must hold a 'graph [ ... ]'", "Export the graph again.", source.at(0))
    return [
        Candidate(_values(graph).get("name"), place_of(source, tokens(graph)[0]), partial(_read, source, graph))
        for graph in entries
    ]


def _read(source: Source, graph: Node, builder: GraphBuilder) -> None:
    body = branches(graph)[0]
    nodes = {}
    for entry in _entries(body, "node"):
        values, drawn, place = _values(entry), _graphics(entry), place_of(source, tokens(entry)[0])
        if "id" not in values or values["id"] in nodes:
            raise ReasonerError("each node needs an id of its own", "Add or change this node's id.", place)
        if values.get("isGroup") != "1":
            id = values.pop("id")
            values |= {"label": without_html(values["label"])} if "label" in values else {}
            nodes[id] = (values | ({"pos": f"{drawn['x']},{drawn['y']}"} if {"x", "y"} <= set(drawn) else {}), place)
    labels = {id: values.get("label") or values.get("name", "") for id, (values, _) in nodes.items()}
    names = names_for(list(nodes), labels, always=True)
    numbers = {id: add_node(builder, names[id], values, place, True) for id, (values, place) in nodes.items()}
    directed = _values(graph).get("directed") == "1"
    for entry in _entries(body, "edge"):
        values, place = _values(entry), place_of(source, tokens(entry)[0])
        a, b = (declared_id(numbers, values.pop(end, ""), place) for end in ("source", "target"))
        add_foreign_edge(builder, a, _arrow(_graphics(entry), directed), b, values, place)


def _arrow(drawn: dict[str, str], directed: bool) -> str:
    if "sourceArrow" in drawn or "targetArrow" in drawn:
        near, far = ("tail" if drawn.get(end, "none") == "none" else "head" for end in ("sourceArrow", "targetArrow"))
        return ARROWS[near, far]
    return {"both": "<->", "first": "<-"}.get(drawn.get("arrow", ""), "->" if directed else "--")
