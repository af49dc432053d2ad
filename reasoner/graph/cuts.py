"""The minimal cuts of a network, smallest first, by maximum flow. It knows nothing of separation.

A *gate* is an arc that may be cut, and has a number. Cuts of one size come in the order of their numbers. Each cut that
is found splits the remaining ones into parts: those that share its first few gates, and not the next (Lawler, 1972).
"""

import heapq
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from reasoner.graph.components import components

SOURCE, SINK = 0, 1
_UNLIMITED = 2**40

Cut = tuple[int, ...]


class Network:
    def __init__(self) -> None:
        # Arcs are numbered in pairs: each is followed by its reverse, which lets flow be taken back.
        self.arcs_from: list[list[int]] = [[], []]
        self.heads: list[int] = []
        self.capacities: list[int] = []
        self.gates: dict[int, int] = {}

    def add_vertex(self) -> int:
        self.arcs_from.append([])
        return len(self.arcs_from) - 1

    def add_arc(self, tail: int, head: int, capacity: int = _UNLIMITED) -> None:
        arc = len(self.heads)
        self.arcs_from[tail].append(arc)
        self.arcs_from[head].append(arc + 1)
        self.heads += (head, tail)
        self.capacities += (capacity, 0)

    def add_gate(self, number: int) -> tuple[int, int]:
        """Returns its two ends. No other arc may leave the first, or enter the second."""
        entrance, way_out = self.add_vertex(), self.add_vertex()
        self.gates[number] = len(self.heads)
        self.add_arc(entrance, way_out, 1)
        return entrance, way_out


class _Part(NamedTuple):
    """The cuts that hold all of some gates, and none of some others."""

    included: Cut
    excluded: Cut
    # A flow to start from: its value, and the capacity that it leaves on each arc.
    value: int
    residual: list[int]


def minimal_cuts(network: Network, most: int | None = None) -> Iterator[Cut | None]:
    """Those of at most `most` gates. Each search that lists none yields None, so that the caller can stop."""
    order = count()
    # Each part waits under a cut that none of its own comes before.
    waiting: list[tuple[int, Cut, int, _Part]] = [(0, (), next(order), _Part((), (), 0, network.capacities))]
    listed: list[frozenset[int]] = []
    while waiting:
        *_, part = heapq.heappop(waiting)
        flow = _Flow(network, part)
        cut = flow.first_cut()
        if cut is None or (most is not None and len(cut) > most):
            yield None
        elif waiting and (len(cut), cut) > waiting[0][:2]:
            heapq.heappush(waiting, (len(cut), cut, next(order), part))
            yield None
        else:
            # Every smaller minimal cut has been listed by now.
            members = frozenset(cut)
            is_minimal = not any(map(members.issuperset, listed))
            listed += [members] if is_minimal else []
            yield cut if is_minimal else None
            residual = part.residual if len(cut) == part.value else flow.residual
            included = part.included
            for index, gate in enumerate(cut):
                if gate not in part.included:
                    smaller = _Part(included, (*part.excluded, gate), len(cut), residual)
                    heapq.heappush(waiting, (len(cut), (*cut[:index], gate + 1), next(order), smaller))
                    included += (gate,)


class _Flow:
    """A maximum flow for one part. A gate is forced into the cut by making a source and a sink of its ends."""

    def __init__(self, network: Network, part: _Part) -> None:
        self.network, self.value, self.residual = network, part.value, part.residual.copy()
        for gate in part.excluded:
            self.residual[network.gates[gate]] = _UNLIMITED
        forced = [network.gates[gate] for gate in part.included]
        self.sources = [SOURCE, *(network.heads[arc ^ 1] for arc in forced)]
        self.sinks = {SINK, *(network.heads[arc] for arc in forced)}
        self.source_side: set[int] = set()
        while self.value < _UNLIMITED // 2 and self._augment():
            pass

    def _augment(self) -> bool:
        """Send flow along every path to a sink that one breadth-first search finds, and that still has room."""
        arcs_from, heads, residual, sinks = self.network.arcs_from, self.network.heads, self.residual, self.sinks
        arc_into = dict.fromkeys(self.sources, -1)
        queue, last_arcs = list(arc_into), []
        for vertex in queue:
            for arc in arcs_from[vertex]:
                if residual[arc] and (head := heads[arc]) not in arc_into:
                    if head in sinks:
                        last_arcs.append(arc)
                    else:
                        arc_into[head] = arc
                        queue.append(head)
        for arc in last_arcs:
            path = []
            while arc >= 0 and residual[arc]:
                path.append(arc)
                arc = arc_into[heads[arc ^ 1]]
            if arc < 0:
                amount = min(map(residual.__getitem__, path))
                self.value += amount
                for arc in path:
                    residual[arc] -= amount
                    residual[arc ^ 1] += amount
        self.source_side = set(arc_into)
        return bool(last_arcs)

    def _extend(self, side: set[int], starts: Iterable[int], backwards: bool) -> None:
        """Add to one side of the cut the starts, and all that arcs with room lead to from them, or lead from."""
        arcs_from, heads, residual = self.network.arcs_from, self.network.heads, self.residual
        queue = [start for start in starts if start not in side]
        side.update(queue)
        for vertex in queue:
            for arc in arcs_from[vertex]:
                if residual[arc ^ backwards] and heads[arc] not in side:
                    side.add(heads[arc])
                    queue.append(heads[arc])

    def first_cut(self) -> Cut | None:
        """Of the part's smallest cuts, the first in the order of the gates; None if it has no cut.

        The smallest cuts are those that no arc with room crosses (Picard and Queyranne, 1980). So each full gate in
        turn is taken, unless such arcs lead round it, or the gates taken before have put both its ends on one side.
        """
        if self.value >= _UNLIMITED // 2:
            return None
        heads, source_side, sink_side = self.network.heads, self.source_side, set[int]()
        self._extend(sink_side, self.sinks, backwards=True)
        full = sorted(
            (gate, heads[arc ^ 1], heads[arc])
            for gate, arc in self.network.gates.items()
            if not self.residual[arc] and heads[arc] not in source_side and heads[arc ^ 1] not in sink_side
        )
        if len(full) == self.value:
            return tuple(gate for gate, _, _ in full)
        component = self._components([entrance for _, entrance, _ in full])
        cut: list[int] = []
        for gate, entrance, way_out in full:
            if way_out in source_side or entrance in sink_side or component[entrance] == component.get(way_out):
                continue
            cut.append(gate)
            if len(cut) == self.value:
                break
            self._extend(source_side, [entrance], backwards=False)
            self._extend(sink_side, [way_out], backwards=True)
        return tuple(cut)

    def _components(self, roots: Iterable[int]) -> dict[int, int]:
        heads, residual = self.network.heads, self.residual
        onward = [
            () if vertex in self.source_side else [heads[arc] for arc in arcs if residual[arc]]
            for vertex, arcs in enumerate(self.network.arcs_from)
        ]
        return {vertex: members[0] for members in components(onward, roots) for vertex in members}
