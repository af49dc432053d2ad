"""The graph: numbered nodes, marked edges and attributes. It knows nothing of separation."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import compress, count, filterfalse
from operator import itemgetter
from typing import NamedTuple, TypeVar

from reasoner.errors import Place, ReasonerError
from reasoner.graph.arrows import Arrows
from reasoner.graph.names import is_bare, normalise, some, spell, suggestion
from reasoner.graph.tables import Tables

MARK_NAMES = ("tail", "head", "circle")
# The marks at the left and right end of each arrow, as edges are stored.
MARKS = {
    "->": ("tail", "head"),
    "<->": ("head", "head"),
    "--": ("tail", "tail"),
    "@->": ("circle", "head"),
    "@-@": ("circle", "circle"),
    "@--": ("circle", "tail"),
}
TURNED = {"<-": "->", "<-@": "@->", "--@": "@--"}
ARROWS = {marks: arrow for arrow, marks in MARKS.items()} | {
    (MARKS[stored][1], MARKS[stored][0]): arrow for arrow, stored in TURNED.items()
}
# The arrows that are the same from either end.
SYMMETRIC = frozenset(arrow for arrow, (left, right) in MARKS.items() if left == right)
ROLES = ("latent", "selected", "exposure", "outcome", "adjusted")
BUILT_IN_ATTRIBUTES = (*ROLES, "label", "pos", "beta")

# A flag such as `latent` has the value None.
Attributes = Mapping[str, str | None]
Nodes = tuple[int, ...]
Edge = tuple[int, str, int]
# A node, by its number or its name.
End = TypeVar("End", int, str)


def canonical(edge: tuple[End, str, End]) -> tuple[End, str, End]:
    """The one spelling of an edge, whichever way round it was written."""
    a, arrow, b = edge
    if arrow in TURNED:
        return b, TURNED[arrow], a
    return (b, arrow, a) if arrow in SYMMETRIC and b < a else edge


class Query(NamedTuple):
    """X, Y, Z and the soft evidence, as node numbers. Selected nodes are given without being listed."""

    sources: Nodes
    targets: Nodes
    given: Nodes = ()
    soft: Nodes = ()

    def overlaps(self, always_given: Nodes = ()) -> bool:
        """Whether a node is on both sides, or on one side and given."""
        sources, targets, given = set(self.sources), set(self.targets), self.given + always_given
        return not (sources.isdisjoint(targets) and sources.isdisjoint(given) and targets.isdisjoint(given))


# Names no node, so that in a listing each side stands for any.
EVERYTHING = Query((), ())


def reachable(starts: Iterable[int], neighbours: Sequence[Sequence[int]]) -> set[int]:
    """The starts, and every node that steps to neighbours lead to."""
    found = set(starts)
    pending = list(found)
    while pending:
        new = [node for node in neighbours[pending.pop()] if node not in found]
        found.update(new)
        pending += new
    return found


_NO_TABLES = Tables()


@dataclass(eq=False, repr=False)
class Graph:
    """Never changed once it is made, though whoever already knows a cached property may fill it in."""

    labels: tuple[Hashable, ...]
    # Each edge, with the place where it was first written.
    edges: Mapping[Edge, Place | None]
    attributes: Mapping[int | Edge, Attributes] = field(default_factory=dict)
    # Attributes of a .dsep file that are errors unless the rules accept them.
    custom_attributes: Mapping[str, Place] = field(default_factory=dict)
    tables: Tables = _NO_TABLES
    # The nodes of a question's `do(...)`, whose arrows in have been cut.
    intervened: Nodes = ()

    @cached_property
    def numbers(self) -> dict[Hashable, int]:
        return {label: node for node, label in enumerate(self.labels)}

    @cached_property
    def names(self) -> tuple[str, ...]:
        names = tuple(map(str, self.labels))
        return names if "".join(names).isascii() else tuple(map(normalise, names))

    @cached_property
    def spelled(self) -> tuple[str, ...]:
        return self.names if "" not in self.names and is_bare("".join(self.names)) else tuple(map(spell, self.names))

    @cached_property
    def _labels_are_names(self) -> bool:
        return self.names == self.labels

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        nodes: dict[str, list[int]] = {}
        for node, name in enumerate(self.names):
            nodes.setdefault(name, []).append(node)
        return nodes

    def named(self, name: str, place: Place | None = None) -> int:
        """The node that the language calls `name`."""
        if self._labels_are_names and name in self.numbers:
            return self.numbers[name]
        nodes = self._by_name.get(name, [])
        if len(nodes) == 1:
            return nodes[0]
        if nodes:
            labels = " and ".join(repr(self.labels[node]) for node in nodes)
            raise ReasonerError(f"the labels {labels} have the same name", "Relabel one of them.", place)
        raise self.unknown(name, place)

    def unknown(self, name: str, place: Place | None = None) -> ReasonerError:
        mend = suggestion(name, self.names, f"The nodes are: {some(self.spelled) or 'none'}.")
        if len(name) > 1 and all(letter in self._by_name for letter in name):
            mend = f"Put commas between names: {', '.join(name)}."
        for node, attributes in self.attributes.items():
            if isinstance(node, int) and attributes.get("label") == name:
                mend = f"That is the label of the node '{self.spelled[node]}': use its name."
        return ReasonerError(f"unknown node '{spell(name)}'", mend, place)

    def is_like(self, other: "Graph") -> bool:
        """Whether the two have the same labels, edges and attributes, wherever those were written."""
        return (
            self.labels == other.labels
            and self.edges.keys() == other.edges.keys()
            and self.attributes == other.attributes
            and self.custom_attributes.keys() == other.custom_attributes.keys()
        )

    def find_edge(self, a: int, arrow: str, b: int) -> Edge | None:
        """The edge as it is stored, whichever way round it is written; None if there is no such edge."""
        if arrow in TURNED:
            a, arrow, b = b, TURNED[arrow], a
        ways = [(a, arrow, b), (b, arrow, a)] if arrow in SYMMETRIC else [(a, arrow, b)]
        return next((edge for edge in ways if edge in self.edges), None)

    def without_edges(self, removed: Collection[Edge]) -> "Graph":
        if type(self.edges) is Arrows:
            graph = replace(self, edges=self.edges.without(removed))
        else:
            graph = replace(self, edges={edge: place for edge, place in self.edges.items() if edge not in removed})
        graph.numbers = self.numbers
        return graph

    def without_arrows_into(self, nodes: Collection[int]) -> "Graph":
        """The graph once these nodes are set from outside, so that nothing causes them, hidden or not."""
        cut = {(a, arrow, b) for a, arrow, b in self.edges if b in nodes or (arrow == "<->" and a in nodes)}
        return self.without_edges(cut)

    def without_arrows_from(self, nodes: Collection[int]) -> "Graph":
        return self.without_edges({(node, "->", child) for node in nodes for child in self.children[node]})

    def without_role(self, role: str) -> "Graph":
        attributes = {
            on: {name: value for name, value in described.items() if name != role}
            for on, described in self.attributes.items()
        }
        graph = replace(self, attributes=attributes)
        graph.numbers = self.numbers
        return graph

    def having(self, role: str) -> Nodes:
        return tuple(sorted(on for on, has in self.attributes.items() if isinstance(on, int) and role in has))

    @cached_property
    def _hidden_nodes(self) -> tuple[Nodes, Nodes, frozenset[int]]:
        latent, selected = self.having("latent"), self.having("selected")
        return latent, selected, frozenset(latent + selected)

    # Most graphs have no attributes, and a first look at a cached property costs as much as a question.

    @property
    def latent(self) -> Nodes:
        return self._hidden_nodes[0] if self.attributes else ()

    @property
    def selected(self) -> Nodes:
        return self._hidden_nodes[1] if self.attributes else ()

    @property
    def hidden(self) -> frozenset[int]:
        """The nodes that no listing or returned set holds."""
        return self._hidden_nodes[2] if self.attributes else frozenset()

    @cached_property
    def observed(self) -> Nodes:
        return tuple(filterfalse(self.hidden.__contains__, range(len(self.labels))))

    def observed_outside(self, query: Query) -> list[int]:
        named = {*query.sources, *query.targets, *query.given}
        return [node for node in self.observed if node not in named]

    @cached_property
    def parents(self) -> list[list[int]]:
        parents: list[list[int]] = [[] for _ in self.labels]
        for a, arrow, b in self.edges:
            if arrow == "->":
                parents[b].append(a)
        return parents

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.labels]
        for child, parents in enumerate(self.parents):
            for parent in parents:
                children[parent].append(child)
        return children

    def neighbours_of(self, nodes: set[int]) -> set[int]:
        """The nodes, and all that an edge of any kind joins to one of them."""
        ends = self.ends
        return nodes.union([ends[index ^ 1] for index in compress(count(), map(nodes.__contains__, ends))])

    @cached_property
    def causal_order(self) -> Nodes:
        """Parents before children. There must be no cycle."""
        return tuple(TopologicalSorter(dict(enumerate(self.parents))).static_order())

    @cached_property
    def cycle(self) -> Nodes:
        """A directed cycle, from its earliest node round to that node again; empty if there is none."""
        try:
            TopologicalSorter(dict(enumerate(self.parents))).prepare()
        except CycleError as error:
            nodes = error.args[1][:-1]  # graphlib lists each node before its child, and the first again at the end.
            first = nodes.index(min(nodes))
            return (*nodes[first:], *nodes[: first + 1])
        return ()

    @property
    def ends(self) -> Sequence[int]:
        """The two nodes of each edge in turn. An edge may come twice."""
        return self.edges.ends if type(self.edges) is Arrows else self._listed_ends

    @cached_property
    def _listed_ends(self) -> Sequence[int]:
        return [end for a, _, b in self.edges for end in (a, b)]

    @property
    def has_only_arrows(self) -> bool:
        return type(self.edges) is Arrows or self.arrows_used <= {"->"}

    @cached_property
    def arrows_used(self) -> set[str]:
        return {"->"} if type(self.edges) is Arrows else set(map(itemgetter(1), self.edges))

    @property
    def is_dag(self) -> bool:
        return self.has_only_arrows and not self.cycle

    @property
    def is_plain_dag(self) -> bool:
        """A DAG without latent or selected nodes."""
        return self.is_dag and not self.hidden

    def require_dag(self, what: str, also: tuple[str, ...] = ()) -> None:
        """Refuse a cycle, and any edge that is neither directed nor of one of the kinds in `also`."""
        if self.is_dag:
            return
        needed = f"a graph without cycles, whose edges are {' or '.join(('->', *also))}"
        cause = f"{what} needs {needed if also else 'a DAG (arrows only, and no cycle)'}, and this graph has the"
        if self.cycle:
            place = self.edges[self.cycle[-2], "->", self.cycle[-1]]
            raise ReasonerError(f"{cause} cycle {self.spell_nodes(self.cycle, ' -> ')}", "Break the cycle.", place)
        for edge, place in self.edges.items():
            if edge[1] != "->" and edge[1] not in also:
                mend = "Write it as a latent parent of both nodes." if edge[1] == "<->" else "Direct the edge."
                raise ReasonerError(f"{cause} edge {self.spell_edge(edge)}", mend, place)

    def require_observable(self, nodes: Iterable[int], use: str) -> None:
        for node in sorted(set(nodes).intersection(self.latent)):
            raise ReasonerError(f"'{self.spelled[node]}' is latent, so it cannot be {use}", "Leave it out.")

    def spell_edge(self, edge: Edge) -> str:
        return f"{self.spelled[edge[0]]} {edge[1]} {self.spelled[edge[2]]}"

    def spell_condition(self, node: int) -> str:
        return f"do({self.spelled[node]})" if node in self.intervened else self.spelled[node]

    def spell_nodes(self, nodes: Iterable[int], between: str = ", ") -> str:
        return between.join(map(self.spelled.__getitem__, nodes))

    def label_set(self, nodes: Iterable[int]) -> frozenset[Hashable]:
        return frozenset(map(self.labels.__getitem__, nodes))

    def label_edge(self, edge: Edge) -> tuple[Hashable, str, Hashable]:
        return self.labels[edge[0]], edge[1], self.labels[edge[2]]

    def checked(self, query: Query, place: Place | None = None) -> Query:
        """The query without repeats, once its sets are known to be disjoint."""
        named = (*query.sources, *query.targets, *query.given, *query.soft, *self.selected)
        if len(set(named)) == len(named):
            return query
        parts = [tuple(dict.fromkeys(part)) for part in query]
        seen = dict.fromkeys(self.selected, "selected (and so always given)")
        parts[2] = tuple(node for node in parts[2] if node not in seen)
        for part, role in zip(parts, ("in X", "in Y", "given", "soft evidence"), strict=True):
            for node in part:
                if node in seen:
                    raise ReasonerError(
                        f"'{self.spelled[node]}' is both {seen[node]} and {role}",
                        "A node can have one part in a question, as the sets must be disjoint: keep it in one of them.",
                        place,
                    )
                seen[node] = role
        return Query(*parts)
