"""clingo is held to brute force, and every other evaluator to clingo."""

import random
from functools import partial

import pytest

from reasoner import limits
from reasoner.engine import policy
from reasoner.engine.listing.listing import Listing
from tests import oracles
from tests.support import RULE_FILES, random_graph, random_questions, subsets

NEGATION, CHOICES = RULE_FILES / "negation.lp", RULE_FILES / "choices.lp"


def mixed_graph(seed, size=7):
    return random_graph(seed, size, density=0.3, bidirected=0.08, hidden=0.2)


def on_the_loop(model):
    assert model._engine.expect(10**9) is not None
    return model


@pytest.fixture(params=["bits", "diagrams", "solver then diagrams", "diagrams overflow"])
def evaluator(request, monkeypatch):
    if request.param != "bits":
        monkeypatch.setattr(policy, "ALL_SETS_AS_BITS", 0)
        monkeypatch.setattr(policy, "SMALL_SETS_AS_BITS", 0)
        monkeypatch.setattr("reasoner.engine.listing.diagrams._BLOCK_CANDIDATES", 3)
    if request.param == "solver then diagrams":
        monkeypatch.setattr(limits, "DIAGRAM_SAFE_VARIABLES", 0)
        monkeypatch.setattr(policy, "LINES_BEFORE_DIAGRAMS", 5)
    if request.param == "diagrams overflow":
        monkeypatch.setattr(limits, "DIAGRAM_NODES", 60)
    return request.param


@pytest.mark.parametrize("rules", ["d", NEGATION])
@pytest.mark.parametrize("seed", range(25))
def test_single_questions_match_paths_and_networkx(seed, rules):
    sketch = mixed_graph(seed)
    solver, loop = sketch.model(rules=rules, engine="clingo"), on_the_loop(sketch.model(rules=rules))
    for question in random_questions(sketch, 25):
        expected = oracles.by_paths(sketch, *question)
        assert oracles.by_networkx(sketch, *question) == expected
        assert solver.separated(*question) == loop.separated(*question) == expected
    for x, _, given, soft in random_questions(sketch, 4):
        others = set(sketch.observed).difference(x, given)
        expected = {y for y in others if not oracles.by_paths(sketch, x, [y], given, set(soft) - {y})}
        assert solver.connected_to(x, given, soft) == loop.connected_to(x, given, soft) == expected


@pytest.mark.parametrize("seed", range(6))
def test_the_loop_matches_networkx_on_larger_graphs(seed):
    sketch, chance = random_graph(seed, 60, density=0.04, bidirected=0.005), random.Random(seed)
    picks = [chance.sample(sketch.nodes, chance.randint(2, 8)) for _ in range(150)]
    triples = [(x, y, given) for x, y, *given in picks]
    expected = [oracles.by_networkx(sketch, [x], [y], given) for x, y, given in triples]
    model = on_the_loop(sketch.model())
    assert model.separated_many(triples) == [model.separated(*triple) for triple in triples] == expected
    assert len(set(expected)) == 2


@pytest.mark.parametrize("rules", ["d", NEGATION, CHOICES])
@pytest.mark.parametrize("seed", range(8))
def test_clingo_lists_what_brute_force_does(seed, rules):
    sketch = mixed_graph(seed, 6)
    model = sketch.model(rules=rules, engine="clingo")
    every = oracles.independencies(sketch, partial(oracles.by_paths, sketch), symmetric=rules != NEGATION)
    for options, expected in [
        ({}, every),
        ({"max_given": 1}, [statement for statement in every if len(statement[2]) <= 1]),
        ({"minimal": True}, oracles.minimal(every)),
        (
            {"minimal": True, "max_given": 1},
            [statement for statement in oracles.minimal(every) if len(statement[2]) <= 1],
        ),
    ]:
        listed = list(model.independencies(**options))
        assert set(listed) == set(expected)
        assert [statement[:2] for statement in listed] == [statement[:2] for statement in expected]
        assert model.count_independencies(**options) == len(expected)


@pytest.mark.parametrize("rules", ["d", NEGATION])
@pytest.mark.parametrize("seed", range(6))
def test_every_evaluator_lists_as_clingo_does_and_in_its_order(seed, rules, evaluator):
    sketch = mixed_graph(seed, 8)
    fast, solver = sketch.model(rules=rules), sketch.model(rules=rules, engine="clingo")
    for most in (None, 0, 2):
        expected = list(solver.independencies(max_given=most))
        assert list(fast.independencies(max_given=most)) == expected
        if evaluator != "diagrams overflow":
            assert fast.count_independencies(max_given=most) == len(expected)


