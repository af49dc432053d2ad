"""Each format by its own specification, on small texts written for these tests."""

import gzip
import io
import random

import pytest

import reasoner
from reasoner import LimitError, ReasonerError, limits
from tests.support import spelled_edges

BIF = """network n { property "a } in a string"; }
// a comment
variable rain { type discrete [ 2 ] { yes, no }; property "position = (1, 2)"; }
variable "wet" { type discrete[2] { "yes" "no" }; }
probability ( wet | rain ) { (no) 0.1, 0.9; /* the rest */ default 0.8, 0.2; }
probability ( rain ) { table 0.3, 0.7; }
"""
GRAPHML = '<graphml><graph><node id="a"/><node id="b"/><edge source="a" target="b">{}</edge></graph></graphml>'
SAMPLES = {
    "m.dsep": "rain -> wet",
    "m.dagitty": 'dag {\nbb="0,0,1,1"\nrain [pos="1,2"]\nrain -> wet\n}',
    "old.dagitty": "rain 1 @1,2\nwet 1\n\nrain wet @0,0",
    "m.dot": '/* c */ strict DiGraph "g" { rankdir=LR; rain:n -> "w" + "et" [color=red] }',
    "m.modelstring": "[rain][wet|rain]",
    "m.bif": BIF,
    "m.net": 'net {}\nnode rain { states = ("yes" "no"); }\nnode wet { states = ("yes" "no"); label = "100% {wet}"; }\n'
    "potential (rain) { data = (0.3 0.7); }\npotential (wet | rain) { data = ((0.8 0.2) % yes\n (0.1 0.9)); }",
    "m.xmlbif": "<BIF><NETWORK>"
    + "".join(
        f"<VARIABLE><NAME>{n}</NAME><OUTCOME>yes</OUTCOME><OUTCOME>no</OUTCOME></VARIABLE>" for n in ("rain", "wet")
    )
    + "<DEFINITION><FOR>rain</FOR><TABLE>.3 .7</TABLE></DEFINITION>"
    "<DEFINITION><FOR>wet</FOR><GIVEN>rain</GIVEN><TABLE>.8 .2 .1 .9</TABLE></DEFINITION></NETWORK></BIF>",
    "m.xdsl": '<smile><nodes><cpt id="rain"><state id="yes"/><state id="no"/><probabilities>.3 .7</probabilities></cpt>'
    '<noisymax id="wet"><state id="yes"/><state id="no"/><parents>rain</parents><strengths>0 1</strengths>'
    "<parameters>0.7777777778 0.2222222222 0 1 .1 .9</parameters></noisymax></nodes></smile>",
    "m.tetrad": "Graph Nodes:\nrain;wet\n\nGraph Edges:\n1. wet <-- rain dd nl\n\nGraph Attributes:\nScore: 1",
    "m.gml": 'graph [ directed 1 node [ id 0 label "rain" ] node [ id 1 label "w&#101;t" ] '
    "edge [ source 0 target 1 ] ]",
    "m.graphml": '<graphml><graph edgedefault="directed"><node id="rain"/><node id="wet"/>'
    '<edge source="rain" target="wet"/></graph></graphml>',
    "m.R": "library(ggdag)\ng <- dagify(wet ~ rain, outcome='wet', coords = list(x = c(rain = 1), y = c(rain = -2)))",
    "m.Rmd": "# Rain\n\n```{r}\ng <- dagitty('dag { rain -> wet }')\nlatents(g) <- c()\n```\n",
    "m.mmd": 'flowchart LR\n  %% c\n  rain([Rain]):::a -- makes --> wet["Wet; grass"]\n  classDef a fill:#eee',
    "m.lav": "wet ~ 1 + c(a, b)*rain  # c\nwet ~~ wet\nd := a - b",
    "m.csv": "from,to\nrain,wet",
    "m.tsv": "\train\twet\nrain\t0\t1\nwet\t0\t0",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_by_ending_by_opening_packed_and_from_standard_input(name, write, cli, monkeypatch):
    text = SAMPLES[name]
    windows = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    for file in (
        write(name, text),
        write("m.txt", windows),
        write(f"{name}.gz", gzip.compress(text.encode())),
    ):
        assert spelled_edges(reasoner.load(file)) == "rain -> wet"
    assert spelled_edges(reasoner.load(write("wrong.dsep", text), format=name.split(".")[1])) == "rain -> wet"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(windows)))
    assert "rain is connected to wet" in cli("ask", "-", "rain _||_ wet").out


