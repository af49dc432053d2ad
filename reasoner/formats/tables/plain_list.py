"""A header and two columns of plain names, read in bulk. It is the usual form of a very large graph.

A table that has anything else in it is left to the reader that looks at each row. Both give the same graph.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import accumulate, compress
from operator import iadd, itemgetter

from reasoner.errors import Place, Source
from reasoner.formats.edge_kinds import MISSING
from reasoner.formats.tables.cells import Row, delimiter_of
from reasoner.formats.tables.edge_list import end_columns
from reasoner.graph.arrows import Arrows
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.bulk import number_in_bulk

# Names with a line break after each. None can be a comment, a formula or a delimiter.
_PLAIN_NAMES = re.compile(r"(?:\w[\w.:/()+-]*+(?: [\w.:/()+-]++)*+\n)++")


def add_plain_list(source: Source, builder: GraphBuilder, spaces: bool) -> bool:
    """Returns whether the table was plain. If it was not, nothing has been added."""
    lines = source.text.rstrip("\n").split("\n")
    if builder.labels or len(lines) < 2 or source.text.count('"') % 2:
        return False
    reader = csv.reader(lines, delimiter=delimiter_of(source.text, spaces), skipinitialspace=True)
    try:
        header = next(reader)
        ends = end_columns(Row(header, source.at(0))) if len(header) == 2 else None
        rows = list(reader) if ends else []
    except csv.Error:
        return False
    if not ends or len(rows) != len(lines) - 1 or set(map(len, rows)) != {2}:
        return False
    if ends != (0, 1):
        rows = [row[::-1] for row in rows]
    # A row without an end is a node by itself. As the last row, it might be a footer instead.
    is_edge = list(map(bool, map(itemgetter(1), rows)))
    cells: list[str] = reduce(iadd, rows, [])
    if not is_edge[-1] or "" in cells[::2]:
        return False
    names = list(filter(None, dict.fromkeys(cells)))
    numbered = number_in_bulk(cells if all(is_edge) else reduce(iadd, compress(rows, is_edge), []), names)
    if numbered is None or not numbered[0].keys().isdisjoint([*MISSING, *map(str.strip, header)]):
        return False
    if not _PLAIN_NAMES.fullmatch("\n".join([*header, *names, ""])):
        return False
    builder.start_with(numbered[0], Arrows(numbered[1], partial(_places, source, bytes(is_edge))))
    return True


def _places(source: Source, is_edge: Sequence[int]) -> Iterator[Place]:
    header, *lines = source.text.split("\n")
    starts = accumulate((len(line) + 1 for line in lines), initial=len(header) + 1)
    return compress(map(source.at, starts, map(len, lines)), is_edge)
