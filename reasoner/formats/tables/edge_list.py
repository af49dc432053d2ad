"""A list of edges in a table. No edge is dropped, turned round or invented in silence."""

import re

from reasoner.errors import ReasonerError
from reasoner.formats.edge_kinds import ARROWS, MISSING, TRUTH, arrow_from, gives_the_kind, plain_word
from reasoner.formats.tables.cells import Row, are_row_numbers, number
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ROLES
from reasoner.graph.names import counted, from_spreadsheet_cell

ADD_HEADER = "Put a header row 'from,to' directly above the edges."
# In order of preference, where a header has several pairs.
_ENDS = [
    ("from", "to"), ("source", "target"), ("parent", "child"), ("cause", "effect"), ("src", "dst"),
    ("src", "dest"), ("src", "tgt"), ("source", "destination"), ("source", "dest"), ("source", "sink"),
    ("origin", "destination"), ("tail", "head"), ("start", "end"), ("regulator", "target"), ("name", "to"),
    ("node1", "node2"), ("var1", "var2"), ("variable1", "variable2"), ("nodea", "nodeb"),
    ("predictor", "outcome"), ("exposure", "outcome"),
]  # fmt: skip
_WEIGHT = re.compile(
    r"(edge|arc|path)?(weight|strength|coef|coefficient|beta|estimate|effect|effectsize|prob|probability)s?"
    r"|value|freq|sign|present|exists|included?|edge"
)
# A heading such as abs_weight. A p-value or a standard error of zero says nothing against an edge.
_LIKE_A_WEIGHT = re.compile(r"(?!p|.*(pval|se$|sd$|err|lag)).*(weight|strength|coef|beta|estimate|effect).*")
_ROLE = re.compile(rf".*({'|'.join(ROLES)}|observed|hidden|measured).*")
_NOT_YES_OR_NO = re.compile(r"|unnamed\d|(edge|row|source|target)?(id|index)|.*lag|[xy](end)?")


def end_columns(header: Row) -> tuple[int, int] | None:
    """The columns that the headings name as the start and the end of an edge."""
    words = [
        re.sub(r"^(node|var|variable)(?=[a-z]{2})(?!iable)|(?<=..)(node|variable|var|id|name)$", "", plain_word(cell))
        for cell in header.cells
    ]
    if {"v", "w", "e"}.issubset(words):  # dagitty's own table of edges.
        return words.index("v"), words.index("w")
    for source, target in _ENDS:
        if source in words and target in words:
            if words.count(source) > 1 or words.count(target) > 1:
                raise ReasonerError("the header names an end twice", "Keep one column for each end.", header.place)
            return words.index(source), words.index(target)
    # R heads an unnamed table so, beside its row numbers.
    return (1, 2) if header.cells in (["", "V1", "V2"], ["", "X1", "X2"]) else None


def add_headed(header: Row, ends: tuple[int, int], rows: list[Row], builder: GraphBuilder) -> None:
    width = len(header.cells)
    if all(len(row.cells) == width + 1 for row in rows) and any(row.cells[-1] for row in rows):
        rows = _without_row_numbers(rows)  # R's write.table gives them no heading.
    for row in rows:
        if any(row.cells[width:]):
            mend = "Quote a name that holds the delimiter, or add a heading."
            raise ReasonerError("this row has more cells than the header", mend, row.place)
    others, headings = [row for row in rows if row.filled != header.filled], set(header.filled)
    if all(headings.isdisjoint(row.cells) for row in others):
        rows = others  # Files that were joined repeat their header.
    weights, described = [], {}
    for column, heading in enumerate(header.cells):
        if column not in ends:
            values = {cell.lower() for row in rows if (cell := row.cell(column)) and cell not in MISSING}
            if _WEIGHT.fullmatch(plain_word(heading)) and all(_zero(value) is not None for value in values):
                weights.append(column)
                continue
            if not gives_the_kind(heading):
                _check_unread(heading, values, header, builder)
            described[column] = heading
    _add_edges(rows, ends, weights, described, builder)


def _without_row_numbers(rows: list[Row]) -> list[Row]:
    """After a subset they have gaps, and then only names beside them show what they are."""
    first, second = [row.cells[0] for row in rows], [number(row.cells[1]) for row in rows]
    if are_row_numbers(first) or (all(map(str.isdigit, first)) and None in second and len(set(first)) == len(first)):
        return [Row(row.cells[1:], row.place) for row in rows]
    return rows


def _zero(cell: str) -> bool | None:
    """Whether the cell says that there is no edge; None if it is neither a number nor yes or no."""
    if cell.lower() in TRUTH:
        return not TRUTH[cell.lower()]
    return None if number(cell) is None else number(cell) == 0


