"""Adjustment sets, against brute force over paths."""

from itertools import permutations

import pytest

import reasoner
from reasoner import ReasonerError
from reasoner.criteria.files import SHIPPED
from tests import oracles
from tests.support import random_graph, random_questions, subsets

CONFOUNDED = "x <- z -> y <- x"


@pytest.mark.parametrize("seed", range(50))
def test_adjustment_sets_are_the_minimal_valid_ones(seed):
    sketch = random_graph(seed, 7, density=0.4, bidirected=0.04)._replace(latent=("n6",))
    model = sketch.model()
    for x, y, given, _ in random_questions(sketch, 3, soft=False):
        valid = [
            z
            for z in subsets([node for node in sketch.observed if node not in x + y])
            if oracles.is_adjustment(sketch, x, y, z)
        ]
        assert sorted(model.adjustment_sets(x, y), key=sorted) == sorted(
            (z for z in valid if not any(o < z for o in valid)), key=sorted
        )
        given = set(given) - {"n6"}
        check = model.ask(f"adjust {', '.join(x)} -> {', '.join(y)} | {{{', '.join(given)}}}")
        assert check.valid == (given in valid)
        if check.bias is not None:
            assert not check.bias.path.causal
            assert not oracles.blockers(sketch, (check.bias.trail, check.bias.path.arrows), given)


@pytest.mark.parametrize("seed", range(25))
def test_a_set_for_a_class_is_valid_in_every_member(seed):
    sketch = random_graph(seed, 6, density=0.45)
    model, members = sketch.model().cpdag(), list(oracles.equivalent_dags(sketch))
    for x, y, _, _ in random_questions(sketch, 4, soft=False):
        sets = subsets([node for node in sketch.nodes if node not in x + y])
        valid = [z for z in sets if all(oracles.is_adjustment(member, x, y, z) for member in members)]
        assert set(model.adjustment_sets(x, y)) == {z for z in valid if not any(other < z for other in valid)}


@pytest.mark.parametrize(
    ("text", "sets"),
    [
        ("rules mag; x -> y", []),
        ("rules mag; v -> x -> y", [set()]),
        ("rules mag; v -> c <-> x -> y <- c", [{"c"}]),
        ("rules pag; {v, w} @-> x -> y <- w", [{"w"}]),
        ("rules pag; x @-@ y", []),
    ],
)
def test_an_arrow_of_an_ancestral_graph_must_be_visible(text, sets):
    assert reasoner.parse(text).adjustment_sets("x", "y") == sets


def test_without_an_edge_any_separator_shows_that_there_is_no_direct_effect():
    assert reasoner.parse("y -> m -> x").adjustment_sets("x", "y", direct=True) == [{"m"}]


def test_the_complete_criterion_allows_what_the_back_door_rule_does_not():
    assert reasoner.parse("x -> y; x -> d").ask("adjust x -> y | d").valid


def test_roles_shape_the_adjustment():
    model = reasoner.parse(
        "x -> m -> y <- x; m <- c -> y; x <- z -> y; w -> y; x [exposure]; y [outcome]; w [adjusted]"
    )
    assert model.ask("adjust").sets == [{"z", "w"}]
    assert model.ask("adjust direct").sets == [{"m", "c", "z", "w"}]
    assert "Marked adjusted, and so in every set: w" in str(model.ask("adjust"))
    assert "s is selected" in str(reasoner.parse("x -> y -> s; s [selected]").ask("adjust x -> y"))


def test_python_takes_the_marked_exposure_and_outcome():
    assert reasoner.parse(CONFOUNDED + "; x [exposure]; y [outcome]").adjustment_sets() == [{"z"}]


@pytest.mark.parametrize("text", ["x -> a -> m -> b", "x -> a -> b <- x"])
def test_direct_effects_on_an_outcome_and_on_its_descendant_are_refused(text):
    with pytest.raises(ReasonerError, match="'a' is also a mediator"):
        reasoner.parse(text).ask("adjust direct x -> {a, b}")


