"""Which rules a file calls for, and how the rules bear on reading its edges."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from reasoner.criteria.files import shipped_names
from reasoner.criteria.rules import Rules
from reasoner.engine.promises import Promises, promises_of, standing_promises
from reasoner.errors import Place, ReasonerError
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import Edge, Graph


def is_shipped(rules: str) -> bool:
    return rules in shipped_names()


def rules_for_edges(edges: Iterable[Edge]) -> str | None:
    """For formats in which a circle means a PAG, and a line a CPDAG or, beside bidirected edges, a MAG."""
    arrows = {arrow for _, arrow, _ in edges}
    if any("@" in arrow for arrow in arrows):
        return "pag"
    return None if "--" not in arrows else "mag" if "<->" in arrows else "cpdag"


def _takes_only_lines(promises: Promises) -> bool:
    return "undirected" in promises.accepts and promises.accepts.isdisjoint(["cycles", "bidirected"])


@lru_cache(maxsize=64)
def _may_merge(rules: Rules) -> bool:
    """Whether the edges are worth searching, which would take longer than all the rest of making a model."""
    promises = standing_promises(rules)
    return promises is None or _takes_only_lines(promises)


def with_lines(graph: Graph, rules: Rules) -> Graph:
    """An arrow each way as one undirected edge, under rules for which it can be nothing else.

    This is how bnlearn, pcalg and pgmpy list the edges of an equivalence class.
    """
    if not _may_merge(rules):
        return graph
    edges = graph.edges
    if not any(arrow == "->" and a != b and (b, arrow, a) in edges for a, arrow, b in edges):
        return graph
    if not _takes_only_lines(promises_of(rules, graph)):
        return graph
    merged: dict[Edge, Place | None] = {}
    for (a, arrow, b), place in edges.items():
        if arrow != "->" or a == b or (b, arrow, a) not in edges:
            merged[a, arrow, b] = place
        elif (b, "--", a) not in merged:
            merged[a, "--", b] = place
    attributes = {on: has for on, has in graph.attributes.items() if isinstance(on, int) or on in merged}
    return replace(graph, edges=merged, attributes=attributes)


def choose_rules(builder: GraphBuilder, name: str | None, place: Place | None) -> None:
    """A `rules` attribute, as `convert` writes it. Only the language itself may name a rule file."""
    if name is not None and not is_shipped(name):
        raise ReasonerError(f"unknown rule set '{name}'", f"Name one of: {', '.join(shipped_names())}.", place)
    builder.rules = name or builder.rules
