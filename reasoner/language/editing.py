"""Changes to a model's text that touch only the statements that they must. Comments and questions stay as they are."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from reasoner.errors import Place, Source
from reasoner.graph.graph import canonical
from reasoner.graph.names import quote, spell
from reasoner.language.parser import comments_in, parse_statements
from reasoner.language.syntax import Chain, RulesLine, Statement, States, TableRow
from reasoner.language.written import Name, Observation, Written

NamedEdge = tuple[str, str, str]
# An attribute's value; True for a flag, and False to remove it.
Setting = str | bool
# The questions whose first part is a keyword.
_AFTER_A_WORD = ("negation", "count", "minimal", "why", "moralize", "relatives")


def _statements(text: str) -> list[Statement]:
    return parse_statements(Source("<text>", text))


def _chains(text: str) -> list[Chain]:
    return [statement for statement in _statements(text) if isinstance(statement, Chain)]


def _replaced(text: str, changes: Iterable[tuple[Place, str]]) -> str:
    """A statement that is replaced by nothing takes its `;` with it, or its line if it had that to itself.

    Comments inside a statement of several lines go above what replaces it.
    """
    for place, new in sorted(changes, key=lambda change: -change[0].start):
        before, after = text[: place.start], text[place.start + place.length :]
        old = text[place.start : place.start + place.length]
        before += "".join(f"{comment}\n" for comment in comments_in(old))
        if not new:
            after = after.lstrip(" \t")
            if after.startswith(";"):
                after = after[1:].lstrip(" \t")
            elif before.rstrip(" \t").endswith(";"):
                before = before.rstrip(" \t")[:-1] + ("  " if after.startswith("#") else "")
            if not before.rpartition("\n")[2].strip() and after.startswith("\n"):
                before, after = before.rstrip(" \t"), after[1:]
        text = before + new + after
    return text


def _with_lines(text: str, lines: Sequence[str], after: Sequence[Chain]) -> str:
    """New lines go below the last of these statements; without any, at the end."""
    end = text.find("\n", after[-1].place.start + after[-1].place.length) if after else -1
    head, tail = (text, "") if end < 0 else (text[: end + 1], text[end + 1 :])
    gap = "\n" if lines and head and not head.endswith("\n") else ""
    return head + gap + "".join(f"{line}\n" for line in lines) + tail


def _group(names: Sequence[str]) -> str:
    return spell(names[0]) if len(names) == 1 else f"{{{', '.join(map(spell, names))}}}"


def _bracket(attributes: Mapping[str, Setting]) -> str:
    written = [
        spell(key) + ("" if value is True else f"={quote(value)}")
        for key, value in attributes.items()
        if value is not False
    ]
    return f" [{', '.join(written)}]" if written else ""


def _attributes(chain: Chain) -> dict[str, Setting]:
    return {key.text: value.text if value else True for key, value in chain.attributes}


def _names(chain: Chain) -> list[list[str]]:
    return [[name.text for name in group] for group in chain.groups]


def _without(chain: Chain, is_removed: Callable[[NamedEdge], bool]) -> tuple[list[str], set[str]] | None:
    """The chain's other edges as statements, and the nodes that those name; None if it loses no edge."""
    runs: list[str] = []
    named: set[str] = set()
    is_changed = continues = False
    for arrow, (left, right) in zip(chain.arrows, pairwise(_names(chain)), strict=True):
        by_targets: dict[tuple[str, ...], list[str]] = {}
        for a in left:
            by_targets.setdefault(tuple(b for b in right if not is_removed((a, arrow, b))), []).append(a)
        is_whole = list(by_targets) == [tuple(right)]
        for targets, sources in by_targets.items():
            if targets:
                start = runs.pop() if continues and is_whole else _group(sources)
                runs.append(f"{start} {arrow} {_group(targets)}")
                named.update(sources, targets)
        is_changed, continues = is_changed or not is_whole, is_whole
    return ([run + _bracket(_attributes(chain)) for run in runs], named) if is_changed else None


def _remove(text: str, is_removed: Callable[[NamedEdge], bool], node: str | None = None) -> str:
    """A node that loses its last edge stays, as a statement of its own."""
    changes, declared, touched = [], {node}, []
    for chain in _chains(text):
        names = [name for group in _names(chain) for name in group]
        if rest := _without(chain, is_removed):
            statements, named = rest
            touched.append((chain, statements, names))
            declared.update(named)
            continue
        if node in names:
            others = [name for name in names if name != node]
            changes.append((chain.place, _group(others) + _bracket(_attributes(chain)) if others else ""))
        declared.update(names)
    for chain, statements, names in touched:
        orphans = [name for name in dict.fromkeys(names) if name not in declared]
        declared.update(orphans)
        changes.append((chain.place, "; ".join([*statements, *map(spell, orphans)])))
    return _replaced(text, changes)


