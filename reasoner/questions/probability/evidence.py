"""What is known or set in a question about probabilities, checked against the nodes' states."""

import math
from collections.abc import Sequence

import numpy as np

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Graph, Nodes, Query
from reasoner.graph.names import normalise
from reasoner.graph.tables import TRUE_OR_FALSE, state_name, unknown_state
from reasoner.language.written import Name
from reasoner.questions.probability.bucket_tree import Array
from reasoner.questions.probability.network import Network
from reasoner.questions.probability.results import Findings

TRUTH = {True: ("true", "yes"), False: ("false", "no")}


class Evidence:
    def __init__(self, network: Network) -> None:
        self.network, self.graph = network, network.graph
        self.hard: dict[int, int] = {}
        self.soft: dict[int, Array] = {}

    def state(self, node: int, state: object, place: Place | None = None) -> int:
        """A state by its name; True and False also stand for states called yes and no, in any case."""
        states = self.network.states[node]
        name = normalise(state_name(state))
        if name in states:
            return states.index(name)
        if isinstance(state, bool | np.bool_) and len(states) == 2:
            for number, other in enumerate(states):
                if other.lower() in TRUTH[bool(state)]:
                    return number
        raise unknown_state(self.graph.tables, self.graph.names[node], name, place)

    def written_state(self, node: int, name: Name, state: Name | bool) -> int:
        return self.state(node, *_state_and_place(name, state))

    def intervene(self, settings: Sequence[tuple[int, object, Place | None]]) -> None:
        """Sets nodes to states. This must come before any observation."""
        for node, state, place in settings:
            if node in self.graph.selected:
                cause = f"'{self.graph.spelled[node]}' is selected, so it cannot be set"
                raise ReasonerError(cause, "Leave it out of do(...).", place)
            self.observe(node, state, place)
        if settings:
            self.network = self.network.after_setting(tuple(self.hard))

    def observe(self, node: int, state: object, place: Place | None = None) -> None:
        number = self.state(node, state, place)
        if self.hard.setdefault(node, number) != number:
            cause = f"the evidence has probability zero: '{self.graph.spelled[node]}' is in two states"
            raise ReasonerError(cause, "Keep one of them.", place)

    def weigh(self, node: int, ratio: Sequence[float] | None, place: Place | None = None) -> None:
        name, count = self.graph.spelled[node], len(self.network.states[node])
        if ratio is None:
            example = ":".join(["4"] + ["1"] * (count - 1))
            mend = f"For the state false write 'not {name}'. For soft evidence write ~{name} = {example}."
            raise ReasonerError(f"~{name} is soft evidence, which needs a likelihood ratio", mend, place)
        if node in self.hard or node in self.soft:
            raise ReasonerError(f"'{name}' has evidence twice", "Keep one finding for each node.", place)
        try:
            values = np.array(ratio, dtype=float)
        except (TypeError, ValueError):
            values = np.empty(0)
        if values.shape != (count,) or not (values.min() >= 0 and 0 < values.max() < math.inf):
            mend = f"Give {count} numbers, one for each state in order, none negative and not all zero."
            raise ReasonerError(f"the likelihoods of '{name}' do not fit its states", mend, place)
        self.soft[node] = values

    def complete(self) -> None:
        """A selected node is given in every question: as true, unless the question says otherwise."""
        for node in self.graph.selected:
            if node not in self.hard:
                if self.network.states[node] != TRUE_OR_FALSE or node in self.soft:
                    name = self.graph.spelled[node]
                    raise ReasonerError(f"'{name}' is selected, so it is given", f"Say in which state: {name} = state.")
                self.hard[node] = 0

    def shown(self, asked: Nodes) -> tuple[Graph, Query, dict[int, str], dict[int, tuple[float, ...]]]:
        """The first fields of any result."""
        graph, given = self.network.graph, tuple(node for node in self.hard if node not in self.graph.selected)
        observed = {node: self.network.states[node][number] for node, number in self.hard.items()}
        ratios = {node: tuple(values.tolist()) for node, values in self.soft.items()}
        return graph, Query(asked, (), given, tuple(ratios)), observed, ratios


def _state_and_place(name: Name, state: Name | bool) -> tuple[object, Place]:
    return state if isinstance(state, Name) else (state, name.place)


def written_evidence(engine: Engine, findings: Findings) -> Evidence:
    graph, (settings, observations, likelihoods) = engine.graph, findings
    for name, _ in (*settings, *observations, *likelihoods):
        graph.named(*name)  # A wrong name comes before any fault in the tables.
    evidence = Evidence(engine.kept(Network))
    evidence.intervene([(graph.named(*name), *_state_and_place(name, state)) for name, state in settings])
    for name, state in observations:
        evidence.observe(graph.named(*name), *_state_and_place(name, state))
    for name, ratio in likelihoods:
        evidence.weigh(graph.named(*name), ratio, name.place)
    evidence.complete()
    return evidence
