"""From the labels that a Python caller passes to node numbers."""

from collections.abc import Iterable
from typing import Any

from reasoner.errors import ReasonerError
from reasoner.graph.graph import MARKS, TURNED, Graph, Nodes
from reasoner.graph.names import normalise


class _Nothing(tuple[()]):
    """The default for a collection of nodes. Unlike `()`, it is never a label itself."""


NOTHING = _Nothing()
# The types that are never a label, and so are always a collection of them.
PLAIN_COLLECTIONS = frozenset([list, set, _Nothing])
_ARROWS = (*MARKS, *TURNED)


def collection_types(graph: Graph) -> frozenset[type]:
    """The types that, as an argument for this graph, can only be a collection of nodes."""
    used = set(map(type, graph.labels))
    return PLAIN_COLLECTIONS.union(kind for kind in (tuple, frozenset) if not any(issubclass(t, kind) for t in used))


def _find(graph: Graph, label: Any) -> int | None:
    try:
        return graph.numbers.get(label)
    except TypeError:
        return None


def one_node(graph: Graph, label: Any) -> int:
    node = _find(graph, label)
    if node is not None:
        return node
    name = normalise(str(label))
    if name not in graph.names:
        raise graph.unknown(name)
    node = graph.named(name)
    if isinstance(label, str) and isinstance(graph.labels[node], str):
        return node  # The same name, with its accents composed differently.
    raise ReasonerError(f"unknown node {label!r}", f"Did you mean {graph.labels[node]!r}?")


def some_nodes(graph: Graph, labels: Any) -> Nodes:
    """An argument that is itself a node means that node; otherwise it is a collection of nodes."""
    if labels is NOTHING:
        return ()
    if type(labels) not in (list, set) and (node := _find(graph, labels)) is not None:
        return (node,)
    if labels is None:
        return ()
    if isinstance(labels, str | bytes) or not isinstance(labels, Iterable):
        return (one_node(graph, labels),)
    nodes = [one_node(graph, label) for label in labels]
    # A set's own order changes from run to run.
    return tuple(sorted(nodes) if isinstance(labels, set | frozenset) else nodes)


def edge_parts(edge: Any) -> tuple[Any, str, Any]:
    """`(from, to)` or `(a, arrow, b)`, as the second."""
    if isinstance(edge, tuple) and len(edge) == 2:  # Nearly every edge; the checks below would slow `Model` by a fifth.
        return edge[0], "->", edge[1]
    parts = () if isinstance(edge, str | set | frozenset) or not isinstance(edge, Iterable) else tuple(edge)
    if len(parts) not in (2, 3):
        raise ReasonerError(f"{edge!r} is not an edge", "Write (from, to), or (a, arrow, b).")
    arrow = parts[1] if len(parts) == 3 else "->"
    if not isinstance(arrow, str) or arrow not in _ARROWS:
        raise ReasonerError(f"unknown arrow {arrow!r}", f"The middle of a triple is one of: {' '.join(_ARROWS)}")
    return parts[0], arrow, parts[-1]
