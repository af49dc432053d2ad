"""Hugin's .net format."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from reasoner.errors import ReasonerError, Source
from reasoner.formats.attributes import flipped
from reasoner.formats.networks import families
from reasoner.formats.networks.blocks import STRING, Block, blocks, without_comments, words
from reasoner.formats.networks.families import Header
from reasoner.graph.builder import GraphBuilder

_NODE = re.compile(r"(?:(?:discrete|continuous)\s+)?(?:node|decision|utility|function)\s+(\S+)")
_POTENTIAL = re.compile(r"potential\s*\(\s*([^\s|()]+)\s*(?:\|([^|()]*))?\)")
_FIELD = re.compile(rf'\b(\w+)\s*=\s*((?:{STRING}|[^;"]+)*+);')


def _blocks(source: Source) -> Iterator[Block]:
    for block in blocks(source, without_comments(source.text, r"%[^\n]*")):
        if re.fullmatch(r"class\s+\S+", block.header):
            # A class holds its nodes, among fields of its own.
            inside = re.sub(
                rf"(\{{(?:{STRING}|[^{{}}\"]+)*+\}})|{_FIELD.pattern}",
                lambda match: match[1] or " " * len(match[0]),
                block.body,
            )
            yield from blocks(source, inside, block.body_start)
        else:
            yield block


def _states(fields: dict[str, str]) -> list[str]:
    """Hugin lets states go without names. Those of a node of numbers, intervals or truth values are then its values."""
    names, values = (
        words(fields.get(key, "").strip().removeprefix("(").removesuffix(")")) for key in ("states", "state_values")
    )
    if all(names) and len(set(names)) == len(names) and (names or not values):
        return names
    subtype = fields.get("subtype", "").strip()
    if subtype == "boolean":
        return ["false", "true"]
    if subtype == "interval" and values:
        return [f"{low} - {high}" for low, high in pairwise(values)]
    return values or [str(number) for number in range(len(names))]


def read(source: Source, builder: GraphBuilder) -> None:
    found = []
    for header, body, place, _ in _blocks(source):
        fields = dict(_FIELD.findall(body))
        if declared := _NODE.fullmatch(header):
            states = _states(fields)
            pos = families.position_in(body)
            node = families.add_variable(builder, declared[1], states, place, pos and flipped(pos))
            label = "".join(words(fields.get("label", "")))
            builder.describe(node, {"label": label} if label not in ("", declared[1]) else {}, place)
        elif potential := _POTENTIAL.fullmatch(header):
            family = Header.of(potential[1], words(potential[2] or ""), place)
            found.append((family, partial(families.flat_rows, family, fields["data"]) if "data" in fields else None))
        elif header != "net":
            mend = "Hugin has 'net { }', 'node A { }' and 'potential (A | B) { }'. Flatten class instances first."
            raise ReasonerError("this is not a block of a Hugin network", mend, place)
    families.add_families(builder, found)
