"""`Model.repairs`: the fewest changes of edges after which the rules accept a graph and its claims hold."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from reasoner.api.difference import Difference
from reasoner.api.fitting import Found, M, best_fit, claims_of, space_of
from reasoner.criteria.rules import RulesChoice
from reasoner.engine.asp.graph_choice import Best
from reasoner.errors import ReasonerError
from reasoner.graph.graph import EVERYTHING
from reasoner.job import current_job
from reasoner.render import drawing
from reasoner.render.picture import Panel, plain_picture
from reasoner.search.fitting import wording
from reasoner.search.fitting.claims import Checker, Claim, asserted_arrows
from reasoner.search.fitting.fit import Fit
from reasoner.search.fitting.search import Search
from reasoner.search.fitting.space import Space
from reasoner.system.garbage_collection import collection_paused


class Repairs(Found[M]):
    """`model` is one smallest repair, and `difference` its changes. Iterating gives every repair of that size, lazily.

    >>> from reasoner import parse
    >>> repairs = parse("a -> b -> c; assert a _||_ c").repairs()
    >>> len(repairs.difference), sorted(model.edges for model in repairs)[0]
    (1, (('a', '->', 'b'),))
    """

    def __init__(self, source: M, space: Space, claims: list[Claim], fit: Fit, search: Search | None) -> None:
        heading, self.difference = [], None
        if fit.best:
            self.difference = Difference(space.start, space.graph(fit.best.edges), None)
            heading = [*wording.repair_heading(space, fit, len(claims)), *self.difference.changes()]
        super().__init__("repair", source, space, fit, heading)
        self._search, self._job = search, current_job()
        tables = self.model._graph.tables.rows if self.model else space.start.tables.rows
        if lost := [name for name in space.start.tables.rows if name not in tables]:
            self._heading.append(f"The tables of these nodes no longer fit, and are left out: {', '.join(lost)}.")
            self._heading.append("A question about probabilities needs them written anew.")

    def __iter__(self) -> Iterator[M]:
        def models() -> Iterator[M]:
            if self.model and self._fit.best:
                yield self.model
                others = self._search.again().graphs(self._fit.best.distance) if self._search else ()
                yield from (self._model(edges) for edges in others if edges != self._fit.best.edges)

        return self._job.lazily(models())

    def json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return super().json() | {"difference": None if self.difference is None else self.difference.json()}

    def draw(self, format: str = "dot") -> str | bytes:
        """The graph before and after, with the changes marked: text for dot, mermaid and svg; bytes for png and pdf."""
        if not self.model:
            raise ReasonerError("no graph fits the claims, so there is no repair to draw", "Remove one that conflicts.")
        before, after = self._space.start, self.model._graph
        picture, nodes = plain_picture(after, EVERYTHING), tuple(range(len(after.labels)))
        picture.panels = [
            Panel(title, nodes, tuple(graph.edges), frozenset(graph.edges.keys() - other.edges.keys()))
            for title, graph, other in (("Before", before, after), ("After", after, before))
        ]
        picture.caption.append("Thick edges: those that change." if self.difference else "Nothing needs repair.")
        return drawing.draw(picture, format)

    def save_picture(self, path: str | PathLike[str]) -> None:
        """Write what `draw` gives, in the format that the file's ending names."""
        drawing.save_picture(Path(path), self.draw, self._source._origin)


def find_repairs(source: M, allow: str | Iterable[str], where: RulesChoice | None) -> Repairs[M]:
    space = space_of(source, allow, where)
    with collection_paused():
        claims = claims_of([question for question in source._questions if question.is_claim], space)
        space, checker = space.allowing(asserted_arrows(claims)), Checker(claims)
    if where is None and source._engine.is_valid and next(checker.broken(source._engine), None) is None:
        return Repairs(source, space, claims, Fit(Best(space.start_edges, 0), is_proved=True), None)
    search = Search(space, claims, checker)
    return Repairs(
        source, space, claims, best_fit(search, lambda fit: Repairs(source, space, claims, fit, None)), search
    )
