"""What several formats have in common: how they write roles, name nodes, and imply rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from reasoner.criteria.files import shipped_names
from reasoner.criteria.rules import Rules
from reasoner.engine.promises import promises_of
from reasoner.errors import Place, ReasonerError
from reasoner.formats.edge_kinds import arrow_from, gives_the_kind, plain_word
from reasoner.graph.builder import GraphBuilder, position
from reasoner.graph.graph import ROLES, Attributes, Edge, Graph
from reasoner.graph.names import normalise, some, spell

_YES, _NO = ("true", "yes", "1", "1.0", "none"), ("false", "no", "0", "0.0", "")
_SERIAL = re.compile(r"(n\d+::)*n?\d+")
_FLAGS = (*ROLES, "observed", "deterministic")
# Other tools' words for the roles.
ROLE_WORDS = {role: role for role in (*ROLES, "deterministic")}
ROLE_WORDS |= dict.fromkeys(["unobserved", "unmeasured", "hidden"], "latent")
ROLE_WORDS |= {"selection": "selected", "treatment": "exposure"}
_KEYS_OF_A_ROLE = re.compile(r"(node|variable)?(type|kind|roles?|status|class)")


def node_attributes(data: Mapping[Any, Any], keep_others: bool = False) -> dict[str, str | None]:
    """Attributes from keys and values, where a flag is written as true, and DoWhy's `observed="no"` is latent."""
    attributes: dict[str, str | None] = {}
    for key, value in data.items():
        word = str(value).lower()
        if key in _FLAGS:
            if word not in _YES + _NO:
                raise ReasonerError(f"'{key}' cannot be '{value}'", "Write true or false.")
            if (word in _YES) != (key == "observed"):
                attributes["latent" if key == "observed" else key] = None
        elif key == "pos":
            text = ",".join(map(str, value)) if hasattr(value, "__len__") and not isinstance(value, str) else str(value)
            if position(text):
                attributes[key] = text
        elif key == "label":
            attributes[key] = str(value)
        elif isinstance(key, str) and (keep_others or value is True):
            attributes[key] = None if word == "true" else str(value)
    return attributes


def in_our_words(data: Mapping[Any, Any]) -> dict[Any, Any]:
    """Another tool's data about a node, with each way of giving a role as the flag that we use."""
    translated: dict[Any, Any] = {}
    for key, value in data.items():
        word = plain_word(str(key))
        if word == "selected" and "SUID" in data:
            continue  # To Cytoscape, a selected node is one that is highlighted on the screen.
        if value is None and key not in _FLAGS:
            continue
        if word in ("observed", "measured"):
            key = "observed"
        elif ROLE_WORDS.get(word) == "latent" or (word in ROLE_WORDS and str(value).lower() in _YES + _NO):
            key = ROLE_WORDS[word]
        elif _KEYS_OF_A_ROLE.fullmatch(word):
            translated |= dict.fromkeys(_roles_named(str(key), str(value)), True)
        translated[key] = value
    return translated


def _roles_named(key: str, value: str) -> set[str]:
    """The roles in a value such as "latent variable". In "proxy for latent", the word may mean anything."""
    words = {word.removesuffix("s") for word in re.findall(r"[^\W_]+", value.lower())} - {"variable", "node"}
    roles = {ROLE_WORDS[word] for word in words if word in ROLE_WORDS}
    if words <= ROLE_WORDS.keys():
        return roles
    for role in sorted(roles & {"latent", "selected"}):
        mend = f"If it is, write {role}=true and remove '{key}'. If not, rename '{key}'."
        raise ReasonerError(f"'{key}' is '{value}', which may or may not mean that a node is {role}", mend)
    return set()


def gives_a_role(key: str) -> bool:
    """Whether `in_our_words` would take an attribute that is not one of our flags for a role."""
    word = plain_word(key)
    return key not in ROLE_WORDS.values() and bool(
        word in (*ROLE_WORDS, "observed", "measured", "suid") or _KEYS_OF_A_ROLE.fullmatch(word)
    )


def edge_attributes(values: Mapping[str, str]) -> dict[str, str | None]:
    """Roles belong to nodes, and only a position of two numbers is the bend of an edge."""
    kept = {"pos" if key == "bend" else key: value for key, value in values.items() if key not in (*ROLES, "observed")}
    return node_attributes(kept, keep_others=True)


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


def declared_id(numbers: Mapping[str, int], id: str, place: Place | None) -> int:
    if id not in numbers:
        raise ReasonerError(
            f"an edge ends at '{id}', which is no node's id", "Declare the node, or mend the edge.", place
        )
    return numbers[id]


def is_shipped(rules: str) -> bool:
    return rules in shipped_names()


def flipped(pos: str) -> str:
    """A position with its y axis turned over. Here, as in dagitty, y points down."""
    x, _, y = pos.partition(",")
    y = y.strip().removeprefix("+")
    return f"{x},{y[1:] if y.startswith('-') else '-' + y}"


def reads_back(name: str, on_node: bool) -> bool:
    """Whether `node_attributes` or `edge_attributes` would keep an attribute of this name as it is."""
    return name != "observed" and (on_node or name not in ROLES)


def written_values(attributes: Attributes) -> dict[str, str]:
    return {name: "true" if value is None else value for name, value in attributes.items()}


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


def rules_for_edges(edges: Iterable[Edge]) -> str | None:
    """For formats in which a circle means a PAG, and a line a CPDAG or, beside bidirected edges, a MAG."""
    arrows = {arrow for _, arrow, _ in edges}
    if any("@" in arrow for arrow in arrows):
        return "pag"
    return None if "--" not in arrows else "mag" if "<->" in arrows else "cpdag"


def with_lines(graph: Graph, rules: Rules) -> Graph:
    """An arrow each way as one undirected edge, under rules for which it can be nothing else.

    This is how bnlearn, pcalg and pgmpy list the edges of an equivalence class.
    """
    edges = graph.edges
    if not any(arrow == "->" and a != b and (b, arrow, a) in edges for a, arrow, b in edges):
        return graph
    accepts = promises_of(rules, graph).accepts
    if "undirected" not in accepts or not accepts.isdisjoint(["cycles", "bidirected"]):
        return graph
    merged: dict[Edge, Place | None] = {}
    for (a, arrow, b), place in edges.items():
        if arrow != "->" or a == b or (b, arrow, a) not in edges:
            merged[a, arrow, b] = place
        elif (b, "--", a) not in merged:
            merged[a, "--", b] = place
    attributes = {on: has for on, has in graph.attributes.items() if isinstance(on, int) or on in merged}
    return replace(graph, edges=merged, attributes=attributes)


def choose_rules(builder: GraphBuilder, name: str | None, place: Place | None) -> None:
    """A `rules` attribute, as `convert` writes it. Only the language itself may name a rule file."""
    if name is not None and not is_shipped(name):
        raise ReasonerError(f"unknown rule set '{name}'", f"Name one of: {', '.join(shipped_names())}.", place)
    builder.rules = name or builder.rules
