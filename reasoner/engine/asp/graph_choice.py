"""Lets clingo choose the edges among named nodes, with a copy of the criterion for each question that must hold."""

import re
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count
from typing import NamedTuple, cast

import clingo

from reasoner import limits
from reasoner.criteria.rules import Part, Rules, task
from reasoner.criteria.syntax import ATTRIBUTE_INPUTS
from reasoner.engine.asp.facts import (
    graph_facts,
    node_facts,
    node_term,
    question_facts,
    read_atom,
)
from reasoner.engine.asp.grounding import Grounding
from reasoner.engine.promises import EMPTY_GRAPH, INVALID
from reasoner.graph.graph import ARROWS, MARKS, Edge, Graph, Nodes, Query, canonical

Edges = frozenset[Edge]


def _edge_atom(predicate: str, edge: Edge) -> str:
    a, arrow, b = edge
    return f"{predicate}({node_term(a)},{','.join(MARKS[arrow])},{node_term(b)})"


def _attribute_facts(graph: Graph) -> Iterator[str]:
    for fact in graph_facts(graph, ATTRIBUTE_INPUTS):
        yield f"edge_{fact}" if fact.startswith("attribute((") else fact


class Undecided(Exception):
    """A solve has used up the effort that it was allowed."""


class Best(NamedTuple):
    edges: Edges
    distance: int


class GraphChoice:
    """`start` has the nodes, their attributes, and the edges from which distance is counted.

    A *literal* is clingo's number for an atom, or its negative for the atom's absence.
    """

    def __init__(
        self, start: Graph, rules: Rules, candidates: Sequence[Edge], acyclic: bool, where: Rules | None
    ) -> None:
        self._start, self._rules, self._numbers = start, rules, count()
        parts = [task("choose_graph"), task("links")]
        if INVALID in rules.defined:
            parts += [rules.slice(INVALID, prefix="class_"), Part(":- class_invalid(_).")]
        parts += [where.whole(prefix="where_")] if where else []
        begun = [canonical(edge) for edge in start.edges]
        most_edges = max(Counter(frozenset(edge[::2]) for edge in {*begun, *candidates}).values(), default=1)
        facts = [f"{_edge_atom('candidate', edge)}." for edge in candidates]
        facts += [*(f"{_edge_atom('start', edge)}." for edge in begun), *_attribute_facts(start)]
        facts += ["acyclic."] if acyclic else []
        options = ["--opt-strategy=usc", "--configuration=trendy", f"--const=most_edges={most_edges}"]
        # A file of constraints may make choices of its own, and each graph must still count once.
        options += ["--project"] if where else []
        parts = [replace(part, reads=frozenset()) for part in parts]
        self._grounding = Grounding(EMPTY_GRAPH, parts, "\n".join(facts), options, limit=limits.SEARCH_GROUND_RULES)
        self._control = self._grounding.control
        with self._control.backend() as backend:
            self.never = backend.add_atom()
        self._edges = {atom.symbol: _edge(atom.symbol) for atom in self._atoms("marked", 4)}
        self.edge_literals = {self._edges[atom.symbol]: self._literal(atom) for atom in self._atoms("marked", 4)}
        self._graph_prefixes: dict[Nodes, str] = {}
        self._copies: dict[tuple[Query, Nodes], str] = {}

    def _atoms(self, name: str, arity: int) -> Iterator[clingo.SymbolicAtom]:
        return self._control.symbolic_atoms.by_signature(name, arity)

    def _literal(self, atom: clingo.SymbolicAtom | None) -> int:
        return self.never if atom is None else -self.never if atom.is_fact else atom.literal or self.never

    def pair_literals(self, name: str) -> dict[tuple[int, int], int]:
        """For `joined` or `arrowhead` in rules/tasks/choose_graph.lp."""
        return {
            cast(tuple[int, int], read_atom(atom.symbol).arguments): self._literal(atom)
            for atom in self._atoms(name, 2)
        }

    def connected_literals(self, query: Query, intervened: Nodes) -> list[int]:
        """For each target, whether it is connected. Rules that do not read the targets serve all with one copy."""
        asked = query if self._rules.reads("target") else query._replace(targets=())
        if (asked, intervened) not in self._copies:
            prefix = self._copies[asked, intervened] = f"q{next(self._numbers)}_"
            graph_prefix = self._graph_prefix(intervened)
            own = self._rules.of_one_question(prefix, f"{graph_prefix}shared_", graph_prefix)
            self._grounding.extend([own], question_facts(self._start, asked, prefix))
        connected = f"{self._copies[asked, intervened]}connected"
        return [self._literal(self._grounding.atom(connected, node)) for node in query.targets]

    def _graph_prefix(self, intervened: Nodes) -> str:
        if intervened not in self._graph_prefixes:
            prefix = self._graph_prefixes[intervened] = f"g{next(self._numbers)}_" if intervened else ""
            parts = [self._rules.shared_by_questions(f"{prefix}shared_", prefix)]
            parts += [Part(re.sub(r"\bafter_", prefix, task("intervention").text))] if intervened else []
            self._grounding.extend(parts, node_facts(node_term, **{f"{prefix}set": intervened}))
        return self._graph_prefixes[intervened]

    def switch(self) -> int:
        """A new literal that holds in just those solves that assume it."""
        with self._control.backend() as backend:
            literal: int = backend.add_atom()
            backend.add_external(literal, clingo.TruthValue.Free)
        return literal

    def forbid(self, *combinations: Sequence[int]) -> None:
        """No graph may make all the literals of any one combination true."""
        with self._control.backend() as backend:
            for literals in combinations:
                backend.add_rule([], literals)

    def exactly(self, edges: Edges) -> list[int]:
        return [literal if edge in edges else -literal for edge, literal in self.edge_literals.items()]

    def _read(self, model: clingo.Model) -> Edges:
        return frozenset(map(self._edges.__getitem__, model.symbols(shown=True)))

    @contextmanager
    def effort_limited(self, conflicts: int | None) -> Iterator[None]:
        """Past this, a solve is `Undecided`. It counts dead ends and not time, so that every run goes the same way."""
        self._grounding.configure(solve_limit="umax" if conflicts is None else str(conflicts))
        try:
            yield
        finally:
            self._grounding.configure(solve_limit="umax")

    def nearest(self) -> Best | None:
        found: list[Best] = []
        self._grounding.configure(opt_mode="opt", models="0")
        result = self._grounding.search((), lambda model: found.append(Best(self._read(model), model.cost[0])))
        if not result.exhausted:
            raise Undecided
        return found[-1] if found else None

    def any(self, assumed: Sequence[int] = ()) -> Edges | None:
        found: list[Edges] = []
        self._grounding.configure(opt_mode="ignore", models="1")
        if self._grounding.search(assumed, lambda model: found.append(self._read(model))).unknown:
            raise Undecided
        return found[0] if found else None

    def every(self, most_distance: int | None) -> Generator[Edges, None, None]:
        """Nothing may be added to the search while this is open."""
        self._grounding.configure(opt_mode="ignore" if most_distance is None else f"enum,{most_distance}", models="0")
        with closing(self._grounding.models()) as models:
            yield from map(self._read, models)

    def count(self, most: int) -> int:
        """How many graphs there are, or `most` if there are more."""
        self._grounding.configure(opt_mode="ignore", models=str(most))
        self._grounding.solve()
        return int(self._control.statistics["summary"]["models"]["enumerated"])


def _edge(symbol: clingo.Symbol) -> Edge:
    a, near, far, b = cast(tuple[int, str, str, int], read_atom(symbol).arguments)
    return a, ARROWS[near, far], b
