import itertools
import re
import shutil
import sys
from importlib.util import find_spec
from xml.etree import ElementTree

import pydot
import pytest

import reasoner
from tests.support import EXAMPLES

CLINIC = EXAMPLES / "chest_clinic.dsep"
HOSTILE = ['"]; x -> y [label="', "<script>alert(1)</script>", "a\\N\\", "&lt;", "end", "`**b**`", "\x07"]
needs_graphviz = pytest.mark.skipif(not (shutil.which("dot") or find_spec("pygraphviz")), reason="needs Graphviz")


def drawn(answer):
    (graph,) = pydot.graph_from_dot_data(answer.draw())
    return graph


def test_roles_differ_without_colour_and_the_trail_stands_out():
    model = reasoner.parse("x -> c <- u -> y; c -> soft; g -> x; s -> y; plain -> y; u [latent]; s [selected]")
    graph = drawn(model.explain("x", "y", "g", "soft"))
    looks = {
        tuple(map(graph.get_node(f'"{name}"')[0].get, ("shape", "style", "peripheries")))
        for name in ["x", "y", "g", "soft", "u", "s", "plain"]
    }
    assert len(looks) == 7
    assert [edge.get_source() + edge.get_destination() for edge in graph.get_edges() if edge.get("penwidth")] == [
        '"x""c"',
        '"u""c"',
        '"u""y"',
    ]


def test_blocking_nodes_stand_out(cli):
    (graph,) = pydot.graph_from_dot_data(cli("draw", CLINIC, "asia _||_ dysp | either, smoke").out)
    assert [node.get_name() for node in graph.get_nodes() if node.get("penwidth")] == ['"either"', '"smoke"']


def test_labels_and_positions_are_honoured_with_y_pointing_down():
    graph = drawn(reasoner.parse('top [pos="0,0", label="The top"]; low [pos="0,1"]'))
    top, low = (float(graph.get_node(name)[0].get("pos").strip('"!').split(",")[1]) for name in ('"top"', '"low"'))
    assert top > low and graph.get_node('"top"')[0].get("label") == '"The top"'


def test_moralize_draws_five_steps_and_beliefs_show_numbers():
    steps = reasoner.load(CLINIC).ask("moralize tub _||_ smoke | dysp")
    assert len(drawn(steps).get_subgraphs()) == steps.draw("mermaid").count("subgraph") == 5
    assert "0.200 → 0.556" in reasoner.load(EXAMPLES / "wet_lawn.dsep").ask("beliefs | lawn").draw()


def test_names_stay_text_in_dot_and_mermaid():
    model = reasoner.Model(itertools.pairwise(HOSTILE))
    assert len(drawn(model).get_edges()) == len(HOSTILE) - 1
    mermaid = model.draw("mermaid")
    assert mermaid.count('"') == 2 * len(HOSTILE) and not set("<`*&\\").intersection(mermaid)


@needs_graphviz
def test_names_stay_text_in_svg():
    svg = ElementTree.fromstring(reasoner.Model(nodes=HOSTILE).draw("svg"))
    assert [text.text for text in svg.iterfind(".//{*}text")] == [*HOSTILE[:-1], "\\u0007"]


@needs_graphviz
@pytest.mark.parametrize(("ending", "signature"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")])
def test_rendered_files(ending, signature, cli, tmp_path):
    assert cli("draw", CLINIC, "tub _||_ smoke | xray", "-o", tmp_path / f"p.{ending}") == (0, "", "")
    assert (tmp_path / f"p.{ending}").read_bytes().startswith(signature)
    assert "image/svg+xml" in reasoner.load(CLINIC).explain("tub", "xray")._repr_mimebundle_()


def test_without_graphviz_one_line_says_how_to_get_it(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    status, _, error = cli("draw", CLINIC, "-o", tmp_path / "p.svg")
    assert status == 2 and error.count("\n") == 1 and "pip install" in error
    assert "text/vnd.mermaid" in reasoner.load(CLINIC)._repr_mimebundle_()


def test_no_label_has_an_empty_line_on_which_graphviz_could_crash():
    dot = reasoner.parse(r'a [label="one\n\ntwo"]; a -> b').ask("a _||_ b").draw()
    labels = re.findall(r'label="([^"]*)"', dot)
    assert len(labels) == 3 and all(line for label in labels for line in re.split(r"\n|\\n", label))
