"""Rules that are ground once, on a generic pair of nodes, are held to clingo on the graph itself."""

import pickle
import random
import threading
from itertools import permutations

import pytest

import reasoner
from reasoner.criteria.files import shipped_names
from reasoner.criteria.rules import Part
from reasoner.engine.engine import Engine
from reasoner.engine.local import kernel
from reasoner.engine.local.atoms import LocalAtoms
from reasoner.engine.local.layout import Layout
from reasoner.engine.policy import LoopPolicy
from reasoner.graph.graph import Query
from tests import oracles
from tests.support import EXAMPLES, random_graph, random_questions

ACCEPTS = "accepts(bidirected; undirected; circles; cycles; soft; noisy; weak; level)."


@pytest.fixture(params=["in Python", "compiled"])
def on_kernel(request, monkeypatch):
    """Gives a model an account of its own, so that it keeps to one form of the kernel."""
    monkeypatch.setattr("reasoner.engine.policy.LOOP_LOAD_SECONDS", float("inf"))

    def choose(model):
        policy = LoopPolicy()
        policy.is_loaded = request.param == "compiled"
        model._engine = Engine(model._engine.graph, model._engine.rules, loop_policy=policy)
        return model

    return choose


def is_local(model):
    return isinstance(model._engine.expect(1), Layout)


def tangled_text(chance, size=5):
    """Any edges, several to a pair, with attributes on some nodes and edges."""
    nodes = [f"n{number}" for number in range(size)]
    arrows = chance.choice([["->"], ["->", "<->"], ["->", "->", "<->", "--", "@->"]])
    lines = [node + chance.choice(["", "", "", " [noisy]", ' [level="high"]', ' [level="low"]']) for node in nodes]
    lines += [
        f"{a} {chance.choice(arrows)} {b}{chance.choice(['', '', ' [weak]'])}"
        for a, b in permutations(nodes, 2)
        if chance.random() < 0.27
    ]
    return "\n".join([*lines, f"{nodes[-1]} [selected]" if chance.random() < 0.2 else ""])


def random_rules(chance, doubtful):
    """Stratified and senseless. With `doubtful`, some bodies may stop being local in ways that are easy to miss."""
    about_one = ["source({})", "target({})", "given({})", "soft({})", "attribute({}, noisy)"]
    about_one += ['attribute({}, level, "high")']
    about_two = ["edge({}, {})", "link({}, _, _, {})", "link({}, head, _, {})", "attribute(({}, {}), weak)"]
    near_misses = ["A < B", "edge(B, C)", "edge(_, A)", "not edge(_, B)", "link(A, head, _, _)", "any", "not any"]
    near_misses += ["source(C)", "given(C) : edge(C, A)", "(A, B) != (B, A)", "not not given(A)", "pair((A, B))"]
    lines = [ACCEPTS, "any :- given(_).", "pair((A, B)) :- edge(A, B)."]
    heads = ["p({})", "r({}, {})", "q({}, one)", "q({}, two)", "s({}, {})", "connected({})"]
    for head in chance.sample(heads[:-1], chance.randint(1, 3)) + heads[-1:]:
        is_pair = head.count("{}") == 2
        for recursive in range(chance.randint(1, 3)):
            pairs = about_two + [head] * (is_pair and recursive > 0)
            ends = "AB" if is_pair or chance.random() < 0.75 else "A"
            body = [chance.choice(pairs).format(*chance.sample("AB", 2)) if len(ends) == 2 else "node(A)"]
            for _ in range(chance.randint(not recursive, 2)):
                sign = chance.choice(["", "", "not "])
                if len(ends) == 2 and chance.random() < 0.25:
                    body.append(sign + chance.choice(about_two).format(*chance.sample("AB", 2)))
                else:
                    body.append(sign + chance.choice(about_one[-chance.randint(2, 8) :]).format(chance.choice(ends)))
            body += [head.format(end) for end in ends[::-1] if recursive and not is_pair and chance.random() < 0.6]
            if len(ends) == 2 and chance.random() < 0.1:
                body.append(chance.choice(["A != B", "A = B"]))
            if doubtful and len(ends) == 2 and chance.random() < 0.3:
                body.append(chance.choice(near_misses))
            lines.append(f"{head.format('A', chance.choice('BBBA'))} :- {'; '.join(body)}.")
        if is_pair:
            about_two.append(head)
        elif not head.startswith("q"):
            about_one.append(head)
        else:
            about_one += [head, "q({}, _)"] * (sum(other.startswith("q") for other in about_one) > 0)
            about_one.append(head)
    return "\n".join([*lines, "#defined q/2."])


