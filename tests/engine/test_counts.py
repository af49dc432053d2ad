"""Counts in chunks are held to networkx, and open listings to what they share and free."""

import gc
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice

import pytest

import reasoner
from reasoner.engine import policy
from reasoner.engine.listing import managers, variable_order
from reasoner.engine.listing.chunks import chunk_columns
from reasoner.engine.listing.family import Subsets
from tests import oracles
from tests.support import RULE_FILES, random_graph, subsets


def count_by_networkx(sketch, most):
    return sum(
        oracles.by_networkx(sketch, [x], [y], given)
        for x, y in combinations(sketch.observed, 2)
        for given in subsets([node for node in sketch.observed if node not in (x, y)])
        if len(given) <= most
    )


@pytest.mark.parametrize("most", [1, 2, 4])
def test_a_chunk_has_the_sets_at_its_positions(most):
    in_order = [number for number in range(2**7) if number.bit_count() <= most]
    for start in range(0, len(in_order), 11):
        chunk = in_order[start : start + 11]
        expected = {node: sum((number >> node & 1) << bit for bit, number in enumerate(chunk)) for node in range(7)}
        assert chunk_columns(Subsets(tuple(range(7)), most), range(start, start + len(chunk))) == expected


@pytest.mark.parametrize("seed", range(10))
def test_a_count_in_chunks_matches_networkx(seed, monkeypatch):
    monkeypatch.setattr(policy, "SETS_IN_A_CHUNK", 5)
    sketch, most = random_graph(seed, 8, density=0.3, bidirected=0.05, hidden=0.1), 1 + seed % 3
    assert sketch.model().count_independencies(max_given=most) == count_by_networkx(sketch, most)


def test_chunks_serve_other_rules_and_workers(monkeypatch):
    monkeypatch.setattr(policy, "SETS_IN_A_CHUNK", 5)
    sketch, rules = random_graph(1, 7), RULE_FILES / "negation.lp"
    expected = sketch.model(rules=rules, engine="clingo").count_independencies(max_given=2)
    with ThreadPoolExecutor(2) as executor:
        assert sketch.model(rules=rules).count_independencies(max_given=2, executor=executor) == expected


def test_a_tangled_graph_is_counted_without_diagrams(monkeypatch):
    monkeypatch.setattr(policy, "SETS_IN_A_CHUNK", 16)
    monkeypatch.setattr(policy, "SMALL_SETS_AS_BITS", 0)
    monkeypatch.setattr(variable_order, "_TANGLED_COST", 0)
    monkeypatch.setattr(reasoner.limits, "DIAGRAM_VARIABLES", 0)
    sketch = random_graph(0, 8)
    assert sketch.model().count_independencies(max_given=3) == count_by_networkx(sketch, 3)


def test_listings_of_different_models_may_be_read_in_turns(monkeypatch):
    sketches = [random_graph(seed, 7 + seed, density=0.25) for seed in range(4)]
    expected = [list(sketch.model(engine="clingo").independencies()) for sketch in sketches]
    monkeypatch.setattr(policy, "ALL_SETS_AS_BITS", 0)
    monkeypatch.setattr(managers, "_GARBAGE", 0)
    listings, found = [sketch.model().independencies() for sketch in sketches], [[] for _ in sketches]
    for _ in range(max(map(len, expected)) // 50 + 1):
        for listing, statements in zip(listings, found, strict=True):
            statements += islice(listing, 50)
    assert found == expected


def test_open_listings_share_one_manager_and_free_it_without_the_cycle_collector():
    gc.collect()
    before = len(managers._in_use)
    gc.disable()
    try:
        listings = [random_graph(seed, 18, density=0.1).model().independencies() for seed in range(5)]
        assert all(map(next, listings))
        assert len(managers._in_use) == before + 1
        del listings
        assert len(managers._in_use) == before
    finally:
        gc.enable()
