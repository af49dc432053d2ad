"""The minimal separators of one pair: lazily, smallest first, and in the same order on every run."""

from collections.abc import Generator, Iterable, Iterator
from itertools import filterfalse, islice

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
from reasoner.graph.graph import EVERYTHING, Nodes, Query
from reasoner.job import current_job

_SHOW_RELEVANT = Part(showing(RELEVANT))
# Once a list is known to be too long, the rest of it is not waited for.
_SHOWN_BEFORE_REFUSING = 100


class MinimalSets:
    """The sets of at most `most` nodes of `among` that separate, once added to the query's evidence. Read it once."""

    def __init__(
        self, engine: Engine, query: Query, among: Iterable[int] | None = None, most: int | None = None
    ) -> None:
        self.engine, self.query, self.among, self.most = engine, query, among, most
        self._listed: set[Nodes] = set()
        self._known_to_pass = self._arcs_searched = 0

    def first(self, limit: int | None) -> Iterator[Nodes]:
        """Without a limit, all the sets, but a list that is too long ends in a refusal."""
        return self._within_stated_limit() if limit is None else islice(self, limit)

    def _within_stated_limit(self) -> Iterator[Nodes]:
        for listed, members in enumerate(within_stated_limit(iter(self))):
            if self._known_to_pass >= limits.MINIMAL_SETS and listed >= _SHOWN_BEFORE_REFUSING:
                raise _too_many()
            if listed >= limits.FEW_MINIMAL_SETS and self._arcs_searched > limits.MINIMAL_SET_SEARCH_ARCS:
                raise _refusal(
                    f"there are more than {listed:,} minimal sets, and each is slow to find in so large a graph"
                )
            yield members

    def __iter__(self) -> Iterator[Nodes]:
        if self.engine.separated(self.query):
            yield ()
            return
        family = _family(self.engine, self.query, None if self.among is None else tuple(self.among), self.most)
        network = self._network(family)
        are_all_listed = network is not None and (yield from self._cuts(network))
        if not are_all_listed:
            yield from filterfalse(self._listed.__contains__, self._solved(family))

    def _network(self, family: Family) -> Network | None:
        layout = self.engine.expect(1)
        if not isinstance(layout, Layout) or not self.engine.check().soft_ends_change_nothing:
            return None
        atoms, candidates = self.engine.atoms_for(self.query, _SHOW_RELEVANT, [RELEVANT]), set(family.candidates)
        if relevant := atoms.rows("c_relevant"):
            candidates.intersection_update(node for (node,) in relevant)
        return network_of(layout, self.query, candidates)

    def _cuts(self, network: Network) -> Generator[Nodes, None, bool]:
        """Returns whether the cuts ran out before the solver became the faster way."""
        job, cuts = current_job(), minimal_cuts(network, self.most)
        arcs = len(network.heads) // 2
        searches = policy.cut_searches(self.engine.graph, arcs)
        for number, cut in enumerate(cuts):
            job.check()
            self._arcs_searched += arcs
            if cut is not None:
                self._listed.add(cut)
                yield cut
            if number >= searches:
                return False
        return True

    def _solved(self, family: Family) -> Iterable[Nodes]:
        engine, (sources, targets, given, soft) = self.engine, self.query
        if not engine.determinate:
            return OneByOne(engine, family).sets(sources, targets)
        has_no_bounds = self.among is None and self.most is None and not given and not soft
        if has_no_bounds and len(sources + targets) == 2 and engine.graph.hidden.isdisjoint(sources + targets):
            with engine.lock:
                sets = engine.kept(_for_any_pair).at_once(sources, targets, policy.MINIMAL_SETS_AT_ONCE)
        else:
            sets = Minimal(engine.graph, engine.rules, family).at_once(sources, targets, policy.MINIMAL_SETS_AT_ONCE)
        if sets is not None:
            return sets
        self._known_to_pass = policy.MINIMAL_SETS_AT_ONCE
        return size_by_size(engine.graph, engine.rules, family)


def within_stated_limit(sets: Iterator[Nodes]) -> Iterator[Nodes]:
    for listed, members in enumerate(sets):
        if listed >= limits.MINIMAL_SETS:
            raise _too_many()
        yield members


def _too_many() -> LimitError:
    return _refusal(f"there are more minimal sets than the limit of {limits.MINIMAL_SETS:,}")


def _refusal(cause: str) -> LimitError:
    return LimitError(
        cause, "Ask for the N smallest with --limit N, or limit=N in Python. N may be as large as you like."
    )


def _family(engine: Engine, query: Query, among: Nodes | None, most: int | None) -> Family:
    return Family.of(engine.graph, query, among, most, minimal=True, symmetric=engine.check().symmetric)


def _for_any_pair(engine: Engine) -> Minimal:
    """Ground once for all plain pairs, so that later calls only solve."""
    return Minimal(engine.graph, engine.rules, _family(engine, EVERYTHING, None, None))
