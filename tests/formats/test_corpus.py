"""Real networks and model files from ../shared, each against what its own tool reads."""

import html
import json
import re
from operator import itemgetter

import pytest

import reasoner
from tests.support import NETWORKS, SHARED, shared_cases, unordered

pytestmark = pytest.mark.shared


def named(values, name):
    return [pytest.param(value, id=name(value)) for value in values]


def model_files():
    files = [*SHARED.glob("corpus/dagitty/*"), *SHARED.glob("corpus/formats/*/*")]
    return sorted(path for path in files if path.suffix != ".json")


def test_the_corpus_is_there():
    assert len(model_files()) > 80 and shared_cases("counts")


@pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")
@pytest.mark.parametrize("path", named(model_files(), lambda path: f"{path.parent.name}/{path.name}"))
def test_reads_as_expected(path, tmp_path):
    recorded = path.with_suffix(".expected.json").read_text(encoding="utf-8")
    # The recorded reader left yEd's HTML labels as they were.
    expected = json.loads(re.sub(r"<html>\\n(.*?)\\n</html>", lambda label: html.unescape(label[1]), recorded))
    labels = {} if "intended" in expected else expected.get("labels", {})
    expected |= expected.get("intended", {})
    edges = [
        (a, arrow, b)
        for key, arrow in (("directed", "->"), ("bidirected", "<->"), ("undirected", "--"))
        for a, b in expected.get(key, [])
    ]
    edges += [(a, arrow.replace("o", "@"), b) for a, arrow, b in expected.get("other", [])]
    model = reasoner.load(path)
    assert set(model.nodes) == {labels.get(node, node) for node in expected["nodes"]}
    assert unordered(model.edges) == unordered((labels.get(a, a), arrow, labels.get(b, b)) for a, arrow, b in edges)
    for role in ("latent", "selected", "exposure", "outcome", "adjusted"):
        assert {node for node in model.nodes if role in model.attributes(node)} == set(expected.get(role, []))
    for ending in ("dsep", "dot", "graphml"):
        model.save(tmp_path / f"m.{ending}")
        back = reasoner.load(tmp_path / f"m.{ending}")
        assert (back.nodes, back.edges, back.latent, back.rules) == (
            model.nodes,
            model.edges,
            model.latent,
            model.rules,
        )


@pytest.mark.parametrize("path", named(sorted(NETWORKS.glob("*.bif*")), lambda path: path.name))
def test_bif_networks_equal_their_edge_lists(path):
    model, listed = reasoner.load(path), reasoner.load(NETWORKS / f"{path.name.split('.')[0]}.csv")
    assert (set(model.nodes), set(model.edges)) == (set(listed.nodes), set(listed.edges))


@pytest.mark.parametrize("case", named(shared_cases("counts"), itemgetter("network")))
def test_counts(case):
    model = reasoner.load(NETWORKS / f"{case['network']}.csv")
    assert (model.count_independencies(), model.count_independencies(minimal=True)) == (
        case["all"],
        case["minimal"],
    )


@pytest.mark.parametrize("network", ["andes", "munin"])
@pytest.mark.parametrize("options", [[], ["--minimal"], ["--max-given", 1], ["--max-given", 3]], ids=str)
def test_large_networks_list_their_first_lines(network, options, cli):
    path = NETWORKS / f"{network}.csv"
    model, lines = reasoner.load(path), cli("list", path, "--limit", 50, *options).out.splitlines()
    assert len(set(lines)) == 50 and all(model.ask(line).separated for line in lines)


@pytest.mark.parametrize("case", named(shared_cases("reported"), itemgetter("fault")))
def test_faults_reported_against_other_tools(case):
    model = reasoner.Model(case["edges"] + [(a, "<->", b) for a, b in case.get("bidirected", [])])
    question, answer = case["question"], case["answer"]
    ask = {
        "separated": lambda: model.separated(question["x"], question["y"], question["z"]),
        "all_pairwise_independencies": lambda: sorted(
            [*sorted((x, y)), sorted(z)] for x, y, z in model.independencies()
        ),
        "count_minimal_independencies": lambda: model.count_independencies(minimal=True),
        "minimal_separators": lambda: model.separators(question["x"], question["y"]),
        "markov_equivalent": lambda: model.equivalent(question["other_edges"]),
    }[question["type"]]
    if isinstance(answer, str):
        with pytest.raises(
            reasoner.ReasonerError,
            match="disjoint" if "disjoint" in answer else answer.removeprefix("error: "),
        ):
            ask()
    else:
        assert ask() == answer


# Texts that dagitty reads, and reads wrongly: these must be refused, or read as their authors meant.
REFUSED = {
    *(
        "",
        "dag{}",
        "dagfoo{a->b}",
        'dag{""->c}',
        "A 1\nB 1\n\nA C",
        "dag{a---b}",
        "dag{a<--b}",
        "dag{a o-> b}",
    ),
    *(
        "dag{blood pressure->stroke}",
        "dag{blood-pressure->stroke}",
        "dag{COVID-19->death}",
        "dag{edge[color=red] a->b}",
    ),
    *("dag{subgraph s {a b}->c}", "dag{subgraph {a b}->c}", "dag{a->b[latent]}", "dag{a->b[dir=both]}"),
    *("dag{a[latent=false] b[latent=0]}", "dag{a[l] b[u] c[unobserved] d[latent] e[Latent]}"),
}
MENDED = {
    *(
        "admg{a->b}",
        "cpdag{a--b}",
        "strict dag{a->b}",
        "strict digraph{a->b}",
        'dag "my g" {a->b}',
        "dag my.g {a->b}",
    ),
    *("a--b", "a@-@b", "a b", "dag{a->b};"),
}


@pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")
@pytest.mark.parametrize(
    "case", named([case for case in shared_cases("dagitty_syntax") if "error" not in case], itemgetter("input"))
)
def test_dagitty_syntax(case):
    text = case["input"]
    if text in REFUSED:
        with pytest.raises(reasoner.ReasonerError):
            reasoner.parse(text, format="dagitty")
        return
    model = reasoner.parse(text, format="dagitty")
    assert set(model.nodes) == ({"a", "b"} if text in MENDED else {"a"} if text == "a" else set(case["nodes"]))
    if case.get("edges"):
        assert unordered(model.edges) == unordered(case["edges"])
    assert model.latent == set(case.get("latent", []))
