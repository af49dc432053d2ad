import random
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

import reasoner
from reasoner import LimitError, ReasonerError, limits
from reasoner.questions.probability import bucket_tree, elimination_order, network
from tests import oracles
from tests.support import EXAMPLES, cases, random_graph, random_questions


def random_network(seed, zeros=0.0):
    """A sketch, its model with random tables, and the full joint table."""
    sketch, chance = random_graph(seed), np.random.default_rng(seed)
    sizes = {node: int(chance.integers(2, 4)) for node in sketch.nodes}
    lines, joint = [sketch.text()], np.ones(list(sizes.values()))
    for node in sketch.nodes:
        parents = list(oracles.directed(sketch).predecessors(node))
        lines.append(f"{node} in {{{', '.join(map(str, range(sizes[node])))}}}")
        for states in product(*(range(sizes[parent]) for parent in parents)):
            row = (
                chance.dirichlet(np.ones(sizes[node]))
                if chance.random() >= zeros
                else np.eye(sizes[node])[chance.integers(sizes[node])]
            )
            condition = ", ".join(f"{parent} = {state}" for parent, state in zip(parents, states, strict=True))
            lines.append(f"P({node} | {{{condition}}}) = {', '.join(map(repr, row.tolist()))}")
            for state, value in enumerate(row):
                fixed = dict(zip(parents, states, strict=True)) | {node: state}
                joint[tuple(fixed.get(other, slice(None)) for other in sketch.nodes)] *= value
    return sketch, reasoner.parse("\n".join(lines)), joint


def weighted(sketch, joint, weights, kept):
    operands = [part for node, values in weights.items() for part in (values, [sketch.nodes.index(node)])]
    return np.einsum(joint, range(joint.ndim), *operands, [sketch.nodes.index(node) for node in kept])


@pytest.mark.parametrize(("model", "question", "answer"), cases("certainty"))
def test_textbook_numbers(model, question, answer):
    (posterior,) = reasoner.parse(model).ask(question).probabilities.values()
    assert posterior["true"] == pytest.approx(float(answer), abs=1e-6)


def random_evidence(sketch, joint, seed):
    """States, likelihoods, and both as weights on the joint table."""
    chance, sizes = random.Random(seed), dict(zip(sketch.nodes, joint.shape, strict=True))
    for _, _, given, soft in random_questions(sketch, 6):
        hard = {node: chance.randrange(sizes[node]) for node in given}
        ratios = {node: [chance.randrange(3) for _ in range(sizes[node] - 1)] + [1] for node in soft}
        yield hard, ratios, {node: np.eye(sizes[node])[state] for node, state in hard.items()} | ratios


def treat_as_large(monkeypatch):
    monkeypatch.setattr(bucket_tree, "_without_underflow", in_logarithms)
    monkeypatch.setattr(elimination_order, "_CELLS_PER_CHOICE", 0)
    monkeypatch.setattr(bucket_tree, "_SMALL_TABLE", 0)


def in_logarithms(work):
    with np.errstate(divide="ignore"):
        return work(bucket_tree._LOGARITHMS)


@pytest.mark.parametrize("method", ["plain", "logarithms"])
@pytest.mark.parametrize("seed", range(20))
def test_posteriors_equal_the_joint_table(seed, method, monkeypatch):
    if method == "logarithms":
        treat_as_large(monkeypatch)
    sketch, model, joint = random_network(seed, zeros=0.6 * (seed % 2))
    for hard, ratios, weights in random_evidence(sketch, joint, seed):
        for node in sketch.nodes:
            expected = weighted(sketch, joint, weights, [node])
            if expected.any():
                assert list(model.probability(node, hard, ratios).values()) == pytest.approx(expected / expected.sum())
            else:
                with pytest.raises(ReasonerError, match="probability zero"):
                    model.probability(node, hard, ratios)


@pytest.mark.parametrize("method", ["plain", "logarithms", "node by node"])
@pytest.mark.parametrize("seed", range(20))
def test_beliefs_equal_the_joint_table(seed, method, monkeypatch):
    if method == "logarithms":
        treat_as_large(monkeypatch)
    if method == "node by node":
        monkeypatch.setattr(network, "_TREE_SHARE", 0)
    sketch, model, joint = random_network(seed, zeros=0.6 * (seed % 2))
    dag = oracles.directed(sketch)
    for hard, ratios, weights in random_evidence(sketch, joint, seed):
        findings = [f"{node} = {state}" for node, state in hard.items()]
        findings += [f"~{node} = {':'.join(map(str, ratio))}" for node, ratio in ratios.items()]
        question = f"beliefs | {{{', '.join(findings)}}}"
        if not weighted(sketch, joint, weights, []):
            with pytest.raises(ReasonerError, match="probability zero"):
                model.ask(question)
            continue
        for belief in model.ask(question).json()["beliefs"]:
            node = belief["node"]
            for key, evidence in [("prior", {}), ("posterior", weights)]:
                expected = weighted(sketch, joint, evidence, [node])
                assert list(belief[key].values()) == pytest.approx(expected / expected.sum())
            is_separated = bool(weights) and node not in weights and nx.is_d_separator(dag, node, set(weights), set())
            assert (belief["change"] == "out of reach") == is_separated


