"""What the numbers of an adjacency matrix mean, which each tool has decided for itself."""

from collections.abc import Iterator, Mapping

from reasoner.errors import Place, ReasonerError
from reasoner.formats.implied_rules import rules_for_edges
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ARROWS, Edge

# The cells that are not zero, by the nodes of their row and their column.
Cells = Mapping[tuple[int, int], float]

_PCALG_MARKS = {1.0: ["circle"], 2.0: ["head"], 3.0: ["tail"]}
# 4 and 5 are the two ends of an arrow with a bidirected edge beside it.
_CAUSAL_LEARN_MARKS = {-1.0: ["tail"], 1.0: ["head"], 2.0: ["circle"], 4.0: ["tail", "head"], 5.0: ["head", "head"]}


def may_be_endpoint_codes(cells: Cells) -> bool:
    values = set(cells.values())
    is_paired = any((b, a) in cells and value != 1 and a != b for (a, b), value in cells.items())
    return values <= {*_PCALG_MARKS, *_CAUSAL_LEARN_MARKS} and is_paired


def example_cell(cells: Cells) -> tuple[int, int]:
    """One that shows which way the matrix is read, if any does."""
    return next(((row, column) for row, column in cells if (column, row) not in cells), next(iter(cells)))


def add_matrix(cells: Cells, format: str, builder: GraphBuilder, place: Place | None) -> None:
    edges: Iterator[Edge]
    if format == "matrix":
        edges = ((row, "->", column) for row, column in cells)
    elif format == "lingam":
        edges = ((column, "->", row) for row, column in cells)
    elif format == "pcalg" and set(cells.values()) <= {1}:
        edges = ((column, "--" if (column, row) in cells else "->", row) for row, column in cells)
    elif format == "pcalg":
        # Here a cell is the mark at its column's node. Even without circles, the arrows are an ancestral graph's.
        edges = _marked({(column, row): value for (row, column), value in cells.items()}, _PCALG_MARKS, builder)
        builder.rules = "pag"
    else:
        edges = _marked(cells, _CAUSAL_LEARN_MARKS, builder)
    try:
        for edge in edges:
            builder.edge(*edge, place)
    except ReasonerError as error:
        raise error.located(place) from None
    builder.rules = builder.rules or rules_for_edges(builder.edges)


def _marked(cells: Cells, marks: Mapping[float, list[str]], builder: GraphBuilder) -> Iterator[Edge]:
    """The edges of a matrix in which a cell is the mark at its row's node."""
    for (a, b), near in cells.items():
        far = cells.get((b, a), 0.0)
        if near not in marks or len(marks[near]) != len(marks.get(far, ())):
            cause = f"the codes {near:g} and {far:g} between {builder.labels[a]} and {builder.labels[b]} make no edge"
            codes = ", ".join(f"{code:g} for a {names[0]}" for code, names in marks.items() if len(names) == 1)
            raise ReasonerError(cause, f"Each end needs one of: {codes}. Check that the format is the right one.")
        if a <= b:
            yield from ((a, ARROWS[pair], b) for pair in zip(marks[near], marks[far], strict=True))