@pytest.mark.parametrize("name", ["m.bif", "m.net", "m.xmlbif", "m.xdsl"])
def test_tables_are_read(name, write):
    assert reasoner.load(write(name, SAMPLES[name])).probability("rain", {"wet": "yes"})["yes"] == pytest.approx(
        0.24 / 0.31
    )


def test_a_bad_table_costs_nothing_until_it_is_needed(write):
    model = reasoner.load(write("m.bif", BIF.replace("0.8,", "eight,")))
    assert model.probability("rain")["yes"] == pytest.approx(0.3)
    with pytest.raises(ReasonerError, match=r"m\.bif:5.*'wet' holds 'eight'"):
        model.probability("wet")


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        (
            "dagitty",
            "My study\nhttps://example.org/m#1\n# note\ndag { é -> {b c} # why\n b <-> c }",
            "é -> b; é -> c; b <-> c",
        ),
        ("dagitty", "g <- dagitty('dag { a -> {b -> c} }')", "b -> c; a -> b; a -> c"),
        ("dagitty", 'dag { a b z a -> b [beta=-.6] "x\\"y" -> b }', 'a -> b; x"y -> b'),
        ("dagitty", "a 1\nb%20c 1\n\na b%20c\nb%20c a", "a <-> b c"),
        (
            "dot",
            "digraph { a -> b [dir=both]; b -> c [dir=back]; c -> d [dir=none] }",
            "a <-> b; c -> b; c -- d",
        ),
        (
            "dot",
            "digraph { subgraph cluster_x { edge [dir=back]; a -> b }; b -> {c d}; e, f -> a }",
            "b -> a; b -> c; b -> d; e -> a; f -> a",
        ),
        ("dot", "digraph { a -> b [dir=both, arrowtail=odot]; b -> c [arrowhead=none] }", "a @-> b; b -- c"),
        ("dot", 'digraph { 1 [label="Age"]; 2 [label=<<b>Sex</b>>]; 1 -> 2 }', "Age -> Sex"),
        ("dot", "digraph { Unobserved_0 [shape=point]; Unobserved_0 -> x; Unobserved_0 -> y }", "x <-> y"),
        ("dot", "digraph { subgraph s { edge [dir=back] }; subgraph s { c -> d }; d -> e }", "d -> c; d -> e"),
        ("dot", "strict digraph { a -> b; a -> b [dir=back] }", "b -> a"),
        ("csv", '"","v","w","e","x","y"\n"1","a","b","<->",NA,NA', "a <-> b"),
        ("dot", "graph { a -- b }", "a -- b"),
        ("dot", "strict digraph { a -> b; edge [dir=both]; a -> b }", "a -> b"),
        ("dot", "digraph { subgraph s { a } subgraph t { subgraph s { b } -> c } }", "b -> c"),
        ("dot", "digraph { a -> b [key=k]; a -> b [key=k, dir=both]; a -> b [key=j] }", "a <-> b; a -> b"),
        ("dot", "digraph { a -> b [type=bidirected]; b -> c [type=causal] }", "a <-> b; b -> c"),
        ("dagitty", "dag { a -> b }\n\nSee [the paper](https://example.org), figure 2.", "a -> b"),
        ("gml", 'graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 kind "<->" ] ]', "1 <-> 2"),
        ("graphml", GRAPHML.format('<data key="edge_type">bidirected</data>'), "a <-> b"),
        ("graphml", GRAPHML.format('<data key="directed">false</data>'), "a -- b"),
        (
            "tetrad",
            "Graph Nodes:\nA;B;C\nGraph Edges:\n1. A --> B dd [A --> B]:0.9\n2. A ... C [A --> C]:0.2",
            "A -> B",
        ),
        ("modelstring", '[1] "[B|A][A]"', "A -> B"),
        (
            "tetrad",
            "Graph Nodes:\nA,B,C\nGraph Edges:\n1. A o-> B\n2. C o-o A\n3. B <-> C",
            "A @-> B; C @-@ A; B <-> C",
        ),
        ("gml", "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]", "1 -- 2"),
        ("net", "class c { inputs = (); node a { } node b { } potential (b | a) { } }", "a -> b"),
    ],
)
def test_what_a_text_means(format, text, expected):
    assert spelled_edges(reasoner.parse(text, format=format)) == expected


