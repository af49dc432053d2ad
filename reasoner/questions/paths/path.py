"""One path, with how it fares at each of its nodes."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from reasoner.graph.graph import Edge, Nodes
from reasoner.questions.base import Labels, Result
from reasoner.render import json
from reasoner.render.phrases import indented
from reasoner.render.picture import Picture, edges_along

_CONNECTIONS = {
    "serial": "serial connection",
    "diverging": "diverging connection",
    "converging": "converging connection (collider)",
    "end": "end of the path",
}
# The reasons of rules/tasks/passages.lp that need no name of a node.
_REASONS = {
    "nothing_below": "neither it nor any of its descendants is given",
    "not_given": "it is not given",
    "only_soft": "it has only soft evidence, which does not block",
}


class Junction(NamedTuple):
    """How a path fares at one of its nodes."""

    node: int
    # serial, diverging, converging, collider or non-collider; "end" at either end of the path.
    connection: str
    passes: bool
    # As rules/tasks/passages.lp derives it.
    reason: str = "other"
    # The criterion's own words, which come first.
    remark: str | None = None
    # For a collider with evidence on a descendant: the directed path from it down to the evidence.
    descent: Nodes = ()


class LabelledJunction(NamedTuple):
    node: Hashable
    connection: str
    passes: bool
    descent: Labels


@dataclass(frozen=True, eq=False, repr=False)
class Path(Result):
    route: Nodes
    # The arrow of each edge, as it is walked.
    arrows: tuple[str, ...]
    junctions: tuple[Junction, ...]
    kind = "path"

    @property
    def open(self) -> bool:
        return all(junction.passes for junction in self.junctions)

    @property
    def causal(self) -> bool:
        return set(self.arrows) == {"->"}

    @property
    def edges(self) -> frozenset[Edge]:
        return edges_along(self.graph.edges, self.route, self.arrows)

    def spelled(self) -> str:
        names = [self.graph.spelled[node] for node in self.route]
        return names[0] + "".join(f" {arrow} {name}" for arrow, name in zip(self.arrows, names[1:], strict=True))

    def junction_line(self, junction: Junction) -> str:
        connection = _CONNECTIONS.get(junction.connection, junction.connection)
        state = "open" if junction.passes else "blocked"
        return f"{self.graph.spelled[junction.node]}: {connection}, {state} because {self._reason(junction)}"

    def _reason(self, junction: Junction) -> str:
        if junction.remark:
            return junction.remark
        if junction.reason in _REASONS:
            return _REASONS[junction.reason]
        if junction.reason in ("given", "soft"):
            return f"it {self._evidence_on(junction.node)}"
        if junction.reason == "descendant" and junction.descent:
            last, chain = junction.descent[-1], self.graph.spell_nodes(junction.descent, " -> ")
            return f"its descendant {self.graph.spelled[last]} {self._evidence_on(last)} ({chain})"
        return "the rules let it pass" if junction.passes else "the rules do not let it pass"

    def _evidence_on(self, node: int) -> str:
        if node in self.graph.selected:
            return "is selected, and so given"
        if node in self.graph.intervened:
            return "is fixed by an intervention"
        return "has soft evidence" if node in self.query.soft else "is given"

    def lines(self) -> Iterator[str]:
        yield f"{'open' if self.open else 'blocked'}, {'causal' if self.causal else 'non-causal'}: {self.spelled()}"
        yield from indented(self.junction_line(junction) for junction in self.junctions if junction.passes == self.open)

    def fields(self) -> json.Object:
        junctions = [
            {
                "node": self.graph.names[junction.node],
                "connection": junction.connection,
                "open": junction.passes,
                "reason": self._reason(junction),
                "descent": json.names(self.graph, junction.descent),
            }
            for junction in self.junctions
        ]
        return {
            "nodes": json.names(self.graph, self.route),
            "arrows": self.arrows,
            "open": self.open,
            "causal": self.causal,
            "junctions": junctions,
        }

    def truth(self) -> bool:
        """That there is such a path; `open` says whether it is blocked."""
        return True

    def attributes(self) -> dict[str, Any]:
        junctions = tuple(
            LabelledJunction(self.graph.labels[each.node], each.connection, each.passes, self.labels(each.descent))
            for each in self.junctions
        )
        own = {"nodes": self.labels(self.route), "arrows": self.arrows, "open": self.open, "causal": self.causal}
        return super().attributes() | own | {"junctions": junctions}

    def highlight(self, picture: Picture) -> None:
        picture.show_edges(self.edges, "an open path" if self.open else "a blocked path")
