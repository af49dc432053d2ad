"""A d-separation reasoning engine: is X independent of Y once Z is known, and why?"""

from importlib import import_module
from typing import TYPE_CHECKING

from reasoner.errors import LimitError, ReasonerError, ReasonerNote, Stopped
from reasoner.job import Job, Workers
from reasoner.registry import question_forms

if TYPE_CHECKING:
    from reasoner.api.answer import Answer
    from reasoner.api.discover import discover
    from reasoner.api.laboratory import axioms, compare
    from reasoner.api.model import Model
    from reasoner.api.question import Question
    from reasoner.api.reading import dsep, load, parse
    from reasoner.api.report import Report
    from reasoner.api.rule_sets import rule_sets, rule_text
    from reasoner.engine.listing.independencies import Independence

__version__ = "0.1.0"
__all__ = [
    "Answer",
    "Independence",
    "Job",
    "LimitError",
    "Model",
    "Question",
    "ReasonerError",
    "ReasonerNote",
    "Report",
    "Stopped",
    "Workers",
    "axioms",
    "compare",
    "discover",
    "dsep",
    "load",
    "parse",
    "question_forms",
    "rule_sets",
    "rule_text",
]

_MODULES = {
    "Answer": "api.answer",
    "Independence": "engine.listing.independencies",
    "Model": "api.model",
    "Question": "api.question",
    "Report": "api.report",
    "axioms": "api.laboratory",
    "compare": "api.laboratory",
    "discover": "api.discover",
    "dsep": "api.reading",
    "load": "api.reading",
    "parse": "api.reading",
    "rule_sets": "api.rule_sets",
    "rule_text": "api.rule_sets",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that the command line is watching for Ctrl-C before anything slow happens."""
    if name not in _MODULES:
        raise AttributeError(f"module 'reasoner' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"reasoner.{_MODULES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
