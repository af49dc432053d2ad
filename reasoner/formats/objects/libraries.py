"""The graphs and models of pgmpy, pyAgrum, causal-learn and DoWhy."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any

from reasoner.formats.implied_rules import rules_for_edges
from reasoner.formats.networks.families import Header, rows_of_numbers
from reasoner.formats.objects.networkx_graphs import add_networkx, add_networkx_nodes
from reasoner.formats.tables.adjacency import add_matrix
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import ARROWS
from reasoner.graph.tables import state_name

_PGMPY_MARKS = {"-": "tail", ">": "head", "<": "head", "o": "circle"}
_PGMPY_ROLES = {"latents": "latent", "exposures": "exposure", "outcomes": "outcome"}
# In a graph of undirected edges alone, m-separation is plain separation, as a Markov network needs.
_MARKOV_NETWORK_RULES = "mag"


def _class_names(source: Any) -> set[str]:
    return {ancestor.__name__ for ancestor in type(source).__mro__}


def _add_table(
    builder: GraphBuilder, family: Sequence[Hashable], states: Iterable[object], values: list[float]
) -> None:
    """`family` is a child and its parents, in the order in which they vary in `values`, from the slowest."""
    header = Header.of(str(family[0]), map(str, family[1:]), "<network>")
    builder.declare_states(header.child, list(map(state_name, states)), None)
    builder.add_rows(header.child, partial(rows_of_numbers, header, values, child_slowest=True))


def _add_pgmpy(graph: Any, builder: GraphBuilder) -> None:
    classes = _class_names(graph)
    if "FactorGraph" in classes:
        graph = graph.to_markov_model()
    if not hasattr(graph, "is_multigraph") or "ClusterGraph" in classes:
        raise TypeError("it is no graph over variables")
    add_networkx_nodes(graph, builder)
    for plural, role in _PGMPY_ROLES.items():
        for label in getattr(graph, plural, ()):
            builder.describe(builder.node(label), {role: None})
    lines = getattr(graph, "undirected_edges", ())
    for a, b, data in graph.edges(data=True):
        if "marks" in data:
            arrow = ARROWS[_PGMPY_MARKS[data["marks"][a]], _PGMPY_MARKS[data["marks"][b]]]
        elif data.get("type") == "bidirected":
            arrow = "<->"
        else:
            arrow = "--" if (a, b) in lines or (b, a) in lines or not graph.is_directed() else "->"
        builder.edge(builder.node(a), arrow, builder.node(b))
    for table in getattr(graph, "cpds", ()):
        if hasattr(table, "state_names"):
            _add_table(builder, table.variables, table.state_names[table.variable], table.values.ravel().tolist())
    builder.rules = rules_for_edges(builder.edges)
    if "UndirectedGraph" in classes:
        builder.rules = _MARKOV_NETWORK_RULES
    elif "AncestralBase" in classes:
        builder.rules = "pag" if "PAG" in classes or builder.rules == "pag" else "mag"


def _add_pyagrum(graph: Any, builder: GraphBuilder) -> None:
    is_causal, is_pag = hasattr(graph, "causalDAG"), hasattr(graph, "markAt")
    structure = graph.causalDAG() if is_causal else graph
    if not hasattr(structure, "nodes"):
        raise TypeError("it has no nodes")

    def label(number: int) -> Hashable:
        if hasattr(graph, "variable") and not is_causal:
            return str(graph.variable(number).name())
        return (graph.nameFromId(number) if hasattr(graph, "nameFromId") else None) or number

    def mark(at: int, other: int) -> str:
        return "head" if graph.isArrowhead(other, at) else "circle" if graph.isCircle(other, at) else "tail"

    nodes = {number: builder.node(label(number)) for number in sorted(structure.nodes())}
    for number in graph.latentVariablesIds() if is_causal else ():
        builder.describe(nodes[number], {"latent": None})
    for a, b in sorted(structure.arcs()) if hasattr(structure, "arcs") else ():
        builder.edge(nodes[a], "->", nodes[b])
    for a, b in sorted(structure.edges()) if hasattr(structure, "edges") else ():
        builder.edge(nodes[a], ARROWS[mark(a, b), mark(b, a)] if is_pag else "--", nodes[b])
    for number in nodes if hasattr(graph, "jointProbability") else ():
        table = graph.cpt(number)  # Its array has the axes in reverse.
        _add_table(builder, table.names, graph.variable(number).labels(), table.toarray().T.ravel().tolist())
    if is_pag:
        builder.rules = "pag"
    else:
        builder.rules = rules_for_edges(builder.edges) if hasattr(structure, "arcs") else _MARKOV_NETWORK_RULES


def _add_causal_learn(graph: Any, builder: GraphBuilder) -> None:
    graph = getattr(graph, "G", graph)  # What `pc` returns holds its graph there.
    if hasattr(graph, "adjacency_matrix_"):
        raise TypeError("pass its adjacency_matrix_ to Model.from_adjacency, with format='lingam'")
    if not hasattr(graph, "get_nodes"):
        raise TypeError("it has no nodes")
    nodes = [builder.node(node.get_name()) for node in graph.get_nodes()]
    for number, node in zip(nodes, graph.get_nodes(), strict=True):
        if node.get_node_type().name in ("LATENT", "ERROR"):
            builder.describe(number, {"latent": None})
    codes = graph.graph
    cells = {(nodes[a], nodes[b]): float(codes[a, b]) for a, b in zip(*codes.nonzero(), strict=True)}
    add_matrix(cells, "causal-learn", builder, None)


def _add_dowhy(model: Any, builder: GraphBuilder) -> None:
    """A CausalModel holds a CausalGraph, which holds a networkx graph. DoWhy has no public name for either."""
    causal = model._graph if hasattr(model, "identify_effect") else model
    graph = causal.graph if hasattr(causal, "graph") else getattr(causal, "_graph", None)
    if graph is None:
        raise TypeError("it has no graph")
    add_networkx(graph, builder)
    for role, names in (("exposure", "treatment_name"), ("outcome", "outcome_name")):
        for label in filter(graph.has_node, getattr(causal, names, ())):
            builder.describe(builder.node(label), {role: None})


# By the name of the package.
READERS: dict[str, Callable[[Any, GraphBuilder], None]] = {
    "pgmpy": _add_pgmpy,
    "pyagrum": _add_pyagrum,
    "causallearn": _add_causal_learn,
    "dowhy": _add_dowhy,
}
