"""`discover` and `repair`, against every graph of four nodes; and their commands."""

import json
import random
import signal
import subprocess
import time
from functools import cache, partial
from itertools import combinations, permutations, product

import pytest

import reasoner
from reasoner import Job, LimitError, Model, ReasonerError, ReasonerNote, Stopped
from tests import oracles
from tests.support import COMMAND, EXAMPLES, ROOT, RULE_FILES, Sketch, in_new_process, random_graph, subsets, unordered

NODES = list("abcd")
PAIRS = list(combinations(NODES, 2))
QUERIES = [(x, y, z) for x, y in permutations(NODES, 2) for z in subsets([n for n in NODES if n not in (x, y)])]
LEAKY = '#include "d.lp". passes(N, In, Out) :- non_collider(N, In, Out), attribute(N, leaky). accepts(leaky).'
# The rules, what the file says beyond its claims, what is allowed, and the ways in which a pair may be joined.
ARROWS = [[], ["->"], ["<-"]]
SETTINGS = {
    "d": ("d", "", "", ARROWS),
    "sigma": ("sigma", "", "cycles", [*ARROWS, ["->", "<-"]]),
    "delta": ("delta", "", "cycles", [*ARROWS, ["->", "<-"]]),
    "deterministic": ("deterministic", "b [deterministic]", "", ARROWS),
    "mag": ("mag", "", "bidirected", [*ARROWS, ["<->"]]),
    "selected": ("d", "d [selected]", "", ARROWS),
    "a user's": (EXAMPLES / "laboratory" / "no_return.lp", "", "", ARROWS),
}


def spelled(edges):
    return "; ".join([*NODES, *map(" ".join, edges)])


@cache
def universe(setting):
    """Every valid graph, by its edges, with the questions that it separates. No search is involved."""
    rules, extra, _, ways = SETTINGS[setting]
    queries, found = [q for q in QUERIES if "selected" not in extra or "d" not in (*q[:2], *q[2])], {}
    for choice in product(ways, repeat=len(PAIRS)):
        edges = [(a, arrow, b) for (a, b), arrows in zip(PAIRS, choice, strict=True) for arrow in arrows]
        model = reasoner.parse(f"{spelled(edges)}; {extra}", rules) if extra else Model(edges, nodes=NODES, rules=rules)
        if model._engine.is_valid:
            verdicts = model.separated_many([(x, y, list(z)) for x, y, z in queries])
            found[frozenset(unordered(model.edges))] = model.edges, dict(zip(queries, verdicts, strict=True))
    return found


def key(model):
    return frozenset(unordered(model.edges))


def statement(query, holds=True):
    return f"{'' if holds else 'not '}{query[0]} _||_ {query[1]} | {{{', '.join(sorted(query[2]))}}}"


def random_claims(setting, seed):
    """Mostly true of one graph. Returns the claims, their text, and the graphs that fit."""
    chance, graphs = random.Random(f"{setting} {seed}"), universe(setting)
    sparse = [verdicts for edges, verdicts in graphs.values() if 2 <= len(edges) <= 4]
    truth = chance.choice(sparse)
    claims = [(q, truth[q] != (chance.random() < 0.12)) for q in chance.sample(list(truth), chance.randint(2, 12))]
    text = "\n".join([SETTINGS[setting][1], *(f"assert {statement(*claim)}" for claim in claims)])
    return claims, text, fitting(graphs, claims)


def fitting(graphs, claims):
    return {name for name, (_, verdicts) in graphs.items() if all(verdicts[q] == holds for q, holds in claims)}


def test_the_universe_is_right():
    assert len(universe("d")) == 543 and len(universe("sigma")) == 4096
    for setting, oracle in (("sigma", oracles.sigma), ("delta", oracles.delta)):
        for edges, verdicts in list(universe(setting).values())[::97]:
            separates = partial(oracle, Sketch(NODES, list(edges)))
            assert verdicts == {(x, y, z): separates([x], [y], z) for x, y, z in QUERIES}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("setting", SETTINGS)
