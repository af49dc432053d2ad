"""A listing as text, JSON or CSV. Each shared set is put into words once, and a block is then one `join`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from reasoner import limits
from reasoner.engine.listing.family import Block, Pattern, Subsets, refuse_length, select
from reasoner.graph.graph import Graph, Nodes, Query
from reasoner.graph.names import spreadsheet_cell
from reasoner.render.phrases import with_bar

if TYPE_CHECKING:
    from reasoner.engine.listing.listing import Listing

T = TypeVar("T")
_LINES_AT_A_PROMPT = 20
_SMALL_BLOCK, _REMEMBERED_BLOCKS = 4096, 1024


class Style(NamedTuple):
    names: Sequence[str]
    soft_names: Sequence[str]
    pair: Callable[[Nodes, Nodes], str]
    # What goes before and after a set that has members, and what ends a line whose set has none.
    opening: str
    closing: str
    empty: str


def side(graph: Graph, nodes: Nodes) -> str:
    return graph.spell_nodes(nodes) or "*"


def statement(graph: Graph, query: Query) -> str:
    """The query in the language."""
    evidence = [*map(graph.spell_condition, query.given), *(f"~{graph.spelled[node]}" for node in query.soft)]
    return with_bar(f"{side(graph, query.sources)} _||_ {side(graph, query.targets)}", evidence)


def text_style(graph: Graph) -> Style:
    soft_names = [f"~{name}" for name in graph.spelled]
    names = list(map(graph.spell_condition, range(len(graph.labels))))
    return Style(names, soft_names, lambda x, y: f"{side(graph, x)} _||_ {side(graph, y)}", " | ", "\n", "\n")


def json_style(graph: Graph, before: str = "", after: str = "\n") -> Style:
    """One object for each statement. A side of several nodes is a list."""
    import json

    names = [json.dumps(name, ensure_ascii=False) for name in graph.names]

    def value(nodes: Nodes) -> str:
        return names[nodes[0]] if len(nodes) == 1 else f"[{', '.join(names[node] for node in nodes)}]"

    def pair(x: Nodes, y: Nodes) -> str:
        return f'{before}{{"x": {value(x)}, "y": {value(y)}, "given": ['

    return Style(names, (), pair, "", "]}" + after, "]}" + after)


def csv_style(graph: Graph) -> Style:
    """The set is one cell, spelled as in the language, so it starts with a letter, a digit or a quote."""

    def cell(node: int) -> str:
        text = spreadsheet_cell(graph.names[node])
        return text if text == graph.spelled[node] else '"' + text.replace('"', '""') + '"'

    names = [name.replace('"', '""') for name in graph.spelled]
    return Style(names, (), lambda x, y: f"{cell(x[0])},{cell(y[0])},", '"', '"\n', "\n")


def csv_line(cells: Iterable[object]) -> str:
    """No text in it can be taken for a formula."""
    import csv
    import io

    line = io.StringIO()
    safe = (spreadsheet_cell(cell) if isinstance(cell, str) else cell for cell in cells)
    csv.writer(line, lineterminator="\n").writerow(safe)
    return line.getvalue()


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The rows of a table as indented lines, each column as wide as its longest cell."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def limit_at_a_prompt(limit: int | None) -> int:
    return _LINES_AT_A_PROMPT if limit is None else limit


class Cut:
    """Takes at most `limit` lines, and remembers whether there were more. Without one, the stated limit holds."""

    def __init__(self, limit: int | None) -> None:
        self.limit, self.lines, self.short = limit, 0, False

    def _room(self, lines: int) -> int:
        if self.limit is None and self.lines + lines > limits.LISTED_LINES:
            refuse_length()
        room = lines if self.limit is None else min(lines, self.limit - self.lines)
        self.lines, self.short = self.lines + room, room < lines
        return room

    def blocks(self, listing: "Listing") -> Iterator[Block]:
        """A list that is too long is refused by this call, before the caller has written anything."""
        if self.limit is None:
            listing.check_length()
        return self._within(listing.blocks(is_bounded=self.limit is None))

    def _within(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            if room := self._room(block.size):
                yield block.split(room)[0] if self.short else block
            if self.short:
                return

    def each(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            if not self._room(1):
                return
            yield item

    def notice(self) -> list[str]:
        """The line that ends a list which was cut short; none for a whole one."""
        return [f"The limit of {self.lines:,} cut this list short: there are more."] if self.short else []


def block_lines(blocks: Iterable[Block], style: Style, always: Nodes = (), soft: Nodes = ()) -> Iterator[str]:
    names = style.names
    first = [names[node] for node in always]
    last = [style.soft_names[node] for node in soft] if style.soft_names else []

    @lru_cache(2)
    def spelled(sets: Subsets) -> list[str]:
        return sets.fold("", [names[node] for node in sets.members], lambda a, b: f"{a}, {b}" if a else b)

    @lru_cache(_REMEMBERED_BLOCKS)
    def remembered(sets: Subsets, chosen: int) -> list[str]:
        return list(select(spelled(sets), chosen))

    pair = lru_cache(1)(style.pair)
    for sources, targets, sets, chosen, tail in blocks:
        if not isinstance(sets, Subsets):
            middles = [", ".join([names[node] for node in members]) for members in select(sets, chosen)]
        elif tail and chosen.bit_length() <= _SMALL_BLOCK:
            middles = remembered(sets, chosen)
        else:
            middles = list(select(spelled(sets), chosen))
        head, after = pair(sources, targets), [names[node] for node in tail] + last
        if not middles[0]:
            fixed = ", ".join(first + after)
            yield f"{head}{style.opening}{fixed}{style.closing}" if fixed else head + style.empty
            middles = middles[1:]
        if middles:
            prefix = head + style.opening + ", ".join([*first, ""])
            suffix = ", ".join(["", *after]) + style.closing
            # One piece, so that output which is stopped still ends with a whole line.
            middles = middles.copy()
            middles[0] = prefix + middles[0]
            middles[-1] += suffix
            yield (suffix + prefix).join(middles)


def pattern_line(graph: Graph, pattern: Pattern) -> str:
    line = statement(graph, Query(pattern.sources, pattern.targets, pattern.present))
    if not pattern.free:
        return line
    bound = "" if pattern.most is None else f" max {pattern.most}"
    return f"{line}{', ' if pattern.present else ' | '}* from {{{graph.spell_nodes(pattern.free)}}}{bound}"
