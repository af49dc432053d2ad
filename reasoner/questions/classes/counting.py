"""Counts the DAGs of a Markov equivalence class without listing them.

The edges that may point either way form chordal graphs, each of which is directed without regard to the others, with no
cycle and no unshielded collider. Every such orientation has some clique first, and what is then left undirected falls
into smaller chordal graphs. Wienöbst, Bannach and Liśkiewicz, Polynomial-time algorithms for counting and sampling
Markov equivalent DAGs, 2021. With arrows that are known on other grounds no quick way exists, so each node in turn is
then tried as the first: He, Jia and Yu, Counting and exploring sizes of Markov equivalence classes, 2015.
"""

from collections import defaultdict
from collections.abc import Collection, Generator, Iterable, Iterator
from math import factorial, prod

from reasoner import limits
from reasoner.errors import LimitError
from reasoner.job import current_job

_Nodes = frozenset[int]
# Yields each smaller graph whose count it needs, is sent that count, and returns its own.
_Counting = Generator[_Nodes, int, int]


def count_orientations(lines: Iterable[tuple[int, int]], known: Collection[tuple[int, int]]) -> int:
    """`known` has those of the lines that must point from their first node to their second."""
    counter = _Counter(lines, known)
    return prod(map(counter.count, counter.components(frozenset(counter.neighbours))))


class _Counter:
    def __init__(self, lines: Iterable[tuple[int, int]], known: Collection[tuple[int, int]]) -> None:
        self.neighbours: defaultdict[int, set[int]] = defaultdict(set)
        for one, other in lines:
            self.neighbours[one].add(other)
            self.neighbours[other].add(one)
        self.known = known
        self.counts: dict[_Nodes, int] = {}

    def count(self, whole: _Nodes) -> int:
        """A recursion with its own stack, since a long graph would overflow Python's."""
        stack, job = [(whole, self._counting(whole))], current_job()
        sent: int | None = None
        while stack:
            job.check()
            nodes, counting = stack[-1]
            try:
                smaller = next(counting) if sent is None else counting.send(sent)
            except StopIteration as finished:
                sent = self.counts[nodes] = finished.value
                stack.pop()
                continue
            if (sent := self.counts.get(smaller)) is None:
                stack.append((smaller, self._counting(smaller)))
            if self.known and len(self.counts) > limits.COUNTED_SUBGRAPHS:
                cause = "with arrows that the class itself leaves open, these DAGs are too hard to count"
                raise LimitError(cause, "Count those of the whole class, with the arrows as lines, or list some.")
        return self.counts[whole]

    def components(self, nodes: _Nodes) -> Iterator[_Nodes]:
        remaining = set(nodes)
        while remaining:
            component = [remaining.pop()]
            for node in component:
                new = self.neighbours[node] & remaining
                remaining -= new
                component += new
            yield frozenset(component)

    def _counting(self, nodes: _Nodes) -> _Counting:
        known = [(a, b) for a, b in self.known if a in nodes and b in nodes]
        if not known and sum(len(self.neighbours[node] & nodes) for node in nodes) == 2 * (len(nodes) - 1):
            return len(nodes)  # In a tree, the first node directs every edge.
        total = 0
        for first, orders in [(frozenset([node]), 1) for node in nodes] if known else self._first_cliques(nodes):
            parts = self._parts_after(first, nodes)
            position = {node: number for number, part in enumerate([first, *parts]) for node in part}
            if all(position[a] <= position[b] for a, b in known):
                for part in parts:
                    orders *= (yield part) if len(part) > 1 else 1
                total += orders
        return total

    def _parts_after(self, first: _Nodes, nodes: _Nodes) -> list[_Nodes]:
        """The graphs that stay undirected once `first` comes first. Any edge between two runs from the earlier."""
        parts = []
        # Nodes that come next are those with the most neighbours among the nodes that have come.
        earlier_neighbours = {node: len(self.neighbours[node] & first) for node in nodes - first}
        by_count = defaultdict(set)
        for node, count in earlier_neighbours.items():
            by_count[count].add(node)
        while earlier_neighbours:
            count = max(count for count, members in by_count.items() if members)
            part = [by_count[count].pop()]
            for node in part:
                new = self.neighbours[node] & by_count[count]
                by_count[count] -= new
                part += new
            for node in part:
                del earlier_neighbours[node]
            for node in part:
                for other in self.neighbours[node] & earlier_neighbours.keys():
                    by_count[earlier_neighbours[other]].remove(other)
                    earlier_neighbours[other] += 1
                    by_count[earlier_neighbours[other]].add(other)
            parts.append(frozenset(part))
        return parts

    def _first_cliques(self, nodes: _Nodes) -> Iterator[tuple[_Nodes, int]]:
        """Each maximal clique, with how many of its orders no clique nearer the root of a clique tree also starts."""
        cliques, parents = self._clique_tree(nodes)
        for number, clique in enumerate(cliques):
            separators, above = set(), number
            while (parent := parents[above]) is not None and not clique.isdisjoint(cliques[parent]):
                if (separator := cliques[above] & cliques[parent]) <= clique:
                    separators.add(separator)
                above = parent
            # The separators lie one inside the next. An order is left out for the first that it starts with.
            orders: dict[int, int] = {}
            for size in [*sorted(map(len, separators)), len(clique)]:
                orders[size] = factorial(size) - sum(factorial(size - less) * count for less, count in orders.items())
            yield clique, orders[len(clique)]

    def _clique_tree(self, nodes: _Nodes) -> tuple[list[_Nodes], list[int | None]]:
        """The maximal cliques and the parent of each, by maximum cardinality search (Blair and Peyton, 1993)."""
        cliques: list[set[int]] = []
        parents: list[int | None] = []
        clique_of: dict[int, int] = {}
        earlier: dict[int, list[int]] = {node: [] for node in nodes}
        while earlier:
            node = max(earlier, key=lambda node: len(earlier[node]))
            before = earlier.pop(node)
            if not cliques or len(before) < len(cliques[-1]):
                cliques.append(set(before))
                parents.append(clique_of[before[-1]] if before else None)
            cliques[-1].add(node)
            clique_of[node] = len(cliques) - 1
            for other in self.neighbours[node] & earlier.keys():
                earlier[other].append(node)
        return list(map(frozenset, cliques)), parents
