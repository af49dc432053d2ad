"""Asks each question of a family in turn, for rules that may have several answer sets, or none.

One solve for all questions would ask whether some answer set fails to connect; separation needs all to.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from reasoner.criteria.rules import RELEVANT
from reasoner.engine.engine import Engine
from reasoner.engine.listing.family import Block, Family, Pattern, Row, subsets
from reasoner.engine.listing.one_solve import blocks_of
from reasoner.graph.graph import Nodes, Query


class OneByOne:
    def __init__(self, engine: Engine, family: Family) -> None:
        self.engine, self.family = engine, family

    def count(self, row: Row) -> int:
        return sum(block.size for block in self.blocks(row))

    def blocks(self, row: Row) -> Iterator[Block]:
        for targets in row.targets:
            yield from blocks_of(row.sources, targets, self.sets(row.sources, targets))

    def patterns(self, row: Row) -> Iterator[Pattern]:
        for targets in row.targets:
            yield from (Pattern(row.sources, targets, held, (), None) for held in self.sets(row.sources, targets))

    def sets(self, sources: Nodes, targets: Nodes) -> Iterator[Nodes]:
        base = Query(sources, targets, self.family.always, self.family.soft)
        candidates = self.family.candidates_for(sources, targets)
        if self.family.minimal:
            return self._minimal(base, candidates)
        return (added for added in subsets(candidates, self.family.most) if self._separates(base, added))

    def _separates(self, base: Query, added: Nodes) -> bool:
        return self.engine.separated(base._replace(given=base.given + added))

    def _minimal(self, base: Query, candidates: Sequence[int]) -> Iterator[Nodes]:
        if relevant := self.engine.derive(base, RELEVANT)["relevant"]:
            candidates = [node for node in candidates if (node,) in relevant]
        found: list[set[int]] = []
        for size in range(1 + (len(candidates) if self.family.most is None else self.family.most)):
            untried = False
            for added in combinations(candidates, size):
                if not any(smaller.issubset(added) for smaller in found):
                    untried = True
                    if self._separates(base, added):
                        found.append(set(added))
                        yield added
            if not untried:
                return
