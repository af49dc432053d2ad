"""A whole family of questions, row by row: its count, its separated members, and the limit on their number."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from reasoner import limits
from reasoner.engine import policy
from reasoner.engine.engine import Engine
from reasoner.engine.listing.evaluation import Evaluation
from reasoner.engine.listing.family import Block, DiagramLimit, Family, Pattern, Row, refuse_length
from reasoner.engine.listing.separators import MinimalSets
from reasoner.errors import LimitError
from reasoner.graph.graph import EVERYTHING, Nodes, Query
from reasoner.job import Job, Workers, current_job
from reasoner.system.parallel import in_parallel

# A refusal gives the exact count if that takes no longer than this.
_COUNTING_SECONDS = 3.0
# A worker gives up on a row whose blocks pass this size. The caller then lists it lazily itself.
_ROW_BYTES, _BLOCK_BYTES, _SET_BYTES = 2**24, 200, 100


def _row_blocks(evaluation: Evaluation, number: int) -> list[Block] | None:
    blocks, size = [], 0
    for block in evaluation.blocks(evaluation.family.row(number)):
        blocks.append(block)
        size += _BLOCK_BYTES + (_SET_BYTES * block.size if block.explicit else block.chosen.bit_length() // 8)
        if size > _ROW_BYTES:
            return None
    return blocks


@dataclass(frozen=True)
class Listing:
    engine: Engine
    family: Family
    workers: Workers | None
    # The job of the call that asked for the listing, which may be read long after.
    job: Job

    @staticmethod
    def of(
        engine: Engine,
        query: Query = EVERYTHING,
        among: Nodes | None = None,
        most: int | None = None,
        minimal: bool = False,
        workers: Workers | None = None,
    ) -> "Listing":
        """The questions that add to the query's evidence; an empty side stands for each node in turn."""
        symmetric = engine.check(query.soft).symmetric
        family, job = Family.of(engine.graph, query, among, most, minimal, symmetric), current_job()
        return Listing(engine, family, workers or job.workers, job)

    def _rows(self, doing: str) -> Iterator[Row]:
        for number in range(self.family.row_count):
            self.job.report(f"{doing}: source {number + 1:,} of {self.family.row_count:,}")
            yield self.family.row(number)

    def _counts(self, evaluation: Evaluation, workers: Workers | None) -> Iterator[int]:
        if not self.engine.determinate and not self.family.minimal and self.family.size_bound() > limits.LISTED_LINES:
            raise LimitError(
                f"rules with choices or constraints are asked each question in turn, and there are more than "
                f"{limits.LISTED_LINES:,}",
                "Ask about fewer sets, with --minimal or --max-given K, or list the first with --limit N.",
            )
        steps = evaluation.counting_steps
        unit = "source" if steps == self.family.row_count else "step"
        counts = in_parallel(evaluation, Evaluation.count, steps, workers)
        for step in range(steps):
            self.job.report(f"counting: {unit} {step + 1:,} of {steps:,}")
            count = next(counts)
            yield evaluation.count(step) if count is None else count

    def count(self) -> int:
        return sum(self._counts(Evaluation(self.engine, self.family), self.workers))

    def blocks(self, is_bounded: bool = False) -> Iterator[Block]:
        """With `is_bounded`, the minimal sets of one pair end in a refusal if they pass the stated limit."""
        family = self.family
        if not (family.minimal and family.sources and family.targets):
            return self.job.lazily(self._blocks())
        query = Query(family.sources, family.targets, family.always, family.soft)
        found = MinimalSets(self.engine, query, family.candidates, family.most)
        sets = found.first(None) if is_bounded else found
        return self.job.lazily(Block.of(family.sources, family.targets, [members]) for members in sets)

    def _blocks(self) -> Iterator[Block]:
        evaluation = Evaluation(self.engine, self.family)
        from_workers = in_parallel(evaluation, _row_blocks, self.family.row_count, self.workers)
        for row, blocks in zip(self._rows("listing"), from_workers, strict=True):
            yield from evaluation.blocks(row) if blocks is None else blocks

    def patterns(self) -> Iterator[Pattern]:
        evaluation = Evaluation(self.engine, self.family)
        for row in self._rows("listing"):
            yield from evaluation.patterns(row)

    def check_length(self) -> None:
        """Refuse a list that is too long, before any of it is written. A minimal one cannot be sized ahead."""
        if self.family.minimal or self.family.size_bound() <= limits.LISTED_LINES:
            return
        evaluation = Evaluation(self.engine, self.family, policy.TRIAL_DIAGRAM_NODES)
        if self.engine.solver_only and self.engine.determinate:
            self._check_total(self._pattern_sizes(evaluation), 0)
            return
        try:
            self._check_total(self._counts(evaluation, None), _COUNTING_SECONDS)
        except DiagramLimit:
            self._check_total(self._pattern_sizes(evaluation), 0)

    def check_pattern_count(self) -> None:
        """Refuse patterns that the diagrams cannot give, or that are too many."""
        if not self.engine.solver_only and self.family.size_bound() > limits.LISTED_LINES:
            evaluation = Evaluation(self.engine, self.family, policy.TRIAL_DIAGRAM_NODES * 4)
            try:
                self._check_total(map(evaluation.pattern_bound, self._rows("counting")), 0)
            except DiagramLimit as error:
                raise DiagramLimit(error.cause, f"{error.mend} --limit N gives the first patterns.") from None

    def _pattern_sizes(self, evaluation: Evaluation) -> Iterator[int]:
        return (pattern.size for row in self._rows("counting") for pattern in evaluation.solver.patterns(row))

    @staticmethod
    def _check_total(sizes: Iterator[int], patience: float) -> None:
        deadline, total = time.monotonic() + patience, 0
        for size in sizes:
            total += size
            if total > limits.LISTED_LINES and time.monotonic() >= deadline:
                refuse_length()
        if total > limits.LISTED_LINES:
            refuse_length(total)
