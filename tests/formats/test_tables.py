"""Edge lists and matrices."""

import contextlib
import random
import warnings

import pytest

import reasoner
from reasoner import Model, ReasonerError, ReasonerNote
from reasoner.errors import Source
from reasoner.formats.tables.plain_list import add_plain_list
from reasoner.graph.builder import GraphBuilder
from tests.support import random_graph, spelled_edges, unordered

pytestmark = pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")


@pytest.mark.parametrize(
    "text",
    [
        "from;to\nrain;wet\nwet;slip\n",
        "sep=;\nFrom ; To\n\nrain ; wet\n;\nwet;slip",
        "My model, version 2\n\nTarget\tSource\tnote\nwet\train\tyes, really\nslip\twet\t\n",
        "Edges,,\n,,\nweight,TO,FROM\n0.5,wet,rain\n1,slip,wet\n",
        '"","from","to"\n"1","rain","wet"\n"2","wet","slip"\n',
        '"from","to"\n"1","rain","wet"\n"2","wet","slip"\n',
        '"","V1","V2"\n"1","rain","wet"\n"2","wet","slip"\n',
        ",source_node,target_node,\n,rain,wet,\n,wet,slip,\n",
        "from,to\nrain,wet\nfrom,to\nwet,slip\n",
        "from,type,to\nrain,->,wet\nslip,<--,wet\n",
        "```csv\nfrom,to\nrain,wet\xa0\nwet,slip\n```",
        "rain,wet\nwet,slip",
        "The edges of my model\nrain,wet\nwet,slip",
        '"from" "to"\n"1" "rain" "wet"\n"2" "wet" "slip"\n',
        "from,to\nrain,wet\nNA,NA\nwet,slip",
        "rain wet slip\n0 1 0\n0 0 1\n0 0 0",
        "rain,wet,slip\n0.0,1.0,0.0\n0.0,0.0,1.0\n0.0,0.0,0.0",
        "Var1,Var2,Freq\nrain,wet,1\nwet,rain,0\nwet,slip,1\nrain,slip,0",
        "from,to,present,lag\nrain,wet,yes,0\nwet,slip,TRUE,1\nrain,slip,no,0",
        "rain,wet,0.5\nwet,slip,2",
        "1,rain,wet\n2,wet,slip",
        "rain,wet,slip\n0,1,0\n0,0,1\n0,0,0",
        "A matrix\n;rain;wet;slip\nrain;;1,0;\nslip;;;\nwet;;;TRUE",
        '"rain","wet","slip"\n"rain",0,1,0\n"wet",0,0,1\n"slip",0,0,0',
        ",rain,wet,slip\n1,0,1,0\n2,0,0,1\n3,0,0,0",
    ],
)
def test_a_table_as_people_save_it(text, write):
    model = reasoner.load(write("m.csv", text))
    assert (spelled_edges(model), len(model.nodes)) == ("rain -> wet; wet -> slip", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ursache,Wirkung\nrain,wet\nwet,slip", "may be a header or an edge"),
        ("rain,wet,slip\nwet,slip,fall", "no header says"),
        ("from,to\nrain,wet,slip\nwet,slip", "more cells than the header"),
        ("from,to,weight\nrain,wet,1\nTotal,,1", "may be a footer"),
        ("from,to\n,wet", "where its edge starts"),
        ("from,to\nrain,NA", "missing value"),
        ('from,to\n"rain,wet\nwet,slip', "never closed"),
        ("from,to\nrain,wet\nwet;slip\nslip,fall", "another delimiter"),
        ("rain,wet\nfrom,to\nwet,slip", "above the header"),
        ("from,to,type\na,b,->\nb,c,=>", "unknown arrow"),
        ("a,b,c\n0,-1,0\n1,0,0\n0,0,0", "endpoint codes"),
        ("a,b,c\n0,1,0\n0,0,1\n0,0,0\n0,0,0", "needs a row for each node"),
        ("a,b,c\n1,1,0\n0,0,1", "needs a row for each node"),
        (",a,b\na,0,1\nc,0,0", "different names"),
        ("0,2,1\n1,2,0\n2,1,0", "endpoint codes"),
        ("0,1\n0,0", "matrix or a list"),
        ("to\\from,a,b\na,0,1\nb,0,0", "from column to row"),
        ("u,v\na,b\nb,c", "--format edgelist"),
        ("alone\nrain,wet\nwet,slip", "title or a node"),
        ("from,to\nNone,a\nNone,b", "missing value"),
        ("from,to,type\na,b,association", "unknown arrow 'association' in 'type'"),
        ("from,to,strength,direction\na,b,0.9,0.5", "unknown arrow '0.5' in 'direction'"),
        ("from,to,remark\na,b,<->", "may give the kind"),
        ("from,to,mark1,mark2\na,b,tail,circle", "may give the kind"),
        ("from,to,type,directed\na,b,->,no", "both -- and ->"),
        ("from,to,directed\na,b,maybe", "cannot be 'maybe'"),
        ("from,to,significant\na,b,yes\nb,c,no", "which rows are edges"),
        ("from,to,valid\na,b,TRUE\nb,c,FALSE", "which rows are edges"),
        ("from,to,abs_weight\na,b,0.5\nb,c,0", "which rows are edges"),
        ("from,to,weight,sign\na,b,0.5,0", "one weight in this row is zero"),
        ("from,to,relation\na,b,caused by", "may give the kind"),
        ("from,to,arrows\na,b,from", "unknown arrow"),
        ("effect,a,b\na,0,0\nb,1,0", "from column to row"),
        ("from,to,from_latent\nu,b,yes", "roles"),
        (",a,b\na,0,0.5\nb,0,0", "a -> b.*--format matrix.*b -> a.*--format lingam"),
        (",a,b,c\na,NA,1,0\nb,0,0,1\nc,0,0,0", "'NA' is not a number"),
        ("rain wet", "no row has two cells"),
    ],
)
def test_an_ambiguous_table_says_why(text, message, write):
    with pytest.raises(ReasonerError, match=message):
        reasoner.load(write("m.csv", text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from,to,arrow\na,b,'--\nc,b,'@->", "a -- b; c @-> b"),
        ("from,to,Edge Type\na,b,Bidirected\nb,c,\nc,d,o-o", "a <-> b; b -> c; c @-@ d"),
        ("from,to,is_directed\na,b,TRUE\nb,c,FALSE", "a -> b; b -- c"),
        ("from,to,directed,bidirected\na,b,1,0\nb,c,0,1", "a -> b; b <-> c"),
        ("a,<->,b\nc,-->,d", "a <-> b; c -> d"),
        ("from,to,coef,coef_pvalue\na,b,0.9,0.000", "a -> b"),
        ("Node1,Interaction,Node2\na,o->,b\nb,back,c\nc,pp,d", "a @-> b; c -> b; c -> d"),
        ("from,to,weight\n0,1,1\n0,1,1\n1,0,1", "0 -> 1; 1 -> 0"),
        ("from,to\nNA,\nNA,a", "NA -> a"),
        ("cause,effect,other\n0,1,0\n0,0,0\n0,0,0", "cause -> effect"),
    ],
)
def test_what_a_table_means(text, expected):
    assert spelled_edges(reasoner.parse(text, format="csv")) == expected


