"""Tetrad's text graphs, which causal-learn also writes."""

import re

from reasoner.errors import Place, ReasonerError, Source
from reasoner.formats.implied_rules import rules_for_edges
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ARROWS

_SECTION = re.compile(r"(?i)(Graph [a-z ]+|[a-z ]+ triples[^:]*):\s*")
_EDGE = re.compile(r"(?:\d+\.\s+)?(.*?\S)\s++([-<o])-([->o])\s+(.+)")
# What may follow an edge: whether it is definitely direct or has no latent confounder, and bootstrap shares.
_REMARKS = ("dd", "nl", "pd", "pl")
_SHARES = re.compile(r"\s\[(?=no edge|edge\]|[^\[\]]*(?:\s[-<o]-[->o]\s|\]:))")
_NO_EDGE = re.compile(r"\s\.\.\.\s")
_BRACKETS = {"()": "latent", "[]": "selected"}
_MARKS = {"-": "tail", "<": "head", ">": "head", "o": "circle"}


def read(source: Source, builder: GraphBuilder) -> None:
    section = ""
    for match in re.finditer(r"\S[^\n]*", source.text):
        line = source.at(match.start(), len(match[0].rstrip()))
        if heading := _SECTION.match(line.text):
            section = " ".join(heading[1].lower().split()[:2])
            line = source.at(line.start + heading.end(), line.length - heading.end())
        if not line.text or line.text.startswith("#"):
            continue
        if section == "graph nodes":
            _add_nodes(line, builder)
        elif section == "graph edges" or _EDGE.fullmatch(line.text):
            _add_edge(line, builder)
        elif section == "ambiguous triples":
            builder.notes.append("the file lists ambiguous triples; each is read as its edges are drawn.")
            section = "noted"
    builder.rules = rules_for_edges(builder.edges) or builder.rules


def _add_nodes(line: Place, builder: GraphBuilder) -> None:
    for name in filter(
        None, map(str.strip, line.text.split(";" if ";" in line.text else "," if "," in line.text else None))
    ):
        role = _BRACKETS.get(name[0] + name[-1])
        builder.describe(builder.node(name[1:-1] if role else name, line), {role: None} if role else {})


def _add_edge(line: Place, builder: GraphBuilder) -> None:
    text = _SHARES.split(line.text, maxsplit=1)[0]
    if _NO_EDGE.search(text):  # A bootstrap lists the edges that it left out too.
        return
    edge = _EDGE.fullmatch(text)
    if edge is None:
        raise ReasonerError("this is not a Tetrad edge", "Write it as '1. X --> Y'; the marks are -, >, < and o.", line)
    words = edge[4].split(" ")
    while len(words) > 1 and words[-1] in ("", *_REMARKS):
        words.pop()
    names = (edge[1], " ".join(words).partition(" [")[0].strip())
    a, b = (builder.declared(name if name in builder.numbers else name.strip("()[]"), line) for name in names)
    builder.edge(a, ARROWS[_MARKS[edge[2]], _MARKS[edge[3]]], b, line)
