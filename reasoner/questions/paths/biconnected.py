"""Which edges can lie on a path from X to Y, whatever the arrows and the evidence, in linear time."""

from reasoner.graph.graph import Graph, Query

# For each node, the block that it shares with its way to the root: a number, and that block's gate to the root.
_Blocks = dict[int, tuple[int, int]]


class Corridor:
    """X and Y are each merged into one node. Every step of every simple path between them passes these tests."""

    def __init__(self, graph: Graph, query: Query) -> None:
        start, goal = query.sources[0], query.targets[0]
        self._merged = dict.fromkeys(query.sources, start) | dict.fromkeys(query.targets, goal)
        neighbours: list[list[int]] = [[] for _ in graph.labels]
        for a, _, b in [*graph.edges, (start, "--", goal)]:
            a, b = self._merged.get(a, a), self._merged.get(b, b)
            neighbours[a].append(b)
            neighbours[b].append(a)
        # With an edge from X to Y added, the nodes between them are that edge's block.
        whole = _blocks(neighbours, start, None)
        self._between = {node for node, block in whole.items() if block == whole[goal]}
        self._to_start, self._to_goal = _blocks(neighbours, start, goal), _blocks(neighbours, goal, start)

    def leads_in(self, before: int, node: int) -> bool:
        """Whether X reaches `before` without passing `node` or Y."""
        return self._is_rootward(self._to_start, node, before)

    def leads_on(self, node: int, after: int) -> bool:
        """Whether `after` reaches Y without passing `node` or X."""
        return self._is_rootward(self._to_goal, node, after)

    def _is_rootward(self, blocks: _Blocks, node: int, other: int) -> bool:
        if node in self._merged:
            return other in self._merged or other in blocks
        other = self._merged.get(other, other)
        if node == other or node not in self._between or node not in blocks:
            return False
        return blocks.get(other) == blocks[node] or other == blocks[node][1]


def _blocks(neighbours: list[list[int]], root: int, avoided: int | None) -> _Blocks:
    """The biconnected blocks, by Hopcroft and Tarjan's method, without recursion."""
    depth, low = {root: 0}, {root: 0}
    blocks: _Blocks = {}
    open_nodes: list[int] = []
    calls = [(root, 0, iter(neighbours[root]))]
    while calls:
        node, height, remaining = calls[-1]
        for other in remaining:
            if other in depth:
                low[node] = min(low[node], depth[other])
            elif other != avoided:
                depth[other] = low[other] = depth[node] + 1
                calls.append((other, len(open_nodes), iter(neighbours[other])))
                open_nodes.append(other)
                break
        else:
            calls.pop()
            if calls:
                parent = calls[-1][0]
                low[parent] = min(low[parent], low[node])
                if low[node] >= depth[parent]:
                    blocks.update(dict.fromkeys(open_nodes[height:], (node, parent)))
                    del open_nodes[height:]
    return blocks
