"""Finds out from the rules whether an edge always connects its ends. A search for a graph can then leave many out."""

import re
from collections.abc import Collection
from dataclasses import replace

import clingo

from reasoner import limits
from reasoner.criteria.rules import CONNECTED, Rules, task
from reasoner.criteria.syntax import ATTRIBUTE_INPUTS
from reasoner.engine.asp.facts import attribute_name, node_facts, node_term, string_term
from reasoner.engine.asp.grounding import Grounding
from reasoner.engine.promises import EMPTY_GRAPH
from reasoner.graph.graph import ARROWS, MARKS, Graph

# Where an edge always connects, that takes only a few of the solver's dead ends to show.
_PROBING_CONFLICTS = 2_000


def edges_that_always_connect(graph: Graph, rules: Rules, arrows: Collection[str], loops: bool) -> set[str]:
    """The arrows from X to Y, either way round, with which no graph on these nodes and no evidence separate the two.

    Under `d` that is all of them, under `delta` only `->`, and with a deterministic node none. The rules show which.
    """
    if len(graph.labels) < 2:
        return set()
    criterion = rules.slice(CONNECTED)
    facts = [node_facts(node=range(len(graph.labels)), first=[0], second=[1]), "feature(loops)." if loops else ""]
    facts += [f"kind({','.join(MARKS[arrow])})." for arrow in arrows]
    for attributes in graph.attributes.values() if criterion.reads & ATTRIBUTE_INPUTS else ():
        for name, value in attributes.items():
            if name not in ("label", "pos") or re.search(rf"\b{name}\b|attribute\(.*,[A-Z_]", criterion.text):
                rest = "" if value is None else f",{string_term(value)}"
                facts.append(f"may_have({attribute_name(name)}{rest}).")
    parts = [criterion, task("adjacent_apart"), task("links")]
    parts = [replace(part, reads=frozenset()) for part in parts]
    grounding = Grounding(EMPTY_GRAPH, parts, "\n".join(facts), limit=limits.SEARCH_GROUND_RULES)
    grounding.configure(solve_limit=str(_PROBING_CONFLICTS))
    always = set()
    for (near, far), arrow in ARROWS.items():
        link = grounding.control.symbolic_atoms[clingo.parse_term(f"link({node_term(0)},{near},{far},{node_term(1)})")]
        if link and grounding.search([link.literal]).unsatisfiable:
            always.add(arrow)
    return always
