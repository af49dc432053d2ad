"""dagitty's format. Where dagitty would misread a text in silence, this refuses it."""

import re
from dataclasses import replace
from functools import partial
from itertools import pairwise

from reasoner.errors import Place, ReasonerError, Source
from reasoner.formats.choice import Candidate
from reasoner.formats.grammars import Node, branches, check_depth, parse, place_of, tokens
from reasoner.formats.graphs import dagitty_legacy
from reasoner.formats.writer import Writer
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ROLES, Attributes, Edge, Graph
from reasoner.graph.layout import completed, given_positions, layered
from reasoner.graph.names import quote

_RULES = {"mag": "mag", "pdag": "cpdag", "cpdag": "cpdag", "pag": "pag"}
HEADERS = {"d": "dag", "mag": "mag", "cpdag": "pdag", "pag": "pag"}

_HEADER = re.compile(
    r"""(?:^|(?<=\())[^\S\n]*+['"]?[^\S\n]*+(?:strict\s+)?(dag|mag|pag|pdag|cpdag|admg|digraph|graph)\b"""
    r"""[^\S\n]*+("[^"\n]*"|[\w.]+)?\s*+\{|#[^\n]*""",
    re.IGNORECASE | re.MULTILINE,
)
# Outside the braces there may be a title, a link, R's call or a remark, but nothing that could be part of the graph.
_HARMLESS = re.compile(r"#[^\n]*|<-(?=\s*(?:dagitty::)?dagitty\()")
_STRAY_ABOVE = re.compile(r"^[^\S\n]*+[\w.]++ *(?:->|<-|<->) *[\w.]+[ ;]*$|\{", re.MULTILINE)
_STRAY_BELOW = re.compile(r"->|<-|--|@-|[{}]|\[\s*[\w=\"]+\s*[\],](?!\()|\A[^\S\n]*+[^\s;'\"`),]")
_BRACES = re.compile(r'"(?:[^"\\\n]|\\.)*"?|#[^\n]*|[{}]', re.DOTALL)
_SHORT_ROLES = {
    "e": "exposure", "source": "exposure", "o": "outcome", "target": "outcome", "a": "adjusted",
    "l": "latent", "u": "latent", "unobserved": "latent", "s": "selected",
}  # fmt: skip
_IGNORED_ROLES = ("observed", "hidden", "unmeasured")
_MISTAKES = [
    (r"[-<>]\0[-<>]|\0[-<]|=\0>", "unknown arrow", "The arrows are ->, <-, <->, --, @->, <-@, @-@, @-- and --@."),
    (r"\0,", "dagitty has no commas between nodes", "Write a -> {b c}, and ';' between statements."),
    (r"\0/[/*]", "this is not a comment", "A comment starts with #."),
]


def graphs(source: Source) -> list[Candidate]:
    text = source.text
    if dagitty_legacy.recognises(text):
        return [Candidate(None, None, partial(dagitty_legacy.read, source))]
    found: list[Candidate] = []
    done = 0
    while header := next((match for match in _HEADER.finditer(text, done) if match[1]), None):
        _check_outside(source, done, header.start(), _STRAY_BELOW if found else _STRAY_ABOVE)
        done = _block_end(source, header.end() - 1)
        read = partial(_read, source, header.end(), done - 1, _RULES.get(header[1].lower()))
        found.append(Candidate(header[2] and header[2].strip('"'), source.at(header.start(1)), read))
    if found:
        _check_outside(source, done, len(text), _STRAY_BELOW)
        return found
    if word := re.match(r"\s*(\w+)\s*\{[^{}]*\}\s*\Z", text):
        place = source.at(word.start(1), len(word[1]))
        raise ReasonerError(f"unknown graph type '{word[1]}'", "Use dag, mag, pdag or pag.", place)
    return [Candidate(None, None, partial(_read, source, 0, len(text), None))]


def _check_outside(source: Source, start: int, end: int, stray: re.Pattern[str]) -> None:
    outside = _HARMLESS.sub(lambda match: " " * len(match[0]), source.text[start:end])
    if found := stray.search(outside):
        mend = "Move it inside, or put # before it."
        raise ReasonerError("this lies outside the graph's braces", mend, source.at(start + found.end() - 1))


