"""Checks against data, from the table in memory to the report's text, beside R dagitty's `localTests`."""

import tempfile
from pathlib import Path

import numpy as np

import reasoner
from benchmarks import peers
from benchmarks.counts import measured
from benchmarks.harness import CORPUS, SEED, Row, network, race, random_dag

MILLION = 1_000_000


def rows():
    alarm, with_tables = network("alarm"), reasoner.load(CORPUS / "networks" / "alarm.bif")
    sources = {"numbers": alarm.model(), "categories": with_tables}
    with tempfile.TemporaryDirectory() as folder:
        path, model_path = Path(folder) / "data.csv", alarm.save(folder, "dsep")
        for kind, source in sources.items():
            data = source.sample(5000, SEED)
            data.to_csv(path, index=False)
            yield beside_dagitty(alarm, kind, data, path)
            yield Row(f"the default, {kind}", *race(lambda data=data: str(alarm.model().check(data))))
            faulty = alarm._replace(edges=alarm.edges[:4] + alarm.edges[5:])
            work = f"the default, {kind}, an edge short, with its suggestions"
            yield Row(work, *race(lambda data=data, faulty=faulty: str(faulty.model().check(data))))
            yield command(f"5,000 rows of {kind}", "check", model_path, path)
        for kind, source in sources.items():
            source.save(Path(folder) / "source.dsep")
            for count in (MILLION // 10, MILLION):
                words = "sample", Path(folder) / "source.dsep", "-n", count, "--seed", SEED, "-o", path
                yield command(f"{count:,} rows of {kind}", *words)
                yield command(f"{count:,} rows of {kind}", "check", model_path, path)
        for dag in (random_dag(8), random_dag(60, 1.2)):
            dag.model().sample(2000, SEED).to_csv(path, index=False)
            yield Row(f"the default from a file, {dag.name}", *race(lambda dag=dag: str(dag.model().check(path))))


def beside_dagitty(dag, kind, data, path):
    method, task, target = ("linear", "cis", 2) if kind == "numbers" else ("chi-square", "cis.chisq", 20)
    ours = race(lambda: str(dag.model().check(data, method, alpha=1e-300)), rounds=7)[0]
    theirs = peers.dagitty(task, dag.model().text("dagitty"), path)
    if theirs:
        p_values = [test.p for test in dag.model().check(data, method)]
        assert np.allclose(p_values, sorted(map(float, theirs[1][0])), rtol=1e-5), kind
    return Row(f"`{method}`, 5,000 rows", ours, "R dagitty", theirs and theirs[0], target)


def command(work, *words):
    seconds, megabytes, status = measured(*words)
    assert status in (0, 1), work
    return Row(f"`{words[0]}` as a command, {work}: {megabytes:,} MB", seconds)
