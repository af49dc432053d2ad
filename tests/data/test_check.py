"""`check`: its statements, its report, its suggestions and its command."""

import csv
import io
import json
import math
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import reasoner
from benchmarks import simulation
from reasoner import Job, LimitError, Model, ReasonerError, Stopped
from tests.support import SHARED, in_new_process, random_graph

TRUTH = reasoner.parse("a -> b -> c -> d [beta=0.45]; a -> e -> d [beta=0.45]")
DATA = TRUTH.sample(1500, seed=1)
WRONG = TRUTH.edit(remove=[("b", "c")])


def statements(report):
    return {(test.x, test.y, test.given) for test in report}


@pytest.fixture
def files(write):
    return write("wrong.dsep", WRONG.text()), write("rows.csv", DATA.to_csv(index=False))


@pytest.mark.parametrize("seed", range(12))
def test_the_minimal_implications_are_tested_with_hidden_nodes_too(seed):
    model = random_graph(seed, 7, bidirected=0.08, hidden=0.3).model()
    report = model.check(model.sample(1000, seed), alpha=0.002)
    assert statements(report) == set(model.independencies(minimal=True)) and report.consistent


def test_the_models_own_rules_choose_the_statements():
    text = "a -> b -> c -> d -> e -> b"
    data = reasoner.parse(text, rules="cyclic").sample(300, seed=1)
    tested = [statements(reasoner.parse(text, rules=rules).check(data)) for rules in ("cyclic", "sigma")]
    assert tested[0] - tested[1] >= {("b", "d", frozenset("ce"))} and not tested[1]
    assert statements(TRUTH.cpdag().check(DATA)) == statements(TRUTH.check(DATA))
    with pytest.raises(ReasonerError, match="not symmetric"):
        reasoner.parse("a -> b", rules="delta").check(DATA)


def test_the_basis_is_shipleys():
    report, graph = TRUTH.check(DATA, basis=True), nx.DiGraph([(a, b) for a, _, b in TRUTH.edges])
    apart = [pair for pair in combinations(TRUTH.nodes, 2) if not graph.to_undirected().has_edge(*pair)]
    assert statements(report) == {(x, y, frozenset([*graph.pred[x], *graph.pred[y]])) for x, y in apart}
    c, p = stats.combine_pvalues([test.p for test in report])
    assert report.global_test == pytest.approx((c, 2 * len(apart), p)) and "Shipley" in str(report)


def test_with_a_latent_node_the_basis_keeps_each_pair_that_can_be_separated():
    model = reasoner.parse("a -> b -> u -> c; u -> d; u [latent]")
    report = model.check(model.sample(300, seed=1), basis=True)
    assert statements(report) == {("a", "c", frozenset("b")), ("a", "d", frozenset("b"))}
    assert report.global_test is None and "left out" in str(report)


def test_max_given_bounds_the_sets():
    assert {len(test.given) for test in TRUTH.check(DATA, max_given=1)} == {1}
    assert "at most 0 nodes given" in TRUTH.check(DATA, max_given=0).verdict


def test_each_test_uses_the_rows_that_are_complete_for_it():
    gaps = DATA.mask(np.random.default_rng(1).random(DATA.shape) < [0, 0.1, 0.2, 0, 0.3])
    for test in TRUTH.check(gaps, "linear"):
        complete = gaps.dropna(subset=[test.x, test.y, *test.given])
        (same,) = (
            one for one in TRUTH.check(complete.fillna(0.5), "linear") if statements([one]) == statements([test])
        )
        assert (test.n, test.p) == (len(complete), pytest.approx(same.p))


def test_the_report_leads_with_the_verdict_and_the_worst():
    report = WRONG.check(DATA)
    p_values = [test.p for test in report]
    assert not report.consistent and str(report).startswith("The data contradict the model")
    assert p_values == sorted(p_values) and {next(iter(report)).x, next(iter(report)).y} == {"b", "c"}
    assert [test.rejected for test in report] == [test.adjusted_p <= 0.05 for test in report]
    assert report.to_frame().p.tolist() == p_values and report.columns == dict.fromkeys("abcde", "numbers")
    assert "does not prove" in str(TRUTH.check(DATA))


def test_it_says_when_there_is_nothing_to_go_on():
    nothing = reasoner.parse("a -> b").check(DATA)
    assert nothing.consistent and "nothing to test" in nothing.verdict and nothing.to_frame().empty
    assert "no test has enough rows" in TRUTH.check(DATA[:12]).verdict
    assert "too few rows to mean anything" in str(TRUTH.check(DATA.assign(e=DATA.e[:15])))
    never_together = {"a": [1.5, 2.5, 3.5, None, None, None], "b": [None, None, None, 1.5, 2.5, 3.5]}
    assert [(test.n, test.p) for test in reasoner.parse("a; b").check(never_together)] == [(0, 1)]


