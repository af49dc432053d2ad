"""A checked rule file, as plain data that pickles, and the slices of it that a task needs."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from os import PathLike, fspath
from os.path import abspath, join
from pathlib import Path

from reasoner.criteria.files import SHIPPED, FilesRead, RuleText, locate, read_with_includes
from reasoner.criteria.mistakes import check_for_mistakes, derivable, spell_signature
from reasoner.criteria.syntax import (
    ATTRIBUTE_INPUTS,
    GRAPH,
    GRAPH_INPUTS,
    OWN,
    PROMISES,
    QUESTION_INPUTS,
    Signature,
    Statement,
    Syntax,
    rewrite,
)
from reasoner.errors import Place, ReasonerError
from reasoner.graph.components import components
from reasoner.graph.graph import MARK_NAMES
from reasoner.system.build_cache import built_once

CONNECTED, RELEVANT = ("connected", 1), ("relevant", 1)
_OUTPUTS = PROMISES | {CONNECTED, ("invalid", 1)}

RulesChoice = str | PathLike[str]


@dataclass(frozen=True)
class Part:
    """Program text with one statement on each line, the place of each, and what they read."""

    text: str
    places: tuple[Place | None, ...] = ()
    reads: frozenset[Signature] = frozenset()
    # For each statement, its variables and constants; None if it can make new terms. The engine's tasks are small.
    shapes: tuple[tuple[int, int] | None, ...] = ()

    def most_ground_rules(self, nodes: int) -> float:
        """A bound from the text alone."""
        shapes = [shape for shape in self.shapes if shape]
        terms = nodes + len(MARK_NAMES) + sum(constants for _, constants in shapes)
        return sum(terms**variables for variables, _ in shapes) if len(shapes) == len(self.shapes) else math.inf


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    name: str
    statements: tuple[Statement, ...]
    # The top file, unless it is a shipped one.
    path: Path | None = None
    _parts: dict[object, Part] = field(default_factory=dict)

    @cached_property
    def defined(self) -> frozenset[Signature]:
        return frozenset().union(*(statement.heads for statement in self.statements))

    @cached_property
    def stratified(self) -> bool:
        """Whether the predicates alone show that every question has exactly one answer set."""
        if not all(statement.definite for statement in self.statements):
            return False
        numbers = {signature: number for number, signature in enumerate(self.defined)}
        reads: list[list[int]] = [[] for _ in numbers]
        for statement in self.statements:
            for head in statement.heads:
                reads[numbers[head]] += (numbers[s] for s in self.defined & statement.reads)
        group = {
            member: number for number, members in enumerate(components(reads, range(len(reads)))) for member in members
        }
        return not any(
            group[numbers[head]] == group[numbers[negated]]
            for statement in self.statements
            for head in statement.heads
            for negated in statement.negative & self.defined
        )

    @cached_property
    def is_shipped(self) -> bool:
        return all(statement.shipped for statement in self.statements)

    @property
    def has_externals(self) -> bool:
        return any(statement.is_external for statement in self.statements)

    def says_the_same_as(self, other: "Rules") -> bool:
        """Whether the two have the same statements, whatever their files are called."""
        return {statement.text for statement in self.statements} == {statement.text for statement in other.statements}

    def slice(self, *wanted: Signature, prefix: str = "c_", graph_prefix: str = "") -> Part:
        """The statements that the wanted predicates depend on. With a `graph_prefix`, they read another graph."""
        key = (wanted, prefix, graph_prefix)
        if key not in self._parts:
            self._parts[key] = _part(self._behind(wanted), prefix, graph_prefix)
        return self._parts[key]

    def _behind(self, wanted: Iterable[Signature]) -> list[Statement]:
        needed, known = set(wanted), 0
        while known < len(needed):
            known = len(needed)
            needed.update(*(s.reads for s in self.statements if s.heads & needed))
        return [s for s in self.statements if s.heads & needed]

    def shared_by_questions(self, shared_prefix: str, graph_prefix: str) -> Part:
        """The rules for `connected` that read no part of a question, so that one copy serves them all."""
        return _part(self._split_by_question[0], shared_prefix, graph_prefix)

    def of_one_question(self, prefix: str, shared_prefix: str, graph_prefix: str) -> Part:
        """The other rules for `connected`, which read the predicates of `shared_by_questions`."""
        shared, own = self._split_by_question
        names = "|".join(re.escape(name) for name in sorted({name for s in shared for name, _ in s.heads})) or "(?!)"
        of_shared = re.compile(rf"{OWN}(?=(?:{names})(?![\w']))")
        return _part((s._replace(text=of_shared.sub(shared_prefix, s.text)) for s in own), prefix, graph_prefix)

    @cached_property
    def _split_by_question(self) -> tuple[list[Statement], list[Statement]]:
        statements = self._behind((CONNECTED,))
        # By name alone, since the text of a rule does not show an atom's arity at a glance.
        varying, known = {name for name, _ in (*QUESTION_INPUTS, CONNECTED)}, 0

        def varies(statement: Statement) -> bool:
            return any(name in varying for name, _ in statement.reads | statement.heads)

        while known < len(varying):
            known = len(varying)
            varying.update([name for statement in filter(varies, statements) for name, _ in statement.heads])
        return list(filterfalse(varies, statements)), list(filter(varies, statements))

    def program(self, *wanted: Signature, prefix: str = "c_") -> Part:
        """The statements that can affect the wanted predicates: all of them, if any can rule out an answer set."""
        return self.slice(*wanted, prefix=prefix) if self.stratified else self.whole(prefix)

    def whole(self, prefix: str) -> Part:
        if prefix not in self._parts:
            self._parts[prefix] = _part(self.statements, prefix)
        return self._parts[prefix]

    def signatures(self, predicate: str) -> list[Signature]:
        """The predicates that a user's `name` or `name/arity` stands for."""
        known = sorted(signature for signature in self.defined | QUESTION_INPUTS if "'" not in signature[0])
        found = [signature for signature in known if predicate in (signature[0], spell_signature(signature))]
        if not found:
            mend = f"They have: {', '.join(map(spell_signature, known))}. For the graph, see 'reasoner facts'."
            raise ReasonerError(f"the rules '{self.name}' have no predicate '{predicate}'", mend)
        return found

    def reads(self, predicate: str) -> bool:
        """Whether `connected` may depend on this part of the question."""
        return (predicate, 1) in self.program(CONNECTED).reads


