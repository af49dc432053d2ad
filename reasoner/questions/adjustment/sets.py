"""Adjustment sets: rules/tasks/adjust.lp says what to cut and what to forbid, and the criterion does the rest."""

from collections.abc import Mapping
from typing import NamedTuple

from reasoner.criteria.rules import Part, task
from reasoner.engine.atoms import Atoms
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Edge, Nodes, Query
from reasoner.questions.adjustment.results import Adjustment, AdjustmentCheck, Effect, Obstacles, Search
from reasoner.questions.causal_meaning import not_defined, why_not_causal
from reasoner.questions.classes.ancestral import require_maximal
from reasoner.questions.classes.members import member_dag
from reasoner.questions.paths.explanation import Explanation
from reasoner.questions.paths.why import explain


class _Problem(NamedTuple):
    # On the graph without the effect's own edges.
    back_door: Engine
    # With the nodes marked adjusted among the given ones.
    query: Query
    # Each node that no set may hold, and where it lies.
    forbidden: Mapping[int, str]
    # The mediators that every set must hold, because selection is related to them.
    held: Nodes
    obstacles: Obstacles

    @property
    def separation(self) -> Query:
        """What a valid set separates. A held mediator is like an exposure: it must not be confounded either."""
        given = tuple(node for node in self.query.given if node not in self.held)
        return Query(self.query.sources + self.held, self.query.targets, given)


def adjustment_sets(engine: Engine, query: Query, effect: Effect, limit: int | None = None) -> Adjustment:
    graph = engine.graph
    back_door, query, forbidden, held, obstacles = problem = _problem(engine, query, effect)
    if any(obstacles):
        return Adjustment(graph, query, effect, obstacles, held, None, limit)
    query = graph.checked(query._replace(given=query.given + held))
    return Adjustment(graph, query, effect, obstacles, held, Search(back_door, problem.separation, forbidden), limit)


def check_adjustment(engine: Engine, query: Query, effect: Effect) -> AdjustmentCheck:
    back_door, query, _, held, obstacles = problem = _problem(engine, query, effect)
    bias = None
    if not any(obstacles) and not back_door.separated(problem.separation):
        bias = explain(back_door, problem.separation)
    return AdjustmentCheck(engine.graph, query, effect, obstacles, held, bias)


def _problem(engine: Engine, query: Query, effect: Effect) -> _Problem:
    _check_meaning(engine, effect)
    graph, promises = engine.graph, engine.check()
    taken = query.sources + query.targets + graph.selected
    adjusted = tuple(node for node in graph.having("adjusted") if node not in taken)
    query = graph.checked(query._replace(given=query.given + adjusted))
    graph.require_observable(query.given, "adjusted for")

    roles = {"exposure": query.sources, "outcome": query.targets, "selected": graph.selected}
    parts = [task("adjust")]
    if effect.direct:
        parts.append(Part("direct."))
    if promises.arrows_may_hide_causes:
        parts.append(task("visible"))
    of_class = None
    if "--" in graph.arrows_used:
        # How the effect starts is a question about the whole class. Any one of its DAGs can answer the rest.
        of_class = engine.atoms([task("amenable")], roles)
        engine = engine.on_part(member_dag(engine))
    derived = engine.atoms(parts, roles)
    of_class = of_class or derived
    if in_the_way := _nodes(derived, "outcome_in_the_way"):
        raise ReasonerError(
            f"the outcome '{graph.spelled[in_the_way[0]]}' is also a mediator for another outcome, so no one set "
            "serves for both direct effects",
            "Ask about one outcome at a time.",
        )

    back_door = engine.on_part(engine.graph.without_edges(_arrows(derived, "cut")))
    forbidden: dict[int, str] = dict(sorted(derived.rows("forbidden")))
    if doubted := set(map(frozenset, of_class.rows("doubtful"))):
        doubtful = next(edge for edge in graph.edges if frozenset((edge[0], edge[2])) in doubted)
        return _Problem(back_door, query, forbidden, (), Obstacles(doubtful=doubtful))
    held: Nodes = ()
    selection_bias = None
    if graph.selected and not effect.among_selected:
        held, selection_bias = _recovery(back_door, query.targets, derived)
    if held:
        from_held = {edge for edge in _arrows(derived, "from_mediator") if edge[0] in held}
        back_door = back_door.on_part(back_door.graph.without_edges(from_held))
    obstacles = Obstacles(
        forbidden={node: forbidden[node] for node in sorted(query.given + graph.selected) if node in forbidden},
        affected_selection=_nodes(of_class, "affected_selection") if effect.among_selected or selection_bias else (),
        selection_bias=selection_bias,
    )
    return _Problem(back_door, query, forbidden, held, obstacles)


def _recovery(back_door: Engine, outcomes: Nodes, derived: Atoms) -> tuple[Nodes, Explanation | None]:
    """What it takes for the selected to stand for everyone: mediators to hold fixed, and a trail that rules it out."""
    selected = back_door.graph.selected
    everyone = back_door.graph.without_role("selected").without_edges(_arrows(derived, "to_mediator"))
    last_steps = _arrows(derived, "from_mediator")
    mediators = {a for a, _, _ in last_steps}.difference(everyone.latent)
    held = mediators.intersection(selected)
    if others := sorted(mediators - held):
        held.update(back_door.on_part(everyone).connected(Query(selected, ()), others))
    engine = back_door.on_part(everyone.without_edges({edge for edge in last_steps if edge[0] in held}))
    query = Query(selected, outcomes)
    if engine.separated(query):
        return tuple(sorted(held.difference(selected))), None
    return (), explain(engine, query)


def _nodes(derived: Atoms, predicate: str) -> Nodes:
    return tuple(sorted(node for (node,) in derived.rows(predicate)))


def _arrows(derived: Atoms, predicate: str) -> set[Edge]:
    return {(a, "->", b) for a, b in derived.rows(predicate)}


def _check_meaning(engine: Engine, effect: Effect) -> None:
    """Refuse where the rules, by what they say of themselves, give adjustment no meaning."""
    graph, promises = engine.graph, engine.check()
    reason = why_not_causal(engine)
    if reason is None and effect.direct and promises.stands_for_class:
        reason = "their graphs stand for many DAGs, which differ in their direct effects"
    if reason is not None:
        raise not_defined(engine, "adjust direct" if effect.direct else "adjust", reason)
    if promises.arrows_may_hide_causes:
        # In an ancestral graph, an undirected edge comes from selection that the graph does not show.
        graph.require_dag("'adjust'", also=("<->", "@->", "@-@"))
        require_maximal(engine, "adjust")
    else:
        graph.require_dag("'adjust'", also=("<->", "--"))
