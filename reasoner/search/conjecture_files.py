"""Conjectures about a criterion, written in the language: `assert` lines are premises, and `?` lines conclusions."""

from collections.abc import Collection
from typing import NamedTuple

from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.errors import ReasonerError, Source
from reasoner.language.parser import parse_statements
from reasoner.language.written import Written
from reasoner.questions.base import make_question
from reasoner.questions.claim import bare
from reasoner.questions.separation import Separation

_SETS, _NODES = "XYZW", "xyzw"


class Assertion(NamedTuple):
    # The letters on each side, and those that are given or have soft evidence.
    parts: tuple[tuple[str, ...], ...]
    separated: bool

    def mirrored(self) -> "Assertion":
        sources, targets, *evidence = self.parts
        return self._replace(parts=(targets, sources, *evidence))


class Conjecture(NamedTuple):
    name: str
    # The premises, and last the conclusion.
    assertions: tuple[Assertion, ...]

    @property
    def statement_names(self) -> list[str]:
        """A file of constraints sees the first, as `premise`."""
        return ["premise", *(f"statement{number}" for number in range(1, len(self.assertions)))]

    def mirrored(self) -> "Conjecture":
        return Conjecture(f"left {self.name}", tuple(assertion.mirrored() for assertion in self.assertions))

    def facts(self) -> str:
        """For rules/tasks/conjectures.lp. A counterexample keeps the premises, and breaks the conclusion."""
        facts = []
        for name, (parts, separated) in zip(self.statement_names, self.assertions, strict=True):
            is_conclusion = name == self.statement_names[-1]
            facts.append(f"to_{'separate' if separated != is_conclusion else 'join'}({name}).")
            for role, letters in zip(QUESTION_PARTS, parts, strict=True):
                for letter in letters:
                    facts.append(f"has({name},{role},{letter.lower()}).")
                    facts += [f"single({letter})."] if letter in _NODES else []
                    facts += [f"needed({letter.lower()})."] if letter in _NODES or role in ("source", "target") else []
        return "".join(facts)


def read_conjectures(source: Source, accepted: Collection[str]) -> list[Conjecture]:
    """Each conclusion has the run of premises above it. It is named by the comment after it, or else by its words."""
    conjectures: list[Conjecture] = []
    premises: list[tuple[Assertion, Written]] = []
    unused = None
    for written in parse_statements(source):
        if not isinstance(written, Written):
            mend = "Write premises after 'assert', and a conclusion after '?'."
            raise ReasonerError("a conjecture has no graph of its own", mend, getattr(written, "place", source.name))
        if written.rule == "claim":
            premises, unused = [*(premises if unused else ()), (_assertion(written, accepted), written)], written
            continue
        assertions = (*(assertion for assertion, _ in premises), _assertion(written, accepted))
        letters = {letter for assertion in assertions for part in assertion.parts for letter in part}
        for letter in sorted(letters.intersection(_NODES)):
            if letter.upper() in letters:
                cause = f"the conjecture has both {letter} and {letter.upper()}"
                raise ReasonerError(cause, "A capital is a set, and a small letter one node: keep one.", written.place)
        conjectures.append(Conjecture(_name(written, [premise for _, premise in premises]), assertions))
        unused = None
    if unused or not conjectures:
        place = unused.place if unused else source.name
        raise ReasonerError("no conclusion follows", "Write one after '?', as in: ? X _||_ Y | Z", place)
    return conjectures


def _name(conclusion: Written, premises: list[Written]) -> str:
    place = conclusion.place
    rest_of_line = place.source.text[place.start + place.length :].partition("\n")[0].strip()
    if rest_of_line.startswith("#") and (comment := rest_of_line.lstrip("# ")):
        return comment
    *conditions, claimed = (
        " ".join(one.place.text.removeprefix("assert").lstrip("?").split()) for one in [*premises, conclusion]
    )
    return f"if {' and '.join(conditions)} then {claimed}" if conditions else claimed


def _assertion(written: Written, accepted: Collection[str]) -> Assertion:
    question, separated = bare(make_question(written))
    if not isinstance(question, Separation) or question.statement().fixed:
        raise ReasonerError(
            "a conjecture speaks only of separation", "Write X _||_ Y | Z, or 'not' before it.", written.place
        )
    statement = question.statement()
    if statement.soft and "soft" not in accepted:
        raise ReasonerError("these rules do not accept soft evidence", "Leave it out.", statement.soft[0].place)
    seen: set[str] = set()
    for name in (name for part in statement for name in part):
        if len(name.text) != 1 or name.text not in _SETS + _NODES:
            mend = "Use X, Y, Z and W for sets, or x, y, z and w for single nodes."
            raise ReasonerError(f"unknown letter '{name.text}'", mend, name.place)
        if name.text in seen and "overlap" not in accepted:
            mend = "These rules take disjoint sets: keep it in one of them."
            raise ReasonerError(f"{name.text} comes twice in this statement", mend, name.place)
        seen.add(name.text)
    return Assertion(tuple(tuple(name.text for name in part) for part in statement[:4]), separated)