def test_the_user_may_say_that_there_is_no_header():
    assert spelled_edges(reasoner.parse("u v\na b", format="edgelist")) == "u -> v; a -> b"


def test_a_matrix_of_ones_shows_how_it_was_read():
    with pytest.warns(ReasonerNote, match="rain -> wet. pcalg and LiNGAM"):
        reasoner.parse(",rain,wet\nrain,0,1\nwet,0,0", format="csv")


def test_a_column_that_is_not_read_is_named():
    with pytest.warns(ReasonerNote, match="'citation' is not read"):
        reasoner.parse("from,to,citation\na,b,Doll 1950", format="csv")


@pytest.mark.parametrize("text", ["from,to\na,b\nb,a\nb,c\nc,b", "a,b,c\n0,1,0\n1,0,1\n0,1,0"])
def test_an_arrow_each_way_is_a_line_under_cpdag_and_a_cycle_under_sigma(text):
    assert spelled_edges(reasoner.parse(text, format="csv", rules="cpdag")) == "a -- b; b -- c"
    assert len(reasoner.parse(text, format="csv", rules="sigma").edges) == 4
    with pytest.raises(ReasonerError, match="--rules cpdag"):
        reasoner.parse(text, format="csv").separated("a", "c", "b")


def cells_of(edge, format, weight):
    """The cell in the row of the edge's first node, and the one in the row of its second."""
    arrow = edge[1]
    return {
        "matrix": {"->": (weight, 0)},
        "lingam": {"->": (0, weight)},
        "pcalg": {"->": (0, 1), "--": (1, 1)},
        "pcalg, a PAG": {"->": (2, 3), "<->": (2, 2), "@->": (2, 1), "@-@": (1, 1)},
        "causal-learn": {"->": (-1, 1), "--": (-1, -1), "<->": (1, 1), "@->": (2, 1), "@-@": (2, 2)},
    }[format][arrow]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("format", "arrows"),
    [
        ("matrix", ["->"]),
        ("lingam", ["->"]),
        ("pcalg", ["->", "--"]),
        ("pcalg, a PAG", ["->", "<->", "@->", "@-@"]),
        ("causal-learn", ["->", "--", "<->", "@->", "@-@"]),
    ],
)
def test_each_tools_matrix_reads_back_from_a_file_and_from_python(format, arrows, seed):
    chance, sketch = random.Random(seed), random_graph(seed, 7, density=0.5)
    edges = [(a, chance.choice(arrows), b) for a, _, b in sketch.edges]
    cells = {}
    for edge in edges:
        cells[edge[0], edge[2]], cells[edge[2], edge[0]] = cells_of(edge, format, chance.uniform(-2, 2))
    matrix = [[cells.get((a, b), 0) for b in sketch.nodes] for a in sketch.nodes]
    delimiter, name = chance.choice(", ;\t"), format.partition(",")[0]
    text = "\n".join(delimiter.join(map(str, row)) for row in [sketch.nodes, *matrix])
    assert unordered(reasoner.parse(text, format=name).edges) == unordered(edges)
    assert unordered(Model.from_adjacency(matrix, sketch.nodes, format=name).edges) == unordered(edges)


