"""One graph under one local program, laid out for the kernel."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from reasoner.engine.local import kernel
from reasoner.engine.local.locality import LocalProgram, NotLocal
from reasoner.engine.local.pairs import ONE_ARROW, Attribute, Kind, Pairs, adjacent_pairs, nodes_by_attribute
from reasoner.engine.local.pattern import ground_pattern
from reasoner.engine.local.tables import Tables
from reasoner.engine.loop import Loop, OneAtATime, guarded, packed, packed_parts, zeros
from reasoner.engine.policy import PATTERN_KINDS_AND_ATTRIBUTES, LoopPolicy
from reasoner.graph.graph import Graph, Nodes
from reasoner.system.build_cache import built_once


@lru_cache(maxsize=128)
def _tables(program: LocalProgram, kinds: tuple[Kind, ...], attributes: tuple[Attribute, ...]) -> Tables | None:
    def build() -> Tables | None:
        try:
            return Tables(ground_pattern(program, kinds, attributes))
        except NotLocal:
            return None

    if len(kinds) + len(attributes) > PATTERN_KINDS_AND_ATTRIBUTES:
        return None
    is_usual = program.is_shipped and kinds == (ONE_ARROW,) and not attributes
    return built_once(repr((program.text, program.inputs, kinds)), build) if is_usual else build()


@cache
def _compiled_kernel() -> Any:
    from reasoner.engine.local import compiled

    return compiled


class Layout(Loop):
    """Raises `NotLocal` for a graph that the program's pattern cannot serve."""

    def __init__(self, graph: Graph, program: LocalProgram, policy: LoopPolicy, given: Nodes = ()) -> None:
        """The `given` nodes are part of every question."""
        self.graph, self.program, self._given, self.is_compiled = graph, program, given, policy.is_loaded
        self._kernel = guarded(_compiled_kernel()) if self.is_compiled else OneAtATime(kernel, policy.spend)
        may_read_edges = program.attributes and not all(isinstance(on, int) for on in graph.attributes)
        # Arrows without a cycle never join a pair twice, so all pairs are of one kind. Laying them out shows if so.
        is_laid_out = False
        if graph.has_only_arrows and not may_read_edges:
            is_laid_out = self._lay_out(Pairs(graph.ends, (ONE_ARROW,)))
        if not is_laid_out:
            self._lay_out(adjacent_pairs(graph, program.attributes))
        super().__init__(graph, self._kernel, self.memory, self.tables.words)

    def _lay_out(self, pairs: Pairs) -> bool:
        """Returns whether the arrows are without a cycle."""
        graph, program = self.graph, self.program
        described = nodes_by_attribute(graph, program.attributes) if program.attributes else {}
        tables = _tables(program, pairs.kinds, tuple(described))
        if tables is None:
            raise NotLocal
        size = kernel.memory_size(tables.words, len(graph.labels), len(pairs.ends) // 2)
        # Python reads a list faster than an array.
        self.tables, self.memory = tables, zeros(size) if self.is_compiled else [0] * size
        self.memory[kernel.NODE_COUNT] = len(graph.labels)
        for node in self._given:
            self._set(node, kernel.GIVEN)
        for attribute, nodes in described.items():
            if attribute in tables.pattern.attributes:
                for node in nodes:
                    self._set(node, 1 << tables.bit_of[tables.pattern.attributes[attribute]])
        kinds = packed(pairs.kind_numbers) if pairs.kind_numbers else b""
        is_acyclic = bool(self._kernel.lay_out(self.memory, tables.words, packed(pairs.ends), kinds))
        if is_acyclic:
            graph.cycle = ()  # The check of the graph's class then need not search again.
        return is_acyclic

    def _set(self, node: int, bit: int) -> None:
        self.memory[kernel.NODES + node * kernel.record_size(self.tables.words)] |= bit

    def states(self, inputs: Iterable[Nodes]) -> Sequence[int]:
        """Each node's state, once these are the nodes of the program's inputs."""
        states = zeros(len(self.graph.labels))
        self._kernel.copy_states(*self.arrays, packed_parts(inputs), states)
        return states
