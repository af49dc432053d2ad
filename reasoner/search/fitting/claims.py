"""Claims about a graph that is not yet known, and which of them a given graph breaks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from operator import ne
from typing import NamedTuple

from reasoner.engine.engine import Engine
from reasoner.engine.loop import PackedQuestions
from reasoner.errors import LimitError, Place, ReasonerError
from reasoner.graph.graph import Edge, Nodes, Query, canonical
from reasoner.language.written import Name
from reasoner.questions.base import Question, nodes_named
from reasoner.questions.claim import bare
from reasoner.questions.edge import HasEdges
from reasoner.questions.separation import Separation

# The first batch of claims to be checked has this many, and each later one so many times more.
_FIRST_BATCH, _BATCH_GROWTH = 500, 4


class Separated(NamedTuple):
    query: Query
    intervened: Nodes


class AllEdges(NamedTuple):
    """Each of these edges is there; or, if not `present`, each is absent."""

    edges: tuple[Edge, ...]
    present: bool
    # Whether it was written as an edge of the graph, and not after `assert`.
    is_of_the_graph: bool = False


class Claim(NamedTuple):
    """That the subject holds, or that it does not. Any subject but the first two is tried on each graph in turn."""

    subject: Separated | AllEdges | Question
    holds: bool
    place: Place | None
    # Whether it is also met by a graph in which its question has no meaning, or no known answer.
    or_has_no_answer: bool = False

    def __hash__(self) -> int:
        """A place holds its whole file, and need not be hashed."""
        return hash((self.subject, self.holds))

    def opposite(self) -> "Claim":
        """The claim that just the other graphs meet."""
        return self._replace(holds=not self.holds, or_has_no_answer=not self.or_has_no_answer)

    def is_met(self, engine: Engine) -> bool:
        subject = self.subject
        if isinstance(subject, AllEdges):
            return all(bool(engine.graph.find_edge(*edge)) == subject.present for edge in subject.edges) == self.holds
        if isinstance(subject, Separated):
            if subject.intervened:
                engine = engine.on_part(engine.graph.without_arrows_into(set(subject.intervened)))
            return engine.separated(subject.query) == self.holds
        try:
            result = subject.answer(engine)
        except LimitError:
            raise
        except ReasonerError:
            return self.or_has_no_answer  # As with an effect, in a graph that has a cycle.
        return result.truth() == self.holds if result.is_known else self.or_has_no_answer


def claim_of(question: Question, place: Place, probe: Engine) -> Claim:
    """A claim, or the claim that a question's answer is yes. `probe` is any valid graph on the nodes."""
    question, holds = bare(question)
    try:
        return Claim(_subject(question, probe), holds, place)
    except ReasonerError as error:
        raise error.located(place) from None


def names_in(question: Question) -> list[Name]:
    """The nodes that a claim about separation or edges speaks of, as they come."""
    question, _ = bare(question)
    groups = (question.left, question.right) if isinstance(question, HasEdges) else question.statement() or ()
    return sorted((name for group in groups for name in group), key=lambda name: name.place.start)


def _subject(question: Question, probe: Engine) -> Separated | AllEdges | Question:
    if isinstance(question, HasEdges):
        left, right = (nodes_named(probe.graph, names) for names in (question.left, question.right))
        return AllEdges(tuple(canonical((a, question.arrow, b)) for a in left for b in right), question.wanted)
    statement = question.statement()
    if statement and (isinstance(question, Separation) or not question.is_yes_or_no):
        engine, query = statement.look_up(probe, may_overlap=True)
        engine.check(query.soft)
        return Separated(query, engine.graph.intervened)
    if not question.is_yes_or_no:
        cause = "only a yes-or-no question can be asked of all the graphs that fit"
        raise ReasonerError(cause, "Ask it of one graph, with 'reasoner ask'.")
    question.answer(probe)  # A slip, such as an unknown name, must not pass for a claim that no graph meets.
    return question


def asserted_arrows(claims: Iterable[Claim]) -> set[str]:
    subjects = (claim.subject for claim in claims if claim.holds)
    return {arrow for one in subjects if isinstance(one, AllEdges) and one.present for _, arrow, _ in one.edges}


def _size(claim: Claim) -> tuple[int, int]:
    """Small claims say the most for their cost."""
    subject = claim.subject
    if isinstance(subject, Separated):
        return 1, len(subject.query.given)
    return (0, 0) if isinstance(subject, AllEdges) else (2, 0)


def _is_plain(claim: Claim) -> bool:
    if not isinstance(claim.subject, Separated) or claim.subject.intervened:
        return False
    query = claim.subject.query
    return len(query.sources) == len(query.targets) == 1 and not query.soft and not query.overlaps()


class Checker:
    """Checks graphs against many claims, the smallest first, with the plain ones packed once for the compiled loop."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        ordered, size = sorted(claims, key=_size), _FIRST_BATCH
        self._batches: list[tuple[list[Claim], PackedQuestions, bytes, list[Claim]]] = []
        while ordered:
            batch, ordered, size = ordered[:size], ordered[size:], size * _BATCH_GROWTH
            kinds = list(map(_is_plain, batch))
            plain, others = (
                list(compress(batch, kinds)),
                [one for one, kind in zip(batch, kinds, strict=True) if not kind],
            )
            packed = PackedQuestions([one.subject.query for one in plain if isinstance(one.subject, Separated)])
            self._batches.append((plain, packed, bytes(one.holds for one in plain), others))

    def broken(self, engine: Engine) -> Iterator[Claim]:
        for plain, packed, wanted, others in self._batches:
            loop = engine.expect(len(plain))
            if loop and (verdicts := loop.verdicts(packed)) is not None:
                yield from compress(plain, map(ne, verdicts, wanted)) if verdicts != wanted else ()
            else:
                yield from (one for one in plain if not one.is_met(engine))
            yield from (one for one in others if not one.is_met(engine))