def random_queries(chance, graph, count):
    free = [node for node in range(len(graph.labels)) if node not in graph.selected]
    for _ in range(count):
        x, y, *rest = chance.sample(free, len(free))
        parts = [[x], [y], [], [], []]
        for node in rest:
            chance.choices(parts, [1, 1, 4, 2, 4])[0].append(node)
        yield Query(*map(tuple, parts[:4]))


@pytest.mark.parametrize("doubtful", [False, True])
@pytest.mark.parametrize("batch", range(4))
def test_random_rule_files_answer_as_clingo_does(batch, doubtful, on_kernel, write):
    chance, local, verdicts = random.Random(batch), 0, set()
    for number in range(12):
        rules = write(f"random{number}.lp", random_rules(chance, doubtful))
        for _ in range(2):
            text = tangled_text(chance)
            fast, solver = on_kernel(reasoner.parse(text, rules)), reasoner.parse(text, rules, engine="clingo")
            local += is_local(fast)
            assert list(fast.independencies()) == list(solver.independencies()), (rules.read_text(), text)
            for query in random_queries(chance, fast._graph, 10):
                assert fast._engine.reached(query) == solver._engine.reached(query), (rules.read_text(), text, query)
                x, y, given, soft = ([fast.nodes[node] for node in part] for part in query)
                for question in ((x, y, given, soft), (x[0], y[0], given)):
                    verdicts.add(verdict := solver.separated(*question))
                    assert fast.separated(*question) == verdict, (rules.read_text(), text, question)
    assert verdicts == {True, False}
    assert 0 < local < 24 if doubtful else local >= 20


@pytest.mark.parametrize("seed", range(25))
def test_the_atoms_of_a_random_task_are_those_that_clingo_derives(seed, on_kernel):
    chance = random.Random(seed)
    rules = random_rules(chance, doubtful=False).replace("any :- given(_).", "").replace("pair((A, B))", "r(A, B)")
    task = Part(f"{rules} #show p/1. #show q/2. #show r/2. #show s/2. #show connected/1. #show accepts/1.")
    task = Part(task.text, reads=frozenset([("link", 4), ("edge", 2), ("attribute", 2), ("attribute", 3)]))
    fast = on_kernel(reasoner.parse(tangled_text(chance), EXAMPLES / "laboratory" / "bounce.lp"))._engine
    solver = Engine(fast.graph, fast.rules, solver_only=True)
    solver.check = lambda: None
    for query in random_queries(chance, fast.graph, 3):
        inputs = dict(zip(("source", "target", "given", "soft"), query, strict=True))
        ours, theirs = fast.atoms([task], inputs), solver.atoms([task], inputs)
        assert isinstance(ours, LocalAtoms)
        for predicate in ("p", "q", "r", "s", "connected", "accepts"):
            assert sorted(ours.rows(predicate), key=str) == sorted(theirs.rows(predicate), key=str)
            assert set(ours.after(predicate, 0)) == set(theirs.after(predicate, 0))


@pytest.mark.parametrize(
    "rule",
    [
        "connected(A) :- source(B), edge(A, B), A < B.",
        "connected(C) :- source(A), edge(A, B), edge(B, C).",
        "connected(A) :- source(A), edge(A, _), edge(_, A).",
        "connected(B) :- source(A), node(B).",
        "connected(B) :- source(A), node(B), not edge(A, B).",
        "connected(A) :- source(A), not edge(_, A).",
        "connected(A) :- node(A), any. any :- source(_).",
        "connected(A) :- node(A), source(B) : edge(B, A).",
        "connected(A) :- node(A), #count { B : edge(B, A), source(B) } > 1.",
        "connected(A) :- held(f(A)). held(f(A)) :- source(A).",
        "connected(_node(N)) :- source(_node(N)).",
        "connected(B) :- source(A), B = A.",
        "connected(A) :- source(A), attribute(A, Name), Name != x.",
        "connected(A) :- far(A, _). far(A, 0) :- source(A). far(B, N + 1) :- far(A, N), edge(A, B).",
        "connected(A) :- far(A, _). far(A, 0) :- source(A). far(B, N + 1) :- far(A, N), edge(A, B), N < 20.",
        "connected(A) :- far(A, _). far(A, 0) :- source(A). far(B, M) :- far(A, N), edge(A, B), M = N + 1.",
        "connected(A) :- far(A, _). far(A, 0) :- source(A). far(B, N) :- far(A, N - 1), edge(A, B).",
    ],
)
def test_what_the_generic_pair_cannot_show_is_declined(rule, write):
    rules, text = write("my.lp", rule), "a -> b -> c -> d; a -> c"
    model = reasoner.parse(text, rules)
    assert not is_local(model)
    assert list(model.independencies()) == list(reasoner.parse(text, rules, engine="clingo").independencies())


