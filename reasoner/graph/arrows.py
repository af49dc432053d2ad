"""The edges of a graph that has only arrows, in the form that is quickest to make."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, count, repeat

from reasoner.errors import Place

_Edge = tuple[int, str, int]


class Arrows(Mapping[_Edge, Place | None]):
    """Edges that are all `->`, kept as the list of their ends until something needs them one by one."""

    def __init__(self, ends: Sequence[int], places: Callable[[], Iterable[Place]] | None = None) -> None:
        """An arrow may be listed twice. `places` is called only if it is needed."""
        self.ends, self._places = ends, places

    @cached_property
    def _edges(self) -> dict[_Edge, Place | None]:
        edges = zip(self.ends[::2], repeat("->"), self.ends[1::2])
        if self._places is None:
            return dict.fromkeys(edges)
        first_places: dict[_Edge, Place | None] = {}
        for edge, place in zip(edges, self._places(), strict=True):
            first_places.setdefault(edge, place)
        return first_places

    def without(self, removed: Collection[_Edge]) -> "Arrows":
        """The other arrows, which lose their places."""
        ends, starts = list(self.ends), {a for a, _, _ in removed}
        for index in [*compress(count(0, 2), map(starts.__contains__, ends[::2]))][::-1]:
            if (ends[index], "->", ends[index + 1]) in removed:
                del ends[index : index + 2]
        return Arrows(ends)

    def __getitem__(self, edge: _Edge) -> Place | None:
        return self._edges[edge]

    def __contains__(self, edge: object) -> bool:
        return edge in self._edges

    def __iter__(self) -> Iterator[_Edge]:
        return iter(self._edges)

    def __len__(self) -> int:
        return len(self._edges)
