"""The words that answers share."""

from collections.abc import Iterable, Iterator

from reasoner.graph.graph import Graph, Nodes, Query


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def group(graph: Graph, nodes: Nodes) -> str:
    return graph.spelled[nodes[0]] if len(nodes) == 1 else braced(graph, nodes)


def braced(graph: Graph, nodes: Nodes) -> str:
    return f"{{{graph.spell_nodes(nodes)}}}"


def with_bar(subject: str, evidence: Iterable[str]) -> str:
    """`subject | a, b`; without evidence, the subject alone."""
    listed = ", ".join(evidence)
    return f"{subject} | {listed}" if listed else subject


def conditions(graph: Graph, query: Query) -> str:
    """What is known, to follow a statement; selected nodes are named because no question lists them."""
    given = list(map(graph.spell_condition, query.given))
    given += [f"{graph.spelled[node]} (selected)" for node in graph.selected]
    clauses = [f" given {', '.join(given)}"] if given else []
    if query.soft:
        clauses.append(f" with soft evidence on {graph.spell_nodes(query.soft)}")
    return ",".join(clauses)


def verdict(graph: Graph, query: Query, separated: bool) -> str:
    x, y, known = group(graph, query.sources), group(graph, query.targets), conditions(graph, query)
    if separated:
        return f"{x} is separated from {y}{known}."
    return f"{x} is connected to {y}{known}: the graph does not imply independence."