def _check_unread(heading: str, values: set[str], header: Row, builder: GraphBuilder) -> None:
    word, answers = plain_word(heading), {TRUTH.get(value) for value in values}
    if (_ROLE.fullmatch(word) and answers - {False}) or values.intersection(["latent", "unobserved"]):
        mend = (
            "A table holds edges only. Remove the column, 'load' the table in a .dsep file, and mark the nodes there."
        )
        raise ReasonerError(f"the column '{heading}' may give roles to nodes", mend, header.place)
    may_be_weight = _LIKE_A_WEIGHT.fullmatch(word) and any(map(_zero, values))
    if may_be_weight or (answers == {True, False} and not _NOT_YES_OR_NO.fullmatch(word)):
        mend = "If 0 or 'no' means that there is no edge, call it 'present'. If every row is an edge, remove it."
        raise ReasonerError(f"the column '{heading}' may say which rows are edges", mend, header.place)
    if values - ARROWS.keys() and word and not word.startswith("unnamed"):
        builder.notes.append(f"{header.place}: the column '{heading}' is not read.")


def add_headless(rows: list[Row], builder: GraphBuilder, certain: bool) -> None:
    """`certain` is whether the user has said that the first row is an edge."""
    if len(rows[0].filled) == 1 and not certain:
        raise ReasonerError("this row may be a title or a node without edges", ADD_HEADER, rows[0].place)
    if all(number(row.cell(1)) is None and number(row.cell(2) or "0") is None for row in rows) and not _is_arrow(
        rows[0].cell(1)
    ):
        rows = _without_row_numbers(rows)
    arrow = next((c for c in (1, 2) if all(_is_arrow(row.cell(c)) for row in rows if row.cell(1))), None)
    ends, extras = (0, 2 if arrow == 1 else 1), range(2 if arrow is None else 3, max(len(row.cells) for row in rows))
    extra_cells = {cell for row in rows for cell in row.cells[extras.start :] if cell}
    numbered = not certain and all(number(row.cell(0)) is not None for row in rows[1:])
    if len(extras) > 1 or (extra_cells and numbered) or any(number(cell) is None for cell in extra_cells):
        mend = f"{ADD_HEADER} If this is a matrix, keep one column for each node, and no other."
        raise ReasonerError("no header says which columns are the ends of an edge", mend, rows[0].place)
    first, later = [rows[0].cell(end) for end in ends], {row.cell(end) for row in rows[1:] for end in ends}
    if not certain and arrow is None:
        if later and later.isdisjoint(first):
            mend = "For a header, call the causes 'from' and the effects 'to'. For an edge, use --format edgelist."
            raise ReasonerError("the first row may be a header or an edge", mend, rows[0].place)
        builder.notes.append(f"{rows[0].place}: there is no header, so this row is the edge {' -> '.join(first)}.")
    _add_edges(rows, ends, list(extras), {} if arrow is None else {arrow: "arrow"}, builder)


def _is_arrow(cell: str) -> bool:
    return from_spreadsheet_cell(cell) in ARROWS and (not cell.isalpha() or cell.endswith("directed"))


def _add_edges(
    rows: list[Row], ends: tuple[int, int], weights: list[int], described: dict[int, str], builder: GraphBuilder
) -> None:
    missing = MISSING - {row.cell(ends[0]) for row in rows if not row.cell(ends[1])}
    absent = []
    for row in rows:
        source, target = row.cell(ends[0]), row.cell(ends[1])
        if source in missing and target in missing:
            continue
        for name in missing.intersection((source, target)):
            mend = f"For no edge, write the other node by itself. For a node of that name, add the row '{name},'."
            raise ReasonerError(f"'{name}' may be a missing value or a node", mend, row.place)
        if not source:
            raise ReasonerError("this row does not say where its edge starts", "Fill it in, or remove it.", row.place)
        if not target:
            _check_lone_node(source, row, is_last=row is rows[-1] and bool(builder.edges))
        nodes = [builder.node(from_spreadsheet_cell(name), row.place) for name in (source, target) if name]
        zeros = {_zero(row.cell(column)) for column in weights} - {None}
        if len(zeros) > 1:
            mend = "Keep only the column that says whether there is an edge."
            raise ReasonerError("one weight in this row is zero, and another is not", mend, row.place)
        if target and zeros == {True}:
            absent.append(row)
        elif target:
            try:
                arrow = arrow_from({heading: row.cell(column) for column, heading in described.items()}, "->")
            except ReasonerError as error:
                raise error.located(row.place) from None
            builder.edge(nodes[0], arrow, nodes[1], row.place)
    if absent:
        count = counted(len(absent), "row")
        builder.notes.append(
            f"{absent[0].place}: a weight of zero, or 'no', is read as no edge; that is so in {count}."
        )


def _check_lone_node(name: str, row: Row, is_last: bool) -> None:
    if re.search("[,;\t]|->", name) and '"' not in row.place.text:
        raise ReasonerError("this row has another delimiter than the rest", "Use one in every row.", row.place)
    after_blank = re.search(r"\n[\s,;]*\n\Z", row.place.source.text[: row.place.start][-200:]) if is_last else None
    if is_last and (re.match(r"(?i)((grand|sub) ?)?(totals?|sum)\b", name) or (after_blank and " " in name)):
        mend = "Remove it, or move it above an edge."
        raise ReasonerError("this row may be a footer or a node without edges", mend, row.place)
