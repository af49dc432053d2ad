"""The pieces of JSON that answers share."""

from collections.abc import Iterable
from typing import Any

from reasoner.graph.graph import Edge, Graph, Query

Object = dict[str, Any]


def line(value: Object) -> str:
    import json

    return json.dumps(value, ensure_ascii=False) + "\n"


def parsed(pieces: Iterable[str]) -> Object:
    import json

    value: Object = json.loads("".join(pieces))
    return value


def names(graph: Graph, nodes: Iterable[int]) -> list[str]:
    return [graph.names[node] for node in nodes]


def edges(graph: Graph, listed: Iterable[Edge]) -> list[list[str]]:
    return [[graph.names[one], arrow, graph.names[other]] for one, arrow, other in listed]


def question(graph: Graph, query: Query) -> Object:
    parts = (*query, graph.selected)
    fields = {
        key: names(graph, nodes) for key, nodes in zip(("x", "y", "given", "soft", "selected"), parts, strict=True)
    }
    return fields | {"do": names(graph, graph.intervened)} if graph.intervened else fields
