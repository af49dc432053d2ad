"""`cpdag`: the DAGs that imply the same independencies, as one partly directed graph."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reasoner.criteria.rules import task
from reasoner.engine.asp.facts import node_term
from reasoner.engine.asp.grounding import HIGHEST_RANK
from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.formats.graphs.dsep import graph_lines
from reasoner.graph.graph import EVERYTHING, Attributes, Edge, Graph
from reasoner.questions.base import Question, Result
from reasoner.render import json


def make(place: Place) -> Question:
    return Cpdag()


class Cpdag(Question):
    def answer(self, engine: Engine) -> "EquivalenceClass":
        return EquivalenceClass(cpdag(engine), EVERYTHING)


class EquivalenceClass(Result):
    """`graph` is the CPDAG. Its text is a model file."""

    kind = "cpdag"

    def lines(self) -> Iterable[str]:
        return ["rules cpdag", *graph_lines(self.graph)]

    def fields(self) -> json.Object:
        described = {self.graph.names[on]: has for on, has in self.graph.attributes.items() if isinstance(on, int)}
        edges = json.edges(self.graph, self.graph.edges)
        return {"nodes": self.graph.names, "edges": edges, "rules": "cpdag", "attributes": described}

    def truth(self) -> bool:
        return True

    def attributes(self) -> dict[str, Any]:
        return {"nodes": self.graph.labels, "edges": tuple(map(self.graph.label_edge, self.graph.edges))}


def cpdag(engine: Engine) -> Graph:
    graph = engine.graph
    engine.require_plain_dag("'cpdag'", "To compare other graphs, use 'reasoner equivalent'.")
    engine.require_dag("'cpdag'")
    reversible = set(engine.run(task("cpdag"))["reversible"])
    edges: dict[Edge, None] = {(a, "--" if (a, b) in reversible else "->", b): None for a, _, b in graph.edges}
    return Graph(graph.labels, edges, _node_attributes(graph))


def member_dag(engine: Engine) -> Graph:
    """One of the DAGs that a partly directed graph stands for, the same on every run."""
    graph = engine.graph
    lines = [(a, b) for a, arrow, b in graph.edges if arrow == "--"]
    ranks = (
        f"rank({node_term(a)},{node_term(b)},{max(HIGHEST_RANK - number, 1)})." for number, (a, b) in enumerate(lines)
    )
    arrows = set(engine.run(task("member"), "".join(ranks), ["--heuristic=Domain"])["arrow"])
    edges: dict[Edge, Place | None] = {}
    for (a, arrow, b), place in graph.edges.items():
        if arrow == "--":
            edges[(a, "->", b) if (a, b) in arrows else (b, "->", a)] = place
        else:
            edges[a, arrow, b] = place
    return replace(graph, edges=edges, attributes=_node_attributes(graph))


def _node_attributes(graph: Graph) -> dict[int | Edge, Attributes]:
    return {on: attributes for on, attributes in graph.attributes.items() if isinstance(on, int)}
