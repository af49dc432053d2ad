"""Chooses the evaluator for a family of questions, from its size and the work done so far."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from reasoner import limits
from reasoner.engine import policy
from reasoner.engine.circuit.compiler import Circuit
from reasoner.engine.engine import Engine
from reasoner.engine.listing.bits import Bits
from reasoner.engine.listing.family import Block, DiagramLimit, Family, Pattern, Row, subset_count
from reasoner.engine.listing.minimal import Minimal
from reasoner.engine.listing.one_by_one import OneByOne
from reasoner.engine.listing.one_solve import OneSolve
from reasoner.engine.listing.variable_order import VariableOrder, variable_order

if TYPE_CHECKING:
    from reasoner.engine.listing.diagrams import Diagrams


class Evaluation:
    def __init__(self, engine: Engine, family: Family, capacity: int | None = None) -> None:
        self.engine, self.family, self.capacity = engine, family, capacity
        self._diagrams: Diagrams | None = None
        self._diagrams_failed = False
        self._lines = 0
        self._chunk: tuple[range, Bits] | None = None

    def __reduce__(self) -> tuple[type["Evaluation"], tuple[Engine, Family, int | None]]:
        """A worker builds its own evaluators."""
        return Evaluation, (self.engine, self.family, self.capacity)

    @cached_property
    def _circuit(self) -> Circuit | None:
        return None if self.engine.solver_only or self.family.minimal else self.engine.circuit

    @cached_property
    def _variable_order(self) -> VariableOrder:
        return variable_order(self.engine.graph)

    @cached_property
    def solver(self) -> OneSolve | OneByOne:
        if self.engine.determinate:
            return OneSolve(self.engine.graph, self.engine.rules, self.family)
        return OneByOne(self.engine, self.family)

    @cached_property
    def _evaluator(self) -> Bits | Minimal | OneSolve | OneByOne | None:
        """The evaluator that can do the whole job; None if it calls for diagrams."""
        family = self.family
        if family.minimal and self.engine.determinate:
            return Minimal(self.engine.graph, self.engine.rules, family)
        if self._circuit is None:
            return self.solver
        most_sets = policy.ALL_SETS_AS_BITS if family.most is None else policy.SMALL_SETS_AS_BITS
        sets = subset_count(len(family.candidates), family.most)
        if sets <= min(most_sets, policy.BITS_IN_ALL_ATOMS // len(self._circuit.levels)):
            return Bits(self._circuit, family)
        return None

    def _diagrams_of(self, family: Family, capacity: int, shared: bool = False) -> "Diagrams":
        from reasoner.engine.listing.diagrams import Diagrams

        if self._diagrams is None:
            assert self._circuit is not None
            if len(family.candidates) > limits.DIAGRAM_VARIABLES:
                raise DiagramLimit.past(f"{limits.DIAGRAM_VARIABLES:,} variables")
            capacity = min(self.capacity or capacity, limits.DIAGRAM_NODES)
            self._diagrams = Diagrams(self._variable_order, self._circuit, family, capacity, shared)
        return self._diagrams

    @cached_property
    def _chunks(self) -> list[range]:
        """The chunks in which to count the sets as bits; none, if they are better counted all together."""
        sets = subset_count(len(self.family.candidates), self.family.most)
        if self._circuit is None or self.family.most is None or sets > policy.SMALL_SETS_AS_BITS_IF_TANGLED:
            return []
        size = min(policy.SETS_IN_A_CHUNK, policy.BITS_IN_ALL_ATOMS // len(self._circuit.levels))
        if sets <= size or (sets > policy.SMALL_SETS_AS_BITS and not self._variable_order.is_tangled):
            return []
        return [range(start, min(start + size, sets)) for start in range(0, sets, size)]

    @property
    def counting_steps(self) -> int:
        """A count goes through the rows once for each chunk."""
        return self.family.row_count * max(len(self._chunks), 1)

    def count(self, step: int) -> int:
        chunk, number = divmod(step, self.family.row_count)
        row = self.family.row(number)
        if self._chunks:
            return self._bits_of(self._chunks[chunk]).count(row)
        return (self._evaluator or self._diagrams_of(self.family, limits.DIAGRAM_NODES)).count(row)

    def _bits_of(self, chunk: range) -> Bits:
        if self._chunk is None or self._chunk[0] != chunk:
            assert self._circuit is not None
            self._chunk = chunk, Bits(self._circuit, self.family, chunk)
        return self._chunk[1]

    def blocks(self, row: Row) -> Iterator[Block]:
        """Every evaluator lists in the same order, so one can take over from another in mid-row."""
        if self._evaluator:
            yield from self._evaluator.blocks(row)
            return
        diagrams_will_fit = len(self.family.candidates) <= limits.DIAGRAM_SAFE_VARIABLES
        lines_before_row = self._lines

        def rest_of_row(blocks: Iterator[Block]) -> Iterator[Block]:
            return self._skipping(self._lines - lines_before_row, blocks)

        if not diagrams_will_fit and not self._diagrams_failed and self._lines < policy.LINES_BEFORE_DIAGRAMS:
            for block in rest_of_row(self.solver.blocks(row)):
                yield block
                if self._lines >= policy.LINES_BEFORE_DIAGRAMS:
                    break
            else:
                return  # The row ended before diagrams were worth trying.
        if not self._diagrams_failed:
            capacity = limits.DIAGRAM_NODES if diagrams_will_fit else policy.TRIAL_DIAGRAM_NODES
            try:
                # A caller may keep many listings open, and one that runs out of nodes still has the solver.
                yield from rest_of_row(self._diagrams_of(self.family, capacity, shared=True).blocks(row))
                return
            except DiagramLimit:
                self._diagrams, self._diagrams_failed = None, True
        yield from rest_of_row(self.solver.blocks(row))

    def _skipping(self, lines_to_skip: int, blocks: Iterator[Block]) -> Iterator[Block]:
        """The blocks without their first lines, which another evaluator has listed."""
        for block in blocks:
            size = block.size
            if lines_to_skip >= size:
                lines_to_skip -= size
                continue
            self._lines += size - lines_to_skip
            if lines_to_skip:
                _, block = block.split(lines_to_skip)
                lines_to_skip = 0
            yield block

    def _pattern_diagrams(self) -> "Diagrams":
        # A bound on the size would cut the diagram's paths into slivers, so the patterns carry it instead.
        return self._diagrams_of(replace(self.family, most=None), limits.DIAGRAM_NODES)

    def pattern_bound(self, row: Row) -> int:
        """How many patterns the row has, if no bound on the size of a set removes any."""
        if self._circuit is None:
            return self.family.size_bound()
        return self._pattern_diagrams().path_count(row) if self.family.most is None else 0

    def patterns(self, row: Row) -> Iterator[Pattern]:
        if self._circuit is not None and not self._diagrams_failed:
            try:
                yield from self._pattern_diagrams().patterns(row, self.family.most)
                return
            except DiagramLimit:
                self._diagrams, self._diagrams_failed = None, True
        yield from self.solver.patterns(row)
