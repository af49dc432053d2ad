"""CSV and TSV: tells a list of edges from an adjacency matrix, and writes a list of edges."""

import csv
import io
import re
from functools import partial

from reasoner.errors import ReasonerError, Source
from reasoner.formats import MATRICES
from reasoner.formats.edge_kinds import MISSING
from reasoner.formats.implied_rules import rules_for_edges
from reasoner.formats.tables.cells import read_rows
from reasoner.formats.tables.edge_list import ADD_HEADER, add_headed, add_headless, end_columns
from reasoner.formats.tables.matrix import looks_like_matrix, read_matrix
from reasoner.formats.tables.plain_list import add_plain_list
from reasoner.formats.writer import Writer
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import Graph
from reasoner.graph.names import quote, spreadsheet_cell

_TITLE_ROWS = 20


def read(source: Source, builder: GraphBuilder, format: str, has_header: bool | None = None) -> None:
    """`has_header` is None unless it is known, as it is for a data frame."""
    spaces = format not in ("csv", "tsv")
    if has_header is not False and format not in MATRICES and add_plain_list(source, builder, spaces):
        return
    rows = read_rows(source, spaces)
    widths = [len(row.filled) for row in rows]
    if max(widths, default=0) < 2:
        mend = f"{ADD_HEADER} Separate cells by commas, semicolons or tabs."
        raise ReasonerError("no row has two cells, so there are no edges", mend, source.at(0))
    header = next((index for index, row in enumerate(rows[:_TITLE_ROWS]) if end_columns(row)), None)
    least_width = max(2, max(widths) - 1)
    top = next(index for index, width in enumerate(widths) if width >= least_width) if header is None else header
    if has_header is False:
        top = 0
        add_headless(rows, builder, certain=True)
    elif format in MATRICES:
        read_matrix(rows[top:], format, builder)
    elif format != "edgelist" and looks_like_matrix(rows[top:], is_headed=header is not None):
        read_matrix(rows[top:], None, builder)
    elif ends := end_columns(rows[top]):
        add_headed(rows[top], ends, rows[top + 1 :], builder)
    elif has_header:
        raise ReasonerError("the columns do not say which way the edges run", "Name two of them 'from' and 'to'.")
    else:
        # Without a header, only a sentence can be a title.
        top = next(index for index, row in enumerate(rows) if widths[index] > 1 or " " not in row.filled[0])
        add_headless(rows[top:], builder, certain=format == "edgelist")
    for title in rows[:top]:
        if len(title.filled) > 1 and not builder.numbers.keys().isdisjoint(title.filled):
            mend = "Move the header to the top, or remove this row."
            raise ReasonerError("this row is above the header, and may be an edge", mend, title.place)
        if len(title.filled) > 1 or header is None:
            builder.notes.append(f"{title.place}: this row is read as a title.")
    builder.rules = builder.rules or rules_for_edges(builder.edges)
    if builder.rules == "cpdag" and format not in MATRICES:
        builder.notes.append(f"{source.name}: unless other rules are chosen, its undirected edges are read by 'cpdag'.")


def write(graph: Graph, rules: str, notes: list[str], delimiter: str) -> str:
    for name in graph.names:
        if name != name.rstrip() or "\r" in name:
            mend = "Remove its trailing space, or write .dsep."
            raise ReasonerError(f"a table cannot hold the name {quote(name)}", mend)
    cells = list(map(spreadsheet_cell, graph.names))
    joined = {node for a, _, b in graph.edges for node in (a, b)}
    # A row of its own also shows that a name such as NA is a node.
    alone = [[cell, "", ""] for node, cell in enumerate(cells) if node not in joined or cell in (*MISSING, "from")]
    arcs = [[cells[a], cells[b], spreadsheet_cell(arrow)] for a, arrow, b in graph.edges]
    width = 2 if all(arrow == "->" for _, arrow, _ in graph.edges) else 3
    is_plain = not any(re.search(r"[,;\t|#`=]", name) for name in graph.names)
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL
    )
    writer.writerows(row[:width] for row in [["from", "to", "arrow"], *alone, *arcs])
    return text.getvalue()


WRITERS = {
    name: Writer(partial(write, delimiter=delimiter), lambda rules, graph: rules == rules_for_edges(graph.edges))
    for name, delimiter in (("csv", ","), ("tsv", "\t"))
}
