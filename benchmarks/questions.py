"""Yes-or-no questions on a graph that both tools have built: one at a time, and in batches."""

from benchmarks import peers
from benchmarks.harness import ROOT, Row, network, race, random_dag


def rows():
    graphs = [
        network(name)
        for name in ["asia", "alarm", "hailfinder", "hepar2", "andes", "diabetes", "pigs", "link", "munin"]
    ]
    graphs += [random_dag(50), random_dag(400), random_dag(1000, 3), random_dag(10_000), random_dag(10_000, 2)]
    for dag in graphs:
        yield from warm(dag)
    for dag in (random_dag(50), network("andes"), network("munin")):
        yield users_rules(dag)


def one_at_a_time(model, questions):
    separated = model.separated
    return [separated(x, y, given) for x, y, given in questions]


def warm(dag):
    model, questions, cifly, agrum = dag.model(), dag.questions(20_000), peers.cifly(dag), peers.agrum(dag)
    model.separated_many(questions)
    single, batch, *others = race(
        lambda: one_at_a_time(model, questions),
        lambda: model.separated_many(questions),
        lambda: cifly(questions),
        lambda: agrum(questions),
    )
    best, name = min(zip(others, ["CIfly", "pyAgrum"], strict=True))
    count, size = len(questions), len(dag.nodes)
    yield Row(f"`separated`, {dag.name}", single / count, name, best / count, 2 if size >= 50 else 1)
    yield Row(f"`separated_many`, {dag.name}", batch / count, name, best / count, 10 if size >= 400 else 4)


def users_rules(dag):
    model, questions, cifly = (
        dag.model(rules=ROOT / "examples" / "laboratory" / "bounce.lp"),
        dag.questions(20_000),
        peers.cifly(dag),
    )
    model.separated_many(questions)
    ours, theirs = race(lambda: one_at_a_time(model, questions), lambda: cifly(questions))
    return Row(
        f"`separated` under a user's rule file, {dag.name}", ours / len(questions), "CIfly", theirs / len(questions), 2
    )
