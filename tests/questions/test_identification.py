"""Formulas are held to the true effect in random discrete models, and verdicts to a brute-force search for a hedge."""

import random
from itertools import product

import networkx as nx
import numpy as np
import pytest

import reasoner
from reasoner import ReasonerError
from tests import oracles
from tests.discrete import DiscreteModel
from tests.support import random_graph, subsets


def evaluated(tree, truth, joint):
    """With an axis for each node, of length 1 where the value does not depend on it."""
    if tree["op"] == "p":
        return truth.marginal(joint, tree["of"] + tree["given"]) / truth.marginal(joint, tree["given"])
    if tree["op"] == "product":
        return np.prod(np.broadcast_arrays(*(evaluated(factor, truth, joint) for factor in tree["factors"])), axis=0)
    if tree["op"] == "ratio":
        return evaluated(tree["top"], truth, joint) / evaluated(tree["bottom"], truth, joint)
    body = evaluated(tree["body"], truth, joint)
    assert all(body.shape[truth.nodes.index(node)] == 2 for node in tree["over"])
    return body.sum(tuple(map(truth.nodes.index, tree["over"])), keepdims=True)


def names_in(tree):
    parts = [*tree.get("factors", ()), *(tree[key] for key in ("body", "top", "bottom") if key in tree)]
    return {*tree.get("of", ()), *tree.get("given", ())}.union(*map(names_in, parts))


def assert_gives_the_effect(tree, sketch, xs, ys, given, seed):
    truth = DiscreteModel(sketch, seed)
    assert names_in(tree) <= set(sketch.observed)
    with np.errstate(invalid="raise"):
        value = evaluated(tree, truth, truth.joint(selected=True))
    assert all(size == 1 or node in (*xs, *ys, *given) for node, size in zip(truth.nodes, value.shape, strict=True))
    for setting in product((0, 1), repeat=len(xs)):
        do = dict(zip(xs, setting, strict=True))
        joint = truth.joint(do)
        expected = truth.marginal(joint, [*ys, *given]) / truth.marginal(joint, given)
        at = tuple(
            slice(do[n], do[n] + 1) if n in do and value.shape[i] == 2 else slice(None)
            for i, n in enumerate(truth.nodes)
        )
        assert np.allclose(value[at], expected)


def has_hedge(admg, xs, ys):
    """Shpitser and Pearl's criterion, by trying every pair of node sets."""
    arrows, spouses = oracles.directed(admg), nx.Graph([(a, b) for a, arrow, b in admg.edges if arrow == "<->"])
    spouses.add_nodes_from(admg.nodes)
    needed = oracles.closure(arrows.subgraph(set(admg.nodes) - set(xs)), ys)
    districts = [nodes for nodes in subsets(admg.nodes) if nodes and nx.is_connected(spouses.subgraph(nodes))]
    return any(
        inner < outer and not outer.isdisjoint(xs) and oracles.closure(arrows.subgraph(outer), inner) == outer
        for inner in districts
        if inner <= needed
        for outer in districts
    )


def effects(sketch, count):
    """Exposures before outcomes, since most other effects are nothing."""
    chance = random.Random(str(sketch))
    order = [node for node in nx.topological_sort(oracles.directed(sketch)) if node in sketch.observed]
    for _ in range(count):
        nodes = sorted(chance.sample(order, min(len(order), chance.choice([2, 2, 3, 4]))), key=order.index)
        given = [nodes.pop(chance.randrange(len(nodes)))] if len(nodes) > 2 and chance.random() < 0.5 else []
        split = chance.randint(1, len(nodes) - 1)
        yield nodes[:split], nodes[split:], given


@pytest.mark.parametrize("batch", range(8))
def test_every_formula_gives_the_true_effect_and_none_is_missed(batch):
    routes = set()
    for seed in range(15 * batch, 15 * batch + 15):
        sketch = random_graph(seed, 7, density=0.4, bidirected=0.15, hidden=0.25)
        sketch = sketch._replace(latent=sketch.latent + sketch.selected, selected=())
        model, projected = sketch.model(), sketch.model().project()
        admg = sketch._replace(nodes=projected.nodes, edges=projected.edges, latent=())
        for xs, ys, given in effects(sketch, 5):
            answer = model.identify(xs, ys, given)
            routes.add(answer.route)
            if answer.identifiable:
                assert_gives_the_effect(answer.json()["formula"], sketch, xs, ys, given, seed)
            if not given:
                assert answer.identifiable == (not has_hedge(admg, xs, ys))
            elif not has_hedge(admg, xs, ys + given):
                assert answer.identifiable
    assert {"adjustment", "general", None} <= routes


