"""Samples have the distribution that their model states."""

import io

import numpy as np
import pandas as pd
import pytest

import reasoner
from reasoner import LimitError, ReasonerError, ReasonerNote
from tests.support import EXAMPLES, random_graph

ROWS = 100_000
SELECTED = """a -> s <- b; s [selected]; P(a) = 0.3; P(b) = 0.4
P(s | a, b) = 0.9; P(s | a, not b) = 0.8; P(s | not a, b) = 0.7; P(s | not a, not b) = 0.01"""


@pytest.mark.parametrize("model", [reasoner.load(EXAMPLES / "wet_lawn.dsep"), reasoner.parse(SELECTED)])
def test_frequencies_are_the_posteriors(model):
    frame = model.sample(ROWS, seed=1)
    first, *others = frame.columns
    assert len(frame) == ROWS and list(frame) == [node for node in model.nodes if node not in model.selected]
    for node in others:
        seen = frame[node][frame[first] == "true"].value_counts(normalize=True).to_dict()
        assert seen == pytest.approx(model.probability(node, {first: "true"}), abs=0.015)


def test_betas_are_standardised_path_coefficients():
    model = reasoner.parse("dag { u [latent] u -> a [beta=.6] u -> b [beta=.5] b -> c [beta=-.4] c <-> d [beta=-.3] }")
    expected = [[1, 0.3, -0.12, 0], [0.3, 1, -0.4, 0], [-0.12, -0.4, 1, -0.3], [0, 0, -0.3, 1]]
    assert model.sample(ROWS, seed=1)[list("abcd")].cov().to_numpy() == pytest.approx(np.array(expected), abs=0.015)
    assert reasoner.parse(model.text()) == model


def test_large_betas_are_kept_and_the_noise_is_one():
    with pytest.warns(ReasonerNote, match="too large"):
        frame = reasoner.parse("a -> b [beta=2]").sample(ROWS, seed=1)
    assert frame.cov().to_numpy() == pytest.approx(np.array([[1, 2], [2, 5]]), abs=0.06)


@pytest.mark.parametrize("seed", range(5))
def test_random_coefficients_are_the_ones_reported(seed):
    model = random_graph(seed, 7, density=0.7).model()
    frame = model.sample(ROWS, seed)
    assert frame.var().tolist() == pytest.approx([1] * 7, abs=0.03)
    assert frame.attrs["beta"] == model.sample(1, seed).attrs["beta"] != model.sample(1, seed + 1).attrs["beta"]
    for node in model.nodes:
        if parents := sorted(model.parents(node)):
            fitted = np.linalg.lstsq(frame[parents], frame[node], rcond=None)[0]
            assert fitted == pytest.approx([frame.attrs["beta"][f"{one} -> {node}"] for one in parents], abs=0.03)


def test_selection_joins_its_causes_and_cuts_off_its_effects():
    correlations = reasoner.parse("{a, b} -> s -> c [beta=0.6]; s [selected]").sample(ROWS, seed=1).corr()
    assert correlations.a.b < -0.2 and abs(correlations.a.c) < 0.01


def test_feedback_settles():
    frame = reasoner.parse("z -> a -> b -> a [beta=0.5]", rules="cyclic").sample(ROWS, seed=1)
    assert (frame.a - 0.5 * frame.z - 0.5 * frame.b).var() == pytest.approx(1, abs=0.02)


def test_a_deterministic_node_has_no_noise():
    frame = reasoner.parse("{a, b} -> c [beta=0.5]; c [deterministic]", rules="deterministic").sample(50, seed=1)
    assert np.allclose(frame.c, (frame.a + frame.b) / 2)


def test_the_command_writes_the_frame(cli, write, tmp_path):
    model = write("m.dsep", "a -> b [beta=0.5]; b -> c")
    frame = reasoner.load(model).sample(40, seed=7)
    status, out, err = cli("sample", model, "-n", 40, "--seed", 7)
    assert status == 0 and pd.read_csv(io.StringIO(out)).equals(frame) and "b -> c" in err and "a -> b" not in err
    for name, separator in (("d.csv.gz", ","), ("d.tsv", "\t")):
        cli("sample", model, "-n", 40, "--seed", 7, "-o", tmp_path / name)
        assert pd.read_csv(tmp_path / name, sep=separator).equals(frame)
    assert cli("sample", model, "-n", 0).out == "a,b,c\n" and cli("sample", model, "-n", 5).out != out[: len(out)]
    edges = write("edges.csv", "from,to\na,b\n")
    assert cli("sample", edges, "-n", 5, "-o", edges).status == 2 and edges.read_text() == "from,to\na,b\n"


def test_no_cell_is_a_formula_and_the_file_reads_back(cli, write, tmp_path):
    model = write("m.dsep", '"=a"; b; "=a" in {"=1+1", "-1", "@x"}; P("=a") = 0.3, 0.3, 0.4; P(b) = 0.5')
    cli("sample", model, "-n", 99, "-o", tmp_path / "d.csv")
    assert {line.split(",")[0] for line in (tmp_path / "d.csv").read_text().split()} == {"'=a", "'=1+1", "-1", "'@x"}
    assert reasoner.load(model).check(tmp_path / "d.csv").json()["columns"]["=a"]["levels"] == ["-1", "=1+1", "@x"]


@pytest.mark.parametrize(
    ("text", "rules", "count", "error", "words"),
    [
        ("a -- b", "cpdag", 5, ReasonerError, "no direction"),
        ("a -> b; b [beta=0.5]", None, 5, ReasonerError, "set on the node b"),
        ("a -> b [beta=big]", None, 5, ReasonerError, "not a number"),
        ("a -> b -> a [beta=1.5]", "cyclic", 5, ReasonerError, "never settles"),
        ("a -> b; P(a) = 0.5", None, 5, ReasonerError, "'b' has no probability table"),
        ("a; s [selected]; P(a) = 0.5; P(s) = 0", None, 5, LimitError, "under one row in 1,000"),
        ("a -> b", None, 10**10, LimitError, "cells"),
        ("a -> b", None, -1, ReasonerError, "cannot be -1"),
    ],
)
def test_bad_requests(text, rules, count, error, words):
    with pytest.raises(error, match=words):
        reasoner.parse(text, rules).sample(count)
