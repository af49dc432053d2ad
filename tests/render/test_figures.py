"""Layout, the options of a picture, TikZ, and what a notebook shows."""

import json
import re
import shutil
import subprocess
from itertools import combinations

import pytest

import reasoner
from reasoner import Model, ReasonerError
from reasoner.graph.graph import EVERYTHING
from reasoner.render.picture import plain_picture
from reasoner.render.plan import Plan, points_along
from tests.render.test_pictures import HOSTILE, drawn, needs_graphviz
from tests.support import EXAMPLES, SHARED, random_graph

STUDY = reasoner.parse("x [exposure]; y [outcome]; x -> m -> y; x <- c -> y; c -> m")


def plan_of(model):
    return Plan.of(plain_picture(model._graph, EVERYTHING))


def overlapping(centres, sizes):
    return [
        (a, b)
        for a, b in combinations(range(len(centres)), 2)
        if all(abs(centres[a][axis] - centres[b][axis]) < (sizes[a][axis] + sizes[b][axis]) / 2 for axis in (0, 1))
    ]


def crossed(plan):
    return [
        (edge, node)
        for edge, route in plan.routes.items()
        for node in set(range(len(plan.centres))) - set(edge[::2])
        if any(plan.covers(node, point, 0) for point in points_along(route, 50))
    ]


@pytest.mark.parametrize("seed", range(10))
def test_nodes_keep_apart_and_edges_go_round_them(seed):
    sketch = random_graph(seed, 10, density=0.25, bidirected=0.04, backwards=0.03 * (seed % 2))
    plan = plan_of(sketch.model())
    assert not overlapping(plan.centres, plan.sizes) and not crossed(plan)
    assert seed % 2 or all(plan.centres[a][1] < plan.centres[b][1] for a, arrow, b in plan.routes if arrow == "->")


def test_given_positions_keep_their_order_and_get_room():
    plan = plan_of(reasoner.parse('a_rather_long_name [pos="0,0"]; b [pos="0.01,0"]; c [pos="5,5"]; d [pos="5,5"]; e'))
    assert not overlapping(plan.centres, plan.sizes) and plan.centres[0][0] < plan.centres[1][0]
    assert max(abs(value) for point in plan.centres for value in point) < 12


@pytest.mark.shared
@needs_graphviz
@pytest.mark.parametrize(
    ("name", "question"),
    [(name, None) for name in ("Shrier", "Polzer", "Sebastiani", "Thoemmes", "Kampen")]
    + [("Shrier", "WarmUpExercises _||_ Injury | Coach, FitnessLevel")],
)
def test_dagittys_examples_have_no_overlap_in_graphviz(name, question):
    model = reasoner.load(SHARED / "corpus" / "dagitty" / f"example_{name}.txt")
    done = subprocess.run(
        ["dot", "-Tjson0"], input=model.draw("dot", question), capture_output=True, text=True, check=True
    )
    nodes = json.loads(done.stdout)["objects"]
    centres = [[float(value) / 72 for value in node["pos"].split(",")] for node in nodes]
    assert not overlapping(centres, [(float(node["width"]), float(node["height"])) for node in nodes])
    assert not done.stderr  # Graphviz warns when it cannot route the edges round the nodes.


def test_long_labels_wrap_between_words():
    labels = re.findall(
        r'label="([^"]*)"', Model(nodes=["ConnectiveTissueDisorder", "years of formal schooling"]).draw()
    )
    assert labels == ["Connective\nTissueDisorder", "years of\nformal\nschooling"]


def test_causal_and_biasing_paths_differ_without_colour():
    answer = STUDY.ask("paths")
    lines = {
        edge.get_source() + edge.get_destination(): edge.get("color").count(":") for edge in drawn(answer).get_edges()
    }
    assert lines == {'"x""m"': 0, '"m""y"': 2, '"c""x"': 2, '"c""y"': 2, '"c""m"': 2}
    assert (
        "biasing paths" in answer.draw()
        and "dasharray" in answer.draw("mermaid")
        and ", biasing]" in answer.draw("tikz")
    )


def test_a_reason_that_is_a_biasing_path_is_drawn_as_one():
    assert "Double edges" in STUDY.draw("dot", "x _||_ y | m") and "Thick edges" in STUDY.draw("dot", "c _||_ y")


