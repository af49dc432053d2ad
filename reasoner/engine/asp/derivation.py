"""How any rule file derives a connected target: a shallowest proof, read from the ground program."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import clingo

from reasoner.criteria.rules import CONNECTED, Rules, task
from reasoner.criteria.syntax import INHERITED
from reasoner.engine.asp.facts import Compound, question_facts, read_atom
from reasoner.engine.asp.grounding import Grounding, WeightRule
from reasoner.graph.graph import Graph, Query

GroundRule = tuple[Compound, tuple[tuple[Compound, bool], ...]]


def derivation_of(graph: Graph, rules: Rules, query: Query) -> Iterator[GroundRule]:
    """The rules of the proof, each after those that it rests on. Some target must be connected."""
    # Externals and --keep-facts keep the grounder from simplifying the premises away.
    facts = question_facts(graph, query, prefix="asked_")
    grounding = Grounding(graph, [rules.program(CONNECTED), task("proof")], facts, ["--keep-facts"], keep=True)
    program = grounding.program
    symbols = {atom.literal: atom.symbol for atom in grounding.control.symbolic_atoms}
    true: set[int] = set()

    def read(model: clingo.Model) -> None:
        true.update(filter(model.is_true, range(1, max(program.atoms, *symbols) + 1)))

    grounding.solve(on_model=read)
    weighted: list[WeightRule] = [(head, len(body), [(literal, 1) for literal in body]) for head, body in program.rules]
    asked = [atom.literal for atom in grounding.control.symbolic_atoms if atom.is_external and atom.literal in true]
    reasons = _reasons([rule for rule in weighted + program.weight_rules if rule[0] in true], asked, true)

    def premises(atom: int) -> list[int]:
        """Atoms that clingo invented, for aggregates and conditions, give way to their own premises."""
        found, pending = [], list(reasons[atom])[::-1]
        while pending:
            literal = pending.pop()
            if abs(literal) in symbols:
                found.append(literal)
            elif literal > 0:
                pending += reasons[literal][::-1]
        return list(dict.fromkeys(found))

    def named(atom: int) -> Compound:
        name, arguments = read_atom(symbols[atom])
        sign = "-" if name.startswith("-") else ""
        return Compound(sign + name.removeprefix(sign).removeprefix("c_").removeprefix(INHERITED), arguments)

    goals = {goal.literal for node in query.targets if (goal := grounding.atom("c_connected", node))}
    needed = {next(atom for atom in reasons if atom in goals)}
    for atom in reversed(reasons):
        if atom in needed:
            needed.update(premises(atom))
    for atom in reasons:
        if atom in needed and ((body := premises(atom)) or atom in goals):
            yield named(atom), tuple((named(abs(literal)), literal > 0) for literal in body)


def _reasons(rules: Sequence[WeightRule], asked: list[int], true: set[int]) -> dict[int, list[int]]:
    """For each true atom, in the order of derivation, the literals that first derive it."""
    reasons: dict[int, list[int]] = {atom: [] for atom in asked}
    waiting: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    missing = []
    queue = list(asked)

    def fire(head: int, body: Sequence[tuple[int, int]]) -> None:
        if head not in reasons:
            reasons[head] = [
                literal for literal, _ in body if literal in reasons or (literal < 0 and -literal not in true)
            ]
            queue.append(head)

    for number, (head, bound, body) in enumerate(rules):
        missing.append(bound - sum(weight for literal, weight in body if literal < 0 and -literal not in true))
        for literal, weight in body:
            waiting[literal].append((number, weight))
        if missing[number] <= 0:
            fire(head, body)
    for atom in queue:
        for number, weight in waiting[atom]:
            missing[number] -= weight
            if missing[number] <= 0:
                fire(rules[number][0], rules[number][2])
    return reasons
