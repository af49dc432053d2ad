"""Shortest ways to a set of nodes, to show in an answer."""

from collections.abc import Callable, Iterable

from reasoner.graph.graph import Nodes


class Ways:
    def __init__(self, goals: Iterable[int], leading_to: Callable[[int], Iterable[int]]) -> None:
        # For each node that has a way, the next node on it; the nearest nodes come first.
        self.onward: dict[int, int | None] = dict.fromkeys(goals)
        queue = list(self.onward)
        for node in queue:
            for earlier in leading_to(node):
                if earlier not in self.onward:
                    self.onward[earlier] = node
                    queue.append(earlier)

    def starting_at(self, node: int) -> Nodes:
        """The way, with both its ends; empty for a goal, and for a node that has none."""
        way = [node]
        while (following := self.onward.get(way[-1])) is not None:
            way.append(following)
        return tuple(way) if len(way) > 1 else ()
