"""Questions that invite a stall, as whole commands. Each should end within five seconds at the smaller size."""

import tempfile
from pathlib import Path

import reasoner
from benchmarks.counts import measured
from benchmarks.harness import Row, network

SECONDS = 5


def back_doors(count):
    return "x -> y\n" + "".join(f"x <- a{door} -> b{door} -> y\n" for door in range(count))


def time_series(nodes, width=5):
    """Each series depends on its own last value, and on that of the next series."""
    edges = (
        f"s{(series + shift) % width}_{step},s{series}_{step + 1}\n"
        for step in range(nodes // width - 1)
        for series in range(width)
        for shift in (0, 1)
    )
    return "from,to\n" + "".join(edges)


def rows():
    with tempfile.TemporaryDirectory() as folder:

        def written(name, text):
            (Path(folder) / name).write_text(text)
            return Path(folder) / name

        def row(work, *words, status=0, is_smaller=True):
            seconds, megabytes, ended_with = measured(*words, "--timeout", 120)
            assert ended_with == status, work
            return Row(f"{work}: {megabytes} MB", seconds, *(("the bound", SECONDS, 1) if is_smaller else ()))

        for count in (20, 200):
            path = written("doors.dsep", back_doors(count))
            words = ["ask", path, "adjust x -> y"]
            yield row(f"`adjust --limit 1`, {count} back doors", *words, "--limit", 1, is_smaller=count == 20)
            yield row(f"`adjust`, refused, {count} back doors", *words, status=3, is_smaller=count == 20)
        for name in ("andes", "diabetes"):
            dag = network(name)
            path, question = dag.save(folder), "minimal {} _||_ {} | *".format(*tangled_pair(dag))
            yield row(f"`minimal --limit 10`, {dag.name}", "ask", path, question, "--limit", 10)
            yield row(f"`minimal`, refused, {dag.name}", "ask", path, question, status=3)
        for name in ("andes", "pigs"):
            dag = network(name)
            model = dag.model(latent=max(dag.nodes, key=[a for a, _ in dag.edges].count))
            twin = reasoner.Model(dag.edges[::-1], nodes=dag.nodes[::-1], latent=model.latent)
            paths = written("one.dsep", model.text()), written("other.dsep", twin.text())
            yield row(f"`equivalent` with a latent node, {dag.name}", "equivalent", *paths)
        for nodes in (10_000, 100_000):
            path, last, is_smaller = written("series.csv", time_series(nodes)), nodes // 5 - 1, nodes == 10_000
            work = f"a time series of {nodes:,} nodes"
            yield row(f"`blanket`, {work}", "ask", path, f"blanket s0_{last // 2}", is_smaller=is_smaller)
            question = f"minimal s0_3 _||_ s2_{last} | *"
            yield row(f"`minimal --limit 1`, {work}", "ask", path, question, "--limit", 1, is_smaller=is_smaller)


def tangled_pair(dag):
    """The node with the most ancestors, and its ancestor with the most descendants that is not a parent."""
    model = dag.model()
    y = max(dag.nodes, key=lambda node: len(model.ancestors(node)))
    return max(sorted(model.ancestors(y) - model.parents(y)), key=lambda node: len(model.descendants(node))), y
