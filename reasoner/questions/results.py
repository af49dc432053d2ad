"""Answers, as data. Fields hold node numbers; `attributes` gives what users may read, with labels instead."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from reasoner.engine.asp.facts import Compound
from reasoner.graph.graph import Edge, Graph, Nodes, Query

if TYPE_CHECKING:
    from reasoner.engine.listing.listing import Listing

Labels = tuple[Hashable, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The graph and the question, which every answer carries."""

    graph: Graph
    query: Query

    def _labels(self, nodes: Nodes) -> Labels:
        return tuple(self.graph.labels[node] for node in nodes)

    def attributes(self) -> dict[str, Any]:
        return dict(zip(("x", "y", "given", "soft"), map(self._labels, self.query), strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(Result):
    """Separated or connected."""

    separated: bool
    # Whether the question had `not` in front.
    negated: bool = field(default=False, kw_only=True)

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"separated": self.separated}


@dataclass(frozen=True, eq=False, repr=False)
class Equality(Verdict):
    """Whether the targets may be dropped from the conditions; `culprits` are those that may not."""

    culprits: Nodes

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"culprits": self._labels(self.culprits)}


@dataclass(frozen=True, eq=False, repr=False)
class NodeSet(Result):
    """`relation` is "separated", "connected" or "blanket"."""

    relation: str
    members: Nodes

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"nodes": self._labels(self.members)}


@dataclass(frozen=True, eq=False, repr=False)
class Count(Result):
    """How many statements or nodes."""

    count: int

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"count": self.count}


@dataclass(frozen=True, eq=False, repr=False)
class Statements(Result):
    """Listed lazily, afresh each time; `limit` is the most lines to show."""

    listing: "Listing"
    limit: int | None


class Junction(NamedTuple):
    """How a trail fares at one of its nodes."""

    node: int
    # serial, diverging, converging, collider or non-collider; "end" at either end of the trail.
    connection: str
    passes: bool
    # The rules' own reason, where it is not the textbook's.
    remark: str | None = None
    # For a collider with evidence on a descendant: the directed path from it down to the evidence.
    descent: Nodes = ()


class LabelledJunction(NamedTuple):
    node: Hashable
    connection: str
    passes: bool
    descent: Labels


@dataclass(frozen=True, eq=False, repr=False)
class Path(Result):
    """A route, with the arrow of each edge as it is walked."""

    route: Nodes
    arrows: tuple[str, ...]
    junctions: tuple[Junction, ...]

    @property
    def open(self) -> bool:
        return all(junction.passes for junction in self.junctions)

    @property
    def causal(self) -> bool:
        return set(self.arrows) == {"->"}

    def attributes(self) -> dict[str, Any]:
        junctions = tuple(
            LabelledJunction(self.graph.labels[node], connection, passes, self._labels(descent))
            for node, connection, passes, _, descent in self.junctions
        )
        return super().attributes() | {
            "nodes": self._labels(self.route),
            "arrows": self.arrows,
            "open": self.open,
            "causal": self.causal,
            "junctions": junctions,
        }


class Inference(NamedTuple):
    """One ground rule of a derivation. A premise is an atom, and whether it must hold or must not."""

    conclusion: Compound
    premises: tuple[tuple[Compound, bool], ...]


class Derivation(NamedTuple):
    """A rule file's own account: how it derives a connected target, or else the nodes that it does connect."""

    rules: str
    inferences: tuple[Inference, ...]
    connected: Nodes


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Verdict):
    """An active trail, the stops, or a derivation."""

    path: Path | None = None
    # Where trails stop, each as the piece of a trail around its one junction.
    stops: tuple[Path, ...] = ()
    derivation: Derivation | None = None

    def attributes(self) -> dict[str, Any]:
        blockers = tuple(dict.fromkeys(stop.junctions[0].node for stop in self.stops))
        return super().attributes() | {
            "trail": self._labels(self.path.route) if self.path else None,
            "blockers": self._labels(blockers),
            "path": self.path,
            "stops": self.stops,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Claim(Verdict):
    """`refutation` explains the true answer, if the claim was wrong."""

    refutation: Explanation | None

    @property
    def holds(self) -> bool:
        return self.refutation is None

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"holds": self.holds, "refutation": self.refutation}


@dataclass(frozen=True, eq=False, repr=False)
class Paths(Result):
    """Found lazily, afresh each time; `limit` is the most to show."""

    paths: Callable[[], Iterator[Path]]
    limit: int


class Step(NamedTuple):
    """A stage of the moral-graph test."""

    nodes: Nodes
    edges: tuple[Edge, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Moralization(Verdict):
    """The five steps of the moral-graph test."""

    # The graphs after the first four steps. The fifth looks for `route` in the last of them.
    steps: tuple[Step, ...]
    marriages: tuple[Edge, ...]
    route: Nodes


class Effect(NamedTuple):
    """Which effect is wanted: total or direct, and in the whole population or among the selected."""

    direct: bool = False
    among_selected: bool = False


class Obstacles(NamedTuple):
    """What rules a set out, whichever paths it blocks."""

    # Nodes that are given or selected, and may not be.
    forbidden: Nodes = ()
    # An edge along which the effect may start, and which is not known to be an unconfounded cause.
    doubtful: Edge | None = None
    # Selected nodes that the exposure affects.
    affected_selection: Nodes = ()
    # How selection is related to the outcome, other than through the effect itself.
    selection_bias: Explanation | None = None


@dataclass(frozen=True, eq=False, repr=False)
class AdjustmentResult(Result):
    effect: Effect
    obstacles: Obstacles
    # The mediators that a set must hold, because selection is related to them.
    held: Nodes

    def attributes(self) -> dict[str, Any]:
        doubtful = self.obstacles.doubtful
        return super().attributes() | {
            "forbidden": self._labels(self.obstacles.forbidden),
            "doubtful": doubtful and self.graph.label_edge(doubtful),
            "selection_bias": self.obstacles.selection_bias,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Adjustment(AdjustmentResult):
    """The minimal adjustment sets."""

    members: tuple[Nodes, ...]
    cut_short: bool = False

    @property
    def sets(self) -> list[frozenset[Hashable]]:
        return list(map(self.graph.label_set, self.members))

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"sets": self.sets}


@dataclass(frozen=True, eq=False, repr=False)
class AdjustmentCheck(AdjustmentResult):
    """Whether the given nodes are a valid set."""

    bias: Explanation | None

    @property
    def not_held(self) -> Nodes:
        return tuple(node for node in self.held if node not in self.query.given)

    @property
    def valid(self) -> bool:
        return not (any(self.obstacles) or self.not_held or self.bias)

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"valid": self.valid, "bias": self.bias}


@dataclass(frozen=True, eq=False, repr=False)
class EquivalenceClass(Result):
    """`graph` is the CPDAG."""

    def attributes(self) -> dict[str, Any]:
        return {"nodes": self.graph.labels, "edges": tuple(map(self.graph.label_edge, self.graph.edges))}


class Belief(NamedTuple):
    node: int
    posterior: Mapping[str, float]
    prior: Mapping[str, float] | None = None
    # observed, out of reach, up, down, moved or unchanged
    change: str | None = None
    # The state that "up" and "down" speak of.
    state: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Beliefs(Result):
    """One node's posterior, or every node's beside its prior."""

    observations: Mapping[int, str]
    likelihoods: Mapping[int, tuple[float, ...]]
    beliefs: tuple[Belief, ...]

    def attributes(self) -> dict[str, Any]:
        probabilities = {self.graph.labels[belief.node]: dict(belief.posterior) for belief in self.beliefs}
        return super().attributes() | {"probabilities": probabilities}
