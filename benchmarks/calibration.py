"""How often a check rejects a true model, finds a dropped edge, and names it."""

import multiprocessing
import os
from itertools import product
from statistics import mean

import numpy as np

import reasoner
from benchmarks import simulation
from benchmarks.harness import CORPUS, SEED

HEADER = (
    "| Data | Runs | True model rejected | By the usual test | Dropped edge found "
    "| If found, among the first three suggestions |\n"
    "|---|---|---|---|---|---|"
)
SIZES = (300, 1000, 5000)
NETWORKS = ("alarm", "insurance")


def network_trial(name, rows, seed):
    """A node that happens to be constant cannot be checked, so such a sample is drawn again."""
    model, chance = reasoner.load(CORPUS / "networks" / f"{name}.bif"), np.random.default_rng([seed, rows])
    while (data := model.sample(rows, chance.integers(2**32))).nunique().min() == 1:
        pass
    edges = [(a, b) for a, _, b in model.edges]
    return simulation.judged(chance.permutation(model.nodes).tolist(), edges, data, chance, (data, "chi-square"))


def run(kind, rows, seed):
    return network_trial(kind, rows, seed) if kind in NETWORKS else simulation.trial(kind, rows, seed, with_usual=True)


def line(name, trials):
    found = [trial for trial in trials if trial.finds_the_fault]
    shares = [
        mean(trial.false_alarm for trial in trials),
        mean(trial.usual_false_alarm for trial in trials),
        len(found) / len(trials),
        mean(trial.names_the_edge for trial in found),
    ]
    missed = shares[0] > 0.07 or (name == "these four" and (shares[2] < 0.7 or shares[3] < 0.8))
    return f"| {name} | {len(trials):,} | {' | '.join(f'{share:.1%}' for share in shares)}{' MISSED' * missed} |"


def rows():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # For the workers, which have a core each.
    with multiprocessing.get_context("spawn").Pool() as pool:

        def trials(kind, count):
            return pool.starmap(run, product([kind], SIZES, range(1000 * SEED, 1000 * SEED + count)), chunksize=5)

        main = {kind: trials(kind, 100) for kind in simulation.KINDS}
        yield from (line(kind, found) for kind, found in main.items())
        yield line("these four", [trial for found in main.values() for trial in found])
        yield from (line(kind, trials(kind, 50)) for kind in simulation.HARD_KINDS)
        yield from (line(name, trials(name, 20)) for name in NETWORKS)
