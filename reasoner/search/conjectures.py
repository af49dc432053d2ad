"""Searches over all small graphs: do two criteria agree, and which axioms and promises does one keep?"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from reasoner import limits
from reasoner.criteria.files import SHIPPED
from reasoner.criteria.rules import RELEVANT, Rules
from reasoner.criteria.syntax import Statement
from reasoner.engine.asp.refutations import Refutation, refutations
from reasoner.engine.engine import Engine
from reasoner.engine.promises import INVALID, promises_of
from reasoner.errors import LimitError, ReasonerError, Source
from reasoner.job import current_job
from reasoner.search.conjecture_files import read_conjectures
from reasoner.search.findings import AxiomReport, Counterexample, Disagreement, Finding, Scope
from reasoner.system.files import decode, read_bytes

# Gives the counterexamples on graphs of so many nodes.
Refuter = Callable[[int], Iterator[Counterexample]]


def _is_unstratified(statement: Statement, rules: Rules) -> bool:
    return not statement.definite or bool(
        statement.heads & (statement.negative | rules.slice(*statement.negative).reads)
    )


def require_stratified(rules: Rules) -> None:
    if not rules.stratified:
        raise ReasonerError(
            f"a search over graphs needs one answer set for each question, and the rules '{rules.name}' have "
            "choices, constraints, classical negation, or a loop through 'not' or an aggregate",
            "Rewrite them without. They can still be asked, or compared, on one model file.",
            next((statement.place for statement in rules.statements if _is_unstratified(statement, rules)), None),
        )


def _scope(criteria: list[Rules], nodes: int, where: Rules | None) -> Scope:
    if not isinstance(nodes, int) or nodes < 2:
        raise ReasonerError(f"a search cannot have {nodes!r} nodes", "Give a whole number from 2 up.")
    if nodes > limits.SEARCH_NODES:
        raise LimitError(
            f"a search takes at most {limits.SEARCH_NODES} nodes",
            "Each node more costs several times as much: try 7 or 8.",
        )
    for rules in criteria:
        require_stratified(rules)
    accepted = frozenset.intersection(*(promises_of(rules).accepts for rules in criteria))
    current_job().so_far.established = "Nothing was established."
    return Scope(accepted, any(INVALID in rules.defined for rules in criteria), where.name if where else None)


def _counterexample(refutation: Refutation, judges: dict[str, Rules]) -> Counterexample:
    findings = (
        Finding(refutation.statements[name].query, rules, refutation.statements[name].separated)
        for name, rules in judges.items()
    )
    return Counterexample(refutation.graph, tuple(findings))


def _require_some_graph(criteria: list[Rules], nodes: int, scope: Scope, where: Rules | None) -> None:
    """Otherwise a slip in the constraints would prove anything."""
    judges = {"premise": criteria[0], "conclusion": criteria[-1]}
    if where and not any(
        next(refutations("conjecture(nothing).", judges, size, scope.accepted, where), None)
        for size in scope.sizes(nodes)
    ):
        raise ReasonerError(
            f"no graph of up to {nodes} nodes satisfies '{where.name}'", "Loosen it, or search more nodes."
        )


def compare_on_all_graphs(first: Rules, second: Rules, nodes: int, implies: bool, where: Rules | None) -> Disagreement:
    scope, judges = _scope([first, second], nodes, where), {"premise": first, "conclusion": second}
    _require_some_graph([first, second], nodes, scope, where)
    for size in scope.sizes(nodes):
        current_job().report(f"searching graphs of {size} nodes")
        if found := next(
            refutations(f"conjecture({'implies' if implies else 'agrees'}).", judges, size, scope.accepted, where), None
        ):
            return Disagreement(first, second, implies, _counterexample(found, judges), scope, size)
        current_job().so_far.established = (
            f"Established only this: there is no counterexample on {scope.describe(size).replace('every', 'any', 1)}."
        )
    return Disagreement(first, second, implies, None, scope, nodes)


def check_axioms(rules: Rules, nodes: int, where: Rules | None, own: Sequence[Source]) -> AxiomReport:
    """With files of the user's `own` conjectures, it checks those alone."""
    scope, promises = _scope([rules], nodes, where), promises_of(rules)
    sources = own or [decode("axioms", read_bytes(SHIPPED / "tasks" / "axioms.dsep", shipped=True))]
    conjectures = [conjecture for source in sources for conjecture in read_conjectures(source, scope.accepted)]
    for name, count in Counter(conjecture.name for conjecture in conjectures).items():
        if count > 1:
            raise ReasonerError(f"two conjectures are called '{name}'", "Name each by a comment after its conclusion.")
    _require_some_graph([rules], nodes, scope, where)

    def refuter(facts: str, statements: Sequence[str]) -> Refuter:
        judges = dict.fromkeys(statements, rules)

        def examples(size: int) -> Iterator[Counterexample]:
            found = refutations(facts, judges, size, scope.accepted, where)
            return (
                _broken_relevance(found, rules)
                if "second" in judges
                else (_counterexample(one, judges) for one in found)
            )

        return examples

    refuters = {one.name: refuter(one.facts(), one.statement_names) for one in conjectures}
    if own:
        return AxiomReport(rules, scope, nodes, _smallest(refuters, nodes, scope), {}, are_the_users=True)
    if RELEVANT in rules.defined:
        refuters["relevant"] = refuter("conjecture(relevance).", ("premise", "second", "conclusion"))
    if promises.soft_ends_change_nothing:
        refuters["soft_ends_change_nothing"] = refuter("conjecture(soft_ends).", ("premise", "conclusion"))
    found = _smallest(refuters, nodes, scope)
    kept = {"symmetric": found["symmetry"]} if promises.symmetric else {}
    kept |= {name: found.pop(name) for name in ("relevant", "soft_ends_change_nothing") if name in found}
    if example := kept.get("soft_ends_change_nothing"):
        # No question may put soft evidence on its own ends, so only the question without it can be shown.
        kept["soft_ends_change_nothing"] = example._replace(findings=example.findings[:1])
    if found["symmetry"]:
        mirrored = [conjecture.mirrored() for conjecture in conjectures if conjecture.name != "symmetry"]
        found |= _smallest({one.name: refuter(one.facts(), one.statement_names) for one in mirrored}, nodes, scope)
    return AxiomReport(rules, scope, nodes, found, kept)


def _smallest(refuters: Mapping[str, Refuter], nodes: int, scope: Scope) -> dict[str, Counterexample | None]:
    found: dict[str, Counterexample | None] = dict.fromkeys(refuters)
    for size in scope.sizes(nodes):
        for name in [name for name in refuters if not found[name]]:
            current_job().report(f"checking {name} on graphs of {size} nodes")
            found[name] = next(refuters[name](size), None)
        verdicts = ", ".join(f"{name} {'fails' if example else 'holds'}" for name, example in found.items())
        current_job().so_far.established = f"Established only this, on {scope.describe(size)}: {verdicts}."
    return found


def _broken_relevance(candidates: Iterator[Refutation], rules: Rules) -> Iterator[Counterexample]:
    for graph, statements in candidates:
        engine, whole, base = Engine(graph, rules), statements["premise"].query, statements["second"].query
        added = [node for node in whole.given if node not in base.given]
        smaller = (part for size in range(len(added)) for part in combinations(added, size))
        if not any(engine.separated(base._replace(given=base.given + part)) for part in smaller):
            yield Counterexample(
                graph, (Finding(whole, rules, True), Finding(statements["conclusion"].query, rules, False))
            )
