"""`instruments x -> y`: each instrument, with a smallest set to condition on. The criterion is tasks/instruments.lp."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from reasoner.criteria.rules import CONNECTED, task
from reasoner.engine.asp.facts import node_facts, node_term
from reasoner.engine.engine import Engine
from reasoner.engine.listing.picks import Picks
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Nodes, Query
from reasoner.job import current_job
from reasoner.language.written import Name, Names
from reasoner.questions.adjustment.problem import Problem, why_forbidden
from reasoner.questions.base import Question, Result, Table
from reasoner.questions.effects.setting import AboutEffect, effect_ends, no_effect, of_on, total_effect
from reasoner.render import json
from reasoner.render.lines import Cut, limit_at_a_prompt
from reasoner.render.phrases import braced
from reasoner.render.picture import Picture

ASSUMPTIONS = (
    "An instrument needs more than the graph: a strong tie to the exposure, and one of these.",
    "  The model is linear, or the effect is the same for everyone.",
    "  It moves the exposure in the same direction in everyone (monotonicity). The effect is then that in compliers.",
)


class Instrument(NamedTuple):
    node: int
    # With the nodes marked adjusted.
    given: Nodes


def make(place: Place, x: Names | None, arrow: Name | None, y: Names | None) -> Question:
    return AboutEffect("instruments", effect_ends("instruments", x, arrow, y), list_instruments)


def list_instruments(engine: Engine, query: Query) -> "Instruments":
    problem = total_effect(engine, query, "instruments", among_selected=True)
    if len(query.sources + query.targets) > 2:
        mend = "Ask about one of each. Several exposures need as many instruments, which are not looked for."
        raise ReasonerError("an instrument is for one exposure and one outcome", mend)
    return Instruments(engine.graph, problem.query, problem, current_job().limit)


def instruments(problem: Problem) -> Iterator[Instrument]:
    """Those that need no conditioning come first.

    Each other node has a solve of its own: one search over them all is faster on small graphs, but stalls on large.
    """
    if problem.obstacles.forbidden:
        return
    given, candidates = problem.query.given, problem.candidates()
    plain = _instruments_given(problem, given, candidates)
    yield from (Instrument(node, given) for node in plain)
    if not (others := sorted(set(candidates).difference(plain))):
        return
    search = _search(problem, candidates)
    known: dict[int, Nodes] = {}
    for node in others:
        added = known.get(node) or search.smallest(assuming=("instrument", node))
        if added is None:
            continue
        yield Instrument(node, tuple(sorted(given + added)))
        if len(added) == 1 and node not in known:
            # No set is smaller, so it is the answer for every later node that it serves.
            later = [other for other in others if other > node and other not in added]
            known |= dict.fromkeys(_instruments_given(problem, tuple(sorted(given + added)), later), added)


def _instruments_given(problem: Problem, given: Nodes, among: list[int]) -> list[int]:
    relevant = problem.engine.connected(Query((), problem.query.sources, given), among)
    confounded = problem.back_door.connected(Query((), problem.query.targets, given), relevant)
    return sorted(set(relevant).difference(confounded))


def _search(problem: Problem, candidates: list[int]) -> Picks:
    engine, (exposure, outcome, given, _) = problem.engine, problem.query
    facts = node_facts(exposure=exposure, outcome=outcome, candidate=candidates, always=given + engine.graph.selected)
    facts += "".join(f"removed({node_term(a)},{node_term(b)})." for a, _, b in sorted(problem.cut))
    facts += "symmetric." if engine.check().symmetric else ""
    copies = [engine.rules.slice(CONNECTED, prefix="whole_"), engine.rules.slice(CONNECTED, graph_prefix="cut_")]
    return Picks.under(engine, [*copies, task("instruments")], facts, "instruments")


@dataclass(frozen=True, eq=False, repr=False)
class Instruments(Result):
    """Found lazily, afresh each time."""

    problem: Problem
    limit: int | None
    kind = "instruments"
    is_of_an_effect = True

    def lines(self) -> Iterator[str]:
        graph, problem, cut = self.graph, self.problem, Cut(self.limit)
        yield from no_effect(problem)
        found = instruments(problem)
        if not (first := list(islice(found, 1))):
            yield f"No instrument exists for {of_on(problem)}."
            yield from (f"  {why_forbidden(graph, *entry)}" for entry in problem.obstacles.forbidden.items())
            if not problem.obstacles.forbidden:
                yield "  Whatever is given, no node is tied to the exposure and has no other tie to the outcome."
                if marked := problem.query.given:
                    yield f"  Marked adjusted, so always given, and never an instrument: {graph.spell_nodes(marked)}."
            return
        yield f"Instruments for {of_on(problem)}:"
        for node, given in cut.each(chain(first, found)):
            yield f"  {graph.spelled[node]}, given {braced(graph, given)}" if given else f"  {graph.spelled[node]}"
        yield from cut.notice()
        if graph.selected:
            yield f"Selected, and so given as well: {graph.spell_nodes(graph.selected)}."
        yield from ASSUMPTIONS

    def fields(self) -> json.Object:
        graph, cut = self.graph, Cut(self.limit)
        listed = [instrument_fields(self.problem, each) for each in cut.each(instruments(self.problem))]
        return {
            "instruments": listed,
            "complete": not cut.short,
            "no_effect": not self.problem.has_effect,
            "forbidden": json.names(graph, self.problem.obstacles.forbidden),
            "assumes": " ".join(map(str.strip, ASSUMPTIONS)),
        }

    def truth(self) -> bool:
        return next(instruments(self.problem), None) is not None

    def items(self) -> Iterator[tuple[Hashable, frozenset[Hashable]]]:
        found = islice(instruments(self.problem), self.limit)
        return ((self.graph.labels[node], self.graph.label_set(given)) for node, given in found)

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"instruments": list(self.items())}

    def table(self) -> Table:
        rows = ((self.graph.names[node], self.graph.spell_nodes(given)) for node, given in instruments(self.problem))
        return Table(("instrument", "given"), rows, self.limit)

    def abridged(self) -> Result:
        return replace(self, limit=limit_at_a_prompt(self.limit))

    def highlight(self, picture: Picture) -> None:
        found = list(islice(instruments(self.problem), self.limit))
        picture.remarks = {node: [f"given {braced(self.graph, given)}"] for node, given in found if given}
        picture.show_nodes((node for node, _ in found), "instruments")
        if not found:
            picture.caption.append(f"No instrument exists for {of_on(self.problem)}.")


def instrument_fields(problem: Problem, instrument: Instrument) -> json.Object:
    graph = problem.engine.graph
    return {"node": graph.names[instrument.node], "given": json.names(graph, instrument.given)}
