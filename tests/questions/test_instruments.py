"""Instruments, front doors, optimal sets and roles, against their definitions and in random models."""

import networkx as nx
import numpy as np
import pytest

import reasoner
from tests import oracles
from tests.discrete import DiscreteModel
from tests.support import Sketch, random_graph, subsets

pytestmark = pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")


def causal_pairs(sketch):
    graph = oracles.directed(sketch)
    return [(x, y) for x in sketch.observed for y in sorted(nx.descendants(graph, x)) if y in sketch.observed]


def latent_graph(seed, size=7, **options):
    sketch = random_graph(seed, size, hidden=0.25, **options)
    return sketch._replace(latent=sketch.latent + sketch.selected, selected=())


class LinearModel:
    def __init__(self, sketch, seed):
        chance, self.nodes = np.random.default_rng(seed), list(sketch.nodes)
        weights, noise = np.zeros((2, len(self.nodes), len(self.nodes)))
        noise += np.diag(np.exp(chance.uniform(-2, 2, len(self.nodes))))
        for a, arrow, b in sketch.edges:
            if arrow == "->":
                weights[self.nodes.index(b), self.nodes.index(a)] = chance.uniform(0.3, 2) * chance.choice([-1, 1])
            else:
                loadings = np.array([chance.uniform(0.3, 2) * (node in (a, b)) for node in self.nodes])
                noise += np.outer(loadings, loadings)
        self.total = np.linalg.inv(np.eye(len(self.nodes)) - weights)
        self.covariances = self.total @ noise @ self.total.T

    def effect(self, x, y):
        return self.total[self.nodes.index(y), self.nodes.index(x)]

    def covariance(self, a, b, given):
        (a, b), given, whole = map(self.nodes.index, (a, b)), list(map(self.nodes.index, given)), self.covariances
        return whole[a, b] - whole[a, given] @ np.linalg.solve(whole[np.ix_(given, given)], whole[given, b])

    def variance_of_estimate(self, x, y, members):
        return self.covariance(y, y, [x, *members]) / self.covariance(x, x, members)


def instrument_sets(sketch, x, y):
    """For each instrument, every set that makes it one."""
    graph = oracles.directed(sketch)
    causal = nx.descendants(graph, x) & oracles.closure(graph, [y])
    allowed = [node for node in sketch.observed if node not in {x, y, *oracles.closure(graph.reverse(), causal)}]
    back_door = sketch._replace(edges=[e for e in sketch.edges if not (e[:2] == (x, "->") and e[2] in causal)])
    found = {
        z: [
            given
            for given in subsets([node for node in allowed if node != z])
            if oracles.by_networkx(back_door, [z], [y], given) and not oracles.by_networkx(sketch, [z], [x], given)
        ]
        for z in allowed
    }
    return {z: sets for z, sets in found.items() if sets}


@pytest.mark.parametrize("seed", range(30))
def test_every_instrument_is_found_and_gives_the_effect_in_a_linear_model(seed):
    sketch = latent_graph(seed, 8, density=0.28, bidirected=0.08)
    truth = LinearModel(sketch, seed)
    for x, y in causal_pairs(sketch)[:4]:
        expected, found = instrument_sets(sketch, x, y), sketch.model().instruments(x, y)
        assert sorted(z for z, _ in found) == sorted(expected)
        for z, given in found:
            assert given in expected[z] and len(given) == len(expected[z][0])
            assert truth.covariance(z, y, given) / truth.covariance(z, x, given) == pytest.approx(truth.effect(x, y))


def test_an_instrument_may_need_a_collider_to_be_given():
    assert ("z", {"c"}) in reasoner.parse("z -> c <- a -> x -> y; x <-> y").instruments("x", "y")


def without_arrows_from(sketch, nodes):
    return sketch._replace(edges=[edge for edge in sketch.edges if edge[1] != "->" or edge[0] not in nodes])


