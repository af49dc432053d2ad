"""Solves the rules of a circuit's last level once for all sources, by Gaussian elimination over and/or.

Propagating from each source passes through "reachable in k steps", whose diagrams are far larger than the
final ones. After elimination a source costs one pass forwards and one back, and each value is built once.
Only rules whose guards depend on the evidence alone take part; the others are left to propagation.
"""

import heapq
from collections.abc import Iterable
from typing import Generic, Protocol, Self, TypeVar

from reasoner.engine import policy
from reasoner.engine.circuit.compiler import Circuit


class Boolean(Protocol):
    def __and__(self, other: Self, /) -> Self: ...
    def __or__(self, other: Self, /) -> Self: ...
    def __xor__(self, other: Self, /) -> Self: ...


V = TypeVar("V", bound=Boolean)


class Elimination(Generic[V]):
    def __init__(self, circuit: Circuit, values: list[V], true: V, false: V) -> None:
        self.true, self.false = true, false
        last = max(circuit.levels)
        atoms = [atom for atom, level in enumerate(circuit.levels) if level == last]
        # For each atom, the condition under which it derives, or follows from, each atom eliminated later.
        self.derives: dict[int, dict[int, V]] = {atom: {} for atom in atoms}
        self.follows: dict[int, dict[int, V]] = {atom: {} for atom in atoms}
        self.other_triggers: set[int] = set()
        for atom in atoms:
            watch = circuit.watches[atom]
            for head, guard in zip(watch[::2], watch[1::2], strict=True):
                if circuit.levels[abs(guard)] < circuit.first_question_level:
                    self._add(atom, head, values[guard])
                else:
                    self.other_triggers.add(atom)
        self.order: list[int] = []
        self.complete = self._eliminate()

    def _both(self, first: V, second: V) -> V:
        """Many rules have no condition, and each operation on a large value counts."""
        return first if second is self.true else second if first is self.true else first & second

    def _add(self, trigger: int, head: int, condition: V) -> None:
        if trigger != head and condition != self.false:
            if head in self.derives[trigger]:
                condition = condition | self.derives[trigger][head]
            self.derives[trigger][head] = self.follows[head][trigger] = condition

    def _eliminate(self) -> bool:
        derives, follows = self.derives, self.follows
        costs = {atom: len(derives[atom]) * len(follows[atom]) for atom in derives}
        allowance = policy.ELIMINATION_PRODUCTS + policy.ELIMINATION_PRODUCTS_PER_ATOM * len(costs)
        cheapest = sorted((cost, atom) for atom, cost in costs.items())
        while cheapest:
            cost, atom = heapq.heappop(cheapest)
            if costs.get(atom) != cost:
                continue
            allowance -= costs.pop(atom)
            if allowance < 0:
                return False
            self.order.append(atom)
            for head in derives[atom]:
                del follows[head][atom]
            for trigger, first in follows[atom].items():
                del derives[trigger][atom]
                for head, second in derives[atom].items():
                    self._add(trigger, head, self._both(first, second))
            for neighbour in derives[atom].keys() | follows[atom].keys():
                costs[neighbour] = len(derives[neighbour]) * len(follows[neighbour])
                heapq.heappush(cheapest, (costs[neighbour], neighbour))
        return True

    def solve(self, values: list[V], wanted: Iterable[int]) -> Iterable[int]:
        """Close the wanted atoms under the eliminated rules. Returns the atoms that trigger other rules."""
        true, false = self.true, self.false
        for atom in self.order:
            value = values[atom]
            if value is not false:
                for head, condition in self.derives[atom].items():
                    term = value if condition is true else value & condition
                    values[head] = term if values[head] is false else values[head] | term
        for atom in reversed(self._needed_for(wanted)):
            value = values[atom]
            for trigger, condition in self.follows[atom].items():
                if (term := values[trigger]) is not false:
                    if condition is not true:
                        term = term & condition
                    value = term if value is false else value | term
            values[atom] = value
        return [atom for atom in self.other_triggers if values[atom] is not false]

    def _needed_for(self, wanted: Iterable[int]) -> list[int]:
        if self.other_triggers:
            return self.order
        needed = set(wanted)
        for atom in self.order:
            if atom in needed:
                needed.update(self.follows[atom])
        return [atom for atom in self.order if atom in needed]
