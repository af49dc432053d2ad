"""A graph and a question as ASP facts, and ASP terms as Python values."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from clingo import Symbol, SymbolType

from reasoner.criteria.syntax import ATTRIBUTE_INPUTS, GRAPH_INPUTS, QUESTION_INPUTS, QUESTION_PARTS, Signature
from reasoner.graph.graph import MARKS, Graph, Query

_CONSTANT = re.compile(r"_*[a-z][A-Za-z0-9_']*")
NODE = "_node"


def node_term(node: int) -> str:
    """Inside the engine a node is its number: clingo never frees a symbol, so names would pile up."""
    return f"{NODE}({node})"


def string_term(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def attribute_name(name: str) -> str:
    return name if _CONSTANT.fullmatch(name) and name != "not" else string_term(name)


def graph_facts(
    graph: Graph, wanted: Collection[Signature], term: Callable[[int], str] = node_term, prefix: str = ""
) -> Iterator[str]:
    terms = list(map(term, range(len(graph.labels))))
    yield from (f"{prefix}node({node})." for node in terms)
    if ("edge", 2) in wanted or ("marked", 4) in wanted:
        yield from (f"{prefix}edge({terms[a]},{terms[b]})." for a, arrow, b in graph.edges if arrow == "->")
    if ("marked", 4) in wanted:
        # For rules/tasks/links.lp, which derives link/4 faster than clingo would parse it.
        others = (edge for edge in graph.edges if edge[1] != "->")
        yield from (f"marked({terms[a]},{','.join(MARKS[arrow])},{terms[b]})." for a, arrow, b in others)
    elif ("link", 4) in wanted:
        for a, arrow, b in graph.edges:
            near, far = MARKS[arrow]
            yield f"{prefix}link({terms[a]},{near},{far},{terms[b]})."
            yield f"{prefix}link({terms[b]},{far},{near},{terms[a]})."
    if not ATTRIBUTE_INPUTS.isdisjoint(wanted):
        for on, attributes in graph.attributes.items():
            for owner in _owners(on, terms):
                for name, value in attributes.items():
                    rest = "" if value is None else f",{string_term(value)}"
                    yield f"{prefix}attribute({owner},{attribute_name(name)}{rest})."


def _owners(on: int | tuple[int, str, int], terms: list[str]) -> list[str]:
    if isinstance(on, int):
        return [terms[on]]
    a, arrow, b = on
    pairs = [(a, b), (b, a)] if len(set(MARKS[arrow])) == 1 else [(a, b)]
    return [f"({terms[start]},{terms[end]})" for start, end in pairs]


def node_facts(term: Callable[[int], str] = node_term, **nodes: Iterable[int]) -> str:
    """A fact for each node of each keyword: `node_facts(given=[3])`."""
    return "\n".join(f"{name}({term(node)})." for name, members in nodes.items() for node in members)


def question_facts(graph: Graph, query: Query, prefix: str = "c_", term: Callable[[int], str] = node_term) -> str:
    parts = (query.sources, query.targets, query.given + graph.selected, query.soft)
    names = (prefix + name for name in QUESTION_PARTS)
    return node_facts(term, **dict(zip(names, parts, strict=True)))


def portable_facts(graph: Graph, query: Query | None) -> Iterator[str]:
    """Facts for clingo itself, in which each node is its name as a string."""

    def term(node: int) -> str:
        return string_term(graph.names[node])

    yield " ".join(f"#defined {name}/{arity}." for name, arity in sorted(GRAPH_INPUTS | QUESTION_INPUTS))
    yield from graph_facts(graph, GRAPH_INPUTS, term)
    if question := question_facts(graph, query or Query((), ()), "", term):
        yield question


class Number(NamedTuple):
    value: int


class Text(NamedTuple):
    value: str


class Compound(NamedTuple):
    """An atom, a function term or, without a name, a tuple."""

    name: str
    arguments: tuple["Term", ...]


# An int is a node and a str is a constant.
Term = int | str | Number | Text | Compound


@lru_cache(maxsize=2**16)
def read_term(symbol: Symbol) -> Term:
    kind = symbol.type
    if kind == SymbolType.Number:
        return Number(symbol.number)
    if kind == SymbolType.String:
        return Text(symbol.string)
    if kind != SymbolType.Function:
        return str(symbol)
    atom = read_atom(symbol)
    if atom.name == NODE and len(atom.arguments) == 1 and isinstance(atom.arguments[0], Number):
        return atom.arguments[0].value
    return atom if atom.arguments or not atom.name else atom.name


def read_atom(symbol: Symbol) -> Compound:
    name = f"-{symbol.name}" if symbol.negative else symbol.name
    return Compound(name, tuple(map(read_term, symbol.arguments)))


def spell_term(term: Term, names: Callable[[int], str]) -> str:
    match term:
        case int():
            return names(term)
        case str():
            return term
        case Number(value):
            return str(value)
        case Text(value):
            return string_term(value)
    if term.name and not term.arguments:
        return term.name
    return f"{term.name}({', '.join(spell_term(argument, names) for argument in term.arguments)})"