def is_front_door(sketch, x, y, members):
    rest = oracles.directed(sketch).subgraph(set(sketch.nodes) - members)
    return (
        not nx.has_path(rest, x, y)
        and oracles.by_networkx(without_arrows_from(sketch, [x]), [x], members, [])
        and oracles.by_networkx(without_arrows_from(sketch, members), members, [y], [x])
    )


@pytest.mark.parametrize("batch", range(4))
def test_front_door_sets_are_those_of_the_definition_and_give_the_effect(batch):
    conditions = set()
    for seed in range(15 * batch, 15 * batch + 15):
        sketch = latent_graph(seed, density=0.35, bidirected=0.1)
        model, truth = sketch.model(), DiscreteModel(sketch, seed)
        for x, y in causal_pairs(sketch):
            others = [node for node in sketch.observed if node not in (x, y)]
            expected = oracles.minimal_sets([z for z in subsets(others)[1:] if is_front_door(sketch, x, y, z)])
            found = model.frontdoor_sets(x, y)
            assert set(found) == expected and list(map(len, found)) == sorted(map(len, expected))
            failure = model.ask(f"frontdoor {x} -> {y}").json()["failure"]
            conditions.add(failure and failure["condition"])
            assert (failure is None) == bool(found)
            assert not failure or failure["condition"] == 1 or failure["back_door"]["path"]
            for members in found:
                joint, axis = truth.joint(), truth.nodes.index(x)
                outcome = truth.marginal(joint * truth._is(y, 1), [x, *members]) / truth.marginal(joint, [x, *members])
                inner = (outcome * truth.marginal(joint, [x])).sum(axis, keepdims=True)
                estimate = (inner * truth.marginal(truth.given(joint, {x: 1}), members)).sum()
                assert estimate == pytest.approx(truth.chance_of(y, truth.joint({x: 1})))
    assert conditions == {None, 1, 2, 3}


def valid_sets(sketch, x, y):
    others = [node for node in sketch.observed if node not in (x, y)]
    return [members for members in subsets(others) if oracles.is_adjustment(sketch, [x], [y], members)]


@pytest.mark.parametrize("seed", range(30))
def test_all_sets_the_canonical_set_and_the_advice_of_roles(seed):
    sketch = latent_graph(seed, density=0.35, bidirected=0.05)
    model = sketch.model()
    for x, y in causal_pairs(sketch)[:3]:
        valid = valid_sets(sketch, x, y)
        assert sorted(map(sorted, model.ask(f"adjust {x} -> {y} | *"))) == sorted(map(sorted, valid))
        shape = f"adjust {x} -> {y} | * from {{{', '.join(sketch.nodes[1:])}}} max 1"
        assert int(model.ask(f"count {shape}")) == sum(len(z) <= 1 and sketch.nodes[0] not in z for z in valid)
        assert set(model.ask(f"minimal adjust {x} -> {y} | *")) == oracles.minimal_sets(valid)
        ancestors = oracles.closure(oracles.directed(sketch), [x, y])
        assert model.adjustment_set(x, y, "canonical") == max(
            filter(ancestors.issuperset, valid), key=len, default=None
        )
        for node, advice in model.ask(f"roles {x} -> {y}").advice.items() if valid else ():
            if advice not in ("end", "latent"):
                holding = [node in members for members in valid]
                assert (advice == "always", advice == "never") == (all(holding), not any(holding))


@pytest.mark.parametrize("batch", range(4))
def test_the_optimal_set_has_the_least_variance_and_otherwise_no_set_always_has(batch):
    for seed in range(12 * batch, 12 * batch + 12):
        sketch = latent_graph(seed, density=0.3, bidirected=0.12 * (seed % 3 > 0))
        for x, y in causal_pairs(sketch)[:4]:
            valid, answer = valid_sets(sketch, x, y), sketch.model().ask(f"adjust optimal {x} -> {y}")
            assert (answer.set if answer.stand_in is None else answer.stand_in) in (valid or [None])
            always_best = set(valid)
            for number in range(4 if answer else 300):
                if always_best:
                    truth = LinearModel(sketch, number)
                    variances = {members: truth.variance_of_estimate(x, y, members) for members in valid}
                    always_best &= {z for z in valid if variances[z] <= min(variances.values()) * (1 + 1e-9)}
            assert answer.set in always_best if answer else not always_best


