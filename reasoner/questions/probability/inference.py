"""`P(a | evidence)` and `beliefs`: checks the evidence against the states, and reads the answers off."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Query
from reasoner.graph.labels import one_node
from reasoner.graph.names import normalise
from reasoner.graph.tables import TRUE_OR_FALSE, state_name, unknown_state
from reasoner.language.written import Likelihood, Name, Observation
from reasoner.questions.probability.bucket_tree import Array
from reasoner.questions.probability.network import Chances, Hard, Network, Soft
from reasoner.questions.probability.results import Belief, Beliefs, Posterior, Probabilities
from reasoner.system.garbage_collection import collection_paused

_TRUTH = {True: ("true", "yes"), False: ("false", "no")}
_SAME = 1e-12


class _Evidence:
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
                if other.lower() in _TRUTH[bool(state)]:
                    return number
        raise unknown_state(self.graph.tables, self.graph.names[node], name, place)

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


def probability(
    engine: Engine, label: Hashable, hard: Mapping[Any, object] | None, soft: Mapping[Any, Sequence[float]] | None
) -> dict[str, float]:
    evidence = _Evidence(engine.kept(Network))
    node = one_node(engine.graph, label)
    if not all(found is None or hasattr(found, "items") for found in (hard, soft)):
        raise ReasonerError("evidence must be a mapping", "Pass {node: state}, and for soft {node: likelihoods}.")
    for other, state in () if hard is None else hard.items():
        evidence.observe(one_node(engine.graph, other), state)
    for other, ratio in () if soft is None else soft.items():
        evidence.weigh(one_node(engine.graph, other), ratio)
    evidence.complete()
    return evidence.network.posterior(node, evidence.hard, evidence.soft)


def answer_posterior(
    engine: Engine,
    subject: Name | None,
    only_state: Name | bool | None,
    observations: Sequence[Observation],
    likelihoods: Sequence[Likelihood],
) -> Probabilities:
    """The posterior of the subject; without one, every node's beliefs."""
    graph = engine.graph
    asked = () if subject is None else (graph.named(*subject),)
    for name, _ in (*observations, *likelihoods):
        graph.named(*name)  # A wrong name comes before any fault in the tables.
    network = engine.kept(Network)
    evidence = _Evidence(network)
    for name, state in observations:
        written = state if isinstance(state, Name) else name
        evidence.observe(graph.named(*name), state if isinstance(state, bool) else state.text, written.place)
    for name, ratio in likelihoods:
        evidence.weigh(graph.named(*name), ratio, name.place)
    evidence.complete()
    if not asked:
        beliefs = _beliefs(network, evidence.hard, evidence.soft)
    else:
        posterior = network.posterior(asked[0], evidence.hard, evidence.soft)
        if only_state is not None:
            wanted = only_state if isinstance(only_state, bool) else only_state.text
            only = network.states[asked[0]][evidence.state(asked[0], wanted)]
            posterior = {only: posterior[only]}
        beliefs = (Belief(asked[0], posterior),)
    given = tuple(node for node in evidence.hard if node not in graph.selected)
    observed = {node: network.states[node][number] for node, number in evidence.hard.items()}
    ratios = {node: tuple(values.tolist()) for node, values in evidence.soft.items()}
    result = Posterior if asked else Beliefs
    return result(graph, Query(asked, (), given, tuple(ratios)), observed, ratios, beliefs)


@collection_paused()
def _beliefs(network: Network, hard: Hard, soft: Soft) -> tuple[Belief, ...]:
    network.check_possible(hard, soft)
    priors = network.posteriors(range(len(network.states)), {}, {})
    reached = sorted(network.connected_to([*hard, *soft]))
    posteriors = network.posteriors(reached, hard, soft) if reached else {}
    beliefs = []
    for node, prior in priors.items():
        # Up and down speak of the state true where there is one, and otherwise of the first state.
        state = next((state for state in prior if state.lower() in _TRUTH[True]), next(iter(prior)))
        if node in hard:
            change = "observed"
        elif node in posteriors:
            change = _change(prior, posteriors[node], state)
        else:
            change = "out of reach" if reached else "unchanged"
        beliefs.append(Belief(node, posteriors.get(node, prior), prior, change, state))
    return tuple(beliefs)


def _change(prior: Chances, posterior: Chances, state: str) -> str:
    shift = posterior[state] - prior[state]
    if abs(shift) > _SAME * prior[state]:
        return "up" if shift > 0 else "down"
    return "moved" if any(abs(posterior[other] - prior[other]) > _SAME for other in prior) else "unchanged"
