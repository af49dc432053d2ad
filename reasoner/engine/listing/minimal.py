"""Minimal separators, found by clingo as subset-minimal answer sets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import clingo

from reasoner.criteria.rules import RELEVANT, Rules, task
from reasoner.engine import policy
from reasoner.engine.asp.grounding import Grounding
from reasoner.engine.listing.family import Block, Family, Row, select
from reasoner.engine.listing.one_solve import blocks_of, ground_family
from reasoner.engine.listing.picks import FEWEST_FIRST, Picks
from reasoner.graph.graph import Graph, Nodes

_WORD_BITS = 30

_ByTarget = defaultdict[int, list[Nodes]]


def _smallest_first(sets: list[Nodes]) -> list[Nodes]:
    return sorted(sorted(sets), key=len)


def _ground(graph: Graph, rules: Rules, family: Family, name: str, options: Sequence[str]) -> Grounding:
    return ground_family(graph, rules, family, [rules.slice(RELEVANT, prefix="base_"), task(name)], "", options)


def size_by_size(graph: Graph, rules: Rules, pair: Family) -> Iterator[Nodes]:
    """The sets of a pair that has too many to wait for, each as it is found. Within a size, the solver orders them."""
    picks = Picks(_ground(graph, rules, pair, "smallest", FEWEST_FIRST))
    listed, known_to_pass = 0, policy.MINIMAL_SETS_AT_ONCE
    while True:
        listed_before = listed
        for members in picks.of_next_size():
            listed += 1
            yield members
        if listed == listed_before:
            return
        if listed > known_to_pass:
            # Showing this way that no set is left can take far longer than finding them all again at once.
            known_to_pass = 4 * listed
            if every := Minimal(graph, rules, pair).at_once(pair.sources, pair.targets, known_to_pass):
                yield from every[listed:]
                return


class Minimal:
    def __init__(self, graph: Graph, rules: Rules, family: Family) -> None:
        self.graph, self.rules, self.family = graph, rules, family
        options = ["--enum-mode=domRec", "--models=0", "--opt-mode=enum"]
        self.grounding = _ground(graph, rules, family, "minimal", options)
        # A solve for a whole row is faster than one for each pair, and is tried while rows stay small.
        self.last_row_size = 0 if len(graph.labels) <= policy.WHOLE_ROW_NODES else policy.MINIMAL_SETS_AT_ONCE

    def count(self, row: Row) -> int:
        return sum(block.size for block in self.blocks(row))

    def blocks(self, row: Row) -> Iterator[Block]:
        """Tries one solve for the whole row, then one for each pair, and then one for each size of a pair's sets."""
        at_once = policy.MINIMAL_SETS_AT_ONCE
        of_row = self._solve(row, at_once) if self.last_row_size < at_once // 2 else None
        row_size = 0
        for targets in row.targets:
            sets = (
                self.at_once(row.sources, targets, at_once) if of_row is None else _smallest_first(of_row[targets[0]])
            )
            row_size += at_once if sets is None else len(sets)
            if sets is None:
                candidates = self.family.candidates_for(row.sources, targets)
                pair = replace(self.family, sources=row.sources, targets=targets, endpoints=(), candidates=candidates)
                yield from blocks_of(row.sources, targets, size_by_size(self.graph, self.rules, pair))
            elif sets:
                yield Block.of(row.sources, targets, sets)
        self.last_row_size = row_size

    def at_once(self, sources: Nodes, targets: Nodes, most_sets: int) -> list[Nodes] | None:
        """One pair's sets, in order; None if there are more than `most_sets`."""
        found = self._solve(Row(sources, [targets]), most_sets)
        return None if found is None else _smallest_first(found[targets[0]])

    def _solve(self, row: Row, most_sets: int) -> _ByTarget | None:
        """The row's minimal separators by (first) target; None if there are more than `most_sets`."""
        # An answer set's costs spell its target and its nodes. They are far quicker to read than its atoms.
        costs: list[list[int]] = []
        priorities: list[int] = []

        def read(model: clingo.Model) -> bool:
            if not costs:
                priorities.extend(model.priority)
            costs.append(model.cost)
            return len(costs) <= most_sets

        # In a small graph models come so fast that their callbacks are enough to let Ctrl-C in.
        quick = len(self.graph.labels) <= policy.WHOLE_ROW_NODES
        self.grounding.solve(self._assumptions(row), read, quick)
        if len(costs) > most_sets:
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

    def _assumptions(self, row: Row) -> list[int] | None:
        """The row's source, and any one of its targets."""
        if len(row.targets) == 1:
            targets = [("c_target", row.targets[0][0], True)]
        else:
            wanted = {targets[0] for targets in row.targets}
            targets = [("c_target", node, False) for node in self.family.endpoints if node not in wanted]
        return self.grounding.assuming(("c_source", row.sources[0], True), *targets)


@lru_cache(maxsize=2**14)
def _word(bits: int, number: int) -> Nodes:
    """The nodes in one word of a model's costs, as rules/tasks/minimal.lp spells them."""
    return tuple(select(range(_WORD_BITS * number, _WORD_BITS * (number + 1)), bits))
