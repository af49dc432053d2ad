"""Shortest paths to a set of goals, by breadth-first search, to show in an answer."""

from collections.abc import Callable, Iterable

from reasoner.graph.graph import Nodes


class ShortestPaths:
    def __init__(self, goals: Iterable[int], predecessors: Callable[[int], Iterable[int]]) -> None:
        # For each node that has a path to a goal, the next node on it. The nearest nodes come first.
        self.next_node: dict[int, int | None] = dict.fromkeys(goals)
        queue = list(self.next_node)
        for node in queue:
            for earlier in predecessors(node):
                if earlier not in self.next_node:
                    self.next_node[earlier] = node
                    queue.append(earlier)

    def starting_at(self, node: int) -> Nodes:
        """The path, with both its ends; empty for a goal, and for a node that has none."""
        path = [node]
        while (following := self.next_node.get(path[-1])) is not None:
            path.append(following)
        return tuple(path) if len(path) > 1 else ()
