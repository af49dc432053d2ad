"""`identify x -> y`: a formula for the effect in observed terms, by the simplest route; or why there is none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.builder import with_roles
from reasoner.graph.graph import Edge, Graph, Nodes, Query, reachable
from reasoner.language.written import Name, Names, Piece, given_and_soft
from reasoner.questions.adjustment.problem import Problem
from reasoner.questions.base import Question, Result
from reasoner.questions.effects.formula import Formula, P, Sum, with_chains_joined
from reasoner.questions.effects.formula_text import Spelling
from reasoner.questions.effects.frontdoor import FrontDoorSearch
from reasoner.questions.effects.general_formula import Hedge, algebra_of, general_formula
from reasoner.questions.effects.setting import AboutEffect, effect_ends, no_effect, of_on, total_effect
from reasoner.render import json
from reasoner.render.phrases import braced, group, with_bar
from reasoner.render.picture import Picture

# The route's name in JSON, the set that it uses, and its formula.
_Route = tuple[str, Nodes, Formula]


def make(place: Place, x: Names | None, arrow: Name | None, y: Names | None, evidence: list[Piece] | None) -> Question:
    given, soft = given_and_soft(evidence or [])
    if soft:
        raise ReasonerError("an effect cannot be conditional on soft evidence", "Remove the '~'.", soft[0].place)
    return AboutEffect("identify", effect_ends("identify", x, arrow, y, given), identify)


def identify(engine: Engine, query: Query) -> "Identification":
    graph = engine.graph
    graph.require_observable(query.given, "a condition of an effect")
    unmarked = engine.on_part(graph.without_role("adjusted")) if graph.having("adjusted") else engine
    problem = total_effect(unmarked, query, "identify")
    try:
        route = _under_selection(problem) if graph.selected else next(_routes(problem))
    except Hedge as hedge:
        return Identification(graph, query, problem, None, hedge)
    return Identification(graph, query, problem, route, None)


def _routes(problem: Problem) -> Iterator[_Route]:
    """The simplest first. Raises `Hedge` if there is none."""
    engine, query = problem.engine, problem.query
    algebra, affected = algebra_of(engine), reachable(query.sources, engine.graph.children)
    x, y, given = map(frozenset, query[:3])
    if affected.isdisjoint(y | given):
        yield "no_effect", (), Formula.of([algebra.p(y, given)])
    if (members := _adjustment_set(problem, affected)) is not None:
        weights = [algebra.p(members, given)] if members else []
        yield "adjustment", members, _sum(members, algebra.p(y, x.union(given, members)), *weights)
    if not given and (members := next(FrontDoorSearch(problem).sets(), None)):
        outcome = algebra.p(y, x.union(members))
        inner = _sum(x & outcome.given, outcome, *([P(x & outcome.given)] if x & outcome.given else []))
        yield "front_door", members, _sum(members, algebra.p(members, x), *inner.numerator)
    yield "general", (), with_chains_joined(general_formula(engine, query))


def _adjustment_set(problem: Problem, affected: set[int]) -> Nodes | None:
    """Within the levels of some conditions, adjustment needs the exposure to change neither them nor the set."""
    given = problem.query.given
    if any(problem.obstacles) or not affected.isdisjoint(given):
        return None
    among = [node for node in problem.candidates() if node not in affected] if given else None
    return next(iter(problem.minimal_sets(among)), None)


def _sum(over: Nodes | frozenset[int], *factors: P | Sum) -> Formula:
    return Formula.of([Sum(frozenset(over), Formula.of(factors))] if over else factors)


def _under_selection(problem: Problem) -> _Route | None:
    """Sound, and not complete: adjustment, or else a formula each of whose terms is the same among the selected."""
    engine, query = problem.engine, problem.query
    graph, (x, y, given) = engine.graph, map(frozenset, query[:3])
    if not given and problem.has_effect and (members := _adjustment_set(problem, set())) is not None:
        weights = [P(frozenset(members))] if members else []
        return "adjustment", members, _sum(members, P(y, x.union(members)), *weights)
    everyone = engine.on_part(graph.without_role("selected"))
    general_formula(everyone, query)  # If the effect is not identifiable from all the data, it is not from less.
    unseen = engine.on_part(with_roles(everyone.graph, latent=graph.selected))
    try:
        for route in _routes(total_effect(unseen, query, "identify")):
            terms = route[2].probabilities()
            if all(everyone.separated(Query(tuple(term.of), graph.selected, tuple(term.given))) for term in terms):
                return route
    except Hedge:
        pass
    return None


@dataclass(frozen=True, eq=False, repr=False)
class Identification(Result):
    problem: Problem
    # With neither of these, the answer is not known.
    route: _Route | None
    hedge: Hedge | None
    kind = "identification"
    is_of_an_effect = True

    @property
    def identifiable(self) -> bool | None:
        return True if self.route else False if self.hedge else None

    @property
    def is_known(self) -> bool:
        return self.identifiable is not None

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self.graph, self.query.sources + self.query.targets + self.query.given)

    def _spelled(self, latex: bool) -> str | None:
        return self.route and self._spelling.spell(self.route[2], latex)

    def _effect(self) -> str:
        graph, (x, y, given, _) = self.graph, self.query
        conditions = [f"do({graph.spell_nodes(x)})", *(graph.spelled[node] for node in given)]
        return f"P({with_bar(graph.spell_nodes(y), conditions)})"

    def lines(self) -> Iterator[str]:
        graph, effect = self.graph, f"T{of_on(self.problem)[1:]}"
        if self.query.given:
            effect += f", within levels of {group(graph, self.query.given)},"
        yield from no_effect(self.problem)
        if self.route:
            name, members, _ = self.route
            how = {
                "no_effect": "",
                "adjustment": f", by adjusting for {braced(graph, members)}" if members else ", with no adjustment",
                "front_door": f", through the front door {braced(graph, members)}",
                "general": ", by do-calculus",
            }[name]
            yield f"{effect} is identifiable{how}:"
            yield f"  {self._effect()} = {self._spelled(latex=False)}"
            if graph.selected:
                yield "Each probability on the right is that among the selected. The effect is the whole population's."
        elif self.hedge:
            yield f"{effect} is not identifiable: models with this graph can give the same data but different effects."
            yield from self._blame(self.hedge)
        else:
            yield f"It is not known whether t{effect[1:]} is identifiable from the selected data."
            yield "  No adjustment set will do, and no formula was found whose terms are the same among the selected."
            yield "  'adjust' says what stands in the way, and 'adjust selected' asks about the selected alone."

    def _blame(self, hedge: Hedge) -> Iterator[str]:
        graph = self.graph
        inner, others = sorted(hedge.inner), sorted(hedge.outer - hedge.inner)
        causes = f"{'each of ' if len(others) > 1 else ''}{group(graph, tuple(others))}"
        effects = f"{'some node in ' if len(inner) > 1 else ''}{group(graph, tuple(inner))}"
        yield f"  Hidden common causes tie these nodes together, and {causes} is a cause of {effects} (a hedge):"
        yield f"  {'; '.join(map(graph.spell_edge, hedge_edges(graph, hedge)))}"

    def fields(self) -> json.Object:
        graph, hedge = self.graph, self.hedge
        name, members, formula = self.route or (None, (), None)
        return {
            "answer": self.truth(),
            "identifiable": self.identifiable,
            "no_effect": not self.problem.has_effect,
            "route": name,
            "set": json.names(graph, members),
            "formula": formula and self._spelling.tree(formula),
            "text": self._spelled(latex=False),
            "latex": self._spelled(latex=True),
            "hedge": hedge
            and {
                "nodes": json.names(graph, sorted(hedge.outer)),
                "inner": json.names(graph, sorted(hedge.inner)),
                "edges": json.edges(graph, hedge_edges(graph, hedge)),
            },
        }

    def truth(self) -> bool:
        return self.route is not None

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {
            "identifiable": self.identifiable,
            "route": self.route and self.route[0],
            "formula": self._spelled(latex=False),
            "latex": self._spelled(latex=True),
            "hedge": self.hedge and self.labels(sorted(self.hedge.outer)),
        }

    def highlight(self, picture: Picture) -> None:
        picture.caption += [line.strip() for line in self.lines()][: 2 if self.route else 1]
        if self.route:
            picture.show_nodes(self.route[1], "the set that the formula uses")
        elif self.hedge:
            picture.show_edges(hedge_edges(self.graph, self.hedge), "the part of the graph to blame")


def hedge_edges(graph: Graph, hedge: Hedge) -> list[Edge]:
    """The edges among the hedge's nodes, and those of the latent nodes that lie above two of them or between two."""
    latent, nodes = set(graph.latent), set(hedge.outer)
    latent_parents = [[parent for parent in parents if parent in latent] for parents in graph.parents]
    above = reachable(nodes, latent_parents)
    edges = [edge for edge in graph.edges if edge[0] in above and edge[2] in above]
    while True:  # A latent node with one edge ties nothing together.
        degrees = Counter(end for a, _, b in edges for end in (a, b) if end not in nodes)
        if not (loose := {end for end, degree in degrees.items() if degree == 1}):
            return edges
        edges = [edge for edge in edges if edge[0] not in loose and edge[2] not in loose]
