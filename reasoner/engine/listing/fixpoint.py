"""Runs a circuit on all conditioning sets at once: each atom's value is the family of sets that make it true.

The values may be anything with `&`, `|`, `^` and `==`: decision diagrams, or integers with a bit for each set.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic

from reasoner.engine.circuit.compiler import NEVER, TRUE, Circuit
from reasoner.engine.listing.elimination import Elimination, V
from reasoner.engine.listing.family import Family, Row
from reasoner.graph.graph import Nodes


class Fixpoint(Generic[V]):
    def __init__(self, circuit: Circuit, family: Family, true: V, holding: Mapping[int, V], allowed: V) -> None:
        """`holding` gives the sets that hold each candidate, and `allowed` those that are small enough."""
        self.circuit, self.true, self.holding, self.allowed = circuit, true, holding, allowed
        self.false = true ^ true
        self.reads_targets = any(circuit.inputs["target"])
        # A negated atom's value is at the negative index.
        self.values = [self.false] * len(circuit.levels) + [true] * (len(circuit.levels) - 1)
        self.queues: list[deque[int]] = [deque() for _ in range(max(circuit.levels) + 1)]
        self.negated: list[list[int]] = [[] for _ in self.queues]
        for atom in sorted({-guard for watch in circuit.watches for guard in watch[1::2] if guard < 0}):
            self.negated[circuit.levels[atom]].append(atom)
        evidence = [(TRUE, true)]
        evidence += [(circuit.inputs["given"][node], true) for node in family.always]
        evidence += [(circuit.inputs["soft"][node], true) for node in family.soft]
        evidence += [(circuit.inputs["given"][node], value) for node, value in holding.items()]
        self.elimination: Elimination[V] | None = None
        self._settle(self.values, self.queues, evidence, range(circuit.first_question_level))
        if family.row_count > 1 and circuit.linear:
            elimination = Elimination(circuit, self.values, true, self.false)
            self.elimination = elimination if elimination.complete else None

    def separating(self, row: Row) -> Iterator[tuple[Nodes, V]]:
        """Each of the row's targets, with the sets that separate it from the sources."""
        if not row.targets:
            return
        allowed = self._without(self.allowed, row.sources)
        values = [] if self.reads_targets else self._values(row.sources, row.targets, allowed)
        for targets in row.targets:
            sets = self._without(allowed, targets)
            if self.reads_targets:
                values = self._values(row.sources, [targets], sets)
            for target in targets:
                sets ^= sets & values[self.circuit.connected[target]]
            yield targets, sets

    def _without(self, sets: V, nodes: Nodes) -> V:
        """The sets that hold none of the nodes. `a ^ (a & b)` is "a and not b" for both kinds of value."""
        for node in nodes:
            if node in self.holding:
                sets ^= sets & self.holding[node]
        return sets

    def _values(self, sources: Nodes, sides: Sequence[Nodes], allowed: V) -> list[V]:
        """The values, of which only those that connect a target on one of the sides need be complete."""
        targets = [node for side in sides for node in side]
        wanted = [self.circuit.connected[node] for node in targets]
        # Outside the allowed sets the values do not matter, and are simplest without any source.
        question = [(self.circuit.inputs["source"][node], allowed) for node in sources]
        question += [(self.circuit.inputs["target"][node], self.true) for node in targets]
        values, queues = self.values.copy(), [queue.copy() for queue in self.queues]
        self._settle(values, queues, question, range(self.circuit.first_question_level, len(queues)), wanted)
        return values

    def _settle(
        self,
        values: list[V],
        queues: list[deque[int]],
        inputs: Iterable[tuple[int, V]],
        levels: range,
        wanted: Sequence[int] = (),
    ) -> None:
        watches, level_of, true, false = self.circuit.watches, self.circuit.levels, self.true, self.false
        for atom, value in inputs:
            if atom != NEVER:
                values[atom], values[-atom] = value, true ^ value
                queues[level_of[atom]].append(atom)
        queued = {atom for queue in queues for atom in queue}
        for level in levels:
            queue = queues[level]
            if self.elimination and queue is queues[-1]:
                queue = queues[level] = deque(self.elimination.solve(values, wanted))
                queued = set(queue)
            while queue:
                atom = queue.popleft()
                queued.remove(atom)
                value, rules = values[atom], iter(watches[atom])
                for head in rules:
                    guard, old = next(rules), values[head]
                    new = value if guard == TRUE else value & values[guard]
                    if old is not false:
                        new = old | new
                    if new != old:
                        values[head] = new
                        if head not in queued and watches[head]:
                            queued.add(head)
                            queues[level_of[head]].append(head)
            for atom in self.negated[level]:
                if values[atom] is not false:
                    values[-atom] = true ^ values[atom]
