"""Posteriors and beliefs, under evidence that is new in every round. pyAgrum gets one thread, as we use one."""

import random
import tempfile
import warnings
from gzip import decompress
from pathlib import Path

import numpy as np
import pyagrum
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader

import reasoner
from benchmarks.harness import CORPUS, SEED, Row, command, race

QUESTIONS, ROUNDS = 200, 3


def rows():
    pyagrum.setNumberOfThreads(1)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", reasoner.ReasonerNote)
        for name in ["asia", "sachs", "insurance", "alarm", "hailfinder", "hepar2", "win95pts"]:
            yield from posteriors(name, bif(name, folder))
        for name in ["alarm", "andes", "pigs", "munin"]:
            yield from beliefs(name, bif(name, folder))
        yield from chains(folder)


def bif(name, folder):
    path = CORPUS / "networks" / f"{name}.bif"
    if path.exists():
        return path
    unpacked = Path(folder) / path.name
    unpacked.write_bytes(decompress(path.with_suffix(".bif.gz").read_bytes()))
    return unpacked


def possible_evidence(model, nodes, chance):
    evidence = {}
    for node in nodes:
        states, weights = zip(*model.probability(node, evidence).items(), strict=True)
        evidence[node] = chance.choices(states, weights)[0]
    return evidence


def race_on_new(inputs, *jobs):
    """Each job's mean time for an input that it has not seen. The first input is not timed."""
    times = []
    for each in inputs:
        answers = []
        timed = [lambda job=job, each=each, answers=answers: answers.append(job(each)) for job in jobs]
        times.append(race(*timed, rounds=1, agree=False))
        ours, *others = map(np.concatenate, answers)
        assert all(np.allclose(ours, other, atol=1e-5) for other in others), "the answers differ"
    return np.mean(times[1:], axis=0)


def posteriors(name, path):
    """One posterior, with the network already loaded."""
    model, sampler, chance = reasoner.load(path), reasoner.load(path), random.Random(SEED)
    agrum, pgmpy = pyagrum.loadBN(str(path)), VariableElimination(BIFReader(str(path)).get_model())
    model.separated_many([(*model.nodes[:2], [])] * 5000)

    def question():
        node, *observed = chance.sample(model.nodes, chance.randint(2, 6))
        return node, possible_evidence(sampler, observed, chance)

    ours, by_agrum, by_pgmpy = race_on_new(
        [[question() for _ in range(QUESTIONS)] for _ in range(ROUNDS + 1)],
        lambda asked: [list(model.probability(node, evidence).values()) for node, evidence in asked],
        lambda asked: [pyagrum.getPosterior(agrum, target=node, evs=evidence).tolist() for node, evidence in asked],
        lambda asked: [pgmpy.query([node], evidence, show_progress=False).values for node, evidence in asked],
    )
    yield Row(f"`probability`, {name}", ours / QUESTIONS, "pyAgrum", by_agrum / QUESTIONS, 1)
    yield Row("the same", ours / QUESTIONS, "pgmpy", by_pgmpy / QUESTIONS)


def beliefs(name, path):
    """Every node's posterior, given three nodes. We work out every prior as well, and pyAgrum does not."""
    model, agrum, chance = reasoner.load(path), pyagrum.loadBN(str(path)), random.Random(SEED)

    def by_us(loaded, evidence):
        findings = ", ".join(f'"{node}" = "{state}"' for node, state in evidence.items())
        return [list(chances.values()) for chances in loaded.ask(f"beliefs | {findings}").probabilities.values()]

    def by_agrum(loaded, evidence):
        inference = pyagrum.LazyPropagation(loaded)
        inference.setEvidence(evidence)
        inference.makeInference()
        return [inference.posterior(node).tolist() for node in model.nodes]

    def new_evidence():
        return [possible_evidence(model, chance.sample(model.nodes, 3), chance) for _ in range(ROUNDS + 1)]

    ours, peer = race_on_new(
        new_evidence(),
        lambda evidence: by_us(reasoner.load(path), evidence),
        lambda evidence: by_agrum(pyagrum.loadBN(str(path)), evidence),
    )
    yield Row(f"`beliefs`, {name}, from the file", ours, "pyAgrum", peer, 1)
    ours, peer = race_on_new(
        new_evidence(), lambda evidence: by_us(model, evidence), lambda evidence: by_agrum(agrum, evidence)
    )
    yield Row("the same, with the network loaded", ours, "pyAgrum", peer)


def chains(folder):
    """A whole command, which must grow no faster than the chain."""
    times = {}
    for size in [1_000, 10_000]:
        path = Path(folder) / "chain.dsep"
        links = (f"v{i} -> v{i + 1}; P(v{i + 1} | v{i}) = 0.9; P(v{i + 1} | not v{i}) = 0.2\n" for i in range(size - 1))
        path.write_text("P(v0) = 0.5\n" + "".join(links))
        (times[size],) = race(lambda path=path, size=size: command("ask", path, f"beliefs | v{size - 1}"), rounds=1)
    yield Row("`beliefs`, a chain of 1,000, as a command", times[1_000])
    yield Row("the same, 10,000", times[10_000], "ten chains of 1,000", 10 * times[1_000], 1)
