import csv
import itertools
import random
from dataclasses import replace

import networkx as nx
import pydot
import pytest

import reasoner
from reasoner import Model, ReasonerError
from reasoner.formats.saving import WRITTEN
from reasoner.graph.graph import ROLES
from reasoner.graph.names import quote
from tests.support import EXAMPLES, random_graph, unordered

NAMES = [
    "a b",
    'q"x',
    "=1+1",
    "'@x",
    "-1",
    "é",
    "edge",
    "NA",
    "from",
    "to",
    "x,y;z",
    "<b>&amp;",
    "# no",
    "12",
    "None",
    "```",
    "a\\b",
]
RICH = """rules pag
a [exposure, pos="1.5,-2", label="A \\"&lt;\\" b"]; b [outcome]; u [latent]; s [selected]; w [adjusted]; alone
a @-> b [label=dose]; u <-> s; w -- v @-@ a; t @-- v; u -> a
"""


def structure(model):
    return set(model.nodes), set(model.edges)


@pytest.mark.parametrize("ending", ["dsep", "dagitty", "dot", "modelstring", "graphml", "csv", "tsv", "dot.gz"])
def test_awkward_names_read_back(ending, tmp_path):
    model = Model(itertools.pairwise(NAMES), nodes=["alone"])
    model.save(tmp_path / f"m.{ending}")
    assert structure(reasoner.load(tmp_path / f"m.{ending}")) == structure(model)


@pytest.mark.parametrize("ending", ["dsep", "dagitty", "dot", "graphml"])
def test_marks_roles_and_rules_read_back(ending, tmp_path):
    model = reasoner.parse(RICH)
    model.save(tmp_path / f"m.{ending}")
    back = reasoner.load(tmp_path / f"m.{ending}")
    assert (back.nodes, back.edges, back.rules) == (model.nodes, model.edges, "pag")
    for node in range(1, len(back.nodes)) if ending == "dagitty" else ():
        del back._graph.attributes[node]["pos"]  # Only the first node had a position of its own.
    assert {on: has for on, has in back._graph.attributes.items() if has} == model._graph.attributes


def test_other_readers_agree(tmp_path):
    sketch = random_graph(2, 8)
    expected = {(a, b) for a, _, b in sketch.edges}
    for ending in ("dot", "graphml"):
        sketch.model().save(tmp_path / f"m.{ending}")
    assert set(nx.read_graphml(tmp_path / "m.graphml").edges) == expected
    (graph,) = pydot.graph_from_dot_file(tmp_path / "m.dot")
    assert {(edge.get_source().strip('"'), edge.get_destination().strip('"')) for edge in graph.get_edges()} == expected


def test_no_cell_is_a_formula(tmp_path, cli):
    model = Model([(a, "<->", b) for a, b in itertools.pairwise(NAMES)] + [("@x", "--", "+y")])
    model.save(tmp_path / "m.csv")
    assert structure(reasoner.load(tmp_path / "m.csv")) == structure(model)
    listed = cli("list", tmp_path / "m.csv", "--csv", "--rules", "mag", "--max-given", 1).out
    cells = [
        cell
        for text in ((tmp_path / "m.csv").read_text(), listed)
        for row in csv.reader(text.splitlines())
        for cell in row
    ]
    assert len(cells) > 100 and not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize(
    ("text", "ending"),
    [("a <-> b", "modelstring"), ("u -> a; u [latent]", "csv"), ("a -> b", "bif"), ("a -> b", "gml")],
)
def test_a_refused_write_leaves_the_file(text, ending, write):
    file = write(f"m.{ending}", "precious")
    with pytest.raises(ReasonerError):
        reasoner.parse(text).save(file)
    assert file.read_text() == "precious" and len(list(file.parent.iterdir())) == 1


