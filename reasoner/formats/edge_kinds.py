"""The kind of an edge, where a column or an attribute gives it. What could give it is understood, or refused."""

import re
from collections.abc import Mapping
from functools import lru_cache

from reasoner.errors import ReasonerError
from reasoner.graph.graph import MARKS, TURNED
from reasoner.graph.names import from_spreadsheet_cell

MISSING = frozenset({"NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None"})
TRUTH = dict.fromkeys(["true", "t", "yes", "y", "1", "1.0"], True)
TRUTH |= dict.fromkeys(["false", "f", "no", "n", "0", "0.0"], False)

_SPELLINGS = {
    "->": "--> → directed forward cause causes causal direct positive negative activation inhibition",
    "<-": "<-- ← back backward",
    "<->": "<--> ↔ bidirected bidirectional both confounded confounding",
    "--": "--- undirected",
    "@->": "o-> o-->",
    "<-@": "<-o <--o",
    "@-@": "o-o o--o",
    "@--": "o--",
    "--@": "--o",
}
ARROWS = {arrow: arrow for arrow in (*MARKS, *TURNED)}
ARROWS |= {spelling: arrow for arrow, spellings in _SPELLINGS.items() for spelling in spellings.split()}

_NAME_OF_A_KIND = re.compile(
    r"(edge|arc|link|arrow)?(type|kind|direction|dir|orientation|marks?|endpoints?)|arrows?|edge|e"
)
_LOOKS_LIKE_A_KIND = re.compile(
    r"[<o@]?[-=~]{2,}[>o@]?|[<o@][-=]+[>o@]?|[-=]+[>o@]|[←↔]|(un|bi|non)-?direct(ed|ional)|tail|circle|odot|confound(ed|ing)"
)
# These may give the kind of an edge, or only describe it, as Cytoscape's "interacts with" does.
_DESCRIPTIONS = ("relation", "relationship", "interaction", "link")
_NOT_FORWARD = re.compile(r"\b(by|of|on)$|correlat|associat|covar")
# For each yes-or-no attribute, the answer that makes the edge something other than an arrow, and what it makes it.
_FLAGS = {
    "directed": (False, "--"),
    "undirected": (True, "--"),
    "bidirected": (True, "<->"),
    "bidirectional": (True, "<->"),
    "confounded": (True, "<->"),
    "reversed": (True, "<-"),
}


@lru_cache(maxsize=256)
def plain_word(name: str) -> str:
    """A heading or a key, whatever its case and punctuation."""
    return re.sub(r"^is(?=\w{6})", "", re.sub(r"[\W_]+", "", name.lower()))


def gives_the_kind(name: str) -> bool:
    return plain_word(name) in _FLAGS or _NAME_OF_A_KIND.fullmatch(plain_word(name)) is not None


def arrow_from(values: Mapping[str, str], default: str) -> str:
    """The arrow that an edge's other cells or attributes give it; `default` if they say nothing of it."""
    named, flagged, others = set(), set(), {}
    for name, value in values.items():
        word = from_spreadsheet_cell(value.strip()).lower()
        if not word or value in MISSING:
            continue
        if flag := _FLAGS.get(plain_word(name)):
            if word not in TRUTH:
                raise ReasonerError(f"'{name}' cannot be '{value}'", "Write true or false.")
            if TRUTH[word] == flag[0]:
                flagged.add(flag[1])
            elif TRUTH[word]:
                default = "->"
        elif gives_the_kind(name):
            if word not in ARROWS:
                mend = f"Use one of: {' '.join(MARKS)}. If '{name}' is not the kind of edge, rename or remove it."
                raise ReasonerError(f"unknown arrow '{value}' in '{name}'", mend)
            named.add(ARROWS[word])
        elif plain_word(name) in _DESCRIPTIONS and word in ARROWS:
            named.add(ARROWS[word])
        elif _LOOKS_LIKE_A_KIND.fullmatch(word) or (plain_word(name) in _DESCRIPTIONS and _NOT_FORWARD.search(word)):
            others[name] = word
    arrows = named | flagged
    if "<->" in arrows and "--" not in named:
        arrows.discard("--")  # A bidirected edge is not a directed one either.
    if len(arrows) > 1:
        raise ReasonerError(f"this edge is said to be both {' and '.join(sorted(arrows))}", "Make the two agree.")
    arrow = arrows.pop() if arrows else default
    for name, word in others.items():
        if ARROWS.get(word) != arrow:
            mend = f"If it does, call it 'arrow', and use: {' '.join(MARKS)}. If not, remove it."
            raise ReasonerError(f"'{name}' holds '{word}', so it may give the kind of this edge", mend)
    return arrow
