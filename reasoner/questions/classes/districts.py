"""Ancestors and districts in parts of a graph with hidden causes, as the tasks of those names derive them."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from reasoner.criteria.rules import task
from reasoner.engine.atoms import Atoms, nodes_of
from reasoner.engine.engine import Engine
from reasoner.job import current_job


class District(NamedTuple):
    """Nodes that hidden common causes join, directly or through each other."""

    members: frozenset[int]
    # The nodes with an arrow to a member, or to latent nodes that lead to one. None of them is latent.
    parents: frozenset[int]


class Districts:
    """A *part* of the graph is some of its nodes, with all the latent ones."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.graph = engine, engine.graph
        edges = () if self.graph.has_only_arrows else self.graph.edges
        spouses = {end for a, arrow, b in edges if arrow == "<->" for end in (a, b)}
        self._confounded = spouses.union(*(self.graph.children[node] for node in self.graph.latent))

    def _derive(self, name: str, **inputs: Iterable[int]) -> Atoms:
        current_job().check()
        inputs["latent"] = self.graph.latent
        return self.engine.atoms([task(name)], {role: tuple(nodes) for role, nodes in inputs.items()})

    def ancestors(self, nodes: Iterable[int], avoiding: Collection[int] = ()) -> frozenset[int]:
        """The nodes, and the others that are not latent and lead to them by arrows that pass no avoided node."""
        return frozenset(nodes_of(self._derive("ancestors", start=nodes, avoided=avoiding), "ancestor"))

    @cached_property
    def ancestors_of_selected(self) -> frozenset[int]:
        return self.ancestors(self.graph.selected)

    def district(self, node: int, part: Collection[int]) -> District:
        if node not in self._confounded:  # Most nodes are a district by themselves, and the rules need not be asked.
            return District(frozenset([node]), frozenset(self.graph.parents[node]))
        atoms = self._derive("district", start=[node], inside=part)
        return District(frozenset(nodes_of(atoms, "member")), frozenset(nodes_of(atoms, "parent")))

    def partition(self, part: Collection[int]) -> Iterator[District]:
        placed: set[int] = set()
        for node in sorted(part):
            if node not in placed:
                district = self.district(node, part)
                placed |= district.members
                yield district
