"""Mermaid's flowcharts."""

import html
import re
from typing import NamedTuple

from reasoner.errors import Place, ReasonerError, Source
from reasoner.formats.attributes import ROLE_WORDS
from reasoner.formats.elements import add_foreign_edge, add_node, names_for, note_dashed
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ARROWS
from reasoner.graph.names import WORD_CHARACTER

_GAP = re.compile(r"(?:[\s;]+|%%\{(?s:.*?)(?:\}%%|\Z)|%%[^\n]*)*+")
_FRONT_MATTER = re.compile(r"---[^\S\n]*\n(?s:.*?)\n[^\S\n]*+---")
_HEADER = re.compile(r"(?:flowchart(?:-elk)?|graph)\b(?:[^\S\n]+(?:TD|TB|BT|LR|RL)\b)?")
_END_OF_STATEMENT = re.compile(r"[^\S\n]*(?:;|\n|%%[^\n]*|\Z)")
# A line that draws no node or edge. The words stay free as names where a link follows.
_SETTING = re.compile(
    r"(subgraph|end|direction|style|classDef|class|linkStyle|click|accTitle|accDescr)\b(?![-.]\w)"
    r'(?![^\S\n]*+(?:[<ox]?(?:--|==|-\.)|[&(\[]))((?:\{[^{}]*+\}|"[^"\n]*+"|[^\n;])*+)'
)
_ID = re.compile(rf"{WORD_CHARACTER}++(?:[-.]{WORD_CHARACTER}++)*+")
_BRACKETS = {
    "(((": r"\)\)\)", "((": r"\)\)", "([": r"\]\)", "[[": r"\]\]", "[(": r"\)\]", "{{": r"\}\}", "[/": r"[/\\]\]",
    "[\\": r"[/\\]\]", "(": r"\)", "[": r"\]", "{": r"\}", ">": r"\]",
}  # fmt: skip
_SHAPE = re.compile(
    "|".join(rf' ?{re.escape(left)} *+("[^"]*"|[^"\n]*?) *+{right}' for left, right in _BRACKETS.items())
    + r'|@\{((?:"[^"]*"|[^"}])*+)\}'
)
_CLASS = re.compile(r":::([\w]+(?:-\w+)*)")
_AND = re.compile(r"[^\S\n]*&[^\S\n]*")
# The start mark, then a line with a label inside it or without, the end mark, and perhaps a label between bars.
_LINK = re.compile(
    r"\s*+(?:\w+@)?(?P<start>[<ox])?"
    r'(?:(?P<invisible>~{3,})|(?:(?:--|==|-\.)(?![-=.>]|[ox]\s)(?P<inside>"[^"]*"|[^\n]{1,500}?))??'
    r"(?:(?:-{2,}+|={2,}+|-?\.++-)(?P<end>[>ox])|-{3,}+|={3,}+|-?\.++-))"
    r'(?:[^\S\n]*+\|(?P<label>"[^"]*"|[^|\n]*)\|)?\s*+'
)
_MARKS = {None: "tail", "<": "head", ">": "head", "o": "circle"}
# How `reasoner draw` writes the one edge for which Mermaid has no link.
_CIRCLE_ARROW = "o→"


class _Link(NamedTuple):
    tail: str
    arrow: str
    head: str
    label: str
    place: Place


