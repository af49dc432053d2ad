"""Which edges can lie on a simple path from X to Y, whatever the arrows and the given nodes, in linear time.

An explanation uses this to leave out dead ends: a node that blocks no path to Y is no reason for anything.
"""

from collections.abc import Sequence
from typing import NamedTuple

from reasoner.graph.graph import Graph, Query

_UNREACHED = -1


class _Components(NamedTuple):
    """For each node, the biconnected component on its way to the root of a search."""

    # Each component is known by the first of its nodes that the search entered. The root and others have _UNREACHED.
    of_node: list[int]
    # For the first node of each, the node through which every path from it to the root goes.
    articulation_points: dict[int, int]


class SimplePaths:
    """X and Y are each merged into one node. Every step of every simple path between them passes these tests."""

    def __init__(self, graph: Graph, query: Query) -> None:
        x, y = query.sources[0], query.targets[0]
        self._merged = dict.fromkeys(query.sources, x) | dict.fromkeys(query.targets, y)
        ends = list(map(self._merged.get, graph.ends, graph.ends))
        neighbours: list[list[int]] = [[] for _ in graph.labels]
        for a, b in zip([*ends[::2], x], [*ends[1::2], y], strict=True):
            neighbours[a].append(b)
            neighbours[b].append(a)
        # With an edge from X to Y added, the nodes on simple paths between them are that edge's component.
        whole = _components(neighbours, root=x, avoided=[]).of_node
        elsewhere = [node for node, component in enumerate(whole) if component != whole[y] and node != x]
        self._toward_x = _components(neighbours, root=x, avoided=[y, *elsewhere])
        self._toward_y = _components(neighbours, root=y, avoided=[x, *elsewhere])

    def leads_in(self, before: int, node: int) -> bool:
        """Whether X reaches `before` without passing `node` or Y."""
        return self._leads_to_root(self._toward_x, node, before)

    def leads_on(self, node: int, after: int) -> bool:
        """Whether `after` reaches Y without passing `node` or X."""
        return self._leads_to_root(self._toward_y, node, after)

    def _leads_to_root(self, components: _Components, node: int, neighbour: int) -> bool:
        of_node = components.of_node
        if node in self._merged:
            return neighbour in self._merged or of_node[neighbour] != _UNREACHED
        neighbour = self._merged.get(neighbour, neighbour)
        if node == neighbour or of_node[node] == _UNREACHED:
            return False
        return of_node[neighbour] == of_node[node] or neighbour == components.articulation_points[of_node[node]]


def _components(neighbours: list[list[int]], root: int, avoided: Sequence[int]) -> _Components:
    """By Hopcroft and Tarjan's depth-first search, with its own stack, since a long chain would overflow Python's."""
    found = _Components([_UNREACHED] * len(neighbours), {})
    # 0 until a node is entered. An avoided node seems entered, and too deep for any edge to lead back to it.
    depth = [0] * len(neighbours)
    for node in avoided:
        depth[node] = len(neighbours) + 1
    depth[root] = 1
    unassigned: list[int] = []
    # `low` is the least depth that the node's subtree reaches by one edge back.
    node, low, unassigned_before, remaining = root, 1, 0, iter(neighbours[root])
    stack = []
    while True:
        for other in remaining:
            if not depth[other]:
                stack.append((node, low, unassigned_before, remaining))
                low = depth[other] = depth[node] + 1
                node, unassigned_before, remaining = other, len(unassigned), iter(neighbours[other])
                unassigned.append(other)
                break
            if depth[other] < low:
                low = depth[other]
        else:
            if not stack:
                return found
            child, child_low, start = node, low, unassigned_before
            node, low, unassigned_before, remaining = stack.pop()
            if child_low >= depth[node]:
                found.articulation_points[child] = node
                for member in unassigned[start:]:
                    found.of_node[member] = child
                del unassigned[start:]
            elif child_low < low:
                low = child_low
