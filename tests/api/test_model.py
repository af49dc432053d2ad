"""The Python interface."""

import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice, pairwise, permutations
from multiprocessing import get_context

import networkx as nx
import numpy as np
import pytest

import reasoner
from reasoner import Model, ReasonerError
from reasoner.graph.graph import Graph
from tests.support import EXAMPLES, ROOT, random_graph, random_questions


@pytest.fixture(params=["auto", "clingo"])
def build(request):
    def built(*arguments, **options):
        model = Model(*arguments, engine=request.param, **options)
        assert (model._engine.expect(10**9) is None) == (request.param == "clingo")
        return model

    return built


def test_any_hashable_label_works_and_comes_back(build):
    pair, group = ("a", "b"), frozenset({3})
    model = build([(3, pair), (pair, group), ("a", "b"), (0, 3), ("ab", 3)])
    assert model.nodes == (3, pair, group, "a", "b", 0, "ab")
    assert model.separated(np.int64(3), group, pair) and not model.separated(3, group, ["a", "b"])
    assert model.separated(0, group, 3) and model.separated([0, "ab"], {group}, iter([3]))
    assert not model.separated(0, "ab", soft=3) and not model.separated("ab", pair, soft=0)
    assert model.separated_many([(3, group, pair), (3, group, "ab"), (0, group, [3, 3])]) == [
        True,
        False,
        True,
    ]
    assert model.ask("0 _||_ ab").separated
    assert model.connected_to(group, 3) == {pair}


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (("a", "a"), "both in X and in Y"),
        (("a", "c", ["c"]), "both in Y and given"),
        (("a", "s"), "selected"),
        (("a", []), "empty"),
        (("a", "cc"), "unknown node 'cc'"),
        (("a", "c", "bs"), "unknown node 'bs'"),
        (("a", "c", [["b"]]), "unknown node"),
        (("a", 7), "unknown node"),
    ],
)
def test_a_bad_question_is_an_error_on_every_path(question, message, build):
    model = build(pairwise("abcs"), selected="s")
    with pytest.raises(ReasonerError, match=message):
        model.separated(*question)
    with pytest.raises(ReasonerError, match=message):
        model.separated_many([("a", "c", []), (*question, ())[:3]])


@pytest.mark.parametrize(
    "call",
    [
        lambda: Model([("a", "=>", "b")]),
        lambda: Model(["ab"]),
        lambda: Model([([], "b")]),
        lambda: Model(5),
        lambda: Model("a -> b"),
        lambda: Model({"a": ["b"]}),
        lambda: Model([("a", "b")], latent=["u"]),
        lambda: Model([("a", "b")], engine="fast"),
        lambda: Model([("a", "b")], rules=3),
        lambda: Model([("a", "b")]).independencies(max_given=-1),
        lambda: Model([("a", "b")]).separated_many([("a", "b")]),
        lambda: Model([(1, "1")]).ask("1 _||_ *"),
        lambda: Model(np.eye(3)),
        lambda: Model([("u", "a"), ("u", "b")], latent="u").separators("a", "b", include="u"),
        lambda: Model.from_adjacency([[0, -1], [1, 0]]),
        lambda: Model.from_adjacency([[0, 1]]),
        lambda: Model.from_adjacency([[0, 1], [0, 0]], ["a", "a"]),
        lambda: reasoner.load("missing.dsep"),
        lambda: reasoner.parse(None),
        lambda: reasoner.compare("d", "moral"),
    ],
)
def test_every_bad_input_is_a_reasoner_error(call):
    with pytest.raises(ReasonerError) as caught:
        call()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_empty_tuple_can_be_a_label_and_a_triple_an_iterator(build):
    model = build([("a", ()), ("b", ())])
    assert model.separated("a", "b") and not model.separated("a", "b", ())
    assert model.separated_many([iter(("a", "b", [])), (["a"], "b", [()])]) == [True, False]


