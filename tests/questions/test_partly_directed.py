"""A partly directed graph is answered for every DAG that it stands for."""

import random
from functools import partial

import pytest

import reasoner
from tests import oracles
from tests.support import random_graph, random_questions, subsets


def partly_directed(seed, size=6):
    """A random DAG that forgets the directions of some edges, or of those that its class leaves open."""
    chance, dag = random.Random(seed), random_graph(seed, size, density=0.5)
    forgettable = [edge[1] == "--" for edge in oracles.cpdag(dag).edges] if seed % 2 else [True] * len(dag.edges)
    edges = [
        (a, "--" if may_forget and chance.random() < 0.7 else "->", b)
        for (a, _, b), may_forget in zip(dag.edges, forgettable, strict=True)
    ]
    return dag._replace(edges=edges)


@pytest.mark.parametrize("seed", range(60))
def test_separation_is_that_of_its_dags_and_without_any_it_is_refused(seed):
    sketch = partly_directed(seed)
    model, members = sketch.model(rules="cpdag"), oracles.members(sketch)
    if not members:
        with pytest.raises(reasoner.ReasonerError, match="no DAG fits"):
            model.separated("n0", "n1")
        return
    expected = oracles.independencies(sketch, partial(oracles.by_networkx, members[0]))
    assert set(model.independencies()) == set(expected)
    assert set(model.independencies(minimal=True)) == set(oracles.minimal(expected))
    for x, y, given, _ in random_questions(sketch, 3, soft=False):
        assert "the rules" not in str(model.explain(x, y, given))


@pytest.mark.parametrize("selected", [(), ("n5",)])
@pytest.mark.parametrize("seed", range(1, 60, 2))
def test_an_adjustment_set_is_valid_in_each_of_its_dags(seed, selected):
    sketch = partly_directed(seed)._replace(selected=selected)
    model, members = sketch.model(rules="cpdag"), oracles.members(sketch)
    for x, y, _, _ in random_questions(sketch, 4, soft=False):
        sets = subsets([node for node in sketch.observed if node not in x + y])
        valid = [z for z in sets if all(oracles.is_adjustment(member, x, y, z) for member in members)]
        assert set(model.adjustment_sets(x, y)) == oracles.minimal_sets(valid)


def test_background_knowledge_can_identify_an_effect():
    assert reasoner.parse("pdag { x -- y  z -- x  z -- y }").adjustment_sets("x", "y") == []
    assert reasoner.parse("pdag { x -> y  z -> x  z -- y }").adjustment_sets("x", "y") == [{"z"}]


def test_a_trail_shows_the_direction_that_the_graph_forces():
    answer = reasoner.parse("pdag { fog -> delay  ice -> delay  delay -- refund }").explain("fog", "ice", "refund")
    assert "its descendant refund is given (delay -> refund)" in str(answer)


def test_a_bidirected_edge_beside_lines_stays_bidirected(write):
    text = '#include "cpdag.lp". accepts(bidirected; undirected). step(A, head, head, B) :- link(A, head, head, B).'
    assert reasoner.parse("x -> y <- z <-> x; p -- q", rules=write("my.lp", text)).adjustment_sets("x", "y") == [{"z"}]