@pytest.mark.parametrize("engine", ["auto", "clingo"])
@pytest.mark.parametrize("seed", range(10))
def test_questions_with_stars(seed, engine, evaluator):
    sketch = mixed_graph(seed, 8)
    model = sketch.model(engine=engine)
    for x, y, given, soft in random_questions(sketch, 2):
        free = [node for node in sketch.observed if node not in x + y + given + soft]
        expected = [
            z | set(given)
            for z in subsets(free[1:])
            if len(z) <= 2 and oracles.by_paths(sketch, x, y, z | set(given), soft)
        ]
        evidence = ", ".join([*given, *(f"~{node}" for node in soft), f"* from {{{', '.join(free[1:])}}} max 2"])
        question = f"{', '.join(x)} _||_ {', '.join(y)} | {evidence}"
        assert sorted(map(sorted, (found.given for found in model.ask(question)))) == sorted(map(sorted, expected))
        smallest = {z for z in expected if not any(other < z for other in expected)}
        assert {found.given for found in model.ask(f"minimal {question}")} == smallest


@pytest.mark.parametrize("engine", ["auto", "clingo"])
@pytest.mark.parametrize("most", [None, 2])
@pytest.mark.parametrize("seed", range(5))
def test_patterns_cover_the_list_exactly_once(seed, most, engine):
    sketch = mixed_graph(seed, 8)
    model = sketch.model(engine=engine)
    covered = [
        (sketch.nodes[x], sketch.nodes[y], frozenset(sketch.nodes[node] for node in (*present, *added)))
        for (x,), (y,), present, free, room in Listing.of(model._engine, most=most).patterns()
        for added in subsets(free)
        if room is None or len(added) <= room
    ]
    assert len(covered) == len(set(covered))
    assert set(covered) == set(model.independencies(max_given=most))


def random_program(chance):
    """Stratified, and otherwise senseless: each predicate negates only earlier ones."""
    known, lines = ["source", "target", "given"], []
    for name in ["p", "q", "r", "connected"]:
        for recursive in range(chance.randint(1, 3)):
            body = [chance.choice(["edge(A, B)", "edge(B, A)", "node(A), A = B"])]
            body += [
                f"{chance.choice(['', 'not '])}{chance.choice(known)}({chance.choice('AB')})"
                for _ in range(chance.randint(0, 3))
            ]
            body += [f"{name}({end})" for end in "BA" if recursive and chance.random() < 0.5]
            if chance.random() < 0.15:
                body.append(
                    f"#count {{ C : {chance.choice(known)}(C), link(A, _, _, C) }} {chance.choice(['> 1', '< 2'])}"
                )
            lines.append(f"{name}(A) :- {', '.join(body)}.")
        known.append(name)
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(60))
def test_any_stratified_rules_get_the_fast_paths(seed, write):
    path = write("random.lp", random_program(random.Random(seed)))
    sketch = random_graph(seed, 5, density=0.5, hidden=0.15)
    solver, fast = sketch.model(rules=path, engine="clingo"), on_the_loop(sketch.model(rules=path))
    expected = oracles.independencies(sketch, solver.separated, symmetric=False)
    assert oracles.independencies(sketch, fast.separated, symmetric=False) == expected
    assert set(fast.independencies()) == set(solver.independencies()) == set(expected)
    assert set(fast.independencies(minimal=True)) == set(oracles.minimal(expected))
    for question in random_questions(sketch, 10, soft=False):
        assert fast.separated(*question) == solver.separated(*question) == fast.explain(*question).separated


def test_a_selected_node_makes_its_ancestors_relevant():
    from reasoner import parse

    assert parse("x -> m -> s <- y; s [selected]").separators("x", "y") == [{"m"}]


def test_the_loop_survives_its_epoch_wrapping_round():
    model = on_the_loop(random_graph(1).model(rules="sigma"))
    expected = list(model.independencies())
    model._engine.loop.arrays[0][0] = 2**31 - 20
    assert set(oracles.independencies(random_graph(1), model.separated)) == set(expected)


@pytest.mark.parametrize("seed", range(5))
def test_a_large_graph_grounds_each_question_afresh(seed, monkeypatch):
    monkeypatch.setattr("reasoner.engine.policy.GROUND_EACH_QUESTION_ELEMENTS", 0)
    sketch = mixed_graph(seed)
    model = sketch.model(engine="clingo")
    for question in random_questions(sketch, 8):
        assert model.separated(*question) == oracles.by_paths(sketch, *question)
    assert model._engine._solver is None
