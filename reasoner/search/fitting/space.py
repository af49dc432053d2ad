"""The graphs among which a search chooses."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from reasoner import limits
from reasoner.criteria.rules import Rules
from reasoner.criteria.syntax import QUESTION_INPUTS
from reasoner.engine.asp.adjacency import edges_that_always_connect
from reasoner.engine.asp.graph_choice import Edges
from reasoner.engine.engine import Engine
from reasoner.engine.promises import EDGE_FEATURES, INVALID, check_class, promises_of
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.editing import tables_that_fit
from reasoner.graph.graph import SYMMETRIC, Attributes, Edge, Graph, canonical
from reasoner.graph.names import counted, spell, suggestion
from reasoner.search.conjectures import require_stratified

_WORDS = {
    "bidirected": "bidirected edges",
    "undirected": "undirected edges",
    "circles": "circle marks",
    "cycles": "cycles",
    "loops": "self-loops",
}


def _accepted(rules: Rules, graph: Graph) -> frozenset[str]:
    accepts = promises_of(rules, graph).accepts
    return accepts | {"loops"} if "cycles" in accepts else accepts


@dataclass(frozen=True)
class Space:
    """Graphs on the nodes of `start`, with its attributes. `features` are what they may have beyond a DAG's."""

    start: Graph
    rules: Rules
    features: frozenset[str]
    where: Rules | None
    solver_only: bool

    @staticmethod
    def of(engine: Engine, allow: Collection[str], where: Rules | None) -> "Space":
        """What the graph has already is allowed too, if the rules accept it."""
        graph, rules = engine.graph, engine.rules
        require_stratified(rules)
        if len(graph.labels) > limits.FITTED_NODES:
            cause = f"a search for a graph takes {limits.FITTED_NODES} nodes, and this has {len(graph.labels):,}"
            raise LimitError(cause, "Search a part of the model.")
        for statement in where.statements if where else ():
            if statement.reads & QUESTION_INPUTS:
                mend = "Use node, edge, link and attribute. State what is separated as a claim."
                raise ReasonerError("these constraints are on the graph, and see no question", mend, statement.place)
        accepted = _accepted(rules, graph)
        if not accepted.issuperset(graph.custom_attributes):
            check_class(replace(graph, edges={}), rules)
        for feature in allow:
            if feature not in _WORDS:
                known = f"Use any of: {', '.join(_WORDS)}."
                raise ReasonerError(f"cannot allow '{feature}'", f"{suggestion(str(feature), _WORDS)} {known}".strip())
            if feature not in accepted:
                mend = "Choose rules that do, with --rules; 'reasoner rules' lists them."
                raise ReasonerError(f"the rules '{rules.name}' do not accept {_WORDS[feature]}", mend)
        features = {*allow, *(EDGE_FEATURES[arrow] for arrow in graph.arrows_used - {"->"})}
        features |= {"loops"} if any(a == b for a, _, b in graph.edges) else set()
        features |= {"cycles"} if graph.cycle or "loops" in features else set()
        return Space(graph, rules, frozenset(features & accepted), where, engine.solver_only)

    def allowing(self, arrows: Collection[str]) -> "Space":
        """With these kinds of edge too, if the rules accept them."""
        wanted = {EDGE_FEATURES[arrow] for arrow in arrows if arrow != "->"}
        return replace(self, features=self.features | (wanted & _accepted(self.rules, self.start)))

    def hints(self) -> Iterator[str]:
        """What a user who expected a wider search needs to know."""
        accepted = _accepted(self.rules, self.start)
        if others := [feature for feature in _WORDS if feature in accepted - self.features]:
            yield f"The rules accept more: --allow {','.join(others)} would search those too."
        if refused := sorted(self.start.arrows_used.difference(self.arrows)):
            yield f"These rules do not accept {' or '.join(refused)}. Others may: see 'reasoner rules'."

    @property
    def arrows(self) -> list[str]:
        return ["->", *(arrow for arrow, feature in EDGE_FEATURES.items() if feature in self.features)]

    def possible_edges(self) -> Iterator[Edge]:
        nodes = range(len(self.start.labels))
        for a, b in combinations(nodes, 2):
            for arrow in self.arrows:
                yield from [(a, arrow, b)] if arrow in SYMMETRIC else [(a, arrow, b), (b, arrow, a)]
        if "loops" in self.features:
            yield from ((node, arrow, node) for node in nodes for arrow in self.arrows if arrow in ("->", "<->"))

    @cached_property
    def always_connecting(self) -> set[str]:
        return edges_that_always_connect(self.start, self.rules, self.arrows, "loops" in self.features)

    @cached_property
    def start_edges(self) -> Edges:
        return frozenset(map(canonical, self.start.edges))

    def distance(self, edges: Edges) -> int:
        """The structural Hamming distance from the start."""
        lost, gained = (
            Counter(frozenset(edge[::2]) for edge in part)
            for part in (self.start_edges - edges, edges - self.start_edges)
        )
        return (lost | gained).total()

    def graph(self, edges: Edges) -> Graph:
        """The start's edges keep their order and attributes. One that is turned or changed keeps its label."""
        start = self.start
        kept = {edge: place for edge, place in start.edges.items() if canonical(edge) in edges}
        added = dict.fromkeys(sorted(edges - self.start_edges))
        attributes: dict[int | Edge, Attributes] = {}
        for on, has in start.attributes.items():
            if isinstance(on, int) or on in kept:
                attributes[on] = has
            elif "label" in has:
                attributes |= {edge: {"label": has["label"]} for edge in added if {*edge[::2]} == {*on[::2]}}
        graph = replace(start, edges=kept | added, attributes=attributes)
        if start.tables.rows:
            graph = replace(graph, tables=tables_that_fit(start, graph))
        graph.numbers = start.numbers
        return graph

    def engine(self, edges: Edges) -> Engine:
        return Engine(self.graph(edges), self.rules, self.solver_only)

    def describe(self) -> str:
        nodes = counted(len(self.start.labels), "node")
        if extras := [words for feature, words in _WORDS.items() if feature in self.features]:
            kind = "graphs" if "cycles" in self.features else "acyclic graphs"
            text = f"all {kind} on {nodes}, with arrows and {' and '.join(extras)}"
        else:
            text = f"all DAGs on {nodes}"
        if self.rules.name != "d":
            text += f", {'valid ' if INVALID in self.rules.defined else ''}under the rules {spell(self.rules.name)}"
        return f"{text}, where {spell(self.where.name)} holds" if self.where else text
