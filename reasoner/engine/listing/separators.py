"""The minimal separators of one pair. A model is ground once for all plain pairs, so later calls only solve."""

from reasoner.engine.engine import Engine
from reasoner.engine.listing.family import Row
from reasoner.engine.listing.listing import Listing
from reasoner.engine.listing.minimal import Minimal
from reasoner.graph.graph import Nodes, Query


def separators(engine: Engine, query: Query, among: Nodes | None) -> list[Nodes]:
    """Smallest first, each with the query's given nodes."""
    ends = query.sources + query.targets
    engine.check()
    if (
        among is None
        and not query.given
        and len(ends) == 2
        and engine.graph.hidden.isdisjoint(ends)
        and engine.determinate
    ):
        with engine.lock:
            blocks = list(engine.kept(_for_any_pair).blocks(Row(query.sources, [query.targets])))
    else:
        blocks = list(Listing.of(engine, query, among, minimal=True).blocks())
    return [query.given + added for block in blocks for added in block.members()]


def _for_any_pair(engine: Engine) -> Minimal:
    return Minimal(engine.graph, engine.rules, Listing.of(engine, minimal=True).family)
