"""networkx's graphs, in and out."""

from collections.abc import Callable, Container, Hashable, Mapping
from operator import itemgetter
from typing import Any

from reasoner.errors import ReasonerError, how_to_install
from reasoner.formats.attributes import gives_a_role, in_our_words, node_attributes
from reasoner.formats.edge_kinds import gives_the_kind
from reasoner.formats.elements import add_foreign_edge
from reasoner.graph.arrows import Arrows
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.bulk import number_in_bulk
from reasoner.graph.graph import Attributes, Graph

# The attribute of a hidden parent that was added in place of a bidirected edge.
_STANDS_FOR = "stands_for"


def add_networkx(graph: Any, builder: GraphBuilder) -> None:
    builder.rules = graph.graph.get("rules")
    if _add_plain_arrows(graph, builder):
        return
    stand_ins = {label: None for label, data in graph.nodes(data=True) if _is_stand_in(graph, label, data)}
    add_networkx_nodes(graph, builder, stand_ins)
    plain = "->" if graph.is_directed() else "--"
    for a, b, data in graph.edges(data=True):
        if a in stand_ins:
            continue
        if data:
            values = {
                str(key): str(value)
                for key, value in data.items()
                if isinstance(value, str | int) or gives_the_kind(str(key))
            }
            add_foreign_edge(builder, builder.node(a), plain, builder.node(b), values, None)
        else:
            builder.edge(builder.node(a), plain, builder.node(b))
    for label in stand_ins:
        children = list(map(builder.node, graph.successors(label)))
        builder.edge(children[0], "<->", children[1])


def _add_plain_arrows(graph: Any, builder: GraphBuilder) -> bool:
    """Adds a directed graph without attributes in bulk. Returns whether it was one."""
    if builder.labels or not graph.is_directed() or any(map(itemgetter(1), graph.nodes(data=True))):
        return False
    ends: list[Hashable] = []
    for a, b, data in graph.edges(data=True):
        if data:
            return False
        ends += a, b
    numbered = number_in_bulk(ends, list(graph)) if ends else None
    if numbered:
        builder.start_with(numbered[0], Arrows(numbered[1]))
    return numbered is not None


def add_networkx_nodes(graph: Any, builder: GraphBuilder, except_for: Container[Hashable] = ()) -> None:
    for label, data in graph.nodes(data=True):
        if label not in except_for:
            builder.describe(builder.node(label), node_attributes(in_our_words(data)) if data else {})


def _is_stand_in(graph: Any, label: Hashable, data: Mapping[Any, Any]) -> bool:
    """One that has gained edges since is an ordinary latent node."""
    if data.get(_STANDS_FOR) != "<->" or data.get("observed") != "no" or not graph.is_directed():
        return False
    return bool(graph.in_degree(label) == 0 and graph.out_degree(label) == 2)


def to_networkx(graph: Graph, rules: str, marks: str | None) -> Any:
    try:
        import networkx
    except ImportError:
        raise ReasonerError("to_networkx needs networkx", f"Run: {how_to_install('networkx')}") from None
    if marks not in (None, "attribute"):
        raise ReasonerError(f"marks cannot be {marks!r}", "Pass marks='attribute', or leave it out.")
    result = networkx.MultiDiGraph() if marks else networkx.DiGraph()
    if rules != "d":
        result.graph["rules"] = rules
    for node, label in enumerate(graph.labels):
        result.add_nodes_from([(label, _data(graph.attributes.get(node, {}), gives_a_role))])
    for edge in graph.edges:
        a, arrow, b = graph.label_edge(edge)
        data = _data(graph.attributes.get(edge, {}), gives_the_kind)
        if marks:
            result.add_edges_from([(a, b, data | {"arrow": arrow})])
        elif arrow == "->":
            result.add_edges_from([(a, b, data)])
        elif arrow == "<->":
            parent = f"U_{a}_{b}"
            while parent in result:
                parent += "_"
            result.add_node(parent, observed="no", latent=True, **{_STANDS_FOR: "<->"})
            result.add_edges_from([(parent, a), (parent, b)])
        else:
            raise ReasonerError(
                f"networkx has no edge like {graph.spell_edge(edge)}, and its algorithms would take it for an arrow",
                "To keep each edge's marks in its attribute 'arrow', pass marks='attribute'.",
            )
    return result


def _data(attributes: Attributes, would_be_misread: Callable[[str], bool]) -> dict[str, Any]:
    """A flag is True. `observed="no"` is how DoWhy marks a latent node."""
    data = {name: True if value is None else value for name, value in attributes.items() if not would_be_misread(name)}
    return data | {"observed": "no"} if "latent" in data else data
