"""Probability tables as a file wrote them. Nothing here is read or checked until a question needs it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from reasoner.errors import Place, ReasonerError
from reasoner.graph.names import counted, some, spell

TRUE_OR_FALSE = ("true", "false")
_SLACK = 1e-3


class Row(NamedTuple):
    """The chances of a node's states, where each parent (by name) is in a given state."""

    condition: tuple[tuple[str, str], ...]
    chances: Sequence[float]
    place: Place | str | None


class SoundTable(NamedTuple):
    """All of a node's rows, by the parents' states, known to have no fault. It spares checking each `Row` in turn."""

    parents: tuple[str, ...]
    chances: dict[tuple[str, ...], Sequence[float]]
    place: Place | str | None

    def rows(self) -> list[Row]:
        return [
            Row(tuple(zip(self.parents, states, strict=True)), chances, self.place)
            for states, chances in self.chances.items()
        ]


# Takes the states of a node, by name. It is a `functools.partial`, so that models pickle.
RowReader = Callable[[Callable[[str], tuple[str, ...]]], list[Row] | SoundTable]


@dataclass(frozen=True)
class Tables:
    states: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    rows: Mapping[str, Sequence[Row | RowReader]] = field(default_factory=dict)

    def states_of(self, name: str) -> tuple[str, ...]:
        return self.states.get(name, TRUE_OR_FALSE)

    def read(self, name: str) -> list[Row] | SoundTable:
        entries = self.rows.get(name, ())
        parts = [[entry] if isinstance(entry, Row) else entry(self.states_of) for entry in entries]
        return parts[0] if len(parts) == 1 else [row for part in parts for row in _as_rows(part)]

    def rows_of(self, name: str) -> list[Row]:
        return _as_rows(self.read(name))


def _as_rows(table: list[Row] | SoundTable) -> list[Row]:
    return table.rows() if isinstance(table, SoundTable) else table


def are_distributions(rows: Sequence[Sequence[float]], states: int) -> bool:
    """Whether every row plainly is one. If not, `checked_rows` names the fault, or forgives the rounding."""
    return all(len(row) == states and abs(sum(row) - 1) <= _SLACK and min(row) >= 0 for row in rows)


def state_name(state: object) -> str:
    """Python's True and False are the states `true` and `false`."""
    return str(state).lower() if isinstance(state, bool) else str(state)


def _describe(name: str, condition: Iterable[tuple[str, str]]) -> str:
    given = ", ".join(f"{spell(parent)} = {spell(state)}" for parent, state in condition)
    return f"P({spell(name)} | {given})" if given else f"P({spell(name)})"


def unknown_state(tables: Tables, name: str, state: str, place: Place | str | None) -> ReasonerError:
    mend = f"Its states are: {some(map(spell, tables.states_of(name)))}. Write {spell(name)} = state."
    return ReasonerError(f"'{spell(name)}' has no state '{spell(state)}'", mend, place)


def checked_rows(tables: Tables, name: str, parents: Sequence[str]) -> dict[tuple[str, ...], Sequence[float]]:
    """The chances for each combination of the parents' states, in order, the last parent changing fastest."""
    table = tables.read(name)
    if isinstance(table, SoundTable) and table.parents == tuple(parents):
        return {states: table.chances[states] for states in product(*map(tables.states_of, parents))}
    rows = _as_rows(table)
    if not rows:
        example = _describe(name, [(parent, tables.states_of(parent)[0]) for parent in parents])
        raise ReasonerError(f"'{spell(name)}' has no probability table", f"Add rows such as {example} = ...")
    found: dict[tuple[str, ...], Sequence[float]] = {}
    for row in rows:
        states = _parent_states(tables, name, parents, row)
        if states in found:
            raise ReasonerError(f"the row {_describe(name, row.condition)} is repeated", "Keep one of them.", row.place)
        found[states] = _chances(tables, name, row)
    ordered = {}
    for states in product(*map(tables.states_of, parents)):
        if states not in found:
            cause = f"the row {_describe(name, zip(parents, states, strict=True))} is missing"
            raise ReasonerError(cause, "A table has one row for each combination of the parents.", rows[-1].place)
        ordered[states] = found[states]
    return ordered


def _parent_states(tables: Tables, name: str, parents: Sequence[str], row: Row) -> tuple[str, ...]:
    condition = dict(row.condition)
    if len(row.condition) != len(parents) or not all(parent in condition for parent in parents):
        cause = f"the condition of {_describe(name, row.condition)} is not the parents of '{spell(name)}'"
        raise ReasonerError(cause, f"Name each parent once: {some(map(spell, parents)) or 'it has none'}.", row.place)
    for parent, state in row.condition:
        if state not in tables.states_of(parent):
            error = unknown_state(tables, parent, state, row.place)
            raise ReasonerError(f"{error.cause}, in {_describe(name, row.condition)}", error.mend, row.place)
    return tuple([condition[parent] for parent in parents])


def _chances(tables: Tables, name: str, row: Row) -> Sequence[float]:
    states, chances = tables.states_of(name), row.chances
    if len(chances) == 1 and states == TRUE_OR_FALSE:
        chances = (chances[0], 1 - chances[0])
    total = sum(chances)
    if len(chances) != len(states):
        fault, mend = (
            f"has {counted(len(chances), 'number')} for {counted(len(states), 'state')}",
            f"Give one each for {some(map(spell, states))}.",
        )
    elif not (min(chances) >= 0 and total < math.inf):
        fault, mend = "holds a number that is not a chance", "Use numbers from 0 to 1."
    elif abs(total - 1) > _SLACK and abs(total - 1) >= _rounding(chances):
        fault, mend = f"sums to {total:.6g}", "Make it sum to 1."
    else:
        return chances
    raise ReasonerError(f"the row {_describe(name, row.condition)} {fault}", mend, row.place)


def _rounding(chances: Sequence[float]) -> float:
    """How far off a sum may be from rounding alone, as in 0.33, 0.33, 0.33."""
    decimals = max(2, *(len(f"{chance:.12f}".rstrip("0").partition(".")[2]) for chance in chances))
    return min(len(chances) * 0.499 / 10.0**decimals, 0.03)
