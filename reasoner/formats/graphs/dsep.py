"""Writes the .dsep language. `reasoner.language` reads it."""

from collections.abc import Iterator

from reasoner.formats.writer import Writer
from reasoner.graph.graph import Attributes, Edge, Graph
from reasoner.graph.names import quote, spell
from reasoner.graph.tables import TRUE_OR_FALSE


def _attributes(attributes: Attributes) -> str:
    pairs = [spell(name) + ("" if value is None else f"={quote(value)}") for name, value in attributes.items()]
    return f" [{', '.join(pairs)}]" if pairs else ""


def graph_lines(graph: Graph, keep_order: bool = False) -> Iterator[str]:
    """With `keep_order`, every node comes first if the edges alone would name them in another order."""
    in_edges = list(dict.fromkeys(node for a, _, b in graph.edges for node in (a, b)))
    joined = set(in_edges)
    nodes_first = keep_order and in_edges != list(range(len(in_edges)))
    nodes = [node for node in range(len(graph.labels)) if nodes_first or node not in joined or node in graph.attributes]
    statements: list[int | Edge] = [*nodes, *graph.edges] if nodes_first else [*graph.edges, *nodes]
    for on in statements:
        yield (graph.spelled[on] if isinstance(on, int) else graph.spell_edge(on)) + _attributes(
            graph.attributes.get(on, {})
        )


def _table_lines(graph: Graph) -> Iterator[str]:
    tables = graph.tables

    def condition(parent: str, state: str) -> str:
        if tables.states_of(parent) == TRUE_OR_FALSE and state in TRUE_OR_FALSE:
            return spell(parent) if state == "true" else f"not {spell(parent)}"
        return f"{spell(parent)} = {spell(state)}"

    for name in graph.names:
        if name in tables.states:
            yield f"{spell(name)} in {{{', '.join(map(spell, tables.states[name]))}}}"
        for row in tables.rows_of(name):
            given = ", ".join(condition(*pair) for pair in row.condition)
            subject = f"{spell(name)} | {given}" if given else spell(name)
            yield f"P({subject}) = {', '.join(map(repr, row.chances))}"


def rules_line(rules: str) -> list[str]:
    """The default needs none."""
    return [] if rules == "d" else [f"rules {spell(rules)}"]


def write(graph: Graph, rules: str, notes: list[str]) -> str:
    sections = (rules_line(rules), graph_lines(graph, keep_order=True), _table_lines(graph))
    return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


WRITERS = {"dsep": Writer(write, lambda rules, graph: True, lambda name, on_node: True, holds_tables=True)}
