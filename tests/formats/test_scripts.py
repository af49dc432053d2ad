"""Graphs inside R scripts and documents, Mermaid and lavaan."""

import itertools
import random

import pytest

import reasoner
from reasoner import Model, ReasonerError, ReasonerNote
from tests.support import random_graph, spelled_edges, unordered

pytestmark = pytest.mark.filterwarnings("ignore::reasoner.ReasonerNote")


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("r", "ggdag::dagify(y ~ x + `my z`, # a (comment\n a ~~ b + c,)", "x -> y; my z -> y; b <-> a; c <-> a"),
        ("r", "# old <- dagify(a ~ b)\ntitle <- 'dagify(c ~ d)'\ndagify(y ~ x) |> ggdag()", "x -> y"),
        ("r", 'g <- dagitty(layout = TRUE, x = "dag {\\n \\"a b\\" -> c }")', "a b -> c"),
        ("r", 'g <- dagitty(r"(dag { "a" -> c })")', "a -> c"),
        ("r", "g <- 'dag { a -> b }' %>% dagitty::dagitty()", "a -> b"),
        ("r", "text <- 'dag { a -> b }'\nggdag(text)", "a -> b"),
        ("r", "model <- '\n y ~ x\n'\nfit <- sem(model, data)", "x -> y"),
        ("r", "g <- dagify(y ~ x)\ng <- graphLayout(g)\ng <- g %>% mutate(a = 1)", "x -> y"),
        ("r", "fit <- sem('y ~ x', data = d)", "x -> y"),
        (
            "markdown",
            "It's `dagify(a ~ b)`.\n~~~{r a, echo=FALSE}\ndagify(y ~ x)\n~~~\n```python\ndagify(c ~ d)\n```",
            "x -> y",
        ),
        ("markdown", "```mermaid\npie\n```\n```{mermaid}\n%%| label: fig-dag\ngraph LR; a-->b;\n```", "a -> b"),
        ("markdown", "Paste this:\n\n```\ndag { a -> b }\n```", "a -> b"),
        ("mermaid", "graph TD\n a --> b --> c & d", "a -> b; b -> c; b -> d"),
        ("mermaid", "graph TD\n a -.-> b; b ==> c; c ---> d; d ~~~ e", "a -> b; b -> c; c -> d"),
        ("mermaid", "graph TD\n a <--> b --- c o--o d <-.-> e", "a <-> b; b -- c; c @-@ d; d <-> e"),
        ("mermaid", "graph TD\n a -- well-known --> b -. maybe .-> c == x ==> d", "a -> b; b -> c; c -> d"),
        ("mermaid", 'graph TD\n a["x --> y"] -->|"a|b"| body-mass{{BMI}}', "a -> body-mass"),
        ("mermaid", 'graph TD\n 1((Age)) --> 2@{ shape: rect, label: "Sex" }', "Age -> Sex"),
        ("mermaid", "---\ntitle: t\n---\nflowchart\n subgraph one [One]\n direction LR\n a --> b\n end", "a -> b"),
        ("mermaid", "graph TD\n class --> income\n direction --> oxygen", "class -> income; direction -> oxygen"),
        ("lavaan", "f =~ NA*a + 0*b +\n  start(0)*c\n  + d", "f -> a; f -> c; f -> d"),
        ("lavaan", 'y + z ~ 1 + equal("y~w")*x; y ~~ 1e+2*z + y ! remark', "x -> y; x -> z; y <-> z"),
        ("lavaan", "y ~ a*x + x:w\nboth := a*2\na > 0\nu | t1\nc <~ 1*y", "x -> y; w -> y; y -> c"),
    ],
)
def test_what_a_text_means(format, text, expected):
    assert spelled_edges(reasoner.parse(text, format=format)) == expected


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("r", "\ndagify(y ~ x, formula)", "2:15: this call of dagify depends on 'formula'"),
        ("r", "dagify(y ~ x, latent = hidden)", "1:24: which nodes are latent depends on 'hidden'"),
        ("r", "text <- 'dag { a }'\ndagitty(text)", "2:9: this call of dagitty depends on 'text'"),
        ("r", "dagitty(paste('dag {', edges, '}'))", "depends on 'paste'"),
        ("r", "dagify(y ~ x * z)", "'\\*' has no clear meaning"),
        ("r", "dagify(y ~ x + ~z)", "'~' has no clear meaning"),
        ("r", "dagify(y ~ x, exposure = 'X')", "unknown node 'X'"),
        ("r", "dagify(y ~ x", "never closed"),
        ("r", "g <- dagify(y ~ x)\ng <- equivalenceClass(g)", "2:6: the script goes on to change"),
        ("r", "dagify(y ~ x) |> tidy_dagitty() |> ggdag::dag_saturate()", "change the graph with dag_saturate"),
        ("r", "g <- backDoorGraph(dagify(y ~ x))", "change the graph with backDoorGraph"),
        ("r", "g <- dagify(y ~ x)\ng %<>% mine()", "change the graph with mine"),
        ("r", "g <- model2network('[A][B]')\narcs(g) <- rbind(c('A', 'B'))", "change the graph with arcs"),
        ("r", "all$g <- dagify(y ~ x)\nlatents(all$g) <- 'x'", "change the graph with latents"),
        ("r", "g <- dagify(y ~ x)\nlatents(g)[1] <- 'x'", "change the graph with latents"),
        ("r", "m <- 'y ~ x'\nall <- paste(m, 'y ~ z')\nsem(all)", "change the graph with paste"),
        ("r", "g <- dagify(y ~ x)\nlatents(g) <- hidden", "depends on 'hidden'"),
        ("r", "x <- 1", "no graph was found"),
        ("markdown", "# Title\n\nWords.", "no graph was found"),
        ("markdown", "Words.\n\n```{r}\ng <- dagitty('dag {\n a => b }')\n```", "<text>:5:5"),
        ("mermaid", "sequenceDiagram\n a ->> b: hi", "not a Mermaid flowchart"),
        ("mermaid", "graph TD\n a -> b", "2:3: this is not a node or a link"),
        ("mermaid", "graph TD\n a --x b", "no clear meaning"),
        ("mermaid", "graph TD\n subgraph s\n a\n end\n s --> b", "ends at the subgraph 's'"),
        ("lavaan", "level: 1\n y ~ x", "each group or level"),
        ("lavaan", "y ~ x z", "'x z' is not the name"),
        ("lavaan", "y ~ x +", "unfinished"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(format, text, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.parse(text, format=format)


def test_dagify_gives_roles_labels_and_positions():
    call = """dagify(y ~ x + u, exposure = "x", outcome = c("y"), latent = "u", labels = c("x" = "Dose"),
                     coords = list(x = c(x = 0, y = 1.5), y = c(x = -1, y = 2)))"""
    model = reasoner.parse(call)
    assert model.attributes("x") == {"exposure": None, "label": "Dose", "pos": "0,1"}
    assert (model.attributes("y"), model.latent) == ({"outcome": None, "pos": "1.5,-2"}, {"u"})


def test_a_layout_that_only_r_can_work_out_is_left_out_with_a_note():
    with pytest.warns(ReasonerNote, match="positions are left out"):
        assert spelled_edges(reasoner.parse("dagify(y ~ x, coords = time_ordered_coords())")) == "x -> y"


def test_roles_that_the_script_sets_later_count_until_the_name_is_used_again():
    script = """g <- dagitty('dag { a [latent] a -> b -> c }'); latents(g) <- c("b")
                g <- dagitty('dag { c -> d }'); latents(g) <- "c" """
    assert reasoner.parse(script, graph=1).latent == {"b"}


def test_lavaans_default_covariances_get_a_note():
    with pytest.warns(ReasonerNote, match="such as among x, z"):
        reasoner.parse("y ~ x + z")


def test_a_label_is_offered_the_name_of_its_node():
    with pytest.raises(ReasonerError, match="the label of the node 'P'"):
        reasoner.parse("graph LR\n P[Price] --> D").ask("Price _||_ D")


@pytest.mark.parametrize("seed", range(10))
def test_a_random_graph_reads_back_from_formulas(seed):
    sketch = random_graph(seed, 8, bidirected=0.1)
    gap = random.Random(seed).choice(["", " ", "  "])
    formulas = [gap.join([b, "~" if arrow == "->" else "~~", a]) for a, arrow, b in sketch.edges]
    for text in (f"dagify({', '.join(formulas)})", "\n".join(formulas)):
        assert unordered(reasoner.parse(text).edges) == unordered(sketch.edges)


@pytest.mark.parametrize("kind", ["mermaid", "dot"])
@pytest.mark.parametrize("seed", range(10))
def test_our_own_picture_reads_back_with_its_marks_and_hidden_nodes(seed, kind):
    sketch, chance = random_graph(seed, 8, hidden=0.4), random.Random(seed)
    edges = [(a, chance.choice(["->", "<->", "--", "@->", "@-@", "@--"]), b) for a, _, b in sketch.edges]
    model = sketch._replace(edges=edges).model()
    back = reasoner.parse(model.draw(kind))
    assert (back.nodes, unordered(back.edges)) == (model.nodes, unordered(edges))
    assert (back.latent, back.selected) == (model.latent, model.selected)


def test_awkward_names_read_back_from_mermaid():
    model = Model(itertools.pairwise(["a b", 'q"x', "<b>&amp;", "# no", "x;y", "é", "end", "`", "a --> b"]))
    assert reasoner.parse(model.draw("mermaid")).edges == model.edges


@pytest.mark.parametrize("text", ["dagify(y ~ {})", "y ~ {}", "graph LR\n{} --> y"])
@pytest.mark.parametrize(("written", "name"), [("a\u0302ge", "âge"), ("आयु", "आयु")])
def test_names_may_hold_combining_marks(text, written, name):
    assert reasoner.parse(text.format(written)).edges == ((name, "->", "y"),)


def test_a_graph_may_be_assigned_to_the_right():
    assert reasoner.parse("dagify(y ~ x + u) -> g; latents(g) <- 'u'").latent == {"u"}


def test_control_for_is_not_dropped_from_the_line_that_makes_the_graph(write):
    with pytest.raises(ReasonerError, match="control_for"):
        reasoner.load(write("s.R", 'g <- dagify(y ~ x + m, m ~ x) |> control_for("m")'))
