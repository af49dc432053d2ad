"""The graphs in the fenced blocks of a Markdown, R Markdown or Quarto document."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from reasoner.errors import Place, ReasonerError, Source
from reasoner.formats import graphs_in_text, read_embedded
from reasoner.formats.choice import Candidate
from reasoner.formats.recognition import recognise
from reasoner.formats.scripts.r_script import graphs_in_code

_FENCE = re.compile(r"^[^\S\n]*+(`{3,}+|~{3,}+)[^\S\n]*+[{.]*+(\w*+)([^`\n]*)$", re.MULTILINE)
_LABEL = re.compile(r"^\s*+(?:%%|//)\|\s*label:\s*(\S+)")
_GRAPH_FORMATS = {
    "mermaid": "mermaid",
    "dagitty": "dagitty",
    "dag": "dagitty",
    "dot": "dot",
    "graphviz": "dot",
    "lavaan": "lavaan",
}
_FLOWCHART = re.compile(r"(?m)^[^\S\n]*+(flowchart|graph)\b")


class _Block(NamedTuple):
    format: str
    place: Place


def graphs(source: Source) -> list[Candidate]:
    blocks = list(_blocks(source))
    found = graphs_in_code(source, [(at.start, at.start + at.length) for format, at in blocks if format == "r"])
    for format, place in blocks:
        # Mermaid also draws charts that are no graphs.
        if format in _GRAPH_FORMATS.values() and (format != "mermaid" or _FLOWCHART.search(place.text)):
            label = _LABEL.match(place.text)
            found.append(Candidate(label and label[1], place, partial(read_embedded, place.text, format, place)))
    if found:
        return sorted(found, key=lambda candidate: candidate.place.start if candidate.place else 0)
    # The whole document may be one model, in a file with this ending.
    if (format := recognise(source.text, tables="```csv" in source.text)) not in (
        "dsep",
        "markdown",
        "r",
        "xml",
        "modelstring",
    ):
        return graphs_in_text(source, format)
    mend = "A graph is found in a ```mermaid block, or in an R chunk that calls dagify or dagitty."
    raise ReasonerError("no graph was found in this document", mend, source.name)


def _blocks(source: Source) -> Iterator[_Block]:
    opening = None
    for fence in _FENCE.finditer(source.text):
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]) and not (fence[2] + fence[3]).strip():
            yield _block(source, opening, fence.start())
            opening = None
    if opening is not None:
        yield _block(source, opening, len(source.text))


def _block(source: Source, opening: re.Match[str], end: int) -> _Block:
    start = min(opening.end() + 1, end)
    language, place = opening[2].lower(), source.at(start, end - start)
    if language in ("", "text", "txt"):
        shown = recognise(place.text, tables=False)
        return _Block(shown if shown != "lavaan" else "", place)
    return _Block(_GRAPH_FORMATS.get(language, language), place)
