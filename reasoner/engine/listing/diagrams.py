"""All conditioning sets at once: the circuit over binary decision diagrams, with a variable for each candidate."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from oxidd.bcdd import BCDDFunction
from oxidd.util import BooleanOperator, DDMemoryError

from reasoner import limits
from reasoner.engine.circuit.compiler import Circuit
from reasoner.engine.listing.bits import columns
from reasoner.engine.listing.family import Block, DiagramLimit, Family, Pattern, Row, Subsets
from reasoner.engine.listing.fixpoint import Fixpoint
from reasoner.engine.listing.managers import Manager, shared_manager
from reasoner.engine.listing.variable_order import VariableOrder
from reasoner.graph.graph import Nodes

# A block holds the sets that agree on all but the first few candidates.
_BLOCK_CANDIDATES = 12
_REMEMBERED = 2**14


class Diagrams:
    def __init__(self, order: VariableOrder, circuit: Circuit, family: Family, capacity: int, shared: bool) -> None:
        """With `shared`, other jobs may use the same manager, and their nodes count against the capacity."""
        self.family = family
        variables, candidates = len(family.candidates), set(family.candidates)
        self.order = [node for node in order.nodes if node in candidates]
        if order.is_tangled and variables > limits.DIAGRAM_SAFE_VARIABLES and family.most is None:
            capacity //= limits.DIAGRAM_TANGLED_DIVISOR  # Worth a try, but not a long wait.
        # The cache is resident from the start, so a small job gets a small one.
        cache = 2 ** min(max(14, variables // 2 + 2), 20 if variables < 80 else 22)
        self.manager = shared_manager(capacity, cache) if shared else Manager(capacity, cache)
        self.true, self.false = self.manager.true, self.manager.false
        with self._within_capacity():
            self.holding = dict(zip(self.order, self.manager.variables(variables), strict=True))
            self.fixpoint = Fixpoint(circuit, family, self.true, self.holding, self._small_enough())

    @contextmanager
    def _within_capacity(self) -> Iterator[None]:
        try:
            yield
        except DDMemoryError:
            raise DiagramLimit.past(f"{self.manager.capacity:,} decision-diagram nodes") from None

    def _small_enough(self) -> BCDDFunction:
        if self.family.most is None:
            return self.true
        at_most = [self.true] * (self.family.most + 1)
        for node in reversed(self.order):
            at_most = list(map(self.holding[node].ite, [self.false, *at_most], at_most))
        return at_most[-1]

    def _separating(self, row: Row) -> list[tuple[Nodes, BCDDFunction]]:
        self.manager.collect_garbage_if_due()
        with self._within_capacity():
            return [(targets, sets) for targets, sets in self.fixpoint.separating(row) if sets != self.false]

    def count(self, row: Row) -> int:
        return sum(sets.sat_count(len(self.order)) for _, sets in self._separating(row))

    def path_count(self, row: Row) -> int:
        counts = {self.true: 1, self.false: 0}
        roots = [sets for _, sets in self._separating(row)]
        pending = roots.copy()
        while pending:
            branches = () if pending[-1] in counts else pending[-1].cofactors() or ()
            if missing := [branch for branch in branches if branch not in counts]:
                pending += missing
            else:
                counts.setdefault(pending.pop(), sum(counts[branch] for branch in branches))
        return sum(counts[root] for root in roots)

    def patterns(self, row: Row, most: int | None) -> Iterator[Pattern]:
        """A pattern for each path of the diagram, cut down to sets of at most `most` nodes."""
        for targets, sets in self._separating(row):
            paths: list[tuple[BCDDFunction, Nodes, Nodes]] = [(sets, (), ())]
            while paths:
                rest, present, absent = paths.pop()
                level, branches = rest.node_level(), rest.cofactors()
                if level is not None and branches is not None:
                    node = self.order[level]
                    if len(present) != most:
                        paths.append((branches[0], (*present, node), absent))
                    paths.append((branches[1], present, (*absent, node)))
                elif rest == self.true:
                    free = self.holding.keys() - {*present, *absent}
                    yield Pattern.of(row.sources, targets, tuple(sorted(present)), tuple(sorted(free)), most)

    def blocks(self, row: Row) -> Iterator[Block]:
        """Splits on the later candidates, from the last down, and spells out the first few as bits."""
        early = Subsets(self.family.candidates[:_BLOCK_CANDIDATES], None)
        late = self.family.candidates[_BLOCK_CANDIDATES:]
        column, every = columns(early), (1 << (1 << len(early.members))) - 1
        known_bits = {self.true: every, self.false: 0}

        @lru_cache(_REMEMBERED)
        def split(sets: BCDDFunction, node: int) -> tuple[BCDDFunction, BCDDFunction]:
            variable = self.holding[node]
            holding = sets.apply_exists(BooleanOperator.AND, variable, variable)
            return holding, sets.apply_exists(BooleanOperator.AND, ~variable, variable)

        with self._within_capacity():
            for targets, sets in self._separating(row):
                pending: list[tuple[BCDDFunction, int, Nodes]] = [(sets, len(late), ())]
                while pending:
                    rest, undecided, tail = pending.pop()
                    if not undecided:
                        if len(known_bits) > _REMEMBERED:
                            known_bits = {self.true: every, self.false: 0}
                        yield Block(row.sources, targets, early, self._bits(rest, column, known_bits), tail)
                        continue
                    node = late[undecided - 1]
                    for branch, longer in zip(split(rest, node), ((node, *tail), tail), strict=True):
                        if branch != self.false:
                            pending.append((branch, undecided - 1, longer))

    def _bits(self, sets: BCDDFunction, column: dict[int, int], known: dict[BCDDFunction, int]) -> int:
        """A diagram over the early candidates, as a bit for each set."""
        found = known.get(sets)
        if found is None:
            level, branches = sets.node_level(), sets.cofactors()
            assert level is not None and branches is not None
            holding, without = (self._bits(branch, column, known) for branch in branches)
            found = known[sets] = without ^ (column[self.order[level]] & (holding ^ without))
        return found
