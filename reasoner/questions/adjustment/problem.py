"""One effect, as a question of separation: rules/tasks/adjust.lp says what to cut and what to forbid."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from reasoner.criteria.rules import Part, task
from reasoner.engine.atoms import Atoms, nodes_of
from reasoner.engine.engine import Engine
from reasoner.engine.listing.separators import MinimalSets
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Edge, Graph, Nodes, Query
from reasoner.questions.causal_meaning import not_defined, why_not_causal
from reasoner.questions.classes.ancestral import require_maximal
from reasoner.questions.classes.members import member_dag
from reasoner.questions.paths.explanation import Explanation
from reasoner.questions.paths.why import explain


class Effect(NamedTuple):
    """Which effect is wanted: total or direct, and in the whole population or among the selected."""

    direct: bool = False
    among_selected: bool = False


class Obstacles(NamedTuple):
    """What rules a set out, whichever paths it blocks."""

    # Nodes that are given or selected, and may not be; each with where it lies, as rules/tasks/adjust.lp says.
    forbidden: Mapping[int, str] = {}
    # An edge along which the effect may start, and which is not known to be an unconfounded cause.
    doubtful: Edge | None = None
    # Selected nodes that the exposure affects.
    affected_selection: Nodes = ()
    # How selection is related to the outcome, other than through the effect itself.
    selection_bias: Explanation | None = None


class Problem(NamedTuple):
    # As the model has it.
    graph: Graph
    effect: Effect
    # On that graph or, if it is partly directed, on one of its DAGs; and on the same without the edges in `cut`.
    engine: Engine
    back_door: Engine
    # With the nodes marked adjusted among the given ones.
    query: Query
    # The edges with which the effect starts.
    cut: Collection[Edge]
    # Each node that no set may hold, and where it lies.
    forbidden: Mapping[int, str]
    obstacles: Obstacles
    # The mediators that every set must hold, because selection is related to them.
    held: Nodes = ()

    @property
    def has_effect(self) -> bool:
        return bool(self.cut or self.obstacles.doubtful)

    @property
    def causal(self) -> frozenset[int]:
        """The mediators, and the outcomes that the effect reaches."""
        return frozenset(node for node, place in self.forbidden.items() if place == "mediator")

    @property
    def given_or_selected(self) -> Nodes:
        return self.query.given + self.graph.selected

    @property
    def separation(self) -> Query:
        """What a valid set separates. A held mediator is like an exposure: it must not be confounded either."""
        given = tuple(node for node in self.query.given if node not in self.held)
        return Query(self.query.sources + self.held, self.query.targets, given)

    def candidates(self) -> list[int]:
        """The nodes that may be added to a set."""
        return [node for node in self.graph.observed_outside(self.separation) if node not in self.forbidden]

    def whole_set(self, added: Nodes) -> Nodes:
        return tuple(sorted({*self.query.given, *self.held, *added}))

    def minimal_sets(self, among: Iterable[int] | None = None, most: int | None = None) -> MinimalSets:
        """What to add to the given nodes. This and the two below take no heed of the obstacles."""
        nodes = range(len(self.graph.labels)) if among is None else among
        return MinimalSets(
            self.back_door, self.separation, (node for node in nodes if node not in self.forbidden), most
        )

    def is_valid(self, added: Nodes) -> bool:
        return self.back_door.separated(self.separation._replace(given=self.separation.given + added))

    def has_set_with(self, nodes: Nodes) -> bool:
        problem = self._replace(query=self.query._replace(given=self.query.given + nodes))
        return next(iter(problem.minimal_sets()), None) is not None

    def canonical_set(self) -> Nodes:
        """What it adds to the given nodes."""
        named = (*self.separation.sources, *self.separation.targets, *self.given_or_selected)
        inputs = {"named": named, "excluded": (*self.forbidden, *self.graph.latent)}
        if self.graph is not self.engine.graph:
            members = nodes_of(self.engine.on_part(self.graph).atoms([task("canonical")], inputs), "member")
            # With arrows that are known on other grounds, a line may lead to a node that is no ancestor in any DAG.
            if self.is_valid(members):
                return members
        return nodes_of(self.engine.atoms([task("canonical")], inputs), "member")


def why_forbidden(graph: Graph, node: int, place: str) -> str:
    where = {
        "mediator": "a mediator: part of the effect goes through it",
        "below_outcome": "a descendant of the outcome",
        "below_mediator": "a descendant of a mediator",
    }[place]
    if node in graph.selected:
        return f"{graph.spelled[node]} is selected, and is {where}. Selecting on it biases the estimate."
    if node in graph.having("adjusted"):
        return f"{graph.spelled[node]} is marked adjusted, and is {where}. Adjusting for it would bias the estimate."
    return f"{graph.spelled[node]} is {where}. Adjusting for it would bias the estimate."


def require_measured(graph: Graph, query: Query) -> None:
    for end, nodes in (("exposure", query.sources), ("outcome", query.targets)):
        for node in sorted(set(nodes).intersection(graph.latent)):
            cause = f"the {end} '{graph.spelled[node]}' is latent, so no data could show the effect"
            raise ReasonerError(cause, f"Ask about a measured {end}, or take away its [latent] mark.")


def problem_of(engine: Engine, query: Query, effect: Effect) -> Problem:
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
    if in_the_way := nodes_of(derived, "outcome_in_the_way"):
        raise ReasonerError(
            f"the outcome '{graph.spelled[in_the_way[0]]}' is also a mediator for another outcome, so no one set "
            "serves for both direct effects",
            "Ask about one outcome at a time.",
        )

    cut = _arrows(derived, "cut")
    back_door = engine.on_part(engine.graph.without_edges(cut))
    forbidden: dict[int, str] = dict(sorted(derived.rows("forbidden")))
    if doubted := set(map(frozenset, of_class.rows("doubtful"))):
        doubtful = next(edge for edge in graph.edges if frozenset((edge[0], edge[2])) in doubted)
        return Problem(graph, effect, engine, back_door, query, cut, forbidden, Obstacles(doubtful=doubtful))
    held: Nodes = ()
    selection_bias = None
    if graph.selected and not effect.among_selected:
        held, selection_bias = _recovery(back_door, query.targets, derived)
    if held:
        from_held = {edge for edge in _arrows(derived, "from_mediator") if edge[0] in held}
        back_door = back_door.on_part(back_door.graph.without_edges(from_held))
    obstacles = Obstacles(
        forbidden={node: forbidden[node] for node in sorted(query.given + graph.selected) if node in forbidden},
        affected_selection=nodes_of(of_class, "affected_selection") if effect.among_selected or selection_bias else (),
        selection_bias=selection_bias,
    )
    return Problem(graph, effect, engine, back_door, query, cut, forbidden, obstacles, held)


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
        for edge in (edge for edge in graph.edges if edge[1] == "--"):
            cause = f"{graph.spell_edge(edge)} comes from selection that an ancestral graph does not show"
            mend = "Ask it of the DAG, with its selected nodes marked [selected]."
            raise ReasonerError(f"'adjust' is not defined here: {cause}", mend, graph.edges[edge])
        graph.require_dag("'adjust'", also=("<->", "@->", "@-@"))
        require_maximal(engine, "adjust")
    else:
        graph.require_dag("'adjust'", also=("<->", "--"))
