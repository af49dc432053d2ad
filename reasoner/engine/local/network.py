"""A question as a network whose cuts are its separators, where the criterion's own tables show that to be so.

The network's vertices are the messages of the last level that reach each node. Giving a node must only close ways
through it, and they must all fit through one gate. That is seldom so as the question stands, since evidence opens
colliders. But rules may promise that soft evidence on X and Y changes no answer, and under d-separation that opens
every collider that a relevant node could. What is left is then the moral graph, though nothing here assumes it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from reasoner.engine.local import kernel
from reasoner.engine.local.layout import Layout
from reasoner.engine.local.tables import Tables
from reasoner.graph.cuts import SINK, SOURCE, Network
from reasoner.graph.graph import Query

# A kind of arc, and a message that is sent along it.
_Exit = tuple[int, int]


class _Passage(NamedTuple):
    """How the last level's messages get through a node that receives them. A message is its bit of the state."""

    # What the node sends whatever it receives.
    spontaneous: Collection[_Exit]
    # For each exit, the messages that lead to it even if the node is given.
    direct: Mapping[_Exit, Sequence[int]]
    # Unless the node is given, each of these messages leads to each of these exits.
    into_gate: Sequence[int]
    out_of_gate: Collection[_Exit]


def _bits(mask: int) -> Iterator[int]:
    return (1 << bit for bit in range(mask.bit_length()) if mask >> bit & 1)


@lru_cache(maxsize=4096)
def _passage(tables: Tables, state: int, may_be_given: bool) -> _Passage | None:
    """None if giving the node does more than close one gate."""
    level, given = tables.linear_level, kernel.GIVEN if may_be_given else 0

    def exits(state: int, messages: int) -> set[_Exit]:
        return {(kind, message) for kind, sent in enumerate(tables.sent(state)) for message in _bits(sent & messages)}

    received, state = state & level, state & ~level
    if exits(state, kernel.STATE_MASK) != exits(state | given, kernel.STATE_MASK):
        return None
    if_free = {message: exits(state | message, level) for message in _bits(received)}
    if_given = {message: exits(state | given | message, level) for message in _bits(received)}
    into_gate = [message for message in if_free if if_free[message] != if_given[message]]
    out_of_gate = {way for message in into_gate for way in if_free[message] - if_given[message]}
    if not all(if_given[message] | out_of_gate <= if_free[message] for message in into_gate):
        return None
    direct: dict[_Exit, list[int]] = {}
    for message, ways in if_given.items():
        for way in ways:
            direct.setdefault(way, []).append(message)
    return _Passage(exits(state, level), direct, into_gate, out_of_gate)


def network_of(layout: Layout, query: Query, candidates: Collection[int]) -> Network | None:
    """With a gate for each candidate that could matter; None if separators are not simply cuts."""
    tables = layout.tables
    if not (tables.linear_level and tables.earlier_levels_grow_with(kernel.GIVEN)):
        return None
    states = layout.states(query._replace(soft=query.soft + query.sources + query.targets))
    if not all(_passage(tables, state, True) for state in {states[node] for node in candidates}):
        return None
    builder = _Builder(layout, states, candidates)
    for target in query.targets:
        builder.add_target(target)
    return builder.finished()


class _Builder:
    """Works backwards from the targets, through messages that do arrive, and so leaves out every dead end."""

    def __init__(self, layout: Layout, states: Sequence[int], candidates: Collection[int]) -> None:
        self.layout, self.tables, self.states, self.candidates = layout, layout.tables, states, candidates
        self.network = Network()
        self.vertices: dict[tuple[int, int], int] = {}
        self.ways_out: dict[int, int] = {}
        self.pending: list[tuple[int, int]] = []

    def add_target(self, node: int) -> None:
        level = self.tables.linear_level
        without_messages = self.states[node] & ~level
        if self.tables.is_connected(without_messages):
            self.network.add_arc(SOURCE, SINK)
        for message in _bits(self.states[node] & level):
            if self.tables.is_connected(without_messages | message):
                self.vertices[node, message] = SINK
                self.pending.append((node, message))

    def finished(self) -> Network:
        memory, words = self.layout.memory, self.tables.words
        kinds = {message: self.tables.kinds_that_bring(message) for message in _bits(self.tables.linear_level)}
        for node, message in self.pending:
            for kind in kinds[message]:
                for sender in kernel.neighbours(memory, words, node, kind):
                    self._add_arcs(sender, (kind ^ 1, message), self.vertices[node, message])
        return self.network

    def _add_arcs(self, sender: int, way: _Exit, head: int) -> None:
        passage = _passage(self.tables, self.states[sender], sender in self.candidates)
        assert passage is not None
        if way in passage.spontaneous:
            self.network.add_arc(SOURCE, head)
            return
        if way in passage.out_of_gate:
            if sender not in self.ways_out:
                entrance, self.ways_out[sender] = self.network.add_gate(sender)
                self._join(sender, passage.into_gate, entrance)
            self.network.add_arc(self.ways_out[sender], head)
        if way in passage.direct:
            self._join(sender, passage.direct[way], head)

    def _join(self, node: int, messages: Sequence[int], head: int) -> None:
        """An arc from each of these messages, where it reaches the node."""
        for message in messages:
            tail = self.vertices.get((node, message))
            if tail is None:
                tail = self.vertices[node, message] = self.network.add_vertex()
                self.pending.append((node, message))
            self.network.add_arc(tail, head)
