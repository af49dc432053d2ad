"""bnlearn's model strings: [A][B|A][C|A:B]."""

import re

from reasoner.errors import ReasonerError, Source
from reasoner.formats.writer import Writer
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import Graph
from reasoner.graph.names import quote

# R prints a string as [1] "...".
_AROUND = re.compile(r"""(?:[\s"']|\[1\] +(?=")|#[^\n]*)*""")
_FAMILY = re.compile(r"\[([^\[\]|:\n]+)(?:\|([^\[\]|]+))?\]")


def read(source: Source, builder: GraphBuilder) -> None:
    families, done = {}, 0
    while (gap := _AROUND.match(source.text, done)) and gap.end() < len(source.text):
        family = _FAMILY.match(source.text, gap.end())
        if family is None:
            raise ReasonerError("this is not part of a model string", "Write [A][B|A][C|A:B].", source.at(gap.end()))
        place, done = source.at(family.start(), len(family[0])), family.end()
        child = builder.node(family[1].strip(), place)
        if child in families:
            raise ReasonerError(f"'{family[1]}' has two brackets", "List all its parents in one.", place)
        families[child] = (family[2].split(":") if family[2] else [], place)
    for child, (parents, place) in families.items():
        for parent in parents:
            builder.edge(builder.declared(parent.strip(), place), "->", child, place)


def write(graph: Graph, rules: str, notes: list[str]) -> str:
    graph.require_dag("a model string")
    for name in graph.names:
        if re.search(r"[\[\]|:\n\r]", name) or name != name.strip():
            raise ReasonerError(
                f"a model string cannot hold the name {quote(name)}", "Rename it, or write another format."
            )
    brackets = []
    for name, parents in zip(graph.names, graph.parents, strict=True):
        listed = ":".join(graph.names[parent] for parent in parents)
        brackets.append(f"[{name}|{listed}]" if parents else f"[{name}]")
    return "".join(brackets) + "\n"


WRITERS = {"modelstring": Writer(write)}
