"""An answer as users hold it: its data, and the ways in which it shows itself."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from reasoner.api.notes import warn
from reasoner.errors import ReasonerError
from reasoner.job import current_job
from reasoner.questions.base import Result
from reasoner.render import json


class Answer:
    """The answer to a question. It prints as on the command line.

    A yes-or-no answer is true when the answer is yes. One that lists can be iterated, and a count is an `int(...)`.
    Its other attributes depend on its `kind`; docs/python.md lists them.

    >>> from reasoner import parse
    >>> answer = parse("a -> b -> c").ask("a _||_ c | b")
    >>> answer
    a is separated from c given b.
    >>> bool(answer), answer.kind, answer.given
    (True, 'separation', ('b',))
    """

    def __init__(self, result: Result) -> None:
        self._result, self._job = result, current_job()

    def __reduce__(self) -> tuple[type["Answer"], tuple[Result]]:
        return Answer, (self._result,)

    @cached_property
    def _attributes(self) -> dict[str, Any]:
        with self._job:
            attributes = {name: _with_answers(value) for name, value in self._result.attributes().items()}
        return {"kind": self._result.kind} | attributes

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._attributes:
            raise AttributeError(f"this answer has no '{name}'; it has: {', '.join(self._attributes)}")
        return self._attributes[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._attributes]

    def __str__(self) -> str:
        return "".join(self.text_pieces()).removesuffix("\n")

    def __repr__(self) -> str:
        return str(Answer(self._result.abridged()))

    def __bool__(self) -> bool:
        with self._job:
            return self._result.truth()

    def __int__(self) -> int:
        if "count" not in self._attributes:
            raise TypeError("only the answer to a 'count' question is a number")
        return int(self.count)

    def __iter__(self) -> Iterator[Any]:
        items = self._result.items()
        return self._job.lazily(map(Answer, items)) if self._result.lists_results else items

    def json(self) -> dict[str, Any]:
        """All that the answer's text says, as `--json` prints it; docs/json.md describes each kind.

        >>> from reasoner import parse
        >>> parse("a -> b").ask("parents b").json()["nodes"]
        ['a']
        """
        return json.parsed(self.json_pieces())

    def text_pieces(self) -> Iterator[str]:
        """The text, as it is found. Use this for a list that may not fit in memory. Each piece holds whole lines.

        >>> from reasoner import parse
        >>> list(parse("a; b").ask("* _||_ * | *").text_pieces())
        ['a _||_ b\\n']
        """
        return self._job.lazily(self._result.text_pieces())

    def json_pieces(self, first: Mapping[str, Any] | None = None) -> Iterator[str]:
        """The JSON, as it is found: one object on one line, which starts with the entries of `first`.

        >>> from reasoner import parse
        >>> next(parse("a; b").ask("a _||_ b").json_pieces({"id": 7}))[:30]
        '{"id": 7, "kind": "separation"'
        """
        return self._job.lazily(self._result.json_pieces(dict(first or {})))

    def csv_pieces(self) -> Iterator[str]:
        """An answer that lists things, as the lines of a table with a header. A list that is cut short gets a note.

        >>> from reasoner import parse
        >>> list(parse("a -> c <- b").ask("parents c").csv_pieces())
        ['node\\n', 'a\\n', 'b\\n']
        """
        from reasoner.render.lines import Cut, csv_line

        def pieces() -> Iterator[str]:
            header, rows, limit = self._result.table()
            cut = Cut(limit)
            yield csv_line(header)
            yield from map(csv_line, cut.each(rows))
            if cut.short:
                warn([f"the limit of {cut.lines:,} cut this list short: there are more."])

        return self._job.lazily(pieces())

    def draw(
        self, format: str = "dot", *, direction: str | None = None, width: float | None = None, legend: bool = True
    ) -> str | bytes:
        """The graph, with the answer marked on it. `Model.draw` describes the formats and the options.

        >>> from reasoner import parse
        >>> "a is separated from b" in parse("a; b").ask("a _||_ b").draw("mermaid")
        True
        """
        from reasoner.render.drawing import draw
        from reasoner.render.picture import Style

        with self._job:
            return draw(replace(self._result.picture(), style=Style(direction, width, legend)), format)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from reasoner.render.drawing import notebook_bundle

        words = repr(self)
        try:
            return notebook_bundle(self._result.picture(), words)
        except ReasonerError:
            return {"text/plain": words}


def _with_answers(value: Any) -> Any:
    """An answer may hold others, such as the path in an explanation."""
    if isinstance(value, Result):
        return Answer(value)
    if type(value) is tuple and value and isinstance(value[0], Result):
        return tuple(map(Answer, value))
    return value
