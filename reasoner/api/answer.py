"""An answer as users hold it: its data, and the ways in which it shows itself."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from reasoner.engine.listing.independencies import independencies
from reasoner.errors import ReasonerError
from reasoner.questions import results as a
from reasoner.render.text import text


class Answer:
    """Prints as on the command line, and has the attributes of its kind of answer (docs/python.md).

    A yes-or-no answer is true when the answer is yes. One that lists can be iterated, and a count is an `int(...)`.
    """

    def __init__(self, result: a.Result) -> None:
        self._result = result

    @cached_property
    def _attributes(self) -> dict[str, Any]:
        return {name: _with_answers(value) for name, value in self._result.attributes().items()}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._attributes:
            raise AttributeError(f"this answer has no '{name}'; it has: {', '.join(self._attributes)}")
        return self._attributes[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._attributes]

    def __str__(self) -> str:
        return "".join(text(self._result)).removesuffix("\n")

    def __repr__(self) -> str:
        if isinstance(self._result, a.Statements):  # An echo at a prompt must not list millions.
            return str(Answer(replace(self._result, limit=20)))
        return str(self)

    def json(self) -> dict[str, Any]:
        """What `--json` prints."""
        import json

        from reasoner.render.json import pieces

        value: dict[str, Any] = json.loads("".join(pieces(self._result)))
        return value

    def __bool__(self) -> bool:
        match self._result:
            case a.Claim(holds=yes) | a.AdjustmentCheck(valid=yes):
                return yes
            case a.Verdict(separated=separated, negated=negated):
                return separated != negated
            case a.Count(count=count):
                return count > 0
            case a.Statements() | a.NodeSet() | a.Paths() | a.Adjustment():
                return bool(list(islice(self, 1)))
        return True

    def __int__(self) -> int:
        if not isinstance(self._result, a.Count):
            raise TypeError("only the answer to a 'count' question is a number")
        return self._result.count

    def __iter__(self) -> Iterator[Any]:
        match self._result:
            case a.Statements(listing=listing):
                return independencies(listing)
            case a.NodeSet():
                nodes: a.Labels = self.nodes
                return iter(nodes)
            case a.Paths(paths=paths):
                return map(Answer, paths())
            case a.Adjustment(sets=sets):
                return iter(sets)
        raise TypeError("this answer is not a list")

    def draw(self, format: str = "dot") -> str | bytes:
        """The picture: text for dot, mermaid and svg; bytes for png and pdf."""
        from reasoner.render.drawing import draw

        return draw(self._result, format)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from reasoner.render.drawing import notebook_bundle

        words = repr(self)
        try:
            return notebook_bundle(self._result, words)
        except ReasonerError:
            return {"text/plain": words}


def _with_answers(value: Any) -> Any:
    """An answer may hold others, such as the path in an explanation."""
    if isinstance(value, a.Result):
        return Answer(value)
    if type(value) is tuple and value and isinstance(value[0], a.Result):
        return tuple(map(Answer, value))
    return value
