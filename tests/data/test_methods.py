"""Each statistical test, against an independent calculation or against its own promise under independence."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import reasoner
from reasoner.data.testing import holm

CHAIN = reasoner.parse("x -> z -> y")
APART = reasoner.parse("x; y")


def only_test(model, data, **options):
    (test,) = model.check(data, **options)
    return test


@pytest.mark.parametrize("seed", range(5))
def test_linear_is_the_correlation_of_least_squares_residuals(seed):
    chance = np.random.default_rng(seed)
    x, y, a, b = chance.normal(size=(4, 4)) @ chance.normal(size=(4, 60)) * [[1e-6], [1], [1e7], [1]] + 50
    test = only_test(reasoner.parse("a -> b; {a, b} -> {x, y}"), {"x": x, "y": y, "a": a, "b": b}, method="linear")
    design = np.column_stack([np.ones(60), a / 1e7, b])
    expected = stats.pearsonr(*(v - design @ np.linalg.lstsq(design, v, rcond=None)[0] for v in (x - 50, y)))[0]
    z, error = np.arctanh(expected), (60 - 2 - 3) ** -0.5
    assert (test.effect, test.p) == pytest.approx((expected, 2 * stats.norm.sf(abs(z) / error)), rel=1e-5)
    assert test.interval == pytest.approx(np.tanh(stats.norm.interval(0.95, z, error)), rel=1e-5)


@pytest.mark.parametrize(("seed", "levels"), [(0, 2), (1, 3), (2, 6), (3, 30)])
def test_chi_square_is_scipys_summed_over_strata(seed, levels):
    frame = pd.DataFrame(np.random.default_rng(seed).integers(levels, size=(150, 3)), columns=list("xyz"))
    parts = [stats.chi2_contingency(pd.crosstab(one.x, one.y), correction=False) for _, one in frame.groupby("z")]
    statistic, freedom = sum(part.statistic for part in parts), sum(part.dof for part in parts)
    test = only_test(CHAIN, frame, method="chi-square")
    assert (test.statistic, test.degrees_of_freedom) == pytest.approx((statistic, freedom))
    assert test.p == pytest.approx(stats.chi2.sf(statistic, freedom))


def test_the_degrees_of_freedom_of_g_are_its_mean_over_all_permutations():
    def g(x, y):
        table = stats.contingency.crosstab(x, y).count
        return stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic

    x, y = list("aabbbc"), list("pppqqr")
    test = only_test(APART, {"x": x, "y": y})
    assert test.statistic == pytest.approx(g(x, y))
    assert test.degrees_of_freedom == pytest.approx(np.mean([g(x, order) for order in set(permutations(y))]))


def test_with_many_rows_g_has_the_textbook_degrees_of_freedom():
    data = dict(zip("xyz", np.random.default_rng(0).integers(3, size=(3, 300_000)), strict=True))
    assert only_test(CHAIN, data).degrees_of_freedom == pytest.approx(2 * 2 * 3, abs=0.01)


def test_one_coincidence_of_two_rare_levels_is_not_taken_for_more_than_it_is():
    rare = ["rare"] + ["common"] * 999
    assert 0.1 / 1000 < only_test(APART, {"x": rare, "y": rare}).p < 10 / 1000


def test_rare_levels_that_never_meet_raise_no_alarm():
    x, y = np.zeros((2, 4000), int)
    x[:100], y[100:200] = 1, 1  # They would meet 2.5 times on average, and not at all one time in twelve.
    assert only_test(CHAIN, {"x": x, "y": y, "z": np.random.default_rng(0).normal(size=4000)}).p > 0.05


@pytest.mark.parametrize(
    "shape",
    [np.square, np.abs, np.exp, lambda z: np.sin(2 * z), lambda z: z > 0.3],
    ids=["square", "abs", "exp", "sine", "step"],
)
def test_a_curved_common_cause_fools_only_the_linear_method(shape):
    z, x, y = np.random.default_rng(1).normal(size=(3, 2000))
    data = {"z": z, "x": x + 2 * shape(z), "y": y + 2 * shape(z)}
    assert CHAIN.check(data).consistent and not CHAIN.check(data, "linear").consistent


def test_causes_that_multiply_raise_no_alarm():
    a, b, x, y = np.random.default_rng(2).normal(size=(4, 3000))
    data = {"a": a, "b": b, "x": x + a * b, "y": y + a * b}
    assert reasoner.parse("a -> b; {a, b} -> {x, y}").check(data).consistent


def test_a_dependence_with_no_straight_part_is_found():
    x = np.linspace(-2, 2, 400)
    data = {"x": x, "y": x**2 + np.random.default_rng(3).normal(size=400)}
    assert only_test(APART, data).effect > 0.5 and not APART.check(data) and APART.check(data, "linear")


def test_one_wild_value_hides_nothing():
    x, noise = np.random.default_rng(4).normal(size=(2, 300))
    y = np.append(1e9, (x + noise)[1:])
    assert only_test(APART, {"x": x, "y": y}).effect == pytest.approx(0.7, abs=0.1)


def test_p_values_are_uniform_and_intervals_cover_the_effect():
    chance, p_values, covered = np.random.default_rng(5), [], 0
    for _ in range(200):
        z, x, y = chance.normal(size=(3, 400))
        p_values.append(only_test(CHAIN, {"z": z, "x": x + z, "y": y + z}).p)
        low, high = only_test(CHAIN, {"z": z, "x": x + z, "y": 0.6 * x + 0.8 * y + z}).interval
        covered += low < 0.6 < high
    assert stats.kstest(p_values, "uniform").statistic < 0.15 and 180 <= covered <= 199


def test_cramers_v_of_a_two_by_two_table_is_near_its_correlation():
    chance = np.random.default_rng(6)
    x = chance.integers(2, size=20_000)
    test = only_test(APART, {"x": x, "y": x ^ (chance.random(20_000) < 0.4)})
    assert test.method == "G" and test.interval[0] < 0.2 < test.interval[1] < test.interval[0] + 0.04


@pytest.mark.parametrize("method", ["auto", "linear"])
def test_a_variable_that_the_given_ones_fix_leaves_nothing_to_test(method):
    z, y = np.random.default_rng(7).normal(size=(2, 100))
    test = only_test(CHAIN, {"z": z, "x": 2 * z + 1, "y": y + z}, method=method)
    assert np.isnan(test.effect) and (test.p, test.rejected, test.too_few_rows) == (1, False, True)


@pytest.mark.parametrize("method", ["auto", "linear"])
def test_two_copies_of_a_column_are_dependent(method):
    x = np.random.default_rng(8).normal(size=100)
    test = only_test(APART, {"x": x, "y": -x}, method=method)
    assert test.rejected and test.effect == pytest.approx(-1) and test.interval[1] < -0.99


def test_holm_by_hand():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_a_regression_fitted_on_a_part_of_the_rows_gives_nearly_the_same_test(monkeypatch):
    z, x, y = np.random.default_rng(9).normal(size=(3, 120_000))
    data = {"z": np.where(z < 3, z, np.nan), "x": x + z**2, "y": y + 0.01 * x + np.abs(z)}
    on_a_part = only_test(CHAIN, data)
    monkeypatch.setattr("reasoner.data.methods.features._ALWAYS_FITTED_ROWS", 10**6)
    assert 0 < abs(on_a_part.effect - only_test(CHAIN, data).effect) < 0.001 < on_a_part.effect


def test_a_threshold_on_two_variables_raises_no_alarm():
    model, alarms = reasoner.parse("a -> b; {a, b} -> {x, y}"), 0
    for seed in range(8):
        a, b, x, y = np.random.default_rng(seed).normal(size=(4, 4000))
        is_high = (a > 0.5) | (b > 0.5)
        alarms += not model.check({"a": a, "b": b, "x": x + 3 * is_high, "y": y + 3 * is_high})
    assert alarms <= 1


def test_rows_that_are_sorted_hide_nothing():
    chance = np.random.default_rng(10)
    x, noise = chance.normal(size=(2, 600))
    frame = pd.DataFrame({"z": chance.integers(12, size=600), "x": x, "y": 0.4 * x + noise})
    assert not CHAIN.check(frame.sort_values("y"))


def test_a_trend_between_scales_is_found_in_few_rows():
    model, found = reasoner.parse("a -> b; {a, b} -> {x, y}"), {0: 0, 0.4: 0}
    for seed in range(40):
        for slope in found:
            noise = np.random.default_rng(seed).normal(size=(4, 200))
            a, b, x = (np.digitize(part, [-1.5, -0.5, 0.5, 1.5]) for part in noise[:3])
            y = np.digitize(noise[3] + slope * (x - 2), [-1.5, -0.5, 0.5, 1.5])
            found[slope] += not model.check({"a": a, "b": b, "x": x, "y": y})
    assert found[0] <= 4 and found[0.4] >= 36
