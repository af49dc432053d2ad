"""The contract for users' rule files."""

import pickle

import pytest

import reasoner
from reasoner import LimitError, ReasonerError, limits
from tests.support import RULE_FILES

REACH = "connected(B) :- source(A), link(A, _, _, B).\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("near(B) :- source(A), edge(A, B).", 1, "no rule defines connected/1"),
        ("", 1, "no rule defines connected/1"),
        (REACH + "connected(N) :- givn(N).", 2, "nothing defines givn/1(.|\n)*'given'"),
        (REACH + "connected(N) :- edge(N).", 2, "nothing defines edge/1(.|\n)*edge/2"),
        (REACH + "connected(B) :- link(_, arrow, _, B).", 2, "unknown mark 'arrow'"),
        (REACH + "connected(B) :- link(_, M, _, B), M != arrow.", 2, "unknown mark 'arrow'"),
        (REACH + "connected(B) :- link(_, _, (head; arrow), B).", 2, "unknown mark 'arrow'"),
        (REACH + "at(N, head) :- source(N).\nconnected(N) :- at(N, haed).", 3, "unknown mark 'haed'"),
        (REACH + "connected(N) :- source(s), edge(s, N).", 2, "a constant where a node goes"),
        ("connected(N) :- connected(M), edge(M, N).", 1, "can ever fire"),
        ("#external connected(N) : node(N).", 1, "can ever fire"),
        (REACH + "given(N) :- source(N).", 2, "given/1 is an input"),
        (REACH + "{ edge(A, A) } :- node(A).", 2, "edge/2 is an input"),
        (REACH + "#script (python)\nimport os\n#end.", 2, "cannot run code"),
        (REACH + "connected(@f(N)) :- node(N).", 2, "cannot run code"),
        (REACH + "#minimize { 1, N : connected(N) }.", 2, "#minimize"),
        (REACH + ":~ connected(N). [1, N]", 2, "#minimize"),
        (REACH + "#program other.", 2, "#program"),
        (REACH + "connected(N) :- not given(N).", 2, "unsafe variable N"),
        (REACH + "connected(N) :- node(N) given(N).", 2, "syntax error"),
        (REACH + "connected(N) :- node(N)", 2, "syntax error"),
        (REACH + "% é is fine here\ncafé(N) :- node(N).", 3, "'é' is not allowed"),
        (REACH + 'p("never closed).', 2, "malformed string"),
        (REACH + "p(" + "f(" * 200 + "a" + ")" * 201 + ".", 2, "nests more than"),
        (REACH + "p(" + "1+" * 200 + "1).", 2, "nests more than"),
        (REACH + "%* never closed", 2, "never closed"),
        (REACH + '#include "missing.lp".', 2, "cannot find 'missing.lp'"),
        (REACH + "#include <incmode>.", 2, "malformed #include"),
        (REACH + "#const a = b. #const b = a.\np(a).", 3, "defined by itself"),
        (REACH + "symmetric :- given(_).", 2, "depends on the question"),
        (REACH + "connected(N) :- node(N), N * N > 2.", 2, "undefined operation"),
        ('#include "d.lp".\nconnected(N) :- relevant(N).', 2, "not inherited"),
    ],
)
def test_a_slip_is_an_error_with_its_line(text, line, cause, write):
    with pytest.raises(ReasonerError, match=f"my.lp:{line}:\\d+: (.|\n)*{cause}"):
        reasoner.parse("a -> b -> c", rules=write("my.lp", text)).separated("a", "c")


def test_only_nodes_can_be_connected(write):
    with pytest.raises(ReasonerError, match=r"connected\(head\), which is not a node"):
        reasoner.parse("a -> b", rules=write("my.lp", "connected(M) :- link(_, tail, M, _).")).separated("a", "b")


def test_a_files_own_externals_are_left_to_the_solver(write):
    model = reasoner.parse("a; b", rules=write("my.lp", "#external on. [true]\nconnected(N) :- node(N), on."))
    assert model.separated_many([("a", "b", [])] * 5000) == [False] * 5000


def test_changing_the_rules_changes_the_answers(write):
    write("my.lp", REACH)
    model = reasoner.load(write("m.dsep", 'a -> b -> c\nrules "my.lp"'))
    assert model.separated("a", "c")
    assert model.count_independencies() == 4
    write("my.lp", REACH + "connected(N) :- node(N).")
    assert not reasoner.load(model._engine.rules.path.with_name("m.dsep")).separated("a", "c")
    assert pickle.loads(pickle.dumps(model)).separated("a", "c")


def test_promises_are_not_inherited(write):
    rules = write("my.lp", '#include "d.lp".')
    assert [found[:2] for found in reasoner.parse("a; b", rules=rules).independencies()] == [
        ("a", "b"),
        ("b", "a"),
    ]
    with pytest.raises(ReasonerError, match="do not accept the bidirected edge"):
        reasoner.parse("a <-> b", rules=rules).separated("a", "b")


def test_includes_look_beside_the_file_and_never_in_the_working_directory(write, tmp_path, monkeypatch):
    write("d.lp", "connected(N) :- node(N).")
    monkeypatch.chdir(tmp_path)
    assert reasoner.parse("a; b", rules=write("sub/my.lp", '#include "d.lp".')).separated("a", "b")
    assert not reasoner.parse("a; b", rules=write("my.lp", '#include "d.lp".')).separated("a", "b")


