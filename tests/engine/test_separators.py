"""Minimal sets come lazily and smallest first, whether from cuts or from the solver."""

import json
import random
from itertools import islice

import pytest

import reasoner
from reasoner import LimitError, Model, limits
from reasoner.engine import policy
from reasoner.engine.listing import separators
from tests import oracles
from tests.support import random_graph, random_questions, subsets

D = reasoner.rule_text("d")


def back_doors(count):
    doors = (((f"a{door}", "x"), (f"a{door}", f"b{door}"), (f"b{door}", "y")) for door in range(count))
    return Model([("x", "y"), *(edge for door in doors for edge in door)])


@pytest.fixture
def without_solver(monkeypatch):
    monkeypatch.setattr(policy, "SOLVER_SET_UP_ARCS", 10**9)
    monkeypatch.setattr(separators.MinimalSets, "_solved", None)


def by_brute_force(separated, nodes, x, y, given, soft=()):
    free = [node for node in nodes if node not in (*x, *y, *given, *soft)]
    found = []
    for added in subsets(free):
        if not any(smaller < added for smaller in found) and separated(x, y, [*given, *added], soft):
            found.append(added)
    return [added | set(given) for added in found]


@pytest.mark.parametrize("seed", range(40))
def test_cuts_are_the_minimal_separators_in_order(seed, without_solver):
    is_cyclic = seed % 4 == 0
    sketch = random_graph(seed, 9, density=0.3, bidirected=0.04, hidden=0.15, backwards=0.04 * is_cyclic)
    model, reference = (sketch.model(rules="cyclic" if is_cyclic else "d", engine=name) for name in ("auto", "clingo"))
    for x, y, given, _ in random_questions(sketch, 6, soft=False, sets=seed % 2):
        given = [node for node in given if node not in sketch.latent][:1]
        assert model.separators(x, y, given) == by_brute_force(reference.separated, sketch.observed, x, y, given)


@pytest.mark.parametrize("seed", range(10))
def test_cuts_take_soft_evidence_and_a_largest_size(seed, without_solver):
    sketch, (x, y, soft) = random_graph(seed, 8), random.Random(seed).sample([f"n{n}" for n in range(8)], 3)
    expected = by_brute_force(lambda *asked: oracles.by_paths(sketch, *asked), sketch.nodes, [x], [y], [], [soft])
    found = sketch.model().ask(f"minimal {x} _||_ {y} | ~{soft}, * max 2")
    assert [statement.given for statement in found] == [members for members in expected if len(members) <= 2]


@pytest.mark.parametrize("seed", range(6))
def test_cuts_and_the_solver_agree_on_larger_graphs(seed, monkeypatch):
    sketch = random_graph(seed, 30, density=0.1, bidirected=0.005)
    pairs = [random.Random(number).sample(sketch.nodes, 2) for number in range(8)]
    expected = [sketch.model(engine="clingo").separators(*pair) for pair in pairs]
    for arcs in (1, 40, 10**9):
        monkeypatch.setattr(policy, "SOLVER_SET_UP_ARCS", arcs)
        assert [sketch.model().separators(*pair) for pair in pairs] == expected


@pytest.mark.parametrize(
    "change",
    [
        "passes(Node, In, Out) :- non_collider(Node, In, Out), attribute(Node, leaky).",
        "passes(Node, tail, tail) :- junction(Node, tail, tail).",
        "passes(Node, In, Out) :- collider(Node, In, Out).",
        "cannot_end(Node, tail) :- end(Node, tail).",
        ('#include "parts/colliders.lp".', "collider(N, head, head) :- junction(N, head, head)."
         "non_collider(N, I, O) :- junction(N, I, O), not collider(N, I, O)."
         "passes(N, I, O) :- collider(N, I, O), given(N)."),
    ],
)  # fmt: skip
def test_a_copy_of_d_that_is_changed_gets_its_own_separators(change, write):
    text = D.replace(*change) if isinstance(change, tuple) else D + change
    rules = write("my.lp", f"{text} accepts(leaky).")
    for seed in range(12):
        sketch = random_graph(seed, 7, density=0.4)
        model, reference = (reasoner.parse(f"{sketch.text()} n3 [leaky]", rules, name) for name in ("auto", "clingo"))
        for pair in (("n0", "n1"), ("n2", "n4"), ("n5", "n6")):
            assert model.separators(*pair) == reference.separators(*pair)


