"""Lets clingo choose a graph and a question that refute a conjecture, with the fewest edges."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

import clingo

from reasoner.criteria.rules import CONNECTED, RELEVANT, Part, Rules, task
from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.engine.asp.facts import node_term, read_atom
from reasoner.engine.asp.grounding import Grounding, Relations, relations
from reasoner.engine.promises import EMPTY_GRAPH, FEATURES, INVALID
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ARROWS, Graph, Query


class Judgement(NamedTuple):
    query: Query
    separated: bool


class Refutation(NamedTuple):
    graph: Graph
    # By the names in rules/tasks/conjectures.lp: premise, conclusion and so on.
    statements: Mapping[str, Judgement]


def _statement(name: str) -> Part:
    return Part(re.sub(r"\bthis\b", name, re.sub(r"\bc_", f"{name}_", task("statement").text)))


def refutations(
    conjecture: str, judges: Mapping[str, Rules], nodes: int, accepted: Collection[str], where: Rules | None
) -> Iterator[Refutation]:
    """Counterexamples on exactly this many nodes, smallest first.

    `conjecture` is facts for rules/tasks/conjectures.lp, and `judges` has the rules of each of its statements.
    """
    parts = [task("graphs"), task("conjectures")]
    for name, rules in judges.items():
        wanted = (CONNECTED, INVALID, RELEVANT) if name == "second" else (CONNECTED, INVALID)
        parts += [rules.program(*wanted, prefix=f"{name}_"), _statement(name)]
    if where:
        parts += [where.whole(prefix="where_"), task("where")]
    facts = [conjecture, *(f"node({node_term(node)})." for node in range(nodes))]
    facts += [
        f"{'feature' if name in FEATURES else 'flag'}({name})."
        for name in sorted(accepted)
        if re.fullmatch(r"[a-z]\w*", name, re.ASCII)
    ]
    grounding = Grounding(EMPTY_GRAPH, parts, "".join(facts), ["--models=0", "--configuration=crafty"])
    best: list[Sequence[clingo.Symbol]] = []
    while grounding.solve(on_model=lambda model: best.append(model.symbols(shown=True))):
        shown = set(best[-1])
        yield _refutation(relations(list(map(read_atom, shown))), nodes, judges)
        chosen = (
            atom
            for name, arity in (("marked", 4), ("attribute", 2), ("in", 2))
            for atom in grounding.control.symbolic_atoms.by_signature(name, arity)
        )
        same = [atom.literal if atom.symbol in shown else -atom.literal for atom in chosen]
        with grounding.control.backend() as backend:
            backend.add_rule([], same)


def _refutation(atoms: Relations, nodes: int, names: Collection[str]) -> Refutation:
    builder = GraphBuilder()
    for node in range(nodes):
        builder.node(ascii_lowercase[node])
    for a, near, far, b in sorted(atoms["marked"], key=lambda edge: (edge[0], edge[3], edge[1:3])):
        builder.edge(a, ARROWS[near, far], b)
    for node, name in sorted(atoms["attribute"]):
        builder.describe(node, {name: None})
    asked = defaultdict(list)
    for name, role, node in sorted(atoms["asks"]):
        asked[name, role].append(node)
    statements = {
        name: Judgement(Query(*(tuple(asked[name, role]) for role in QUESTION_PARTS)), (name,) not in atoms["joined"])
        for name in names
    }
    return Refutation(builder.build(), statements)
