"""Cuts a set of claims that no graph fits down to a minimal one."""

from collections.abc import Iterator

from reasoner.engine.asp.graph_choice import Undecided
from reasoner.job import current_job
from reasoner.search.fitting.claims import Claim, Separated
from reasoner.search.fitting.search import Search
from reasoner.search.fitting.space import Space

# With fewer claims a conflict is harder to prove. So the easy cuts are all made first, and the effort then grows.
_FIRST_EFFORT, _EFFORT_GROWTH = 2_000, 8


def smaller_conflicts(space: Space, claims: list[Claim]) -> Iterator[list[Claim]]:
    """Ever smaller sets that still conflict. No claim can be spared from the last."""
    claims = _with_its_opposite(claims) or claims
    yield claims
    needed: set[Claim] = set()
    effort, size = _FIRST_EFFORT, len(claims)
    while doubtful := [claim for claim in claims if claim not in needed]:
        size = max(min(size, len(doubtful)) // 2, 1)
        for first in range(0, len(doubtful), size):
            left_out = set(doubtful[first : first + size]).intersection(claims)
            if not left_out:
                continue
            current_job().report(f"no graph fits; cutting down a conflict of {len(claims):,} claims")
            search = Search(space, [claim for claim in claims if claim not in left_out])
            try:
                with search.choice.effort_limited(effort):
                    fitting = search.any_graph()
            except Undecided:
                continue
            if fitting is None:
                yield (claims := [claim for claim in claims if claim in search.learnt])
            elif len(left_out) == 1:
                needed |= left_out
        effort = min(effort * _EFFORT_GROWTH, 2**31) if size == 1 else effort


def _with_its_opposite(claims: list[Claim]) -> list[Claim]:
    """A claim and its plain denial, if there are such."""
    seen: dict[tuple[Separated, bool], Claim] = {}
    for claim in claims:
        if isinstance(claim.subject, Separated):
            if (claim.subject, not claim.holds) in seen:
                return [seen[claim.subject, not claim.holds], claim]
            seen[claim.subject, claim.holds] = claim
    return []
