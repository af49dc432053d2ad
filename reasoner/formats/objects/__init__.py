"""Graphs from Python objects, and back. No other library is imported in order to recognise its graphs."""

from collections.abc import Hashable, Iterable, Mapping
from os import PathLike
from typing import Any

from reasoner.errors import ReasonerError
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import Graph
from reasoner.graph.labels import edge_parts


def add_object(source: Any, builder: GraphBuilder) -> None:
    if isinstance(source, str | bytes | PathLike):
        raise ReasonerError("Model takes a graph, not text or a path", "Use reasoner.parse or reasoner.load.")
    try:
        if isinstance(source, Graph):
            builder.add_graph(source)
        elif isinstance(source, list | tuple):
            _add_edges(source, builder)
        else:
            _add_library_object(source, builder)
    except TypeError as error:
        mend = "Pass (from, to) pairs or (a, arrow, b) triples of hashable labels, or a graph object."
        raise ReasonerError(f"cannot make a graph of this {type(source).__name__}: {error}", mend) from None


def add_nodes(labels: Iterable[Hashable] | None, builder: GraphBuilder) -> None:
    try:
        for label in [labels] if isinstance(labels, str) else () if labels is None else labels:
            builder.node(label)
    except TypeError as error:
        raise ReasonerError(f"these are not nodes: {error}", "Pass a collection of hashable labels.") from None


def _add_library_object(source: Any, builder: GraphBuilder) -> None:
    from reasoner.formats.objects import arrays, libraries, networkx_graphs

    # A user's subclass belongs to the library of the class that it extends.
    packages = {ancestor.__module__.partition(".")[0].lower() for ancestor in type(source).__mro__}
    if reader := next((libraries.READERS[name] for name in sorted(packages) if name in libraries.READERS), None):
        reader(source, builder)
    elif hasattr(source, "is_multigraph"):
        networkx_graphs.add_networkx(source, builder)
    elif isinstance(source, Mapping):
        raise ReasonerError("a mapping does not say which way its edges run", "Pass (from, to) pairs.")
    elif hasattr(source, "columns"):
        arrays.add_frame(source, builder)
    elif hasattr(source, "shape") and hasattr(source, "tolist"):
        arrays.refuse_square_of_numbers(source)
        _add_edges(source.tolist(), builder)
    else:
        _add_edges(source, builder)


def _add_edges(edges: Iterable[Any], builder: GraphBuilder) -> None:
    for edge in edges:
        a, arrow, b = edge_parts(edge)
        builder.edge(builder.node(a), arrow, builder.node(b))
