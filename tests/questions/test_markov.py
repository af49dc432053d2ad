"""Blankets, the basis and equivalence classes, against brute force."""

import random
from collections import defaultdict
from functools import partial
from itertools import combinations, pairwise, product

import networkx as nx
import pytest

import reasoner
from tests import oracles
from tests.support import Sketch, random_graph, subsets


@pytest.mark.parametrize("seed", range(15))
def test_the_blanket_is_the_smallest_set_that_shields(seed):
    sketch = random_graph(seed, 7, density=0.25, bidirected=0.06, hidden=0.2)
    model = sketch.model()
    for x in (*sketch.observed, *sketch.latent):
        others = [node for node in sketch.observed if node != x]
        shields = (z for z in subsets(others) if oracles.by_paths(sketch, [x], set(others) - z, z))
        assert model.blanket(x) == next(shields)


def test_blankets_that_depend_on_the_criterion():
    assert reasoner.parse("a -> b -> c", rules="delta").blanket("b") == {"a"}
    with pytest.raises(reasoner.ReasonerError, match="no unique Markov blanket"):
        reasoner.parse("a -> copy -> x; copy [deterministic]", rules="deterministic").blanket("x")


@pytest.mark.parametrize("seed", range(5))
def test_the_basis_is_the_local_markov_condition(seed, cli, write):
    sketch = random_graph(seed)
    graph, expected = oracles.directed(sketch), []
    for node in sketch.nodes:
        parents = sorted(graph.predecessors(node))
        if others := sorted(set(graph) - nx.descendants(graph, node) - {node, *parents}):
            expected.append(f"{node} _||_ {', '.join(others)}{' | ' * bool(parents)}{', '.join(parents)}")
    assert cli("list", write("m.dsep", sketch.text()), "--basis").out.splitlines() == expected


def test_the_basis_of_other_graphs_points_to_minimal(cli, write):
    status, _, error = cli("list", write("m.dsep", "a <- u -> b; u [latent]"), "--basis")
    assert status == 2 and "--minimal" in error


@pytest.mark.parametrize("seed", range(60))
def test_the_cpdag_keeps_the_arrows_that_all_members_share(seed):
    sketch = random_graph(seed, 5, density=0.65)
    assert list(sketch.model().cpdag().edges) == oracles.cpdag(sketch).edges


@pytest.mark.parametrize(("nodes", "classes"), [("abc", 11), ("abcd", 185)])
def test_dags_fall_into_the_known_number_of_classes(nodes, classes):
    groups = defaultdict(list)
    for edges in product(*([None, (a, "->", b), (b, "->", a)] for a, b in combinations(nodes, 2))):
        sketch = Sketch(list(nodes), list(filter(None, edges)))
        if nx.is_directed_acyclic_graph(oracles.directed(sketch)):
            groups[tuple(sketch.model().independencies())].append(sketch.model())
    assert len(groups) == classes
    members = list(groups.values())[:40]
    assert all(group[0].equivalent(group[-1]) for group in members)
    assert not any(one[0].equivalent(other[0]) for one, other in pairwise(members))


@pytest.mark.parametrize("seed", range(30))
def test_equivalence_beyond_dags_comes_with_a_witness(seed, cli, write):
    one = random_graph(seed, 6, hidden=0.3, bidirected=0.05)
    other = oracles.mag(one)
    if seed % 2:
        other = other._replace(edges=other.edges[1:])
    other = other._replace(nodes=other.nodes[::-1])
    files = [write("one.dsep", one.text()), write("other.dsep", other.text() + "rules mag")]
    same = oracles.independencies(one, partial(oracles.by_paths, one)) == oracles.independencies(
        one, partial(oracles.by_paths, other)
    )
    status, out, _ = cli("equivalent", *files)
    assert status == (not same)
    if not same:
        assert len({reasoner.load(file).ask(out.splitlines()[-1]).separated for file in files}) == 2


@pytest.mark.parametrize("batch", range(4))
def test_graphs_with_hidden_causes_are_equivalent_exactly_when_their_lists_are(batch):
    chance, verdicts = random.Random(batch), []
    for seed in range(25 * batch, 25 * batch + 25):
        one = random_graph(seed, 7, density=0.3, hidden=0.5, bidirected=0.08 * (seed % 2))
        # An edge that is turned or dropped often changes nothing that can be observed.
        edges = chance.sample(one.edges, len(one.edges))
        other = one._replace(edges=edges[1:] + [edge[::-1] for edge in edges[: chance.randint(0, 1)]])
        if nx.is_directed_acyclic_graph(oracles.directed(other)):
            models = one.model(), other.model()
            lists = [oracles.independencies(one, partial(oracles.by_paths, each)) for each in (one, other)]
            verdicts.append(equivalence := models[0].equivalence(models[1]))
            assert bool(equivalence) == (lists[0] == lists[1])
            assert equivalence or len({model.ask(equivalence.statement).separated for model in models}) == 2
    assert len(set(map(bool, verdicts))) == 2


def test_a_path_through_a_selected_node_makes_no_parent():
    blocked, open_ = (reasoner.parse(f"a -> s {arrow} u -> b; s [selected]; u [latent]") for arrow in ("->", "<-"))
    assert not blocked.equivalent(open_) and not open_.equivalent(blocked)


def test_a_blanket_under_rules_without_weak_union_misses_no_member(write):
    rules = write(
        "switch.lp",
        '#include "d.lp". accepts(switch). symmetric.'
        "passes(N, In, Out) :- non_collider(N, In, Out), edge(S, N), attribute(S, switch), given(S).",
    )
    assert reasoner.parse("x <- a <- b; x <- m <- y; s -> {m, a}; s [switch]", rules).blanket("x") == set("abmy")
