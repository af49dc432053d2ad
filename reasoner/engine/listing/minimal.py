"""Minimal separators, found by clingo as subset-minimal answer sets."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

import clingo

from reasoner.criteria.rules import RELEVANT, Rules, task
from reasoner.engine import policy
from reasoner.engine.asp.grounding import Grounding
from reasoner.engine.listing.family import Block, Family, Row, select
from reasoner.engine.listing.one_solve import blocks_of, ground_family
from reasoner.graph.graph import Graph, Nodes

_WORD_BITS = 30

_ByTarget = defaultdict[int, list[Nodes]]


def _smallest_first(sets: list[Nodes]) -> list[Nodes]:
    return sorted(sorted(sets), key=len)


class Minimal:
    def __init__(self, graph: Graph, rules: Rules, family: Family) -> None:
        self.graph, self.rules, self.family = graph, rules, family
        self.grounding = self._ground(family)
        # A solve for a whole row is faster than one for each pair, and is tried while rows stay small.
        self.last_row_size = 0 if len(graph.labels) <= policy.WHOLE_ROW_NODES else policy.MINIMAL_SETS_AT_ONCE

    def _ground(self, family: Family) -> Grounding:
        parts = [self.rules.slice(RELEVANT, prefix="base_"), task("minimal")]
        options = ["--enum-mode=domRec", "--models=0", "--opt-mode=enum"]
        return ground_family(self.graph, self.rules, family, parts, "", options)

    def count(self, row: Row) -> int:
        return sum(block.size for block in self.blocks(row))

    def blocks(self, row: Row) -> Iterator[Block]:
        """Tries one solve for the whole row, then one for each pair, and then one for each size of a pair's sets."""
        at_once = policy.MINIMAL_SETS_AT_ONCE
        of_row = self._solve(self.grounding, row, at_once) if self.last_row_size < at_once // 2 else None
        row_size = 0
        for targets in row.targets:
            found = of_row
            if found is None:
                found = self._solve(self.grounding, Row(row.sources, [targets]), at_once)
            if found is None:
                row_size += at_once
                yield from blocks_of(row.sources, targets, self._size_by_size(row.sources, targets))
            elif sets := found[targets[0]]:
                row_size += len(sets)
                yield Block.of(row.sources, targets, _smallest_first(sets))
        self.last_row_size = row_size

    def _size_by_size(self, sources: Nodes, targets: Nodes) -> Iterator[Nodes]:
        pair, listed = Row(sources, [targets]), 0
        candidates = tuple(node for node in self.family.candidates if node not in sources + targets)
        family = replace(self.family, sources=sources, targets=targets, endpoints=(), candidates=candidates)
        for size in count():
            up_to_size = self._solve(self._ground(replace(family, most=size)), pair, None) or defaultdict(list)
            new_sets = _smallest_first(up_to_size[targets[0]])[listed:]
            yield from new_sets
            listed += len(new_sets)
            if size == self.family.most:
                return
            # A size without sets may be a gap, so ask whether there are more sets in all than have been listed.
            if not new_sets and self._solve(self.grounding, pair, listed) is not None:
                return

    def _solve(self, grounding: Grounding, row: Row, most_sets: int | None) -> _ByTarget | None:
        """The row's minimal separators by (first) target; None if there are more than `most_sets`."""
        # An answer set's costs spell its target and its nodes. They are far quicker to read than its atoms.
        costs: list[list[int]] = []
        priorities: list[int] = []

        def read(model: clingo.Model) -> bool:
            if not costs:
                priorities.extend(model.priority)
            costs.append(model.cost)
            return most_sets is None or len(costs) <= most_sets

        # In a small graph models come so fast that their callbacks are enough to let Ctrl-C in.
        quick = len(self.graph.labels) <= policy.WHOLE_ROW_NODES
        grounding.solve(self._assumptions(grounding, row), read, quick)
        if most_sets is not None and len(costs) > most_sets:
            return None
        found: _ByTarget = defaultdict(list)
        # Each priority from 0 up is one word of bits. The last cost, of priority -1, is the target.
        words = [(index, priority) for index, priority in enumerate(priorities) if priority >= 0][::-1]
        for cost in costs:
            nodes: Nodes = ()
            for index, priority in words:
                if cost[index]:
                    nodes += _word(cost[index], priority)
            target = cost[-1] if len(row.targets) > 1 else row.targets[0][0]
            found[target].append(nodes)
        return found

    def _assumptions(self, grounding: Grounding, row: Row) -> list[int] | None:
        """The row's source, and any one of its targets."""
        if len(row.targets) == 1:
            targets = [("c_target", row.targets[0][0], True)]
        else:
            wanted = {targets[0] for targets in row.targets}
            targets = [("c_target", node, False) for node in self.family.endpoints if node not in wanted]
        return grounding.assuming(("c_source", row.sources[0], True), *targets)


@lru_cache(maxsize=2**14)
def _word(bits: int, number: int) -> Nodes:
    """The nodes in one word of a model's costs, as rules/tasks/minimal.lp spells them."""
    return tuple(select(range(_WORD_BITS * number, _WORD_BITS * (number + 1)), bits))
