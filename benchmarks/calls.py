"""Every other public call, on a tiny, a usual and a ten times larger graph, beside a peer where one does the job."""

import pickle
import tempfile

import networkx as nx
from pgmpy.base import DAG

import reasoner
from benchmarks import peers
from benchmarks.harness import Row, race, random_dag


def rows():
    # These are the times of a process that has been working for a while, so a large batch loads the compiled loop.
    reasoner.Model([("a", "b")]).separated_many([("a", "b", ())] * 100_000)

    with tempfile.TemporaryDirectory() as folder:
        for size in (8, 50, 500):
            yield from calls(random_dag(size), folder)


def calls(dag, folder):
    model, twin, graph, theirs = (
        dag.model(),
        dag._replace(nodes=dag.nodes[::-1]).model(),
        peers.digraph(dag),
        DAG(dag.edges),
    )
    joined = [node for node in dag.nodes if graph.degree(node) > 1]
    x, y = next((a, b) for a in joined for b in joined if b in nx.descendants(graph, a) and not graph.has_edge(a, b))
    given = [node for node in joined if node not in (x, y)][:2]
    text, dot = dag.save(folder, "dsep").read_text(), dag.save(folder, "dot")

    timed = [
        ("Model", lambda: len(dag.model().nodes), "networkx", lambda: len(peers.digraph(dag))),
        (
            "dsep",
            lambda: reasoner.dsep(graph, x, y, given),
            "networkx",
            lambda: nx.is_d_separator(graph, x, y, set(given)),
        ),
        ("load, DOT", lambda: len(reasoner.load(dot).edges), "pydot", lambda: len(nx.nx_pydot.read_dot(dot).edges)),
        ("equivalent", lambda: model.equivalent(twin), "pgmpy", lambda: theirs.is_iequivalent(theirs)),
        ("parse", lambda: reasoner.parse(text)),
        ("ask", lambda: model.ask(f"{x} _||_ {y}")),
        ("draw", model.draw),
        ("save", lambda: model.save(dot)),
        ("pickle", lambda: pickle.loads(pickle.dumps(model))),
    ]
    for name, ours, *peer in timed:
        times = race(ours, *peer[1:], rounds=5)
        yield Row(f"`{name}`, {len(dag.nodes)} nodes", times[0], *peer[:1], *times[1:])
