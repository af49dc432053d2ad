"""`project`, `mag`, `pag` and `dags`, against brute force."""

import random
from functools import partial
from itertools import combinations, product
from math import factorial

import networkx as nx
import pytest

import reasoner
from reasoner import LimitError, Model, ReasonerError
from reasoner.graph.graph import ARROWS
from tests import oracles
from tests.support import Sketch, random_graph, unordered


def hidden_graph(seed, size=8):
    return random_graph(seed, size, density=0.3, bidirected=0.05 * (seed % 2), hidden=0.4)


def stored(edges):
    return unordered(Model(list(edges)).edges)


@pytest.mark.parametrize("seed", range(30))
def test_the_projection_has_an_edge_for_each_path_through_latent_nodes(seed):
    sketch, expected = hidden_graph(seed), []
    kept = [node for node in sketch.nodes if node not in sketch.latent]
    for a, b in product(kept, repeat=2):
        for nodes, arrows in oracles.paths(sketch, [a], [b]) if a != b else ():
            is_hidden = set(nodes[1:-1]) <= set(sketch.latent)
            if is_hidden and arrows[-1].endswith(">") and not any(map(oracles.is_collider, arrows, arrows[1:])):
                expected.append((a, "<->" if arrows[0].startswith("<") else "->", b))
    model = sketch.model().project()
    assert (model.nodes, model.selected) == (tuple(kept), set(sketch.selected))
    assert unordered(model.edges) == unordered(expected)


@pytest.mark.parametrize("seed", range(60))
def test_the_mag_is_that_of_the_definition(seed):
    sketch = hidden_graph(seed, 9)
    model = sketch.model().mag()
    assert unordered(model.edges) == unordered(oracles.mag(sketch).edges)
    assert list(model.independencies(max_given=2)) == list(sketch.model().independencies(max_given=2))


def pag_with_selection(ancestral):
    """Tries every way of marking the skeleton, undirected edges included."""
    skeleton = nx.Graph([(a, b) for a, _, b in ancestral.edges])
    triples = [(a, b, c) for b in skeleton for a, c in combinations(skeleton[b], 2) if not skeleton.has_edge(a, c)]

    def heads(edges):
        return {(b, a) for a, arrow, b in edges if arrow != "--"} | {(a, b) for a, arrow, b in edges if arrow == "<->"}

    def colliders(into):
        return [(b, a) in into and (b, c) in into for a, b, c in triples]

    def statements(graph):
        anterior = oracles.directed(graph)
        anterior.add_edges_from(pair for a, arrow, b in graph.edges if arrow == "--" for pair in ((a, b), (b, a)))
        lines = {end for a, arrow, b in graph.edges if arrow == "--" for end in (a, b)}
        if not any(node in lines or nx.has_path(anterior, node, other) for node, other in heads(graph.edges)):
            return oracles.independencies(graph, partial(oracles.by_paths, graph))
        return None

    options = ([(a, "->", b), (b, "->", a), (a, "<->", b), (a, "--", b)] for a, b in skeleton.edges)
    wanted, unshielded = statements(ancestral), colliders(heads(ancestral.edges))
    members = [
        heads(edges)
        for edges in product(*options)
        if colliders(heads(edges)) == unshielded and statements(Sketch(ancestral.nodes, edges)) == wanted
    ]

    def mark(end):
        found = {end in member for member in members}
        return "circle" if len(found) == 2 else "head" if True in found else "tail"

    return [(a, ARROWS[mark((a, b)), mark((b, a))], b) for a, b in skeleton.edges]


@pytest.mark.parametrize("seed", range(40))
def test_the_pag_keeps_the_marks_that_all_equivalent_mags_share(seed):
    sketch = random_graph(seed, 7, density=0.3, bidirected=0.06, hidden=0.35)
    ancestral = oracles.mag(sketch)
    model = sketch.model().pag()
    if len(ancestral.edges) <= 6:
        assert unordered(model.edges) == stored(pag_with_selection(ancestral))
    assert list(model.independencies(max_given=2)) == list(sketch.model().independencies(max_given=2))


