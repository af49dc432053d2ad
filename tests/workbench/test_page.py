"""The workbench, in a real browser."""

from statistics import correlation
from urllib.parse import urlsplit

import pytest

import reasoner
from tests.support import EXAMPLES

pytestmark = pytest.mark.browser
TEXT = "# My study\nx [exposure]; y [outcome]\nx -> m -> y  # the effect\nx <- c -> y\n\n? adjust\n"


class Bench:
    def __init__(self, context, address):
        from playwright.sync_api import expect

        self.page, self.expect = context.new_page(), expect
        self.page.goto(address)
        self.text = self.page.get_by_label("The model's text").last
        self.page.wait_for_selector(".node")

    def node(self, name):
        return self.page.locator(".node", has=self.page.get_by_text(name, exact=True))

    def open(self, words):
        self.press("Open…")
        self.page.locator("#opening").get_by_text(words, exact=True).click()

    def exported(self, format):
        """The dialog must be open."""
        self.page.select_option("#format", format)
        with self.page.expect_download() as download:
            self.press("Export")
        return download.value.path().read_text()

    def centre(self, name):
        box = self.node(name).locator("rect").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, *points):
        """The button stays down."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for point in points:
            self.page.mouse.move(*point, steps=4)

    def press(self, words):
        self.page.get_by_text(words, exact=True).click()

    def sees(self, selector, words):
        self.expect(self.page.locator(selector)).to_contain_text(words, timeout=20_000)

    def has_text(self, text):
        self.expect(self.text).to_have_value(text)

    def saved(self):
        self.expect(self.page.locator("#saved")).to_have_text("saved")


@pytest.fixture
def context(browser):
    context, faults = browser.new_context(viewport={"width": 1366, "height": 720}), []
    context.on("weberror", lambda error: faults.append(error.error))
    yield context
    context.close()
    assert not faults


@pytest.fixture
def file(write):
    return write("m.dsep", TEXT)


@pytest.fixture
def bench(context, serve, file):
    return Bench(context, serve("m.dsep")[1])


def test_a_first_visit_has_an_answer_and_writes_nothing(context, serve, tmp_path):
    Bench(context, serve()[1]).sees("#panel .biasing", "exercise <- age -> heart")
    assert not list(tmp_path.iterdir())


def test_conditioning_by_a_click(bench):
    bench.sees("#panel .biasing", "x <- c -> y")
    assert [bench.page.locator(f".edge.{kind}").count() for kind in ("causal", "biasing")] == [2, 2]
    bench.node("c").click()
    bench.node("m").press("Enter")
    bench.sees("#verdict", "x is separated from y given c, m.")
    bench.sees("#panel", "Every path is blocked")
    for tab, words in (
        ("Effect", "not a valid adjustment set"),
        ("Implications", "m _||_ c | x"),
        ("Ask", "Minimal adjustment sets"),
    ):
        bench.press(tab)
        bench.sees("#panel", words)
    bench.page.fill("#question", "parents zz")
    bench.page.press("#question", "Enter")
    bench.sees("#panel", "unknown node 'zz'")


def test_edits_on_the_canvas_change_only_their_lines(bench, file):
    bench.press("Connect")
    bench.node("c").click()
    bench.node("m").click()
    joined = TEXT.replace("c -> y\n", "c -> y\nc -> m\n")
    bench.has_text(joined)
    bench.page.get_by_role("button", name="c -> m").press("Enter")
    bench.press("Reverse")
    bench.has_text(joined.replace("c -> m", "m -> c"))
    bench.sees("#problem", "cycle")
    bench.page.get_by_role("button", name="m -> c").press("Delete")
    bench.has_text(TEXT)
    bench.press("Select")
    bench.node("c").click()
    bench.page.check("#role-latent")
    bench.expect(bench.page.locator(".node.latent")).to_have_count(1)
    bench.page.fill("#name", "<b>age</b>")
    bench.page.press("#name", "Enter")
    bench.has_text(TEXT.replace("c -> y\n", 'c -> y\n"<b>age</b>" [latent]\n').replace(" c ", ' "<b>age</b>" '))
    bench.sees("#panel", "<b>age</b>")
    bench.saved()
    assert file.read_text() == bench.text.input_value() and not bench.page.locator("b").count()
    for _ in range(5):
        bench.page.click("#undo")
    bench.has_text(TEXT)
    bench.page.keyboard.press("Control+Shift+z")
    bench.has_text(joined)


def test_nodes_are_added_moved_and_deleted(bench):
    box, others = bench.node("m").bounding_box(), bench.node("y").bounding_box()
    start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    bench.page.mouse.move(*start)
    bench.page.mouse.down()
    bench.page.mouse.move(start[0] - 120, start[1] + 10, steps=4)
    bench.page.mouse.up()
    bench.saved()
    bench.page.wait_for_function("() => document.querySelector('textarea').value.includes('m [pos=')")
    bench.press("Add node")
    bench.expect(bench.page.locator("#name")).to_be_focused()
    bench.page.keyboard.type("dose\n")
    bench.node("dose").wait_for()
    assert bench.node("m").bounding_box()["x"] == pytest.approx(box["x"] - 120, abs=3)
    assert bench.node("y").bounding_box() == pytest.approx(others, abs=3)
    bench.node("m").press("Delete")
    bench.expect(bench.page.locator(".node")).to_have_count(4)
    assert (
        set(reasoner.parse(bench.text.input_value()).nodes) == {"x", "y", "c", "dose"}
        and "# the effect" in bench.text.input_value()
    )


def test_a_syntax_error_is_marked_while_the_picture_stays(bench):
    bench.text.fill(TEXT + "c -> -> m\n")
    bench.sees("#problem", "Line 7")
    bench.sees("#model-editor mark", "-> m")
    assert bench.page.locator(".node").count() == 4
    bench.node("c").click()
    bench.sees("#verdict", "given c")
    for part in ("#headline", "#panel"):
        bench.expect(bench.page.locator(part)).to_have_css("opacity", "0.45")


def test_a_rule_file_changes_the_answers_as_it_is_typed(bench):
    bench.text.fill("x [exposure]; y [outcome]; m [adjusted]; x -> m -> y\n")
    bench.sees("#verdict", "separated")
    bench.press("Rules")
    bench.press("Make my own")
    rules = bench.page.get_by_label("The rule file")
    rules.fill('#include "d.lp".\npasses(N, I, O) :- junction(N, I, O).')
    bench.sees("#verdict", "connected")
    rules.fill('#include "d.lp".\npasses(N, I, O) :- junktion(N, I, O).')
    bench.sees("#problem", "junktion")
    bench.sees("#rules-editor mark", "passes")
    bench.saved()
    bench.page.reload()
    bench.press("Rules")
    bench.sees("#rules-editor mark", "passes")
    bench.page.select_option("#criterion", "d")
    bench.sees("#verdict", "separated")


def test_a_suggestion_from_data_is_applied(bench, write):
    write("rows.csv", (EXAMPLES / "warm_up.csv").read_text())
    bench.open("warm_up_draft")
    bench.press("Data")
    bench.page.select_option("#data", "rows.csv")
    bench.page.get_by_role("button", name="Add fitness -> fatigue").click()
    bench.sees("#panel", "consistent with the model")
    write("rows.csv", "".join((EXAMPLES / "warm_up.csv").read_text().splitlines(True)[:601]))
    bench.sees("#panel", "600 rows")


def test_pasting_uploading_and_exporting(bench, file):
    bench.open("Pasted text…")
    bench.page.fill("dialog textarea", "dag { p ->")
    bench.page.click("dialog button[value=open]")
    bench.sees("dialog[open] pre", "Line 1")
    bench.page.fill("dialog textarea", "dag { p -> q }")
    bench.page.click("dialog button[value=open]")
    bench.has_text("p -> q\n")
    bench.press("Export…")
    assert reasoner.parse(bench.exported("dot")).edges == (("p", "->", "q"),)
    with bench.page.expect_file_chooser() as chooser:
        bench.open("A file from elsewhere…")
    chooser.value.set_files({"name": "g.csv", "mimeType": "text/csv", "buffer": b"from,to\nr,s\n"})
    bench.has_text("r -> s\n")
    assert file.read_text() == TEXT


def test_nothing_is_lost_on_a_reload_or_a_change_elsewhere(bench, context, file):
    bench.text.fill(TEXT + "one\n")
    bench.page.reload()
    bench.has_text(TEXT + "one\n")
    second = Bench(context, bench.page.url)
    second.text.fill(TEXT + "two\n")
    bench.has_text(TEXT + "two\n")
    second.page.close()
    bench.saved()
    context.set_offline(True)
    bench.text.fill(TEXT + "mine\n")
    file.write_text(TEXT + "theirs\n")
    context.set_offline(False)
    bench.sees("#notice", "m-unsaved.dsep")
    bench.has_text(TEXT + "theirs\n")
    assert file.with_name("m-unsaved.dsep").read_text() == TEXT + "mine\n"


def test_nothing_is_lost_when_the_server_stops(context, serve, file):
    process, address = serve("m.dsep")
    bench = Bench(context, address)
    process.kill()
    process.wait()
    bench.text.fill(TEXT + "late\n")
    bench.sees("#saved", "not saved")
    bench.page.close()
    Bench(context, serve(port=urlsplit(address).port)[1]).sees("#notice", "m.dsep")
    assert file.read_text() == TEXT + "late\n"


def test_edits_that_outrun_the_server_all_count(bench):
    bench.node("c").click()
    bench.sees("#verdict", "given c")
    held = []
    bench.page.route("**/lanes/view/edit*", lambda route: held.append(route))
    bench.press("Add node")
    bench.page.keyboard.type("bmi")
    bench.page.click("#role-adjusted")
    bench.page.unroute("**/lanes/view/edit*")  # This lets the request that was held go on.
    bench.sees("#verdict", "given c, bmi")
    assert set(reasoner.parse(bench.text.input_value()).nodes) == {"x", "y", "m", "c", "bmi"} and len(held) == 1


def test_beliefs_follow_the_given_nodes_and_a_stale_table_is_named(bench):
    bench.open("wet_lawn")
    bench.press("Beliefs")
    bench.node("lawn").click()
    bench.sees("#panel", "0.5556")
    bench.page.get_by_label("lawn = false").click()
    bench.expect(bench.page.get_by_label("rain = true")).to_contain_text("0.0000")
    bench.node("sprinkler").press("Delete")
    bench.sees("#notice", "garden")


def test_a_drag_draws_an_edge_and_no_node_jumps(bench):
    bench.press("Connect")
    before = {name: bench.centre(name) for name in "xycm"}
    bench.drag(before["m"], before["x"])
    bench.page.mouse.up()
    bench.sees("#problem", "cycle")
    bench.drag(before["c"], before["y"], before["c"])
    bench.page.mouse.up()
    bench.has_text(TEXT.replace("c -> y\n", "c -> y\nm -> x\nc -> c\n"))
    bench.expect(bench.page.locator(".edge")).to_have_count(6)
    assert all(bench.centre(name) == pytest.approx(centre, abs=1) for name, centre in before.items())


def test_edges_follow_a_dragged_node_and_tidy_forgets_positions(bench):
    x, y = bench.centre("m")
    bench.drag((x, y), (x - 200, y))
    assert bench.page.get_by_role("button", name="m -> y").bounding_box()["x"] < x - 150
    bench.page.mouse.up()
    bench.sees("#model-editor pre", "pos=")
    bench.press("Tidy")
    bench.has_text(TEXT)


def test_a_given_node_stays_given_through_a_rename_and_its_undoing(bench):
    bench.node("c").click()
    bench.sees("#verdict", "given c")
    bench.text.fill(TEXT.replace(" c ", " age "))
    bench.sees("#verdict", "given age")
    bench.page.click("#undo")
    bench.sees("#verdict", "given c")
    bench.text.fill(TEXT.replace("x <- c", "x -> other"))
    bench.sees("#verdict", "x is connected to y:")


def test_a_set_or_an_implication_goes_to_the_canvas_by_a_click(bench):
    bench.press("Effect")
    bench.press("Condition on {c}")
    bench.sees("#panel", "{c} is a valid adjustment set")
    bench.sees("#adjustment", "is valid")
    bench.press("Implications")
    bench.press("m _||_ c | x")
    bench.sees("#verdict", "m is separated from c given x.")
    bench.press("Back to the exposure and outcome")
    bench.sees("#verdict", "x is connected to y:")


def test_many_causal_paths_do_not_hide_a_long_biasing_one(bench):
    mediators = ", ".join(f"m{number}" for number in range(20))
    bench.text.fill(f"x [exposure]; y [outcome]; x -> {{{mediators}}} -> y; x <- a <- b -> c -> y")
    bench.sees("#panel", "Open causal paths: 20")
    assert [bench.page.locator(f".edge.{kind}").count() for kind in ("causal", "biasing")] == [40, 4]
    bench.expect(bench.page.locator("#partly-marked")).to_be_hidden()


def test_a_picture_shows_the_open_tabs_question_in_the_canvas_layout(bench):
    bench.sees("#adjustment", "needs adjustment")
    bench.press("Export…")
    figure = bench.exported("tikz")
    assert ", biasing]" in figure and "open causal paths" in figure
    bench.press("Effect")
    bench.press("Export…")
    bench.page.fill("#width", "3")
    figure = bench.exported("tikz")
    assert "set is not valid" in figure and "resizebox{3in}" in figure
    bench.press("Export…")
    model = reasoner.parse(bench.exported("dagitty"))
    for axis in (0, 1):
        exported = [float(model.attributes(name)["pos"].split(",")[axis]) for name in model.nodes]
        assert correlation(exported, [bench.centre(name)[axis] for name in model.nodes]) > 0.999


def test_a_file_is_renamed_but_never_over_another(bench, context, file, write):
    second = Bench(context, bench.page.url)
    other = write("other.dsep", "p -> q")
    bench.page.fill("#file", "other")
    bench.page.press("#file", "Enter")
    bench.sees("#notice", "already a file")
    bench.page.fill("#file", "study")
    bench.page.press("#file", "Enter")
    for page in (bench.page, second.page):
        bench.expect(page).to_have_title("study.dsep \N{EN DASH} reasoner")
    bench.text.fill(TEXT + "z\n")
    bench.saved()
    assert (file.exists(), other.read_text(), file.with_name("study.dsep").read_text()) == (
        False,
        "p -> q",
        TEXT + "z\n",
    )


def test_a_users_own_rules_keep_the_paths_marked(bench):
    bench.press("Rules")
    bench.press("Make my own")
    bench.sees("#panel", "connected(")
    assert bench.page.locator(".edge.biasing").count() == 2


def test_a_deleted_file_is_not_lost(bench, file):
    file.unlink()
    bench.sees("#notice", "moved or deleted")
    bench.page.reload()
    bench.has_text(TEXT)
    assert file.read_text() == TEXT


def test_answers_follow_a_loaded_file_that_goes_and_comes_back(bench, write):
    base = write("base.dsep", "x <- u -> y; u [latent]")
    bench.text.fill(TEXT + 'load "base.dsep"')
    bench.sees("#adjustment", "No adjustment set exists")
    base.unlink()
    bench.sees("#problem", "cannot read")
    base.write_text("u -> y")
    bench.sees("#adjustment", "needs adjustment")


def test_the_keyboard_stays_on_the_canvas(bench):
    bench.node("m").press("Delete")
    bench.expect(bench.page.locator(".node")).to_have_count(3)
    bench.page.keyboard.type("ndose\n")
    bench.node("dose").wait_for()
    bench.page.keyboard.press("Control+z")
    bench.node("v1").wait_for()


def test_a_node_marked_adjusted_does_not_count_once_it_is_let_go(bench):
    bench.text.fill(TEXT + "c [adjusted]")
    bench.sees("#adjustment", "is valid")
    bench.node("c").click()
    bench.sees("#adjustment", "The total effect needs adjustment.")
