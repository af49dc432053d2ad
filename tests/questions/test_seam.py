"""What holds for every kind of question in the registry."""

import json
import re

import pytest

import reasoner
from reasoner import ReasonerError
from reasoner.questions.base import Result
from reasoner.registry import KINDS
from tests.support import ROOT

MODEL = """
a -> x -> y <- b; x -> d <- c; d -> e
P(a) = .5; P(b) = .5; P(c) = .5; P(x | a) = .75; P(x | not a) = .25; d in {low, high}
P(y | x, b) = .5; P(y | x, not b) = .5; P(y | not x, b) = .5; P(y | not x, not b) = .5
P(d | x, c) = .5, .5; P(d | x, not c) = .5, .5; P(d | not x, c) = .5, .5; P(d | not x, not c) = .5, .5
P(e | d = low) = .5; P(e | d = high) = .5
"""
FORMS = list(reasoner.question_forms())


def test_the_grammar_and_the_registry_name_the_same_kinds():
    grammar = (ROOT / "reasoner" / "language" / "grammar.lark").read_text(encoding="utf-8")
    alternatives = re.search(r"^_question:(.*?)\n\n", grammar, re.MULTILINE | re.DOTALL)[1]
    assert {*re.findall(r"\w+", alternatives), "claim"} == KINDS.keys()


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_answered_alike_in_a_file_on_the_command_line_and_in_python(form, cli, write):
    answer = reasoner.parse(MODEL).ask(form)
    file = write("m.dsep", MODEL + (form if form.startswith("assert") else f"? {form}"))
    assert cli("run", file).out.partition("\n")[2] == cli("ask", file, form).out == f"{answer}\n"
    assert json.loads(cli("ask", file, form, "--json").out) == {"question": form} | answer.json()
    assert f"| `{answer.kind}` |" in (ROOT / "docs" / "json.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("form", FORMS)
def test_help_lists_each_form(form, cli, capsys):
    with pytest.raises(SystemExit):
        cli("ask", "--help")
    assert f"  {form}  " in capsys.readouterr().out


@pytest.mark.parametrize("missing", ["kind", "lines", "fields", "truth"])
def test_a_result_that_lacks_a_part_cannot_be_made(missing):
    parts = {"kind": "new", "lines": list, "fields": dict, "truth": bool}
    del parts[missing]
    with pytest.raises(TypeError, match=missing):
        type("New", (Result,), parts)(None, None)


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        ("backdoor x, y", "Did you mean 'adjust x -> y"),
        ("backdoor x -> y", "Did you mean 'adjust x -> y"),
        ("parent x", "Did you mean 'parents'"),
        ("neighbours x", "starts with one of: .*blanket"),
        ("blood pressure _||_ x", "needs quotes"),
    ],
)
def test_an_unknown_word_gets_a_suggestion(question, advice):
    with pytest.raises(ReasonerError, match=advice):
        reasoner.parse(MODEL).ask(question)


@pytest.mark.parametrize(
    ("question", "is_true"),
    [
        ("a -> x", True),
        ("x <- a", True),
        ("x -> a", False),
        ("a -> y", False),
        ("a <-> x", False),
        ("{x, b} -> y", True),
        ("adjust x -> y | a", True),
        ("adjust a -> y | x", False),
        ("P(y | x, a) =? P(y | x)", True),
    ],
)
def test_assert_and_not_take_any_yes_or_no_question(question, is_true, cli, write):
    model = reasoner.parse(MODEL)
    assert bool(model.ask(question)) == model.ask(f"assert {question}").holds == is_true
    assert bool(model.ask(f"not {question}")) == model.ask(f"assert not {question}").holds == (not is_true)
    assert cli("ask", write("m.dsep", MODEL), f"assert {question}").status == (0 if is_true else 1)


def test_between_groups_not_denies_every_edge():
    model = reasoner.parse(MODEL)
    assert not model.ask("{a, b} -> x") and not model.ask("not {a, b} -> x") and model.ask("not {y, d} -> {a, x}")


def test_a_failed_claim_about_adjustment_shows_the_open_path():
    answer = reasoner.parse("x -> y <- c -> x").ask("assert adjust x -> y | {}")
    assert str(answer).startswith("FAILED: {} is not a valid") and "x <- c -> y" in str(answer)


@pytest.mark.parametrize("question", ["assert adjust x -> y", "assert parents x", "not blanket x", "why a -> x"])
def test_a_question_that_is_not_yes_or_no_takes_neither(question):
    with pytest.raises(ReasonerError, match="yes-or-no"):
        reasoner.parse(MODEL).ask(question)
