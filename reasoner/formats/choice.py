"""Which graph to read, where a file holds several."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reasoner.errors import Place, ReasonerError
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.names import some

# A graph's name, or its number from 1.
GraphChoice = str | int


class Candidate(NamedTuple):
    """A graph that has been found, and not yet read."""

    name: str | None
    place: Place | None
    read: Callable[[GraphBuilder], None]


def choose(candidates: Sequence[Candidate], wanted: GraphChoice | None, file: str) -> Candidate:
    if wanted is None:
        matches = list(candidates)
    else:
        matches = [candidate for candidate in candidates if candidate.name == wanted]
        matches = matches or [found for number, found in enumerate(candidates, 1) if str(number) == str(wanted)]
    if len(matches) == 1:
        return matches[0]
    if wanted is None:
        cause = f"the file holds {len(candidates):,} graphs"
    else:
        cause = f"the file has {'several graphs' if matches else 'no graph'} called '{wanted}'"
    mend = "Choose one by its name or its number, with --graph, or graph= in Python."
    raise ReasonerError(
        f"{cause}: {_listed(candidates)}" if wanted is None else f"{cause}; it has {_listed(candidates)}", mend, file
    )


def _listed(candidates: Sequence[Candidate], most: int = 20) -> str:
    def described(number: int, candidate: Candidate) -> str:
        line = f" (line {candidate.place.line})" if candidate.place and number <= most else ""
        return f"{number}. {candidate.name or 'unnamed'}{line}"

    return some((described(number, candidate) for number, candidate in enumerate(candidates, 1)), most)
