"""Other libraries' objects, in and out."""

import io

import networkx as nx
import numpy as np
import pytest

import reasoner
from reasoner import Model, ReasonerError, ReasonerNote
from tests.support import random_graph, random_questions, spelled_edges, unordered

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
peers = pytest.mark.peers


@pytest.mark.parametrize("seed", range(10))
def test_networkx_gives_our_answers_on_what_we_export_and_we_read_it_back(seed):
    sketch = random_graph(seed, 7, bidirected=0.2)
    model = sketch.model()
    exported = model.to_networkx()
    for x, y, given, _ in random_questions(sketch, 10, soft=False):
        assert nx.is_d_separator(exported, set(x), set(y), set(given)) == model.separated(x, y, given)
    assert (Model(exported).nodes, unordered(Model(exported).edges)) == (model.nodes, unordered(model.edges))


def test_a_hidden_parent_takes_no_name_that_is_in_use():
    exported = Model([("a", "<->", "b"), ("U_a_b", "->", "a")]).to_networkx()
    assert unordered(Model(exported).edges) == unordered([("a", "<->", "b"), ("U_a_b", "->", "a")])


def test_a_hidden_parent_that_gains_a_child_is_a_latent_node():
    exported = Model([("a", "<->", "b")]).to_networkx()
    exported.add_edge("U_a_b", "c")
    assert Model(exported).latent == {"U_a_b"}


@pytest.mark.parametrize("arrow", ["--", "@->"])
def test_other_marks_need_an_explicit_choice(arrow):
    model = Model([("a", arrow, "b")])
    with pytest.raises(ReasonerError, match="marks='attribute'"):
        model.to_networkx()
    assert Model(model.to_networkx(marks="attribute")).edges == model.edges


def test_a_networkx_edges_kind_is_understood_or_refused():
    assert spelled_edges(Model(nx.DiGraph([("a", "b", {"type": "bidirected", "weight": 2})]))) == "a <-> b"
    with pytest.raises(ReasonerError, match="unknown arrow 'related' in 'type', between a and b"):
        Model(nx.DiGraph([("a", "b", {"type": "related"})]))


def test_a_missing_value_is_no_node():
    with pytest.raises(ReasonerError, match="NaN cannot name a node"):
        Model(np.array([["a", "b"], ["c", np.nan]], dtype=object))


def test_weights_without_a_format_show_how_they_were_read():
    with pytest.warns(ReasonerNote, match="x -> y. LiNGAM"):
        Model.from_adjacency([[0, 0.5], [0, 0]], "xy")


@peers
@pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")
@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize(
    "text",
    [
        "from,to,type\na,b,bidirected\nb,c,directed\nd,,",
        "source,target,weight\na,b,0.5\na,c,0\n",
        "from,to\n1,2\n2,3\n4,",
        "from,to,directed\na,b,true\nb,c,false",
        ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0",
        "0,1,2\n0,1,0\n0,0,1\n0,0,0",
        ",a,b\na,0,0.5\nb,0,0",
        "from,to,type\na,b,related",
        "from,to\n,a",
        "one,other\na,b\nb,c",
    ],
)
def test_a_frame_and_a_file_with_the_same_cells_give_the_same_model(text, library):
    def outcome(read):
        try:
            model = read()
        except ReasonerError:
            return "refused"
        return list(map(str, model.nodes)), spelled_edges(model), model.rules

    frame = __import__(library).read_csv(io.BytesIO(text.encode()))
    assert outcome(lambda: Model(frame)) == outcome(lambda: reasoner.parse(text, format="csv"))


@peers
def test_a_frames_labels_come_back_unchanged():
    import pandas

    frame = pandas.DataFrame({"from": [1, ("a", "b"), 3], "to": [2, 1, None]}, index=[7, 3, 9])
    assert Model(frame).nodes == (1, 2, ("a", "b"), 3)
    assert Model(pandas.DataFrame([(5, 6), (7, 8), (1, 2)])).edges == ((5, "->", 6), (7, "->", 8), (1, "->", 2))


@peers
def test_a_subclass_of_a_pgmpy_class_keeps_its_roles_and_rules():
    from pgmpy.base import DAG, MAG

    assert Model(type("Mine", (DAG,), {})([("u", "a"), ("u", "b")], latents={"u"})).latent == {"u"}
    mine = Model(type("Mine", (MAG,), {})([("a", "b", ">", ">")]))
    assert (spelled_edges(mine), mine.rules) == ("a <-> b", "mag")


