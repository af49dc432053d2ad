"""The live page, in a real browser, against Python."""

from itertools import pairwise

import pytest

import reasoner
from reasoner import LimitError, Model, ReasonerError
from tests.criteria.test_criteria import case_for
from tests.render.test_pictures import HOSTILE
from tests.support import EXAMPLES, RULE_FILES, random_graph, random_questions

COUNTING = """#include "d.lp".
cannot_end(Node, In) :- end(Node, In), #count { Other : given(Other) } >= 3."""


@pytest.fixture
def visit(browser, tmp_path):
    page, faults, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def open_page(model, question=None):
        model.save_picture(tmp_path / "model.html", question)
        page.goto((tmp_path / "model.html").as_uri())
        return page

    yield open_page
    page.close()
    assert not faults and all(url.endswith("/model.html") for url in requests)


def asked(page, model, parts):
    numbers = [[model.nodes.index(node) for node in part] for part in parts]
    return page.evaluate("([source, target, given, soft]) => answer(model, {source, target, given, soft})", numbers)


@pytest.mark.browser
@pytest.mark.parametrize("seed", range(6))
def test_verdicts_and_open_paths_agree_with_python(seed, visit):
    sketch = random_graph(seed, 8, bidirected=0.08, hidden=0.2)
    model = sketch.model()
    page = visit(model)
    for question in random_questions(sketch, 25, sets=False):
        answer = asked(page, model, question)
        expected = sorted((path.nodes for path in model.paths(*question) if path.open), key=len)
        shown = [tuple(model.nodes[node] for node in trail["nodes"]) for trail in answer["trails"]]
        assert answer["separated"] == model.separated(*question) and answer["isComplete"] == (len(expected) <= 200)
        assert set(shown) <= set(expected) and list(map(len, shown)) == list(map(len, expected[:200]))


@pytest.mark.browser
@pytest.mark.parametrize("rules", [one.name for one in reasoner.rule_sets() if one.name != "d"])
def test_every_criterion_agrees_with_python(rules, visit):
    for seed in range(3):
        sketch, text, _ = case_for(rules, seed)
        model = reasoner.parse(text, rules)
        page = visit(model)
        for question in random_questions(sketch, 20, soft=False):
            answer = asked(page, model, question)
            assert answer["separated"] == model.separated(*question)
            assert bool(answer["trails"]) == (not answer["separated"] and rules not in ("moral", "mu"))


@pytest.mark.browser
def test_a_users_rules_agree_with_python(visit, write):
    sketch = random_graph(4, 7)
    for rules in (write("counting.lp", COUNTING), EXAMPLES / "laboratory" / "no_return.lp", RULE_FILES / "negation.lp"):
        model = sketch.model(rules=rules)
        page, questions = visit(model), list(random_questions(sketch, 40, soft=False))
        verdicts = [asked(page, model, question)["separated"] for question in questions]
        assert verdicts == [model.separated(*question) for question in questions] and len(set(verdicts)) == 2


@pytest.mark.browser
def test_a_reader_picks_two_nodes_and_conditions_on_others(visit):
    page = visit(reasoner.parse("x -> m -> y; x <- c -> y; x -> k <- y"))

    def click(name, **options):
        page.locator(".node", has=page.get_by_text(name, exact=True)).click(**options)
        return page.inner_text("#verdict")

    assert (click("x"), click("y")) == ("", "x is connected to y.")
    assert page.locator("li.causal").all_inner_texts() == ["x → m → y"] and page.locator(".edge.biasing").count() == 2
    assert (click("m"), click("c"))[1] == "x is separated from y, given m, c." and not page.locator("li").count()
    assert click("k", modifiers=["Shift"]) == "x is connected to y, given m, c, with soft evidence on k."
    page.get_by_role("button", name="k, soft evidence").press("Enter")
    assert "separated" in page.inner_text("#verdict")
    page.click("#clear")
    assert page.inner_text("#hint") == "Click a node to make it X."


@pytest.mark.browser
def test_names_stay_text_and_the_page_opens_on_its_question(visit):
    names = [*HOSTILE[:-1], "</script><img src=x>", "$model <!--"]
    page = visit(Model(pairwise(names)), f'"{names[-2]}" _||_ "{names[-1]}"')
    assert page.inner_text("#verdict") == f"{names[-2]} is connected to {names[-1]}."
    assert page.locator(".node").count() == len(names) and not page.locator("img").count()


@pytest.mark.browser
@pytest.mark.parametrize(("mediators", "is_cut"), [(20, False), (201, True)])
def test_every_open_path_is_marked_or_the_page_says_not(visit, mediators, is_cut):
    page = visit(Model(edge for m in range(mediators) for edge in (("x", m), (m, "y"))), "x _||_ y")
    assert page.locator(".edge.causal").count() == 2 * min(mediators, 200) and page.is_visible("#more") == is_cut


def test_what_a_page_cannot_hold_is_refused():
    with pytest.raises(ReasonerError, match="one answer set"):
        reasoner.parse("a -> b -> c", RULE_FILES / "choices.lp").draw("html")
    with pytest.raises(ReasonerError, match="do not accept the cycle"):
        reasoner.parse("a -> b -> c -> a").draw("html")
    with pytest.raises(LimitError, match="500 nodes"):
        Model(nodes=range(501)).draw("html")
