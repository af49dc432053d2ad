"""The minimal separators of one pair: lazily, smallest first, and in the same order on every run."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice

from reasoner import limits
from reasoner.criteria.rules import RELEVANT, Part
from reasoner.engine import policy
from reasoner.engine.asp.grounding import showing
from reasoner.engine.engine import Engine
from reasoner.engine.listing.family import Family
from reasoner.engine.listing.minimal import Minimal, size_by_size
from reasoner.engine.listing.one_by_one import OneByOne
from reasoner.engine.local.layout import Layout
from reasoner.engine.local.network import network_of
from reasoner.errors import LimitError
from reasoner.graph.cuts import Network, minimal_cuts
from reasoner.graph.graph import EVERYTHING, Graph, Nodes, Query
from reasoner.job import current_job

_SHOW_RELEVANT = Part(showing(RELEVANT))


def minimal_sets(
    engine: Engine, query: Query, among: Iterable[int] | None = None, most: int | None = None
) -> Iterator[Nodes]:
    """The sets of at most `most` nodes of `among` that separate, once added to the query's evidence."""
    if engine.separated(query):
        yield ()
        return
    family = _family(engine, query, None if among is None else tuple(among), most)
    listed: set[Nodes] = set()
    if (network := _network(engine, query, family)) and (yield from _cuts(engine.graph, network, most, listed)):
        return
    is_plain = among is None and most is None and not query.given and not query.soft
    yield from (members for members in _solved(engine, family, is_plain) if members not in listed)


def at_most(limit: int | None, sets: Iterator[Nodes], graph: Graph) -> Iterator[Nodes]:
    """The first `limit` sets. Without a limit, all of them, but a list that goes on too long ends in a refusal."""
    if limit is not None:
        yield from islice(sets, limit)
        return
    is_large = policy.elements(graph) > limits.LARGE_GRAPH_ELEMENTS
    stated = limits.MINIMAL_SETS_IN_A_LARGE_GRAPH if is_large else limits.MINIMAL_SETS
    yield from islice(sets, stated)
    if next(sets, None) is not None:
        raise LimitError(
            f"there are more minimal sets than the limit of {stated:,}{' for a graph this large' if is_large else ''}",
            "Ask for the N smallest with --limit N, or limit=N in Python. N may be larger than this limit.",
        )


def _family(engine: Engine, query: Query, among: Nodes | None, most: int | None) -> Family:
    return Family.of(engine.graph, query, among, most, minimal=True, symmetric=engine.check().symmetric)


def _network(engine: Engine, query: Query, family: Family) -> Network | None:
    layout = engine.expect(1)
    if not isinstance(layout, Layout) or not engine.check().soft_ends_change_nothing:
        return None
    relevant = {node for (node,) in engine.atoms_for(query, _SHOW_RELEVANT, [RELEVANT]).rows("c_relevant")}
    return network_of(layout, query, relevant.intersection(family.candidates) if relevant else set(family.candidates))


def _cuts(graph: Graph, network: Network, most: int | None, listed: set[Nodes]) -> Generator[Nodes, None, bool]:
    """Notes each set in `listed`. Returns whether they were all, before the solver became the faster way."""
    job, cuts = current_job(), minimal_cuts(network, most)
    for cut in islice(cuts, policy.cut_searches(graph, arcs=len(network.heads) // 2)):
        job.check()
        if cut is not None:
            listed.add(cut)
            yield cut
    return not any(True for _ in islice(cuts, 1))


def _solved(engine: Engine, family: Family, is_plain: bool) -> Iterable[Nodes]:
    graph, sources, targets = engine.graph, family.sources, family.targets
    if not engine.determinate:
        return OneByOne(engine, family).sets(sources, targets)
    if is_plain and len(sources + targets) == 2 and graph.hidden.isdisjoint(sources + targets):
        with engine.lock:
            sets = engine.kept(_for_any_pair).at_once(sources, targets)
    else:
        sets = Minimal(graph, engine.rules, family).at_once(sources, targets)
    return size_by_size(graph, engine.rules, family) if sets is None else sets


def _for_any_pair(engine: Engine) -> Minimal:
    """Ground once for all plain pairs, so that later calls only solve."""
    return Minimal(engine.graph, engine.rules, _family(engine, EVERYTHING, None, None))
