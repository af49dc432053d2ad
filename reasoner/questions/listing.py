"""The questions with a `*`: which nodes are separated, and which sets separate."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from reasoner.engine.engine import Engine
from reasoner.engine.listing.independencies import independencies
from reasoner.engine.listing.listing import Listing
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.graph import Query
from reasoner.job import current_job
from reasoner.language.written import Star
from reasoner.questions.base import Question, Result, Statement, Table, nodes_named
from reasoner.questions.count import Count
from reasoner.questions.node_set import NodeSet
from reasoner.render import json
from reasoner.render.lines import Cut, block_lines, json_style, limit_at_a_prompt, text_style
from reasoner.render.phrases import conditions, group
from reasoner.render.picture import Picture


@dataclass(frozen=True)
class Search(Question):
    pattern: Statement
    # The `*` after the bar, if there is one.
    star: Star | None
    is_negated: bool = False
    is_minimal: bool = False
    is_counted: bool = False

    @property
    def _lists_nodes(self) -> bool:
        return self.star is None and bool(self.pattern.x or self.pattern.y)

    def negated(self) -> Question | None:
        return (
            replace(self, is_negated=True) if self._lists_nodes and not (self.is_negated or self.is_counted) else None
        )

    def counted(self) -> Question | None:
        return None if self.is_counted else replace(self, is_counted=True)

    def minimal(self) -> Question | None:
        return replace(self, is_minimal=True) if self.star and not self.is_minimal else None

    def answer(self, engine: Engine) -> Result:
        engine, query = self.pattern.look_up(engine)
        graph = engine.graph
        if self._lists_nodes:
            return self._nodes(engine, query)
        if self.star is None:
            listing = Listing.of(engine, query, among=())
        else:
            among = None if self.star.among is None else nodes_named(graph, self.star.among)
            listing = Listing.of(engine, query, among, self.star.most, self.is_minimal)
        if self.is_counted:
            return Count(graph, query, listing.count())
        return Statements(graph, query, listing, current_job().limit)

    def _nodes(self, engine: Engine, query: Query) -> Result:
        graph, members = engine.graph, tuple(engine.connected(query))
        if not self.is_negated:
            members = tuple(sorted(set(graph.observed_outside(query)).difference(members)))
        if self.is_counted:
            return Count(graph, query, len(members))
        relation, preposition = ("connected", "to") if self.is_negated else ("separated", "from")
        subject = group(graph, query.sources or query.targets) + conditions(graph, query)
        sentence = f"Nodes {relation} {preposition} {subject}: {graph.spell_nodes(members) or 'none'}"
        return NodeSet(graph, query, relation, members, sentence, f"{relation} nodes")


@dataclass(frozen=True, eq=False, repr=False)
class Statements(Result):
    """Listed lazily, afresh each time. The text and the JSON come in pieces, as the list may not fit in memory."""

    listing: Listing
    limit: int | None
    kind = "independencies"

    def text_pieces(self) -> Iterator[str]:
        graph, query, cut = self.graph, self.query, Cut(self.limit)
        style, names_a_pair = text_style(graph), bool(query.sources and query.targets)
        if names_a_pair:
            style = style._replace(empty="  # the empty set separates\n")
        yield from block_lines(cut.blocks(self.listing), style, query.given, query.soft)
        if cut.short:
            yield from (f"# {line}\n" for line in cut.notice())
        elif not cut.lines and names_a_pair:
            pair = f"{group(graph, query.sources)} and {group(graph, query.targets)}"
            yield f"# No separator exists for {pair} among the sets asked about.\n"
        elif not cut.lines:
            yield "# The graph implies no such independence.\n"
        if graph.selected or query.soft:
            yield f"# All are{conditions(graph, query._replace(given=()))}.\n"

    def json_pieces(self, first: json.Object) -> Iterator[str]:
        """Written as it is found, so an error can only follow the object, and not take its place."""
        cut = Cut(self.limit)
        blocks = cut.blocks(self.listing)
        yield json.line(first | self.json_opening()).removesuffix("}\n") + ', "independencies": ['
        lines = block_lines(blocks, json_style(self.graph, ", ", ""), self.query.given)
        try:
            yield next(lines, "").removeprefix(", ")
            yield from lines
        except LimitError:
            yield '], "complete": false}\n'
            raise
        yield "], " + json.line({"complete": not cut.short}).removeprefix("{")

    def lines(self) -> Iterable[str]:
        return (line for piece in self.text_pieces() for line in piece.splitlines())

    def fields(self) -> json.Object:
        return json.parsed(self.json_pieces({}))

    def truth(self) -> bool:
        return next(independencies(self.listing), None) is not None

    def items(self) -> Iterator[Any]:
        return islice(independencies(self.listing), self.limit)

    def table(self) -> Table:
        graph, given = self.graph, self.query.given
        if self.limit is None:
            self.listing.check_length()
        rows = (
            (graph.spell_nodes(block.sources), graph.spell_nodes(block.targets), graph.spell_nodes(given + members))
            for block in self.listing.blocks(is_bounded=self.limit is None)
            for members in block.members()
        )
        return Table(("x", "y", "given"), rows, self.limit)

    def abridged(self) -> Result:
        return replace(self, limit=limit_at_a_prompt(self.limit))

    def highlight(self, picture: Picture) -> None:
        raise ReasonerError("a list of sets has no picture", "Draw one of its statements instead.")