@pytest.mark.parametrize("seed", range(15))
def test_separated_is_independent_and_connected_is_dependent(seed):
    sketch, model, joint = random_network(seed)
    for (x,), (y,), given, soft in random_questions(sketch, 10, sets=False):
        ratios = {node: np.arange(1.0, 1 + joint.shape[sketch.nodes.index(node)]) for node in soft}
        table = weighted(sketch, joint, ratios, [x, y, *given])
        table = table / table.sum(axis=(0, 1))
        gap = np.abs(table - table.sum(axis=0, keepdims=True) * table.sum(axis=1, keepdims=True)).max()
        assert (gap < 1e-12) == model.separated(x, y, given, soft)


def test_a_thousand_observations_do_not_underflow():
    rows = "".join(f"h -> o{i}; P(o{i} | h) = 0.999; P(o{i} | not h) = 0.001\n" for i in range(1001))
    model = reasoner.parse("P(h) = 0.5\n" + rows)
    assert model.probability("h", {f"o{i}": i < 501 for i in range(1001)})["true"] == pytest.approx(0.999)
    findings = ", ".join(f"o{i} = {str(i < 500).lower()}" for i in range(999))
    beliefs = model.ask(f"beliefs | {findings}").probabilities
    assert beliefs["h"]["true"] == pytest.approx(0.999)
    assert beliefs["o1000"]["true"] == pytest.approx(0.999**2 + 0.001**2)


def test_a_state_that_the_first_findings_all_but_rule_out_can_come_back():
    copies = "".join(f"h{i} -> h{i + 1}; P(h{i + 1} | h{i}) = 1; P(h{i + 1} | not h{i}) = 0\n" for i in range(5))
    ratios = ", ".join(f"~h{i} = {'1e-200:1' if i < 3 else '1:1e-200'}" for i in range(6))
    beliefs = reasoner.parse("P(h0) = 0.3\n" + copies).ask(f"beliefs | {ratios}").probabilities
    assert [chances["true"] for chances in beliefs.values()] == pytest.approx([0.3] * 6)


def common_children(roots):
    """A child of each pair of roots. Together they join all the roots, and each alone joins two."""
    lines = [f"P(r{root}) = 0.5" for root in range(roots)]
    for a, b in combinations(range(roots), 2):
        lines.append(f"{{r{a}, r{b}}} -> c{a}_{b}")
        for first, second in product(["", "not "], repeat=2):
            lines.append(f"P(c{a}_{b} | {first}r{a}, {second}r{b}) = {0.1 if first or second else 0.9}")
    return reasoner.parse("\n".join(lines))


def test_beliefs_are_given_where_one_tree_would_be_too_large(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 32)
    beliefs = common_children(7).ask("beliefs | c0_1").probabilities
    assert beliefs["r0"]["true"] == pytest.approx(5 / 6)
    assert beliefs["c0_2"]["true"] == pytest.approx(0.1 + 0.8 * 5 / 12)


def test_beliefs_that_need_too_large_a_table_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 32)
    with pytest.raises(LimitError, match="128 cells"):
        common_children(7).ask("beliefs | " + ", ".join(f"c{a}_{b}" for a, b in combinations(range(7), 2)))


def test_beliefs_report_progress_and_can_be_cancelled():
    job = reasoner.Job(progress=lambda doing: doing.startswith("beliefs") and job.cancel())
    with job, pytest.raises(reasoner.Stopped):
        common_children(3).ask("beliefs")


def test_a_node_with_one_state_is_certain():
    model = reasoner.parse("k in {on}; k -> b; P(k) = 1; P(b | k = on) = 0.2")
    assert model.ask("beliefs | b").probabilities == {"k": {"on": 1}, "b": {"true": 1, "false": 0}}
    assert model.probability("b", {"k": "on"})["true"] == pytest.approx(0.2)


def bif(rows):
    variables = "".join(f"variable {name} {{ type discrete [2] {{ y, n }}; }}\n" for name in "ab")
    text = f"{variables}probability (a) {{ table 0.5, 0.5; }}\nprobability (b | a) {{\n{rows} }}"
    return reasoner.parse(text, format="bif")


