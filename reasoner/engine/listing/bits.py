"""A family with few enough conditioning sets to give each a bit of a Python integer."""

from collections.abc import Iterator

from reasoner.engine.circuit.compiler import Circuit
from reasoner.engine.listing.family import Block, Family, Row, Subsets, subset_count, subsets
from reasoner.engine.listing.fixpoint import Fixpoint


def columns(sets: Subsets) -> dict[int, int]:
    """For each member, the bits of the subsets that hold it."""
    count = subset_count(len(sets.members), sets.most)
    if sets.most is None:
        # Subsets count in binary, so each member's bits alternate in runs half as long as the next member's.
        found, column = {}, (1 << count) - 1
        for position in reversed(range(len(sets.members))):
            column ^= column >> (1 << position)
            found[sets.members[position]] = column
        return found
    bitmaps = {member: bytearray(count // 8 + 1) for member in sets.members}
    for position, subset in enumerate(subsets(*sets)):
        for member in subset:
            bitmaps[member][position >> 3] |= 1 << (position & 7)
    return {member: int.from_bytes(bitmap, "little") for member, bitmap in bitmaps.items()}


class Bits:
    def __init__(self, circuit: Circuit, family: Family, chunk: range | None = None) -> None:
        """With `chunk`, only the sets at those positions of the listing order; they can be counted, not listed."""
        self.sets = Subsets(family.candidates, family.most)
        if chunk is None:
            holding, count = columns(self.sets), subset_count(len(family.candidates), family.most)
        else:
            from reasoner.engine.listing.chunks import chunk_columns

            holding, count = chunk_columns(self.sets, chunk), len(chunk)
        every = (1 << count) - 1
        self.fixpoint = Fixpoint(circuit, family, every, holding, every)

    def count(self, row: Row) -> int:
        return sum(chosen.bit_count() for _, chosen in self.fixpoint.separating(row))

    def blocks(self, row: Row) -> Iterator[Block]:
        for targets, chosen in self.fixpoint.separating(row):
            if chosen:
                yield Block(row.sources, targets, self.sets, chosen)
