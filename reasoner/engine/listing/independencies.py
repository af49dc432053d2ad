"""A listing as Python values. Each shared set is built once, and the tuples are made without a Python loop."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from itertools import chain, count, islice, repeat
from operator import or_
from typing import NamedTuple

from reasoner.engine.listing.family import Block, Subsets, select
from reasoner.engine.listing.listing import Listing
from reasoner.graph.graph import Nodes
from reasoner.system.garbage_collection import collection_paused

LabelSet = frozenset[Hashable]
_BATCH = 2**14
# Without a large table of sets, an open iterator holds only a small batch, and the subsets of this many members.
_SMALL_BATCH, _EARLY_MEMBERS = 2**8, 8


class Independence(NamedTuple):
    """`x` is separated from `y` by `given`. A side of several nodes is a frozenset."""

    x: Hashable
    y: Hashable
    given: LabelSet


def independencies(listing: Listing) -> Iterator[Independence]:
    graph, always = listing.engine.graph, listing.family.always

    @lru_cache(3)
    @collection_paused()
    def shared(sets: Subsets) -> list[LabelSet]:
        return sets.fold(graph.label_set(always), [graph.label_set([node]) for node in sets.members], or_)

    def side(nodes: Nodes) -> Iterator[Hashable]:
        return repeat(graph.labels[nodes[0]] if len(nodes) == 1 else graph.label_set(nodes))

    def statements(block: Block, sets: Iterator[LabelSet]) -> Iterator[Independence]:
        triples = zip(side(block.sources), side(block.targets), sets, strict=False)
        # A named tuple's own constructor is Python code, and would take most of the time.
        return map(tuple.__new__, repeat(Independence), triples)

    def unions(members: Nodes, chosen: int, tail: LabelSet) -> Iterator[Iterator[LabelSet]]:
        """The chosen subsets, each put together from two small tables."""
        early = shared(Subsets(members[:_EARLY_MEMBERS], None))
        every = (1 << len(early)) - 1
        for late in shared(Subsets(members[_EARLY_MEMBERS:], None)):
            if chosen & every:
                yield map((tail | late).union, select(early, chosen & every))
            chosen >>= len(early)

    def expand(number: int, block: Block) -> Iterator[Independence]:
        if not isinstance(block.sets, Subsets):
            return statements(block, (graph.label_set(always + members) for members in block.members()))
        # One large table pays only where its sets serve as they are: without a tail, and for more than one pair.
        if block.tail or (number == 0 and block.sets.most is None):
            pieces = unions(block.sets.members, block.chosen, graph.label_set(block.tail))
            return _in_batches(statements(block, chain.from_iterable(pieces)), _SMALL_BATCH)
        return _in_batches(statements(block, select(shared(block.sets), block.chosen)), _BATCH)

    return chain.from_iterable(map(expand, count(), listing.blocks()))


def _in_batches(statements: Iterator[Independence], size: int) -> Iterator[Independence]:
    return chain.from_iterable(iter(partial(_next_batch, statements, size), []))


@collection_paused()
def _next_batch(statements: Iterator[Independence], size: int) -> list[Independence]:
    return list(islice(statements, size))
