"""Mistakes that are legal ASP, and would make a rule file separate too much in silence."""

import re
from collections.abc import Iterator, Sequence

from reasoner.criteria.syntax import GRAPH_INPUTS, NODE_ARGUMENTS, PROMISES, QUESTION_INPUTS, Signature, Statement
from reasoner.errors import ReasonerError
from reasoner.graph.graph import MARK_NAMES
from reasoner.graph.names import suggestion

INPUTS = GRAPH_INPUTS | QUESTION_INPUTS

# These read a statement as clingo prints it, in which every predicate has a prefix that ends in an apostrophe.
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_FLAT_ATOM = re.compile(r"prefix'(\w+)\(([^()]*)\)")
_CONSTANT = re.compile(r"(?<![\w'#])(?!not\b)[a-z]\w*(?![\w'(])")
_COMPARISON = re.compile(r"(?<![\w'])([\w']+) !?= ([\w']+)(?![\w'(])")


def spell_signature(signature: Signature) -> str:
    return f"{signature[0]}/{signature[1]}"


def check_for_mistakes(statements: Sequence[Statement], declared: frozenset[Signature]) -> None:
    known = frozenset().union(*(statement.heads for statement in statements), declared, INPUTS)
    own = [statement for statement in statements if not statement.shipped]
    introduced = {word for statement in own for word in _CONSTANT.findall(statement.text.partition(":-")[0])}
    for statement in statements:
        for cause, mend in _mistakes(statement, known, introduced):
            raise ReasonerError(cause, mend, statement.place)


def _mistakes(statement: Statement, known: frozenset[Signature], introduced: set[str]) -> Iterator[tuple[str, str]]:
    for head in sorted(statement.heads & INPUTS):
        mend = "The graph and the question supply it: derive a predicate of another name."
        yield f"{spell_signature(head)} is an input, so no rule may define it", mend
    for read in sorted(statement.reads - known):
        yield f"nothing defines {spell_signature(read)}", _mend_undefined(read, known)
    if not statement.shipped:
        text = _STRING.sub('""', statement.text)
        for mark in _unknown_marks(text, introduced):
            yield f"unknown mark '{mark}'", "A mark is tail, head or circle."
        for name, arguments in _flat_atoms(text):
            for position in NODE_ARGUMENTS.get((name, len(arguments)), ()):
                if re.fullmatch(r'[a-z]\w*|\d+|""', arguments[position]):
                    cause = f"{name}/{len(arguments)} has a constant where a node goes, and so never holds"
                    yield cause, "Nodes are opaque: use a variable, with a capital letter, or an attribute."


def _flat_atoms(text: str) -> Iterator[tuple[str, list[str]]]:
    return ((name, group.split(",")) for name, pool in _FLAT_ATOM.findall(text) for group in pool.split(";"))


def _unknown_marks(text: str, introduced: set[str]) -> Iterator[str]:
    """Constants that stand where a mark does, or that nothing derives and are a slip of the finger from one."""
    from difflib import get_close_matches

    marks = {mark for name, parts in _flat_atoms(text) if (name, len(parts)) == ("link", 4) for mark in parts[1:3]}
    for pair in _COMPARISON.findall(text):
        marks.update(pair if marks.intersection(pair).difference(MARK_NAMES) else ())
    marks.update(re.findall(r"prefix'link\([^(),]*,(?:[^(),]*,)?\((?:\w+;)*?(?!head|tail|circle)(\w+)[;)]", text))
    yield from (mark for mark in sorted(marks) if re.fullmatch(r'[a-z]\w*|\d+|""', mark) and mark not in MARK_NAMES)
    for word in _CONSTANT.findall(re.sub(r"prefix'attribute\([^:;]*", "", text)):
        if word not in introduced and word not in MARK_NAMES and get_close_matches(word, MARK_NAMES, cutoff=0.75):
            yield word


def _mend_undefined(read: Signature, known: frozenset[Signature]) -> str:
    if read in PROMISES:
        return "Promises are not inherited through #include: define it in this file."
    for other in sorted(known):
        if other[0] == read[0]:
            return f"Did you mean {spell_signature(other)}?"
    optional = f"Define it, or write #defined {spell_signature(read)}. if it may be empty."
    return suggestion(read[0], sorted(name for name, _ in known if "'" not in name), optional)


def derivable(statements: Sequence[Statement], declared: frozenset[Signature]) -> set[Signature]:
    """The predicates that some graph and question could make true, going by the predicates alone."""
    found, size = set(INPUTS | declared), 0
    while size < len(found):
        size = len(found)
        for statement in statements:
            # A conditional literal holds when its condition is empty, so it needs nothing.
            if statement.positive <= found or ": " in statement.text:
                found |= statement.heads - ({("connected", 1)} if statement.is_external else set())
    return found
