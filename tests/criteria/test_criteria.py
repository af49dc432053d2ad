"""Each shipped criterion against published cases and an independent definition."""

import random
from functools import partial
from itertools import combinations

import clingo
import pytest

import reasoner
from reasoner.criteria.files import SHIPPED, shipped_names
from tests import oracles
from tests.support import Sketch, cases, random_graph, random_questions


@pytest.mark.parametrize("engine", ["auto", "clingo"])
@pytest.mark.parametrize(("model", "question", "answer"), cases("textbook") + cases("criteria"))
def test_known_answers(model, question, answer, engine):
    loaded = reasoner.parse(model, engine=engine)
    assert loaded.ask(question).separated == loaded.ask(f"why {question}").separated == (answer == "separated")


def chain_graph(seed):
    chance, nodes = random.Random(seed), list("abcdef")
    block = {node: chance.randrange(3) for node in nodes}
    pairs = [sorted(pair, key=block.get) for pair in combinations(nodes, 2) if chance.random() < 0.4]
    return Sketch(nodes, [(a, "--" if block[a] == block[b] else "->", b) for a, b in pairs])


def case_for(rules, seed):
    """A graph in the criterion's class, its text, and the oracle."""
    dag, cyclic = (
        random_graph(seed),
        random_graph(seed, density=0.25, backwards=0.2, bidirected=0.05 * (rules != "delta")),
    )
    if rules == "deterministic":
        functions = random.Random(seed).sample(dag.nodes, 3)
        return (
            dag,
            dag.text() + f"{{{', '.join(functions)}}} [deterministic]",
            partial(oracles.deterministic, dag, functions),
        )
    hidden, sparse = random_graph(seed, 8, hidden=0.35), random_graph(seed, 5, density=0.3, bidirected=0.2)
    if rules == "pag" and len(oracles.mag(sparse).edges) > 6:
        sparse = sparse._replace(edges=sparse.edges[:3])
    sketch, oracle = {
        "moral": lambda: (dag, partial(oracles.by_paths, dag)),
        "cyclic": lambda: (cyclic, partial(oracles.by_paths, cyclic)),
        "sigma": lambda: (cyclic, partial(oracles.sigma, cyclic)),
        "delta": lambda: (cyclic, partial(oracles.delta, cyclic)),
        "mu": lambda: (cyclic, partial(oracles.mu, cyclic)),
        "lwf": lambda: (chain_graph(seed), partial(oracles.lwf, chain_graph(seed))),
        "amp": lambda: (chain_graph(seed), partial(oracles.amp, chain_graph(seed))),
        "cpdag": lambda: (oracles.cpdag(dag), partial(oracles.by_networkx, dag)),
        "mag": lambda: (oracles.mag(hidden), partial(oracles.by_networkx, hidden)),
        "pag": lambda: (oracles.pag(oracles.mag(sparse)), partial(oracles.by_networkx, sparse)),
    }[rules]()
    return sketch, sketch.text(), oracle


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rules", [name for name in shipped_names() if name != "d"])
def test_agrees_with_an_independent_definition(rules, seed):
    sketch, text, oracle = case_for(rules, seed)
    model, solver = reasoner.parse(text, rules=rules), reasoner.parse(text, rules=rules, engine="clingo")
    assert model._engine.expect(10**9) is not None
    expected = oracles.independencies(sketch, oracle, symmetric=rules not in ("delta", "mu"))
    assert set(model.independencies()) == set(expected)
    assert set(model.independencies(minimal=True)) == set(oracles.minimal(expected))
    for x, y, given, _ in random_questions(sketch, 8, soft=False):
        assert model.separated(x, y, given) == solver.separated(x, y, given) == oracle(x, y, given)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rules", [name for name in shipped_names() if name != "d"])
