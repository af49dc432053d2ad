"""`frontdoor x -> y`: the minimal front-door sets. The criterion is rules/tasks/frontdoor.lp."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from reasoner.criteria.rules import CONNECTED, task
from reasoner.engine.asp.facts import node_facts
from reasoner.engine.engine import Engine
from reasoner.engine.listing.picks import Picks
from reasoner.engine.listing.separators import within_stated_limit
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Nodes, Query
from reasoner.job import current_job
from reasoner.language.written import Name, Names
from reasoner.questions.adjustment.problem import Problem
from reasoner.questions.base import Question, Result, Table
from reasoner.questions.classes.districts import Districts
from reasoner.questions.effects.setting import AboutEffect, effect_ends, no_effect, of_on, total_effect
from reasoner.questions.paths.explanation import Explanation
from reasoner.questions.paths.shortest import ShortestPaths
from reasoner.questions.paths.why import explain
from reasoner.render import json
from reasoner.render.lines import Cut, limit_at_a_prompt
from reasoner.render.phrases import braced, indented
from reasoner.render.picture import Picture, edges_along

_CONDITIONS = {
    1: "the set must lie on every causal path",
    2: "no back-door path from the exposure to the set may be open",
    3: "the exposure must block every back-door path from the set to the outcome",
}


class Failure(NamedTuple):
    """A causal path on which no node can be in a front-door set."""

    condition: int
    route: Nodes
    # For conditions 2 and 3: the open back-door path that rules out one of its nodes.
    back_door: Explanation | None


def make(place: Place, x: Names | None, arrow: Name | None, y: Names | None) -> Question:
    return AboutEffect("frontdoor", effect_ends("frontdoor", x, arrow, y), list_front_doors)


def list_front_doors(engine: Engine, query: Query) -> "FrontDoors":
    problem = total_effect(engine, query, "frontdoor")
    if engine.graph.selected:
        mend = "Ask 'identify', which also checks that the selected data are enough for its formula."
        raise ReasonerError("the front-door criterion does not allow for selection", mend)
    return FrontDoors(engine.graph, query, FrontDoorSearch(problem), current_job().limit)


class FrontDoorSearch:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.engine, self.graph = problem, problem.engine, problem.engine.graph
        self.exposures, self.outcomes = problem.query[:2]

    def _without_arrows_from(self, nodes: Nodes) -> Engine:
        return self.engine.on_part(self.graph.without_arrows_from(nodes))

    @cached_property
    def _rounds(self) -> list[Nodes]:
        """The nodes that may be in a set, fewer each time: all, those that meet condition 2, and then 3.

        A node that fails condition 3 in some set also fails it in any smaller one, which cuts fewer arrows.
        """
        ends, graph = self.exposures + self.outcomes, self.graph
        above = Districts(self.engine).ancestors(self.outcomes, avoiding=self.exposures)
        nodes = tuple(sorted(above.difference(ends, graph.hidden)))
        rounds = [nodes]
        ruled_out = self._without_arrows_from(self.exposures).connected(Query(self.exposures, ()), nodes)
        while True:
            rounds.append(nodes := tuple(sorted(set(nodes).difference(ruled_out))))
            if self._uncut_route(nodes):
                return rounds
            ruled_out = self._without_arrows_from(nodes).connected(Query((), self.outcomes, self.exposures), nodes)
            if not ruled_out:
                return rounds

    def _uncut_route(self, nodes: Nodes) -> Nodes:
        """A shortest causal path that passes none of the nodes; empty if there is none."""
        avoided, causal = set(nodes), self.problem.causal.union(self.exposures)

        def parents(child: int) -> list[int]:
            return [node for node in self.graph.parents[child] if node in causal and node not in avoided]

        routes = ShortestPaths(self.outcomes, parents)
        return next((routes.starting_at(node) for node in routes.next_node if node in self.exposures), ())

    def sets(self) -> Iterator[Nodes]:
        """Smallest first."""
        if not self.problem.has_effect:
            return iter([()])
        if self._uncut_route(self._rounds[-1]):
            return iter(())
        facts = node_facts(exposure=self.exposures, outcome=self.outcomes, candidate=self._rounds[-1])
        parts = [self.engine.rules.slice(CONNECTED, graph_prefix="cut_"), task("frontdoor")]
        return Picks.under(self.engine, parts, facts, "frontdoor").minimal()

    def failure(self) -> Failure | None:
        for number, nodes in enumerate(self._rounds):
            if route := self._uncut_route(nodes):
                if number == 0:
                    return Failure(1, route, None)
                before = self._rounds[number - 1]
                node = (next(node for node in route if node in before),)
                if number == 1:
                    return Failure(
                        2, route, explain(self._without_arrows_from(self.exposures), Query(self.exposures, node))
                    )
                query = Query(node, self.outcomes, self.exposures)
                return Failure(3, route, explain(self._without_arrows_from(before), query))
        return None


@dataclass(frozen=True, eq=False, repr=False)
class FrontDoors(Result):
    """Found lazily, afresh each time."""

    search: FrontDoorSearch
    limit: int | None
    kind = "frontdoor_sets"
    is_of_an_effect = True

    def _sets(self) -> Iterator[Nodes]:
        return within_stated_limit(self.search.sets()) if self.limit is None else self.search.sets()

    def lines(self) -> Iterator[str]:
        graph, problem, cut, sets = self.graph, self.search.problem, Cut(self.limit), self._sets()
        yield from no_effect(problem)
        if first := list(islice(sets, 1)):
            yield f"Minimal front-door sets for {of_on(problem)}:"
            yield from indented(braced(graph, members) for members in cut.each(chain(first, sets)))
            yield from cut.notice()
            return
        yield f"No front-door set exists for {of_on(problem)}."
        if failure := self.search.failure():
            route = graph.spell_nodes(failure.route, " -> ")
            yield f"  Condition {failure.condition} fails: {_CONDITIONS[failure.condition]}."
            if failure.back_door is None:
                yield f"  No measured node lies between the ends of {route}."
            else:
                yield f"  The set needs a node of {route}, and each is ruled out. For example:"
                yield from indented(failure.back_door.reasons())

    def fields(self) -> json.Object:
        cut = Cut(self.limit)
        sets = [json.names(self.graph, members) for members in cut.each(self._sets())]
        failure = None if sets or cut.short else self.search.failure()
        failed = failure and {
            "condition": failure.condition,
            "causal_path": json.names(self.graph, failure.route),
            "back_door": failure.back_door and failure.back_door.grounds(),
        }
        no_effect = not self.search.problem.has_effect
        return {"sets": sets, "complete": not cut.short, "no_effect": no_effect, "failure": failed}

    def truth(self) -> bool:
        return next(self.search.sets(), None) is not None

    def items(self) -> Iterator[frozenset[Hashable]]:
        return map(self.graph.label_set, islice(self._sets(), self.limit))

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"sets": list(self.items())}

    def table(self) -> Table:
        return Table(("set",), ((self.graph.spell_nodes(members),) for members in self._sets()), self.limit)

    def abridged(self) -> Result:
        return replace(self, limit=limit_at_a_prompt(self.limit))

    def highlight(self, picture: Picture) -> None:
        if (first := next(self.search.sets(), None)) is not None:
            picture.show_nodes(first, "a smallest front-door set")
            return
        picture.caption.append(f"No front-door set exists for {of_on(self.search.problem)}.")
        if failure := self.search.failure():
            edges = edges_along(self.graph.edges, failure.route, ["->"] * len(failure.route))
            picture.show_edges(edges, "a causal path on which no node will do")
