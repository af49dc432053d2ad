"""Where no adjustment set exists: why, and what would work instead."""

from collections.abc import Iterator
from typing import NamedTuple

from reasoner.engine.listing.separators import MinimalSets
from reasoner.graph.graph import Nodes
from reasoner.questions.adjustment.problem import Problem
from reasoner.questions.effects.identify import Identification, identify
from reasoner.questions.effects.instruments import Instrument, instrument_fields, instruments
from reasoner.questions.paths.explanation import Explanation
from reasoner.questions.paths.why import explain
from reasoner.render import json
from reasoner.render.phrases import braced, group, indented
from reasoner.render.picture import Picture


class DeadEnd(NamedTuple):
    problem: Problem
    # A path that stays open when every allowed ancestor is given, which is the best that any set can do.
    path: Explanation | None = None
    # The fewest latent nodes whose measurement would give a set.
    to_measure: Nodes = ()
    instrument: Instrument | None = None
    identification: Identification | None = None

    def lines(self) -> Iterator[str]:
        graph, query = self.problem.engine.graph, self.problem.query
        ends = f"{group(graph, query.sources)} -> {group(graph, query.targets)}"
        if self.path and self.path.path:
            yield f"This path cannot be blocked: {self.path.path.spelled()}"
            yield from indented(map(self._why_not_blocked, self.path.path.route[1:-1]))
        if self.to_measure:
            yield f"Measuring {group(graph, self.to_measure)} would be enough."
        found = self.identification
        if found and found.route:
            name, members, _ = found.route
            route = f"the front door {braced(graph, members)}" if name == "front_door" else "a formula from do-calculus"
            yield f"The effect can be estimated by {route} instead. Ask: identify {ends}"
        elif found and found.hedge:
            yield "No formula gives the effect from this graph alone."
        if self.instrument:
            node, given = self.instrument
            condition = f", given {braced(graph, given)}," if given else ""
            yield f"With more assumptions, {graph.spelled[node]}{condition} is an instrument. Ask: instruments {ends}"

    def _why_not_blocked(self, node: int) -> str:
        assert self.path is not None and self.path.path is not None
        graph, path = self.problem.engine.graph, self.path.path
        junction = next(junction for junction in path.junctions if junction.node == node)
        if junction.connection in ("converging", "collider"):
            return f"{graph.spelled[node]}: a collider, {self._why_opened(node)}"
        if node in graph.latent:
            return f"{graph.spelled[node]}: not measured"
        if node in self.problem.forbidden:
            return f"{graph.spelled[node]}: must not be adjusted for, since the effect goes through or to it"
        return path.junction_line(junction)

    def _why_opened(self, collider: int) -> str:
        problem = self.problem
        if collider in problem.graph.selected:
            return "open because it is selected"
        if collider in problem.query.given:
            return "open because it is given"
        return "opened by a node that is selected, given or needed to block another path"

    def fields(self) -> json.Object:
        found = self.identification
        return {
            "unblockable": None if self.path is None else self.path.grounds(),
            "to_measure": json.names(self.problem.engine.graph, self.to_measure),
            "instrument": self.instrument and instrument_fields(self.problem, self.instrument),
            "identification": None if found is None else found.fields(),
        }

    def highlight(self, picture: Picture) -> None:
        if self.path and self.path.path:
            picture.show_biasing_edges(self.path.path.edges, "a path that cannot be blocked")
        picture.show_nodes(self.to_measure, "latent nodes that it would be enough to measure")


def dead_end(problem: Problem) -> DeadEnd:
    engine, found = problem.engine, DeadEnd(problem)
    graph, query = engine.graph, problem.query
    if not any(problem.obstacles):
        separation = problem.separation._replace(given=problem.separation.given + problem.canonical_set())
        measured = problem.back_door.on_part(problem.back_door.graph.without_role("latent"))
        latent = [node for node in graph.latent if node not in problem.forbidden]
        to_measure = next(iter(MinimalSets(measured, separation, latent)), ())
        found = found._replace(path=explain(problem.back_door, separation), to_measure=to_measure)
    is_one_graph = not engine.check().stands_for_class and set(query.sources + query.targets).isdisjoint(graph.latent)
    if problem.has_effect and is_one_graph and not any(problem.effect) and not query.given:
        found = found._replace(identification=identify(engine, query))
        if len(query.sources + query.targets) == 2 and not graph.selected and engine.rules.stratified:
            found = found._replace(instrument=next(instruments(problem), None))
    return found