@pytest.mark.parametrize("seed", range(40))
def test_a_set_for_several_direct_effects_is_valid_for_each(seed):
    sketch = random_graph(seed, 6, density=0.35, bidirected=0.03)
    model, (x, a, b, *others) = sketch.model(), sketch.nodes

    def single_door(y, given):
        cut = sketch._replace(edges=[edge for edge in sketch.edges if edge != (x, "->", y)])
        below = oracles.closure(oracles.directed(sketch).reverse(), {y}) if cut != sketch else set()
        return below.isdisjoint(given) and oracles.by_paths(cut, [x], [y], given)

    valid = [given for given in subsets(others) if single_door(a, given) and single_door(b, given)]
    try:
        found = model.adjustment_sets(x, [a, b], direct=True)
    except ReasonerError:
        found = []
    assert set(found) == oracles.minimal_sets(valid)


@pytest.mark.parametrize("name", ["delta", "lwf", "amp"])
def test_a_file_that_only_includes_a_criterion_is_refused_as_it_is(name, write):
    for rules in (name, write("my.lp", f'#include "{name}.lp".'), write("d.lp", (SHIPPED / f"{name}.lp").read_text())):
        with pytest.raises(ReasonerError, match="'adjust' is not defined"):
            reasoner.parse(CONFOUNDED, rules=rules).adjustment_sets("x", "y")


def test_a_file_that_only_includes_mag_still_knows_that_arrows_may_hide_causes(write):
    assert reasoner.parse("x -> y", rules=write("my.lp", '#include "mag.lp".')).adjustment_sets("x", "y") == []


@pytest.mark.parametrize(
    "head",
    ["arrows_may_hide_causes", "lines_are_undecided", "trails_revisit_nodes", 'refuses_adjust("no")', "relevant(N)"],
)
def test_a_promise_counts_only_where_its_rule_fires(head, write):
    rules = write("my.lp", f'#include "d.lp". accepts(odd). {head} :- attribute(N, odd).')
    model = reasoner.parse(CONFOUNDED, rules=rules)
    assert model.adjustment_sets("x", "y") == model.adjustment_sets("x", "y", direct=True) == [{"z"}]
    assert len(list(model.paths("x", "y"))) == 2


def test_a_promise_that_fires_on_this_graph_counts(write):
    rules = write("my.lp", '#include "d.lp". accepts(odd). arrows_may_hide_causes :- attribute(_, odd).')
    assert reasoner.parse(CONFOUNDED + "; z [odd]", rules=rules).adjustment_sets("x", "y") == []


def test_an_ancestral_graph_must_be_maximal():
    text = "rules mag; a <-> b <-> c <-> d; b -> d; c -> a; v -> x -> y"
    with pytest.raises(ReasonerError, match=r"maximal(.|\n)*Add a <-> d"):
        reasoner.parse(text).adjustment_sets("x", "y")
    assert reasoner.parse(text + "; a <-> d").adjustment_sets("x", "y") == [set()]


@pytest.mark.parametrize("seed", range(30))
def test_a_set_for_a_mag_is_valid_in_the_dag_behind_it(seed):
    sketch = random_graph(seed, 8, density=0.35)._replace(latent=("n6", "n7"))
    model = oracles.mag(sketch).model(rules="mag")
    for x, y in permutations(sketch.observed[:3], 2):
        assert all(oracles.is_adjustment(sketch, [x], [y], given) for given in model.adjustment_sets(x, y))


@pytest.mark.parametrize(
    ("node", "words"),
    [("m", "m is a mediator"), ("d", "d is a descendant of a mediator"), ("e", "e is a descendant of the outcome")],
)
def test_a_forbidden_node_is_told_by_where_it_lies(node, words):
    assert words in str(reasoner.parse("x -> m -> y -> e; m -> d").ask(f"adjust x -> y | {node}"))
