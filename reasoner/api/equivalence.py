"""Whether two models imply the same independencies."""

from typing import Any

from reasoner.engine.engine import Engine
from reasoner.graph.names import spell
from reasoner.render.lines import statement
from reasoner.search.equivalence import distinguish


class Equivalence:
    """What `Model.equivalence` returns. It is true if the models are equivalent.

    If they are not, one has a `statement` of independence, or else an observed `node`, that the other lacks.
    `only_in_first` says which.

    >>> from reasoner import parse
    >>> parse("a; b").equivalence("a -> b")
    The models are not equivalent. This holds in the first, and not in the second:
    a _||_ b
    """

    def __init__(self, first: Engine, second: Engine) -> None:
        found = distinguish(first, second)
        self.only_in_first = found and found.in_first
        self.statement = statement(found.graph, found.query) if found and found.query else None
        self.node = found.graph.labels[found.node] if found and found.node is not None else None

    def __bool__(self) -> bool:
        return self.only_in_first is None

    def __repr__(self) -> str:
        return self.text()

    def text(self, first: str = "the first", second: str = "the second") -> str:
        """The verdict, with these names for the two models."""
        has, lacks = (first, second) if self.only_in_first else (second, first)
        if self:
            return "The models are Markov equivalent: they imply the same independencies."
        if self.statement:
            return f"The models are not equivalent. This holds in {has}, and not in {lacks}:\n{self.statement}"
        return (
            f"The models are not equivalent: {spell(str(self.node))} is an observed node of {has}, and not of {lacks}."
        )

    def json(self, first: str = "first", second: str = "second") -> dict[str, Any]:
        """What `reasoner equivalent --json` prints, with these names for the two models."""
        fields: dict[str, Any] = {"kind": "equivalence", "equivalent": bool(self)}
        if not self:
            fields["only_in"] = first if self.only_in_first else second
            fields |= {"statement": self.statement} if self.statement else {"node": str(self.node)}
        return fields
