"""The result that is a set of nodes."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from reasoner.graph.graph import Nodes
from reasoner.questions.base import Result, Table
from reasoner.render import json
from reasoner.render.picture import Picture


@dataclass(frozen=True, eq=False, repr=False)
class NodeSet(Result):
    # What the members are to the question, in one word, such as "parents".
    relation: str
    members: Nodes
    # The answer's text, and what the picture calls the members.
    sentence: str
    caption: str
    kind = "nodes"

    def lines(self) -> Iterable[str]:
        return [self.sentence]

    def fields(self) -> json.Object:
        return {"relation": self.relation, "nodes": json.names(self.graph, self.members)}

    def truth(self) -> bool:
        return bool(self.members)

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"nodes": self.labels(self.members)}

    def items(self) -> Iterator[Hashable]:
        return iter(self.labels(self.members))

    def table(self) -> Table:
        return Table(("node",), ((self.graph.names[node],) for node in self.members))

    def highlight(self, picture: Picture) -> None:
        picture.show_nodes(self.members, self.caption)
