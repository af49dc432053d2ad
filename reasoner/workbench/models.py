"""The page's text as a model. The latest are kept, since a click asks about the same text again."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, cast

from reasoner import Model, ReasonerError, ReasonerNote
from reasoner.formats.loading import parse_document
from reasoner.job import current_job
from reasoner.workbench.stamps import StampingJob, Stamps, stamp_of

Reply = dict[str, Any]
_MODELS_KEPT = 4
_EMPTY = "the model is empty"


class _Parsed(NamedTuple):
    model: Model
    notes: list[str]
    # Of the files that it loads, and its rule files.
    stamps: Stamps


_latest: dict[tuple[str, str | None], _Parsed] = {}


def _model_and_notes(text: str, rules: str | None = None) -> tuple[Model, list[str]]:
    job, parsed = cast(StampingJob, current_job()), _latest.pop((text, rules), None)
    if parsed is None or any(stamp_of(Path(name)) != stamp for name, stamp in parsed.stamps.items()):
        with warnings.catch_warnings(record=True, action="always", category=ReasonerNote) as notes:
            model = Model._of_document(parse_document(text, "dsep", rules), "auto")
        parsed = _Parsed(model, [str(note.message) for note in notes], dict(job.stamps))
    job.stamps.update(parsed.stamps)
    _latest[text, rules] = parsed
    if len(_latest) > _MODELS_KEPT:
        del _latest[next(iter(_latest))]
    return parsed.model, parsed.notes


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
