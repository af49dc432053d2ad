"""`do(...)` in separation questions, and the rules of do-calculus."""

import random

import numpy as np
import pytest

import reasoner
from reasoner import ReasonerError
from tests import oracles
from tests.discrete import DiscreteModel
from tests.support import random_graph

CONFOUNDED = "x <- c -> y; x -> y"


def without_arrows_into(sketch, node):
    return sketch._replace(edges=[e for e in sketch.edges if e[2] != node and (e[0], e[1]) != (node, "<->")])


@pytest.mark.parametrize("seed", range(20))
def test_do_cuts_the_arrows_in_and_fixes_the_node(seed):
    sketch = random_graph(seed, 7, bidirected=0.1)
    x, y, z, w = random.Random(seed).sample(sketch.nodes, 4)
    cut, model = without_arrows_into(sketch, w), sketch.model()
    expected = oracles.by_paths(cut, [x], [y], [z, w])
    for word in ("", "why "):
        assert model.ask(f"{word}{x} _||_ {y} | {z}, do({w})").separated == expected
    assert model.do(w) == cut.model()


def test_answers_show_the_intervention():
    model = reasoner.parse("a -> w <- b; a -> m -> b")
    assert str(model.ask("a _||_ b | m, do(w)")) == "a is separated from b given m, do(w)."
    assert str(model.ask("a _||_ b | do(w), *")) == "a _||_ b | do(w), m"
    assert model.ask("a _||_ b | do(w)").json()["do"] == ["w"]
    assert "it is fixed by an intervention" in str(reasoner.parse("a <- w -> b").ask("why a _||_ b | do(w)"))
    assert "a -> m -> b" in str(model.ask("assert a _||_ b | do(w)"))


def test_do_is_still_a_name():
    assert reasoner.parse("do -> x; do -> y").ask("x _||_ y | do")


@pytest.mark.parametrize(
    ("equation", "rule", "follows"),
    [
        ("P(y | do(x)) =? P(y | x)", 2, False),
        ("P(y | x, c) =? P(y | do(x), c)", 2, True),
        ("P(c | do(x)) =? P(c)", 3, True),
        ("P(y | do(x)) =? P(y)", 3, False),
        ("P(c | do(x), y) =? P(c | y)", 3, False),
    ],
)
def test_the_steps_of_the_back_door_formula(equation, rule, follows):
    answer = reasoner.parse(CONFOUNDED).ask(equation)
    assert (answer.rule, bool(answer)) == (rule, follows)


@pytest.mark.parametrize("seed", range(40))
def test_a_rule_applies_exactly_when_the_two_sides_are_equal(seed):
    sketch = random_graph(seed, 5, density=0.4, bidirected=0.12)
    (y, x, z, w), truth = random.Random(seed).sample(sketch.nodes, 4), DiscreteModel(sketch, seed)

    def chance(do, seen):
        return truth.chance_of(y, truth.given(truth.joint(dict.fromkeys(do, 1)), dict.fromkeys(seen, 1)))

    sides = {f"do({z}), {w}": chance([x, z], [w]), f"{z}, {w}": chance([x], [z, w]), w: chance([x], [w])}
    for one, other in ((0, 1), (0, 2), (1, 2)):
        (left, a), (right, b) = list(sides.items())[one], list(sides.items())[other]
        answer = sketch.model().ask(f"P({y} | do({x}), {left}) =? P({y} | do({x}), {right})")
        assert bool(answer) == np.isclose(a, b, rtol=0, atol=1e-11)


@pytest.mark.parametrize(
    ("model", "question", "message"),
    [
        ("a -> b -> c -> a; d", "a _||_ d | do(b)", "do not accept the cycle"),
        ("rules pag; a @-> b <-@ c", "a _||_ c | do(b)", "stand for many DAGs"),
        ("rules lwf; a -- b -- c", "a _||_ c | do(b)", "do not say what causes what"),
        ("a -> s <- b; s [selected]", "a _||_ b | do(s)", "cannot be set"),
        (CONFOUNDED, "x _||_ y | do(x)", "both in X and given"),
        (CONFOUNDED, "x _||_ y | do(c = high)", "not on their values"),
        (CONFOUNDED, "adjust x -> y | do(c)", "'do' has no meaning here"),
        (CONFOUNDED, "x _||_ y | do(~c)", "'do' takes nodes"),
        (CONFOUNDED, "P(y | do(x), c) =? P(y | x)", "one step at a time"),
    ],
)
def test_an_intervention_without_a_meaning_is_refused(model, question, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.parse(model).ask(question)
