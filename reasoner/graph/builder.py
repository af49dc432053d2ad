"""Collects nodes, edges and attributes from any reader into a graph, within the limits."""

import math
import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property

from reasoner import limits
from reasoner.errors import LimitError, Place, ReasonerError
from reasoner.graph.arrows import Arrows
from reasoner.graph.graph import SYMMETRIC, TURNED, Attributes, Edge, Graph, Nodes
from reasoner.graph.names import normalise, spell, suggestion
from reasoner.graph.tables import Row, RowReader, Tables

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def position(text: str | None) -> tuple[float, float] | None:
    """The coordinates in a `pos` attribute, if it is two finite numbers."""
    try:
        x, y = map(float, (text or "").split(","))
    except ValueError:
        return None
    return (x, y) if math.isfinite(x) and math.isfinite(y) else None


def with_roles(graph: Graph, **roles: Nodes) -> Graph:
    """The graph with a role, such as `latent`, added to the nodes of each keyword."""
    attributes = dict(graph.attributes)
    for role, nodes in roles.items():
        for node in nodes:
            attributes[node] = {**attributes.get(node, {}), role: None}
            _check_roles(graph.labels[node], attributes[node], None)
    described = replace(graph, attributes=attributes)
    described.numbers = graph.numbers
    return described


def _check_roles(label: Hashable, attributes: Attributes, place: Place | None) -> None:
    if "latent" in attributes and "selected" in attributes:
        raise ReasonerError(
            f"'{spell(str(label))}' is both latent and selected",
            "A selected node is always given, and a latent one is never seen: keep one role.",
            place,
        )


class GraphBuilder:
    def __init__(self) -> None:
        self.labels: list[Hashable] = []
        self.numbers: dict[Hashable, int] = {}
        self._arrows: Arrows | None = None
        self.attributes: dict[int | Edge, dict[str, str | None]] = {}
        self.custom_attributes: dict[str, Place] = {}
        self.states: dict[str, tuple[str, ...]] = {}
        self.rows: dict[str, list[Row | RowReader]] = {}
        # The shipped rule set that the file's own header or edges call for.
        self.rules: str | None = None
        # Whether the source has no sign for an undirected edge, and so may write one as an arrow each way.
        self.two_arrows_may_be_a_line = False
        self.notes: list[str] = []
        self._edges_written = 0

    @cached_property
    def edges(self) -> dict[Edge, Place | None]:
        arrows, self._arrows = self._arrows, None
        return dict(arrows or {})

    def start_with(self, numbers: dict[Hashable, int], arrows: Arrows) -> None:
        """Fill an empty builder with what was numbered in bulk. The arrows stay a list unless more is added."""
        vars(self).pop("edges", None)
        self.labels, self.numbers, self._arrows = list(numbers), numbers, arrows
        self._edges_written = len(arrows.ends) // 2

    def node(self, label: Hashable, place: Place | None = None) -> int:
        node = self.numbers.get(label)
        if node is not None:
            return node
        key = label
        if isinstance(label, str):
            if not label or _NOT_TEXT.search(label):
                raise ReasonerError(f"{label!r} cannot name a node", "Use text that is not empty.", place)
            key = normalise(label)
        elif isinstance(label, float) and math.isnan(label):
            raise ReasonerError("NaN cannot name a node", "Leave out the edges that have a missing end.", place)
        node = self.numbers.setdefault(key, len(self.labels))
        self.numbers[label] = node  # So that this spelling is found at once next time.
        if node == len(self.labels):
            if node == limits.NODES:
                raise LimitError(f"more than the limit of {limits.NODES:,} nodes", "Split the model.", place)
            # Names from a file are composed; a caller's own labels come back unchanged.
            self.labels.append(key if place else label)
        return node

    def edge(self, a: int, arrow: str, b: int, place: Place | None = None) -> Edge:
        self.reserve(1, place)
        self._edges_written += 1
        if arrow in TURNED:
            a, arrow, b = b, TURNED[arrow], a
        elif arrow in SYMMETRIC and (b, arrow, a) in self.edges:
            a, b = b, a
        edge = (a, arrow, b)
        self.edges.setdefault(edge, place)
        return edge

    def join(self, left: Sequence[int], arrow: str, right: Sequence[int], place: Place | None) -> list[Edge]:
        """An edge from every node of one group to every node of another."""
        self.reserve(len(left) * len(right), place)
        return [self.edge(a, arrow, b, place) for a in left for b in right]

    def reserve(self, edges: int, place: Place | None) -> None:
        if self._edges_written + edges > limits.EDGES:
            mend = "An arrow between two groups counts once for each pair of their nodes."
            raise LimitError(f"more than the limit of {limits.EDGES:,} edges", mend, place)

    def describe(self, on: int | Edge, attributes: Attributes, place: Place | None = None) -> None:
        if not attributes:
            return
        if "pos" in attributes and position(attributes["pos"]) is None:
            raise ReasonerError("'pos' must be two numbers", 'Write it as pos="1,2".', place)
        if any(value and _NOT_TEXT.search(value) for value in attributes.values()):
            raise ReasonerError("an attribute's value is not text", "Remove the stray character.", place)
        known = self.attributes.setdefault(on, {})
        known.update(attributes)
        if isinstance(on, int):
            _check_roles(self.labels[on], known, place)

    def declare_states(self, name: str, states: Sequence[str], place: Place | str | None) -> None:
        name, states = normalise(name), tuple(map(normalise, states))
        if self.states.setdefault(name, states) != states:
            raise ReasonerError(f"'{spell(name)}' has two lists of states", "Keep one of them.", place)
        if len(set(states)) < len(states):
            raise ReasonerError(f"'{spell(name)}' has a state twice", "Name each state once.", place)

    def add_rows(self, name: str, rows: Row | RowReader) -> None:
        self.rows.setdefault(normalise(name), []).append(rows)

    def declared(self, name: str, place: Place | None) -> int:
        """A node that the file must have declared, in formats that list their nodes first."""
        node = self.numbers.get(normalise(name))
        if node is None:
            mend = suggestion(name, map(str, self.labels), "Declare it as a node first.")
            raise ReasonerError(f"unknown node '{spell(name)}'", mend, place)
        return node

    def add_graph(self, graph: Graph) -> None:
        nodes = list(map(self.node, graph.labels))
        for node, number in enumerate(nodes):
            self.describe(number, graph.attributes.get(node, {}))
        for (a, arrow, b), place in graph.edges.items():
            self.describe(self.edge(nodes[a], arrow, nodes[b], place), graph.attributes.get((a, arrow, b), {}))
        self.custom_attributes |= graph.custom_attributes
        self.states |= graph.tables.states
        self.rows |= {name: list(rows) for name, rows in graph.tables.rows.items()}

    def build(self) -> Graph:
        tables = Tables(self.states, self.rows)
        edges = self.edges if self._arrows is None else self._arrows
        graph = Graph(tuple(self.labels), edges, self.attributes, self.custom_attributes, tables)
        if len(self.numbers) == len(self.labels):  # Otherwise it holds other spellings too.
            graph.numbers = self.numbers
        return graph
