"""A d-separation reasoning engine: is X independent of Y once Z is known, and why?"""

from importlib import import_module
from typing import TYPE_CHECKING

from reasoner.errors import LimitError, ReasonerError, ReasonerNote, Stopped
from reasoner.job import Job, Workers

if TYPE_CHECKING:
    from reasoner.api.answer import Answer
    from reasoner.api.laboratory import axioms, compare
    from reasoner.api.model import Model, dsep, load, parse
    from reasoner.engine.listing.independencies import Independence

__version__ = "0.1.0"
__all__ = [
    "Answer",
    "Independence",
    "Job",
    "LimitError",
    "Model",
    "ReasonerError",
    "ReasonerNote",
    "Stopped",
    "Workers",
    "axioms",
    "compare",
    "dsep",
    "load",
    "parse",
]

_MODULES = {
    "Answer": "api.answer",
    "Independence": "engine.listing.independencies",
    "axioms": "api.laboratory",
    "compare": "api.laboratory",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that the command line is watching for Ctrl-C before anything slow happens."""
    if name not in __all__:
        raise AttributeError(f"module 'reasoner' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"reasoner.{_MODULES.get(name, 'api.model')}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