def _part(statements: Iterable[Statement], prefix: str, graph_prefix: str = "") -> Part:
    kept = list(statements)
    text = "\n".join(statement.text for statement in kept).replace(OWN, prefix).replace(GRAPH, graph_prefix)
    reads = frozenset().union(*(statement.reads for statement in kept))
    return Part(text, tuple(statement.place for statement in kept), reads, tuple(map(_shape, kept)))


def _shape(statement: Statement) -> tuple[int, int] | None:
    bare = re.sub(rf"(?:{OWN}|{GRAPH})[\w']+\(?", " ", statement.text).replace(":-", " ")
    if re.search(r'[-("#+*/\\|&^?~]|\.\.', bare) or ATTRIBUTE_INPUTS & statement.reads:
        return None
    words = re.findall(r"[\w']+", bare)
    variables = {word for word in words if word.lstrip("_")[:1].isupper()}
    return len(variables) + words.count("_"), len(set(words) - variables - {*MARK_NAMES, "_", "not"})


def load_rules(choice: RulesChoice, folder: Path = Path()) -> Rules:
    """A shipped rule set by name, or a rule file by its path from `folder`."""
    if isinstance(choice, str) and choice in _shipped:
        return _shipped[choice]
    if not isinstance(choice, str | PathLike):
        raise ReasonerError(f"{choice!r} does not name a rule set", "Pass a shipped name, or a path.")
    key = (fspath(choice), type(choice), abspath(join(folder, choice)))
    if (known := _recent.get(key)) and known[1].are_unchanged():
        return known[0]
    path, files = locate(choice, folder) if isinstance(choice, str) else folder / fspath(choice), FilesRead()
    texts = read_with_includes(path, files)
    if texts[0].shipped and path.resolve().parent == SHIPPED:
        rules = built_once(repr(texts), lambda: _criterion(path.stem, texts, None))
        return _shipped.setdefault(path.stem, rules)
    rules = _criterion(fspath(choice), texts, path.resolve())
    if len(_recent) >= _RECENT_FILES:
        _recent.clear()
    if path.is_file():  # A pipe cannot be looked at twice.
        _recent[key] = rules, files
    return rules


_shipped: dict[str, Rules] = {}
# A simulation names the same rule file for each of its graphs, and reading it would take ten times as long as the rest.
_recent: dict[tuple[object, ...], tuple[Rules, FilesRead]] = {}
_RECENT_FILES = 32


@lru_cache(maxsize=32)
def _criterion(name: str, texts: tuple[RuleText, ...], path: Path | None) -> Rules:
    syntax = rewrite(texts)
    rules = _checked(name, syntax, path)
    if CONNECTED not in rules.defined:
        raise ReasonerError(
            "no rule defines connected/1, so everything would be separated",
            'Add a rule such as connected(N) :- ..., or #include "d.lp".',
            texts[0].source.at_line(1),
        )
    if CONNECTED not in derivable(*syntax):
        raise ReasonerError(
            "no rule for connected/1 can ever fire, so everything would be separated",
            "Add a rule that starts from source/1.",
            next(statement.place for statement in rules.statements if CONNECTED in statement.heads),
        )
    for statement in rules.statements:
        for head in statement.heads & _OUTPUTS - {CONNECTED, RELEVANT}:
            if (statement.reads | rules.slice(*statement.reads).reads) & QUESTION_INPUTS:
                cause = f"{spell_signature(head)} depends on the question"
                raise ReasonerError(cause, "It describes the graph: derive it from the graph alone.", statement.place)
    return rules


def load_constraints(path: RulesChoice) -> Rules:
    """A file of constraints on graphs and questions, which need not define `connected`."""
    return _checked(fspath(path), rewrite(read_with_includes(Path(path))), Path(path))


def _checked(name: str, syntax: Syntax, path: Path | None) -> Rules:
    check_for_mistakes(*syntax)
    return Rules(name, syntax.statements, path)


@cache
def task(name: str) -> Part:
    """One of the engine's own programs, from rules/tasks."""
    text = "\n".join(file.code for file in read_with_includes(SHIPPED / "tasks" / f"{name}.lp"))
    return Part(text, (), frozenset(wanted for wanted in GRAPH_INPUTS if re.search(rf"\b{wanted[0]}\(", text)))