def test_the_shipped_criteria_are_local_unless_they_look_along_paths():
    declined = [name for name in shipped_names() if not is_local(reasoner.parse("a -> b", name))]
    assert declined == ["cpdag", "sigma"]
    assert is_local(reasoner.parse("a -> b", EXAMPLES / "laboratory" / "bounce.lp"))


def test_a_weight_of_its_own_on_each_edge_is_left_to_clingo(write):
    rules = write("my.lp", "connected(B) :- source(A), attribute((A, B), weight, _). accepts(weight).")
    few, many = ("; ".join(f'n{n} -> n{n + 1} [weight="{n}"]' for n in range(size)) for size in (3, 60))
    assert is_local(reasoner.parse(few, rules)) and not is_local(reasoner.parse(many, rules))


def test_a_self_loop_is_left_to_clingo():
    assert is_local(reasoner.parse("a -> b -> a", "cyclic")) and not is_local(reasoner.parse("a -> b -> b", "cyclic"))


@pytest.mark.parametrize("seed", range(10))
def test_both_forms_of_the_kernel_match_paths(seed, on_kernel):
    sketch = random_graph(seed, 8, density=0.3, bidirected=0.08, hidden=0.2)
    model = on_kernel(sketch.model())
    questions = list(random_questions(sketch, 30))
    assert [model.separated(*each) for each in questions] == [oracles.by_paths(sketch, *each) for each in questions]
    triples = [(x[0], y[0], given) for x, y, given, _ in questions]
    assert model.separated_many(triples) == [oracles.by_paths(sketch, [x], [y], given) for x, y, given in triples]
    explained = model.explain(*questions[0])
    assert str(explained) == str(sketch.model(engine="clingo").explain(*questions[0]))


def test_two_arrows_between_one_pair_of_a_plain_list_are_seen_together(write, on_kernel):
    rules = write("my.lp", "connected(B) :- source(A), edge(A, B), not edge(B, A). accepts(cycles).")
    model = on_kernel(reasoner.Model([("a", "b"), ("b", "a"), ("a", "c"), ("a", "c")], rules=rules))
    assert model.connected_to("a") == {"c"} and is_local(model)


def test_a_question_stopped_by_ctrl_c_leaves_nothing_behind(monkeypatch):
    model = reasoner.parse("a -> c <- b; c -> d")
    model._engine = Engine(model._graph, model._engine.rules, loop_policy=LoopPolicy())
    forward = kernel._forward

    def interrupted(*arguments):
        forward(*arguments)
        raise KeyboardInterrupt

    assert model.separated("a", "b")
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(kernel, "_forward", interrupted)
        model.separated("a", "b", ["d"])
    assert model.separated("a", "b")


def test_threads_share_the_kernel(on_kernel):
    sketch = random_graph(3, 60, density=0.05)
    model, wrong = on_kernel(sketch.model()), []
    questions = [(x[0], y[0], given[:3]) for x, y, given, _ in random_questions(sketch, 150)]
    expected = [model.separated(*question) for question in questions]

    def ask():
        wrong.append(sum(model.separated_many(questions) != expected for _ in range(5)))

    threads = [threading.Thread(target=ask) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert wrong == [0] * 4


def test_a_list_of_paths_pickles(on_kernel):
    answer = on_kernel(reasoner.parse("a -> b -> c <- a")).ask("paths a, c")
    assert str(pickle.loads(pickle.dumps(answer))) == str(answer)


def test_a_model_changes_to_the_compiled_kernel_once_python_has_cost_as_much():
    model, policy = reasoner.parse("a -> b -> c"), LoopPolicy()
    model._engine = Engine(model._graph, model._engine.rules, loop_policy=policy)
    assert model.separated("a", "c", ["b"]) and model._engine.loop is None and policy.seconds_spent > 0
    policy.spend(1)
    assert model.separated("a", "c", ["b"]) and model._engine.loop.is_compiled