@pytest.mark.parametrize("batch", range(4))
def test_under_selection_every_formula_gives_the_effect_in_the_population(batch):
    verdicts = set()
    for seed in range(25 * batch, 25 * batch + 25):
        sketch = random_graph(seed, 6, density=0.35, bidirected=0.1)
        sketch = sketch._replace(selected=(sketch.nodes[-1],))
        for xs, ys, given in effects(sketch, 4):
            verdicts.add((answer := sketch.model().identify(xs, ys, given)).identifiable)
            if answer.identifiable:
                assert_gives_the_effect(answer.json()["formula"], sketch, xs, ys, given, seed)
    assert verdicts == {True, False, None}


@pytest.mark.parametrize(
    ("model", "question", "formula"),
    [
        ("x -> y", "x -> y", "P(y | x)"),
        ("x <- z -> y <- x", "x -> y", "Σ_z P(y | x, z) P(z)"),
        ("x <- z -> y <- x", "x -> y | z", "P(y | x, z)"),
        ("x -> m -> y; x <-> y", "x -> y", "Σ_m P(m | x) Σ_x' P(y | x', m) P(x')"),
        ("y -> x", "x -> y", "P(y)"),
        (
            "w -> z -> x -> y; w <-> x; w <-> y",
            "x -> y",
            "Σ_z ([P(z) Σ_w P(x, y | w, z) P(w)] / [Σ_w P(x | w, z) P(w)])",
        ),
        ("a -> l -> b -> y; a -> y; l <-> y", "a, b -> y", "Σ_l P(y | a, b, l) P(l | a)"),
        ("x -> y; x <-> y", "x -> y", None),
        ("x -> z -> y; x <-> z", "x -> y", None),
        ("x -> z -> y; x <-> z", "x -> y | z", "P(y | z)"),
    ],
)
def test_textbook_graphs_give_the_textbook_formulas(model, question, formula):
    assert reasoner.parse(model).ask(f"identify {question}").formula == formula


def test_the_hedge_shows_the_hidden_causes_to_blame():
    answer = reasoner.parse("a -> x -> y; x <- u -> y; v -> y; {u, v} [latent]").identify("x", "y")
    assert answer.hedge == ("x", "y") and str(answer).endswith("x -> y; u -> x; u -> y")


def test_names_stay_text_in_latex():
    latex = reasoner.Model([("c", "x"), ("c", r"y_$}\input"), ("x", r"y_$}\input")]).identify("x", r"y_$}\input").latex
    assert latex == r"\sum_{c} P(\text{y\_\$\}\textbackslash{}input} \mid x, c)\, P(c)"


def test_what_is_not_known_holds_neither_way():
    model = reasoner.parse("x -> y -> s; s [selected]")
    assert "not known" in str(model.identify("x", "y"))
    assert not model.ask("assert identify x -> y").holds and not model.ask("assert not identify x -> y").holds
    assert reasoner.parse("x -> y; x <-> y").ask("assert not identify x -> y").holds


@pytest.mark.parametrize("word", ["identify", "instruments", "frontdoor", "roles"])
@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("rules pag; x @-> y <-@ z", "stand for many DAGs"),
        ("rules cpdag; x -- y", "'dags' lists its DAGs"),
        ("rules sigma; x -> y -> x", "has the cycle"),
        ("x -> y; x [latent]", "the exposure 'x' is latent"),
        ("x -> y; y [latent]", "the outcome 'y' is latent"),
    ],
)
def test_a_question_without_a_meaning_is_refused(word, model, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.parse(model).ask(f"{word} x -> y")


@pytest.mark.parametrize("word", ["adjust", "adjust optimal", "identify", "instruments", "frontdoor", "roles"])
def test_an_effect_on_a_non_descendant_is_no_effect(word):
    answer = reasoner.parse("x <- c -> y").ask(f"{word} x -> y")
    assert "x has no effect on y" in str(answer) and answer.json()["no_effect"]


def test_a_hedge_does_not_call_the_exposure_a_cause_of_every_node_in_it():
    answer = reasoner.parse("x -> y; w -> y; u -> {x, w, y}; u [latent]").identify("x", "y")
    assert "x is a cause of some node in {y, w}" in str(answer)
