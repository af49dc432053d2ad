"""What is legal in a graph, and most likely a slip."""

import re
import unicodedata
from collections.abc import Hashable, Sequence

from reasoner.graph.graph import Graph
from reasoner.graph.names import some, spell, suggestion

_MOST_OF_A_KIND = 5
_ACCENTS = re.compile("[\u0300-\u036f]")
# R writes a full stop where a heading has a space.
_GAPS = re.compile(r"[\s_.]+")
_ASCII_GAPS = bytes(code for code in range(128) if _GAPS.match(chr(code)))
_LOWER_CASE = bytes(range(256)).lower()


def notes_on(graph: Graph) -> list[str]:
    return look_alike_names(graph.labels) + _nodes_without_edges(graph)


def look_alike_names(labels: Sequence[Hashable]) -> list[str]:
    """Names that differ only in case, accents or spacing are different nodes, which may cut a path in two."""
    # All the names are simplified as one text, because this runs for every model that is made.
    try:
        names, text = labels, "\0".join(labels)  # type: ignore[arg-type]
    except TypeError:
        names = [label for label in labels if isinstance(label, str)]
        text = "\0".join(names)
    if text.isascii() and not _may_look_alike(text.encode(), len(names)):
        return []
    text = text.casefold()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    simplified = _GAPS.sub(_gap, text).split("\0")
    groups: dict[str, list[Hashable]] = {}
    for key, name in zip(simplified, names, strict=True):
        groups.setdefault(key, []).append(name)
    alike = ([f"'{spell(str(name))}'" for name in group] for group in groups.values() if len(group) > 1)
    notes = [
        f"{some(group[:-1])} and {group[-1]} differ only in case, accents or spacing, and are read as different nodes."
        for group in alike
    ]
    return _first_few(notes, len(notes), "groups of names are as alike")


def _may_look_alike(text: bytes, names: int) -> bool:
    """A quick test for ASCII, which takes every gap out."""
    simplified = text.translate(_LOWER_CASE, _ASCII_GAPS)
    return simplified != text and len(set(simplified.split(b"\0"))) < names


def _gap(gap: re.Match[str]) -> str:
    """Only between two digits does a gap matter: x1_11 is not x11_1."""
    before, after = gap.string[gap.start() - 1 : gap.start()], gap.string[gap.end() : gap.end() + 1]
    return " " if before.isdigit() and after.isdigit() else ""


def _nodes_without_edges(graph: Graph) -> list[str]:
    """A node with no edges that is only called latent, or only given states, is most likely a slip for another."""
    doubtful = dict.fromkeys(graph.latent, "the latent node")
    doubtful |= {graph.named(name): "the node" for name in graph.tables.states if name not in graph.tables.rows}
    if not doubtful:
        return []
    joined = {node for a, _, b in graph.edges for node in (a, b)}
    alone, names = [node for node in doubtful if node not in joined], [graph.names[node] for node in sorted(joined)]
    notes = [
        f"{doubtful[node]} '{graph.spelled[node]}' has no edges. {suggestion(graph.names[node], names)}".strip()
        for node in alone[:_MOST_OF_A_KIND]
    ]
    return _first_few(notes, len(alone), "such nodes have no edges")


def _first_few(notes: list[str], total: int, others: str) -> list[str]:
    if total <= _MOST_OF_A_KIND:
        return notes
    return [*notes[:_MOST_OF_A_KIND], f"{total - _MOST_OF_A_KIND:,} more {others}."]
