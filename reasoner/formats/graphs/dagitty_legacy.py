"""dagitty 2.x: a line for each node, a blank line, and then each node's children, or a matrix."""

import re
from urllib.parse import unquote

from reasoner.errors import Place, ReasonerError, Source
from reasoner.graph.builder import GraphBuilder

_NODE = re.compile(r"(\S+)\s+([1EOAUS]+)(?:\s*@(\S+))?")
_ROLES = {"E": "exposure", "O": "outcome", "A": "adjusted", "U": "latent", "S": "selected"}


def recognises(text: str) -> bool:
    return (
        not re.search(r"[{\[]|->|<-|--|@-@", text)
        and _NODE.fullmatch(text.strip().partition("\n")[0].strip()) is not None
    )


def read(source: Source, builder: GraphBuilder) -> None:
    lines = [source.at(match.start(), len(match[0].rstrip())) for match in re.finditer(r"\S[^\n]*", source.text)]
    nodes: list[int] = []
    for line in lines:
        if nodes and source.text.count("\n", lines[len(nodes) - 1].start, line.start) > 1:
            break
        match = _NODE.fullmatch(line.text)
        if match is None:
            mend = "Write a name, then 1, E, O, A or U. A blank line comes before the edges."
            raise ReasonerError("this is not a node of dagitty 2", mend, line)
        nodes.append(builder.node(unquote(match[1]), line))
        roles: dict[str, str | None] = {_ROLES[letter]: None for letter in match[2] if letter in _ROLES}
        builder.describe(nodes[-1], roles | ({"pos": match[3]} if match[3] else {}), line)
    arcs = _arcs(lines[len(nodes) :], nodes, builder)
    for (a, b), line in arcs.items():
        # This format writes a bidirected edge as an arrow each way.
        builder.edge(a, "<->" if a != b and (b, a) in arcs else "->", b, line)


def _arcs(lines: list[Place], nodes: list[int], builder: GraphBuilder) -> dict[tuple[int, int], Place]:
    rows = [[word for word in line.text.split() if not word.startswith("@")] for line in lines]
    if len(rows) == len(nodes) and all(len(row) == len(nodes) and set(row) <= {"0", "1"} for row in rows):
        cells = (
            (a, b, cell, line)
            for a, row, line in zip(nodes, rows, lines, strict=True)
            for b, cell in zip(nodes, row, strict=True)
        )
        return {(a, b): line for a, b, cell, line in cells if cell == "1"}
    arcs = {}
    for row, line in zip(rows, lines, strict=True):
        named = [builder.declared(unquote(word), line) for word in row]
        arcs.update({(named[0], child): line for child in named[1:]})
    return arcs
