"""Cuts a long list of small sets into chunks, so that a count holds the bits of only one chunk at a time."""

import numpy as np

from reasoner.engine.listing.family import Subsets, subset_count


def chunk_columns(sets: Subsets, positions: range) -> dict[int, int]:
    """For each member, the bits of those subsets at these positions of the listing order that hold it."""
    members = len(sets.members)
    bitmaps = np.zeros((members, len(positions) // 8 + 1), np.uint8)
    bits, ranks = np.arange(len(positions)), np.arange(positions.start, positions.stop)
    for most in range(members if sets.most is None else sets.most, 0, -1):
        # The subsets of the first n members come first, so a subset's rank tells its last member. What is left of
        # the rank is that of the subset without it, and the empty set has the rank 0.
        bits, ranks = bits[ranks > 0], ranks[ranks > 0]
        starts = np.array([subset_count(earlier, most) for earlier in range(members)])
        last = np.searchsorted(starts, ranks, side="right") - 1
        np.bitwise_or.at(bitmaps, (last, bits // 8), (1 << bits % 8).astype(np.uint8))
        ranks -= starts[last]
    return {member: int.from_bytes(row.tobytes(), "little") for member, row in zip(sets.members, bitmaps, strict=True)}
