"""The Markov blanket, the local Markov statements, and the equivalence class."""

from collections.abc import Iterator
from dataclasses import replace

from reasoner.criteria.rules import task
from reasoner.engine.asp.facts import node_facts, node_term
from reasoner.engine.asp.grounding import HIGHEST_RANK
from reasoner.engine.blankets import blanket_members
from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Attributes, Edge, Graph, Nodes, Query

# Descendants are ground for a few nodes at a time, so that a long chain needs no quadratic memory.
_PAIRS_AT_ONCE = 1_000_000


def blanket(engine: Engine, centre: int) -> Nodes:
    graph, symmetric = engine.graph, engine.check().symmetric
    graph.checked(Query((centre,), ()))
    members = blanket_members(engine, centre)
    rest = tuple(set(graph.observed).difference(members, [centre]))
    if rest and not engine.separated(Query((centre,), rest, members) if symmetric else Query(rest, (centre,), members)):
        raise ReasonerError(
            f"'{graph.spelled[centre]}' has no unique Markov blanket under the rules '{engine.rules.name}'",
            "Some nodes can stand in for each other. List the choices with 'minimal x _||_ y | *'.",
        )
    return members


def _require_plain_dag(engine: Engine, what: str, mend: str) -> None:
    if not engine.graph.is_plain_dag:
        engine.check()
        raise ReasonerError(f"{what} is for DAGs without latent or selected nodes", mend)


def basis(engine: Engine) -> Iterator[Query]:
    mend = "Use --minimal for the testable implications of this graph."
    _require_plain_dag(engine, "--basis", mend)
    trusted = engine.check().agrees_with_d_on_dags
    graph, nodes = engine.graph, range(len(engine.graph.labels))
    batch = 1 + _PAIRS_AT_ONCE // len(nodes)
    for first in nodes[::batch]:
        exempt = set(engine.run(task("basis"), node_facts(centre=nodes[first : first + batch]))["exempt"])
        for node in nodes[first : first + batch]:
            if others := tuple(other for other in nodes if (node, other) not in exempt):
                statement = Query((node,), others, tuple(sorted(graph.parents[node])))
                if not trusted and not engine.separated(statement):
                    cause = f"the local Markov statement of '{graph.spelled[node]}' fails"
                    raise ReasonerError(f"--basis has no meaning under the rules '{engine.rules.name}': {cause}", mend)
                yield statement


def cpdag(engine: Engine) -> Graph:
    graph = engine.graph
    _require_plain_dag(engine, "'cpdag'", "To compare other graphs, use 'reasoner equivalent'.")
    engine.require_dag("'cpdag'")
    compelled = set(engine.run(task("cpdag"))["compelled"])
    edges: dict[Edge, None] = {(a, "->" if (a, b) in compelled else "--", b): None for a, _, b in graph.edges}
    return Graph(graph.labels, edges, _node_attributes(graph))


def member_dag(engine: Engine) -> Graph:
    """One of the DAGs that a partly directed graph stands for, the same on every run."""
    graph = engine.graph
    lines = [(a, b) for a, arrow, b in graph.edges if arrow == "--"]
    ranks = (
        f"rank({node_term(a)},{node_term(b)},{max(HIGHEST_RANK - number, 1)})." for number, (a, b) in enumerate(lines)
    )
    arrows = set(engine.run(task("member"), "".join(ranks), ["--heuristic=Domain"])["arrow"])
    edges: dict[Edge, Place | None] = {}
    for (a, arrow, b), place in graph.edges.items():
        if arrow == "--":
            edges[(a, "->", b) if (a, b) in arrows else (b, "->", a)] = place
        else:
            edges[a, arrow, b] = place
    return replace(graph, edges=edges, attributes=_node_attributes(graph))


def _node_attributes(graph: Graph) -> dict[int | Edge, Attributes]:
    return {on: attributes for on, attributes in graph.attributes.items() if isinstance(on, int)}
