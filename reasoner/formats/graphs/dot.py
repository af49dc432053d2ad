"""Graphviz's DOT."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from reasoner.errors import Place, ReasonerError, Source
from reasoner.formats.attributes import edge_attributes, flipped, reads_back, written_values
from reasoner.formats.choice import Candidate
from reasoner.formats.elements import add_foreign_edge, add_node, names_for, note_dashed
from reasoner.formats.grammars import Node, branches, check_depth, parse, place_of, tokens
from reasoner.formats.graphs.dot_text import arrow_attributes, attribute_list, label_text, quoted
from reasoner.formats.implied_rules import choose_rules, is_shipped
from reasoner.formats.markup import plain_text
from reasoner.formats.writer import Writer
from reasoner.graph.builder import GraphBuilder, position
from reasoner.graph.graph import ARROWS, Edge, Graph

_STYLING = re.compile(
    r"\w*color\w*|font\w+|arrow\w+|dir|shape|style|penwidth|peripheries|width|height|margin|fixedsize|tooltip|xlabel"
    r"|constraint|minlen|len|x?lp|headport|tailport|group|id|key"
)
_MISTAKES = [
    (
        r"\0<-|\0@|[->]\0[->]",
        "DOT has only the arrows -> and --",
        "Write a -> b [dir=both] for a bidirected edge, or use --format dagitty.",
    )
]
_Values = dict[str, str]
_Defaults = dict[str, _Values]


class _Link(NamedTuple):
    tail: str
    head: str
    values: _Values
    place: Place


class _Subgraph(NamedTuple):
    """A named subgraph keeps its nodes, its defaults and its own subgraphs when it is opened again."""

    members: list[str]
    defaults: _Defaults
    subgraphs: dict[str, "_Subgraph"]


class _Reader:
    def __init__(self, source: Source, builder: GraphBuilder, directed: bool, strict: bool) -> None:
        self.source, self.builder, self.directed, self.strict = source, builder, directed, strict
        self.nodes: dict[str, tuple[_Values, Place]] = {}
        self.links: list[_Link] = []
        # The edges that may be written again: all in a strict graph, and otherwise those with a key.
        self.named_links: dict[tuple[str, ...], _Link] = {}

    def text(self, node: Node, label: bool = False) -> str:
        parts = tokens(node)
        if parts[0].type != "QUOTED":
            return parts[0].value if parts[0].type == "BARE" else plain_text(parts[0][1:-1])
        escapes = {'\\"': '"', "\\\n": "", "\\\\": "\\"} | ({"\\n": "\n", "\\l": "\n", "\\r": "\n"} if label else {})
        text = re.sub(r"(?s)\\.", lambda match: escapes.get(match[0], match[0]), "".join(part[1:-1] for part in parts))
        return text.replace("&amp;", "&") if label else text

    def _values(self, lists: list[Node]) -> _Values:
        values = {}
        for attribute in (attribute for listed in lists for attribute in branches(listed)):
            key, *value = branches(attribute)
            name = self.text(key)
            values[name] = self.text(value[0], name == "label") if value else "true"
        return values

    def block(self, block: Node, outer: _Defaults, scope: _Subgraph, depth: int) -> list[str]:
        """Read the statements, and return the ids of the nodes that they name."""
        check_depth(depth, self.source)
        named: list[str] = []
        own = scope.defaults
        for statement in branches(block):
            if statement.data == "defaults":
                own.setdefault(tokens(statement)[0].type, {}).update(self._values(branches(statement)))
            elif statement.data == "option":
                key, value = map(self.text, branches(statement))
                own.setdefault("GRAPH", {})[key] = value
            elif statement.data == "chain":
                defaults = {kind: outer.get(kind, {}) | own.get(kind, {}) for kind in ("NODE", "EDGE")}
                named += self._chain(statement, defaults, scope, depth)
        return list(dict.fromkeys(named))

    def _chain(self, chain: Node, defaults: _Defaults, scope: _Subgraph, depth: int) -> list[str]:
        parts, arrows = branches(chain), tokens(chain)
        groups = [self._end(end, defaults, scope, depth) for end in parts[: len(arrows) + 1]]
        values = self._values(parts[len(arrows) + 1 :])
        for id in groups[0] if not arrows and parts[0].data == "nodes" else ():
            self.nodes[id][0].update(values)
        for arrow, (left, right) in zip(arrows, pairwise(groups), strict=True):
            place = place_of(self.source, arrow)
            if (arrow == "->") != self.directed:
                mend = "A digraph has -> and a graph has --. For a line among arrows, write a -> b [dir=none]."
                raise ReasonerError(f"'{arrow}' does not belong in this kind of graph", mend, place)
            self.builder.reserve(len(self.links) + len(left) * len(right), place)
            for tail, head in product(left, right):
                self._link(_Link(tail, head, defaults["EDGE"].copy(), place), values.get("key")).values.update(values)
        return [id for group in groups for id in group]

    def _link(self, new: _Link, key: str | None) -> _Link:
        """The new edge, or the earlier one that it names. Defaults count only where an edge is first written."""
        if self.strict or key is not None:
            ends = (new.tail, new.head) if self.directed else sorted((new.tail, new.head))
            link = self.named_links.setdefault((*ends, "" if self.strict else key or ""), new)
            if link is not new:
                return link
        self.links.append(new)
        return new

    def _end(self, end: Node, defaults: _Defaults, scope: _Subgraph, depth: int) -> list[str]:
        if end.data == "subgraph":
            name = next((self.text(part) for part in branches(end)[:1] if part.data == "text"), None)
            inner = _Subgraph([], {}, {})
            if name is not None:
                inner = scope.subgraphs.setdefault(name, inner)
            inner.members.extend(self.block(end, defaults, inner, depth + 1))
            return list(dict.fromkeys(inner.members))
        ids = []
        for text in (branches(port)[0] for port in branches(end)):
            ids.append(self.text(text))
            if ids[-1] not in self.nodes:
                self.nodes[ids[-1]] = (defaults["NODE"].copy(), place_of(self.source, tokens(text)[0]))
        return ids

    def read_hidden_causes(self) -> None:
        """pyAgrum and causalgraphicalmodels draw a latent cause as a point with dashed edges.

        The second names it Unobserved_0 and so on, and means a bidirected edge by it.
        """
        points: dict[str, list[_Link]] = {id: [] for id, node in self.nodes.items() if node[0].get("shape") == "point"}
        for link in self.links:
            for id in points.keys() & link[:2]:
                points[id].append(link)
        for id, links in points.items():
            is_cause, (values, place) = all(link.head != id for link in links), self.nodes[id]
            if is_cause and len(links) == 2 and re.fullmatch(r"Unobserved_\d+", id):
                self.links.append(_Link(links[0].head, links[1].head, {"dir": "both"}, place))
                del self.nodes[id]
            elif is_cause and links and all(link.values.get("style") == "dashed" for link in links):
                values["latent"] = "true"
                self.builder.notes.append(f"{place}: a point with dashed edges is read as a latent node.")
        self.links = [link for link in self.links if link.tail in self.nodes]


def _arrow(link: _Link, directed: bool) -> str:
    direction = link.values.get("dir") or ("forward" if directed else "none")
    if direction not in ("forward", "back", "both", "none"):
        raise ReasonerError(f"unknown direction '{direction}'", "Use forward, back, both or none.", link.place)
    shapes = (
        link.values.get("arrowtail", "") if direction in ("back", "both") else "none",
        link.values.get("arrowhead", "") if direction in ("forward", "both") else "none",
    )
    near, far = ({"none": "tail", "odot": "circle"}.get(shape, "head") for shape in shapes)
    return ARROWS[near, far]


def _is_dashed(values: _Values) -> bool:
    return "dashed" in values.get("style", "")


def _meaningful(values: _Values) -> _Values:
    return {key: value for key, value in values.items() if not _STYLING.fullmatch(key) and value not in ("", "\\N")}


def graphs(source: Source) -> Iterator[Candidate]:
    for tree in branches(parse(source, "dot", mistakes=_MISTAKES)):
        name = next((tokens(part)[0].strip('"') for part in branches(tree)[:1] if part.data == "text"), None)
        yield Candidate(name, place_of(source, tokens(tree)[0]), partial(_read, source, tree))


def _read(source: Source, tree: Node, builder: GraphBuilder) -> None:
    keywords = {token.type for token in tokens(tree)}
    reader, options = _Reader(source, builder, "DIGRAPH" in keywords, "STRICT" in keywords), _Values()
    reader.block(tree, {}, _Subgraph([], {"GRAPH": options}, {}), 0)
    reader.read_hidden_causes()
    choose_rules(builder, options.get("rules"), source.at(0))
    described = {id: _meaningful(values) for id, (values, _) in reader.nodes.items()}
    # A file that `convert` wrote names its rules, and its ids are its names.
    foreign = "rules" not in options
    names = names_for(list(described), {id: values.get("label", "") for id, values in described.items() if foreign})
    numbers = {}
    for id, values in described.items():
        if position(pos := values.pop("pos", "").removesuffix("!")):
            values["pos"] = flipped(pos)
        numbers[id] = add_node(builder, names[id], values, reader.nodes[id][1], foreign)
    note_dashed(builder, [numbers[id] for id, node in reader.nodes.items() if _is_dashed(node[0])])
    for link in reader.links:
        a, arrow, b = numbers[link.tail], _arrow(link, reader.directed), numbers[link.head]
        values = _meaningful(link.values)
        if foreign:
            add_foreign_edge(builder, a, arrow, b, values, link.place)
        else:
            builder.describe(builder.edge(a, arrow, b, link.place), edge_attributes(values), link.place)
        if "invis" in link.values.get("style", ""):
            builder.notes.append(f"{link.place}: this edge is invisible, and still counts as an edge.")


def write(graph: Graph, rules: str, notes: list[str]) -> str:
    def values(on: int | Edge) -> _Values:
        written = written_values(graph.attributes.get(on, {}))
        if "label" in written:
            written["label"] = label_text(written["label"])
        if "pos" in written and isinstance(on, int):
            written["pos"] = flipped(written["pos"]) + "!"
        elif "pos" in written:
            written["bend"] = written.pop("pos")  # An edge's pos is a whole spline to Graphviz.
        return written | ({"observed": "no"} if "latent" in written else {})

    names = list(map(quoted, graph.names))
    lines = [f"rules={quoted(rules if is_shipped(rules) else 'd')}"]
    lines += [name + attribute_list(values(node)) for node, name in enumerate(names)]
    lines += [
        f"{names[edge[0]]} -> {names[edge[2]]}{attribute_list(values(edge) | arrow_attributes(edge[1]))}"
        for edge in graph.edges
    ]
    return "digraph {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def _holds_attribute(name: str, on_node: bool) -> bool:
    """Graphviz's own attributes would change the drawing, and `dir` even the edge."""
    return not _STYLING.fullmatch(name) and name != "bend" and reads_back(name, on_node)


WRITERS = {"dot": Writer(write, lambda rules, graph: is_shipped(rules), _holds_attribute)}
