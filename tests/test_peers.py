"""Other libraries: their graphs as models, their answers as oracles, and the model as their oracle."""

import os
import random
import shutil
import signal
from xml.etree import ElementTree

import numpy as np
import pytest

import reasoner
from reasoner import Model
from reasoner.discovery import PgmpyTest, causal_learn_test
from tests.support import EXAMPLES, NETWORKS, in_new_process, random_graph, unordered

pytestmark = [
    pytest.mark.peers,
    pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning"),
]


def test_pgmpy_graphs():
    from pgmpy.base import ADMG, DAG, MAG, PDAG

    assert Model(DAG([("u", "a"), ("u", "b")], latents={"u"})).latent == {"u"}
    assert set(Model(ADMG([("a", "b")], [("a", "b")])).edges) == {("a", "->", "b"), ("a", "<->", "b")}
    mag, pdag = Model(MAG([("a", "b", ">", "-"), ("a", "c", ">", ">")])), Model(PDAG([], [("a", "b")]))
    assert (mag.edges, mag.rules) == ((("b", "->", "a"), ("a", "<->", "c")), "mag")
    assert (unordered(pdag.edges), pdag.rules) == (unordered([("a", "--", "b")]), "cpdag")


def test_pyagrum_graphs():
    import pyagrum

    network = pyagrum.fastBN("a->b<-c;c->d")
    assert set(Model(network).edges) == set(Model(network.dag()).edges) == set(reasoner.parse("a -> b <- c -> d").edges)
    assert unordered(Model(pyagrum.EssentialGraph(network)).edges) == unordered(Model(network).cpdag().edges)
    causal = Model(pyagrum.CausalModel(pyagrum.fastBN("x->m->y"), [("u", ["x", "y"])]))
    assert causal.latent == {"u"} and not causal.separated("x", "y", "m")


def test_network_objects_bring_their_tables(tmp_path):
    import pyagrum
    from pgmpy.readwrite import BIFReader

    pyagrum.initRandom(1)
    network = pyagrum.fastBN("a[3]->c<-b;d->c")
    for ending in ("bif", "xdsl"):
        pyagrum.saveBN(network, str(tmp_path / f"n.{ending}"))
    expected = pyagrum.getPosterior(network, target="a", evs={"c": "1", "b": "0"}).tolist()
    for graph in (network, BIFReader(str(tmp_path / "n.bif")).get_model()):
        assert list(Model(graph).probability("a", {"c": 1, "b": 0}).values()) == pytest.approx(expected, abs=1e-5)
    with pytest.raises(reasoner.ReasonerError, match="another order"):
        reasoner.load(tmp_path / "n.xdsl").probability("c")


def test_pandas_frames():
    import pandas

    assert (
        Model(pandas.DataFrame({"Target": ["b", "c"], "weight": [1, 2], "source": ["a", "b"]})).edges
        == reasoner.parse("a -> b -> c").edges
    )
    assert Model.from_adjacency(pandas.DataFrame([[0, 0], [0, 1]], index=["b", "a"], columns=["a", "b"])).edges == (
        ("a", "->", "b"),
    )


@pytest.mark.parametrize("seed", range(3))
def test_pc_recovers_the_true_class(seed):
    import pandas
    from causallearn.search.ConstraintBased.PC import pc
    from pgmpy.causal_discovery import PC

    model = random_graph(seed, 8).model()
    data = np.zeros((20, len(model.nodes)))
    found = pc(data, 0.5, causal_learn_test(model), node_names=list(model.nodes), show_progress=False)
    assert unordered(reasoner.parse(str(found.G)).edges) == unordered(model.cpdag().edges)
    search = PC(ci_test=PgmpyTest(model), variant="stable", max_cond_vars=8, show_progress=False)
    assert unordered(Model(search.fit(pandas.DataFrame(data, columns=model.nodes)).causal_graph_).edges) == unordered(
        model.cpdag().edges
    )


def test_fci_recovers_an_equivalent_pag():
    from causallearn.search.ConstraintBased.FCI import fci

    model = reasoner.parse("a -> b <- u -> c <- d; b -> e; u [latent]")
    found, _ = fci(np.zeros((20, 5)), causal_learn_test(model), 0.5, node_names=list("abcde"), show_progress=False)
    pag = reasoner.parse(str(found))
    assert pag.rules == "pag" and pag.equivalent(model)


@pytest.mark.shared
@pytest.mark.parametrize(
    "name",
    [
        "asia",
        "cancer",
        "earthquake",
        "sachs",
        "survey",
        "insurance",
        "alarm",
        "hailfinder",
        "hepar2",
        "win95pts",
        "andes",
        "pigs",
    ],
)
def test_posteriors_agree_with_pyagrum(name):
    import pyagrum

    path, chance = NETWORKS / f"{name}.bif", random.Random(name)
    model, network = reasoner.load(path), pyagrum.loadBN(str(path))
    for _ in range(10):
        node, softly, *observed = chance.sample(model.nodes, 5)
        hard = {}
        for other in observed:
            states, weights = zip(*model.probability(other, hard).items(), strict=True)
            hard[other] = chance.choices(states, weights)[0]
        soft = {softly: [chance.uniform(0.1, 1) for _ in range(network.variable(softly).domainSize())]}
        expected = pyagrum.getPosterior(network, target=node, evs=hard | soft).tolist()
        assert list(model.probability(node, hard, soft).values()) == pytest.approx(expected, abs=1e-5)


def test_pygraphviz_renders_without_the_program(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    for text in ("a -> b", 'a -> b; a [pos="0,0"]; b [pos="1,0"]'):
        assert [
            label.text for label in ElementTree.fromstring(reasoner.parse(text).draw("svg")).iterfind(".//{*}text")
        ] == ["a", "b"]


def test_a_dask_cluster_gives_the_same_output_though_a_worker_dies():
    from distributed import Client, LocalCluster

    alarm = EXAMPLES / "alarm.dsep"
    model = reasoner.load(alarm)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        assert (
            in_new_process("list", alarm, "--count", "--scheduler", cluster.scheduler_address).out == "15668982415360\n"
        )
        listing = model.independencies(minimal=True, executor=client.get_executor(pure=False))
        first = next(listing)
        os.kill(min(client.run(os.getpid).values()), signal.SIGKILL)
        assert [first, *listing] == list(model.independencies(minimal=True))


def test_pygraphviz_draws_one_kind_after_another(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    answer = reasoner.load(EXAMPLES / "chest_clinic.dsep").explain("tub", "smoke", "xray")
    pictures = [answer.draw(kind)[:4] for kind in ("png", "svg", "pdf", "svg")]
    assert pictures == [b"\x89PNG", "<?xm", b"%PDF", "<?xm"]
