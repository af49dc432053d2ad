"""`paths open`, `paths causal`, `paths biasing` and `count paths`, against brute force."""

import pytest

import reasoner
from reasoner import LimitError, Model, limits
from tests import oracles
from tests.support import random_graph, random_questions

FILTERS = {
    "": lambda is_open, causal: True,
    "open": lambda is_open, causal: is_open,
    "causal": lambda is_open, causal: causal,
    "open causal": lambda is_open, causal: is_open and causal,
    "biasing": lambda is_open, causal: is_open and not causal,
}


@pytest.mark.parametrize("seed", range(25))
def test_each_filter_lists_and_counts_its_own_paths(seed):
    is_cyclic = seed % 5 == 0
    sketch = random_graph(seed, 7, density=0.4, bidirected=0.06, hidden=0.15, backwards=0.08 * is_cyclic)
    model = sketch.model(rules="cyclic" if is_cyclic else "d")
    for x, y, given, _ in random_questions(sketch, 2, soft=False):
        every = list(oracles.paths(sketch, x, y))
        question = f"{{{', '.join(x)}}}, {{{', '.join(y)}}} | {{{', '.join(given)}}}"
        for words, keeps in FILTERS.items():
            expected = [p for p in every if keeps(not oracles.blockers(sketch, p, given), set(p[1]) == {"->"})]
            assert sorted((p.nodes, p.arrows) for p in model.ask(f"paths {words} {question}")) == sorted(expected)
            assert int(model.ask(f"count paths {words} {question}")) == len(expected)


def diamonds(count):
    edges = (
        (end, (step, side))[::way] for step in range(count) for side in "ab" for end, way in ((step, 1), (step + 1, -1))
    )
    return Model(list(edges))


def test_causal_paths_are_counted_and_passed_over_without_being_listed():
    assert int(diamonds(50).ask("count paths causal 0, 50")) == 2**50
    assert not diamonds(50).ask("paths biasing 0, 50")


def test_too_many_paths_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "PATH_COUNTING_STEPS", 1000)
    with pytest.raises(LimitError, match="too many to count"):
        diamonds(20).ask("count paths 0, 20")


def test_adjusted_nodes_are_given_on_the_marked_effect():
    model = reasoner.parse("x <- c -> y <- x; x [exposure]; y [outcome]; c [adjusted]")
    assert not model.ask("paths biasing") and model.ask("paths biasing x, y")
    assert [path.open for path in model.paths()] == [True, False]
    assert "shaded box: given" in model.draw() and "shaded box: given" in model.ask("paths").draw()


def test_the_words_are_still_names():
    assert len(list(reasoner.parse("open -> causal").ask("paths causal open, causal"))) == 1


def test_paths_as_a_table(cli, write):
    status, out, err = cli("ask", write("m.dsep", 'x <- "=c" -> y <- x'), "paths x, y", "--csv", "--limit", 1)
    assert (status, out) == (0, "path,open,causal\nx -> y,True,True\n") and "cut this list short" in err
    assert cli("ask", write("m.dsep", '"=c" -> y'), "parents y", "--csv").out == "node\n'=c\n"
    assert "not a list" in cli("ask", write("m.dsep", "x -> y"), "x _||_ y", "--csv").err