def test_roles_positions_and_rules_are_kept():
    model = reasoner.parse('pag { x [e,pos="1,2"] y [o] u [u] s [selected] a [adjusted] u -> {x y s a} }')
    assert (model.rules, model.latent, model.selected) == ("pag", {"u"}, {"s"})
    assert [model.attributes(node) for node in "xya"] == [
        {"exposure": None, "pos": "1,2"},
        {"outcome": None},
        {"adjusted": None},
    ]
    dowhy = reasoner.parse('digraph { U [observed="no", pos="1,2!"]; U -> x }')
    assert dowhy.attributes("U") == {"latent": None, "pos": "1,-2"}
    assert reasoner.parse(
        'graph [ directed 1 node [ id "U" observed "no" ] node [ id "x" ] edge [ source "U" target "x" ] ]'
    ).latent == {"U"}
    assert reasoner.parse("Graph Nodes:\n(L);A;B\n\nGraph Edges:\n1. L --> A\n2. A --- B").rules == "cpdag"


@pytest.mark.parametrize(
    "text",
    [
        "dag { u [unobserved=true] u -> a }",
        "digraph { u [unobserved=true]; u -> a }",
        "digraph { u [Latent=yes]; u -> a }",
        'digraph { u [type="latent variable"]; u -> a }',
        "digraph { u [is_observed=false]; u -> a }",
        "flowchart LR\n u:::unmeasured --> a",
    ],
)
def test_other_words_for_latent(text):
    assert reasoner.parse(text).latent == {"u"}


def test_a_node_drawn_dashed_gets_a_note():
    with pytest.warns(reasoner.ReasonerNote, match="drawn dashed, and are read as observed: u"):
        reasoner.parse("digraph { u [style=dashed]; u -> a }")


def test_tetrads_square_brackets_mean_selected_and_cytoscapes_highlight_does_not():
    assert reasoner.parse("Graph Nodes:\nX;[S]\n\nGraph Edges:\n1. X --> [S]").selected == {"S"}
    node = '<node id="72"><data key="SUID">72</data><data key="selected">true</data></node>'
    assert reasoner.parse(f"<graphml><graph>{node}</graph></graphml>").selected == set()


@pytest.mark.parametrize(
    ("fields", "states"),
    [
        ("subtype = number; state_values = (1 2.5);", ["1", "2.5"]),
        ("subtype = boolean;", ["false", "true"]),
        ("subtype = interval; state_values = (0 1 5);", ["0 - 1", "1 - 5"]),
        ("", ["0", "1"]),
    ],
)
def test_hugins_states_without_names(fields, states):
    model = reasoner.parse(f'net {{}} node a {{ states = ("" ""); {fields} }} potential (a) {{ data = (.3 .7); }}')
    assert list(model.probability("a")) == states


def test_bif_allows_prose_between_blocks_and_links_in_properties():
    text = BIF.replace("{ (no)", "{ property url http://example.org/a ;\n(no)").replace("// a comment", "A variable:")
    assert reasoner.parse(f"By me.\n{text}The end.").probability("wet")["yes"] == pytest.approx(0.31)


