"""Which edges can lie on a simple path from X to Y, whatever the arrows and the given nodes, in linear time.

An explanation uses this to leave out dead ends: a node that blocks no path to Y is no reason for anything.
"""

from typing import NamedTuple

from reasoner.graph.graph import Graph, Query


class _Component(NamedTuple):
    """A biconnected component, as a search from some root finds it."""

    # The first node of it that the search entered, which tells it from the others at the same articulation point.
    first: int
    # The node through which every path from it to the root goes.
    articulation_point: int


class SimplePaths:
    """X and Y are each merged into one node. Every step of every simple path between them passes these tests."""

    def __init__(self, graph: Graph, query: Query) -> None:
        x, y = query.sources[0], query.targets[0]
        self._merged = dict.fromkeys(query.sources, x) | dict.fromkeys(query.targets, y)
        neighbours: list[list[int]] = [[] for _ in graph.labels]
        for a, _, b in [*graph.edges, (x, "--", y)]:
            a, b = self._merged.get(a, a), self._merged.get(b, b)
            neighbours[a].append(b)
            neighbours[b].append(a)
        # With an edge from X to Y added, the nodes on simple paths between them are that edge's component.
        whole = _components(neighbours, root=x, avoided=None)
        self._between = {node for node, component in whole.items() if component == whole[y]}
        self._toward_x = _components(neighbours, root=x, avoided=y)
        self._toward_y = _components(neighbours, root=y, avoided=x)

    def leads_in(self, before: int, node: int) -> bool:
        """Whether X reaches `before` without passing `node` or Y."""
        return self._leads_to_root(self._toward_x, node, before)

    def leads_on(self, node: int, after: int) -> bool:
        """Whether `after` reaches Y without passing `node` or X."""
        return self._leads_to_root(self._toward_y, node, after)

    def _leads_to_root(self, components: dict[int, _Component], node: int, neighbour: int) -> bool:
        if node in self._merged:
            return neighbour in self._merged or neighbour in components
        neighbour = self._merged.get(neighbour, neighbour)
        if node == neighbour or node not in self._between or node not in components:
            return False
        component = components[node]
        return components.get(neighbour) == component or neighbour == component.articulation_point


def _components(neighbours: list[list[int]], root: int, avoided: int | None) -> dict[int, _Component]:
    """For each node, the biconnected component on its way to the root (Hopcroft and Tarjan, 1973).

    The depth-first search keeps its own stack, since a long chain would overflow Python's.
    """
    depth = {root: 0}
    # The least depth that a node's subtree reaches by one edge back.
    low = {root: 0}
    components: dict[int, _Component] = {}
    unassigned: list[int] = []
    stack = [(root, 0, iter(neighbours[root]))]
    while stack:
        node, unassigned_before, remaining = stack[-1]
        for other in remaining:
            if other in depth:
                low[node] = min(low[node], depth[other])
            elif other != avoided:
                depth[other] = low[other] = depth[node] + 1
                stack.append((other, len(unassigned), iter(neighbours[other])))
                unassigned.append(other)
                break
        else:
            stack.pop()
            if stack:
                parent = stack[-1][0]
                low[parent] = min(low[parent], low[node])
                if low[node] >= depth[parent]:
                    components.update(dict.fromkeys(unassigned[unassigned_before:], _Component(node, parent)))
                    del unassigned[unassigned_before:]
    return components