def test_no_separator_differs_from_the_empty_one():
    model = reasoner.parse("key -> lock <- code")
    assert (model.separators("key", "lock"), model.separators("key", "code")) == ([], [frozenset()])
    assert "No separator exists" in str(model.ask("key _||_ lock | *"))
    assert "the empty set separates" in str(model.ask("key _||_ code | *"))


def test_separators_include_and_among():
    model = reasoner.parse("x -> a -> b -> y; x -> c <- d -> y")
    assert model.separators("x", "y") == [{"a"}, {"b"}]
    assert model.separators("x", "y", include="c", among=["b", "d"]) == [{"b", "c", "d"}]


def test_listings_are_lazy_on_a_graph_far_too_large_to_count():
    model = random_graph(0, 300, density=0.012).model()
    for options in ({}, {"minimal": True}, {"max_given": 3}):
        first = list(islice(model.independencies(**options), 30))
        assert len(set(first)) == 30 and all(model.separated_many(first))


def test_a_networkx_graph_keeps_its_lone_and_unobserved_nodes():
    graph = nx.DiGraph([("u", "a"), ("u", "b")])
    graph.add_node("u", observed="no")
    graph.add_node("alone")
    model = Model(graph)
    assert (model.nodes, model.latent) == (("u", "a", "b", "alone"), {"u"})
    assert nx.utils.edges_equal(model.to_networkx().edges, graph.edges)


def test_marks_as_attributes_read_back_with_the_roles_and_the_rules():
    mixed = reasoner.parse("rules mag; a <-> b <- c -- d; d [selected]")
    with pytest.warns(reasoner.ReasonerNote, match="always given"):
        assert Model(mixed.to_networkx(marks="attribute")) == mixed


def test_a_negative_weight_is_an_edge():
    assert Model.from_adjacency(np.array([[0, -0.5], [0, 0]]), "xy", format="matrix").edges == (("x", "->", "y"),)


@pytest.mark.parametrize(
    "graph",
    ["A -> B -> C", "[A][B|A][C|B]", "dag{A->B->C}", [("A", "B"), ("B", "C")], nx.DiGraph(["AB", "BC"])],
)
def test_dsep_takes_anything(graph, write):
    assert reasoner.dsep(graph, x="A", y="C", z="B") and not reasoner.dsep(graph, "A", "C")
    assert reasoner.dsep(str(write("m.dsep", "A -> B -> C")), "A", "C", ["B"])


def test_dsep_sees_a_graph_change():
    graph = nx.DiGraph(["AB", "BC"])
    assert reasoner.dsep(graph, "A", "C", "B")
    graph.add_edge("A", "C")
    assert not reasoner.dsep(graph, "A", "C", "B")


@pytest.mark.parametrize("seed", range(5))
def test_separators_of_each_pair_in_either_order_are_the_minimal_listing(seed):
    sketch = random_graph(seed, 8, hidden=0.2)
    model = sketch.model()
    listed = list(model.independencies(minimal=True))
    for x, y in permutations(sketch.observed, 2):
        assert model.separators(x, y) == [given for a, b, given in listed if {a, b} == {x, y}]


def test_threads_share_a_model(build):
    sketch = random_graph(5, 30, density=0.08)
    questions = list(random_questions(sketch, 300))
    expected = [sketch.model().separated(*question) for question in questions[:20]]
    model = build(sketch.edges, nodes=sketch.nodes)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda question: model.separated(*question), questions)) == [
            model.separated(*q) for q in questions
        ]
    assert [model.separated(*question) for question in questions[:20]] == expected


