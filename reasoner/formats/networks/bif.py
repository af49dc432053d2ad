"""BIF, the Bayesian Interchange Format."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import product
from math import prod

from reasoner.errors import ReasonerError, Source
from reasoner.formats.networks import families
from reasoner.formats.networks.blocks import STRING, blocks, without_comments, words
from reasoner.formats.networks.families import Header, StatesOf
from reasoner.formats.writer import Writer
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import Graph
from reasoner.graph.names import normalise, quote, spell
from reasoner.graph.tables import Row, SoundTable, are_distributions, checked_rows

# Any text may stand between blocks, so a block's header is the last line before it that starts with a keyword.
_HEADER = re.compile(r"(?s:.*)^[^\S\n]*(network|variable|probability)\b(?![^\S\n]*[,|)])\s*((?s:.*))", re.MULTILINE)
_UNFINISHED = r"(?m)^[^\S\n]*+(variable\s+\S+\s*\Z|probability\s*\()"
# A property is free text up to its semicolon, such as a link.
_LITERAL = rf"{STRING}?|\bproperty\s(?:{STRING}|[^;\n])*+"

_STATES = re.compile(rf'\btype\s+discrete\s*\[\s*(\d+)\s*\]\s*\{{((?:{STRING}|[^}}"])*)\}}')
_QUOTED = re.compile(STRING)
_BAR = re.compile(rf"({STRING})|\|")
_ENTRY = re.compile(rf'(?:{STRING}|[^;"])+')
_KEYWORDS = "network|variable|probability|property|type|discrete|table|default"
# Digits may come first, unless the name then starts as a number such as 1e3 does.
_WORD = re.compile(rf"(?!(?:{_KEYWORDS})\Z|[0-9]+[eE])[0-9]*[A-Za-z_][A-Za-z0-9_.%?-]*")
# pgmpy takes the end of a name such as table1 for a row of numbers.
_LIKE_A_ROW = re.compile(r"(table|default)[-.0-9eE]")
_ROW = re.compile(rf'\(((?:{STRING}|[^"])*)\)([^()]*)')
_PLAIN_ROW = re.compile(r'\(([^()";]*)\)([^()";]*);')


def read(source: Source, builder: GraphBuilder) -> None:
    text = source.text
    if "//" in text or "/*" in text:
        text = without_comments(text, r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)", _LITERAL)
    found = []
    for header, body, place, body_start in blocks(source, text, unfinished=_UNFINISHED):
        match = _HEADER.fullmatch(header)
        kind, rest = match.groups() if match else ("", "")
        if kind == "variable" and (states := _STATES.search(body)):
            listed = words(states[2])
            if len(listed) != int(states[1]):
                listed = [state.strip() for state in states[2].split(",")]  # States with spaces, and no quotes.
            if len(listed) != int(states[1]):
                raise ReasonerError(f"{len(listed)} states are named, not {states[1]}", "Make the two agree.", place)
            name = words(rest)[0] if _QUOTED.fullmatch(rest) else rest
            families.add_variable(builder, name, listed, place, families.position_in(body))
        elif kind == "probability" and (names := _family(rest)):
            family = Header.of(names[0], names[1:], place)
            found.append((family, partial(_table, family, source, body, body_start)))
        elif kind != "network":
            mend = "Write 'variable A { type discrete [2] { yes, no }; }' or 'probability (A | B) { ... }'."
            raise ReasonerError("this is not a block of BIF", mend, place)
    families.add_families(builder, found)


def _family(text: str) -> list[str]:
    inside = text[1:-1] if text.startswith("(") and text.endswith(")") else ""
    return words(_BAR.sub(lambda match: match[1] or " ", inside))


def _table(header: Header, source: Source, body: str, offset: int, states_of: StatesOf) -> list[Row] | SoundTable:
    return _plain_table(header, body, states_of) or _rows(header, source, body, offset, states_of)


def _plain_table(header: Header, body: str, states_of: StatesOf) -> SoundTable | None:
    """The table as programs write it, `(yes, no) 0.1, 0.9;` for every row; None for any other, or a faulty one."""
    if not header.parents and body.lstrip().startswith("table"):
        body = body.replace("table", "()", 1)
    pieces = _PLAIN_ROW.split(body.replace(",", " "))
    between, conditions, numbers = pieces[::3], pieces[1::3], pieces[2::3]
    parent_states = list(map(states_of, header.parents))
    if "".join(between).strip() or len(conditions) != prod(map(len, parent_states)):
        return None
    try:
        rows: list[Sequence[float]] = [list(map(float, row.split())) for row in numbers]
    except ValueError:
        return None
    chances = dict(zip(map(tuple, map(str.split, conditions)), rows, strict=True))
    if chances.keys() != set(product(*parent_states)) or not are_distributions(rows, len(states_of(header.child))):
        return None
    return SoundTable(header.parents, chances, header.place)


def _rows(header: Header, source: Source, body: str, offset: int, states_of: StatesOf) -> list[Row]:
    rows: list[Row] = []
    default = None
    for match in _ENTRY.finditer(body):
        entry = match[0].strip()
        place = source.at(offset + match.end() - len(match[0].lstrip()), len(entry))
        if row := _ROW.fullmatch(entry):
            states = words(row[1])
            if len(states) != len(header.parents):
                states = [state.strip() for state in row[1].split(",")]
            if len(states) != len(header.parents):
                raise ReasonerError(
                    f"this row of '{spell(header.child)}' does not name a state of each parent",
                    "Name one for each.",
                    place,
                )
            rows.append(
                Row(
                    tuple(zip(header.parents, map(normalise, states), strict=True)),
                    families.numbers(header, row[2]),
                    place,
                )
            )
        elif entry.startswith("table"):
            rows += families.flat_rows(header, entry.removeprefix("table"), states_of, child_slowest=True)
        elif entry.startswith("default"):
            default = families.numbers(header, entry.removeprefix("default"))
        elif entry and not entry.startswith("property"):
            raise ReasonerError(
                f"this is not a row of the table of '{spell(header.child)}'", "Write '(yes, no) 0.1, 0.9;'.", place
            )
    if default is not None:
        given = {row.condition for row in rows}
        rows += [
            Row(condition, default, header.place)
            for condition in header.conditions(states_of)
            if condition not in given
        ]
    return rows


def _check_names(graph: Graph) -> None:
    """Programs do not agree on quoting in BIF, so only the names that pgmpy and pyAgrum both read are written."""
    mend = "Use a name such as blood_pressure: ASCII letters, digits and _, and no word of BIF's own. Or write .dsep."
    folded: dict[str, str] = {}
    for name in graph.names:
        if not _WORD.fullmatch(name) or _LIKE_A_ROW.search(name):
            raise ReasonerError(f"other programs could not read the name {quote(name)} in BIF", mend)
        if (other := folded.setdefault(name.lower(), name)) != name:
            raise ReasonerError(f"pgmpy would read '{other}' and '{name}' in BIF as one node", "Rename one of them.")
        states = graph.tables.states_of(name)
        if len(states) < 2:
            raise ReasonerError(f"pyAgrum could not read '{name}' in BIF: it has one state", "Give it another.")
        for state in states:
            if not _WORD.fullmatch(state) and not re.fullmatch(r"-?[0-9]+", state):
                raise ReasonerError(f"other programs could not read the state {quote(state)} of '{name}' in BIF", mend)


def write(graph: Graph, rules: str, notes: list[str]) -> str:
    graph.require_dag("BIF")
    _check_names(graph)
    lines = ["network unknown {", "}"]
    for name in graph.names:
        states = graph.tables.states_of(name)
        lines += [f"variable {name} {{", f"  type discrete [ {len(states)} ] {{ {', '.join(states)} }};", "}"]
    for name, numbers in zip(graph.names, graph.parents, strict=True):
        parents = [graph.names[parent] for parent in numbers]
        lines.append(f"probability ( {name} | {', '.join(parents)} ) {{" if parents else f"probability ( {name} ) {{")
        for states, chances in checked_rows(graph.tables, name, parents).items():
            condition = f"({', '.join(states)})" if parents else "table"
            lines.append(f"  {condition} {', '.join(map(repr, _summing_to_one(chances)))};")
        lines.append("}")
    return "\n".join(lines) + "\n"


def _summing_to_one(chances: Sequence[float]) -> Sequence[float]:
    """We scale a row such as 0.33, 0.33, 0.33. Other programs may not."""
    total = sum(chances)
    return chances if abs(total - 1) < 1e-6 else [chance / total for chance in chances]


WRITERS = {"bif": Writer(write, holds_tables=True)}
