"""The questions of the language, as written: their names are not yet looked up in a graph."""

from typing import NamedTuple

from reasoner.errors import Place


class Name(NamedTuple):
    text: str
    place: Place


Names = tuple[Name, ...]


class Separation(NamedTuple):
    """`x _||_ y | a, ~b`. In a question that lists, an empty side is a `*`."""

    x: Names
    y: Names
    given: Names = ()
    soft: Names = ()


class Star(NamedTuple):
    """`* from {a, b} max 2`"""

    among: Names | None
    most: int | None
    place: Place


class Search(NamedTuple):
    """A question with a `*` in it."""

    separation: Separation
    star: Star | None
    negated: bool = False
    minimal: bool = False
    counted: bool = False


class Negation(NamedTuple):
    question: "Separation | Equality"


class Equality(NamedTuple):
    """`P(x | y, z) =? P(x | z)`, as the separation of x from the dropped nodes y."""

    separation: Separation


class Claim(NamedTuple):
    separation: Separation
    separated: bool


class Why(NamedTuple):
    separation: Separation


class Moralize(NamedTuple):
    separation: Separation


class Paths(NamedTuple):
    """Empty sides stand for the exposure and the outcome."""

    separation: Separation


class Blanket(NamedTuple):
    node: Name


class Adjust(NamedTuple):
    """Empty sides stand for the exposure and the outcome. With `given`, that one set is to be checked."""

    x: Names
    y: Names
    direct: bool
    among_selected: bool
    given: Names | None


class Cpdag(NamedTuple):
    pass


class Observation(NamedTuple):
    """`a = high`; a bare `a` is True, and `not a` is False."""

    node: Name
    state: Name | bool


class Likelihood(NamedTuple):
    node: Name
    ratio: tuple[float, ...] | None


class Posterior(NamedTuple):
    """`P(a | evidence)`; without a node, `beliefs | evidence`."""

    node: Name | None
    state: Name | bool | None
    observations: tuple[Observation, ...]
    likelihoods: tuple[Likelihood, ...]


Question = (
    Separation | Search | Negation | Equality | Claim | Why | Moralize | Paths | Blanket | Adjust | Cpdag | Posterior
)


class Asked(NamedTuple):
    question: Question
    place: Place