def test_models_cross_processes_and_the_output_does_not_depend_on_the_split(monkeypatch):
    model, lawn = random_graph(4, 10).model(), reasoner.load(EXAMPLES / "wet_lawn.dsep")
    expected = {minimal: list(model.independencies(minimal)) for minimal in (False, True)}
    monkeypatch.setattr("reasoner.engine.listing.listing._ROW_BYTES", 1000)
    with ProcessPoolExecutor(2, get_context("spawn")) as processes, ThreadPoolExecutor(3) as threads:
        assert processes.submit(lawn.probability, "garden").result()["true"] == pytest.approx(0.272)
        for executor in (processes, threads):
            for minimal in (False, True):
                assert list(model.independencies(minimal, executor=executor)) == expected[minimal]
                assert model.count_independencies(minimal, executor=executor) == len(expected[minimal])


def test_a_failed_executor_loses_nothing():
    model = random_graph(4, 8).model()
    with ThreadPoolExecutor() as closed:
        pass
    with pytest.warns(reasoner.ReasonerNote, match="a worker failed"):
        assert list(model.independencies(executor=closed)) == list(model.independencies())


def test_heavy_libraries_load_only_when_the_job_calls_for_them():
    script = """
import sys, reasoner
def loaded(): return {"numba", "numpy", "oxidd", "networkx"} & set(sys.modules)
chain = [(n, n + 1) for n in range(40)]
solver = reasoner.Model(chain, engine="clingo")
solver.separated_many([(0, 2, [1])] * 4000), solver.count_independencies(max_given=0)
model = reasoner.Model(chain)
model.separated(0, 2), model.explain(0, 2), model.separators(0, 2)
assert not loaded(), loaded()
model.separated_many([(0, 2, [1])] * 4000)
assert "numba" in loaded()
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


def test_threads_that_share_the_compiled_loop_get_their_own_answers():
    """This can fail only on a free-threaded Python, where nothing but the loop's lock keeps calls apart."""
    sketch, chance = random_graph(1, 200, density=0.02), random.Random(1)
    questions = [(x, y, given) for x, y, *given in (chance.sample(sketch.nodes, 6) for _ in range(5000))]
    model = sketch.model()
    expected = model.separated_many(questions)
    ways = [
        lambda: model.separated_many(questions),
        lambda: [model.separated(*question) for question in questions],
        lambda: [y not in model.connected_to(x, given) for x, y, given in questions],
    ]
    with ThreadPoolExecutor(4) as pool:
        assert all(answers == expected for answers in pool.map(lambda way: way(), ways * 2))


def test_a_large_batch_is_answered_with_numba_switched_off():
    script = """
import reasoner
model = reasoner.Model([(n, n + 1) for n in range(40)])
assert model.separated_many([(0, 2, [1]), (0, 2, [])] * 2500) == [True, False] * 2500
"""
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, check=False).returncode == 0


def test_answers_hold_labels_and_never_node_numbers():
    model = Model([(1, 2), (2, 0), (7, 0)])
    assert model.ask("adjust 1 -> 0 | 2").forbidden == (2,)
    assert model.ask("P(1 | 0, 7) =? P(1)").culprits == (0,)
    assert model.ask("adjust 2 -> 0").x == (2,)
    assert model.explain(1, 7, 0).path.junctions[1].node == 0
    assert Model([(5, "--", 6)], rules="cpdag").ask("adjust 5 -> 6").doubtful == (5, "--", 6)


@pytest.mark.parametrize(
    "question",
    [
        *("why a _||_ d | e", "why a _||_ d", "assert a _||_ e", "P(a | c) =? P(a)", "moralize a _||_ d | c"),
        *("a _||_ *", "a _||_ d | *", "paths a, d", "blanket a", "adjust a -> c", "adjust a -> c | e", "cpdag"),
    ],
)
def test_no_attribute_of_any_answer_holds_a_node_number(question):
    def numbers(value):
        if isinstance(value, reasoner.Answer):
            value = [getattr(value, name) for name in dir(value) if not name.startswith("_")]
        if isinstance(value, tuple | list | frozenset):
            return [number for part in value for number in numbers(part)]
        return [value] if type(value) is int or isinstance(value, Graph) else []

    assert numbers(reasoner.parse("a -> b -> c <- d; c -> e").ask(question)) == []
