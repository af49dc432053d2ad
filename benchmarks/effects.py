"""Estimating an effect, and graphs over what is observed. We start from named edges, dagitty from a parsed graph."""

import random
import tempfile
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import networkx as nx

import reasoner
from benchmarks import peers
from benchmarks.counts import measured
from benchmarks.harness import SEED, Dag, Row, network, race, random_dag


class Study(NamedTuple):
    dag: Dag
    exposure: str
    outcome: str
    latent: list

    def model(self):
        return self.dag.model(latent=self.latent)

    def text(self):
        lines = [f'"{node}"' for node in self.dag.nodes] + [f'"{a}" -> "{b}"' for a, b in self.dag.edges]
        lines += [f'"{node}" [latent]' for node in self.latent]
        return "dag {\n" + "\n".join([*lines, f'"{self.exposure}" [exposure]', f'"{self.outcome}" [outcome]']) + "\n}"


def study(dag, number=0):
    """An effect along one edge from a node that has causes, with a tenth of the other nodes latent."""
    chance, effects = random.Random(f"{SEED} {dag.name} {number}"), {b for _, b in dag.edges}
    exposure, outcome = chance.choice([edge for edge in dag.edges if edge[0] in effects])
    others = [node for node in dag.nodes if node not in (exposure, outcome)]
    return Study(dag, exposure, outcome, chance.sample(others, len(dag.nodes) // 10))


def rows():
    # The peers are imported before the clock starts, and so is the compiled kernel.
    reasoner.Model([("a", "b")]).separated_many([("a", "b", ())] * 10_000)
    dags = [*map(network, ["alarm", "hepar2", "andes"]), random_dag(30, 4), random_dag(60, 4)]
    yield from (instruments(study(dag)) for dag in dags)
    yield from (valid_sets(study(dag)) for dag in [network("asia"), network("sachs"), random_dag(12, 3)])
    yield from (mag(study(dag)) for dag in dags)
    yield from map(members, dags)
    yield from (identification(dag) for dag in [dags[0], dags[2], dags[4], network("munin")])
    yield from (pag(study(dag)) for dag in [network("sachs"), random_dag(14, 2)])
    clique = [(a, b) for b in range(12) for a in range(b)]
    yield Row("`count_dags`, a clique of 12", *race(lambda: reasoner.Model(clique).count_dags()))
    yield from commands(distant(study(network("munin"))), "munin")
    yield from commands(study(dags[4]), "random (60; 240 edges)")


def commands(case, name):
    effect = f'"{case.exposure}" -> "{case.outcome}"'
    questions = {form: f"{form} {effect}" for form in ("identify", "instruments", "frontdoor", "roles")}
    questions |= {"adjust optimal": f"adjust optimal {effect}", "adjust \\| *": f"adjust {effect} | *", "pag": "pag"}
    with tempfile.TemporaryDirectory() as folder:
        case.model().save(path := Path(folder) / "model.dsep")
        for form, question in questions.items():
            seconds, megabytes, status = measured("ask", path, question, "--limit", 1000, "--timeout", 20)
            yield Row(f"`{form}` as a command, {name}: {megabytes} MB{', not finished' * bool(status)}", seconds)


def beside_dagitty(work, job, task, text, agree):
    ours, theirs = race(job)[0], peers.dagitty(task, text, timeout=20)
    assert not theirs or agree(job(), theirs[1]), work
    return Row(work, ours, "R dagitty" if theirs else "R dagitty: no answer", theirs and theirs[0], 2)


def instruments(case):
    graph = nx.DiGraph(case.dag.edges)
    causal = nx.descendants(graph, case.exposure) & nx.ancestors(graph, case.outcome) | {case.outcome}
    forbidden = causal.union(*(nx.descendants(graph, node) for node in causal))

    def agree(ours, theirs):
        """dagitty misses some, and offers others that rest on a forbidden node."""
        return {one[0] for one in theirs if forbidden.isdisjoint(one)} <= {node for node, _ in ours}

    return beside_dagitty(
        f"`instruments`, {case.dag.name}",
        lambda: case.model().instruments(case.exposure, case.outcome),
        "instruments",
        case.text(),
        agree,
    )


def valid_sets(case):
    return beside_dagitty(
        f"every valid set, {case.dag.name}",
        lambda: set(case.model().ask(f'adjust "{case.exposure}" -> "{case.outcome}" | *')),
        "all",
        case.text(),
        # dagitty offers sets that hold latent nodes too.
        lambda ours, theirs: ours == {frozenset(one) for one in theirs if set(case.latent).isdisjoint(one)},
    )


def edge_set(model):
    return {(a, kind, b) if kind == "->" else (kind, frozenset((a, b))) for a, kind, b in model.edges}


def from_dagitty(text):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "graph.dagitty").write_text(text)
        return edge_set(reasoner.load(Path(folder) / "graph.dagitty"))


def mag(case):
    return beside_dagitty(
        f"`mag`, {case.dag.name}",
        lambda: case.model().mag(),
        "mag",
        case.text(),
        lambda ours, theirs: edge_set(ours) == from_dagitty(theirs[0][0]),
    )


def members(dag):
    def agree(ours, theirs):
        found, expected = {frozenset(edge_set(one)) for one in ours}, {frozenset(from_dagitty(t)) for (t,) in theirs}
        return found == expected or len(found) == len(expected) == 100

    text = study(dag)._replace(latent=[]).text()
    return beside_dagitty(
        f"the first 100 `dags`, {dag.name}", lambda: list(islice(dag.model().dags(), 100)), "dags", text, agree
    )


def identification(dag):
    """Ten effects, each on a new model. y0 is handed the latent projection, which is not timed."""
    from y0.algorithm.identify import identify_outcomes
    from y0.dsl import Variable
    from y0.graph import NxMixedGraph

    cases = [distant(study(dag, number)) for number in range(10)]
    projections = [case.model().project() for case in cases]

    def with_y0(case, projection):
        directed, undirected = ([(a, b) for a, kind, b in projection.edges if kind == k] for k in ("->", "<->"))
        graph = NxMixedGraph.from_str_edges(nodes=projection.nodes, directed=directed, undirected=undirected)
        return identify_outcomes(graph, Variable(case.exposure), Variable(case.outcome)) is not None

    ours, theirs = race(
        lambda: [case.model().identify(case.exposure, case.outcome).identifiable for case in cases],
        lambda: list(map(with_y0, cases, projections)),
        rounds=1 if len(dag.nodes) > 100 else 3,
    )
    return Row(f"`identify`, {dag.name}", ours / len(cases), "y0", theirs / len(cases), 2)


def distant(case):
    """The outcome is any measured descendant."""
    below = sorted(nx.descendants(nx.DiGraph(case.dag.edges), case.exposure).difference(case.latent))
    return case._replace(outcome=random.Random(f"{SEED} {case.exposure}").choice(below))


def pag(case):
    from causallearn.graph.Dag import Dag as TheirDag
    from causallearn.graph.GraphNode import GraphNode
    from causallearn.utils.DAG2PAG import dag2pag

    def with_causal_learn():
        nodes = {name: GraphNode(name) for name in case.dag.nodes}
        graph = TheirDag(list(nodes.values()))
        for a, b in case.dag.edges:
            graph.add_directed_edge(nodes[a], nodes[b])
        with redirect_stdout(None):
            found = dag2pag(graph, [nodes[name] for name in case.latent])
        return {frozenset((e.get_node1().get_name(), e.get_node2().get_name())) for e in found.get_graph_edges()}

    ours = race(lambda: case.model().pag())[0]
    # Only which nodes are joined can be compared: causal-learn gets some of the marks wrong.
    _, theirs = race(lambda: {frozenset((a, b)) for a, _, b in case.model().pag().edges}, with_causal_learn, rounds=1)
    return Row(f"`pag`, {case.dag.name}", ours, "causal-learn", theirs, 10)
