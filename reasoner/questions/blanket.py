"""`blanket x`: the nodes that make all the others irrelevant to x."""

from collections.abc import Collection

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Nodes, Query
from reasoner.job import current_job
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
    """The observed nodes that are connected to the centre when all the others are given.

    Under d-separation, a group that is separated from the centre, given all the others, holds no member. So groups are
    halved until only members are left. Other rules are asked about each node.
    """
    graph, symmetric = engine.graph, engine.check().symmetric
    graph.checked(Query((centre,), ()))

    def is_shielded(group: Collection[int], given: Collection[int]) -> bool:
        # Where direction matters, the blanket is what tells about the centre.
        sources, targets = ((centre,), tuple(group)) if symmetric else (tuple(group), (centre,))
        return not group or engine.separated(Query(sources, targets, tuple(given)))

    others = set(graph.observed) - {centre}
    if engine.is_d_separation:
        # Members are mostly within two edges, so one question usually rules out all the rest.
        near = others & graph.neighbours_of(graph.neighbours_of({centre}))
        groups = [sorted(others - near), sorted(near)]
    else:
        engine.expect(len(others))
        groups = [[node] for node in others]
    members: set[int] = set()
    while groups:
        current_job().check()
        group = groups.pop()
        if not is_shielded(group, others.difference(group)):
            if len(group) == 1:
                members.update(group)
            else:
                groups += group[: len(group) // 2], group[len(group) // 2 :]
    if not is_shielded(others - members, members):
        raise ReasonerError(
            f"'{graph.spelled[centre]}' has no unique Markov blanket under the rules '{engine.rules.name}'",
            "Some nodes can stand in for each other. List the choices with 'minimal x _||_ y | *'.",
        )
    return tuple(sorted(members))
