"""The result that says separated or connected, on which explanations build."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from reasoner.questions.base import Result
from reasoner.render import json
from reasoner.render.phrases import verdict

if TYPE_CHECKING:
    from reasoner.render.picture import Picture


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(Result):
    separated: bool
    kind = "separation"

    def lines(self) -> Iterable[str]:
        return [verdict(self.graph, self.query, self.separated)]

    def fields(self) -> json.Object:
        return {"answer": self.separated, "separated": self.separated}

    def truth(self) -> bool:
        return self.separated

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"separated": self.separated}

    def highlight(self, picture: "Picture") -> None:
        picture.caption.append(verdict(self.graph, self.query, self.separated))
