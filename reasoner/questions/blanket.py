"""`blanket x`: the nodes that make all the others irrelevant to x."""

from reasoner.engine.blankets import blanket_members
from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Nodes, Query
from reasoner.language.written import Name
from reasoner.questions.base import Question
from reasoner.questions.node_set import NodeSet
from reasoner.render.phrases import braced, conditions


def make(place: Place, node: Name) -> Question:
    return Blanket(node)


class Blanket(Question):
    def __init__(self, node: Name) -> None:
        self.node = node

    def answer(self, engine: Engine) -> NodeSet:
        graph, node = engine.graph, engine.graph.named(*self.node)
        query, members = Query((node,), ()), blanket(engine, node)
        sentence = f"The Markov blanket of {graph.spelled[node]}{conditions(graph, query)} is {braced(graph, members)}."
        return NodeSet(graph, query, "blanket", members, sentence, "the Markov blanket")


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