@pytest.mark.parametrize("seed", range(6))
def test_suggestions_agree_with_trying_every_edit(seed):
    sketch = random_graph(seed, 6, density=0.5)
    model = sketch._replace(edges=sketch.edges[2:]).model()
    report = model.check(sketch.model().sample(2000, seed))
    edits = [((a, "->", b), [(b, a)] if (b, "->", a) in model.edges else []) for a, b in permutations(model.nodes, 2)]
    expected = {}
    for edge, removed in edits + [((a, "<->", b), []) for a, b in combinations(model.nodes, 2)]:
        graph = model.edit(add=[edge], remove=removed).to_networkx()
        if nx.is_directed_acyclic_graph(graph):
            expected[edge] = sum(t.rejected and not nx.is_d_separator(graph, t.x, t.y, set(t.given)) for t in report)
    found = {suggestion.edge: suggestion.resolves for suggestion in report.suggestions}
    assert found == {edge: count for edge, count in expected.items() if count} and found
    assert list(found.values()) == sorted(found.values(), reverse=True)


@pytest.mark.parametrize(
    ("truth", "drawn", "best"),
    [
        ("a -> b -> c -> d", "a -> b; c -> d", (("b", "->", "c"), "add")),
        ("a -> c <- b", "a -> c -> b", (("b", "->", "c"), "reverse")),
        ("a -> b <-> c <- d", "a -> b; c <- d", (("b", "<->", "c"), "add")),
    ],
)
def test_the_true_edit_comes_first(truth, drawn, best):
    report = reasoner.parse(drawn).check(reasoner.parse(truth).sample(4000, seed=3))
    first = report.suggestions[0]
    assert (first.edge, first.action, first.remaining) == (*best, 0) and "the best edit" in report.draw()


def test_a_suggestion_keeps_to_the_class_that_the_rules_accept():
    data = reasoner.parse("a -> b -> c <- a").sample(2000, seed=1)
    for rules in ("mag", "cpdag", "moral"):
        model = reasoner.parse("a -> b -> c", rules=rules) if rules != "cpdag" else reasoner.parse("a -- b -- c", rules)
        suggestions = model.check(data).suggestions
        assert suggestions
        for edge, _, action, _ in suggestions:
            model.edit(add=[edge], remove=[edge[::-1]] if action == "reverse" else []).validate()


@pytest.mark.parametrize("kind", simulation.KINDS)
def test_calibration(kind):
    runs = [simulation.trial(kind, rows, seed) for rows in (300, 1500) for seed in range(12)]
    found = [run for run in runs if run.finds_the_fault]
    assert sum(run.false_alarm for run in runs) <= 3 and len(found) >= 0.7 * len(runs)
    assert sum(run.names_the_edge for run in found) >= 0.8 * len(found)


def test_workers_and_threads_change_nothing(files, monkeypatch):
    expected = WRONG.check(DATA).to_frame()
    monkeypatch.setattr("reasoner.data.testing._BYTES_WORTH_COPYING", 0)
    pd.testing.assert_frame_equal(WRONG.check(DATA).to_frame(), expected)
    with ThreadPoolExecutor(2) as pool:
        pd.testing.assert_frame_equal(WRONG.check(DATA, executor=pool).to_frame(), expected)
    alone, shared = (in_new_process("check", *files, "--csv", "--jobs", jobs) for jobs in (1, 2))
    assert alone == shared and alone.status == 1


def test_a_job_watches_and_bounds_a_check(files):
    steps = []
    with Job(progress=steps.append, limit=2):
        assert "The worst 2 of" in str(WRONG.check(files[1]))
    assert {"reading", "testing:", "looking"} <= {step.split()[0] for step in steps}
    with Job(folders=["examples"]), pytest.raises(ReasonerError, match="outside the folders"):
        WRONG.check(files[1])
    with Job(timeout=1e-9), pytest.raises(Stopped):
        WRONG.check(DATA)


def test_too_many_implications_are_refused_before_the_data_are_read(monkeypatch):
    with pytest.raises(LimitError, match=r"(?s)--max-given.*--basis"):
        Model([(number, number + 1) for number in range(200)]).check("absent.csv")
    monkeypatch.setattr("reasoner.limits.CHECKED_STATEMENTS", 3)
    with pytest.raises(LimitError, match="more than 3 implications"):
        TRUTH.check("absent.csv")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"method": "pearson"}, "unknown method"),
        ({"alpha": 5}, "between 0 and 1"),
        ({"basis": True, "max_given": 1}, "no bound"),
        ({"categorical": "zz"}, "unknown node"),
        ({"categorical": "a", "method": "linear"}, "both as numbers and as categories"),
    ],
)
def test_bad_settings(options, words):
    with pytest.raises(ReasonerError, match=words):
        TRUTH.check(DATA, **options)


