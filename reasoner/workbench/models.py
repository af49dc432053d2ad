"""The page's text as a model. The latest are kept, since a click asks about the same text again."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from reasoner import Model, ReasonerError, ReasonerNote
from reasoner.formats.loading import parse_document

Reply = dict[str, Any]
_EMPTY = "the model is empty"


@lru_cache(maxsize=4)
def _parsed(text: str, rules: str | None, stamps: object) -> tuple[Model, list[str]]:
    with warnings.catch_warnings(record=True, action="always", category=ReasonerNote) as notes:
        return Model._of_document(parse_document(text, "dsep", rules), "auto"), [str(note.message) for note in notes]


def _model_and_notes(text: str, rules: str | None = None) -> tuple[Model, list[str]]:
    """A model may name other files of its folder, so it is read anew when one of those has changed."""
    names_files = "rules" in text or "load" in text
    files = (path for path in Path().iterdir() if path.is_file() and (path.suffix == ".lp" or path.name in text))
    return _parsed(text, rules, tuple((path.name, path.stat().st_mtime_ns) for path in files) if names_files else ())


def model_of(text: str) -> Model:
    return _model_and_notes(text)[0]


class Drawable(NamedTuple):
    """A graph is drawn and edited even while its rule file is at fault, since the page is the place to mend that."""

    # None while the text has no node.
    model: Model | None
    notes: list[str]
    rules_error: ReasonerError | None = None


def drawable(text: str) -> Drawable:
    try:
        return Drawable(*_model_and_notes(text))
    except ReasonerError as error:
        if error.cause.startswith(_EMPTY):
            return Drawable(None, [])
        return Drawable(*_model_and_notes(text, "d"), error)


def error_of(work: Callable[[], object]) -> Reply | None:
    try:
        work()
    except ReasonerError as error:
        return error.json()
    return None
