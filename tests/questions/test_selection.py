"""Adjustment where data come from selected units. The models are discrete: linear ones cannot show this bias."""

import random
from itertools import permutations

import networkx as nx
import pytest

import reasoner
from tests import oracles
from tests.discrete import DiscreteModel
from tests.support import random_graph, subsets

FRAILTY = "x -> y <- frail -> s; s [selected]"


def with_selection(seed):
    """A graph, and each exposure in it with an outcome that it causes."""
    sketch = random_graph(seed, 6, density=0.4, bidirected=0.04)._replace(selected=("n5",))
    arrows = oracles.directed(sketch)
    return sketch, [(x, y) for x, y in permutations(sketch.observed, 2) if nx.has_path(arrows, x, y)]


def candidates(sketch, x, y):
    return subsets([node for node in sketch.observed if node not in (x, y)])


@pytest.mark.parametrize("among_selected", [False, True])
@pytest.mark.parametrize("seed", range(30))
def test_a_set_is_valid_exactly_when_it_gives_the_true_effect(seed, among_selected):
    sketch, effects = with_selection(seed)
    model, truth = sketch.model(), DiscreteModel(sketch, seed)
    data = truth.joint(selected=True)
    for x, y in effects:
        effect = truth.chance_of(y, truth.joint(do={x: 1}, selected=among_selected))
        right = [z for z in candidates(sketch, x, y) if abs(truth.adjusted(data, y, {x: 1}, z) - effect) < 1e-12]
        if among_selected and nx.has_path(oracles.directed(sketch), x, "n5"):
            right = []  # The selected are then no fixed group.
        assert set(model.adjustment_sets(x, y, among_selected=among_selected)) == oracles.minimal_sets(right)
        given = random.Random(seed).choice(candidates(sketch, x, y))
        words = "adjust selected" if among_selected else "adjust"
        assert model.ask(f"{words} {x} -> {y} | {{{', '.join(given)}}}").valid == (given in right)


@pytest.mark.parametrize("seed", range(60))
def test_a_set_for_the_direct_effect_gives_the_same_estimate_as_the_whole_population_would(seed):
    sketch, effects = with_selection(seed)
    model, truth, arrows = sketch.model(), DiscreteModel(sketch, seed), oracles.directed(sketch)
    data = truth.joint(selected=True)
    for x, y in filter(lambda pair: arrows.has_edge(*pair), effects):
        mediators = nx.descendants(arrows, x) & nx.ancestors(arrows, y)
        for given in model.adjustment_sets(x, y, direct=True):
            fixed = dict.fromkeys([x, *mediators.intersection([*given, "n5"])], 1)
            effect = truth.adjusted(truth.joint(), y, fixed, given - mediators)
            assert truth.adjusted(data, y, fixed, given - mediators) == pytest.approx(effect, abs=1e-12)


@pytest.mark.parametrize(
    ("text", "whole", "among_selected"),
    [
        ("x -> y <- frail -> s", [], [set()]),
        ("x -> m -> y <- x; x -> s", [{"m"}], [{"m"}]),
        ("x -> m -> y <- x; m -> s", [{"m"}], [{"m"}]),
        ("x -> s -> y <- x", [set()], [set()]),
        ("x -> s -> y <- x; s <- c -> y", [], [{"c"}]),
        ("x -> early -> late -> y <- x; late <- w -> s", [{"late"}], [{"early"}, {"late"}]),
        ("x -> y -> s", [], []),
        ("x -> s -> m -> y <- x; m <- c -> y", [set()], [set()]),
        ("x -> early -> m -> y <- x; early -> s; m <- c -> y", [{"m", "c"}], [{"early"}, {"m", "c"}]),
    ],
)
def test_direct_effects_under_selection(text, whole, among_selected):
    model = reasoner.parse(f"{text}; s [selected]")
    assert model.adjustment_sets("x", "y", direct=True) == whole
    assert model.adjustment_sets("x", "y", direct=True, among_selected=True) == among_selected


def test_when_selection_leaves_no_set_the_answer_shows_the_path_and_the_way_on():
    answer = reasoner.parse(FRAILTY).ask("adjust x -> y")
    assert "No adjustment set exists for the total effect of x on y in the whole population" in str(answer)
    assert "s <- frail -> y" in str(answer) and str(answer).endswith("ask: adjust selected x -> y")
    assert answer.json()["selection_bias"]["trail"] == ["s", "frail", "y"]


def test_the_answer_for_the_selected_says_whom_it_is_about():
    answer = reasoner.parse(FRAILTY).ask("adjust selected x -> y")
    assert answer.sets == [set()] and "among the selected" in str(answer) and answer.json()["among_selected"]


def test_the_way_on_is_not_offered_where_the_exposure_affects_selection():
    answer = reasoner.parse("x -> y <- frail -> s <- x; s [selected]").ask("adjust x -> y")
    assert "may change who is selected (s)" in str(answer) and "ask:" not in str(answer)


def test_without_a_selected_node_the_selected_are_everyone():
    answer = reasoner.parse("x <- z -> y <- x").ask("adjust selected x -> y")
    assert answer.sets == [{"z"}] and "the selected are the whole population" in str(answer)


@pytest.mark.parametrize("seed", [*range(40), 152, 742, 789])
def test_a_set_for_the_direct_effect_gives_the_controlled_effect(seed):
    sketch = random_graph(seed, 6, density=0.4)._replace(selected=("n5",))
    model, truth, arrows = sketch.model(), DiscreteModel(sketch, seed), oracles.directed(sketch)
    for x, y in arrows.subgraph(sketch.observed).edges:
        mediators = nx.descendants(arrows, x) & nx.ancestors(arrows, y)
        for given in model.adjustment_sets(x, y, direct=True):
            fixed = dict.fromkeys([x, *mediators.intersection([*given, "n5"])], 1)
            estimate = truth.adjusted(truth.joint(selected=True), y, fixed, given - mediators)
            assert estimate == pytest.approx(truth.chance_of(y, truth.joint(do=fixed)), abs=1e-12)


def test_the_path_from_selection_is_said_to_ignore_the_given_set():
    model = reasoner.parse("x -> m -> y; x -> y; c -> {m, y}; m -> s; s [selected]")
    assert "judged with nothing given" in str(model.ask("adjust direct x -> y | m, c"))
