"""Adding the nodes and edges of formats in which they have ids and attributes: DOT, GML, GraphML and Mermaid."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from reasoner.errors import Place, ReasonerError
from reasoner.formats.attributes import edge_attributes, in_our_words, node_attributes
from reasoner.formats.edge_kinds import arrow_from, gives_the_kind
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.names import normalise, some, spell

_SERIAL = re.compile(r"(n\d+::)*n?\d+")


def names_for(ids: Sequence[str], labels: Mapping[str, str], always: bool = False) -> dict[str, str]:
    """Labels name the nodes where ids are mere serial numbers (or `always`), if no two would then be the same."""
    named = {id: labels.get(id) or id for id in ids}
    if (always or all(map(_SERIAL.fullmatch, ids))) and len(set(map(normalise, named.values()))) == len(named):
        return named
    return {id: id for id in ids}


def add_node(builder: GraphBuilder, name: str, data: Mapping[str, Any], place: Place | None, foreign: bool) -> int:
    node = builder.node(name if place else normalise(name), place)
    try:
        attributes = node_attributes(in_our_words(data) if foreign else data, keep_others=True)
    except ReasonerError as error:
        raise error.located(place) from None
    if foreign and attributes.get("label") in (name, ""):
        del attributes["label"]
    builder.describe(node, attributes, place)
    return node


def note_dashed(builder: GraphBuilder, dashed: Iterable[int]) -> None:
    """Many draw a latent node with a dashed outline, and many draw other things so."""
    observed = [str(builder.labels[node]) for node in dashed if "latent" not in builder.attributes.get(node, {})]
    if observed:
        builder.notes.append(
            f"these nodes are drawn dashed, and are read as observed: {some(map(spell, observed))}. For a latent "
            "node, write [latent=true] in DOT, or :::latent in Mermaid."
        )


def declared_id(numbers: Mapping[str, int], id: str, place: Place | None) -> int:
    if id not in numbers:
        raise ReasonerError(
            f"an edge ends at '{id}', which is no node's id", "Declare the node, or correct the edge.", place
        )
    return numbers[id]


def add_foreign_edge(
    builder: GraphBuilder, a: int, arrow: str, b: int, values: Mapping[str, str], place: Place | None
) -> None:
    """An edge from another tool's file, whose attributes may give it another kind than `arrow`."""
    try:
        named = arrow_from(values, arrow)
        if arrow not in ("->", "--", named):
            raise ReasonerError(f"this edge is drawn as {arrow}, and described as {named}", "Make the two agree.")
    except ReasonerError as error:
        cause = f"{error.cause}, between {builder.labels[a]} and {builder.labels[b]}"
        raise ReasonerError(cause, error.mend, place) from None
    others = {key: value for key, value in values.items() if not gives_the_kind(key)}
    builder.describe(builder.edge(a, named, b, place), edge_attributes(others), place)
