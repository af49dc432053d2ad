"""Tabulates a pattern: for each state that a node can be in, which messages it sends along each kind of arc.

A node's *state* has a bit for each input, attribute and message, and those settle all its other atoms. A *truth table*
is an integer with a bit for each state, so one pass over the rules evaluates them in every state at once.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from sys import byteorder
from typing import NamedTuple

from reasoner.engine import policy
from reasoner.engine.local import kernel
from reasoner.engine.local.locality import NotLocal
from reasoner.engine.local.pattern import Body, Condition, Pattern
from reasoner.graph.components import components

# For each bit of a word, the truth table of the states in which it is set.
_Column = Mapping[int, int]


class _Level(NamedTuple):
    """Messages that are settled together, after all the others that they depend on."""

    bits: Sequence[int]
    is_recursive: bool
    # Whether they depend on the graph alone.
    is_static: bool


class Tables:
    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self.bit_of = {
            atom: bit for bit, atom in enumerate([*pattern.inputs, *pattern.attributes.values(), *pattern.messages])
        }
        self.states = 1 << len(self.bit_of)
        if len(self.bit_of) > kernel.STATE_BITS or self.states * len(pattern.sends) > policy.PATTERN_TABLE_CELLS:
            raise NotLocal
        self._true = (1 << self.states) - 1
        self._bits = [self._true // ((1 << (1 << bit)) + 1) << (1 << bit) for bit in range(len(self.bit_of))]
        self._values = dict(zip(self.bit_of, self._bits, strict=True))
        for group in pattern.definitions:
            self._values |= dict.fromkeys(group, 0)
            self._settle(group)
        self._sends = [
            {self.bit_of[message]: self._any(condition) for message, condition in sent.items()}
            for sent in pattern.sends
        ]
        self._levels = self._ordered_levels()
        self._last = self._levels[-1].bits if self._levels and not self._levels[-1].is_static else ()
        self._goal = self._true * goal if isinstance(goal := pattern.connected, bool) else self._values.get(goal, 0)
        last_tables = [self._goal, *(sent[bit] for sent in self._sends for bit in self._last if bit in sent)]
        # The messages of the last level, if it is a search in a graph; otherwise 0.
        self.linear_level = _mask(self._last) if all(self._is_linear(table, self._last) for table in last_tables) else 0
        # The bits that a node has before any question. GIVEN is then that of a node that is given in all of them.
        static = [self.bit_of[atom] for atom in pattern.attributes.values()]
        static += [bit for level in self._levels if level.is_static for bit in level.bits]
        self.static_bits = _mask(static) | kernel.GIVEN
        self.words = self._words()

    def sent(self, state: int) -> Sequence[int]:
        """For each kind of arc, the messages that a node in this state sends along it."""
        start = kernel.row_of(self.words, state) + kernel.SENDS
        return self.words[start : start + len(self._sends)]

    def is_connected(self, state: int) -> bool:
        return bool(self._goal >> state & 1)

    def settled_atoms(self, state: int) -> dict[int, bool]:
        """The atoms that have one value in every question, at a node with these static bits."""
        possible = self._true
        for bit, column in enumerate(self._bits):
            if state >> bit & 1:
                possible &= column
            elif (self.static_bits ^ kernel.GIVEN) >> bit & 1:
                possible &= ~column
        values = {atom: table & possible for atom, table in self._values.items()}
        return {atom: bool(table) for atom, table in values.items() if table in (0, possible)}

    def kinds_that_bring(self, message: int) -> list[int]:
        """The kinds of arc that lead to a neighbour that may send this message back."""
        return [kind ^ 1 for kind, sent in enumerate(self._sends) if message.bit_length() - 1 in sent]

    def earlier_levels_grow_with(self, role: int) -> bool:
        """Whether a node that gains this input never sends less, before the last level."""
        bit = role.bit_length() - 1
        tables = (table for sent in self._sends for message, table in sent.items() if message not in self._last)
        return not any(self._fixing(table, bit, False) & ~self._fixing(table, bit, True) for table in tables)

    def truth_table(self, body: Body) -> int:
        values = self._values
        return reduce(and_, (values.get(atom, 0) if atom > 0 else ~values.get(-atom, 0) for atom in body), self._true)

    def _any(self, condition: Condition) -> int:
        return reduce(or_, map(self.truth_table, condition), 0)

    def _settle(self, group: Mapping[int, Condition]) -> None:
        while changed := {
            atom: value
            for atom, condition in group.items()
            if (value := self._any(condition)) != self._values.get(atom, 0)
        }:
            self._values |= changed

    def _fixing(self, table: int, bit: int, value: bool) -> int:
        """The truth table with one bit of the state held at a value."""
        if value:
            table &= self._bits[bit]
            return table | table >> (1 << bit)
        table &= ~self._bits[bit]
        return table | table << (1 << bit)

    def _ordered_levels(self) -> list[_Level]:
        """In the order in which they are settled: the static ones first."""
        every_bit = range(len(self._bits))
        reads: list[list[int]] = [[] for _ in every_bit]
        for sent in self._sends:
            for message, table in sent.items():
                reads[message] += (bit for bit in every_bit if self._fixing(table, bit, False) != table)
        # Each bit's rank says whether it depends on the question, and how many levels come before its own.
        ranks = {bit: (bit < len(self.pattern.inputs), 0) for bit in every_bit}
        by_rank: dict[tuple[bool, int], list[int]] = {}
        messages = [self.bit_of[message] for message in self.pattern.messages]
        for group in components(reads, messages):
            if group[0] in messages:
                earlier = [ranks[bit] for member in group for bit in reads[member] if bit not in group]
                is_dynamic, depth = max(earlier, default=(False, 0))
                ranks |= dict.fromkeys(group, (is_dynamic, depth + 1))
                by_rank.setdefault((is_dynamic, depth + 1), []).extend(group)
        return [
            _Level(bits, any(read in bits for bit in bits for read in reads[bit]), not is_dynamic)
            for (is_dynamic, _), bits in sorted(by_rank.items())
        ]

    def _with_only(self, table: int, level: Sequence[int], received: int | None) -> int:
        """The truth table where, of a level's messages, the node has received just this one, or none."""
        for bit in level:
            table = self._fixing(table, bit, bit == received)
        return table

    def _is_linear(self, table: int, level: Sequence[int]) -> bool:
        """Whether one of the level's messages is always enough, and none is in the way."""
        alone = (self._bits[bit] & self._with_only(table, level, bit) for bit in level)
        return table == reduce(or_, alone, self._with_only(table, level, None))

    def _backward(self, sent: _Column, level: Sequence[int]) -> _Column:
        """The messages that would make a node send a wanted one. The level's bits of the state say which are wanted."""
        return {
            cause: reduce(
                or_, (self._bits[bit] & self._with_only(sent[bit], level, cause) for bit in level if bit in sent), 0
            )
            for cause in level
        }

    def _words(self) -> "array[int]":
        """The tables as the kernel reads them."""
        levels, last, goal = self._levels, self._last, self._goal
        arcs = range(len(self._sends))
        columns: list[_Column] = [{0: goal}, {bit: self._with_only(goal, last, bit) for bit in last}, *self._sends]
        columns += [self._backward(self._sends[arc ^ 1], last) for arc in arcs]

        words = array("i", [0]) * (kernel.ARC_KINDS_AT + len(arcs) * kernel.ARC_KIND_SIZE)
        words[kernel.ARC_KINDS], words[kernel.BITS] = len(arcs), len(self._bits)
        words[kernel.LINEAR] = bool(self.linear_level)
        words[kernel.LEVEL_COUNT] = len(levels)
        words[kernel.STATIC_LEVELS] = sum(level.is_static for level in levels)
        for number, level in enumerate(levels):
            words[kernel.LEVELS + number] = _mask(level.bits) | (kernel.RECURSIVE if level.is_recursive else 0)
        for arc in arcs:
            at = kernel.ARC_KINDS_AT + arc * kernel.ARC_KIND_SIZE
            words[at + kernel.IS_ARROW] = self.pattern.arrows[arc]
            words[at + kernel.BRINGS] = _mask(self._sends[arc ^ 1])
        rows = array("i", [0]) * (self.states * len(columns))
        for number, column in enumerate(columns):
            rows[number :: len(columns)] = self._transposed(column)
        words[kernel.ROWS] = len(words)
        return words + rows

    def _transposed(self, column: _Column) -> "array[int]":
        """A word for each state. Each binary digit becomes a word by way of text, which spares a loop in Python."""
        total = 0
        for bit, table in column.items():
            digits = f"{table:0{self.states}b}".replace("0", "\0").replace("1", chr(1 << bit))
            total |= int.from_bytes(digits[::-1].encode(f"utf-32-{byteorder[0]}e"), byteorder)
        return array("i", total.to_bytes(4 * self.states, byteorder))


def _mask(bits: Iterable[int]) -> int:
    return sum(1 << bit for bit in bits)