def test_smaller_losses_are_said(cli, tmp_path):
    status, _, notes = cli("convert", EXAMPLES / "wet_lawn.dsep", tmp_path / "m.csv", "--rules", "sigma")
    assert status == 0 and all(word in notes for word in ("probabilities", "questions", "'sigma'"))
    with pytest.warns(reasoner.ReasonerNote, match="weight"):
        reasoner.parse("dag { a -> b [weight=1] }").save(tmp_path / "m.dsep")
    assert not reasoner.load(tmp_path / "m.dsep").separated("a", "b")


def test_tables_and_questions_are_carried(cli, tmp_path):
    cli("convert", EXAMPLES / "wet_lawn.dsep", tmp_path / "m.bif")
    cli("convert", tmp_path / "m.bif", tmp_path / "back.dsep")
    cli("convert", EXAMPLES / "wet_lawn.dsep", tmp_path / "same.dsep")
    assert reasoner.load(tmp_path / "back.dsep").probability("rain", {"garden": True})["true"] == pytest.approx(
        0.735294
    )
    assert cli("run", tmp_path / "same.dsep") == cli("run", EXAMPLES / "wet_lawn.dsep")


def test_a_rule_file_is_found_from_the_new_place(write, cli, tmp_path):
    write("old/my.lp", "connected(N) :- node(N).")
    cli("convert", write("old/m.dsep", 'rules "my.lp"; a; b'), tmp_path / "m.dsep")
    assert not reasoner.load(tmp_path / "m.dsep").separated("a", "b")


@pytest.mark.parametrize(
    ("text", "ending", "lost"),
    [
        ("rules sigma; a -> b -> a", "csv", "the rules 'sigma'"),
        ("rules delta; a -> b", "dagitty", "the rules 'delta'"),
        ("rules lwf; a -> b -- c", "csv", "the rules 'lwf'"),
        ("rules mag; a -> b", "modelstring", "the rules 'mag'"),
        ('rules "my.lp"; a -> b', "dot", "the rules 'my.lp'"),
        ("a -> b; b [deterministic]", "csv", "the attribute 'deterministic'"),
        ("a -> b; b [adjusted]", "modelstring", "the attribute 'adjusted'"),
    ],
)
def test_a_loss_that_can_change_an_answer_is_an_error(text, ending, lost, cli, write, tmp_path):
    write("my.lp", "connected(N) :- node(N).")
    status, _, error = cli("convert", write("m.dsep", text), tmp_path / f"m.{ending}")
    assert status == 2 and lost in error and not (tmp_path / f"m.{ending}").exists()


ROLES_AND_SLIPS = [
    "latent",
    "selected",
    "adjusted",
    "deterministic",
    "source",
    "u",
    "observed",
    "shape",
    "SUID",
    "hidden",
]


@pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")
@pytest.mark.parametrize("ending", WRITTEN)
def test_a_random_model_is_refused_or_reads_back_with_the_same_answers(ending, tmp_path):
    def answers(model):
        try:
            return {(frozenset((x, y)), given) for x, y, given in model.independencies()}, set(
                model.adjustment_sets("n0", "n1")
            )
        except ReasonerError:
            return None

    saved = 0
    for seed in range(60):
        chance, sketch = random.Random(seed), random_graph(seed, 5)
        arrows = chance.choice([["->"], ["->"], ["->", "<->"], ["->", "--"], ["@->", "@-@"]])
        graph = nx.MultiDiGraph(rules=chance.choice(["d", "d", "deterministic", "mag", "cpdag", "pag", "sigma"]))
        graph.add_nodes_from(sketch.nodes)
        graph.add_edges_from((a, b, {"arrow": chance.choice(arrows)}) for a, _, b in sketch.edges)
        graph.nodes["n2"][chance.choice(ROLES_AND_SLIPS)] = True
        model = Model(graph)
        try:
            model.save(tmp_path / f"m.{ending}")
        except ReasonerError:
            continue
        back, saved = reasoner.load(tmp_path / f"m.{ending}"), saved + 1
        assert unordered(back.edges) == unordered(model.edges)
        assert answers(model) in (None, answers(back))
    assert saved or ending == "bif"


