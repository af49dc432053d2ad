"""A list of pairs is numbered in bulk, and must give what adding each edge in turn gives."""

import pickle
import random
import warnings

import networkx as nx
import pytest

from reasoner import Model, ReasonerError
from reasoner.graph.arrows import Arrows

LABELS = ["a", "b", "A", "x_1", "x 1", "é", "e\u0301", "a\xa0b", "a b", "", "\0", "\ud800", 1, 2, True, 1.0, None]
LABELS += [float("nan"), ("a", "b"), frozenset("a"), ["a"], "->"]


def outcome(edges, **options):
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        try:
            model = Model(edges, **options)
        except ReasonerError as error:
            return error.mend
    return repr((model.nodes, model.edges, model.latent, [str(note.message) for note in notes]))


@pytest.mark.parametrize("seed", range(10))
def test_a_list_gives_what_an_iterator_gives(seed):
    chance = random.Random(seed)
    for _ in range(200):
        labels = chance.sample(LABELS, 3)
        shapes = [tuple] * 12 + [list, lambda ends: ends[:1], lambda ends: [ends[0], "<-", ends[1]], lambda _: "ab"]
        edges = [chance.choice(shapes)(chance.choices(labels, k=2)) for _ in range(chance.randint(0, 4))]
        options = {"nodes": chance.choices(labels, k=chance.randint(0, 3)), "latent": labels[: chance.randint(0, 1)]}
        assert outcome(edges, **options) == outcome(iter(edges), **options)


def test_a_model_of_pairs_keeps_nothing_of_the_callers_list():
    edges = [["a", "b"], ["b", "c"], ["a", "b"]]
    model = Model(edges)
    edges[0][0] = "z"
    assert isinstance(model._graph.edges, Arrows)
    assert model.edges == pickle.loads(pickle.dumps(model)).edges == (("a", "->", "b"), ("b", "->", "c"))


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiDiGraph])
def test_a_networkx_graph_without_attributes_is_numbered_in_bulk(kind):
    graph = kind([("b", "a"), ("a", "c"), ("b", "a")])
    graph.add_node("alone")
    assert isinstance(Model(graph)._graph.edges, Arrows)
    assert outcome(graph) == outcome(iter([("b", "a"), ("a", "c")]), nodes=list(graph))