class _Chart:
    """Reads the statements, and keeps what they say."""

    def __init__(self, source: Source, builder: GraphBuilder) -> None:
        self.source, self.builder, self.position = source, builder, 0
        self.places: dict[str, Place] = {}
        self.labels: dict[str, str] = {}
        self.classes: dict[str, list[str]] = {}
        self.styles: dict[str, str] = {}
        self.class_styles: dict[str, str] = {}
        self.subgraphs: set[str] = set()
        self.links: list[_Link] = []

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.source.text, self.position)
        if match:
            self.position = match.end()
        return match

    def read(self) -> None:
        self.take(_GAP)
        if self.take(_FRONT_MATTER):
            self.take(_GAP)
        if not self.take(_HEADER):
            mend = "Start it with 'flowchart LR'. Mermaid's other charts are not causal graphs."
            raise ReasonerError("this is not a Mermaid flowchart", mend, self.source.at(self.position))
        while self.take(_GAP) and self.position < len(self.source.text):
            if setting := self.take(_SETTING):
                self._set(setting[1], *setting[2].split(maxsplit=1))
            else:
                self._chain()

    def _set(self, keyword: str, subject: str = "", rest: str = "") -> None:
        for name in subject.split(","):
            if keyword == "subgraph":
                self.subgraphs.add(name.partition("[")[0])
            elif keyword == "style":
                self.styles[name] = rest
            elif keyword == "classDef":
                self.class_styles[name] = rest
            elif keyword == "class":
                self.classes.setdefault(name, []).extend(rest.replace(",", " ").split())

    def _chain(self) -> None:
        left = self._group()
        while link := self.take(_LINK):
            place, right = self.source.at(link.end() - len(link[0].lstrip()), len(link[0].strip())), self._group()
            if not link["invisible"]:  # That kind only guides the layout.
                arrow, label = _arrow(link, place)
                self.builder.reserve(len(self.links) + len(left) * len(right), place)
                self.links += [_Link(tail, arrow, head, label, place) for tail in left for head in right]
            left = right
        if not self.take(_END_OF_STATEMENT):
            raise self._unexpected()

    def _group(self) -> list[str]:
        ids = [self._node()]
        while self.take(_AND):
            ids.append(self._node())
        return ids

    def _node(self) -> str:
        id = self.take(_ID)
        if id is None:
            raise self._unexpected()
        self.places.setdefault(id[0], self.source.at(id.start(), len(id[0])))
        if shape := self.take(_SHAPE):
            label = shape[shape.lastindex or 0]
            if shape[0].startswith("@"):
                label = found[1] if (found := re.search(r'label:\s*("[^"]*"|[^,\n]*)', label)) else ""
            self.labels[id[0]] = _text(label)
        if name := self.take(_CLASS):
            self.classes.setdefault(id[0], []).append(name[1])
        return id[0]

    def _unexpected(self) -> ReasonerError:
        mend = 'Write an edge as a --> b, a hidden common cause as a <--> b, and a long name as id["Long name"].'
        return ReasonerError("this is not a node or a link of Mermaid", mend, self.source.at(self.position))

    def style(self, id: str) -> str:
        return " ".join(
            [self.styles.get(id, ""), *(self.class_styles.get(name, "") for name in self.classes.get(id, ()))]
        )


def _text(label: str) -> str:
    """Without its quotes, Markdown's backticks and HTML's tags. Mermaid writes the entity &amp; as #amp;."""
    text = re.sub(r"(?i)<br\s*/?>", " ", label.strip().removeprefix('"').removesuffix('"').strip("`"))
    text = re.sub(r"</?[a-zA-Z][^<>]*>", "", text)
    return re.sub(
        r"&?#(\w+);", lambda entity: html.unescape(f"&{'#' if entity[1].isdigit() else ''}{entity[1]};"), text
    )


def _arrow(link: re.Match[str], place: Place) -> tuple[str, str]:
    """The arrow, and the label."""
    label = _text(link["label"] or link["inside"] or "")
    if "x" in (link["start"], link["end"]) or (link["start"] and not link["end"]):
        raise ReasonerError("this link has no clear meaning in a causal graph", "Use -->, <-->, --- or o--o.", place)
    arrow = ARROWS[_MARKS[link["start"]], _MARKS[link["end"]]]
    if arrow == "->" and label.startswith(_CIRCLE_ARROW):
        return "@->", label.removeprefix(_CIRCLE_ARROW).strip()
    return arrow, label


def read(source: Source, builder: GraphBuilder) -> None:
    chart = _Chart(source, builder)
    chart.read()
    joined = {id for link in chart.links for id in (link.tail, link.head)}
    for id in sorted(joined & chart.subgraphs):
        mend = "Draw an edge for each node in it that is meant, as in a --> b & c."
        raise ReasonerError(f"an edge ends at the subgraph '{id}'", mend, chart.places[id])
    # A node without edges or an outline is a caption.
    ids = [id for id in chart.places if id in joined or not (id in chart.subgraphs or "stroke:none" in chart.style(id))]
    names, numbers = names_for(ids, chart.labels), {}
    for id in ids:
        roles = (ROLE_WORDS.get(name.lower()) for name in chart.classes.get(id, ()))
        values = {"label": chart.labels.get(id, "")} | dict.fromkeys(filter(None, roles), "true")
        numbers[id] = add_node(builder, names[id], values, chart.places[id], foreign=True)
    note_dashed(builder, [numbers[id] for id in ids if "dasharray" in chart.style(id)])
    for tail, arrow, head, label, place in chart.links:
        add_foreign_edge(builder, numbers[tail], arrow, numbers[head], {"label": label} if label else {}, place)
