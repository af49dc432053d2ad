"""Trails, blocking reasons, paths and the moral-graph test, against brute force."""

from itertools import islice, pairwise

import networkx as nx
import pytest

import reasoner
from tests import oracles
from tests.support import RULE_FILES, random_graph, random_questions


def questions_with_their_paths(seed):
    """A random model, and questions about it, each with every path and the nodes that block it."""
    sketch = random_graph(seed, 7, density=0.3, bidirected=0.1, hidden=0.15)
    model = sketch.model()
    for question in random_questions(sketch, 6):
        x, y, given, soft = question
        yield (
            sketch,
            model,
            question,
            {path: oracles.blockers(sketch, path, given, soft) for path in oracles.paths(sketch, x, y)},
        )


@pytest.mark.parametrize("seed", range(40))
def test_each_path_is_listed_once_with_the_nodes_that_block_it(seed):
    for _, model, question, every in questions_with_their_paths(seed):
        listed = [
            ((path.nodes, path.arrows), [junction.node for junction in path.junctions if not junction.passes])
            for path in model.paths(*question)
        ]
        assert sorted(listed) == sorted(every.items())


@pytest.mark.parametrize("seed", range(15))
def test_open_paths_come_first_and_then_the_shorter(seed):
    for _, model, question, _ in questions_with_their_paths(seed):
        ranks = [(not path.open, len(path.nodes)) for path in model.paths(*question)]
        assert ranks == sorted(ranks)


@pytest.mark.parametrize("seed", range(15))
def test_a_path_is_causal_when_it_follows_arrows_all_the_way(seed):
    for sketch, model, question, _ in questions_with_their_paths(seed):
        for path in model.paths(*question):
            walked = zip(path.nodes, path.arrows, path.nodes[1:], strict=False)
            assert path.causal == all(step in sketch.edges and step[1] == "->" for step in walked)


@pytest.mark.parametrize("seed", range(40))
def test_a_separation_is_explained_by_nodes_that_do_block(seed):
    for sketch, model, question, every in questions_with_their_paths(seed):
        if all(every.values()):
            explanation = model.explain(*question)
            assert explanation.separated and explanation.trail is None
            assert {blocking[0] for blocking in every.values()} <= set(explanation.blockers)
            for stop in explanation.stops:
                assert (stop.nodes, stop.arrows) in set(oracles.paths(sketch, stop.nodes[:1], stop.nodes[2:]))
                assert oracles.blockers(sketch, (stop.nodes, stop.arrows), *question[2:]) == [stop.nodes[1]]
                assert (stop.junctions[0].connection == "converging") == oracles.is_collider(*stop.arrows)


@pytest.mark.parametrize("seed", range(40))
def test_a_connection_is_explained_by_a_shortest_open_path(seed):
    for sketch, model, question, every in questions_with_their_paths(seed):
        if not all(every.values()):
            explanation, evidence = model.explain(*question), {*question[2], *question[3], *sketch.selected}
            assert not explanation.separated and every[explanation.trail, explanation.path.arrows] == []
            assert len(explanation.trail) == min(len(path[0]) for path, blocking in every.items() if not blocking)
            for junction in explanation.path.junctions:
                if junction.connection == "converging":
                    chain = list(junction.descent or [junction.node])
                    assert nx.is_path(oracles.directed(sketch), chain) and chain[-1] in evidence


@pytest.mark.parametrize("seed", range(15))
def test_moralize_shows_the_moral_graph_of_the_ancestors(seed):
    sketch = random_graph(seed, 7, hidden=0.15)
    model, graph = sketch.model(), oracles.directed(sketch)
    for x, y, given, _ in random_questions(sketch, 4, soft=False):
        answer = model.ask(f"moralize {', '.join(x)} _||_ {', '.join(y)} | {{{', '.join(given)}}}").json()
        moral = nx.moral_graph(graph.subgraph(oracles.closure(graph, {*x, *y, *given, *sketch.selected})))
        assert {frozenset(edge[::2]) for edge in answer["steps"][2]["edges"]} == set(map(frozenset, moral.edges))
        moral.remove_nodes_from([*given, *sketch.selected])
        assert set(answer["steps"][3]["nodes"]) == set(moral)
        assert answer["separated"] == (answer["path"] is None) == oracles.by_paths(sketch, x, y, given)
        assert answer["separated"] or nx.is_path(moral, answer["path"])


def test_a_branch_that_leads_nowhere_is_not_blamed():
    model = reasoner.parse("x -> m -> y; x -> side <- other; x -> g -> leaf")
    assert model.explain("x", "y", ["m", "g"]).blockers == ("m",)


@pytest.mark.parametrize(
    ("text", "given", "pieces"),
    [("z -> x -> m <- y; z -> m", [], ["xmy"]), ("y -> b -> x -> d <- b", ["b"], ["xby", "xdb"])],
)
def test_the_examples_of_stops_lead_toward_y(text, given, pieces):
    assert ["".join(stop.nodes) for stop in reasoner.parse(text).explain("x", "y", given).stops] == pieces


def test_a_users_rules_show_their_own_derivation():
    explanation = reasoner.parse("a -> c <- b", rules=RULE_FILES / "negation.lp").explain("a", "b", "c")
    assert explanation.trail is None
    assert "connected(b) :- target(b), not missed(b)." in str(explanation)
    assert "trail" not in str(explanation)


def test_paths_never_contradict_rules_whose_walks_turn_back(write):
    text = '#include "parts/trails.lp". step(A, M, N, B) :- link(A, M, N, B). passes(N, head, head) :- given(N).'
    rules = write("my.lp", text + "passes(N, I, O) :- junction(N, I, O), (I, O) != (head, head), not given(N).")
    with pytest.raises(reasoner.ReasonerError, match="no meaning"):
        reasoner.parse("a -> b <- c; b -> d", rules=rules).paths("a", "c", "d")


def test_the_first_paths_come_without_the_rest():
    edges = [((layer, a), (layer + 1, b)) for layer in range(60) for a in range(3) for b in range(3)]
    first = list(islice(reasoner.Model(edges).paths((0, 0), (60, 0)), 5))
    assert [(path.open, len(path.nodes)) for path in first] == [(True, 61)] * 5


def test_a_long_chain_needs_no_recursion():
    model = reasoner.Model(pairwise(range(3000)))
    assert len(model.explain(0, 2999).trail) == 3000
    assert model.explain(0, 2999, 2500).blockers == (2500,)


@pytest.mark.parametrize("question", ["P(D | C, E, G) =? P(D | C)", "P(D | C) =? P(D | G, E, C)"])
def test_an_equality_names_the_nodes_that_cannot_be_dropped(question):
    answer = reasoner.parse("A -> C <- B; C -> D -> F -> G; C -> E").ask(question)
    assert str(answer).endswith("is not implied: D is connected to G given C.")


@pytest.mark.parametrize(
    ("rules", "question"),
    [
        ("lwf", "paths a, b"),
        ("moral", "paths a, b"),
        ("delta", "moralize a _||_ b"),
        ("delta", "cpdag"),
        ("lwf", "adjust a -> b"),
        ("mag", "adjust direct a -> b"),
    ],
)
def test_a_question_without_meaning_under_the_rules_says_so(rules, question):
    with pytest.raises(reasoner.ReasonerError, match=f"rules '{rules}'"):
        reasoner.parse("a -> b", rules=rules).ask(question)
