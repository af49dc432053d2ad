"""Editing, comparing and running models."""

import random

import networkx as nx
import pytest

import reasoner
from reasoner import Model, ReasonerError, parse
from tests import oracles
from tests.support import EXAMPLES, random_graph, spelled_edges

LAWN = reasoner.load(EXAMPLES / "wet_lawn.dsep")


@pytest.mark.parametrize("seed", range(10))
def test_relatives_are_those_of_networkx(seed):
    sketch = random_graph(seed, 8, backwards=0.1, bidirected=0.1, hidden=0.2)
    model, graph = sketch.model(), oracles.directed(sketch)
    for node in sketch.nodes:
        assert model.parents(node) == set(graph.predecessors(node)) == set(model.ask(f"parents {node}"))
        assert model.children(node) == set(graph.successors(node)) == set(model.ask(f"children {node}"))
        assert model.ancestors(node) == nx.ancestors(graph, node) == set(model.ask(f"ancestors {node}"))
        assert model.descendants(node) == nx.descendants(graph, node) == set(model.ask(f"descendants {node}"))


def test_an_edit_keeps_roles_attributes_and_rules():
    model = parse('rules sigma; x <- u -> y; x -> y [label=dose]; u [latent]; x [exposure, pos="1,2"]')
    edited = model.edit(add=[("w", "x")])
    assert edited.adjustment_sets("x", "y") == []
    assert edited == parse(model.text() + "w -> x")


def test_an_edit_leaves_the_model_as_it_was():
    model = parse("a -> b <-> c")
    assert spelled_edges(model.edit(remove=[("c", "<->", "b"), ("b", "<-", "a")], add=[("b", "a")])) == "b -> a"
    assert model == parse("a -> b <-> c")


def test_a_role_that_is_given_replaces_the_old_one():
    model = parse("a -> b -> c; a [latent]; c [selected]")
    assert (model.edit(latent="b").latent, model.edit(latent="b").selected) == ({"b"}, {"c"})
    assert model.edit(latent=[]).latent == set()


def test_an_edit_keeps_the_tables_that_still_fit():
    edited = LAWN.edit(add=[("sprinkler", "lawn")])
    assert edited.probability("garden") == LAWN.probability("garden")
    with pytest.raises(ReasonerError, match="'lawn' has no probability table"):
        edited.probability("lawn")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"remove": [("a", "z")]}, "unknown node 'z'"),
        ({"remove": [("b", "a")]}, "no edge b -> a to remove\nIt has a -> b"),
        ({"latent": ["z"]}, "unknown node 'z'"),
        ({"latent": "a", "selected": "a"}, "both latent and selected"),
        ({"add": ("a", "b")}, "is not an edge"),
        ({"add": "a -> b"}, "not a list of edges"),
        ({"add": [("a", "=>", "b")]}, "unknown arrow"),
        ({"add": [([], "b")]}, "hashable"),
    ],
)
def test_a_bad_edit_is_an_error_that_changes_nothing(edit, message):
    model = parse("a -> b")
    with pytest.raises(ReasonerError, match=message):
        model.edit(**edit)
    assert model == parse("a -> b")


def test_models_are_equal_whatever_the_order_of_writing():
    one, other = parse("a -> b <-> c; P(a) = 0.3"), parse("c <-> b <- a; a in {true, false}; P(a) = 0.3, 0.7; ? a -> b")
    assert one == other and len({one, other}) == 1


@pytest.mark.parametrize(
    "text",
    ["b -> a", "a -> b; c", "a -> b; a [latent]", "a -> b [label=x]", "a -> b; rules sigma", "a -> b; P(a) = 0.1"],
)
def test_any_other_content_makes_them_differ(text):
    assert parse("a -> b") != parse(text)


def test_a_model_equals_its_own_text_and_no_other_kind_of_thing():
    assert parse(LAWN.text()) == LAWN != LAWN.text()


@pytest.mark.parametrize("seed", range(20))
def test_the_distance_counts_the_pairs_that_are_joined_differently(seed):
    one, other = random_graph(seed, 7), random_graph(seed + 100, 7)
    other = other._replace(edges=[(a, random.Random(a + b).choice(["->", "--"]), b) for a, _, b in other.edges])
    marks = [
        {frozenset((a, b)): (arrow, a if arrow == "->" else None) for a, arrow, b in g.edges} for g in (one, other)
    ]
    difference = one.model().difference(other.model())
    assert len(difference) == sum(marks[0].get(pair) != marks[1].get(pair) for pair in {*marks[0], *marks[1]})
    old, new = zip(*difference.changed, strict=True) if difference.changed else ((), ())
    assert one.model().edit(add=difference.added + new, remove=difference.removed + old) == other.model()


def test_a_change_of_role_is_a_difference_without_a_distance():
    difference = parse("u -> a").difference("u -> a; u [latent]")
    assert (len(difference), bool(difference), difference.roles) == (0, True, {"u": ((), ("latent",))})


def test_run_answers_the_texts_own_questions_and_follows_an_edit():
    model = parse("a -> b; c; assert a _||_ c; ? children b")
    assert [bool(answer) for answer in model.run()] == [True, False]
    assert [bool(answer) for answer in model.edit(add=[("b", "c")]).run()] == [False, True]
    assert Model([("a", "b")]).run() == []


@pytest.mark.parametrize("question", ["x _||_ y | *", "adjust x -> y", "paths x, y"])
def test_a_limit_cuts_any_list_and_says_so(question):
    answer = parse("x <- a -> b -> y; x <- c -> y").ask(question, limit=1)
    assert len(list(answer)) == 1 and answer.json()["complete"] is False
