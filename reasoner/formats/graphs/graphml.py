"""GraphML, with yEd's labels, positions and arrowheads."""

import re
from functools import cached_property, partial
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from reasoner.errors import ReasonerError
from reasoner.formats.attributes import edge_attributes, reads_back, written_values
from reasoner.formats.choice import Candidate
from reasoner.formats.edge_kinds import arrow_from
from reasoner.formats.elements import add_foreign_edge, add_node, declared_id, names_for
from reasoner.formats.implied_rules import choose_rules, is_shipped
from reasoner.formats.markup import without_html
from reasoner.formats.writer import Writer
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ARROWS, Graph
from reasoner.graph.names import quote

_YED_MARKS = {"none": "tail", "transparent_circle": "circle", "circle": "circle"}
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def graphs(root: Element) -> list[Candidate]:
    found = root.findall("graph")
    if not found or root.find(".//hyperedge") is not None:
        raise ReasonerError("the file must hold a graph, and no hyperedges", "Save the causal graph by itself.")
    return [Candidate(graph.get("id"), None, partial(_read, _Keys(root), graph)) for graph in found]


class _Keys:
    """The names and default values of the data that elements may have."""

    def __init__(self, root: Element) -> None:
        self.root = root

    @cached_property
    def _declared(self) -> dict[str, Element]:
        return {key.get("id", ""): key for key in self.root.findall("key")}

    @cached_property
    def _defaults(self) -> list[tuple[str, str, str]]:
        keys = self._declared.items()
        return [(id, key.get("for", "all"), text) for id, key in keys if (text := key.findtext("default"))]

    def data(self, element: Element) -> dict[str, str]:
        texts = {id: text for id, owner, text in self._defaults if owner in (element.tag, "all")}
        texts |= {entry.get("key", ""): entry.text or "" for entry in element.findall("data")}
        return {self._name(id): text for id, text in texts.items() if text.strip()}

    def _name(self, id: str) -> str:
        return self._declared[id].get("attr.name", id) if id in self._declared else id


def _read(keys: _Keys, top: Element, builder: GraphBuilder) -> None:
    rules = keys.data(top).get("rules")
    choose_rules(builder, rules, None)
    # A file that `convert` wrote names its rules, its ids are its names, and only `arrow` gives an edge's kind.
    foreign = not rules
    ends = {edge.get(end) for edge in top.iter("edge") for end in ("source", "target")}
    # A group is only a frame around other nodes, unless it has edges of its own.
    nodes = [node for node in top.iter("node") if node.find("graph") is None or node.get("id") in ends]
    described = {node.get("id", ""): keys.data(node) | _drawing(node) for node in nodes}
    labels = {}
    for id, values in described.items() if foreign else ():
        if "label" in values:
            values["label"] = without_html(values["label"])
        labels[id] = values.get("name") or values.get("label", "")
    names = names_for(list(described), labels)
    numbers = {id: add_node(builder, names[id], values, None, foreign) for id, values in described.items()}
    for graph in top.iter("graph"):
        for edge in graph.findall("edge"):
            a, b = (declared_id(numbers, edge.get(end, ""), None) for end in ("source", "target"))
            values = keys.data(edge)
            if foreign:
                arrow = _arrow(edge, graph.get("edgedefault") != "undirected", values)
                add_foreign_edge(builder, a, arrow, b, values, None)
            else:
                arrow = arrow_from({"arrow": values.pop("arrow", "")}, "->")
                builder.describe(builder.edge(a, arrow, b), edge_attributes(values))


def _drawing(node: Element) -> dict[str, str]:
    labels = [text for label in node.findall("data//nodelabel") if (text := (label.text or "").strip())]
    box = node.find("data//geometry")
    return ({"label": labels[0]} if labels else {}) | ({} if box is None else {"pos": f"{box.get('x')},{box.get('y')}"})


def _arrow(edge: Element, directed: bool, values: dict[str, str]) -> str:
    drawn = edge.find("data//arrows")
    if drawn is not None:
        near, far = (_YED_MARKS.get(drawn.get(end, "none"), "head") for end in ("source", "target"))
        return ARROWS[near, far]
    if values.get("description") == "U":  # How causaleffect marks each half of a bidirected edge.
        return "<->"
    return "->" if edge.get("directed", str(directed).lower()) in ("true", "1") else "--"


def write(graph: Graph, rules: str, notes: list[str]) -> str:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    body = Element("graph", edgedefault="directed")
    keys: dict[tuple[str, str], str] = {}

    def describe(element: Element, values: dict[str, str]) -> None:
        for text in filter(_NOT_XML.search, [*element.attrib.values(), *values, *values.values()]):
            raise ReasonerError(f"XML cannot hold the text {quote(text)}", "Remove its control characters.")
        for name, value in values.items():
            SubElement(element, "data", key=keys.setdefault((element.tag, name), f"d{len(keys)}")).text = value

    describe(body, {"rules": rules if is_shipped(rules) else "d"})
    for node, name in enumerate(graph.names):
        describe(SubElement(body, "node", id=name), written_values(graph.attributes.get(node, {})))
    for edge in graph.edges:
        a, arrow, b = edge
        values = written_values(graph.attributes.get(edge, {})) | ({} if arrow == "->" else {"arrow": arrow})
        describe(SubElement(body, "edge", source=graph.names[a], target=graph.names[b]), values)
    for (owner, name), id in keys.items():
        SubElement(root, "key", {"id": id, "for": owner, "attr.name": name, "attr.type": "string"})
    root.append(body)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _holds_attribute(name: str, on_node: bool) -> bool:
    return (on_node or name not in ("arrow", "bend")) and reads_back(name, on_node)


WRITERS = {"graphml": Writer(write, lambda rules, graph: is_shipped(rules), _holds_attribute)}