def add_edge(text: str, edge: NamedEdge, attributes: Mapping[str, Setting] | None = None) -> str:
    line = f"{spell(edge[0])} {edge[1]} {spell(edge[2])}{_bracket(attributes or {})}"
    chains = _chains(text)
    return _with_lines(text, [line], [chain for chain in chains if chain.arrows] or chains)


def remove_edge(text: str, edge: NamedEdge) -> str:
    return _remove(text, lambda other: canonical(other) == canonical(edge))


def remove_node(text: str, node: str) -> str:
    """Its states and its table could no longer be read, so their lines become comments."""
    for statement in reversed(_statements(text)):
        if isinstance(statement, States | TableRow) and statement.node.text == node:
            start = statement.place.start if isinstance(statement, TableRow) else statement.node.place.start
            end = (
                start + statement.place.length
                if isinstance(statement, TableRow)
                else text.index("}", statement.states[-1].place.start + statement.states[-1].place.length) + 1
            )
            after = text[end:].lstrip(" \t;")
            kept = "# " + text[start:end].replace("\n", "\n# ")
            text = text[:start] + kept + (after if after.startswith("\n") else f"\n{after}")
    return _remove(text, lambda edge: node in edge[::2], node)


def _node_names(part: object) -> Iterator[Name]:
    """Wherever a statement names a node; not its keywords, states or attributes."""
    match part:
        case Name():
            yield part
        case Chain(groups):
            yield from _node_names(groups)
        case States(node) | Observation(node):
            yield node
        case TableRow(node, condition):
            yield from _node_names([node, condition])
        case Written(rule, parts):
            yield from _node_names(parts[1:] if rule in _AFTER_A_WORD else parts[:1] if rule == "chance" else parts)
        case list() | tuple() if not isinstance(part, Place | RulesLine):
            for member in part:
                yield from _node_names(member)


def rename(text: str, old: str, new: str) -> str:
    statements = [one for one in _statements(text) if isinstance(one, Chain | States | TableRow | Written)]
    return _replaced(text, {name.place: spell(new) for name in _node_names(statements) if name.text == old}.items())


def set_attributes(text: str, settings: Mapping[str, Mapping[str, Setting]]) -> str:
    """For each node, the attributes to set or remove. A node that is new is declared.

    A statement that loses its last attribute goes, if an edge names the node.
    """
    chains, changes, unwritten = _chains(text), [], dict(settings)
    joined = {name.text for name in _node_names([chain for chain in chains if chain.arrows])}

    def values_for(node: str) -> dict[str, Setting]:
        """A node's first statement takes the new values, and any later one drops its old ones."""
        return dict(unwritten.pop(node)) if node in unwritten else dict.fromkeys(settings[node], False)

    for chain in (chain for chain in chains if not chain.arrows):
        (names,), old = _names(chain), _attributes(chain)
        if len(names) == 1 and names[0] in settings:
            if (new := _bracket(old | values_for(names[0]))) != _bracket(old):
                is_needed = new or names[0] not in joined
                changes.append((chain.place, spell(names[0]) + new if is_needed else ""))
        elif leaving := [name for name in names if old.keys() & settings.get(name, {}).keys()]:
            # A group's attributes are those of all its nodes, so a node that is to differ gets its own statement.
            staying = [name for name in names if name not in leaving]
            statements = [_group(staying) + _bracket(old)] if staying else []
            statements += [spell(name) + _bracket(old | values_for(name)) for name in leaving]
            changes.append((chain.place, "; ".join(statements)))
    known = {name.text for name in _node_names(chains)}
    lines = [
        spell(node) + _bracket(values) for node, values in unwritten.items() if _bracket(values) or node not in known
    ]
    text = _replaced(text, changes)
    return _with_lines(text, lines, _chains(text)) if lines else text


def set_rules(text: str, rules: str) -> str:
    lines = [statement.name.place for statement in _statements(text) if isinstance(statement, RulesLine)]
    return _replaced(text, [(place, spell(rules)) for place in lines]) if lines else f"rules {spell(rules)}\n{text}"


def chosen_rules(text: str) -> str | None:
    return next((statement.name.text for statement in _statements(text) if isinstance(statement, RulesLine)), None)