@pytest.mark.parametrize(
    "text",
    [
        "dag one { a -> b }\ndag two { c -> d }",
        "digraph one { a -> b }\ndigraph two { c -> d }",
        "one <- dagify(b ~ a)\ntwo <- dagitty('dag { c -> d }')",
        '<graphml><graph id="one"/><graph id="two">'
        '<node id="c"/><node id="d"/><edge source="c" target="d"/></graph></graphml>',
    ],
)
def test_one_of_several_graphs_is_chosen_by_name_or_number(text, cli, write):
    with pytest.raises(ReasonerError, match=r"holds 2 graphs: 1\. one.*2\. two"):
        reasoner.parse(text)
    with pytest.raises(ReasonerError, match="no graph called 'three'"):
        reasoner.parse(text, graph="three")
    assert spelled_edges(reasoner.parse(text, graph="two")) == spelled_edges(reasoner.parse(text, graph=2)) == "c -> d"
    assert "c is connected to d" in cli("ask", write("m.txt", text), "c _||_ d", "--graph", 2).out


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("m.txt", "BAYES\n2\n2 2\n", "UAI(.|\n)*pyagrum"),
        ("m", '{"nodes": [{"id": "a"}], "links": []}', "JSON"),
        ("m.xlsx", b"PK\x03\x04\0\0", "spreadsheet(.|\n)*as CSV"),
        ("m.csv", b"PK\x03\x04\0\0", "Office document"),
        ("m.net", "*Vertices 2\n1 a\n2 b\n*Arcs\n1 2", "Pajek"),
        ("m.xml", '<?xml version="1.0"?>\n<gexf><graph/></gexf>', "GEXF"),
        ("m.py", "import networkx as nx\ng = nx.DiGraph()", "Python script"),
        ("m.txt", "Here is my model of rain", "Nothing showed the file's format"),
    ],
)
def test_a_format_that_is_not_read_is_named(name, content, words, write):
    with pytest.raises(ReasonerError, match=words):
        reasoner.load(write(name, content))


def test_yeds_html_labels_give_plain_names():
    label = "&lt;html&gt;\n&lt;b&gt;Z&lt;/b&gt;&amp;#8321;\n&lt;/html&gt;"
    node = f'<node id="n0"><data><y:ShapeNode><y:NodeLabel>{label}</y:NodeLabel></y:ShapeNode></data></node>'
    assert reasoner.parse(f'<graphml xmlns:y="y"><graph>{node}</graph></graphml>').nodes == ("Z₁",)


