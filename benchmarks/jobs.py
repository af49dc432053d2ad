"""Whole jobs: from a list of named edges, or a file, to the answers. No graph and no question is used twice."""

import gc
import random
import subprocess
import sys
import tempfile
import time
from itertools import count

import networkx as nx
from pgmpy.base import DAG
from pgmpy.inference import CausalInference

import reasoner
from benchmarks import peers
from benchmarks.counts import measured
from benchmarks.harness import ROOT, SEED, Row, command, race, random_dag

NETWORKX_SCRIPT = """
import csv, sys, networkx as nx
rows = list(csv.reader(open(sys.argv[1])))[1:]
graph = nx.DiGraph(row for row in rows if row[1])
graph.add_nodes_from(row[0] for row in rows if not row[1])
print(nx.is_d_separator(graph, sys.argv[2], sys.argv[3], {sys.argv[4]}))
"""
USERS_RULES = ROOT / "examples" / "laboratory" / "bounce.lp"
ROUNDS = 5

_numbers = count(1)


def rows():
    yield cold(random_dag(50), rounds=15)
    for size in (10_000, 100_000):
        yield large_file(random_dag(size))
    # The peers are imported before the clock starts, and so is the compiled kernel.
    reasoner.Model([("a", "b")]).separated_many([("a", "b", ())] * 10_000)
    for size in (20, 100, 1000, 10_000):
        yield from questions(size)
    for size in (50, 200, 1000):
        yield from other_questions(size)


def on_new_graphs(size, graphs, ask, *jobs, agree=True):
    """The mean time of each job. `ask` draws the arguments for a graph; each round has new graphs."""
    seconds = [0] * len(jobs)
    for round_number in range(ROUNDS + 1):
        dags = [random_dag(size, number=next(_numbers)) for _ in range(graphs)]
        cases, answers = [(dag, *ask(dag)) for dag in dags], []
        for index, job in enumerate(jobs):
            gc.collect()
            started = time.perf_counter()
            answers.append([job(*case) for case in cases])
            if round_number:  # The first round imports what the job needs.
                seconds[index] += time.perf_counter() - started
        assert not agree or all(answer == answers[0] for answer in answers), "the answers differ"
    return [total / ROUNDS / graphs for total in seconds]


def one_at_a_time(dag, asked, **options):
    separated = dag.model(**options).separated
    return [separated(x, y, given) for x, y, given in asked]


def questions(size):
    ours, cifly, networkx = on_new_graphs(
        size,
        20_000 // size,
        lambda dag: [dag.questions(1)],
        one_at_a_time,
        lambda dag, asked: peers.cifly(dag)(asked),
        lambda dag, asked: peers.networkx(dag)(asked),
    )
    yield Row(f"one question, {size:,} nodes", ours, "CIfly", cifly, 0.4)
    yield Row("the same", ours, "networkx", networkx, 1)
    for many, target in ((max(size, 100), 2), (20 * max(size, 100), 4)):
        ours, batch, users, cifly = on_new_graphs(
            size,
            1 + 10_000 // many,
            lambda dag, many=many: [dag.questions(many)],
            one_at_a_time,
            lambda dag, asked: dag.model().separated_many(asked),
            lambda dag, asked: one_at_a_time(dag, asked, rules=USERS_RULES),
            lambda dag, asked: peers.cifly(dag)(asked),
        )
        yield Row(f"{many:,} questions, {size:,} nodes", ours, "CIfly", cifly, target)
        yield Row("the same, as a batch", batch, "CIfly", cifly, target)
        yield Row("the same, under a user's rule file", users, "CIfly", cifly, target)


def cause_and_effect(dag):
    """Two nodes that a directed path joins and no edge does, so that neither question about them is trivial."""
    graph, chance = peers.digraph(dag), random.Random(f"{SEED} {dag.edges[0]}")
    while True:
        x = chance.choice(dag.nodes)
        if effects := sorted(nx.descendants(graph, x).difference(graph[x])):
            return x, chance.choice(effects)


def pgmpy_dag(dag):
    graph = DAG(dag.edges)
    graph.add_nodes_from(dag.nodes)
    return graph


def other_questions(size):
    def question(dag):
        return dag.questions(1)[0]

    def lines(edges):
        return {frozenset(edge[:: len(edge) - 1]) for edge in edges}

    def pgmpy_adjustment(dag, x, y):
        return CausalInference(pgmpy_dag(dag)).get_minimal_adjustment_set(x, y) is not None

    timed = {
        "`connected_to`": (
            question,
            lambda dag, x, _, given: dag.model().connected_to(x, given),
            {"CIfly": lambda dag, x, _, given: peers.cifly_connected(dag, x, given)},
        ),
        "`explain`": (
            question,
            lambda dag, *asked: dag.model().explain(*asked).separated,
            {"networkx, yes or no": lambda dag, *asked: peers.networkx(dag)([asked])[0]},
        ),
        "`blanket`": (
            cause_and_effect,
            lambda dag, x, _: dag.model().blanket(x),
            {"pgmpy": lambda dag, x, _: set(pgmpy_dag(dag).get_markov_blanket(x))},
        ),
        "one separator": (
            cause_and_effect,
            lambda dag, x, y: bool(dag.model().separators(x, y, limit=1)),
            {"networkx": lambda dag, x, y: nx.find_minimal_d_separator(peers.digraph(dag), x, y) is not None},
        ),
        "one adjustment set": (
            cause_and_effect,
            lambda dag, x, y: bool(dag.model().adjustment_sets(x, y, limit=1)),
            {"pgmpy": pgmpy_adjustment, "CIfly, not minimal": lambda *case: peers.cifly_adjustment(*case) is not None},
        ),
        "`cpdag`": (
            lambda _: (),
            lambda dag: lines(edge for edge in dag.model().cpdag().edges if edge[1] == "--"),
            {"pgmpy": lambda dag: lines(pgmpy_dag(dag).to_pdag().undirected_edges), "pyAgrum": peers.agrum_lines},
        ),
    }
    for work, (ask, job, others) in timed.items():
        ours, *theirs = on_new_graphs(size, 4000 // size, ask, job, *others.values())
        for number, (name, seconds) in enumerate(zip(others, theirs, strict=True)):
            target = 1 if ours > 100e-6 else None
            yield Row("the same" if number else f"{work}, {size:,} nodes", ours, name, seconds, target)


def ask_and_script(dag, folder):
    path, (x, y, z) = dag.save(folder), list(dict.fromkeys(a for a, _ in dag.edges))[:3]
    return ["ask", path, f"{x} _||_ {y} | {z}"], [sys.executable, "-c", NETWORKX_SCRIPT, path, x, y, z]


def cold(dag, rounds):
    with tempfile.TemporaryDirectory() as folder:
        words, script = ask_and_script(dag, folder)
        ours, theirs = race(
            lambda: b"is separated" in command(*words),
            lambda: b"True" in subprocess.check_output(script),
            rounds=rounds,
        )
    return Row(f"`reasoner ask`, {len(dag.nodes):,} nodes", ours, "a networkx script", theirs, 1.25)


def large_file(dag):
    with tempfile.TemporaryDirectory() as folder:
        words, _ = ask_and_script(dag, folder)
        _, megabytes, _ = measured(*words)
    row = cold(dag, rounds=3)
    return row._replace(work=f"{row.work}: {megabytes} MB", target=1)
