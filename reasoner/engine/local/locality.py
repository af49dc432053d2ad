"""Decides from the syntax tree whether a program is local, and declines when in doubt.

In a local program, each rule speaks of no node, of one, or of two that one positive atom holds together. Every atom
about two nodes then goes back to an edge between them. So the ground program of any graph is the union of one small
program for each node and one for each adjacent pair, and a generic pair of nodes shows them all.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from clingo import ast
from clingo.ast import AST, ASTType, ComparisonOperator

from reasoner.criteria.syntax import NODE_ARGUMENTS, Signature, children
from reasoner.graph.components import components
from reasoner.system.build_cache import built_once

# An attribute of an edge, with its pair spread over the first two arguments.
_EDGE_ATTRIBUTE = "edge attribute"
_HARMLESS = (ASTType.Program, ASTType.Defined, ASTType.Comment)
# Of all comparisons, only these say the same of a generic pair as of any other.
_EQUALITIES = (ComparisonOperator.Equal, ComparisonOperator.NotEqual)

_Position = tuple[Signature, int]


class NotLocal(Exception):
    """The program, or this graph under it, must be ground by clingo."""


class LocalProgram(NamedTuple):
    text: str
    # The predicates that hold the nodes of a question, such as its sources.
    inputs: tuple[str, ...]
    shown: frozenset[Signature]
    # The names of the attributes that it reads, as terms.
    attributes: frozenset[str]
    is_shipped: bool


class _Argument(NamedTuple):
    text: str
    # Its name, if the argument is a variable and nothing more.
    variable: str | None
    # The variables inside it, if it is anything else.
    nested: frozenset[str]
    is_anonymous: bool = False


class _Atom(NamedTuple):
    signature: Signature
    arguments: Sequence[_Argument]
    is_negated: bool

    @property
    def variables(self) -> set[str]:
        return {argument.variable for argument in self.arguments if argument.variable}


class _Comparison(NamedTuple):
    is_equality: bool
    sides: Sequence[_Argument]


class _Rule(NamedTuple):
    head: _Atom
    body: Sequence[_Atom]
    comparisons: Sequence[_Comparison]

    def arguments(self) -> Iterator[tuple[_Position, _Argument]]:
        for atom in (self.head, *self.body):
            for index, argument in enumerate(atom.arguments):
                yield (atom.signature, index), argument

    def node_variables(self, node_positions: set[_Position]) -> set[str]:
        return {held.variable for position, held in self.arguments() if held.variable and position in node_positions}


@lru_cache(maxsize=128)
def local_program(text: str, inputs: tuple[str, ...], is_shipped: bool) -> LocalProgram | None:
    """None unless the program is local."""

    def read() -> LocalProgram | None:
        try:
            return _checked(text, inputs, is_shipped)
        except NotLocal:
            return None

    return built_once(repr((text, inputs)), read) if is_shipped else read()


def _checked(text: str, inputs: tuple[str, ...], is_shipped: bool) -> LocalProgram:
    statements: list[AST] = []
    ast.parse_string(text, statements.append)
    rules: list[_Rule] = []
    shown = set()
    for statement in statements:
        if statement.ast_type == ASTType.Rule:
            rules += map(_read_rule, statement.unpool())
        elif statement.ast_type == ASTType.ShowSignature:
            shown.add((statement.name, statement.arity))
        elif statement.ast_type not in _HARMLESS:
            raise NotLocal
    node_positions = _node_positions(rules, inputs)
    if not all(_is_local(rule, node_positions) for rule in rules) or any(map(_builds_terms, _recursive(rules))):
        raise NotLocal
    return LocalProgram(text, inputs, frozenset(shown), frozenset(_attribute_names(rules)), is_shipped)


def _node_positions(rules: Sequence[_Rule], inputs: Sequence[str]) -> set[_Position]:
    """The arguments that hold nodes: those of the inputs, and any that share a variable with one of those."""
    known = dict.fromkeys([("attribute", 2), ("attribute", 3), *((name, 1) for name in inputs)], (0,))
    on_edges = dict.fromkeys([(_EDGE_ATTRIBUTE, 3), (_EDGE_ATTRIBUTE, 4)], (0, 1))
    positions = {
        (signature, index) for signature, indices in (NODE_ARGUMENTS | known | on_edges).items() for index in indices
    }
    size = 0
    while size < len(positions):
        size = len(positions)
        for rule in rules:
            nodes = rule.node_variables(positions)
            positions.update(position for position, argument in rule.arguments() if argument.variable in nodes)
    return positions


def _is_local(rule: _Rule, node_positions: set[_Position]) -> bool:
    nodes = rule.node_variables(node_positions)
    for position, argument in rule.arguments():
        # Nodes are opaque: nothing else stands in their place, and no term holds one.
        if (position in node_positions and not argument.variable) or argument.nested & nodes:
            return False
    for is_equality, sides in rule.comparisons:
        names_a_node = any(side.variable in nodes or side.nested & nodes for side in sides)
        if names_a_node and not (is_equality and all(side.variable in nodes for side in sides)):
            return False
    # `not edge(_, Node)` speaks of all the neighbours at once.
    negated = (argument for atom in rule.body if atom.is_negated for argument in atom.arguments)
    if any(argument.is_anonymous and argument.variable in nodes for argument in negated):
        return False
    if not nodes:
        return True
    is_guarded = any(nodes <= atom.variables for atom in rule.body if not atom.is_negated)
    return len(nodes) <= 2 and is_guarded and not nodes.isdisjoint(rule.head.variables)


def _recursive(rules: Sequence[_Rule]) -> Iterator[_Rule]:
    """The rules whose head their own body may depend on."""
    numbers = {signature: number for number, signature in enumerate({rule.head.signature for rule in rules})}
    reads = [[numbers[atom.signature] for atom in rule.body if atom.signature in numbers] for rule in rules]
    by_predicate: list[list[int]] = [[] for _ in numbers]
    for rule, read in zip(rules, reads, strict=True):
        by_predicate[numbers[rule.head.signature]] += read
    for group in map(set, components(by_predicate, numbers.values())):
        for rule, read in zip(rules, reads, strict=True):
            if numbers[rule.head.signature] in group and not group.isdisjoint(read):
                yield rule


def _builds_terms(rule: _Rule) -> bool:
    """The generic pair has arrows both ways, so a rule that counts along them would never end there."""
    copied = set().union(*(atom.variables for atom in rule.body if not atom.is_negated))
    return any(argument.nested for argument in rule.head.arguments) or not rule.head.variables <= copied


def _attribute_names(rules: Sequence[_Rule]) -> Iterator[str]:
    for rule in rules:
        for (predicate, arity), arguments, _ in rule.body:
            if predicate == _EDGE_ATTRIBUTE or (predicate == "attribute" and arity in (2, 3)):
                name = arguments[2 if predicate == _EDGE_ATTRIBUTE else 1]
                if name.variable or name.nested:
                    raise NotLocal
                yield name.text


def _read_rule(rule: AST) -> _Rule:
    blanks = count()
    body, comparisons = [], []
    for literal in rule.body:
        if literal.ast_type == ASTType.Literal and literal.atom.ast_type == ASTType.Comparison:
            guards = list(literal.atom.guards)
            sides = [_read_argument(term, blanks) for term in (literal.atom.term, *(guard.term for guard in guards))]
            comparisons.append(_Comparison(all(guard.comparison in _EQUALITIES for guard in guards), sides))
        else:
            body.append(_read_atom(literal, blanks))
    head = _read_atom(rule.head, blanks)
    if head.is_negated:
        raise NotLocal
    return _Rule(head, body, comparisons)


def _read_atom(literal: AST, blanks: Iterator[int]) -> _Atom:
    """Anything but an atom, with or without one `not`, is declined: aggregates, conditions, choices, constraints."""
    if literal.ast_type != ASTType.Literal or literal.atom.ast_type != ASTType.SymbolicAtom:
        raise NotLocal
    function, sign = literal.atom.symbol, literal.sign
    if function.ast_type != ASTType.Function or sign == ast.Sign.DoubleNegation:
        raise NotLocal
    name, terms = function.name, list(function.arguments)
    if name == "attribute" and len(terms) in (2, 3) and _is_pair(terms[0]):
        name, terms = _EDGE_ATTRIBUTE, [*terms[0].arguments, *terms[1:]]
    return _Atom((name, len(terms)), [_read_argument(term, blanks) for term in terms], sign == ast.Sign.Negation)


def _is_pair(term: AST) -> bool:
    return term.ast_type == ASTType.Function and not term.name and len(term.arguments) == 2


def _read_argument(term: AST, blanks: Iterator[int]) -> _Argument:
    if term.ast_type != ASTType.Variable:
        return _Argument(str(term), None, frozenset(_variables(term)))
    name = term.name
    if name == "_":
        return _Argument(name, f"_ {next(blanks)}", frozenset(), is_anonymous=True)
    return _Argument(name, name, frozenset())


def _variables(term: AST) -> Iterator[str]:
    if term.ast_type == ASTType.Variable:
        yield term.name
    for child in children(term):
        yield from _variables(child)
