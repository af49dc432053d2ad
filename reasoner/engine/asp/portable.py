"""A criterion, ground on one graph with the question left open, as plain data that any program can run."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from reasoner.criteria.rules import Part
from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.engine.asp.facts import Term, node_facts, read_atom
from reasoner.engine.asp.grounding import Grounding
from reasoner.graph.components import components
from reasoner.graph.graph import Graph

# A head, a bound, and pairs of a literal and its weight. The head holds if the true literals' weights reach it.
Rule = tuple[int, int, Sequence[tuple[int, int]]]


class PortableProgram(NamedTuple):
    # Each stratum reads only itself and those before it, and itself never under `not`.
    strata: list[list[Rule]]
    # For each wanted predicate: the arguments of each of its atoms, and that atom's number.
    atoms: dict[str, list[tuple[tuple[Term, ...], int]]]


def portable_program(graph: Graph, parts: Sequence[Part], wanted: Sequence[tuple[str, int]]) -> PortableProgram | None:
    """None unless the ground program is stratified. Its question is the externals of rules/tasks/ask.lp."""
    facts = node_facts(selected=graph.selected) + "".join(f"reads({part})." for part in QUESTION_PARTS)
    grounding = Grounding(graph, parts, facts, keep=True, solvable=False)
    program, symbolic = grounding.program, grounding.control.symbolic_atoms
    rules: list[Rule] = [(head, len(body), [(literal, 1) for literal in body]) for head, body in program.rules]
    rules += program.weight_rules
    found = {name: list(symbolic.by_signature(name, arity)) for name, arity in wanted}
    true = 1 + max([program.atoms, *(atom.literal for atoms in found.values() for atom in atoms)])
    rules.append((true, 0, []))
    by_head, reads = defaultdict(list), [list[int]() for _ in range(true + 1)]
    for rule in rules:
        by_head[rule[0]].append(rule)
        reads[rule[0]] += (abs(literal) for literal, _ in rule[2])
    strata = []
    for group in map(set, components(reads, by_head)):
        stratum = [rule for head in sorted(group) for rule in by_head.get(head, ())]
        if any(-literal in group for _, _, body in stratum for literal, _ in body):
            return None
        strata += [stratum] if stratum else []
    atoms = {
        name: [(read_atom(atom.symbol).arguments, true if atom.is_fact else atom.literal) for atom in listed]
        for name, listed in found.items()
    }
    return PortableProgram(strata, atoms) if program.definite else None