def test_the_command(cli, files, write, tmp_path):
    assert cli("check", write("true.dsep", TRUTH.text()), files[1]).status == 0
    status, out, _ = cli("check", *files, "--draw", tmp_path / "edit.dot")
    assert status == 1 and "add b -> c" in out and "penwidth" in (tmp_path / "edit.dot").read_text()
    report = json.loads(cli("check", *files, "--json").out, parse_constant=pytest.fail)
    rows = list(csv.DictReader(io.StringIO(cli("check", *files, "--csv").out)))
    assert [float(row["p"]) for row in rows] == [test["p"] for test in report["tests"]]
    assert report["kind"] == "check" and report["suggestions"][0]["edge"] == ["b", "->", "c"]
    assert cli("check", *files, "--draw", files[1]).status == 2 and files[1].read_text().startswith("a,b")
    piped = in_new_process("check", files[0], "-", input=DATA.to_csv())
    assert (piped.status, piped.out) == (1, out)


def test_text_stays_text():
    name, level = "=1+<b>$x$", "<script>\x1b[31m"
    report = Model(nodes=[name, "y"]).check({name: [level, "b"] * 30, "y": list("aab") * 20})
    html = report._repr_html_()
    assert "<script>" not in html and "<b>" not in html and "&lt;script&gt;" in html and "\x1b" not in str(report)
    assert "".join(report.csv_pieces()).splitlines()[1].startswith("'=1+")


@pytest.mark.peers
def test_the_plot_has_each_effect_and_interval(tmp_path):
    report = Model([("$a^", "b")], nodes="c").check(DATA.rename(columns={"a": "$a^"}))
    axes = report.plot().axes[0]
    drawn = sorted(tuple(segment[:, 0]) for segment in axes.collections[0].get_segments())
    assert drawn == sorted(test.interval for test in report)
    report.save_plot(tmp_path / "effects.svg")
    assert "$a^" in (tmp_path / "effects.svg").read_text()


@pytest.mark.shared
@pytest.mark.parametrize("name", ["WaffleDivorce.csv", "adult.csv.gz", "brca.txt", "milk.csv", "protein_signal.csv.gz"])
def test_real_tables_give_dagittys_p_values(name):
    path = SHARED / "corpus" / "data" / name
    stem = path.with_name(name.partition(".")[0])
    model, expected = reasoner.load(f"{stem}.dsep"), json.loads(stem.with_suffix(".expected.json").read_text())
    method = "chi-square" if expected["reader"].endswith("chisq") else "linear"
    # dagitty was given only the rows that are complete in every column.
    data = pd.read_csv(path, sep=" ").dropna() if name == "brca.txt" else path
    tests = {(frozenset((test.x, test.y)), test.given): test for test in model.check(data, method)}
    assert len(tests) == len(expected["tests"])
    for theirs in expected["tests"]:
        ours = tests[frozenset((theirs["x"], theirs["y"])), frozenset(theirs["given"])]
        assert ours.n == expected["rows"] and math.isclose(ours.p, theirs["p.value"], rel_tol=1e-6, abs_tol=1e-300)
        assert method != "linear" or ours.effect == pytest.approx(theirs["estimate"])


def test_a_picture_of_the_report_does_not_replace_the_model(write):
    path = write("model.dot", "digraph { a -> b /* mine */ }")
    with pytest.raises(ReasonerError, match="read from this file"):
        reasoner.load(path).check(DATA).save_picture(path)
    assert "mine" in path.read_text()


def test_a_u_shape_is_named_and_a_rejection_shows_the_effect_that_caused_it():
    reports = []
    for seed in range(60):
        x, noise = np.random.default_rng(seed).normal(size=(2, 500))
        reports.append(reasoner.parse("x; y").check({"x": x, "y": noise + 0.08 * x**2}))
    rejected = [(report, test) for report in reports for test in report if test.rejected]
    assert all(not test.interval[0] < 0 < test.interval[1] for _, test in rejected)
    assert {"U = " in str(report) for report, test in rejected if test.method == "U-shape"} == {True}


def test_a_selected_nodes_column_must_not_vary():
    model = reasoner.parse("a -> s <- b; c; s [selected]")
    assert list(model.check(DATA.assign(s=1))) == list(model.check(DATA))
    with pytest.raises(ReasonerError, match="'s' is selected"):
        model.check(DATA.assign(s=DATA.index % 2))


@pytest.mark.parametrize(("option", "name"), [("--draw", "rows.tex"), ("--plot", "rows.svg")])
def test_a_picture_does_not_replace_the_data(option, name, cli, files, write):
    data = write(name, DATA.to_csv())
    status, _, error = cli("check", files[0], data, option, data)
    assert status == 2 and "being checked" in error and data.read_text() == DATA.to_csv()
