"""Graphs of plain arrows, numbered in bulk. A simulation makes many, and asks each only a few questions."""

from collections.abc import Hashable, Sequence
from functools import reduce
from itertools import count
from operator import iadd, itemgetter
from typing import Any

from reasoner import limits
from reasoner.graph.arrows import Arrows
from reasoner.graph.graph import Graph
from reasoner.graph.names import are_plain_names

_SEQUENCES = {tuple, list}


def graph_of_pairs(pairs: Any, nodes: Any) -> Graph | None:
    """The graph that `GraphBuilder` would make of these `(from, to)` pairs; None unless they need no closer look."""
    if type(pairs) not in _SEQUENCES or not isinstance(nodes, (list, tuple, range)):
        return None
    if not (_SEQUENCES.issuperset(map(type, pairs)) and set(map(len, pairs)) == {2}):
        return None
    numbered = number_in_bulk(reduce(iadd, pairs, []), nodes)
    if numbered is None:
        return None
    numbers, ends = numbered
    graph = Graph(tuple(numbers), Arrows(ends))
    graph.numbers = numbers
    return graph


def number_in_bulk(
    ends: Sequence[Hashable], nodes: Sequence[Hashable] = ()
) -> tuple[dict[Hashable, int], Sequence[int]] | None:
    """Each label's number, in order of first appearance, and the ends as numbers; None if any label needs checking."""
    try:
        numbers = dict(zip(nodes, count()))
        look_up = itemgetter(*ends)
        try:
            numbered = look_up(numbers) if len(numbers) == len(nodes) else None
        except KeyError:
            numbered = None
        if numbered is None:
            numbers = dict(zip(dict.fromkeys([*nodes, *ends]), count()))
            numbered = look_up(numbers)
    except TypeError:
        return None
    if len(numbers) > limits.NODES or len(ends) > 2 * limits.EDGES or not _are_plain_labels(numbers):
        return None
    return numbers, numbered


def _are_plain_labels(labels: Any) -> bool:
    try:
        return are_plain_names(labels)
    except TypeError:  # Not all are text. Text may need composing, and a float may be NaN.
        return not any(issubclass(kind, str | float) for kind in set(map(type, labels)))
