"""A listing as Python values. Each shared set is built once, and the tuples are made without a Python loop."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice, repeat
from operator import or_
from typing import NamedTuple

from reasoner.engine.listing.family import Block, Subsets, select
from reasoner.engine.listing.listing import Listing
from reasoner.graph.graph import Nodes
from reasoner.system.garbage_collection import collection_paused

LabelSet = frozenset[Hashable]
_BATCH = 2**14


class Independence(NamedTuple):
    """`x` is separated from `y` by `given`. A side of several nodes is a frozenset."""

    x: Hashable
    y: Hashable
    given: LabelSet


def independencies(listing: Listing) -> Iterator[Independence]:
    graph, always = listing.engine.graph, listing.family.always

    @lru_cache(2)
    @collection_paused()
    def shared(sets: Subsets) -> list[LabelSet]:
        return sets.fold(graph.label_set(always), [graph.label_set([node]) for node in sets.members], or_)

    def side(nodes: Nodes) -> Iterator[Hashable]:
        return repeat(graph.labels[nodes[0]] if len(nodes) == 1 else graph.label_set(nodes))

    def statements(block: Block, sets: Iterator[LabelSet]) -> Iterator[Independence]:
        triples = zip(side(block.sources), side(block.targets), sets, strict=False)
        # A named tuple's own constructor is Python code, and would take most of the time.
        return map(tuple.__new__, repeat(Independence), triples)

    def expand(block: Block) -> Iterator[Independence]:
        if not isinstance(block.sets, Subsets):
            return statements(block, (graph.label_set(always + members) for members in block.members()))
        sets = select(shared(block.sets), block.chosen)
        if block.tail:
            sets = map(graph.label_set(block.tail).union, sets)
        return chain.from_iterable(iter(partial(_next_batch, statements(block, sets)), []))

    return chain.from_iterable(map(expand, listing.blocks()))


@collection_paused()
def _next_batch(statements: Iterator[Independence]) -> list[Independence]:
    return list(islice(statements, _BATCH))