@pytest.mark.parametrize("seed", range(6))
def test_size_by_size_the_solver_finds_the_same_sets_smallest_first(seed, monkeypatch):
    model = random_graph(seed, 9).model()
    expected = list(model.independencies(minimal=True))
    monkeypatch.setattr(policy, "MINIMAL_SETS_AT_ONCE", 1)
    found = list(model.independencies(minimal=True))
    assert set(found) == set(expected)
    assert [(x, y, len(given)) for x, y, given in found] == [(x, y, len(given)) for x, y, given in expected]


@pytest.mark.parametrize("engine", ["auto", "clingo"])
def test_a_few_of_a_billion_sets_come_without_the_rest(engine, monkeypatch):
    monkeypatch.setattr(policy, "MINIMAL_SETS_AT_ONCE", 50)
    model = Model(back_doors(30), engine=engine)
    sets = model.adjustment_sets("x", "y", limit=200)
    assert len(set(sets)) == 200 and all({int(name[1:]) for name in members} == set(range(30)) for members in sets)
    assert set(map(len, sets)) == {30} and model.adjustment_sets("x", "y", limit=3) == sets[:3]
    assert list(islice(model.ask("adjust x -> y"), 3)) == sets[:3]


def test_a_limit_of_nothing_and_one_that_is_no_number():
    model = back_doors(2).edit(remove=[("x", "y")])
    assert model.separators("x", "y", limit=0) == [] and len(model.separators("x", "y", limit=10**30)) == 4
    with pytest.raises(reasoner.ReasonerError, match="limit cannot be -1"):
        model.separators("x", "y", limit=-1)


def test_a_long_list_is_refused_unless_it_is_asked_for(monkeypatch):
    monkeypatch.setattr(limits, "MINIMAL_SETS", 8)
    assert len(back_doors(3).adjustment_sets("x", "y")) == 8
    with pytest.raises(LimitError, match=r"(?s)limit of 8.*limit=N"):
        back_doors(4).adjustment_sets("x", "y")
    with pytest.raises(LimitError):
        back_doors(4).edit(remove=[("x", "y")]).separators("x", "y")
    assert len(back_doors(4).adjustment_sets("x", "y", limit=99)) == 16


@pytest.mark.parametrize("question", ["adjust x -> y", "minimal x _||_ y | *"])
def test_the_command_shows_sets_as_they_come_and_then_refuses(question, monkeypatch, cli, write):
    monkeypatch.setattr(limits, "MINIMAL_SETS", 8)
    status, out, err = cli("ask", write("m.dsep", back_doors(4).edit(remove=[("x", "y")]).text()), question)
    assert (status, out.count("0, "), "--limit N" in err) == (3, 8, True)


def test_a_list_that_is_known_to_be_too_long_is_refused_early(monkeypatch):
    monkeypatch.setattr(limits, "MINIMAL_SETS", 500)
    monkeypatch.setattr(policy, "MINIMAL_SETS_AT_ONCE", 500)
    shown = []
    with pytest.raises(LimitError, match="limit of 500"):
        shown.extend(back_doors(20).ask("adjust x -> y"))
    assert len(shown) == 100


def test_json_that_reaches_the_limit_is_still_json(monkeypatch, cli, write):
    monkeypatch.setattr(limits, "MINIMAL_SETS", 8)
    file = write("m.dsep", back_doors(4).edit(remove=[("x", "y")]).text())
    answer, error = map(json.loads, cli("ask", file, "minimal x _||_ y | *", "--json").out.splitlines())
    assert (len(answer["independencies"]), answer["complete"], error["limit"]) == (8, False, True)


def test_sets_that_are_slow_to_find_are_refused_sooner(monkeypatch, without_solver):
    chain = Model([(node, node + 1) for node in range(40)])
    assert len(chain.separators(0, 40)) == 39
    monkeypatch.setattr(limits, "MINIMAL_SET_SEARCH_ARCS", 100)
    with pytest.raises(LimitError, match="more than 10 minimal sets"):
        chain.separators(0, 40)