@pytest.mark.parametrize(
    "text",
    [
        "a -> b <- c; a <- d -> c; d -> b",  # Rule 3.
        "t -> a <-> b <-> c; a -> c",  # Rule 4, at a collider.
        "t -> a <-> b -> c; a -> c",  # Rule 4, at a non-collider.
        "rules mag; a -- b -- c -- d -- a; a -> e -> f",  # Rules 5 to 7.
        "a -> b -> c <- d <- a",  # Rule 9.
        "a -> {b, d} -> c; a -> c; b <- e",  # Rules 8 and 10.
    ],
)
def test_the_pag_of_graphs_that_need_the_later_rules(text):
    model = reasoner.parse(text)
    assert unordered(model.pag().edges) == stored(pag_with_selection(Sketch(model.nodes, model.edges)))


@pytest.mark.parametrize("seed", range(40))
def test_dags_are_the_equivalent_ones_and_the_count_is_theirs(seed):
    sketch = random_graph(seed, 5, density=0.7)
    expected = {frozenset(member.edges) for member in oracles.equivalent_dags(sketch)}
    for model in (sketch.model(), sketch.model().cpdag()):
        listed = [frozenset(dag.edges) for dag in model.dags()]
        assert set(listed) == expected and model.count_dags() == len(listed) == len(expected)


def random_chordal_dag(chance, size):
    """Each new node is joined to part of a clique."""
    cliques, edges = [[0]], []
    for node in range(1, size):
        clique = chance.choice(cliques)
        parents = chance.sample(clique, chance.randint(max(1, len(clique) - 1), len(clique)))
        cliques.append([*parents, node])
        edges += [(parent, node) for parent in parents]
    return edges


@pytest.mark.parametrize("seed", range(40))
def test_the_count_is_the_length_of_the_list_with_and_without_known_arrows(seed):
    chance = random.Random(seed)
    edges = random_chordal_dag(chance, 8)
    model = Model([(a, "->" if chance.random() < 0.15 * (seed % 2) else "--", b) for a, b in edges], rules="cpdag")
    assert model.count_dags() == sum(1 for _ in model.dags())


def test_large_classes_are_counted_and_not_listed():
    clique = Model(list(combinations(range(12), 2)))
    assert clique.count_dags() == factorial(12) and len(list(clique.ask("dags", limit=3))) == 3
    with pytest.raises(LimitError, match="479,001,600"):
        str(clique.ask("dags"))
    assert Model([(node, node + 1) for node in range(1500)]).count_dags() == 1501


@pytest.mark.parametrize("question", ["project", "mag", "pag"])
def test_the_text_is_a_model_file(question):
    model = reasoner.parse("a -> x <- u -> y -> s <- b; u [latent]; s [selected]; x [exposure]")
    assert reasoner.parse(str(model.ask(question))) == getattr(model, question)()


@pytest.mark.parametrize(
    ("model", "question", "message"),
    [
        ("rules cyclic; a -> b -> a", "mag", "has the cycle"),
        ("rules pag; a @-@ b", "project", "has the edge"),
        ("rules pag; a @-@ b", "dags", "endlessly many"),
        ("a <-> b", "count dags", "ask 'pag'"),
        ("rules delta; a -> b", "pag", "no meaning under the rules 'delta'"),
    ],
)
def test_what_has_no_such_graph_is_refused(model, question, message):
    with pytest.raises(ReasonerError, match=message):
        reasoner.parse(model).ask(question)


def test_a_table_of_edges_reads_back_and_never_drops_a_selected_mark(cli, write):
    table = cli("ask", write("m.dsep", "a -> b; u -> {a, b}; u [latent]"), "project", "--csv").out
    assert reasoner.load(write("edges.csv", table)).edges == (("a", "->", "b"), ("a", "<->", "b"))
    status, out, err = cli("ask", write("m.dsep", "a -> s <- b; s [selected]"), "project", "--csv")
    assert (status, out) == (2, "") and "s is selected" in err