@pytest.mark.parametrize(
    "rows", ["(n) 0.4, 0.6; (y) 0.2, 0.8;", '("y") 0.2 0.8; (n) 0.4 0.6', "(y) 0.2, 0.8; default 0.4, 0.6;"]
)
def test_rows_of_bif_may_be_written_in_any_order_and_way(rows):
    assert bif(rows).probability("b", {"a": "n"})["y"] == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("(n) 0.4, 0.5;", ":6:1: .* sums to 0.9"),
        ("(n) 1.5, -0.5;", ":6:1: .* not a chance"),
        ("(n) nan, 1;", ":6:1: .* not a chance"),
        ("(n) 1;", ":6:1: .* 1 number for 2 states"),
        ("(y) 0.4, 0.6;", ":6:1: .* is repeated"),
        ("(m) 0.4, 0.6;", ":6:1: .* no state 'm'"),
        ("(n) 0.4, x;", "not a number"),
        ("(n) 0.4, 0.6; stray;", "not a row"),
        ("", "is missing"),
    ],
)
def test_a_faulty_row_of_bif_is_pointed_at(row, message):
    with pytest.raises(ReasonerError, match=message):
        bif(f"(y) 0.2, 0.8;\n{row}").probability("b")


def test_beliefs_mark_each_change():
    model = reasoner.load(EXAMPLES / "wet_lawn.dsep")

    def changes(evidence):
        return [belief["change"] for belief in model.ask(f"beliefs | {evidence}").json()["beliefs"]]

    assert model.nodes == ("lawn", "rain", "garden", "sprinkler")
    assert changes("not lawn") == ["observed", "down", "down", "out of reach"]
    assert changes("~garden = 4:1") == ["up"] * 4
    assert changes("rain") == ["up", "observed", "up", "out of reach"]
    assert changes("rain, garden") == ["up", "observed", "observed", "unchanged"]


@pytest.mark.parametrize(
    ("text", "question", "message"),
    [
        ("P(b | a) = 0.5", "P(b)", r"row P\(b \| a = false\) is missing"),
        ("P(b | a) = 0.5; P(b | a = true) = 0.5", "P(b)", r"row P\(b \| a = true\) is repeated"),
        ("P(b | a) = 0.5, 0.4", "P(b)", r"P\(b \| a = true\) sums to 0.9"),
        ("P(b | a) = 1.5", "P(b)", "not a chance"),
        ("P(b | a) = 0.5, 0.3, 0.2", "P(b)", "3 numbers for 2 states"),
        ("P(b | a = maybe) = 0.5", "P(b)", "'a' has no state 'maybe'"),
        ("P(b) = 0.5", "P(b)", "not the parents of 'b'"),
        ("", "P(b)", "'b' has no probability table"),
        ("", "P(a | b = high)", "'b' has no state 'high'"),
        ("", "P(a | ~b)", "'not b'"),
        ("", "P(a | ~b = 1:2:3)", "do not fit"),
        ("c; P(c) = 0", "P(a | c)", "probability zero"),
        ("a <-> c", "P(a)", "needs a DAG"),
        ("P(bb) = 0.5", "P(a)", "unknown node 'bb'"),
    ],
)
def test_errors_name_the_node_and_the_row(text, question, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.parse(f"a -> b; P(a) = 0.5\n{text}").ask(question)


def test_rounded_rows_are_accepted_and_a_model_without_tables_says_so():
    assert reasoner.parse("w in {a, b, c}; P(w) = 0.33, 0.33, 0.33").probability("w")["a"] == pytest.approx(1 / 3)
    with pytest.raises(ReasonerError, match="no probability tables"):
        reasoner.parse("a -> b").probability("a")


def test_a_contraction_too_large_is_refused_with_its_size(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 7)
    with pytest.raises(LimitError, match="8 cells"):
        reasoner.load(EXAMPLES / "wet_lawn.dsep").probability("garden")


COPY = "a -> b; P(a) = 0.3; P(b | a) = 1; P(b | not a) = 0\n"


def test_run_and_ask_give_a_posterior_whatever_the_rules_accept(cli, write):
    file = write("m.dsep", COPY + "b [deterministic]\n? P(b)")
    ran, asked = cli("run", file), cli("ask", file, "P(b)")
    assert (ran.status, asked.status) == (0, 0)
    assert ran.out == "? P(b)\n" + asked.out and "P(b = true) = 0.3" in asked.out


def test_a_graph_that_the_rules_refuse_still_gives_its_posteriors(cli, write):
    status, out, error = cli("run", write("m.dsep", COPY + "b [deterministic]\n? a _||_ b\n? P(b)\n? blanket a"))
    assert status == 2 and "P(b = true) = 0.3" in out and error.count("do not accept") == 1


def test_a_slip_for_a_role_stops_a_posterior():
    with pytest.raises(reasoner.ReasonerError, match="Did you mean 'selected'"):
        reasoner.parse(COPY + "b [selcted]").probability("a")
