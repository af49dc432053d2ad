"""Models and rule files saved with each released format version open, whole, and give the same answers."""

import json

import pytest

import reasoner
from tests.support import SHARED, unordered

pytestmark = [pytest.mark.shared, pytest.mark.filterwarnings("error::reasoner.ReasonerNote")]

SAVED = [
    pytest.param(index.with_name(name), expected, id=f"{index.parent.name}/{name}")
    for index in sorted(SHARED.glob("released/*/expected.json"))
    for name, expected in json.loads(index.read_text(encoding="utf-8")).items()
]


def test_the_saved_files_are_there():
    assert len(SAVED) >= 35


@pytest.mark.parametrize(("path", "expected"), SAVED)
def test_a_saved_model_opens_whole(path, expected):
    model = reasoner.load(path)
    assert sorted(model.nodes) == expected["nodes"]
    assert unordered(model.edges) == unordered(expected["edges"])
    assert (sorted(model.latent), sorted(model.selected)) == (expected["latent"], expected["selected"])
    assert model.count_independencies() == expected["count"]
    if "weather" in expected:
        assert model.probability("weather", {"late": True}) == pytest.approx(expected["weather"])


@pytest.mark.parametrize("name", ["bounce.lp", "leaky.lp", "parts.lp"])
def test_a_saved_rule_file_keeps_its_adjustment_sets(name):
    model = reasoner.parse("x <- z -> y; x -> m -> y; x -> y", rules=SHARED / "released" / "1" / name)
    assert model.adjustment_sets("x", "y") == [{"z"}]
    assert model.adjustment_sets("x", "y", direct=True) == [{"z", "m"}]
