"""`cpdag`: the DAGs that imply the same independencies, as one partly directed graph."""

from reasoner.criteria.rules import task
from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.graph.graph import Edge, Graph
from reasoner.questions.base import Question
from reasoner.questions.classes.result import GraphQuestion, node_attributes


def make(place: Place) -> Question:
    return GraphQuestion("cpdag", "cpdag", cpdag)


def require_plain_dag(engine: Engine, what: str) -> None:
    engine.require_plain_dag(what, "For a graph with hidden nodes or bidirected edges, ask 'pag'.")
    engine.require_dag(what)


def reversible_edges(dag: Engine) -> list[tuple[int, int]]:
    """The arrows that point the other way in some Markov equivalent DAG."""
    return dag.run(task("cpdag"))["reversible"]


def cpdag(engine: Engine, what: str = "'cpdag'") -> Graph:
    require_plain_dag(engine, what)
    graph, reversible = engine.graph, set(reversible_edges(engine))
    edges: dict[Edge, None] = {(a, "--" if (a, b) in reversible else "->", b): None for a, _, b in graph.edges}
    return Graph(graph.labels, edges, node_attributes(graph))
