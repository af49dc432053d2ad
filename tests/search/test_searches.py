from functools import partial
from itertools import permutations

import clingo
import pytest

import reasoner
from tests import oracles
from tests.support import EXAMPLES, ROOT, RULE_FILES, random_graph

NO_DESCENDANTS = """
at(B, M) :- source(A), link(A, _, M, B).
at(B, M) :- at(A, head), link(A, head, M, B), given(A), not source(B).
at(B, M) :- at(A, head), link(A, tail, M, B), not given(A).
connected(N) :- at(N, _).
"""


def test_d_and_moral_agree():
    found = reasoner.compare("d", "moral", nodes=5)
    assert found and "every DAG of up to 5 nodes" in str(found) and "sets" in str(found)


def test_the_counterexample_is_smallest_and_runs(cli, write):
    status, out, _ = cli("compare", "sigma", "cyclic", "--nodes", 4)
    file = write("found.dsep", out)
    assert status == 1 and (len(reasoner.load(file).nodes), len(reasoner.load(file).edges)) == (4, 4)
    assert "is connected" in cli("run", file).out and "is separated" in cli("run", file, "--rules", "cyclic").out
    assert reasoner.compare("sigma", "cyclic", nodes=3)


def test_implies_has_a_direction():
    assert reasoner.compare("sigma", "cyclic", nodes=4, implies=True)
    assert not reasoner.compare("cyclic", "sigma", nodes=4, implies=True)


def test_a_users_slip_is_found(write):
    example = reasoner.compare("d", write("my.lp", NO_DESCENDANTS), nodes=5).counterexample
    assert (len(example.model.nodes), len(example.model.edges)) == (3, 2)
    assert not example.model.ask(example.questions[0]).separated


def test_where_narrows_the_search(write):
    acyclic = write("w.lp", "to(A, B) :- edge(A, B). to(A, C) :- to(A, B), edge(B, C). :- to(A, A).")
    assert reasoner.compare("sigma", "cyclic", nodes=4, where=acyclic)
    assert reasoner.compare("sigma", "cyclic", nodes=4, where=write("w.lp", ":- given(_)."))
    with pytest.raises(reasoner.ReasonerError, match="no graph of up to 3 nodes satisfies"):
        reasoner.compare("d", "delta", nodes=3, where=write("w.lp", ":- node(_)."))


def test_invalid_graphs_are_left_out():
    example = reasoner.compare("lwf", "amp", nodes=4).counterexample
    assert len(example.model.nodes) == 3 and example.model.count_independencies() == 1


def test_a_search_refuses_rules_with_choices():
    with pytest.raises(reasoner.ReasonerError, match=r"choices\.lp:2(.|\n)*one answer set"):
        reasoner.compare("d", RULE_FILES / "choices.lp", nodes=3)


@pytest.mark.parametrize("seed", range(6))
def test_differences_on_one_graph_are_counted_exactly(seed):
    sketch = random_graph(seed, density=0.25, backwards=0.2)
    one, other = (
        set(oracles.independencies(sketch, partial(oracle, sketch), symmetric=False))
        for oracle in (oracles.sigma, oracles.delta)
    )
    found = reasoner.compare("sigma", "delta", sketch.model())
    assert (found.only_first, found.only_second) == (len(one - other), len(other - one))
    assert len(found._found.counterexample.findings[0].query.given) == min(len(z) for _, _, z in one ^ other)


def test_rules_with_choices_are_compared_in_turn():
    model = random_graph(3, 5).model()
    assert reasoner.compare("d", RULE_FILES / "choices.lp", model)
    assert (
        reasoner.compare(RULE_FILES / "choices.lp", "delta", model).only_second
        == reasoner.compare("d", "delta", model).only_second
        > 0
    )


@pytest.mark.parametrize(
    ("rules", "failing"),
    [
        *((name, set()) for name in ("d", "moral", "cyclic", "sigma", "mag", "cpdag", "pag", "lwf", "amp")),
        ("deterministic", {"intersection"}),
        ("delta", {"symmetry", "decomposition"}),
    ],
)
def test_axioms_and_promises_of_the_shipped_rules(rules, failing):
    report = reasoner.axioms(rules, 4)
    assert {name for name, holds in report.items() if not holds and not name.startswith("left")} == failing
    for example in report.counterexamples.values():
        *premises, conclusion = (example.model.ask(question).separated for question in example.questions)
        assert all(premises) and not conclusion


