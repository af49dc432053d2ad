"""Graphs from claims, repairs, and the comparison of criteria. No peer does these for any criterion."""

import random
import tempfile
import warnings
from itertools import combinations
from pathlib import Path

import reasoner
from benchmarks.counts import measured
from benchmarks.harness import SEED, Row, network, race, random_dag


def claims(dag, most_given):
    """Every statement with up to so many nodes given, as it is in the DAG."""
    triples = [
        (x, y, list(given))
        for x, y in combinations(dag.nodes, 2)
        for size in range(most_given + 1)
        for given in combinations([node for node in dag.nodes if node not in (x, y)], size)
    ]
    return [
        f"assert {'' if holds else 'not '}{x} _||_ {y}{' | ' if given else ''}{', '.join(given)}"
        for (x, y, given), holds in zip(triples, dag.model().separated_many(triples), strict=True)
    ]


def as_command(work, command, lines, *options):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "claims.dsep").write_text("\n".join(lines))
        seconds, megabytes, status = measured(command, path, "--timeout", 60, *options)
    return Row(f"`{command}`, {work}: {megabytes:,} MB{', not finished' * (status == 3)}", seconds)


def rows():
    for size, most_given in ((5, 3), (10, 3), (20, 3), (30, 2), (40, 2), (50, 1), (65, 1), (80, 1)):
        dag = random_dag(size)
        lines = claims(dag, most_given)
        yield as_command(
            f"{size} nodes, {len(lines):,} claims (up to {most_given} given)", "discover", dag.nodes + lines
        )
    alarm = network("alarm")
    lines = claims(alarm, 1)
    for count in (4, 8, 16):
        kept = random.Random(SEED).sample(alarm.edges, len(alarm.edges) - count)
        text = [*alarm.nodes, *(f"{a} -> {b}" for a, b in kept), *lines]
        work = f"ALARM less {count} edges, {len(lines):,} claims"
        yield as_command(work, "repair", text)
        yield Row(f"`repair()`, {work}", *race(lambda text=text: reasoner.parse("\n".join(text)).repair(), rounds=1))
    yield from classes_from_pc()
    for nodes in (8, 9):
        seconds, megabytes, _ = measured("compare", "d", "moral", "--nodes", nodes)
        yield Row(f"`compare d moral --nodes {nodes}`: {megabytes} MB", seconds)


def classes_from_pc():
    """The first three results of causal-learn's PC, on 500 rows of 20 variables, that are not valid classes."""
    from causallearn.search.ConstraintBased.PC import pc

    found = 0
    for number in range(30):
        dag = random_dag(20, number=number)
        with warnings.catch_warnings(action="ignore"):
            result = pc(dag.model().sample(500, SEED).to_numpy(), node_names=dag.nodes, show_progress=False)
        model = reasoner.Model(result)
        if not model._engine.is_valid:
            work = f"PC's output on 20 variables, changes: {len(model.difference(model.repair()))}"
            yield Row(f"`repair()`, {work}", *race(model.repair, rounds=1))
            yield as_command(work, "repair", [model.text()])
            if (found := found + 1) == 3:
                return
