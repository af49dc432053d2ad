"""Turns each rule of the grammar into a typed value, as the parser reduces it. Questions need no method here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lark import Token, Transformer, Tree, v_args

from reasoner.errors import Place, ReasonerError, Source
from reasoner.graph.names import is_bare, normalise, quote, unquote
from reasoner.language.written import (
    Intervention,
    Likelihood,
    Name,
    Names,
    Observation,
    Piece,
    Probability,
    Star,
    Written,
    findings,
    number,
    one_subject,
)

_ASCII_ARROWS = {"→": "->", "←": "<-", "↔": "<->"}
_PASTED = {"¬": "For the state false, write 'not' before the name.", "∅": "Write the empty set as {}."}
_PASTED |= dict.fromkeys("“”„‘’", "Use straight double quotes.")


@dataclass
class Reading:
    """Where the parser is in a text."""

    source: Source
    start: int = 0
    end: int = 0
    # The offset of each open bracket, and what closes it.
    brackets: list[tuple[int, str]] = field(default_factory=list)

    @property
    def statement(self) -> Place:
        return self.source.at(self.start, self.end - self.start)


class Chain(NamedTuple):
    groups: list[Names]
    arrows: list[str]
    attributes: list[tuple[Name, Name | None]]
    place: Place


class RulesLine(NamedTuple):
    name: Name


class Load(NamedTuple):
    path: Name


class States(NamedTuple):
    node: Name
    states: Names


class TableRow(NamedTuple):
    node: Name
    condition: tuple[Observation, ...]
    chances: tuple[float, ...]
    place: Place


Statement = Chain | RulesLine | Load | States | TableRow | Written


def _names(group: Name | Names | None) -> Names:
    return (group,) if isinstance(group, Name) else group or ()


@v_args(inline=True)
class Syntax(Transformer[Token, Any]):
    def __init__(self, reading: Callable[[], Reading]) -> None:
        super().__init__()
        self._reading = reading

    def _at(self, token: Token) -> Place:
        return Place(self._reading().source, token.start_pos or 0, len(token))

    @property
    def _whole(self) -> Place:
        return self._reading().statement

    def __default__(self, rule: str, children: list[Any], meta: Any) -> Any:
        """A rule without a method of its own is a kind of question."""
        if rule.startswith("_"):  # Lark splices these into their parents.
            return Tree(rule, children)
        parts = (self._word(child) if isinstance(child, Token) else child for child in children)
        return Written(str(rule), tuple(parts), self._whole)

    def _word(self, token: Token) -> Name:
        return Name(_ASCII_ARROWS.get(token.value, token.value), self._at(token))

    def _numbers(self, tokens: Iterable[Token]) -> tuple[float, ...]:
        return tuple(number(self._word(token)) if "/" in token else float(token) for token in tokens)

    def file(self, *statements: Statement) -> list[Statement]:
        return list(statements)

    def name(self, token: Token) -> Name:
        text, place = token.value, self._at(token)
        if token.type == "QUOTED":
            return Name(normalise(unquote(text)), place)
        if text.isascii():
            return Name(text, place)
        if not is_bare(text):
            stray = next(character for character in text if not is_bare(character))
            mend = _PASTED.get(stray, f"Remove it, or write {quote(text)}.")
            raise ReasonerError(f"{stray!r} cannot be part of a name without quotes", mend, place)
        return Name(normalise(text), place)

    def negative(self, token: Token) -> Name:
        return Name(token.value, self._at(token))

    def braces(self, *names: Name) -> Names:
        return names

    def attribute(self, name: Name, value: Name | None) -> tuple[Name, Name | None]:
        return name, value

    def attributes(self, *attributes: tuple[Name, Name | None]) -> list[tuple[Name, Name | None]]:
        return list(attributes)

    def chain(self, *parts: Any) -> Chain:
        arrows = [_ASCII_ARROWS.get(arrow.value, arrow.value) for arrow in parts[1:-1:2]]
        return Chain(list(map(_names, parts[:-1:2])), arrows, parts[-1] or [], self._whole)

    def rules(self, name: Name) -> RulesLine:
        return RulesLine(name)

    def load(self, path: Name) -> Load:
        return Load(path)

    def states(self, node: Name, states: Names) -> States:
        return States(node, states)

    def row(self, probability: Probability, *chances: Token) -> TableRow:
        node, state = one_subject(probability, self._whole)
        condition, likelihoods = findings(probability.evidence)
        if likelihoods:
            cause = "a table's condition cannot be soft evidence"
            raise ReasonerError(cause, "For the state false, write 'not' before the name.", likelihoods[0].node.place)
        if state is not None:
            mend = "Write P(a | ...) = with a number for each state in order; one number is the chance of true."
            raise ReasonerError("a row gives the chances of all of a node's states", mend, self._whole)
        return TableRow(node, condition, self._numbers(chances), self._whole)

    def probability(self, subject: list[Piece], evidence: list[Piece] | None) -> Probability:
        return Probability(subject, evidence or [])

    def ask(self, question: Written) -> Written:
        """The parser had not reached the end of the statement when it made the question."""
        return question._replace(place=self._whole)

    lone_question = ask

    def nodes(self, *groups: Name | Names) -> Names:
        names = tuple(name for group in groups for name in _names(group))
        if not names:
            raise ReasonerError("one side of the question is empty", "Name at least one node.", self._whole)
        return names

    one_group = nodes

    def any_node(self, star: Token) -> Names:
        return ()

    def effect_word(self, word: Token) -> str:
        return str(word)

    path_word = effect_word

    def pieces(self, *pieces: Piece | list[Piece]) -> list[Piece]:
        return [piece for group in pieces for piece in (group if isinstance(group, list) else [group])]

    def piece_group(self, pieces: list[Piece] | None = None) -> list[Piece]:
        return pieces or []

    def soft(self, group: Name | Names, ratio: tuple[float, ...] | None) -> list[Piece]:
        return [Likelihood(name, ratio) for name in _names(group)]

    def intervention(self, pieces: list[Piece]) -> list[Piece]:
        settings = [piece for piece in pieces if isinstance(piece, Name | Observation)]
        if len(settings) < len(pieces) or not pieces:
            raise ReasonerError(
                "'do' takes nodes, with or without a state", "Write do(w), or do(w = high).", self._whole
            )
        return list(map(Intervention, settings))

    def ratio(self, *numbers: Token) -> tuple[float, ...]:
        return self._numbers(numbers)

    def denied(self, node: Name) -> Observation:
        return Observation(node, False)

    def valued(self, node: Name, state: Name) -> Observation:
        return Observation(node, state)

    def star(self, star: Token, among: Names | None, most: Token | None) -> Star:
        if most is not None and not (most.isdigit() and len(most) < 19):
            raise ReasonerError("'max' takes a whole number of nodes", "Write, say, * max 2.", self._at(most))
        return Star(among, None if most is None else int(most), self._at(star))