def test_no_single_best_set_is_none_with_a_note():
    model = reasoner.parse("x -> y; a -> x; a -> b; b <-> y")
    with pytest.warns(reasoner.ReasonerNote, match="No single adjustment set is best"):
        assert model.adjustment_set("x", "y", "optimal") is None


def test_the_optimal_set_of_a_class_is_that_of_its_dags():
    dag = Sketch(list("abcxy"), [(a, "->", b) for a, b in ["ax", "bx", "ac", "cy", "xy"]]).model()
    assert dag.cpdag().adjustment_set("x", "y", "optimal") == dag.adjustment_set("x", "y", "optimal") == {"c"}


def test_each_node_gets_its_textbook_role():
    model = reasoner.parse(
        "x -> m -> y -> after; m -> marker; x -> side; z -> x <- c -> b -> y <- p; c -> proxy;"
        "z -> collider <- p; collider -> below; alone"
    )
    assert model.ask("roles x -> y").roles == {
        "x": "exposure",
        "y": "outcome",
        "m": "mediator",
        "after": "below_outcome",
        "marker": "below_mediator",
        "side": "below_exposure",
        "z": "instrument",
        "c": "confounder",
        "b": "back_door",
        "p": "outcome_cause",
        "proxy": "proxy",
        "collider": "collider",
        "below": "below_collider",
        "alone": "other",
    }


@pytest.mark.parametrize("seed", range(30))
def test_without_a_set_the_fewest_latent_nodes_to_measure_are_named(seed):
    sketch = random_graph(seed, 8, density=0.4)
    sketch = sketch._replace(latent=tuple(sketch.nodes[5:]))
    for x, y in causal_pairs(sketch):
        answer = sketch.model().ask(f"adjust {x} -> {y}")
        if not answer:
            fields = answer.json()
            enough = [
                m
                for m in subsets(sketch.latent)
                if valid_sets(sketch._replace(latent=tuple(set(sketch.latent) - m)), x, y)
            ]
            assert frozenset(fields["to_measure"]) in enough and len(fields["to_measure"]) == len(enough[0])
            assert fields["unblockable"]["path"]["nodes"][0] == x and "cannot be blocked" in str(answer)


@pytest.mark.parametrize(
    ("text", "question", "phrase"),
    [
        ("c -> {x, y}", "adjust optimal x -> y", "The optimal adjustment set for the total effect of x on y: {c}"),
        ("c -> {x, y}; z -> x", "adjust optimal x -> y", "only where there is a causal path"),
        ("z -> x -> y; x <-> y; z [adjusted]", "instruments x -> y", "never an instrument: z."),
        ("x <-> y; z -> x", "adjust x -> y", "This path cannot be blocked: x <-> y"),
        ("y -> x; c -> {x, y}", "adjust x -> y", "This path cannot be blocked: x <- y"),
        ("x -> y; x <-> m <-> y; m [selected]", "adjust selected x -> y", "m: a collider, open because it is selected"),
    ],
)
def test_an_answer_at_the_edge_gives_its_true_reason(text, question, phrase):
    assert phrase in str(reasoner.parse(text).ask(question))


@pytest.mark.parametrize(
    ("text", "question", "phrase"),
    [
        ("rules mag; x -> y", "project", "stand for many DAGs"),
        ("rules mag; a -- b; b -> c", "adjust b -> c", "comes from selection"),
        ("rules pag; a @-> x; b @-> x; x -> y", "identify x -> y", "Decide each edge"),
        ("rules sigma; x -> y -> x", "adjust x -> y", "a graph without cycles"),
    ],
)
def test_a_graph_whose_arrows_are_not_direct_causes_is_refused(text, question, phrase):
    with pytest.raises(reasoner.ReasonerError, match=phrase):
        reasoner.parse(text).ask(question)
