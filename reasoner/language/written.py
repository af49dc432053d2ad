"""Questions as they are written: a rule of the grammar and its parts, whose names are not yet looked up."""

from typing import Any, NamedTuple

from reasoner.errors import Place, ReasonerError


class Name(NamedTuple):
    """A name, a keyword or an arrow."""

    text: str
    place: Place


Names = tuple[Name, ...]


class Written(NamedTuple):
    # The name of the rule in grammar.lark, which is also the key of its row in registry.py.
    rule: str
    # What the rule matched, in order; None for each optional part that is absent.
    parts: tuple[Any, ...]
    # The whole statement.
    place: Place


class Star(NamedTuple):
    """`* from {a, b} max 2`"""

    among: Names | None
    most: int | None
    place: Place


class Observation(NamedTuple):
    """`a = high`; a bare `a` is True, and `not a` is False."""

    node: Name
    state: Name | bool


class Likelihood(NamedTuple):
    """`~a`, or `~a = 4:1`"""

    node: Name
    ratio: tuple[float, ...] | None


class Intervention(NamedTuple):
    """`do(a)`, or `do(a = high)`"""

    setting: Name | Observation

    @property
    def node(self) -> Name:
        return self.setting if isinstance(self.setting, Name) else self.setting.node


# One grammar serves all that can follow a bar. Each kind of question takes the pieces that it has a use for.
Piece = Name | Observation | Likelihood | Star | Intervention


class Probability(NamedTuple):
    """`P(subject | evidence)`"""

    subject: list[Piece]
    evidence: list[Piece]


def number(written: Name) -> float:
    """A decimal or a fraction."""
    top, _, bottom = written.text.partition("/")
    if bottom and not float(bottom):
        raise ReasonerError("this fraction divides by zero", "Write one such as 1/4.", written.place)
    return float(top) / float(bottom or 1)


def _no_star(star: Star) -> ReasonerError:
    return ReasonerError("a '*' has no meaning here", "Name the nodes; '*' goes once in 'x _||_ y | *'.", star.place)


def _no_intervention(piece: Intervention) -> ReasonerError:
    mend = "It goes after the bar of a separation or a probability, as in 'x _||_ y | do(w)'."
    return ReasonerError("'do' has no meaning here", mend, piece.node.place)


def interventions_and_rest(pieces: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """What stands inside each `do(...)`, and the other pieces."""
    settings: list[Piece] = [piece.setting for piece in pieces if isinstance(piece, Intervention)]
    return settings, [piece for piece in pieces if not isinstance(piece, Intervention)]


def given_and_soft(pieces: list[Piece]) -> tuple[Names, Names]:
    given, soft = [], []
    for piece in pieces:
        if isinstance(piece, Name):
            given.append(piece)
        elif isinstance(piece, Star):
            raise _no_star(piece)
        elif isinstance(piece, Intervention):
            raise _no_intervention(piece)
        elif isinstance(piece, Likelihood) and piece.ratio is None:
            soft.append(piece.node)
        else:
            cause = "separation depends on which nodes have evidence, not on their values"
            raise ReasonerError(cause, "Write the name alone, or ~name for soft evidence.", piece.node.place)
    return tuple(given), tuple(soft)


def findings(pieces: list[Piece]) -> tuple[tuple[Observation, ...], tuple[Likelihood, ...]]:
    observations, likelihoods = [], []
    for piece in pieces:
        if isinstance(piece, Star):
            raise _no_star(piece)
        if isinstance(piece, Intervention):
            raise _no_intervention(piece)
        if isinstance(piece, Likelihood):
            likelihoods.append(piece)
        else:
            observations.append(Observation(piece, True) if isinstance(piece, Name) else piece)
    return tuple(observations), tuple(likelihoods)


def one_subject(probability: Probability, place: Place) -> tuple[Name, Name | bool | None]:
    """The node of `P(a | ...)`, and its state if one is named."""
    match probability.subject:
        case [Name() as node]:
            return node, None
        case [Observation(node, state)]:
            return node, state
    raise ReasonerError("a row of a table is about one node", "Write P(a | b, c) = with its chances.", place)
