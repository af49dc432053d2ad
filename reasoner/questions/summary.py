"""The graph itself as an answer: its size and its roles, or its plain picture."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from reasoner.graph.graph import ROLES, Nodes
from reasoner.graph.names import counted, some
from reasoner.questions.base import Result
from reasoner.render import json


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Result):
    rules: str
    kind = "summary"

    def _roles(self) -> dict[str, Nodes]:
        return {role: nodes for role in ROLES if (nodes := self.graph.having(role))}

    def lines(self) -> Iterator[str]:
        graph = self.graph
        size = f"{counted(len(graph.labels), 'node')}, {counted(len(graph.edges), 'edge')}"
        arrows = Counter(arrow for _, arrow, _ in graph.edges)
        if set(arrows) - {"->"}:
            size += f" ({', '.join(f'{number:,} {arrow}' for arrow, number in arrows.items())})"
        yield f"{size}, rules {self.rules}"
        yield f"nodes: {some(graph.spelled)}"
        for role, nodes in self._roles().items():
            yield f"{role}: {some(graph.spelled[node] for node in nodes)}"

    def json_opening(self) -> json.Object:
        return {"kind": self.kind}

    def fields(self) -> json.Object:
        graph = self.graph
        roles = {role: json.names(graph, nodes) for role, nodes in self._roles().items()}
        return {"nodes": graph.names, "edges": json.edges(graph, graph.edges), "rules": self.rules} | roles

    def truth(self) -> bool:
        return bool(self.graph.labels)
