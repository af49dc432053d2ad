"""What every kind of question, and every kind of result, must give."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Graph, Nodes, Query
from reasoner.language.written import Name, Names, Piece, Written, given_and_soft, interventions_and_rest
from reasoner.registry import KINDS
from reasoner.render import json

if TYPE_CHECKING:
    from reasoner.render.picture import Picture

Labels = tuple[Hashable, ...]


class Table(NamedTuple):
    """An answer as rows, for CSV. A set of nodes is one cell, spelled as in the language."""

    header: Sequence[str]
    rows: Iterable[Sequence[object]]
    limit: int | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Result(ABC):
    """An answer as data. Its fields hold node numbers, and its methods show them by name or by label.

    A kind that lacks one of the abstract methods cannot be made at all.
    """

    graph: Graph
    query: Query
    # Whether its items are results in their turn, as paths are.
    lists_results = False
    # Whether its X and Y are an exposure and an outcome.
    is_of_an_effect = False

    @property
    @abstractmethod
    def kind(self) -> str:
        """Its `kind` in JSON."""

    @abstractmethod
    def lines(self) -> Iterable[str]:
        """Its text, without the newlines."""

    @abstractmethod
    def fields(self) -> json.Object:
        """All that its text says, for JSON."""

    @abstractmethod
    def truth(self) -> bool:
        """Whether the answer is yes, or lists anything."""

    @property
    def is_known(self) -> bool:
        """False where neither the answer nor its opposite can be vouched for."""
        return True

    def attributes(self) -> dict[str, Any]:
        """What Python programs may read, with labels for nodes."""
        return dict(zip(("x", "y", "given", "soft"), map(self.labels, self.query), strict=True))

    def items(self) -> Iterator[Any]:
        raise TypeError("this answer is not a list")

    def table(self) -> Table:
        raise ReasonerError("this answer is not a list, so it makes no table", "Leave out --csv, or use --json.")

    def highlight(self, picture: "Picture") -> None:  # noqa: B027
        """Add to the picture what the answer is about, beyond the nodes of the question."""

    def picture(self) -> "Picture":
        from reasoner.render.picture import plain_picture

        picture = plain_picture(self.graph, self.query)
        picture.is_of_an_effect |= self.is_of_an_effect
        self.highlight(picture)
        return picture

    def abridged(self) -> "Result":
        """The answer as a prompt echoes it, which must not list millions of lines."""
        return self

    def text_pieces(self) -> Iterator[str]:
        """Each piece ends with a newline, and may hold many lines."""
        return (f"{line}\n" for line in self.lines())

    def json_pieces(self, first: json.Object) -> Iterator[str]:
        """One object on one line, which starts with `first`."""
        yield json.line(first | self.json_opening() | self.fields())

    def json_opening(self) -> json.Object:
        return {"kind": self.kind} | json.question(self.graph, self.query)

    def labels(self, nodes: Iterable[int]) -> Labels:
        return tuple(self.graph.labels[node] for node in nodes)


class Question(ABC):
    """A question whose form has been checked. Its names are looked up when it is answered."""

    @abstractmethod
    def answer(self, engine: Engine) -> Result: ...

    @property
    def is_yes_or_no(self) -> bool:
        """Whether `not` and `assert` may go before it."""
        return False

    def negated(self) -> "Question | None":
        """The question after `not`, where that is more than the opposite answer."""
        return None

    def counted(self) -> "Question | None":
        """The question after `count`, if that has a meaning."""
        return None

    def minimal(self) -> "Question | None":
        """The question after `minimal`, if that has a meaning."""
        return None

    def statement(self) -> "Statement | None":
        """The one X, Y and Z that it is about, if there is such."""
        return None


class Statement(NamedTuple):
    """`x _||_ y | given, ~soft, do(fixed)`. In a question that lists, an empty side is a `*`."""

    x: Names
    y: Names
    given: Names = ()
    soft: Names = ()
    fixed: Names = ()

    @staticmethod
    def of(x: Names, y: Names, evidence: list[Piece]) -> "Statement":
        settings, rest = interventions_and_rest(evidence)
        return Statement(x, y, *given_and_soft(rest), fixed=given_and_soft(settings)[0])

    def look_up(self, engine: Engine, may_overlap: bool = False) -> tuple[Engine, Query]:
        """The query, and the engine to put it to: after an intervention, one on the graph that is left."""
        graph = engine.graph
        x, y, given, soft, fixed = (nodes_named(graph, names) for names in self)
        if fixed:
            from reasoner.questions.causal_meaning import intervening

            engine = intervening(engine, fixed)
        query = Query(x, y, given + fixed, soft)
        return engine, engine.checked(query) if may_overlap else graph.checked(query)


class AboutStatement(Question):
    """A question about one X, Y and Z."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement

    def statement(self) -> Statement:
        return self._statement


def nodes_named(graph: Graph, names: Names) -> Nodes:
    return tuple(graph.named(*name) for name in names)


def with_default_ends(graph: Graph, query: Query, example: str) -> Query:
    """Where a question names no ends, they are the marked exposure and outcome."""
    if query.sources:
        return query
    exposures, outcomes = graph.having("exposure"), graph.having("outcome")
    if not exposures or not outcomes:
        cause = f"the model marks no {'outcome' if exposures else 'exposure'}"
        raise ReasonerError(cause, f"Write '{example}', or mark nodes as [exposure] and [outcome].")
    return graph.checked(query._replace(sources=exposures, targets=outcomes))


def make_question(written: Written, place: Place | None = None) -> Question:
    """The question that the registry's row makes of the parts. A part that is itself a question is made first."""
    place = place or written.place
    parts = [make_question(part, place) if isinstance(part, Written) else part for part in written.parts]
    return _maker(KINDS[written.rule].maker)(place, *parts)


@cache
def _maker(name: str) -> Callable[..., Question]:
    module, _, function = name.partition(":")
    maker: Callable[..., Question] = getattr(import_module(f"reasoner.questions.{module}"), function)
    return maker


def statement_after(word: Name, question: Question) -> Statement:
    """For a word such as `why`, which goes before a question about one X, Y and Z."""
    statement = question.statement()
    if statement is None:
        raise does_not_apply(word, "a yes-or-no question about separation, such as 'x _||_ y | a'")
    return statement


def does_not_apply(word: Name, example: str) -> ReasonerError:
    return ReasonerError(f"'{word.text}' does not apply to this question", f"It goes before {example}.", word.place)
