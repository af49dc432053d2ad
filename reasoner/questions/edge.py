"""`a -> b`: whether the graph has this edge."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.graph.graph import Edge, Query
from reasoner.graph.names import some
from reasoner.language.written import Name, Names
from reasoner.questions.base import Question, Result, nodes_named
from reasoner.render import json
from reasoner.render.picture import Picture


def make(place: Place, left: Names, arrow: Name, right: Names) -> Question:
    return HasEdges(left, arrow.text, right, wanted=True)


@dataclass(frozen=True)
class HasEdges(Question):
    """Between groups, it asks for the edge of every pair, and after `not` for that of none."""

    left: Names
    arrow: str
    right: Names
    wanted: bool
    is_yes_or_no = True

    def negated(self) -> Question:
        return replace(self, wanted=not self.wanted)

    def answer(self, engine: Engine) -> "Edges":
        graph = engine.graph
        left, right = (tuple(dict.fromkeys(nodes_named(graph, names))) for names in (self.left, self.right))
        asked = [(a, self.arrow, b) for a in left for b in right]
        present = tuple(edge for edge in asked if graph.find_edge(*edge))
        absent = tuple(edge for edge in asked if not graph.find_edge(*edge))
        return Edges(graph, Query(left, right), present, absent, self.wanted)


@dataclass(frozen=True, eq=False, repr=False)
class Edges(Result):
    # As the question wrote them.
    present: tuple[Edge, ...]
    absent: tuple[Edge, ...]
    wanted: bool
    kind = "edge"

    def lines(self) -> Iterable[str]:
        # The edges that decide the answer: those that go against the question, or else all of them.
        has = self.truth() == self.wanted
        edges = self.present if has else self.absent
        noun = "edge" if len(edges) == 1 else "edges"
        return [f"The graph has {'the' if has else 'no'} {noun} {some(map(self.graph.spell_edge, edges))}."]

    def fields(self) -> json.Object:
        edges = {"present": json.edges(self.graph, self.present), "absent": json.edges(self.graph, self.absent)}
        return {"answer": self.truth()} | edges | ({} if self.wanted else {"negated": True})

    def truth(self) -> bool:
        return not (self.absent if self.wanted else self.present)

    def attributes(self) -> dict[str, Any]:
        present, absent = (tuple(map(self.graph.label_edge, edges)) for edges in (self.present, self.absent))
        return super().attributes() | {"present": present, "absent": absent}

    def highlight(self, picture: Picture) -> None:
        picture.caption += self.lines()
        picture.show_edges(filter(None, (self.graph.find_edge(*edge) for edge in self.present)), "those asked about")
