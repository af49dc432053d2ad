"""The separated questions of a family, found by clingo's solver in one grounding."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import cast

import clingo

from reasoner.criteria.rules import CONNECTED, Part, Rules, task
from reasoner.engine.asp.facts import node_facts, node_term, read_term
from reasoner.engine.asp.grounding import HIGHEST_RANK, Grounding
from reasoner.engine.listing.family import Block, Family, Pattern, Row
from reasoner.graph.graph import Graph, Nodes

_LARGEST_BLOCK = 1024


def ground_family(
    graph: Graph, rules: Rules, family: Family, parts: Sequence[Part], facts: str, options: Sequence[str]
) -> Grounding:
    facts += node_facts(
        fixed_source=family.sources,
        fixed_target=family.targets,
        always=family.always + graph.selected,
        soft=family.soft,
        endpoint=family.endpoints,
        candidate=family.candidates,
    )
    if family.most is not None:
        facts += f"most({family.most})."
    return Grounding(
        graph, [rules.program(CONNECTED), task("triples"), *parts], facts, ["--heuristic=Domain", *options]
    )


def picked(model: clingo.Model) -> Nodes:
    return tuple(sorted(cast(Iterator[int], map(read_term, model.symbols(shown=True)))))


def blocks_of(sources: Nodes, targets: Nodes, sets: Iterator[Nodes]) -> Iterator[Block]:
    """The sets in blocks that start small, so that the first lines come at once."""
    size = 1
    while batch := list(islice(sets, size)):
        yield Block.of(sources, targets, batch)
        size = min(2 * size, _LARGEST_BLOCK)


class OneSolve:
    def __init__(self, graph: Graph, rules: Rules, family: Family) -> None:
        self.family = family
        ranks = (
            f"rank({node_term(node)},{min(rank, HIGHEST_RANK)})." for rank, node in enumerate(family.candidates, 1)
        )
        self.grounding = ground_family(graph, rules, family, [task("in_order")], "".join(ranks), ["--enum-mode=bt"])

    def _pair(self, sources: Nodes, targets: Nodes, joined: bool) -> list[int] | None:
        return self.grounding.assuming(
            ("c_source", sources[0], True), ("c_target", targets[0], True), ("joined", None, joined)
        )

    def count(self, row: Row) -> int:
        return sum(pattern.size for pattern in self.patterns(row))

    def blocks(self, row: Row) -> Iterator[Block]:
        for targets in row.targets:
            yield from blocks_of(row.sources, targets, self._sets(row.sources, targets))

    def _sets(self, sources: Nodes, targets: Nodes) -> Iterator[Nodes]:
        assumptions = self._pair(sources, targets, joined=False)
        if assumptions is not None:
            self.grounding.configure(models="0")
            with self.grounding.control.solve(assumptions, yield_=True) as models:
                yield from map(picked, models)

    def patterns(self, row: Row) -> Iterator[Pattern]:
        self.grounding.configure(models="1")
        for targets in row.targets:
            yield from self._patterns(row.sources, targets)

    def _patterns(self, sources: Nodes, targets: Nodes) -> Iterator[Pattern]:
        """Widen one separating set into a pattern, then split what is left into regions and do the same."""
        apart, joined = (self._pair(sources, targets, value) for value in (False, True))
        picks = {node: self.grounding.literal("pick", node) for node in self.family.candidates_for(sources, targets)}
        regions: list[list[int]] = [] if apart is None else [[]]
        found: list[Nodes] = []
        while regions:
            region = regions.pop()
            if not self.grounding.solve(
                [*(apart or ()), *region], lambda model: found.append(picked(model)), quick=True
            ):
                continue
            present, fixed = set(found.pop()), set(region)
            exact = [literal if node in present else -literal for node, literal in picks.items()]
            needed = [] if joined is None else self._needed(joined + region, [e for e in exact if e not in fixed])
            regions += [[*region, *needed[:index], -literal] for index, literal in enumerate(needed)]
            fixed.update(needed)
            held = tuple(node for node, literal in picks.items() if literal in fixed)
            free = tuple(node for node, literal in picks.items() if literal not in fixed and -literal not in fixed)
            yield Pattern.of(sources, targets, held, free, self.family.most)

    def _needed(self, assumptions: list[int], literals: list[int]) -> list[int]:
        """A minimal part of the literals under which the assumptions still have no answer set."""
        control = self.grounding.control
        core: set[int] = set()
        control.solve(assumptions + literals, on_core=core.update)
        needed = [literal for literal in literals if literal in core]
        if control.solve(assumptions + needed).satisfiable:  # Equivalent literals share one name in a core.
            needed = literals
        for literal in reversed(needed):
            fewer = [other for other in needed if other != literal]
            if not control.solve(assumptions + fewer).satisfiable:
                needed = fewer
        return needed
