"""Applies a .dsep file's statements to a graph, and keeps its questions."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from reasoner.errors import ReasonerError, Source
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import BUILT_IN_ATTRIBUTES, ROLES, Edge
from reasoner.graph.tables import Row, state_name
from reasoner.language.parser import parse_statements
from reasoner.language.syntax import Chain, Load, RulesLine, States, TableRow
from reasoner.language.written import Name, Written

# What a file has set each attribute to so far. To change what a file that it loads has set is no slip.
_Values = dict[tuple[int | Edge, str], Name]


class Script(NamedTuple):
    rules: Name | None
    questions: tuple[Written, ...]


def read(source: Source, builder: GraphBuilder, load: Callable[[Name], None]) -> Script:
    rules: Name | None = None
    questions, rows = [], []
    values: _Values = {}
    for statement in parse_statements(source):
        match statement:
            case Chain():
                _add_chain(statement, builder, values)
            case Load(path):
                load(path)
            case RulesLine(name):
                if rules and rules.text != name.text:
                    raise ReasonerError(
                        f"line {rules.place.line} already chose the rules", "Keep one 'rules' line.", name.place
                    )
                rules = name
            case States(node, states):
                if not states:
                    raise ReasonerError("a node needs at least one state", "Name its states.", node.place)
                builder.node(*node)
                builder.declare_states(node.text, [state.text for state in states], node.place)
            case TableRow():
                rows.append(statement)
            case Written():
                questions.append(statement)
    for row in rows:
        builder.declared(*row.node)
        states_of_parents = (
            (node.text, state_name(state if isinstance(state, bool) else state.text)) for node, state in row.condition
        )
        builder.add_rows(row.node.text, Row(tuple(states_of_parents), row.chances, row.place))
    return Script(rules, tuple(questions))


def _add_chain(chain: Chain, builder: GraphBuilder, values: _Values) -> None:
    groups = [[builder.node(*name) for name in group] for group in chain.groups]
    if not all(groups):
        raise ReasonerError("this group is empty", "Name its nodes, or remove it.", chain.place)
    edges: list[Edge] = []
    for arrow, (left, right) in zip(chain.arrows, pairwise(groups), strict=True):
        edges += builder.join(left, arrow, right, chain.place)
    for name, value in chain.attributes:
        _check_attribute(name, value, on_edges=bool(edges))
        if name.text not in BUILT_IN_ATTRIBUTES:
            builder.custom_attributes.setdefault(name.text, name.place)
        described: list[int] | list[Edge] = edges or groups[0]
        for on in described:
            builder.describe(on, {name.text: value.text if value else None}, (value or name).place)
            if value and (earlier := values.setdefault((on, name.text), value)).text != value.text:
                builder.notes.append(
                    f"{value.place}: line {earlier.place.line} gave '{name.text}' another value. The last one counts."
                )


def _check_attribute(name: Name, value: Name | None, on_edges: bool) -> None:
    if name.text in ROLES and on_edges:
        mend = f"After an arrow, attributes describe the edges. Write 'node [{name.text}]' as its own statement."
        raise ReasonerError(f"an edge cannot be {name.text}", mend, name.place)
    if name.text in ROLES and value:
        raise ReasonerError(f"'{name.text}' takes no value", f"Write [{name.text}], or leave it out.", value.place)
    if name.text == "label" and not value:
        raise ReasonerError("'label' needs a value", 'Write it as label="text".', name.place)
    if name.text.isdigit():
        raise ReasonerError(f"unknown attribute '{name.text}'", 'A position needs quotes: pos="1,2".', name.place)
