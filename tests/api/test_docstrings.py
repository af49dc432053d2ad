"""Every public call has a docstring with an example, and the examples are right."""

import doctest
import inspect
import re
from importlib import import_module

import pytest

import reasoner
from tests.support import ROOT

MODULES = [
    *(f"reasoner.api.{path.stem}" for path in sorted((ROOT / "reasoner" / "api").glob("[!_]*.py"))),
    "reasoner.job",
    "reasoner.registry",
]
PUBLIC = {name: getattr(reasoner, name) for name in reasoner.__all__}
CALLS = {name: value for name, value in PUBLIC.items() if inspect.isfunction(value)} | {
    f"{owner.__name__}.{name}": getattr(owner, name)
    for owner in (reasoner.Model, reasoner.Answer)
    for name in dir(owner)
    if not name.startswith("_")
}


@pytest.mark.parametrize("module", MODULES)
def test_the_examples_print_what_they_show(module):
    assert doctest.testmod(import_module(module), optionflags=doctest.ELLIPSIS).failed == 0


@pytest.mark.parametrize("name", CALLS)
def test_a_public_call_has_an_example(name):
    assert ">>>" in inspect.getdoc(CALLS[name])


@pytest.mark.parametrize("name", CALLS)
def test_a_public_call_is_in_the_manual(name):
    pages = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert re.search(rf"[`.]{name.rpartition('.')[2]}[(`]", pages)
