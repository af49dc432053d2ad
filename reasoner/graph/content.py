"""What a graph holds, whatever the order in which it was written: for comparing two."""

from collections.abc import Hashable

from reasoner.errors import ReasonerError
from reasoner.graph.graph import SYMMETRIC, Edge, Graph
from reasoner.graph.tables import TRUE_OR_FALSE, Row, Tables


def edge_key(graph: Graph, edge: Edge) -> Hashable:
    """By label, and the same from either end where the arrow is."""
    a, arrow, b = graph.label_edge(edge)
    return (frozenset((a, b)), arrow) if arrow in SYMMETRIC else (a, arrow, b)


def structure(graph: Graph) -> Hashable:
    return frozenset(graph.labels), frozenset(edge_key(graph, edge) for edge in graph.edges)


def attributes(graph: Graph) -> object:
    """Of the nodes, and of the edges."""
    described = [(on, values) for on, values in graph.attributes.items() if values]
    of_nodes = {graph.labels[on]: values for on, values in described if isinstance(on, int)}
    return of_nodes, {edge_key(graph, on): values for on, values in described if not isinstance(on, int)}


def tables(graph: Graph) -> object:
    states = {name: states for name, states in graph.tables.states.items() if states != TRUE_OR_FALSE}
    return states, {name: _rows(graph.tables, name) for name in graph.tables.rows}


def _rows(tables: Tables, name: str) -> object:
    try:
        return {(frozenset(row.condition), _chances(row)) for row in tables.rows_of(name)}
    except ReasonerError as error:  # A table that cannot be read is the same only as one with the same fault.
        return error.cause


def _chances(row: Row) -> tuple[float, ...]:
    """One number is the chance of true. Rounding hides the last bit that taking it from 1 may cost."""
    chances = (row.chances[0], 1 - row.chances[0]) if len(row.chances) == 1 else row.chances
    return tuple(round(chance, 15) for chance in chances)