def test_discover_agrees_with_trying_every_graph(setting, seed):
    (rules, _, allow, _), graphs = SETTINGS[setting], universe(setting)
    claims, text, expected = random_claims(setting, seed)
    found = reasoner.discover(f"{spelled([])}\n{text}", rules, allow)
    assert found.count() == len(expected) and sorted(map(hash, map(key, found))) == sorted(map(hash, expected))
    if not expected:
        conflict = [claims[claim.line - 3] for claim in found.conflict]
        assert found.model is None and not fitting(graphs, conflict)
        assert all(fitting(graphs, part) for part in combinations(conflict, len(conflict) - 1))
        return
    assert key(found.model) in expected and len(found.model.edges) == min(map(len, expected))
    assert unordered(found.in_every.edges) == frozenset.intersection(*expected)
    assert unordered(found.in_none.edges) == frozenset.union(*graphs) - frozenset.union(*expected)
    heads = [
        {(a, b) for a, _, b in graphs[g][0]} | {(b, a) for a, arrow, b in graphs[g][0] if "<" in arrow}
        for g in expected
    ]
    assert set(found.in_every.arrowheads) == set.intersection(*heads)
    assert set(found.in_none.arrowheads) == set(permutations(NODES, 2)) - set.union(*heads)
    for query in list(next(iter(graphs.values()))[1])[seed::7]:
        answers, verdict = {graphs[name][1][query] for name in expected}, found.ask(statement(query))
        assert verdict.verdict == ("sometimes" if len(answers) == 2 else "always" if True in answers else "never")
        for witness, answer in ((verdict.yes, True), (verdict.no, False)):
            assert (witness is not None) == (answer in answers)
            assert witness is None or (key(witness) in expected and witness.separated(*query) == answer)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("setting", SETTINGS)
def test_repairs_agree_with_trying_every_graph(setting, seed):
    (rules, _, allow, ways), graphs, chance = SETTINGS[setting], universe(setting), random.Random(seed)
    _, text, expected = random_claims(setting, seed + 100)
    start = [(a, arrow, b) for a, b in PAIRS for arrow in chance.choice([*ways, ["->", "<-"], ["@->"]])]
    model = reasoner.parse(f"{spelled(start)}\n{text}", rules)
    distances = {name: len(model.difference(Model(graphs[name][0], nodes=NODES))) for name in expected}
    nearest = [name for name in expected if distances[name] == min(distances.values())]
    repairs = model.repairs(allow)
    assert sorted(map(hash, map(key, repairs))) == sorted(map(hash, nearest))
    assert all(repairs.model.run()) if expected else repairs.conflict


@pytest.mark.parametrize("seed", range(6))
def test_claims_that_are_learnt_one_by_one_give_the_same_graphs(seed, monkeypatch):
    monkeypatch.setattr("reasoner.search.fitting.search._LEARNT_FOR_A_COUNT", 0)
    _, text, expected = random_claims("d", seed)
    found = reasoner.discover(f"{spelled([])}\n{text}", engine="clingo" if seed % 2 else "auto")
    assert found.count() == len(expected) and set(map(key, found)) == expected


@pytest.mark.parametrize("seed", range(3))
def test_all_the_claims_of_a_dag_give_its_class(seed):
    dag = random_graph(seed, 8, density=0.3).model()
    queries = [(x, y, z) for x, y in combinations(dag.nodes, 2) for z in subsets(sorted(set(dag.nodes) - {x, y}))]
    lines = (f"assert {statement(query, dag.separated(*query))}".replace(" | {}", "") for query in queries)
    found = reasoner.discover("\n".join([*dag.nodes, *lines]).replace("{", "").replace("}", ""))
    assert set(map(key, found)) == set(map(key, dag.dags()))
    assert set(found.in_every.edges) == {edge for edge in dag.cpdag().edges if edge[1] == "->"}


@pytest.mark.parametrize(
    "claim",
    [
        "a _||_ c | do(b)",
        "not a _||_ b | ~c",
        "a, b _||_ c",
        "P(a | b, c) =? P(a | c)",
        "not {b, c} -> a",
        "{a, b} -> c",
        "adjust a -> b | c",
        "not adjust a -> b | {}",
        "P(c | do(a)) =? P(c | a)",
    ],
)
def test_any_yes_or_no_question_can_be_claimed_or_asked(claim):
    everything = reasoner.discover("a; b; c")
    expected = {key(model) for model in everything if model.ask(claim)}
    found = reasoner.discover(f"a; b; c; assert {claim}")
    assert everything.count() == 25 and set(map(key, found)) == expected and found.count() == len(expected)
    assert everything.ask(claim).verdict == "sometimes" and found.ask(claim).verdict == "always"


def test_an_attribute_that_the_rules_read_counts(write):
    text, rules = "a; b [leaky]; c; assert a _||_ c | b; assert not a _||_ c", write("leaky.lp", LEAKY)
    assert not reasoner.discover(text, rules) and reasoner.discover(text.replace(" [leaky]", ""), rules).count() == 3
    dead = '#include "parts/trails.lp". step(A, O, I, B) :- link(A, O, I, B), not attribute((A, B), dead). '
    dead = write("dead.lp", dead + "passes(N, I, O) :- junction(N, I, O), not given(N). accepts(dead).")
    assert reasoner.discover("a -> b [dead]; assert a _||_ b", dead).model.edges == (("a", "->", "b"),)


