"""One pass over clingo's syntax tree: checks each statement, and rewrites it so that files can share a program."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import clingo
from clingo import ast
from clingo.ast import AST, ASTType

from reasoner.criteria.files import RuleText
from reasoner.errors import Place, ReasonerError

Signature = tuple[str, int]

ATTRIBUTE_INPUTS = frozenset({("attribute", 2), ("attribute", 3)})
GRAPH_INPUTS = frozenset({("node", 1), ("edge", 2), ("link", 4), *ATTRIBUTE_INPUTS})
# In the order of a Query's fields.
QUESTION_PARTS = ("source", "target", "given", "soft")
QUESTION_INPUTS = frozenset((part, 1) for part in QUESTION_PARTS)
# The arguments of the inputs that are always nodes.
NODE_ARGUMENTS = {("node", 1): (0,), ("edge", 2): (0, 1), ("link", 4): (0, 3)} | dict.fromkeys(QUESTION_INPUTS, (0,))
PROMISES = frozenset(
    {
        ("accepts", 1),
        ("symmetric", 0),
        ("relevant", 1),
        ("agrees_with_d_on_dags", 0),
        ("agrees_with_d_on_bidirected", 0),
        ("soft_ends_change_nothing", 0),
    }
)
# Placeholders in a statement's text, for the prefixes of its own predicates and of the graph's.
OWN, GRAPH = "own'prefix'", "graph'prefix'"
INHERITED = "included'"

_MESSAGE = re.compile(r"<string>:(\d+):(\d+)(?:-(?:(\d+):)?(\d+))?: error: (.*)")
_IGNORED = {
    ASTType.ShowSignature,
    ASTType.ShowTerm,
    ASTType.Heuristic,
    ASTType.ProjectAtom,
    ASTType.ProjectSignature,
    ASTType.Definition,
}
_REFUSED = {
    ASTType.Minimize: ("#minimize and weak constraints are not allowed", "Every answer set counts: remove it."),
    ASTType.Program: ("#program parts are never grounded", "Remove it, so that the rules below it count."),
}
_EXTENSION = ("clingo's theory and #edge extensions are not supported", "Write it as plain rules.")
_AGGREGATES = {ASTType.Aggregate, ASTType.BodyAggregate, ASTType.HeadAggregate}


class Statement(NamedTuple):
    text: str
    heads: frozenset[Signature]
    positive: frozenset[Signature]
    # Read under `not`, in an aggregate or in a condition.
    negative: frozenset[Signature]
    # False for a choice, a constraint, a disjunction or an external.
    definite: bool
    place: Place | None
    shipped: bool

    @property
    def reads(self) -> frozenset[Signature]:
        return self.positive | self.negative

    @property
    def is_external(self) -> bool:
        return self.text.startswith("#external")


class Syntax(NamedTuple):
    statements: tuple[Statement, ...]
    # Named by #defined, so allowed to have no rules.
    declared: frozenset[Signature]


def rewrite(texts: Sequence[RuleText]) -> Syntax:
    """The statements of a top file and its includes."""
    trees = [_parse(text) for text in texts]
    constants: dict[str, AST] = {}
    for nodes in reversed(trees):
        constants |= {node.name: node.value for node in nodes if node.ast_type == ASTType.Definition}
    statements, declared = [], set()
    for text, nodes in zip(texts, trees, strict=True):
        for node in nodes:
            kind = node.ast_type
            if kind == ASTType.Defined:
                declared.add((node.name if node.positive else f"-{node.name}", node.arity))
            elif kind in (ASTType.Rule, ASTType.External):
                statements.append(_Rewriter(text, text is texts[0], {} if text.shipped else constants).statement(node))
            elif kind not in _IGNORED and str(node) != "#program base.":
                raise ReasonerError(*_REFUSED.get(kind, _EXTENSION), _place(text, node))
    _check_safety(statements)
    return Syntax(tuple(statements), frozenset(declared))


def _place(text: RuleText, node: AST) -> Place:
    begin = node.location.begin
    return text.source.at_line(begin.line, _column(text, begin.line, begin.column))


def _column(text: RuleText, line: int, byte: int) -> int:
    if text.code.isascii():
        return byte
    lines = text.code.split("\n")
    return len(lines[min(line, len(lines)) - 1].encode()[: byte - 1].decode(errors="ignore")) + 1


def _first_error(attempt: Callable[[clingo.core.Logger], None]) -> str | None:
    messages: list[str] = []
    try:
        attempt(lambda _, message: messages.append(message))
    except RuntimeError as error:
        return next((message for message in messages if ": error: " in message), str(error))
    return None


def _parse(text: RuleText) -> list[AST]:
    nodes: list[AST] = []
    message = _first_error(lambda logger: ast.parse_string(text.code, nodes.append, logger=logger))
    if message is None:
        return nodes
    mend = "Check the syntax here, and that the statement before it ends with a full stop."
    match = _MESSAGE.match(message)
    if match is None:
        raise ReasonerError(message, mend, text.source.name)
    line = int(match[1])
    place = text.source.at_line(line, _column(text, line, int(match[2])), 1)
    if "EOF" in match[5]:
        place = text.source.at(len(text.code.rstrip()))
    raise ReasonerError(match[5], mend, place)


def _check_safety(statements: Sequence[Statement]) -> None:
    def check(logger: clingo.core.Logger) -> None:
        control = clingo.Control(["--warn=none"], logger=logger)
        control.add("\n".join(statement.text for statement in statements))
        control.ground([])  # Checks every part, and grounds none.

    message = _first_error(check)
    if message is not None:
        line = re.search(r":(\d+):", message)
        unsafe = dict.fromkeys(re.findall(r"'([^#\s]\S*)' is unsafe", message)) or ["_"]
        cause = f"unsafe variable {', '.join(unsafe)}" if "unsafe" in message else message
        mend = "Bind each variable in a positive body atom, such as node(N)."
        raise ReasonerError(cause, mend, statements[int(line[1]) - 1].place if line else None)


def children(node: AST) -> Iterator[AST]:
    for key in node.child_keys:
        child = getattr(node, key)
        if isinstance(child, AST):
            yield child
        elif child is not None:
            yield from child


class _Rewriter:
    """Renames the predicates of one statement in place, and notes how it uses each."""

    def __init__(self, text: RuleText, top: bool, constants: dict[str, AST]) -> None:
        self.text, self.top, self.constants = text, top, constants
        self.heads: set[Signature] = set()
        self.positive: set[Signature] = set()
        self.negative: set[Signature] = set()
        self.definite = True

    def statement(self, node: AST) -> Statement:
        self.place = _place(self.text, node)
        try:
            if self.constants:
                node = _Substitution(self.constants, self.place)(node)
            if "@" in str(node):
                self._refuse_calls(node)
            if node.ast_type == ASTType.External:
                self.definite = False
                self._visit(node.atom, self.heads)
            else:
                head = node.head
                self._visit(head, self.heads)
                self.definite &= head.ast_type == ASTType.Literal and bool(self.heads)
            for literal in node.body:
                self._visit(literal, self.positive)
        except RecursionError:
            raise ReasonerError("this rule nests too deeply", "Split it up.", self.place) from None
        used = map(frozenset, (self.heads, self.positive, self.negative))
        return Statement(str(node), next(used), next(used), next(used), self.definite, self.place, self.text.shipped)

    def _refuse_calls(self, node: AST) -> None:
        if node.ast_type == ASTType.Function and node.external:
            cause = f"@{node.name} is not allowed: a rule file cannot run code"
            raise ReasonerError(cause, "Write it as rules.", _place(self.text, node))
        for child in children(node):
            self._refuse_calls(child)

    def _visit(self, node: AST, uses: set[Signature]) -> None:
        kind = node.ast_type
        if kind == ASTType.Literal:
            self._visit(node.atom, uses if node.sign == ast.Sign.NoSign else self.negative)
        elif kind == ASTType.SymbolicAtom:
            self._rename(node.symbol, uses, "")
        elif kind == ASTType.ConditionalLiteral:
            self._visit(node.literal, uses)
            for literal in node.condition:
                self._visit(literal, self.negative)
        elif kind == ASTType.TheoryAtom:
            raise ReasonerError(*_EXTENSION, self.place)
        elif kind != ASTType.Comparison:
            for child in children(node):
                self._visit(child, self.negative if kind in _AGGREGATES and uses is not self.heads else uses)

    def _rename(self, term: AST, uses: set[Signature], sign: str) -> None:
        kind = term.ast_type
        if kind == ASTType.Pool:
            for alternative in term.arguments:
                self._rename(alternative, uses, sign)
        elif kind == ASTType.UnaryOperation:
            self.definite = False  # p and -p exclude each other, which is a constraint.
            self._rename(term.argument, uses, "-")
        else:
            name, arity = term.name, len(term.arguments)
            if not self.top and (name, arity) in PROMISES:
                name = INHERITED + name
            uses.add((sign + name, arity))
            term.name = (GRAPH if (name, arity) in GRAPH_INPUTS else OWN) + name


class _Substitution(ast.Transformer):
    """Puts each #const's value in its place, so that it cannot reach into another file's rules."""

    def __init__(self, constants: dict[str, AST], place: Place) -> None:
        self.constants, self.place = constants, place
        self.expanding: list[str] = []

    def visit_SymbolicTerm(self, term: AST) -> AST:
        name = str(term)
        if name not in self.constants:
            return term
        if name in self.expanding:
            raise ReasonerError(f"#const {name} is defined by itself", "Give it a plain value.", self.place)
        self.expanding.append(name)
        value = self.visit(self.constants[name])
        self.expanding.pop()
        return value
