"""Markov blankets, from one grounding for all the observed nodes of a model."""

from reasoner.criteria.rules import CONNECTED, task
from reasoner.engine.asp.facts import node_facts
from reasoner.engine.asp.grounding import BRAVE, Grounding
from reasoner.engine.engine import Engine
from reasoner.engine.listing.one_solve import picked
from reasoner.graph.graph import Nodes


def blanket_members(engine: Engine, centre: int) -> Nodes:
    """The observed nodes that are connected to the centre when all the others are given."""
    found: list[Nodes] = [()]
    with engine.lock:
        grounding = _ground(engine, centre) if centre in engine.graph.hidden else engine.kept(_ground)
        grounding.solve(grounding.assuming(("centre", centre, True)), lambda model: found.append(picked(model)))
    return found[-1]


def _ground(engine: Engine, *latent_centre: int) -> Grounding:
    graph = engine.graph
    facts = node_facts(observed=graph.observed + latent_centre, selected=graph.selected)
    if engine.check().symmetric:
        facts += "symmetric."
    return Grounding(graph, [engine.rules.program(CONNECTED), task("blanket")], facts, BRAVE)
