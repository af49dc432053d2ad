"""A graph as local rules see it: its adjacent pairs, each of some kind, and the attributes of its nodes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reasoner.engine.asp.facts import attribute_name
from reasoner.engine.local.locality import NotLocal
from reasoner.graph.graph import SYMMETRIC, Edge, Graph

# A name, and a value unless it is a flag.
Attribute = tuple[str] | tuple[str, str]
# All the edges that join two nodes, here numbered 0 and 1, each with its attributes.
Kind = tuple[tuple[Edge, tuple[Attribute, ...]], ...]

ONE_ARROW: Kind = (((0, "->", 1), ()),)


class Pairs(NamedTuple):
    # Two nodes for each pair.
    ends: Sequence[int]
    # The kinds that occur, and the number of each pair's kind. With one kind, the numbers may be left out.
    kinds: tuple[Kind, ...]
    kind_numbers: Sequence[int] = ()


def adjacent_pairs(graph: Graph, attribute_names: Collection[str]) -> Pairs:
    joining = defaultdict(list)
    for edge in graph.edges:
        a, arrow, b = edge
        if a == b:
            raise NotLocal  # The generic pair is two different nodes.
        attributes = tuple(sorted(_attributes(graph, edge, attribute_names))) if attribute_names else ()
        if a < b:
            joining[a, b].append(((0, arrow, 1), attributes))
        else:
            joining[b, a].append(((1, arrow, 0), attributes))
    ends: list[int] = []
    kind_of_pair = []
    for pair, edges in joining.items():
        kind, is_turned = _standard_form(tuple(edges))
        ends += pair[::-1] if is_turned else pair
        kind_of_pair.append(kind)
    kinds = tuple(sorted(set(kind_of_pair)))
    numbers = {kind: number for number, kind in enumerate(kinds)}
    return Pairs(ends, kinds, [numbers[kind] for kind in kind_of_pair])


@lru_cache(maxsize=1024)
def _standard_form(kind: Kind) -> tuple[Kind, bool]:
    """The same from whichever end the pair is seen, and whether that swaps its ends."""

    def seen_from(end: int) -> Kind:
        edges = (
            ((0, arrow, 1) if a == end or arrow in SYMMETRIC else (1, arrow, 0), attributes)
            for (a, arrow, _), attributes in kind
        )
        return tuple(sorted(edges))

    return min((seen_from(0), False), (seen_from(1), True))


def nodes_by_attribute(graph: Graph, attribute_names: Collection[str]) -> dict[Attribute, list[int]]:
    nodes = defaultdict(list)
    for on in graph.attributes:
        if isinstance(on, int):
            for attribute in _attributes(graph, on, attribute_names):
                nodes[attribute].append(on)
    return dict(sorted(nodes.items()))


def _attributes(graph: Graph, on: int | Edge, names: Collection[str]) -> Iterator[Attribute]:
    for name, value in graph.attributes.get(on, {}).items():
        if attribute_name(name) in names:
            yield (name,) if value is None else (name, value)