@peers
def test_a_pyagrum_pag_keeps_its_marks():
    import pyagrum

    pag = pyagrum.PAG()
    a, b, c = pag.addNode(), pag.addNode(), pag.addNode()
    pag.addEdge(a, b, pyagrum.EdgeMark_Circle, pyagrum.EdgeMark_Arrowhead)
    pag.addEdge(b, c, pyagrum.EdgeMark_Arrowhead, pyagrum.EdgeMark_Tail)
    assert (spelled_edges(Model(pag)), Model(pag).rules) == ("0 @-> 1; 2 -> 1", "pag")


@peers
def test_a_markov_network_separates_by_its_paths():
    import pyagrum
    from pgmpy.models import DiscreteMarkovNetwork

    for network in (
        pyagrum.fastMRF("a--b;b--c;c--d;d--a"),
        DiscreteMarkovNetwork(list(map(tuple, ["ab", "bc", "cd", "da"]))),
    ):
        assert Model(network).separated("a", "c", ["b", "d"]) and not Model(network).separated("a", "c", "b")


@peers
def test_causal_learns_results_load_as_they_are():
    from causallearn.search.ConstraintBased.FCI import fci
    from causallearn.search.ConstraintBased.PC import pc

    from reasoner.discovery import causal_learn_test

    truth, data = reasoner.parse("a -> b <- c; b -> d; e -> a"), np.zeros((20, 5))
    options = {"node_names": list(truth.nodes), "show_progress": False}
    assert unordered(Model(pc(data, 0.5, causal_learn_test(truth), **options)).edges) == unordered(truth.cpdag().edges)
    pag = Model(fci(data, causal_learn_test(truth), 0.5, **options)[0])
    assert pag.rules == "pag" and ("c", "@->", "b") in pag.edges


@peers
def test_dowhy_sees_the_hidden_cause_and_its_model_reads_back():
    import dowhy
    import pandas

    model = reasoner.parse("x -> y; x <-> y; z -> y")
    theirs = dowhy.CausalModel(pandas.DataFrame(np.eye(3), columns=list("xyz")), "x", "y", graph=model.to_networkx())
    assert theirs.identify_effect(proceed_when_unidentifiable=True).estimands["backdoor"] is None
    back = Model(theirs)
    assert unordered(back.edges) == unordered(model.edges) and back.adjustment_sets() == []


@peers
def test_dowhys_structural_models_load():
    from dowhy import gcm

    assert spelled_edges(Model(gcm.StructuralCausalModel(nx.DiGraph(["ab"])))) == "a -> b"


@peers
@pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")
def test_only_a_frames_ends_give_its_labels_and_unnamed_columns_have_no_header():
    import pandas

    assert Model(pandas.DataFrame({"from": ["1"], "to": ["2"], "weight": [1]})).nodes == ("1", "2")
    assert spelled_edges(Model(pandas.DataFrame([("cause", "effect")], index=["e1"]))) == "cause -> effect"


@peers
@pytest.mark.parametrize(("targets", "message"), [([["c", "b"], ["c"]], "cannot name a node"), ([1, "1"], "same name")])
def test_cells_that_cannot_be_told_apart_as_nodes_are_refused(targets, message):
    import pandas

    with pytest.raises(ReasonerError, match=message):
        Model(pandas.DataFrame({"from": ["a", "b"], "to": targets}))


def test_numpys_booleans_give_the_kind_of_an_edge():
    assert spelled_edges(Model(nx.DiGraph([("a", "b", {"bidirected": np.True_})]))) == "a <-> b"


def test_a_remark_does_not_come_back_from_networkx_as_a_role_or_an_arrow():
    back = Model(reasoner.parse('dag { a -> b [type="undirected"] a [role="latent"] }').to_networkx())
    assert (spelled_edges(back), back.latent) == ("a -> b", set())


def test_a_value_that_only_mentions_a_role_is_refused():
    with pytest.raises(ReasonerError, match="may or may not mean that a node is latent"):
        reasoner.parse('digraph { a -> b; a [role="proxy for latent"] }')