def _block_end(source: Source, opening: int) -> int:
    depth = 0
    for brace in _BRACES.finditer(source.text, opening):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    raise ReasonerError("this '{' is never closed", "End the graph with '}'.", source.at(opening))


def _read(source: Source, start: int, end: int, rules: str | None, builder: GraphBuilder) -> None:
    builder.rules = rules or builder.rules
    reader = _Reader(source, builder)
    reader.statements(parse(source, "dagitty", " " * start + source.text[start:end], _MISTAKES), 0)
    reader.refuse_split_names()


class _Reader:
    def __init__(self, source: Source, builder: GraphBuilder) -> None:
        self.source, self.builder = source, builder
        # Each bare word that is a statement by itself, and the words at the two ends of each chain of edges.
        self.lone: list[tuple[int, Place]] = []
        self.ends: list[tuple[int, Place]] = []

    def text(self, node: Node) -> tuple[str, Place]:
        parts = tokens(node)
        place = place_of(self.source, parts[0])
        if parts[0].type == "BARE":
            return parts[0].value, place
        escaped = "".join(part[1:-1] for part in parts)
        return re.sub(r"(?s)\\.", lambda match: {'\\"': '"', "\\\n": ""}.get(match[0], match[0]), escaped), place

    def statements(self, block: Node, depth: int) -> list[int]:
        check_depth(depth, self.source)
        chains = (statement for statement in branches(block) if statement.data == "chain")
        return list(dict.fromkeys([node for chain in chains for node in self._chain(chain, depth)]))

    def _chain(self, chain: Node, depth: int) -> list[int]:
        ends, arrows = branches(chain), tokens(chain)
        attributes = branches(ends.pop()) if ends[-1].data == "attributes" else None
        if not arrows and ends[0].data == "text" and self._is_keyword(ends[0], attributes is not None):
            return []
        groups = [
            self.statements(end, depth + 1) if end.data == "group" else [self.builder.node(*self.text(end))]
            for end in ends
        ]
        edges: list[Edge] = []
        for arrow, (left, right) in zip(arrows, pairwise(groups), strict=True):
            edges += self.builder.join(left, arrow.value, right, place_of(self.source, arrow))
        if arrows:
            self.ends += self._bare_word(ends[0], groups[0]) + self._bare_word(ends[-1], groups[-1])
        elif attributes is None:
            self.lone += self._bare_word(ends[0], groups[0])
        described: list[Edge] | list[int] = edges if arrows else groups[0]
        for attribute in attributes or ():
            values, place = self._attribute(attribute, bool(arrows))
            for on in described:
                self.builder.describe(on, values, place)
        return [node for group in groups for node in group]

    def _bare_word(self, end: Node, nodes: list[int]) -> list[tuple[int, Place]]:
        """The node and its place, if this end of a chain is one name without quotes."""
        is_bare = end.data == "text" and tokens(end)[0].type == "BARE"
        return [(nodes[0], self.text(end)[1])] if is_bare else []

    def _is_keyword(self, word: Node, has_attributes: bool) -> bool:
        """`graph [...]` styles the drawing. DOT's other keywords would turn into nodes."""
        name, place = self.text(word)
        if place.text == "subgraph" or (has_attributes and place.text in ("node", "edge")):
            raise ReasonerError(
                f"'{name}' belongs to DOT, not dagitty", "Remove it, quote it, or use --format dot.", place
            )
        return place.text == "graph"

    def _attribute(self, attribute: Node, on_edges: bool) -> tuple[Attributes, Place]:
        (name, place), *rest = map(self.text, branches(attribute))
        value = rest[0][0] if rest else None
        role = _SHORT_ROLES.get(name.lower(), name.lower())
        if on_edges and (name == "dir" or (role in ROLES and value is None)):
            mend = "Write the arrow itself: <-> or <-." if name == "dir" else f"Write 'node [{name}]' by itself."
            raise ReasonerError(f"dagitty ignores '{name}' on an edge", mend, place)
        if not on_edges and name.lower() in _IGNORED_ROLES and value in (None, "no", "false", "0", "true"):
            raise ReasonerError(f"dagitty ignores '{name}'", "Write [latent], or leave it out.", place)
        if on_edges or role not in ROLES:
            return {name: value}, place
        if name == name.lower() and (value or "true").lower() in ("1", "true", "yes"):
            return {role: None}, place
        if value is None or name.lower() == role or value.lower() in ("0", "false", "no"):
            raise ReasonerError("dagitty would misread this role", f"Write [{role}], or leave it out.", place)
        if name == name.lower():
            self.builder.notes.append(
                f"{place}: '{name}' is read as a remark; dagitty itself would take it for [{role}]."
            )
        return {name: value}, place

    def refuse_split_names(self) -> None:
        """`blood pressure -> stroke` has a word that is in no edge, one space from a word that is only in edges."""
        joined = {node for a, _, b in self.builder.edges for node in (a, b)}
        declared = {node for node, _ in self.lone}
        ends = [place for node, place in self.ends if node not in declared or place.text == "o"]
        starting, ending = {end.start: end for end in ends}, {end.start + end.length: end for end in ends}
        text = self.source.text
        for node, word in self.lone:
            after = word.start + word.length
            following = starting.get(after + 1) if text[after : after + 1] == " " else None
            preceding = ending.get(word.start - 1) if text[word.start - 1] == " " else None
            if following and text.startswith(("o->", "o-o"), following.start):
                raise ReasonerError("a circle mark is written '@'", "Write a @-> b.", following)
            if node not in joined and (other := following or preceding):
                place = self.source.at(min(word.start, other.start), word.length + 1 + other.length)
                mend = f"For one node write {quote(place.text)}; for two, put ';' between them."
                raise ReasonerError(f"dagitty would read '{place.text}' as two nodes", mend, place)


