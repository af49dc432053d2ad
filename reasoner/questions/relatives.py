"""`parents x`, `children x`, `ancestors x` and `descendants x`. They follow the arrows `->` alone."""

from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.graph.graph import Graph, Nodes, Query, reachable
from reasoner.language.written import Name
from reasoner.questions.base import Question
from reasoner.questions.node_set import NodeSet


def make(place: Place, relation: Name, node: Name) -> Question:
    return Relatives(relation.text, node)


def relatives(graph: Graph, relation: str, node: int) -> Nodes:
    neighbours = graph.parents if relation in ("parents", "ancestors") else graph.children
    found = reachable([node], neighbours) if relation in ("ancestors", "descendants") else set(neighbours[node])
    return tuple(sorted(found - {node}))


class Relatives(Question):
    def __init__(self, relation: str, node: Name) -> None:
        self.relation, self.node = relation, node

    def answer(self, engine: Engine) -> NodeSet:
        graph, node = engine.graph, engine.graph.named(*self.node)
        members = relatives(graph, self.relation, node)
        sentence = f"The {self.relation} of {graph.spelled[node]}: {graph.spell_nodes(members) or 'none'}"
        return NodeSet(graph, Query((node,), ()), self.relation, members, sentence, f"the {self.relation}")
