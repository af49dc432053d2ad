import csv
import json

import pytest

import reasoner
from reasoner import limits
from tests.support import EXAMPLES, random_graph

CLINIC, ALARM = EXAMPLES / "chest_clinic.dsep", EXAMPLES / "alarm.dsep"


@pytest.mark.parametrize("example", sorted(EXAMPLES.rglob("*.dsep")), ids=lambda path: path.name)
def test_examples_run_alike_under_both_engines_and_as_json(example, cli):
    outcome = cli("run", example)
    assert outcome.status == 0 and outcome.out
    if example != ALARM:
        assert cli("run", example, "--engine", "clingo") == outcome
    assert all("question" in json.loads(line) for line in cli("run", example, "--json").out.splitlines())


def test_a_failed_claim_is_explained_and_the_rest_still_runs(cli, write):
    status, out, error = cli("run", write("m.dsep", "a -> b -> c\nassert a _||_ c\n? a _||_ c | b"))
    assert status == 1 and "FAILED" in out and "a -> b -> c" in out and "is separated" in out
    assert "m.dsep:2:1" in error


def test_a_file_without_questions_is_summarised(cli, write):
    assert (
        cli("run", write("m.dsep", "u -> a <-> b; u [latent]")).out
        == "3 nodes, 2 edges (1 ->, 1 <->), rules d\nnodes: u, a, b\nlatent: u\n"
    )


@pytest.mark.parametrize(
    "question",
    [
        *(
            "tub _||_ smoke | ~xray",
            "why tub _||_ smoke",
            "why tub _||_ xray",
            "tub _||_ *",
            "not * _||_ tub | dysp",
            "* _||_ * | either",
        ),
        *(
            "count tub _||_ *",
            "tub, asia _||_ dysp | *",
            "paths tub, dysp",
            "moralize tub _||_ smoke",
            "blanket tub",
            "cpdag",
        ),
        *(
            "adjust direct lung -> dysp",
            "adjust lung -> dysp | xray",
            "P(tub | asia, smoke) =? P(tub | asia)",
            "asia _||_ tub | *",
        ),
    ],
)
def test_python_answers_print_as_the_command_line_does(question, cli):
    answer = reasoner.load(CLINIC).ask(question)
    assert cli("ask", CLINIC, question) == (0, f"{answer}\n", "")
    assert json.loads(cli("ask", CLINIC, "--json", question).out) == {"question": question} | answer.json()


@pytest.mark.parametrize("size", [7, 18])
def test_every_form_of_a_list_holds_the_same_statements(size, cli, write):
    file = write("m.dsep", random_graph(1, size, density=0.3 if size < 10 else 0.42).text())
    expected = list(reasoner.load(file).independencies())
    text, table, objects = (cli("list", file, *option).out.splitlines() for option in ([], ["--csv"], ["--json"]))
    assert [
        (x, y, set(given)) for x, _, y, *given in (line.replace(",", "").replace(" | ", " ").split() for line in text)
    ] == expected
    assert [
        (row["x"], row["y"], set(filter(None, row["given"].split(", ")))) for row in csv.DictReader(table)
    ] == expected
    assert [(row["x"], row["y"], set(row["given"])) for row in map(json.loads, objects)] == expected
    assert cli("list", file, "--count").out == f"{len(expected)}\n"
    assert cli("list", file, "--limit", 11).out.splitlines() == text[:11]


def test_compact_lines_parse_back_and_add_up(cli):
    model, lines = reasoner.load(CLINIC), cli("list", CLINIC, "--compact").out.splitlines()
    assert sum(int(model.ask(f"count {line}")) if "*" in line else model.ask(line).separated for line in lines) == 671
    assert len(lines) == int(cli("list", CLINIC, "--compact", "--count").out) < 100


