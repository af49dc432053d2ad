"""`roles x -> y`: what each node is to the effect, as rules/tasks/roles.lp names it, and whether to adjust for it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from reasoner.criteria.rules import task
from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.graph.graph import Nodes, Query
from reasoner.job import current_job
from reasoner.language.written import Name, Names
from reasoner.questions.adjustment.problem import Problem
from reasoner.questions.base import Question, Result, Table
from reasoner.questions.effects.setting import AboutEffect, effect_ends, no_effect, of_on, total_effect
from reasoner.render import json
from reasoner.render.lines import Cut, aligned
from reasoner.render.phrases import braced
from reasoner.render.picture import Picture

_ROLES = {
    "back_door": "on a back-door path",
    "below_outcome": "descendant of the outcome",
    "below_mediator": "descendant of a mediator",
    "below_collider": "descendant of a collider",
    "below_exposure": "descendant of the exposure",
    "outcome_cause": "cause of the outcome",
    "proxy": "proxy of a confounder",
    "other": "none of these",
}
_ADVICE = {
    "end": "",
    "latent": "cannot: it is not measured",
    "selected": "it is given already, by selection",
    "marked": "it is marked adjusted",
    "never": "no: it would bias the estimate",
    "always": "yes: every valid set holds it",
    "chosen": "yes, or for others that block the same paths",
    "opens": "not by itself: it opens a path that others must then block",
    "optional": "not needed",
    "no_set": "no set is valid, with it or without",
}
# What more there is to say of a node that is not needed.
_IF_OPTIONAL = {
    "outcome_cause": "not needed, but it can make the estimate more precise",
    "instrument": "better not: it makes the estimate less precise",
    "confounder": "not needed once the others are adjusted for",
    "back_door": "not needed once the others are adjusted for",
}


class Role(NamedTuple):
    node: int
    role: str
    advice: str

    @property
    def words(self) -> tuple[str, str]:
        advice = _IF_OPTIONAL.get(self.role) if self.advice == "optional" else None
        return _ROLES.get(self.role, self.role), advice or _ADVICE[self.advice]


def make(place: Place, x: Names | None, arrow: Name | None, y: Names | None) -> Question:
    return AboutEffect("roles", effect_ends("roles", x, arrow, y), find_roles)


def find_roles(engine: Engine, query: Query) -> "Roles":
    problem, graph = total_effect(engine, query, "roles"), engine.graph
    everyone = problem.back_door.on_part(problem.back_door.graph.without_role("selected"))
    others = [node for node in range(len(graph.labels)) if node not in query.sources + query.targets]
    inputs = {
        "exposure": query.sources,
        "outcome": query.targets,
        "tied_to_exposure": tuple(everyone.connected(Query(query.sources, ()), others)),
        "tied_to_outcome": tuple(everyone.connected(Query(query.targets, ()), others)),
    }
    named = sorted(engine.atoms([task("adjust"), task("roles")], inputs).rows("role"))
    smallest = None if any(problem.obstacles) else next(iter(problem.minimal_sets()), None)
    roles = tuple(Role(node, role, _advice(problem, smallest, node)) for node, role in named)
    shown = None if smallest is None else problem.whole_set(smallest)
    return Roles(graph, problem.query, problem, shown, roles, current_job().limit)


def _advice(problem: Problem, smallest: Nodes | None, node: int) -> str:
    """Beside one smallest valid set. The criterion judges every set that this speaks of."""
    graph, query = problem.engine.graph, problem.query
    current_job().check()
    if node in query.sources + query.targets:
        return "end"
    if node in graph.hidden:
        return "latent" if node in graph.latent else "selected"
    if node in problem.forbidden:
        return "never"
    if node in query.given:
        return "marked"
    if smallest is None:
        return "no_set"
    if node in smallest:
        others = [other for other in problem.candidates() if other != node]
        return "chosen" if next(iter(problem.minimal_sets(others)), None) is not None else "always"
    if problem.is_valid((*smallest, node)):
        return "optional"
    return "opens" if problem.has_set_with((node,)) else "never"


@dataclass(frozen=True, eq=False, repr=False)
class Roles(Result):
    problem: Problem
    smallest: Nodes | None
    roles: tuple[Role, ...]
    limit: int | None
    kind = "roles"
    is_of_an_effect = True

    def lines(self) -> Iterator[str]:
        graph, cut = self.graph, Cut(self.limit)
        yield from no_effect(self.problem)
        yield f"Roles in {of_on(self.problem)}:"
        rows = [("node", "role", "adjust for it?")]
        rows += [(graph.spelled[role.node], *role.words) for role in cut.each(self.roles)]
        yield from aligned(rows)
        yield from cut.notice()
        if graph.selected:
            yield "The roles are those that the nodes would have without selection. The advice allows for it."
        if self.smallest is None:
            yield "No adjustment set exists; 'adjust' says why."
        else:
            yield f"The advice is for one change at a time to the smallest valid set, {braced(graph, self.smallest)}."

    def fields(self) -> json.Object:
        graph, cut = self.graph, Cut(self.limit)
        roles = [
            {"node": graph.names[node], "role": role, "adjust": advice} for node, role, advice in cut.each(self.roles)
        ]
        smallest = None if self.smallest is None else json.names(graph, self.smallest)
        return {"roles": roles, "set": smallest, "no_effect": not self.problem.has_effect, "complete": not cut.short}

    def truth(self) -> bool:
        return True

    def items(self) -> Iterator[tuple[Hashable, str, str]]:
        return ((self.graph.labels[node], role, advice) for node, role, advice in self.roles[: self.limit])

    def attributes(self) -> dict[str, Any]:
        roles, advice = ({row[0]: row[column] for row in self.items()} for column in (1, 2))
        return super().attributes() | {"roles": roles, "advice": advice}

    def table(self) -> Table:
        rows = ((self.graph.names[role.node], *role.words) for role in self.roles)
        return Table(("node", "role", "adjust"), rows, self.limit)

    def highlight(self, picture: Picture) -> None:
        picture.remarks = {role.node: [role.words[0]] for role in self.roles if role.role != "other"}
        picture.show_nodes(self.smallest or (), "a smallest adjustment set")
