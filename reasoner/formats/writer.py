"""What a format's writer can do, and what the format can hold."""

from collections.abc import Callable
from typing import NamedTuple

from reasoner.graph.graph import Graph


class Writer(NamedTuple):
    # From the graph, the name of its rules, and a list to add notes to.
    write: Callable[[Graph, str, list[str]], str]
    # Whether the file would read back with these rules.
    holds_rules: Callable[[str, Graph], bool] = lambda rules, graph: False
    # Whether an attribute of this name would read back as itself, on a node (True) or on an edge.
    holds_attribute: Callable[[str, bool], bool] = lambda name, on_node: False
    holds_tables: bool = False
