"""Explanations, searches over graphs, reading files, and the oracle inside PC."""

import time
from itertools import islice

import numpy as np

import reasoner
from benchmarks import peers
from benchmarks.harness import CORPUS, Row, command, network, network_path, race
from reasoner.discovery import causal_learn_test


def rows():
    yield from explanations()
    yield reading()
    yield from discovery()


def explanations():
    munin, andes = network("munin"), network("andes")
    x, y, given = next(
        question for question in munin.questions(99) if question[2] and not peers.cifly(munin)([question])[0]
    )
    question = f"{x} _||_ {y} | {', '.join(given)}"
    why, plain = race(
        *(lambda q=q: command("ask", network_path("munin"), q).splitlines()[0] for q in (f"why {question}", question))
    )
    yield Row("`why` on munin, command line", why, "the plain question", plain, 1 / 3)
    why, plain = race(
        lambda: munin.model().explain(x, y, given).separated, lambda: munin.model().separated(x, y, given)
    )
    yield Row("`explain` on munin", why, "the first `separated`", plain, 1 / 3)
    x, y = andes.edges[40][0], andes.edges[-1][1]
    yield Row("first ten `paths` on andes", *race(lambda: len(list(islice(andes.model().paths(x, y), 10)))))


def reading():
    import gzip

    from pgmpy.readwrite import BIFReader

    path = CORPUS / "networks" / "munin.bif.gz"
    ours, theirs = race(
        lambda: {(a, b) for a, _, b in reasoner.load(path).edges},
        lambda: set(map(tuple, BIFReader(string=gzip.decompress(path.read_bytes()).decode()).variable_edges)),
    )
    return Row("reading munin.bif.gz", ours, "pgmpy", theirs, 10)


def discovery():
    import networkx as nx
    from causallearn.graph.GraphClass import CausalGraph
    from causallearn.search.ConstraintBased.PC import pc

    alarm = network("alarm")
    data, inside, untimed = np.zeros((100, len(alarm.nodes))), [], CausalGraph.ci_test

    def timed(*arguments):
        started = time.perf_counter()
        answer = untimed(*arguments)
        inside[-1] += time.perf_counter() - started
        return answer

    def run(test, **options):
        inside.append(0.0)
        return pc(data, 0.5, test, show_progress=False, **options).G.graph.tolist()

    CausalGraph.ci_test = timed
    truth = nx.relabel_nodes(peers.digraph(alarm), {node: index for index, node in enumerate(alarm.nodes)})
    ours, theirs = race(
        lambda: run(causal_learn_test(alarm.model())), lambda: run("d_separation", true_dag=truth), rounds=1
    )
    CausalGraph.ci_test = untimed
    yield Row("oracle PC on ALARM, whole run", ours, "causal-learn's oracle", theirs, 1)
    yield Row("the time inside the oracle", inside[0], "causal-learn's oracle", inside[1], 10)
