"""Strongly connected components, without recursion."""

from collections.abc import Iterable, Iterator, Sequence


def components(successors: Sequence[Sequence[int]], roots: Iterable[int]) -> Iterator[list[int]]:
    """The components that the roots reach, each after every one that it leads to (Tarjan's method)."""
    finished = len(successors) + 1
    low = [0] * len(successors)
    stack: list[int] = []
    for root in roots:
        if low[root]:
            continue
        stack.append(root)
        low[root] = len(stack)
        calls = [(root, len(stack), iter(successors[root]))]
        while calls:
            vertex, height, remaining = calls[-1]
            for successor in remaining:
                if not low[successor]:
                    stack.append(successor)
                    low[successor] = len(stack)
                    calls.append((successor, len(stack), iter(successors[successor])))
                    break
                if low[successor] < low[vertex]:
                    low[vertex] = low[successor]
            else:
                calls.pop()
                if low[vertex] == height:
                    members = stack[height - 1 :]
                    del stack[height - 1 :]
                    for member in members:
                        low[member] = finished
                    yield members
                elif low[vertex] < low[calls[-1][0]]:
                    low[calls[-1][0]] = low[vertex]
