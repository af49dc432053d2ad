"""The result that is a number."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from reasoner.errors import ReasonerError
from reasoner.graph.graph import EVERYTHING
from reasoner.questions.base import Result, Table
from reasoner.render import json
from reasoner.render.phrases import conditions
from reasoner.render.picture import Picture


@dataclass(frozen=True, eq=False, repr=False)
class Count(Result):
    count: int
    kind = "count"

    def lines(self) -> Iterable[str]:
        return [f"{self.count} (each{conditions(self.graph, EVERYTHING)})" if self.graph.selected else str(self.count)]

    def fields(self) -> json.Object:
        return {"count": self.count}

    def truth(self) -> bool:
        return self.count > 0

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"count": self.count}

    def table(self) -> Table:
        return Table(("count",), [(self.count,)])

    def highlight(self, picture: Picture) -> None:
        raise ReasonerError("a count has no picture", "Draw one of the things that it counts instead.")
