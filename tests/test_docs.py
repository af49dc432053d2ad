"""The examples in the README and under docs/ do what they show."""

import doctest
import re
import shlex

import pytest

from reasoner import limits
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(kind):
    pattern = re.compile(rf"^```{kind}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [
        pytest.param(text, id=page.name) for page in PAGES for text in pattern.findall(page.read_text(encoding="utf-8"))
    ]


@pytest.fixture(autouse=True)
def in_the_clone(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("text", blocks("console"))
def test_commands_print_what_is_shown(text, cli):
    assert text.startswith(("$ reasoner ", "$ python3 bootstrap.py "))
    for transcript in re.split(r"(?m)^\$ (?:reasoner|python3 bootstrap\.py) ", text)[1:]:
        command, _, shown = transcript.partition("\n")
        assert cli(*shlex.split(command)).out == shown


def by_page(kind, marks=()):
    """A reader types a page's blocks into one interpreter."""
    texts = {page.name: "\n".join(block.values[0] for block in blocks(kind) if block.id == page.name) for page in PAGES}
    return [pytest.param(text, id=name, marks=marks) for name, text in texts.items() if text]


@pytest.mark.parametrize("text", by_page("pycon") + by_page("pycon peers", pytest.mark.peers))
def test_python_transcripts(text):
    transcript = doctest.DocTestParser().get_doctest(text, {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(transcript)
    assert attempted and not failed


@pytest.mark.parametrize("text", blocks("dsep"))
def test_models_run(text, cli, write):
    assert cli("run", write("m.dsep", text))[::2] == (0, "")


@pytest.mark.parametrize("text", blocks("prolog"))
def test_the_variant_changes_an_answer(text, cli, write):
    model = write("m.dsep", "a -> b -> c; b [leaky]")
    assert "open, causal" in cli("ask", model, "paths a, c | b", "--rules", write("my.lp", text)).out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text(encoding="utf-8").lower()


def test_the_stated_limits_are_the_real_ones():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for name in (
        "NODES",
        "EDGES",
        "GROUND_RULES",
        "DIAGRAM_NODES",
        "DIAGRAM_VARIABLES",
        "LISTED_LINES",
        "TABLE_ROWS",
        "TABLE_CELLS",
    ):
        assert f"| {getattr(limits, name):,}" in page