def test_latent_nodes_bidirected_edges_and_where(write):
    claims = "assert a _||_ c, d; assert b, a _||_ d; assert not a _||_ b; assert not b _||_ c; assert not c _||_ d"
    assert not reasoner.discover(claims)
    assert ("c", "<->", "b") in reasoner.discover(claims, allow=["bidirected"]).in_every.edges
    assert reasoner.discover(f"a; b; c; d; u; {claims}").ask("u -> {b, c}").verdict == "always"
    one_parent = write("w.lp", ":- node(N), #count { P : edge(P, N) } > 1. { spare }.")
    assert reasoner.discover("a; b; c; d", where=one_parent).count() == 5**3  # Cayley's count of rooted forests.
    assert reasoner.discover("a; b", "sigma", "cycles, loops").count() == 2**4


def test_a_repair_keeps_all_that_it_can():
    model = reasoner.parse('a -> b [label="dose"]; c [exposure, label="C"]; c -> b; assert a _||_ c | b; assert c -> b')
    assert reasoner.parse("a -> b").repair().edges == (("a", "->", "b"),)
    (turned,) = (one for one in model.repairs() if len(one.edges) == 2)
    assert 'b -> a [label="dose"]' in turned.text() and turned.attributes("c") == model.attributes("c")
    with pytest.warns(ReasonerNote, match="No graph fits"):
        assert reasoner.parse("a; b; assert a -> b; assert b -> a").repair() is None


@pytest.mark.parametrize(
    ("text", "rules", "changes"),
    [("a -- b -- c -- d -- a", "cpdag", 1), ("a -> b <-> c -- d", "cpdag", 1), ("a -> b -> c <-> a; b -> b", "mag", 2)],
)
def test_an_invalid_class_is_made_valid(text, rules, changes):
    model = reasoner.parse(text, rules)
    repaired = model.repair()
    repaired.validate()
    assert len(model.difference(repaired)) == changes


@pytest.mark.parametrize(
    ("text", "rules"), [("a -> b -> c -> a", "d"), ("a -> b -> a", "d"), ("a -- b -- c -- d -- a", "cpdag")]
)
def test_errors_point_to_repair(text, rules):
    with pytest.raises(ReasonerError, match="reasoner repair"):
        reasoner.parse(text, rules).validate()


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("a; b; assert a _||_ c", {}, "1:21: unknown node 'c'"),
        ("a; b; ? adjust a -> zz | {}", {}, "unknown node 'zz'"),
        ("a; b; ? parents a", {}, "only a yes-or-no question"),
        ("a -- b", {}, "do not accept the undirected edge"),
        ("a; b [latnet]", {}, "Did you mean 'latent'"),
        ("a; b", {"allow": "cycles"}, "do not accept cycles"),
        ("a; b", {"allow": "cycle"}, "Did you mean 'cycles'"),
        ("a; b", {"rules": RULE_FILES / "choices.lp"}, "one answer set"),
        ("a; b", {"where": EXAMPLES / "laboratory" / "given_colliders.lp"}, "see no question"),
        ("; ".join(f"n{number}" for number in range(101)), {}, "takes 100 nodes"),
    ],
)
def test_bad_input(text, options, words):
    with pytest.raises(ReasonerError, match=words):
        reasoner.discover(text, **options)


def test_constraints_that_nothing_meets_and_counts_past_the_limit(write, monkeypatch):
    with pytest.raises(ReasonerError, match="there is no graph among"):
        reasoner.discover("a; b; assert a _||_ b", where=write("w.lp", ":- node(_)."))
    monkeypatch.setattr("reasoner.limits.COUNTED_GRAPHS", 24)
    with pytest.raises(LimitError, match="more than 24"):
        reasoner.discover("a; b; c").count()


def test_the_commands(cli, write, tmp_path):
    file = write("claims.dsep", 'rules sigma\nassert a _||_ "c\\n" | b\nassert not a _||_ "c\\n"\n? a -> b\n')
    status, out, _ = cli("discover", file)
    assert status == 0 and "all DAGs on 3 nodes" in out and "a -> b: sometimes" in out
    assert cli("run", write("found.dsep", out + file.read_text())).status == 0
    assert cli("discover", file, "--count").out == "3\n"
    assert len({reasoner.parse(line) for line in cli("discover", file, "--all").out.splitlines()}) == 3
    assert "cut the list short" in cli("discover", file, "--all", "--limit", 2).err
    assert json.loads(cli("discover", file, "--json").out)["questions"][0]["verdict"] == "sometimes"
    status, out, _ = cli("discover", write("bad.dsep", "c\na -> b -> c\nassert a _||_ c\nassert not c -> a"))
    assert status == 1 and [line.split("dsep:")[1] for line in out.splitlines()[2:-1]] == [
        "2: a -> b",
        "2: b -> c",
        "3: assert a _||_ c",
    ]
    text = "a -> b -> c -> a  # a slip\nassert a -> b\n"
    file = write("cycle.dsep", text)
    status, out, _ = cli("repair", file, "-o", tmp_path / "new.dsep", "--draw", tmp_path / "new.dot")
    assert status == 0 and reasoner.parse(out) == reasoner.load(tmp_path / "new.dsep") and "After 1 change" in out
    assert (tmp_path / "new.dot").read_text().count("penwidth") >= 1 and len(
        cli("repair", file, "--all").out.splitlines()
    ) == 4
    assert cli("repair", file, "-o", file).status == 2 and file.read_text() == text


