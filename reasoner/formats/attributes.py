"""Attributes and roles, as other tools write them and as we do."""

import re
from collections.abc import Mapping
from typing import Any

from reasoner.errors import ReasonerError
from reasoner.formats.edge_kinds import plain_word
from reasoner.graph.builder import position
from reasoner.graph.graph import ROLES, Attributes

_YES, _NO = ("true", "yes", "1", "1.0", "none"), ("false", "no", "0", "0.0", "")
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