def test_causal_learns_codes_for_two_edges_between_the_same_nodes():
    assert Model.from_adjacency([[0, 4], [5, 0]], format="causal-learn").edges == ((0, "->", 1), (0, "<->", 1))


def test_codes_that_make_no_edge_are_refused():
    with pytest.raises(ReasonerError, match="the codes 1 and 0 between a and b make no edge"):
        reasoner.parse(",a,b\na,0,1\nb,0,0", format="causal-learn")


def test_numpys_own_text_is_recognised(write):
    path = write("W.txt", "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n0.0e+00 0.0e+00 0.0e+00\n")
    assert spelled_edges(reasoner.load(path)) == "0 -> 1; 1 -> 2"


def reading(text, format):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            graph = reasoner.parse(text, format=format)._graph
        except reasoner.ReasonerError as error:
            return str(error)
    return graph.labels, list(graph.edges.items()), [str(note.message) for note in notes]


@pytest.mark.parametrize("seed", range(5))
def test_a_plain_list_read_in_bulk_is_what_reading_each_row_gives(seed, monkeypatch):
    chance, in_bulk = random.Random(seed), 0
    odd = [
        "",
        "",
        '"a"',
        " b",
        "c ",
        "NA",
        "from",
        "# x",
        "#y",
        "'=a",
        "a;b",
        '"a,b"',
        '"',
        "e\u0301",
        "é",
        "A",
        "Total",
    ]
    odd += ["a b", "a\xa0b", "->", "0", "1", "```", "a\tb", '"a\nb"', "a|b", "sep=", "x-1"]
    for _ in range(400):
        header = chance.choice(
            [["from", "to"]] * 3 + [["target", "source"], ['"From"', '"To"'], ["a", "b"], ["to", " from"]]
        )
        names = [*"abcd" * 8, *chance.sample(odd, 3)]
        rows = [chance.choices(names, k=chance.choice([2] * 20 + [0, 1, 3])) for _ in range(chance.randint(0, 4))]
        text = "\n".join(map(chance.choice(",,,;\t ").join, [header, *rows])) + "\n" * chance.randint(0, 2)
        format = chance.choice(["csv", "edgelist"])
        with monkeypatch.context() as patched:
            patched.setattr("reasoner.formats.tables.table.add_plain_list", lambda *_: False)
            expected = reading(text, format)
        assert reading(text, format) == expected, text
        with contextlib.suppress(reasoner.ReasonerError):
            in_bulk += add_plain_list(Source("", text), GraphBuilder(), spaces=False)
    assert in_bulk > 40


def test_a_plain_list_can_be_loaded_and_added_to(write):
    write("edges.csv", "from,to\na,b\nb,c\n")
    model = reasoner.load(write("m.dsep", 'load "edges.csv"; c -> d; b [latent]'))
    assert model == reasoner.parse("a -> b -> c -> d; b [latent]")
