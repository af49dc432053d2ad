"""Turns each rule of the grammar into a typed statement or question, as the parser reduces it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lark import Token, Transformer, v_args

from reasoner.errors import Place, ReasonerError, Source
from reasoner.graph.names import is_bare, normalise, quote, unquote
from reasoner.language import meaning
from reasoner.language import questions as q
from reasoner.language.meaning import Piece, Probability
from reasoner.language.questions import Asked, Name, Names, Question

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
    condition: tuple[q.Observation, ...]
    chances: tuple[float, ...]
    place: Place


Statement = Chain | RulesLine | Load | States | TableRow | Asked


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
        node, condition = meaning.table_row(probability, self._whole)
        return TableRow(node, condition, tuple(map(float, chances)), self._whole)

    def probability(self, subject: list[Piece], evidence: list[Piece] | None) -> Probability:
        return Probability(subject, evidence or [])

    def ask(self, question: Question) -> Asked:
        return Asked(question, self._whole)

    def lone_question(self, question: Question | Asked) -> Asked:
        return question if isinstance(question, Asked) else self.ask(question)

    def claim(self, question: Question) -> Asked:
        return self.ask(meaning.claim(question, self._whole))

    def nodes(self, *groups: Name | Names) -> Names:
        return self._filled(tuple(name for group in groups for name in _names(group)))

    def _filled(self, names: Names) -> Names:
        if not names:
            raise ReasonerError("one side of the question is empty", "Name at least one node.", self._whole)
        return names

    def separation(self, x: Names | Token, y: Names | Token, evidence: list[Piece] | None) -> Question:
        sides = [() if isinstance(side, Token) else side for side in (x, y)]
        return meaning.separation(sides[0], sides[1], evidence or [])

    def prefixed(self, word: Token, question: Question) -> Question:
        return meaning.prefixed(word.value, question, self._at(word))

    def equality(self, left: Probability, right: Probability) -> q.Equality:
        return meaning.equality(left, right, self._whole)

    def posterior(self, probability: Probability) -> q.Posterior:
        return meaning.posterior(probability, self._whole)

    def beliefs(self, evidence: list[Piece] | None) -> q.Posterior:
        return q.Posterior(None, None, *meaning.findings(evidence or []))

    def paths(self, x: Name | Names | None, y: Name | Names | None, evidence: list[Piece] | None) -> q.Paths:
        sides = [() if side is None else self._filled(_names(side)) for side in (x, y)]
        return q.Paths(q.Separation(sides[0], sides[1], *meaning.given_and_soft(evidence or [])))

    def blanket(self, node: Name) -> q.Blanket:
        return q.Blanket(node)

    def effect_word(self, word: Token) -> str:
        return str(word)

    def effect_words(self, *words: str) -> list[str]:
        return list(words)

    def adjust(
        self,
        words: list[str] | None,
        x: Names | None,
        arrow: Token | None,
        y: Names | None,
        evidence: list[Piece] | None,
    ) -> q.Adjust:
        if arrow is not None and arrow not in ("->", "→"):
            raise ReasonerError("an effect runs along '->'", "Write adjust exposure -> outcome.", self._at(arrow))
        given, soft = meaning.given_and_soft(evidence or [])
        if soft:
            raise ReasonerError("soft evidence adjusts for nothing", "Remove the '~'.", soft[0].place)
        words = words or []
        return q.Adjust(x or (), y or (), "direct" in words, "selected" in words, None if evidence is None else given)

    def cpdag(self) -> q.Cpdag:
        return q.Cpdag()

    def pieces(self, *pieces: Piece | list[Piece]) -> list[Piece]:
        return [piece for group in pieces for piece in (group if isinstance(group, list) else [group])]

    def piece_group(self, pieces: list[Piece] | None = None) -> list[Piece]:
        return pieces or []

    def soft(self, group: Name | Names, ratio: tuple[float, ...] | None) -> list[Piece]:
        return [q.Likelihood(name, ratio) for name in _names(group)]

    def ratio(self, *numbers: Token) -> tuple[float, ...]:
        return tuple(map(float, numbers))

    def denied(self, node: Name) -> q.Observation:
        return q.Observation(node, False)

    def valued(self, node: Name, state: Name) -> q.Observation:
        return q.Observation(node, state)

    def star(self, star: Token, among: Names | None, most: Token | None) -> q.Star:
        if most is not None and not (most.isdigit() and len(most) < 19):
            raise ReasonerError("'max' takes a whole number of nodes", "Write, say, * max 2.", self._at(most))
        return q.Star(among, None if most is None else int(most), self._at(star))