def test_the_legend_says_exposure_only_where_it_means_it():
    assert all("exposure" in STUDY.draw("dot", question) for question in (None, "paths", "adjust c -> m", "x _||_ y"))
    assert "ring: X" in STUDY.draw("dot", "c _||_ y")
    for format in ("dot", "mermaid", "tikz"):
        assert not re.search("ring|Thick", STUDY.draw(format, "x _||_ y", legend=False))


@pytest.mark.parametrize("question", ["x _||_ y | c", "paths x, y", "adjust", "cpdag", "moralize x _||_ y"])
def test_a_question_without_its_answer(question, cli, write):
    out = cli("draw", write("m.dsep", STUDY.text()), question, "--no-answer").out
    assert f"? {question}" in out and not re.search("penwidth|connected|separated|cluster|dir=", out)


def test_direction_and_width():
    assert "LR" in STUDY.draw(direction="right") and "LR" in STUDY.draw("mermaid", direction="right")
    star = Model([("cause", f"effect_{number}") for number in range(12)])
    assert "LR" in star.draw() and "LR" not in star.draw(direction="down")
    assert "pos=" not in reasoner.parse('a [pos="0,0"]; b [pos="1,1"]').draw(direction="down")
    for options in ({"direction": "up"}, {"width": 0}, {"width": "wide"}):
        with pytest.raises(ReasonerError, match=r"direction|width"):
            STUDY.draw(**options)


@needs_graphviz
def test_a_picture_is_as_wide_as_asked_and_a_wide_one_is_packed():
    def inches(svg):
        return int(re.search(r'<svg width="(\d+)pt"', svg)[1]) / 72

    assert inches(STUDY.draw("svg", width=3.5)) == pytest.approx(3.5, abs=0.1)
    assert inches(reasoner.load(EXAMPLES / "activity.dsep").draw("svg")) < 13


def test_names_stay_text_in_tikz():
    names = [r"\input{/etc/passwd}", "50% & $x_1^2$ #1 ~", "^^5cinput", "}; \\end{tikzpicture}", *HOSTILE]
    texts = re.findall(r"\(n\d+\) at \S+ \{(.*)\};", Model(nodes=names).draw("tikz"))
    assert len(texts) == len(names)
    for text in texts:
        assert not re.search(r"[\\{}%&$^_#~]", re.sub(r"\\\\|\\text[a-z]+\{\}|\\[{}%&$_#]|\{[][*-]\}", "", text))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_tikz_compiles(tmp_path):
    marks = reasoner.parse('a @-> b <-> c -- d @-@ a; d -> d [label="50%"]; u [latent]; s [selected]')
    figures = [model.draw("tikz", width=4) for model in (marks, Model(nodes=HOSTILE))]
    figures += [STUDY.draw("tikz", question) for question in ("paths | ~m", "moralize x _||_ y | c")]
    preamble = figures[0].partition("\n")[0].partition(": ")[2]
    (tmp_path / "t.tex").write_text(
        f"\\documentclass{{article}}{preamble}\\begin{{document}}\n{''.join(figures)}\\end{{document}}"
    )
    assert (
        subprocess.run(["pdflatex", "-interaction=batchmode", "t.tex"], cwd=tmp_path, capture_output=True).returncode
        == 0
    )


def test_an_export_to_dagitty_has_a_layout():
    model = reasoner.parse(reasoner.parse("a -> b -> c; a -> c").text("dagitty"))
    heights = [float(model.attributes(node)["pos"].split(",")[1]) for node in "abc"]
    assert heights == sorted(set(heights)) and reasoner.parse(model.text("dagitty")) == model


def test_a_notebook_shows_the_words_with_the_picture():
    model = Model([("<b>", "y"), ("c", "<b>"), ("c", "y")])
    for answer, words in ((model.explain("<b>", "y"), "Open path"), (model.ask('paths "<b>", y'), "open, non-causal")):
        bundle = answer._repr_mimebundle_()
        shown = bundle.get("text/html") or bundle["text/markdown"]
        assert (
            words in shown and ("<img" in shown or "```mermaid" in shown) and "<b>" not in bundle.get("text/html", "")
        )


def test_a_lazy_list_shows_its_first_rows_and_loses_none():
    statements = reasoner.load(EXAMPLES / "chest_clinic.dsep").independencies()
    shown = repr(statements).splitlines()
    assert len(shown) == 11 and shown[0] == repr(next(statements)) and len(list(statements)) == 670
    assert "x -> m -> y" in repr(STUDY.paths()) and repr(STUDY.dags()) == str(STUDY.ask("dags"))
