"""`P(a, b | evidence)` and `beliefs`: reads the answers off the network."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import prod
from typing import Any

from reasoner import limits
from reasoner.engine.engine import Engine
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.labels import one_node
from reasoner.language.written import Name
from reasoner.questions.probability.evidence import TRUTH, Evidence, written_evidence
from reasoner.questions.probability.network import Chances, Hard, Network, Soft
from reasoner.questions.probability.results import Belief, Beliefs, Findings, JointPosterior, Posterior
from reasoner.system.garbage_collection import collection_paused

_SAME = 1e-12

# A node, and its state if only one is asked for.
Subject = tuple[Name, Name | bool | None]


def probability(
    engine: Engine,
    label: Hashable,
    hard: Mapping[Any, object] | None,
    soft: Mapping[Any, Sequence[float]] | None,
    do: Mapping[Any, object] | None,
) -> dict[str, float]:
    graph = engine.graph
    evidence, node = Evidence(engine.kept(Network)), one_node(graph, label)
    if not all(found is None or hasattr(found, "items") for found in (hard, soft, do)):
        raise ReasonerError("evidence must be a mapping", "Pass {node: state}, and for soft {node: likelihoods}.")
    if do is not None:
        evidence.intervene([(one_node(graph, other), state, None) for other, state in do.items()])
    for other, state in () if hard is None else hard.items():
        evidence.observe(one_node(graph, other), state)
    for other, ratio in () if soft is None else soft.items():
        evidence.weigh(one_node(graph, other), ratio)
    evidence.complete()
    return evidence.network.posterior(node, evidence.hard, evidence.soft)


def answer_posterior(engine: Engine, subjects: Sequence[Subject], findings: Findings) -> Posterior | JointPosterior:
    nodes = tuple(engine.graph.named(*name) for name, _ in subjects)
    evidence = written_evidence(engine, findings)
    network = evidence.network
    wanted = [
        range(network.sizes[node]) if state is None else [evidence.written_state(node, name, state)]
        for node, (name, state) in zip(nodes, subjects, strict=True)
    ]
    if len(nodes) == 1:
        posterior = list(network.posterior(nodes[0], evidence.hard, evidence.soft).items())
        return Posterior(*evidence.shown(nodes), (Belief(nodes[0], dict(posterior[state] for state in wanted[0])),))
    if len(set(nodes)) < len(nodes):
        raise ReasonerError("a node stands twice before the bar", "Name each node once.")
    if (rows := prod(map(len, wanted))) > limits.JOINT_ROWS:
        cause = f"this joint posterior has {rows:,} rows, and the limit is {limits.JOINT_ROWS:,}"
        raise LimitError(cause, "Ask about fewer nodes, or name the states of some.")
    network.check_possible(evidence.hard, evidence.soft)
    joint = dict(_joint(network, list(zip(nodes, wanted, strict=True)), evidence.hard, evidence.soft))
    return JointPosterior(*evidence.shown(nodes), (), joint)


def _joint(
    network: Network, wanted: Sequence[tuple[int, Sequence[int]]], hard: Hard, soft: Soft
) -> Iterator[tuple[tuple[str, ...], float]]:
    """By the chain rule: each node's posterior, given the states of the nodes before it too."""
    rows: list[tuple[dict[int, int], float]] = [({}, 1.0)]
    for node, states in wanted:
        longer = []
        for known, chance in rows:
            still_soft = {other: ratio for other, ratio in soft.items() if other not in known}
            chances = [*network.posterior(node, {**hard, **known}, still_soft).values()] if chance else None
            longer += [(known | {node: state}, chance * chances[state] if chances else 0.0) for state in states]
        rows = longer
    return ((tuple(network.states[node][state] for node, state in known.items()), chance) for known, chance in rows)


@collection_paused()
def answer_beliefs(engine: Engine, findings: Findings) -> Beliefs:
    evidence = written_evidence(engine, findings)
    network, hard, soft = evidence.network, evidence.hard, evidence.soft
    network.check_possible(hard, soft)
    priors = engine.kept(Network).posteriors(range(len(network.states)), {}, {})
    reached = sorted(network.connected_to([*hard, *soft]))
    posteriors = network.posteriors(reached, hard, soft) if reached else {}
    beliefs = []
    for node, prior in priors.items():
        # Up and down speak of the state true where there is one, and otherwise of the first state.
        state = next((state for state in prior if state.lower() in TRUTH[True]), next(iter(prior)))
        if node in hard:
            change = "set" if node in network.graph.intervened else "observed"
        elif node in posteriors:
            change = _change(prior, posteriors[node], state)
        else:
            change = "out of reach" if reached else "unchanged"
        beliefs.append(Belief(node, posteriors.get(node, prior), prior, change, state))
    return Beliefs(*evidence.shown(()), tuple(beliefs))


def _change(prior: Chances, posterior: Chances, state: str) -> str:
    shift = posterior[state] - prior[state]
    if abs(shift) > _SAME * prior[state]:
        return "up" if shift > 0 else "down"
    return "moved" if any(abs(posterior[other] - prior[other]) > _SAME for other in prior) else "unchanged"
