"""Which column belongs to which node."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from reasoner.errors import ReasonerError
from reasoner.graph.graph import Graph
from reasoner.graph.names import from_spreadsheet_cell, normalise, some, spell, suggestion


def loosely(name: str) -> str:
    """The name without its case and spacing. Programs write a space as `_`, `.` or `-`."""
    folded = unicodedata.normalize("NFKC", from_spreadsheet_cell(name)).casefold()
    return re.sub(r"[\s\u200b\ufeff_.]+|(?<=\w)-(?=\w)", "", folded) or name


def _exactly(name: str) -> str:
    return normalise(from_spreadsheet_cell(name)).strip()


class Matcher:
    """A node goes by its name, and failing that by its label. An exact spelling comes before a loose one."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._names = {node: graph.names[node] for node in (*graph.observed, *graph.selected)}
        self._labels = {node: label for node in self._names if (label := graph.attributes.get(node, {}).get("label"))}
        self._loose = set(map(loosely, [*self._names.values(), *self._labels.values()]))

    def score(self, headings: Iterable[str]) -> int:
        """How many nodes a row names, which tells a header from a title."""
        return len(self._loose.intersection(map(loosely, headings)))

    def positions(self, headings: Sequence[str], descriptions: Sequence[str] = ()) -> dict[int, int]:
        """Each observed node's column, and any selected node's. Stata and SPSS give a column a description too."""
        found: dict[int, int] = {}
        for titles in (headings, descriptions):
            for names in (self._names, self._labels):
                for key in (_exactly, loosely):
                    free = defaultdict(list)
                    for position in sorted(set(range(len(titles))).difference(found.values())):
                        free[key(titles[position])].append(position)
                    wanting = {node: free[key(name)] for node, name in names.items() if node not in found}
                    found |= self._assigned(wanting, headings)
        if missing := [node for node in self.graph.observed if node not in found]:
            taken = set(found.values())
            raise self._no_column(missing, [name for position, name in enumerate(headings) if position not in taken])
        return dict(sorted(found.items()))

    def _assigned(self, candidates: Mapping[int, list[int]], headings: Sequence[str]) -> dict[int, int]:
        owners: dict[int, int] = {}
        for node, positions in candidates.items():
            if len(positions) > 1:
                columns = " and ".join(f"{position + 1} ('{headings[position]}')" for position in positions)
                cause = f"the columns {columns} could each be the node '{self.graph.spelled[node]}'"
                raise ReasonerError(cause, "Rename or remove all but one.")
            if positions and owners.setdefault(positions[0], node) != node:
                nodes = self.graph.spell_nodes((owners[positions[0]], node), " or ")
                raise ReasonerError(
                    f"the column '{headings[positions[0]]}' could be the node {nodes}", "Spell it as its node is."
                )
        return {node: position for position, node in owners.items()}

    def _no_column(self, nodes: list[int], unused: list[str]) -> ReasonerError:
        first, unused = self.graph.spelled[nodes[0]], [name for name in unused if name.strip()]
        cause = f"the data have no column for the node '{first}'"
        if nodes[1:]:
            cause += f", nor for {some(self.graph.spelled[node] for node in nodes[1:])}"
        others = f"The other columns are: {some(map(spell, unused))}." if unused else ""
        nearest = suggestion(self.graph.names[nodes[0]], unused, others, cutoff=0.6)
        mend = f'Rename the column, or give the node its heading: {first} [label="…"]. ' if unused else ""
        return ReasonerError(cause, f"{nearest} {mend}If it was not measured, write: {first} [latent]".strip())