@pytest.mark.parametrize("ending", ["dagitty", "dot", "graphml"])
def test_an_attribute_never_turns_into_a_role_or_an_arrow(ending, tmp_path):
    text = 'a -> b [dir=both, arrow="--", type=bidirected]; a [source="Doll 1950", observed=no, hidden]'
    model = reasoner.parse(text)._graph
    model = Model(replace(model, custom_attributes={}))
    with pytest.warns(reasoner.ReasonerNote, match="cannot hold the attributes"):
        model.save(tmp_path / f"m.{ending}")
    back = reasoner.load(tmp_path / f"m.{ending}")
    assert back.edges == (("a", "->", "b"),) and not set(ROLES).intersection(back.attributes("a"))
    assert ending != "dagitty" or "source" not in (tmp_path / "m.dagitty").read_text()


def test_labels_with_the_same_name_are_not_merged(tmp_path):
    with pytest.raises(ReasonerError, match="the same name"):
        Model([(1, "1")]).save(tmp_path / "m.dsep")


def test_a_model_is_never_written_over_its_own_file(cli, write):
    text = "# Why I think so\na -> b  # a trial\n"
    file, loader = write("m.dsep", text), write("more.dsep", 'load "m.dsep"; b -> c')
    assert cli("convert", file, file) == (0, "", "")
    reasoner.load(file).save(file)
    assert (
        cli("convert", file, file, "--rules", "sigma").status == cli("convert", file, file, "--to", "dot").status == 2
    )
    assert cli("convert", loader, file).status == cli("draw", file, "-o", file, "--to", "dot").status == 2
    assert file.read_text() == text


def test_comments_that_are_not_carried_over_get_a_note(cli, write):
    assert "comments" in cli("convert", write("m.dsep", "a -> b  # why"), "-").err
    assert cli("convert", write("m.dsep", 'a -> "#b"'), "-").err == ""


def with_table(node, state):
    node, state = quote(node), quote(state)
    rows = f"P({node}) = .3, .7; P(kid | {node} = {state}) = .1; P(kid | {node} = zz) = .4"
    return reasoner.parse(f"{node} -> kid; {node} in {{{state}, zz}}; {rows}")


@pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")
@pytest.mark.parametrize(
    ("node", "state"), [("a b", "s"), ("é", "s"), ("12", "s"), ("table", "s"), ("Kid", "s"), ("a", "<5")]
)
def test_bif_refuses_names_that_others_could_not_read(node, state, tmp_path):
    with pytest.raises(ReasonerError, match="in BIF"):
        with_table(node, state).save(tmp_path / "m.bif")


@pytest.mark.peers
@pytest.mark.filterwarnings("ignore")
def test_the_bif_that_is_written_loads_in_pgmpy_and_pyagrum_with_the_same_names(tmp_path):
    import pyagrum
    from pgmpy.readwrite import BIFReader

    chance, path, saved = random.Random(0), str(tmp_path / "m.bif"), 0
    pieces = [*"aeE_10.-%? ", "table", "default", "variable", "probability", "type"]
    for _ in range(150):
        node, state = ("".join(chance.choices(pieces, k=chance.randint(1, 3))) for _ in range(2))
        try:
            with_table(node, state).save(path)
        except ReasonerError:
            continue
        saved += 1
        assert pyagrum.loadBN(path).variable(node).labels() == (state, "zz")
        assert BIFReader(path).get_model().get_cpds("kid").state_names == {
            "kid": ["true", "false"],
            node: [state, "zz"],
        }
    assert saved > 20


def test_a_derived_model_replaces_its_source_only_if_that_has_no_comments(write):
    plain, commented = write("plain.dsep", "a -> b"), write("commented.dsep", "a -> b  # why")
    reasoner.load(plain).cpdag().save(plain)
    assert reasoner.load(plain).edges == (("a", "--", "b"),)
    with pytest.raises(ReasonerError, match="would lose its comments"):
        Model(reasoner.load(commented), latent="a").save(commented)