def test_own_names_and_directives_do_not_disturb_the_engine(write):
    text = '#include "d.lp".\n#const target = 3. #const head = 1. #show junk/1. #show 5.\n'
    text += (
        "junk(target). pick(N) :- node(N). joined. most(0). selected(N) :- node(N). c_given(N) :- node(N). symmetric."
    )
    model = reasoner.parse("a -> b -> c", rules=write("my.lp", "\ufeff" + text.replace("\n", "\r\n")))
    assert model.equivalent(model) and reasoner.parse("a -> b <- c", rules=model._engine.rules.path).separated("a", "c")
    assert list(model.independencies(minimal=True)) == list(model.independencies()) == [("a", "c", {"b"})]


@pytest.mark.parametrize("trouble", [":- given(_).", "odd :- not odd, given(_)."])
@pytest.mark.parametrize(
    "ask", [lambda model: model.separated("a", "c", "b"), lambda model: list(model.independencies())]
)
def test_no_answer_set_is_an_error_not_separation(trouble, ask, write):
    model = reasoner.parse("a -> b -> c", rules=write("my.lp", REACH + trouble))
    assert model.separated("a", "c")
    with pytest.raises(ReasonerError, match="no answer set"):
        ask(model)


def test_rules_with_choices_answer_every_kind_of_question():
    model = reasoner.parse("u -> a -> c <- b; u -> d; c -> d", rules=RULE_FILES / "choices.lp")
    assert model.blanket("a") == {"u", "b", "c"}
    assert model.adjustment_sets("a", "d") == [{"u"}]
    assert "use(a, c)" in str(model.explain("a", "b", "c"))
    assert model.equivalent(reasoner.parse("a -> u -> d; a -> c <- b; c -> d"))


def test_rules_too_large_for_the_loop_go_on_answering(write, monkeypatch):
    monkeypatch.setattr(limits, "GROUND_RULES", 0)
    monkeypatch.setattr("reasoner.engine.policy.GROUND_EACH_QUESTION_ELEMENTS", 0)
    rules = write("my.lp", "to(S, S) :- source(S). to(S, B) :- to(S, A), edge(A, B). connected(N) :- to(_, N).")
    model = reasoner.Model([(node, node + 1) for node in range(300)], rules=rules)
    assert model._engine.expect(10**9) is None and model.separated(9, 0) and not model.separated(0, 9)


def test_attributes_and_invalid_messages(write):
    text = REACH + 'accepts(weight). invalid(("too heavy:", A, B)) :- attribute((A, B), weight, "9").'
    rules = write("my.lp", text)
    assert not reasoner.parse("a -> b [weight=1]", rules=rules).separated("a", "b")
    with pytest.raises(ReasonerError, match="too heavy: a b"):
        reasoner.parse("a -> b [weight=9]", rules=rules).separated("a", "b")


@pytest.mark.parametrize("engine", ["auto", "clingo"])
@pytest.mark.parametrize("question", ["a _||_ b", "minimal a _||_ b | *"])
@pytest.mark.parametrize(
    "runaway",
    [
        "n(0). n(I + 1) :- n(I).",
        "n(0). n(I - 1) :- n(I).",
        "n(0). n(c_s(I)) :- n(I).",
        "n(0). n(J) :- n(I), J = node(I).",
        "n(1..100000000).",
        "m(A, B, C, D, E, F) :- node(A), node(B), node(C), node(D), node(E), node(F). n(A) :- m(A, A, A, A, A, A).",
    ],
)
def test_endless_grounding_stops_at_the_limit(runaway, question, engine, write, monkeypatch):
    monkeypatch.setattr(limits, "GROUND_RULES", 10_000)
    rules = write("my.lp", f"{runaway} connected(N) :- source(N), n(_).")
    with pytest.raises(LimitError, match="grounding passed the limit"):
        str(reasoner.parse("a -> b; c; d; e", rules=rules, engine=engine).ask(question))


def test_a_rule_file_is_read_again_when_it_or_what_it_includes_changes(write):
    def connected(top):
        return reasoner.parse("a -> b -> c", rules=top).connected_to("b")

    top = write("my.lp", '#include "d.lp".')
    assert connected(top) == connected(top) == {"a", "c"}
    write("d.lp", "connected(B) :- source(A), edge(A, B).")
    assert connected(top) == {"c"}
    write("d.lp", "connected(B) :- source(A), edge(B, A).")
    assert connected(top) == {"a"}
    with reasoner.Job(folders=[]), pytest.raises(reasoner.ReasonerError, match="outside the folders"):
        connected(top)
    top.unlink()
    with pytest.raises(reasoner.ReasonerError, match="cannot read"):
        connected(top)


def test_a_rule_file_is_read_again_when_a_link_leads_elsewhere(write, tmp_path):
    found = []
    for version, edge in (("one", "edge(A, B)"), ("two", "edge(B, A)")):
        write(f"{version}/top.lp", '#include "part.lp".')
        write(f"{version}/part.lp", f"connected(B) :- source(A), {edge}.")
        (tmp_path / "current").unlink(missing_ok=True)
        (tmp_path / "current").symlink_to(version)
        found.append(reasoner.parse("a -> b -> c", rules=tmp_path / "current" / "top.lp").connected_to("b"))
    assert found == [{"c"}, {"a"}]