def test_a_limit_says_so_only_when_it_cuts(cli):
    assert "cut the list short" in cli("list", CLINIC, "--minimal", "--limit", 31).err
    assert cli("list", CLINIC, "--minimal", "--limit", 32).err == ""
    assert "--limit N" in cli("ask", CLINIC, "paths smoke, dysp", "--limit", 1).out
    assert json.loads(cli("ask", CLINIC, "* _||_ * | *", "--limit", 1, "--json").out)["complete"] is False


def test_alarms_independencies_are_counted(cli):
    assert cli("list", ALARM, "--count").out == "15668982415360\n"
    assert cli("list", ALARM, "--count", "--minimal").out == "1560\n"


def test_a_list_that_is_too_long_is_refused_with_the_ways_to_shorten_it(cli):
    status, out, error = cli("list", ALARM)
    assert (status, out) == (3, "")
    assert all(word in error for word in ("15,668,982,415,360", "--minimal", "--compact", "--max-given", "--limit"))
    assert cli("list", ALARM, "--engine", "clingo")[:2] == cli("ask", ALARM, "* _||_ * | *")[:2] == (3, "")


def test_diagrams_past_their_limit_refuse_a_count_and_still_list(cli, monkeypatch):
    monkeypatch.setattr(limits, "DIAGRAM_NODES", 500)
    assert cli("list", ALARM, "--count")[:2] == cli("list", ALARM)[:2] == (3, "")
    assert len(cli("list", ALARM, "--limit", 5).out.splitlines()) == 5


def test_show_prints_what_the_rules_derived(cli):
    assert cli("ask", CLINIC, "tub _||_ smoke | lung", "--show", "ancestor_of_evidence").out.splitlines()[1:] == [
        "ancestor_of_evidence(lung)",
        "ancestor_of_evidence(smoke)",
    ]
    assert "passes/3" in cli("ask", CLINIC, "tub _||_ smoke", "--show", "pases").err


def test_rules_are_listed_and_printed(cli):
    assert len(cli("rules", "--json").out.splitlines()) == 12
    assert "Forré" in cli("rules", "sigma").out and "connected(Node)" in cli("rules", "parts/trails.lp").out


@pytest.mark.parametrize("error", [OSError(24, "Too many open files"), BrokenPipeError(32, "Broken pipe")])
def test_a_system_error_is_not_blamed_on_the_output(error, cli, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr("reasoner.engine.engine.Engine.separated", fail)
    status, _, message = cli("ask", CLINIC, "tub _||_ smoke")
    assert status == 2 and error.strerror in message and "output" not in message


def test_run_takes_several_files_and_one_that_fails_costs_the_others_nothing(cli, write):
    files = [write("one.dsep", "a -> b; assert b -> a"), write("bad.dsep", "a ->"), write("two.dsep", "a; ? parents a")]
    status, out, error = cli("run", *files)
    assert status == 2 and "bad.dsep:1" in error
    assert out.startswith(f"# {files[0]}\nassert b -> a\nFAILED") and out.endswith("The parents of a: none\n")
    assert [json.loads(line)["file"] for line in cli("run", *files, "--json").out.splitlines()] == list(map(str, files))


def test_run_shows_atoms_for_the_questions_that_have_them(cli, write):
    status, out, _ = cli("run", write("m.dsep", "a -> b; ? a _||_ b; ? parents b"), "--show", "connected")
    assert status == 0 and out.count("connected(b)") == 1


def test_diff_lists_the_changes_and_exits_with_1(cli, write):
    one, other = write("one.dsep", "a -> b -> c"), write("other.dagitty", "dag { b -> a  c  d }")
    assert cli("diff", one, other) == (
        1,
        "+ d\n- b -> c\n~ a -> b becomes b -> a\nStructural Hamming distance: 2\n",
        "",
    )
    assert cli("diff", one, one).status == 0


def test_a_part_of_the_rules_is_printed_by_its_name(cli):
    assert (
        cli("rules", "parts/trails") == cli("rules", "parts/trails.lp")
        and "leaves(" in cli("rules", "parts/trails").out
    )