def test_yed_labels_and_arrowheads():
    node = '<node id="n{}"><data><y:ShapeNode><y:NodeLabel>{}</y:NodeLabel></y:ShapeNode></data></node>'
    edge = (
        '<edge source="n0" target="n1"><data><y:ArcEdge><y:Arrows source="{}" target="{}"/></y:ArcEdge></data></edge>'
    )
    body = node.format(0, "X") + node.format(1, "Y") + edge.format("standard", "none") + edge.format("delta", "delta")
    assert spelled_edges(reasoner.parse(f'<graphml xmlns:y="y"><graph>{body}</graph></graphml>')) == "Y -> X; X <-> Y"


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("dagitty", "dag{COVID-19->death}", '"COVID-19"'),
        ("dagitty", "dag{a<--b}", "unknown arrow"),
        ("dagitty", "dag{a---b}", "unknown arrow"),
        ("dagitty", "dag{a o-> b}", "circle mark"),
        ("dagitty", "dag{blood pressure->stroke}", '"blood pressure"'),
        ("dagitty", "dag{a->b[dir=both]}", "ignores 'dir'"),
        ("dagitty", "dag{a[latent=false]}", "misread this role"),
        ("dagitty", "dagfoo{a->b}", "unknown graph type"),
        ("dagitty", "dag{a->b}\ndag{c->d}", "holds 2 graphs"),
        ("dagitty", "x -> y\ndag{a->b}", "outside"),
        ("dagitty", "dag{a->b}\nb -> c", "outside"),
        ("dagitty", "dag{a->b}\nb [latent]", "outside"),
        ("dagitty", "dag{a[unobserved=false]}", "misread this role"),
        ("dagitty", 'dag{a[observed="no"]}', "ignores 'observed'"),
        ("dot", "digraph { a -> b [type=correlation] }", "unknown arrow 'correlation' in 'type'"),
        ("dot", "digraph { a -> b [dir=back, type=bidirected] }", "drawn as <-, and described as <->"),
        ("graphml", GRAPHML.format('<data key="d1">undirected</data>'), "may give the kind"),
        ("bif", BIF + "probability (", "in no block"),
        ("dagitty", "A 1\nB 1\n\nA C", "unknown node 'C'"),
        ("dot", "digraph { COVID-19 -> b }", '"COVID-19"'),
        ("dot", "digraph { a <-> b }", "dir=both"),
        ("dot", "digraph { a -> b", "ends too soon"),
        ("dot", 'digraph { rules="my.lp"; a }', "unknown rule set"),
        ("modelstring", "[A][B|C]", "unknown node 'C'"),
        ("bif", BIF.replace("wet | rain", "wet | rian"), "Did you mean 'rain'"),
        ("bif", BIF[:-3], "never closed"),
        pytest.param("bif", '"\\' * 100_000, "in no block", id="unclosed quotes"),
        ("tetrad", "Graph Nodes:\nA;B\nGraph Edges:\n1. A => B", "not a Tetrad edge"),
        ("gml", "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "no node's id"),
        ("graphml", "<graphml><graph>", "not well-formed"),
        ("graphml", "<smile/>", "--format xdsl"),
        ("xdsl", '<!DOCTYPE s [<!ENTITY e SYSTEM "m.txt">]><smile>&e;</smile>', "not well-formed"),
        ("doc", "a", "unknown format"),
    ],
)
def test_a_text_that_could_be_misread_is_refused(format, text, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.parse(text, format=format)


def test_limits_on_size_and_nesting(write, monkeypatch):
    for text in (
        "dag {" + "{" * 5000 + "a" + "}" * 5001,
        "digraph {" + "{" * 5000 + "a" + "}" * 5001,
        "? a _||_ b | " + "{" * 5000,
    ):
        with pytest.raises(LimitError, match="nest more than"):
            reasoner.parse(text)
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    with pytest.raises(LimitError, match="larger than the limit"):
        reasoner.load(write("m.bif.gz", gzip.compress(b" " * 2**21)))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_text_is_a_model_or_an_error(name):
    chance, outcomes = random.Random(name), set()
    for _ in range(300):
        text = list(SAMPLES[name])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text[at : at + chance.randrange(3)] = chance.choice(
                ['"', "{", "}", "\n", "-", "é", "", ",", "[", "|", "0", *text]
            )
        try:
            model = reasoner.parse("".join(text), format=name.split(".")[1])
            outcomes.add("model")
            model.probability(model.nodes[-1])
        except ReasonerError:
            outcomes.add("error")
    assert outcomes == {"model", "error"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("m.csv", "from;to\r\nâge;santé\r\n"), ("m.txt", "from\tto\r\nâge\tsanté\r\n"), ("m.dsep", "âge -> santé")],
)
def test_files_as_windows_programs_save_them(name, text, encoding, write):
    assert spelled_edges(reasoner.load(write(name, text.encode(encoding)))) == "âge -> santé"


@pytest.mark.parametrize("name", ["Ã ±", "⊥→;", "µдоход", "年齢", "# coding: cp1252 é"])
def test_utf8_is_never_taken_for_another_encoding(name, write):
    assert reasoner.load(write("m.dsep", f'"{name}"')).nodes == (name,)


def test_bytes_that_are_no_text_are_refused(write):
    with pytest.raises(ReasonerError, match="not text in UTF-8, UTF-16 or Windows-1252"):
        reasoner.load(write("m.dsep", b"a -> \x81\x8d"))
