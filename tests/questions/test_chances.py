"""Probabilities under interventions, joint posteriors, fractions, and claims about numbers."""

import random
from itertools import product

import pytest

import reasoner
from reasoner import ReasonerError
from tests.discrete import DiscreteModel
from tests.support import random_graph

RAIN = "rain -> wet; P(rain) = 1/3; P(wet | rain) = 3 / 4; P(wet | not rain) = 1/4, 0.75"


def with_tables(sketch, truth):
    rows = []
    for node in sketch.nodes:
        parents = [a for a, _, b in sketch.edges if b == node]
        for values in product((0, 1), repeat=len(parents)):
            setting = dict(zip(parents, values, strict=True))
            chance = truth.tables[node][tuple((setting | {node: 1}).get(other, 0) for other in truth.nodes)]
            condition = ", ".join(parent if value else f"not {parent}" for parent, value in setting.items())
            rows.append(f"P({node}{' | ' * bool(parents)}{condition}) = {chance:.17f}")
    return reasoner.parse(sketch.text() + "\n".join(rows))


@pytest.mark.parametrize("seed", range(20))
def test_interventions_and_joint_posteriors_match_enumeration(seed):
    sketch = random_graph(seed, 6, density=0.5)
    (y, v, x, w, z), truth = random.Random(seed).sample(sketch.nodes, 5), DiscreteModel(sketch, seed)
    model, joint = with_tables(sketch, truth), truth.given(truth.joint({x: 1, w: 0}), {z: 1})
    expected = truth.chance_of(y, joint)
    assert model.probability(y, {z: True}, do={x: True, w: False})["true"] == pytest.approx(expected)
    evidence = f"do({x}, {w} = false), {z}"
    for node, chances in model.ask(f"beliefs | {evidence}").probabilities.items():
        assert chances["true"] == pytest.approx(truth.chance_of(node, joint))
    (both,) = model.ask(f"P({y}, {v} | {evidence})").probabilities.values()
    assert both["true", "false"] == pytest.approx(expected * (1 - truth.chance_of(v, truth.given(joint, {y: 1}))))
    assert sum(both.values()) == pytest.approx(1)


def test_setting_an_effect_says_nothing_of_its_cause():
    model = reasoner.parse(RAIN)
    assert str(model.ask("P(rain = true | do(wet))")) == "P(rain = true | do(wet)) = 0.333333"
    assert [belief["change"] for belief in model.ask("beliefs | do(wet)").json()["beliefs"]] == ["out of reach", "set"]


def test_a_state_that_never_happens_can_still_be_set():
    model = reasoner.parse("a -> b; P(a) = 0; P(b | a) = 0.9; P(b | not a) = 0.2")
    assert model.probability("b", do={"a": True})["true"] == pytest.approx(0.9)
    assert list(model.ask("P(a, b)").probabilities["a", "b"].values()) == pytest.approx([0, 0, 0.2, 0.8])


def test_a_joint_posterior_takes_soft_evidence_on_its_own_nodes():
    (joint,) = reasoner.parse(RAIN).ask("P(rain, wet = true | ~rain = 2:1)").probabilities.values()
    assert joint == pytest.approx({("true", "true"): 3 / 8, ("false", "true"): 1 / 8})


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("P(rain | wet) = 3/5", True),
        ("P(rain) = 0.33", True),
        ("P(rain) = 0.3", True),
        ("P(rain) = 0.330", False),
        ("P(rain) = 0.34", False),
        ("P(rain) = 3.3e-1", True),
        ("P(rain) = 33/100", False),
        ("P(rain) = 0", False),
        ("P(not rain) = 2/3", True),
        ("P(rain) = 0.33, 0.67", True),
        ("P(rain) = 0.33, 0.66", False),
        ("P(rain, wet) = 1/4", True),
        ("P(wet | do(rain)) = 0.8", True),
        ("P(wet | do(rain)) = 0.7", True),
    ],
)
def test_a_claim_about_a_number_holds_to_the_digits_shown(claim, holds, cli, write):
    assert cli("run", write("m.dsep", f"{RAIN}; assert {claim}")).status == (not holds)
    assert reasoner.parse(RAIN).ask(f"assert not {claim}").holds == (not holds)


@pytest.mark.parametrize(
    ("question", "message"),
    [("P(rain) = .1, .2, .7", "3 numbers for 2 states"), ("P(rain, rain)", "twice"), ("P(do(rain))", "about nodes")],
)
def test_mistakes(question, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.parse(RAIN).ask(question)
