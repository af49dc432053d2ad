"""What to change: single edits, ranked by how many rejected statements the rules no longer imply after each."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, islice
from math import inf
from typing import NamedTuple

from reasoner.data.check import Check, Finding, severity
from reasoner.data.statements import implications
from reasoner.data.testing import outcomes_of
from reasoner.engine.engine import Engine
from reasoner.engine.loop import PackedQuestions
from reasoner.errors import LimitError, Stopped
from reasoner.graph.graph import SYMMETRIC, Edge, Graph, Query, reachable
from reasoner.job import current_job

ADD, REVERSE = "add", "reverse"

# The search is cut to this many edits, and to this many questions about them. Rules that are not local are ground
# for each edit, which takes far longer.
_MOST_EDITS, _MOST_EDITS_IF_GROUND, _MOST_QUESTIONS, _LEAST_EDITS = 3_000, 300, 1_000_000, 30
# The best few are checked against the data in full, unless a check has more statements, or statements times rows.
_SHORT_LIST, _SHORT_LISTED_REVERSALS = 6, 3
_RECHECKED_STATEMENTS, _RECHECKED_CELLS = 3_000, 20_000_000


class Edit(NamedTuple):
    action: str
    # The edge that the edited graph has, and this one has not.
    edge: Edge
    resolves: int = 0
    # How many statements a check of the edited model rejects; None if that was not tried.
    remaining: int | None = None

    def applied_to(self, graph: Graph) -> Graph:
        a, _, b = self.edge
        kept = graph.without_edges({(b, "->", a)}) if self.action == REVERSE else graph
        edited = replace(kept, edges={**kept.edges, self.edge: None})
        edited.numbers = graph.numbers
        return edited


class Ranking(NamedTuple):
    edits: list[Edit]
    tried: int
    is_exhaustive: bool


def rank_edits(check: Check) -> Ranking:
    if not check.rejected:
        return Ranking([], 0, True)
    most = _MOST_EDITS if check.engine.local_criterion else _MOST_EDITS_IF_GROUND
    evidence, job = _evidence(check), current_job()
    candidates = _candidates(check, evidence)
    tried = list(islice(candidates, max(min(most, _MOST_QUESTIONS // len(check.rejected)), _LEAST_EDITS)))
    check.engine.expect(len(tried) * len(check.rejected))
    rejected, useful = _Statements(check.rejected), []
    for number, edit in enumerate(tried, 1):
        job.report(f"looking for a change: edit {number:,} of {len(tried):,}")
        if (engine := _engine_after(edit, check.engine)) and (resolves := rejected.count_not_implied(engine)):
            useful.append(edit._replace(resolves=resolves))
    # The sort is stable, and the candidates come in the order of the evidence about their own two nodes.
    useful.sort(key=lambda edit: -edit.resolves)
    return Ranking(_with_best_compared(useful, check, evidence), len(tried), next(candidates, None) is None)


def _evidence(check: Check) -> dict[frozenset[int], tuple[float, float]]:
    """For each pair, its least severe test. If the two were truly joined, even that one should fail."""
    return {frozenset(finding.statement[:2]): severity(finding.outcome) for finding in check.findings}


def _candidates(check: Check, evidence: dict[frozenset[int], tuple[float, float]]) -> Iterator[Edit]:
    """The most promising first: pairs with a rejected statement, then reversals, then all other pairs."""
    graph, accepts = check.graph, check.engine.check().accepts
    arrows = sorted(graph.arrows_used | {"->"} | ({"<->"} if "bidirected" in accepts else set()))
    descendants: dict[int, set[int]] = {}

    def closes_a_cycle(a: int, b: int) -> bool:
        if b not in descendants:
            descendants[b] = reachable([b], graph.children)
        return a in descendants[b]

    def additions(pair: frozenset[int]) -> Iterator[Edit]:
        first, second = sorted(pair)
        for arrow in arrows:
            for a, b in [(first, second)] if arrow in SYMMETRIC else [(first, second), (second, first)]:
                is_barred = arrow == "->" and "cycles" not in accepts and closes_a_cycle(a, b)
                if not is_barred and not graph.find_edge(a, arrow, b):
                    yield Edit(ADD, (a, arrow, b))

    suspects = {frozenset(finding.statement[:2]) for finding in check.rejected}
    by_evidence = sorted(evidence, key=evidence.__getitem__)
    yield from chain.from_iterable(additions(pair) for pair in by_evidence if pair in suspects)
    for a, arrow, b in graph.edges:
        if arrow == "->" and (b, arrow, a) not in graph.edges:
            yield Edit(REVERSE, (b, arrow, a))
    untested = (pair for pair in map(frozenset, combinations(range(len(graph.labels)), 2)) if pair not in evidence)
    others = chain(untested, (pair for pair in by_evidence if pair not in suspects))
    yield from chain.from_iterable(map(additions, others))


def _engine_after(edit: Edit, engine: Engine) -> Engine | None:
    """None if the rules do not accept the edited graph."""
    edited = Engine(edit.applied_to(engine.graph), engine.rules, engine.solver_only)
    return edited if edited.is_valid else None


class _Statements:
    """Statements that are asked of many edited graphs, and so are packed once."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self._queries = [Query((x,), (y,), given) for (x, y, given), *_ in findings]
        self._packed = PackedQuestions(self._queries)

    def count_not_implied(self, engine: Engine) -> int:
        loop = engine.expect(len(self._queries))
        verdicts = loop.verdicts(self._packed) if loop and self._queries else None
        return (verdicts or list(map(engine.separated, self._queries))).count(False)


def _with_best_compared(
    edits: list[Edit], check: Check, evidence: dict[frozenset[int], tuple[float, float]]
) -> list[Edit]:
    """An edit brings new implications, and takes away some that passed. That tells the best few apart."""
    if not edits:
        return edits
    least = edits[:_SHORT_LIST][-1].resolves
    reversals = [edit for edit in edits[_SHORT_LIST:] if edit.action == REVERSE and edit.resolves >= least]
    short_list = edits[:_SHORT_LIST] + reversals[:_SHORT_LISTED_REVERSALS]
    passed = _Statements(finding for finding in check.findings if not finding.rejected)
    keys: dict[Edit, tuple[int, float, bool, tuple[float, float], int]] = {}
    for edit in short_list:
        current_job().report(f"checking the best changes: {len(keys) + 1} of {len(short_list)}")
        engine = Engine(edit.applied_to(check.graph), check.engine.rules, check.engine.solver_only)
        remaining = _rejections(engine, check)
        # A reversal that fits as well as a new edge does is the simpler model.
        is_simpler = edit.action == REVERSE and remaining is not None
        keys[edit._replace(remaining=remaining)] = (
            -edit.resolves,
            inf if remaining is None else remaining,
            not is_simpler,
            evidence.get(frozenset(edit.edge[::2]), (inf, inf)),
            passed.count_not_implied(engine),
        )
    return sorted(keys, key=keys.__getitem__) + [edit for edit in edits if edit not in short_list]


def _rejections(engine: Engine, check: Check) -> int | None:
    known, settings = check.outcomes, check.settings
    if len(known) > _RECHECKED_STATEMENTS or len(known) * check.row_count > _RECHECKED_CELLS:
        return None
    try:
        statements = implications(engine, settings.max_given, settings.basis)
    except Stopped:
        raise
    except LimitError:
        return None
    new = outcomes_of([one for one in statements if one not in known], check.columns, settings.method)
    outcomes = {one: known[one] if one in known else new[one] for one in statements}
    return len(Check(engine, settings, check.columns, outcomes).rejected)
