"""What a comparison or a search found, as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from reasoner.criteria.rules import Rules
from reasoner.graph.graph import Graph, Query

_FEATURE_WORDS = {
    "bidirected": "bidirected edges",
    "undirected": "undirected edges",
    "circles": "circle marks",
    "cycles": "directed cycles and self-loops",
}


class Finding(NamedTuple):
    """A question, and how one rule set answers it."""

    query: Query
    rules: Rules
    separated: bool


class Counterexample(NamedTuple):
    graph: Graph
    findings: tuple[Finding, ...]


class Scope(NamedTuple):
    """The graphs and questions that a search covers."""

    accepted: frozenset[str]
    leaves_out_invalid: bool
    where: str | None

    def sizes(self, nodes: int) -> range:
        """A question needs two nodes, unless its sets may overlap."""
        return range(1 if "overlap" in self.accepted else 2, nodes + 1)

    def describe(self, nodes: int) -> str:
        extras = [_FEATURE_WORDS.get(name, f"[{name}] nodes") for name in sorted(self.accepted - {"soft", "overlap"})]
        if not extras:
            text = f"every DAG of up to {nodes} nodes"
        else:
            text = f"every graph of up to {nodes} nodes with directed edges, {', '.join(extras)}"
            if "cycles" not in self.accepted:
                text += " (acyclic)"
        if self.leaves_out_invalid:
            text += " that the rules do not call invalid"
        if self.where:
            text += f", where {self.where} holds"
        sets = "sets, which may overlap" if "overlap" in self.accepted else "disjoint sets"
        text += f", with X, Y and Z ranging over all {sets}"
        return f"{text}, and any soft evidence" if "soft" in self.accepted else text


@dataclass(frozen=True)
class Disagreement:
    first: Rules
    second: Rules
    implies: bool
    counterexample: Counterexample | None
    # For a search: what it covered, and on how many nodes.
    scope: Scope | None = None
    nodes: int = 0
    # For one graph: how many statements only the first separates, and only the second.
    only_first: int | None = None
    only_second: int | None = None


@dataclass(frozen=True)
class AxiomReport:
    rules: Rules
    scope: Scope
    nodes: int
    # By name, each with its smallest counterexample or None. Only the promises that the file makes are here.
    axioms: Mapping[str, Counterexample | None]
    promises: Mapping[str, Counterexample | None]
    # Whether they are a user's conjectures, and not the graphoid axioms.
    are_the_users: bool = False