def test_a_stopped_search_keeps_its_best_graph():
    def stop_at_the_first_bound(step):
        if "best graph so far" in step:
            job.cancel()

    claims = "; ".join(f"assert not {x} _||_ {y} | {z}" for x, y, z in permutations("abcde", 3))
    with Job(progress=stop_at_the_first_bound) as job, pytest.raises(Stopped) as stopped:
        reasoner.discover(claims)
    best = stopped.value.best
    assert not best.proved and all(best.model.run()) and "NOT PROVED SMALLEST" in str(best)
    assert best.bound <= len(reasoner.discover(claims).model.edges) <= len(best.model.edges)


def test_the_command_prints_its_best_graph_at_the_timeout_and_at_ctrl_c(write):
    nodes = [f"n{number}" for number in range(14)]
    file = write("hard.dsep", "\n".join(f"assert not {x} _||_ {y}" for x, y in combinations(nodes, 2)))
    status, out, err = in_new_process("discover", file, "--timeout", 4)
    assert status == 3 and out.startswith("# NOT PROVED SMALLEST") and "not proved smallest" in err
    assert all(reasoner.parse(out + file.read_text()).run())
    with subprocess.Popen([*COMMAND, "discover", file, "--json"], stdout=subprocess.PIPE, cwd=ROOT) as process:
        time.sleep(4)
        process.send_signal(signal.SIGINT)
        assert json.loads(process.stdout.read())["proved"] is False and process.wait() == 130


def test_what_is_too_hard_to_prove_is_said_to_be_unsettled(monkeypatch):
    text = "a; b; c; d; e; f; g; assert a _||_ b; assert not a _||_ b | c; assert d _||_ a | c"
    exact = reasoner.discover(text)
    assert ("c", "->", "a") in exact.in_none.edges and not any(exact.unsettled)
    monkeypatch.setattr("reasoner.search.fitting.agreement._EFFORT_FOR_ALL", 1)
    monkeypatch.setattr("reasoner.search.fitting.agreement._EFFORT_FOR_ONE", 1)
    hasty = reasoner.discover(text)
    with pytest.warns(ReasonerNote, match="not settled"):
        assert set(hasty.in_none.edges) < set(exact.in_none.edges) <= {*hasty.in_none.edges, *hasty.unsettled.edges}
    assert "NOT SETTLED" in str(hasty) and reasoner.discover(text, thorough=True).in_none == exact.in_none


def test_a_question_without_an_answer_in_some_graph_is_not_always_true():
    found = reasoner.discover("x -> y", "sigma", allow="cycles")
    verdict = found.ask("identify x -> y")
    assert verdict.verdict == "sometimes" and len(verdict.no.edges) == 2 and not verdict and found.ask("x -> y")


def test_the_class_searched_follows_the_file_and_says_what_it_leaves_out():
    assert reasoner.discover("a; b; c; assert a <-> b").count() == reasoner.discover("a <-> b; c").count()
    assert "--allow bidirected,cycles,loops" in str(reasoner.discover("assert not a _||_ a", "mu"))
    repairs = reasoner.parse("a -- b -- c").repairs()
    assert len(repairs.model.edges) == 2 and "do not accept --" in str(repairs) and len(list(repairs)) == 9


def test_a_listed_graph_read_back_answers_as_its_claims_say(cli, write):
    claims = 'rules deterministic; a; b [label="B"]; s [selected]; c [deterministic]; assert not a _||_ b'
    lines = cli("discover", write("claims.dsep", claims), "--all").out.splitlines()
    models = list(map(reasoner.parse, lines))
    assert {(model.rules, model.separated("a", "b")) for model in models} == {("deterministic", False)}
    assert all("c [deterministic]" in line and "label" not in line for line in lines)
    assert "s [selected]" in str(reasoner.discover(claims).ask("a _||_ c"))