def _quoted(text: str) -> str:
    if re.search(r'[\x00-\x1f\x7f]|(?<!\\)(\\\\)*\\("|\Z)', text):
        cause = f"dagitty cannot hold the text {quote(text)}"
        raise ReasonerError(cause, "Remove its control characters and backslashes, or write .dsep.")
    return '"' + text.replace('"', '\\"') + '"'


def _name(text: str) -> str:
    return (
        text
        if re.fullmatch(r"[A-Za-z0-9_.]+", text) and text not in ("graph", "node", "edge", "subgraph")
        else _quoted(text)
    )


def _with_positions(graph: Graph) -> Graph:
    """So that the graph opens in dagitty with causes above their effects. Given positions stay as they are."""
    given, sizes = given_positions(graph), [(0.12 * len(name), 0.4) for name in graph.names]
    points = completed(graph, given, sizes) if given else layered(graph, sizes).centres
    attributes = dict(graph.attributes)
    for node, (x, y) in enumerate(points):
        attributes[node] = {**attributes.get(node, {}), **({} if node in given else {"pos": f"{x:z.2f},{y:z.2f}"})}
    return replace(graph, attributes=attributes)


def write(graph: Graph, rules: str, notes: list[str]) -> str:
    graph = _with_positions(graph)

    def attributes(on: int | Edge) -> str:
        pairs = [
            _name(name) + ("" if value is None else f"={_quoted(value)}")
            for name, value in graph.attributes.get(on, {}).items()
        ]
        return f" [{','.join(pairs)}]" if pairs else ""

    if {"graph", "node"}.intersection(graph.names):
        notes.append("dagitty itself refuses a node named 'graph' or 'node'.")
    names = list(map(_name, graph.names))
    lines = [name + attributes(node) for node, name in enumerate(names)]
    lines += [f"{names[edge[0]]} {edge[1]} {names[edge[2]]}{attributes(edge)}" for edge in graph.edges]
    return "\n".join([f"{HEADERS.get(rules, 'dag')} {{", *lines, "}\n"])


def _holds_attribute(name: str, on_node: bool) -> bool:
    """To dagitty, `source`, `u` and the like are roles, whatever their values."""
    if not on_node:
        return name != "dir" and name.lower() not in (*ROLES, *_SHORT_ROLES)
    return name in ROLES or name.lower() not in (*ROLES, *_SHORT_ROLES, *_IGNORED_ROLES)


WRITERS = {"dagitty": Writer(write, lambda rules, graph: rules in HEADERS, _holds_attribute)}
