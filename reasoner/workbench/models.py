"""The page's text as a model. The latest are kept, since a click asks about the same text again."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from reasoner import Model, ReasonerError, ReasonerNote
from reasoner.formats.loading import parse_document

Reply = dict[str, Any]
_EMPTY = "the model is empty"


@lru_cache(maxsize=2)
def _parsed(text: str, stamps: object) -> tuple[Model, list[str]]:
    with warnings.catch_warnings(record=True, action="always", category=ReasonerNote) as notes:
        return Model._of_document(parse_document(text, "dsep", None), "auto"), [str(note.message) for note in notes]


def model_and_notes(text: str) -> tuple[Model, list[str]]:
    """A model may name other files of its folder, so it is read anew when one of those has changed."""
    names_files = "rules" in text or "load" in text
    files = (path for path in Path().iterdir() if path.is_file() and (path.suffix == ".lp" or path.name in text))
    return _parsed(text, tuple((path.name, path.stat().st_mtime_ns) for path in files) if names_files else ())


def model_of(text: str) -> Model:
    return model_and_notes(text)[0]


def model_if_any(text: str) -> Model | None:
    try:
        return model_of(text)
    except ReasonerError as error:
        if error.cause.startswith(_EMPTY):
            return None
        raise


def error_of(work: Callable[[], object]) -> Reply | None:
    try:
        work()
    except ReasonerError as error:
        return error.json()
    return None