def test_broken_promises_are_reported(cli, write):
    rules = write("my.lp", '#include "delta.lp". symmetric. relevant(N) :- source(N).')
    status, out, _ = cli("axioms", rules, "--nodes", 3)
    assert status == 1 and "'symmetric': broken" in out and "'relevant': broken" in out


def test_a_broken_promise_about_soft_ends_is_found(cli, write):
    rules = '#include "d.lp". cannot_end(N, In) :- end(N, In), soft(N). soft_ends_change_nothing.'
    assert "'soft_ends_change_nothing': broken" in cli("axioms", write("my.lp", rules), "--nodes", 3).out
    for name in ("d", "cyclic", "mag"):
        assert "'soft_ends_change_nothing': kept" in cli("axioms", name, "--nodes", 4).out


@pytest.mark.parametrize(("nodes", "feature"), [(4, "none"), (3, "cycles"), (3, "overlap"), (3, "bidirected")])
def test_breaking_symmetry_keeps_one_of_each_graph_and_question(nodes, feature):
    """Every numbering is tried if the rules that break symmetry are cut out."""

    def shapes(program):
        control, found = clingo.Control(["--models=0", "--opt-mode=ignore", "--warn=none"]), set()
        control.add(f"{program} node(0..{nodes - 1}). part(x; y). feature({feature}).")
        control.ground([("base", [])])
        control.solve(on_model=lambda model: found.add(frozenset(map(str, model.symbols(shown=True)))))
        return found

    def renumbered(shape):
        tables = (str.maketrans("0123"[:nodes], "".join(order)) for order in permutations("0123"[:nodes]))
        spellings = (sorted(undirected(atom.translate(table)) for atom in shape) for table in tables)
        return tuple(min(spellings))

    def undirected(atom):
        return "".join(sorted(atom)) if "head,head" in atom else atom

    program = (ROOT / "rules" / "tasks" / "graphs.lp").read_text()
    few, many = shapes(program), shapes(program.replace("next(One, Other) :-", "unused(One, Other) :-"))
    assert len(few) < 0.7 * len(many) and set(map(renumbered, few)) == set(map(renumbered, many))


def test_an_asymmetric_criterion_is_checked_on_both_sides():
    report = reasoner.axioms("delta", 4)
    assert report["left decomposition"] and not report["decomposition"] and "left contraction" in report
    assert not any(name.startswith("left") for name in reasoner.axioms("d", 3))


def test_a_users_conjectures(cli):
    file = EXAMPLES / "laboratory" / "conjectures.txt"
    report = reasoner.axioms("d", 5, conjectures=file)
    assert dict(report) == {"weak transitivity": True, "transitivity": False}
    example = report.counterexamples["transitivity"]
    assert [example.model.ask(question).separated for question in example.questions] == [False, False, True]
    status, out, _ = cli("axioms", "d", "--nodes", 3, "--conjectures", file, "--json")
    assert status == 1 and '"kind": "conjecture"' in out


def test_a_small_letter_is_one_node():
    text = "assert x _||_ y; assert x _||_ y | w; assert not x _||_ w; ? w _||_ y"
    assert all(reasoner.axioms("d", 4, conjectures=text).values())
    assert dict(reasoner.axioms("d", 4, conjectures=text.replace("w", "W"))) == {
        "if x _||_ y and x _||_ y | W and not x _||_ W then W _||_ y": False
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("assert X _||_ Y", "no conclusion"),
        ("? X _||_ V", "1:10: unknown letter 'V'"),
        ("? X _||_ Y | X", "comes twice"),
        ("? X _||_ Y | x", "both x and X"),
        ("X -> Y; ? X _||_ Y", "no graph of its own"),
        ("? X -> Y", "only of separation"),
        ("? X _||_ Y; ? X _||_ Y", "two conjectures are called"),
    ],
)
def test_bad_conjectures(text, words):
    with pytest.raises(reasoner.ReasonerError, match=words):
        reasoner.axioms("d", 3, conjectures=text)
