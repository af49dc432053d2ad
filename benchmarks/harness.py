"""Timing, inputs and the rows of the report."""

import gc
import os
import platform
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import reasoner

ROOT = Path(__file__).parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
# Another seed gives graphs and questions that nothing was tuned to.
SEED = int(os.environ.get("BENCHMARK_SEED", "2"))


class Row(NamedTuple):
    work: str
    ours: float
    peer_name: str = ""
    peer: float | None = None
    target: float | None = None

    HEADER = "| Work | reasoner | Peer | Peer's time | Times as fast | Target |\n|---|---|---|---|---|---|"

    @property
    def missed(self):
        return bool(self.peer and self.target and self.peer / self.ours < self.target)

    def __str__(self):
        peer, ratio = (duration(self.peer), f"{self.peer / self.ours:,.2f}") if self.peer else ("", "")
        target = f"{self.target:.3g}{' MISSED' * self.missed}" if self.target else ""
        return f"| {self.work} | {duration(self.ours)} | {self.peer_name} | {peer} | {ratio} | {target} |"


def duration(seconds):
    scale, unit = next((pair for pair in [(1, "s"), (1e-3, "ms")] if seconds >= pair[0]), (1e-6, "µs"))
    return f"{seconds / scale:.3g} {unit}"


def machine():
    return f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, seed {SEED}"


def race(*jobs, rounds=3, agree=True):
    """The best time of each job, taking turns. All must give the same answer."""
    times, answers = [[] for _ in jobs], [None] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            answers[index] = None
            if min(times[index], default=1) > 0.05:  # For a short job, this would only empty the caches.
                gc.collect()
            started = time.perf_counter()
            answers[index] = job()
            times[index].append(time.perf_counter() - started)
    if agree:
        same = agree if callable(agree) else lambda answer: answer
        assert all(same(answer) == same(answers[0]) for answer in answers[1:]), "the answers differ"
    return list(map(min, times))


def command(*words, **options):
    options = {"stdout": subprocess.PIPE} | options
    return subprocess.run(
        [sys.executable, "-m", "reasoner", *map(str, words)], cwd=ROOT, check=True, stderr=subprocess.DEVNULL, **options
    ).stdout


class Dag(NamedTuple):
    name: str
    nodes: list
    edges: list

    def model(self, **options):
        return reasoner.Model(self.edges, nodes=self.nodes, **options)

    def questions(self, count):
        """Random X and Y, with up to five nodes given."""
        chance = random.Random(f"{SEED} {self.edges[:3]}")
        picks = (chance.sample(self.nodes, 2 + chance.randint(0, 5)) for _ in range(count))
        return [(x, y, given) for x, y, *given in picks]

    def save(self, folder, ending="csv"):
        path = Path(folder) / f"model.{ending}"
        self.model().save(path)
        return path


def network_path(name):
    return CORPUS / "networks" / f"{name}.csv"


def network(name):
    model = reasoner.load(network_path(name))
    return Dag(f"{name} ({len(model.nodes):,})", list(model.nodes), [(a, b) for a, _, b in model.edges])


def random_dag(size, edges_per_node=1.5, number=0):
    chance = random.Random(f"{SEED} {size} {number}")
    nodes = [f"v{index}" for index in range(size)]
    order, edges = chance.sample(nodes, size), {}
    while len(edges) < size * edges_per_node:
        a, b = sorted(chance.sample(range(size), 2))
        edges[order[a], order[b]] = None
    return Dag(f"random ({size:,}; {len(edges):,} edges)", nodes, list(edges))
