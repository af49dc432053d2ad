"""`adjust canonical` and `adjust optimal`: one set, chosen for a purpose."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from reasoner.criteria.rules import task
from reasoner.engine.atoms import Atoms, nodes_of
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Nodes, Query
from reasoner.questions.adjustment.problem import Problem, require_measured
from reasoner.questions.adjustment.results import AdjustmentResult
from reasoner.questions.adjustment.sets import Adjustment, Shape, listing_of
from reasoner.questions.base import Table
from reasoner.questions.causal_meaning import not_defined
from reasoner.questions.classes.projection import projected_edges
from reasoner.questions.effects.setting import no_effect
from reasoner.render import json
from reasoner.render.phrases import braced
from reasoner.render.picture import Picture


def canonical(problem: Problem) -> "OneSet":
    require_measured(problem.graph, problem.query)
    members = problem.canonical_set()
    is_valid = not any(problem.obstacles) and problem.is_valid(members)
    return OneSet(problem.graph, problem.query, problem, "canonical", problem.whole_set(members) if is_valid else None)


def optimal(problem: Problem) -> "OneSet":
    engine = problem.engine
    require_measured(problem.graph, problem.query)
    if problem.effect.direct:
        raise ReasonerError(
            "an optimal set is known only for the total effect", "Ask 'adjust direct' for the minimal sets."
        )
    if engine.check().arrows_may_hide_causes:
        raise not_defined(engine, "adjust optimal", "their graphs stand for many DAGs, whose best sets differ")
    found = OneSet(problem.graph, problem.query, problem, "optimal", None)
    if any(problem.obstacles) or not problem.has_set_with(()):
        return found
    if not problem.has_effect:
        smallest = problem.whole_set(next(iter(problem.minimal_sets())))
        return replace(found, members=smallest, is_best=_is_the_only_set(problem))
    derived = _derive(problem)
    members = tuple(node for node in nodes_of(derived, "member") if node not in problem.given_or_selected)
    if not problem.is_valid(members):  # Only rules that differ from d can say so.
        return replace(found, members=problem.whole_set(next(iter(problem.minimal_sets()))), is_best=False)
    is_best = not (_has_loose_member(problem, derived, members) or _has_rival(problem, derived))
    return replace(found, members=problem.whole_set(members), is_best=is_best or _is_the_only_set(problem))


def _derive(problem: Problem) -> Atoms:
    engine, (exposures, outcomes, _, _) = problem.engine, problem.query
    ancestors = problem.canonical_set()
    others = sorted(set(problem.candidates()).difference(ancestors))
    tied = engine.connected(Query(exposures, (), problem.query.given + ancestors), others)
    inputs = {
        "affected": tuple(problem.causal.difference(engine.graph.latent).union(outcomes)),
        "forbidden": (*problem.forbidden, *exposures),
        "ancestor": ancestors + problem.given_or_selected,
        "apart": tuple(set(others).difference(tied)),
    }
    projection = replace(engine.graph, edges=dict.fromkeys(projected_edges(engine))) if engine.graph.latent else None
    return (engine.on_part(projection) if projection else engine).atoms([task("optimal")], inputs)


def _has_loose_member(problem: Problem, derived: Atoms, members: Nodes) -> bool:
    """Runge's condition II: a member that tells of the exposure, and of the outcome only by way of optional ones."""
    for node in set(members).difference(nodes_of(derived, "anchored")):
        given = problem.query.given + tuple(other for other in members if other != node)
        if not problem.engine.separated(Query((node,), problem.query.sources, given)):
            return True
    return False


def _has_rival(problem: Problem, derived: Atoms) -> bool:
    """His condition I: a valid set that holds a spouse which this one leaves out, with the colliders on its way."""
    spouses = [node for node in nodes_of(derived, "left_out") if node not in problem.given_or_selected]
    pending: list[Nodes] = [(node,) for node in spouses]
    seen = set()
    while pending:
        route = pending.pop()
        if problem.has_set_with(tuple(node for node in route if node not in problem.given_or_selected)):
            if derived.after("beside_affected", route[-1]):
                return True
            for (collider,) in derived.after("beside_collider", route[-1]):
                if collider not in route and (state := (collider, frozenset(route))) not in seen:
                    seen.add(state)
                    pending.append((*route, collider))
    return False


def _is_the_only_set(problem: Problem) -> bool:
    sets = (members for block in listing_of(problem, Shape(is_minimal=False)).blocks() for members in block.members())
    return len(list(islice(sets, 2))) == 1


@dataclass(frozen=True, eq=False, repr=False)
class OneSet(AdjustmentResult):
    which: str
    # None if no set is valid.
    members: Nodes | None
    # False for a valid set that stands in for an optimal one, where there is no single best.
    is_best: bool = True
    kind = "adjustment_set"

    @property
    def _all(self) -> Adjustment:
        return Adjustment(self.graph, self.query, self.problem, Shape(), None)

    @property
    def chosen(self) -> frozenset[Hashable] | None:
        return self.graph.label_set(self.members) if self.members is not None and self.is_best else None

    def lines(self) -> Iterator[str]:
        if self.members is None:
            yield from self._all.lines()
            return
        members = braced(self.graph, self.members)
        yield from no_effect(self.problem)
        if not self.is_best and not self.problem.has_effect:
            yield f"An optimal set is defined only where there is a causal path. A smallest valid set is {members}."
        elif not self.is_best:
            yield f"No single adjustment set is best for {self.effect_phrase}."
            yield "  Which has the least variance depends on how strong each cause is, and the graph does not say."
            yield f"  A good choice, and a valid one: {members}"
        elif self.which == "optimal":
            yield f"The optimal adjustment set for {self.effect_phrase}: {members}"
            yield "  In large samples, no valid set gives an estimate with less variance."
        else:
            yield f"The canonical adjustment set for {self.effect_phrase}: {members}"
            yield "  It is every measured ancestor of the exposure or the outcome that may be adjusted for."
        yield from self.standing_conditions()

    def fields(self) -> json.Object:
        members = None if self.members is None else json.names(self.graph, self.members)
        own = {
            "which": self.which,
            "set": members if self.is_best else None,
            "stand_in": None if self.is_best else members,
        }
        return (self._all.fields() if members is None else super().fields()) | own

    def truth(self) -> bool:
        return self.chosen is not None

    def items(self) -> Iterator[frozenset[Hashable]]:
        return iter([] if self.chosen is None else [self.chosen])

    def attributes(self) -> dict[str, Any]:
        stand_in = None if self.is_best else self.graph.label_set(self.members or ())
        return super().attributes() | {"set": self.chosen, "sets": list(self.items()), "stand_in": stand_in}

    def table(self) -> Table:
        return Table(("set",), [] if self.chosen is None else [(self.graph.spell_nodes(self.members or ()),)])

    def highlight(self, picture: Picture) -> None:
        if self.members is None:
            self._all.highlight(picture)
        else:
            picture.show_nodes(self.members, f"the {self.which} adjustment set" if self.is_best else "a good set")
