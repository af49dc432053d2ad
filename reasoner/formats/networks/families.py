"""What the Bayesian network formats share: families of a child and its parents, and tables as lists of numbers."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from reasoner import limits
from reasoner.errors import LimitError, Place, ReasonerError
from reasoner.graph.builder import GraphBuilder, position
from reasoner.graph.names import normalise, spell
from reasoner.graph.tables import Row, RowReader

StatesOf = Callable[[str], tuple[str, ...]]
_POSITION = re.compile(r"\bposition\s*=\s*\(\s*([-\d.]+)[\s,]+([-\d.]+)\s*\)")


class Header(NamedTuple):
    child: str
    parents: tuple[str, ...]
    place: Place | str

    @staticmethod
    def of(child: str, parents: Iterable[str], place: Place | str) -> "Header":
        return Header(normalise(child), tuple(map(normalise, parents)), place)

    def conditions(self, states_of: StatesOf) -> Iterable[tuple[tuple[str, str], ...]]:
        """Every combination of the parents' states, the last parent changing fastest."""
        if prod(len(states_of(parent)) for parent in self.parents) > limits.TABLE_ROWS:
            cause = f"the table of '{spell(self.child)}' has more than the limit of {limits.TABLE_ROWS:,} rows"
            raise LimitError(cause, "Give the node fewer parents.", self.place)
        return product(*([(parent, state) for state in states_of(parent)] for parent in self.parents))


def add_variable(builder: GraphBuilder, name: str, states: Sequence[str], place: Place | str, pos: str = "") -> int:
    node = builder.node(normalise(name), place if isinstance(place, Place) else None)
    if states:
        builder.declare_states(name, states, place)
    builder.describe(node, {"pos": pos} if position(pos) else {})
    return node


def add_families(builder: GraphBuilder, families: Iterable[tuple[Header, RowReader | None]]) -> None:
    for (child, parents, where), rows in families:
        place = where if isinstance(where, Place) else None
        node = builder.declared(child, place)
        for parent in parents:
            builder.edge(builder.declared(parent, place), "->", node, place)
        if rows:
            builder.add_rows(child, rows)


def position_in(text: str) -> str:
    """The `position = (x, y)` that these formats keep among a node's properties."""
    match = _POSITION.search(text) if "position" in text else None
    return f"{match[1]},{match[2]}" if match else ""


def numbers(header: Header, text: str) -> list[float]:
    try:
        return list(map(float, text.replace(",", " ").replace("(", " ").replace(")", " ").split()))
    except ValueError as error:
        cause = f"the table of '{spell(header.child)}' holds {str(error).rpartition(': ')[2]}, which is not a number"
        raise ReasonerError(cause, "Write each chance with a decimal point.", header.place) from None


def flat_rows(header: Header, text: str, states_of: StatesOf, child_slowest: bool = False) -> list[Row]:
    return rows_of_numbers(header, numbers(header, text), states_of, child_slowest)


def rows_of_numbers(
    header: Header, values: Sequence[float], states_of: StatesOf, child_slowest: bool = False
) -> list[Row]:
    width = len(states_of(header.child))
    height = prod(len(states_of(parent)) for parent in header.parents)
    if len(values) != width * height:
        cause = f"the table of '{spell(header.child)}' has {len(values):,} numbers, and needs {width * height:,}"
        raise ReasonerError(cause, "Give one for each state, for each combination of the parents.", header.place)
    return [
        Row(condition, values[row::height] if child_slowest else values[row * width : (row + 1) * width], header.place)
        for row, condition in enumerate(header.conditions(states_of))
    ]