def test_each_answer_has_a_reason_that_fits_it(rules, seed):
    sketch, text, oracle = case_for(rules, seed)
    model = reasoner.parse(text, rules=rules)
    for x, y, given, _ in random_questions(sketch, 8, soft=False):
        explanation = model.explain(x, y, given)
        assert explanation.separated == oracle(x, y, given)
        if rules not in ("moral", "mu"):
            assert (explanation.trail is None) == explanation.separated
            assert bool(explanation.stops) == (explanation.separated and "No path joins" not in str(explanation))
            assert "the rules do not" not in str(explanation) and "the rules let" not in str(explanation)
        if rules not in ("moral", "mu", "lwf", "amp"):
            assert any(path.open for path in model.paths(x, y, given)) != explanation.separated


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("rules lwf; a -> b -- c -> d -- a", "partly directed cycle"),
        ("rules amp; a -> b -- c -- a", "partly directed cycle"),
        ("rules amp; a -> b; a -- b", "more than one edge|partly directed"),
        ("rules mag; a -> b -> c <-> a", "not ancestral.*a.*ancestor of c"),
        ("rules mag; a -> b -- c", "not ancestral.*b"),
        ("rules cpdag; a -> b -- c <- d", "no DAG fits"),
        ("rules cpdag; a -- b -- c -- d -- a", "without a chord"),
        ("rules pag; a @-> b @-@ c", "forces the edge b -> c"),
        ("a -> b -> c -> a", "the cycle a -> b -> c -> a(.|\n)*cyclic, delta, mu, sigma"),
        ("a -> a -> b", "the self-loop a -> a"),
        ("a -- b", "undirected edge a -- b(.|\n)*amp, cpdag, lwf, mag, pag"),
        ("rules moral; a <-> b", "bidirected edge a <-> b"),
        ("a -> b; a [latnet]", "unknown attribute 'latnet'(.|\n)*'latent'"),
        ("a -> b; b [deterministic]", "the attribute 'deterministic'(.|\n)*: deterministic"),
    ],
)
def test_a_graph_outside_the_class_loads_and_then_says_why(model, cause):
    loaded = reasoner.parse(model)
    with pytest.raises(reasoner.ReasonerError, match=cause):
        loaded.separated("a", "b")


def test_soft_evidence_needs_rules_that_accept_it():
    with pytest.raises(reasoner.ReasonerError, match="do not accept soft evidence"):
        reasoner.parse("a -> c <- b", rules="moral").separated("a", "b", soft="c")


@pytest.mark.parametrize("rules", shipped_names())
@pytest.mark.parametrize(("given", "connected"), [("{}", False), ("c", True)])
def test_facts_run_quietly_in_a_stock_clingo(rules, given, connected, cli, write):
    name = '"b \\"). é"'
    facts = cli("facts", write("m.dsep", f"a -> c <- d -> {name}"), f"a _||_ {name} | {given}").out
    messages, shown = [], []
    control = clingo.Control(logger=lambda _, message: messages.append(message))
    control.load(str(SHIPPED / f"{rules}.lp"))
    control.add(facts)
    control.ground([("base", [])])
    control.solve(on_model=lambda model: shown.extend(atom.arguments[0].string for atom in model.symbols(shown=True)))
    assert messages == []
    assert ('b "). é' in shown) == connected


def test_grounding_grows_with_the_edges():
    def rules_for(size):
        edges = [(node, "hub") for node in range(size)] + [(node, node + 1) for node in range(size - 1)]
        model = reasoner.Model(edges, engine="clingo")
        model.separated(0, 2)
        return len(model._engine._solver.grounding.program.rules)

    assert rules_for(400) < 2.1 * rules_for(200)


@pytest.mark.parametrize("seed", range(12))
def test_mu_separation_with_sets_that_overlap(seed):
    sketch, chance = random_graph(seed, 5, density=0.25, bidirected=0.1, backwards=0.2), random.Random(seed)
    sketch = sketch._replace(edges=sketch.edges + [(node, "->", node) for node in sketch.nodes[: seed % 4]])
    model = sketch.model(rules="mu")
    sizes = [(chance.randint(1, 2), chance.randint(1, 2), chance.randint(0, 3)) for _ in range(40)]
    questions = [tuple(chance.sample(sketch.nodes, size) for size in three) for three in sizes]
    expected = [oracles.mu(sketch, *question) for question in questions]
    assert [model.separated(*question) for question in questions] == expected
    assert [model.explain(*question).separated for question in questions] == expected
    single = [(xs[0], ys[0], given) for xs, ys, given in questions] * 100  # Enough for the compiled loop.
    assert model.separated_many(single)[:40] == [oracles.mu(sketch, [x], [y], given) for x, y, given in single[:40]]


def test_only_rules_that_accept_it_take_sets_that_overlap():
    text = "a -> b -> b"
    assert [bool(reasoner.parse(text, "mu").ask(f"b _||_ b{given}")) for given in ("", " | b")] == [False, True]
    for rules, question in [("delta", "b _||_ b"), ("mu", "a _||_ b | ~b"), ("mu", "b _||_ b | *")]:
        with pytest.raises(reasoner.ReasonerError, match="must be disjoint"):
            reasoner.parse(text, rules).ask(question)
    found = reasoner.discover("a; assert not a _||_ a", "mu", allow="loops")
    assert found.model.edges == (("a", "->", "a"),)


def test_mu_is_delta_once_the_target_is_given():
    assert "may overlap" in str(reasoner.axioms("mu", 2)) and not reasoner.compare("mu", "delta", nodes=3)
    for seed in range(6):
        sketch = random_graph(seed, 5, density=0.25, backwards=0.2)
        mu, delta = (sketch.model(rules=rules) for rules in ("mu", "delta"))
        for xs, ys, given, _ in random_questions(sketch, 15, soft=False):
            assert mu.separated(xs, ys, given + ys) == delta.separated(xs, ys, given)
