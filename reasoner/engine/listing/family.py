"""A family of questions, and the forms in which its separated members come back.

Every evaluator lists in one order. Pairs follow the order of the nodes. A pair's sets count in binary with
the first node as the lowest digit: {}, {a}, {b}, {a, b}, {c}, and so on. Minimal sets go by size instead.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, filterfalse
from math import comb
from typing import NamedTuple, NoReturn, TypeVar

from reasoner import limits
from reasoner.errors import LimitError
from reasoner.graph.graph import Graph, Nodes

T = TypeVar("T")
_BITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")


class Row(NamedTuple):
    """One X, and each Y that it is paired with."""

    sources: Nodes
    targets: Sequence[Nodes]


@dataclass(frozen=True)
class Family:
    """Z is `always` and at most `most` of the candidates. An empty side stands for each of the endpoints."""

    sources: Nodes
    targets: Nodes
    always: Nodes
    soft: Nodes
    endpoints: Nodes
    candidates: Nodes
    most: int | None
    minimal: bool
    symmetric: bool

    @staticmethod
    def of(
        graph: Graph, query: Sequence[Nodes], among: Nodes | None, most: int | None, minimal: bool, symmetric: bool
    ) -> "Family":
        sources, targets, always, soft = query
        named = {*sources, *targets, *always, *soft}
        free = tuple(filterfalse(named.__contains__, graph.observed))
        candidates = free if among is None else tuple(sorted(set(among).intersection(free)))
        if most is not None and most >= len(candidates):
            most = None
        if most == 0:
            candidates, most = (), None
        return Family(sources, targets, always, soft, free, candidates, most, minimal, symmetric)

    @property
    def row_count(self) -> int:
        return 1 if self.sources else len(self.endpoints)

    def row(self, number: int) -> Row:
        sources = self.sources or (self.endpoints[number],)
        if self.targets:
            return Row(sources, [self.targets])
        first = number + 1 if self.symmetric and not self.sources else 0
        return Row(sources, [(node,) for node in self.endpoints[first:] if (node,) != sources])

    def candidates_for(self, sources: Nodes, targets: Nodes) -> Nodes:
        return tuple(node for node in self.candidates if node not in (sources[0], targets[0]))

    def size_bound(self) -> int:
        """At least as many as there are questions."""
        ends = len(self.endpoints)
        open_sides = (not self.sources) + (not self.targets)
        if open_sides == 2:
            pairs = comb(ends, 2) if self.symmetric else ends * (ends - 1)
        else:
            pairs = ends if open_sides else 1
        used_as_ends = open_sides if self.candidates == self.endpoints else 0
        return pairs * subset_count(max(len(self.candidates) - used_as_ends, 0), self.most)


def subset_count(members: int, most: int | None) -> int:
    if most is None or most >= members:
        return 1 << members
    return sum(comb(members, size) for size in range(most + 1))


def subsets(members: Nodes, most: int | None) -> Iterator[Nodes]:
    """The subsets of at most `most` members, lazily, in listing order."""
    chosen: list[int] = []  # Positions, from the highest down.
    while True:
        yield tuple(members[position] for position in reversed(chosen))
        # Add one to the binary number; a full set skips ahead by its lowest digit.
        lowest = 0
        if len(chosen) == most:
            lowest = chosen[-1] if chosen else len(members)
        while chosen and chosen[-1] == lowest:
            lowest = chosen.pop() + 1
        if lowest == len(members):
            return
        chosen.append(lowest)


class Subsets(NamedTuple):
    """Names a list of subsets that many blocks share, so that each is put into words only once."""

    members: Nodes
    most: int | None

    def fold(self, empty: T, pieces: Sequence[T], join: Callable[[T, T], T]) -> list[T]:
        """The subsets in listing order, each built from its members' pieces, one `join` for each subset."""
        built = [empty]
        growing, growing_sizes = built if self.most is None else [empty], [0]
        for piece in pieces:
            larger = [join(smaller, piece) for smaller in growing]
            built += larger
            if self.most is not None:
                sizes = [size + 1 for size in growing_sizes]
                room = [size < self.most for size in sizes]
                growing += compress(larger, room)
                growing_sizes += compress(sizes, room)
        return built


class Block(NamedTuple):
    """Separating sets of one pair: each chosen member of `sets`, followed by the nodes of `tail`."""

    sources: Nodes
    targets: Nodes
    sets: Subsets | tuple[Nodes, ...]
    # Bit i chooses the i-th set.
    chosen: int
    tail: Nodes = ()

    @staticmethod
    def of(sources: Nodes, targets: Nodes, sets: Sequence[Nodes]) -> "Block":
        return Block(sources, targets, tuple(sets), (1 << len(sets)) - 1)

    @property
    def explicit(self) -> bool:
        return not isinstance(self.sets, Subsets)

    @property
    def size(self) -> int:
        return self.chosen.bit_count()

    def members(self) -> Iterator[Nodes]:
        sets = subsets(*self.sets) if isinstance(self.sets, Subsets) else self.sets
        return (members + self.tail for members in select(sets, self.chosen))

    def split(self, count: int) -> tuple["Block", "Block"]:
        """The first `count` chosen sets, and the others."""
        chosen = self.chosen
        # The fewest low bits among which `count` are set.
        digits = bisect_left(range(chosen.bit_length()), count, key=lambda n: (chosen & (1 << n) - 1).bit_count())
        first = chosen & (1 << digits) - 1
        return self._replace(chosen=first), self._replace(chosen=chosen ^ first)


class Pattern(NamedTuple):
    """The sets that hold all of `present` and any of `free`, or at most `most` of them."""

    sources: Nodes
    targets: Nodes
    present: Nodes
    free: Nodes
    most: int | None

    @staticmethod
    def of(sources: Nodes, targets: Nodes, present: Nodes, free: Nodes, most_in_all: int | None) -> "Pattern":
        room = len(free) if most_in_all is None else most_in_all - len(present)
        return Pattern(sources, targets, present, free if room else (), room if 0 < room < len(free) else None)

    @property
    def size(self) -> int:
        return subset_count(len(self.free), self.most)


def refuse_length(lines: int | None = None) -> NoReturn:
    size = "more lines" if lines is None else f"{lines:,} lines, which is more"
    raise LimitError(
        f"the list has {size} than the limit of {limits.LISTED_LINES:,}",
        "Use --minimal for the testable implications, --compact for patterns, --max-given K for small sets, "
        "or --limit N for the first lines.",
    )


class DiagramLimit(LimitError):
    """The decision diagrams grew too large; the solver may still list what they cannot count."""

    @staticmethod
    def past(limit: str) -> "DiagramLimit":
        mend = "Ask about fewer sets: --minimal, --max-given K, or '* from {a, b, c}' in a question."
        return DiagramLimit(
            f"this graph is too tangled to count its independencies exactly: the work passed the limit of {limit}", mend
        )


def select(items: Iterable[T], chosen: int) -> Iterator[T]:
    """The items whose bits are set. The bits become bytes by way of text, which spares a loop in Python."""
    return compress(items, f"{chosen:b}".encode().translate(_BITS_TO_BYTES)[::-1])
