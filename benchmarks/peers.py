"""The peers, each called in the fastest way that it offers, by name and with its graph already built."""

import json
import os
import shutil
import subprocess
from itertools import combinations
from pathlib import Path

import ciflypy
import networkx as nx
import pyagrum

D_TABLE = ciflypy.Ruletable(
    "EDGES --> <--\nSETS X, Z\nSTART <-- AT X\nOUTPUT ...\n\n--> | <-- | current in Z\n... | ... | current not in Z",
    table_as_string=True,
)


def _table(text):
    return ciflypy.Ruletable(f"EDGES --> <--\n{text}", table_as_string=True)


# These three follow arrows down or up, or as d-separation does, and stop at the nodes of W.
DOWN = _table("SETS X, W\nSTART ... AT X\nOUTPUT ...\n\n... | --> | next not in W")
UP = _table("SETS X, W\nSTART ... AT X\nOUTPUT ...\n\n... | <-- | next not in W")
BACK_DOOR = _table(
    "SETS X, Z, C\nSTART <-- AT X\nOUTPUT ...\n\n--> | <-- | current in Z\n"
    "... | --> | current not in Z and (current not in X or next not in C)\n... | <-- | current not in Z"
)
RSCRIPT = os.environ.get("RSCRIPT") or shutil.which("Rscript")


def cifly_graph(dag):
    number = {node: index for index, node in enumerate(dag.nodes)}
    edges = [(number[a], number[b]) for a, b in dag.edges]
    return number, ciflypy.Graph({"-->": edges}, D_TABLE)


def cifly(dag):
    (number, graph), reach = cifly_graph(dag), ciflypy.reach
    return lambda questions: [
        number[y] not in reach(graph, {"X": number[x], "Z": [number[z] for z in given]}, D_TABLE)
        for x, y, given in questions
    ]


def cifly_connected(dag, x, given):
    number, graph = cifly_graph(dag)
    found = ciflypy.reach(graph, {"X": number[x], "Z": [number[z] for z in given]}, D_TABLE)
    return set(map(dag.nodes.__getitem__, found)).difference([x], given)


def cifly_adjustment(dag, x, y):
    """The canonical set, if it is valid: the ancestors that are not forbidden."""
    (number, graph), reach = cifly_graph(dag), ciflypy.reach
    x, y = number[x], number[y]
    causal = set(reach(graph, {"X": x, "W": []}, DOWN)).intersection(reach(graph, {"X": y, "W": x}, UP))
    forbidden = reach(graph, {"X": list(causal), "W": []}, DOWN)
    members = set(reach(graph, {"X": [x, y], "W": []}, UP)).difference(forbidden, [x, y])
    if y in reach(graph, {"X": x, "Z": list(members), "C": list(causal)}, BACK_DOOR):
        return None
    return set(map(dag.nodes.__getitem__, members))


def agrum_lines(dag):
    """The undirected edges of the equivalence class."""
    network = pyagrum.BayesNet()
    for node in dag.nodes:
        network.add(node, 2)
    network.addArcs(dag.edges)
    return {frozenset(map(dag.nodes.__getitem__, edge)) for edge in pyagrum.EssentialGraph(network).edges()}


def agrum(dag):
    graph = pyagrum.DAG()
    number = {node: graph.addNode() for node in dag.nodes}
    for a, b in dag.edges:
        graph.addArc(number[a], number[b])
    separated = graph.dSeparation
    return lambda questions: [separated(number[x], number[y], {number[z] for z in given}) for x, y, given in questions]


def digraph(dag):
    graph = nx.DiGraph(dag.edges)
    graph.add_nodes_from(dag.nodes)
    return graph


def networkx(dag):
    graph = digraph(dag)
    return lambda questions: [nx.is_d_separator(graph, x, y, set(given)) for x, y, given in questions]


def cifly_sweep(dag, most=None, sources=None):
    """For each source and set, the later nodes that the set separates from it."""
    (_, graph), size = cifly_graph(dag), len(dag.nodes)
    for x in range(size - 1) if sources is None else sources:
        others, later = [node for node in range(size) if node != x], set(range(x + 1, size))
        for count in range(size if most is None else most + 1):
            for given in combinations(others, count):
                yield (x, given, later.difference(ciflypy.reach(graph, {"X": x, "Z": list(given)}, D_TABLE), given))


def dagitty(task, text, *files, timeout=60):
    """(seconds, results) from R, timed inside R; None if R is missing or does not finish."""
    if not RSCRIPT:
        return None
    try:
        done = subprocess.run(
            [RSCRIPT, Path(__file__).with_name("dagitty.R"), task, *files],
            input=text,
            capture_output=True,
            text=True,
            check=True,
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        return None
    answer = json.loads(done.stdout)
    return answer["seconds"], answer["results"]
