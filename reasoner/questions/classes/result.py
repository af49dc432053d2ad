"""The result that is itself a graph, and the questions that give one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.formats.graphs.dsep import graph_lines
from reasoner.graph.graph import EVERYTHING, Attributes, Edge, Graph
from reasoner.questions.base import Question, Result, Table
from reasoner.render import json


@dataclass(frozen=True)
class GraphQuestion(Question):
    kind: str
    # The rules that give the new graph its meaning.
    rules: str
    derive: Callable[[Engine], Graph]

    def answer(self, engine: Engine) -> "DerivedGraph":
        return DerivedGraph(self.derive(engine), EVERYTHING, self.kind, self.rules)


@dataclass(frozen=True, eq=False, repr=False)
class DerivedGraph(Result):
    """Its text is a model file."""

    which: str
    rules: str

    @property
    def kind(self) -> str:
        return self.which

    def lines(self) -> Iterable[str]:
        return [f"rules {self.rules}", *graph_lines(self.graph)]

    def fields(self) -> json.Object:
        described = {self.graph.names[on]: has for on, has in self.graph.attributes.items() if isinstance(on, int)}
        edges = json.edges(self.graph, self.graph.edges)
        return {"nodes": self.graph.names, "edges": edges, "rules": self.rules, "attributes": described}

    def truth(self) -> bool:
        return True

    def attributes(self) -> dict[str, Any]:
        return {"nodes": self.graph.labels, "edges": tuple(map(self.graph.label_edge, self.graph.edges))}

    def table(self) -> Table:
        if selected := self.graph.selected:
            cause = f"a table of edges cannot say that {self.graph.spell_nodes(selected)} is selected"
            raise ReasonerError(f"{cause}, and answers depend on that", "Leave out --csv, or use --json.")
        return Table(("from", "to", "arrow"), self._rows())

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        names, joined = self.graph.names, set(self.graph.ends)
        yield from ((name, "", "") for node, name in enumerate(names) if node not in joined)
        yield from ((names[a], names[b], arrow) for a, arrow, b in self.graph.edges)


def node_attributes(graph: Graph) -> dict[int | Edge, Attributes]:
    return {on: attributes for on, attributes in graph.attributes.items() if isinstance(on, int)}


def over_nodes(graph: Graph, nodes: Sequence[int], edges: Iterable[Edge]) -> Graph:
    """A graph of these nodes alone, which keep their attributes. The edges have the old graph's numbers."""
    numbers = {node: number for number, node in enumerate(nodes)}
    return Graph(
        tuple(graph.labels[node] for node in nodes),
        dict.fromkeys((numbers[a], arrow, numbers[b]) for a, arrow, b in edges),
        {numbers[node]: graph.attributes[node] for node in nodes if node in graph.attributes},
    )
