"""A graph with some edges or roles changed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from reasoner.errors import ReasonerError
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import Edge, Graph
from reasoner.graph.labels import edge_parts, one_node, some_nodes
from reasoner.graph.tables import Tables


def edited(graph: Graph, add: Iterable[Any], remove: Iterable[Any], roles: Mapping[str, Any]) -> Graph:
    """`roles` maps a role to all the nodes that are to have it."""
    kept = graph.without_edges({_existing(graph, edge) for edge in _edges(remove, "remove")})
    for role in roles:
        kept = kept.without_role(role)
    builder = GraphBuilder()
    builder.add_graph(kept)
    for edge in _edges(add, "add"):
        a, arrow, b = edge_parts(edge)
        try:
            builder.edge(builder.node(a), arrow, builder.node(b))
        except TypeError:
            raise ReasonerError(f"{edge!r} is not an edge", "Its ends must be hashable labels.") from None
    for role, labels in roles.items():
        for node in some_nodes(builder.build(), labels):
            builder.describe(node, {role: None})
    result = builder.build()
    in_use = {name for attributes in result.attributes.values() for name in attributes}
    custom = {name: place for name, place in result.custom_attributes.items() if name in in_use}
    return replace(result, tables=tables_that_fit(graph, result), custom_attributes=custom)


def _edges(edges: Any, argument: str) -> Iterable[Any]:
    if isinstance(edges, str) or not isinstance(edges, Iterable):
        raise ReasonerError(f"{edges!r} is not a list of edges", f"Write {argument}=[('a', 'b')].")
    return edges


def _existing(graph: Graph, edge: Any) -> Edge:
    a, arrow, b = edge_parts(edge)
    wanted = (one_node(graph, a), arrow, one_node(graph, b))
    if found := graph.find_edge(*wanted):
        return found
    between = [graph.spell_edge(other) for other in graph.edges if {other[0], other[2]} == {wanted[0], wanted[2]}]
    mend = f"It has {' and '.join(between)}." if between else "No edge joins these two nodes."
    raise ReasonerError(f"the model has no edge {graph.spell_edge(wanted)} to remove", mend)


def tables_that_fit(before: Graph, after: Graph) -> Tables:
    """A node's table still fits if its parents are the same. Nodes keep their numbers in an edit."""
    changed = {name for node, name in enumerate(before.names) if set(before.parents[node]) != set(after.parents[node])}
    return Tables(
        before.tables.states, {name: rows for name, rows in before.tables.rows.items() if name not in changed}
    )
