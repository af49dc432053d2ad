"""`project`: the graph without its latent nodes, in which `<->` stands for what they had in common."""

from reasoner.criteria.rules import task
from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.graph.graph import Edge, Graph
from reasoner.questions.base import Question
from reasoner.questions.causal_meaning import require_d_separation, require_direct_causes
from reasoner.questions.classes.result import GraphQuestion, over_nodes


def make(place: Place) -> Question:
    return GraphQuestion("projection", "d", projection)


def projection(engine: Engine) -> Graph:
    require_d_separation(engine, "project")
    require_direct_causes(engine, "project")
    graph, latent = engine.graph, set(engine.graph.latent)
    return over_nodes(graph, [node for node in range(len(graph.labels)) if node not in latent], projected_edges(engine))


def projected_edges(engine: Engine) -> list[Edge]:
    """The graph's own edges between other nodes than latent ones, and then the new edges."""
    graph, latent = engine.graph, set(engine.graph.latent)
    edges = [edge for edge in graph.edges if edge[0] not in latent and edge[2] not in latent]
    if not latent:
        return edges
    derived = engine.atoms([task("project")], {"latent": graph.latent})
    new = [(a, "->", b) for a, b in derived.rows("arrow")] + [(a, "<->", b) for a, b in derived.rows("confounded")]
    return edges + sorted(edge for edge in new if not graph.find_edge(*edge))
