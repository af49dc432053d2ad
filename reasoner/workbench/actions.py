"""What the page may ask for. Each action takes the model's text, and runs in the model's folder."""

import warnings
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any

import reasoner
from reasoner import Model, ReasonerError, ReasonerNote
from reasoner.formats.saving import WRITTEN
from reasoner.graph.names import some
from reasoner.job import current_job
from reasoner.language.editing import chosen_rules
from reasoner.workbench import answers, canvas, edits
from reasoner.workbench.models import Reply, drawable, error_of, model_of
from reasoner.workbench.stamps import StampingJob


def warm_up() -> None:
    """Loads what the first click would otherwise wait for."""
    perform("explain", {"text": "a -> b -> c", "x": ["a"], "y": ["c"], "given": []})


def view(text: str, places: canvas.Places | None = None) -> Reply:
    """A graph that its rules refuse is still drawn, since the canvas is the place to mend it."""
    model, notes, rules_error = drawable(text)
    if model is None:
        return {"svg": "", "nodes": [], "edges": [], "rules": "d", "hasTables": False, "fault": None, "notes": []}
    if rules_error:
        about: Reply = {"rules": chosen_rules(text) or "d", "fault": rules_error.json()}
        error_of(lambda: current_job().check_readable(Path(about["rules"])))  # One that is missing is watched for too.
    else:
        about = {"rules": model.rules, "fault": error_of(model.validate)}
    return canvas.drawn(model._graph, places) | about | {"hasTables": bool(model._graph.tables.rows), "notes": notes}


def edit(text: str, change: dict[str, Any], places: canvas.Places | None = None) -> Reply:
    before = drawable(text).model
    changed = edits.edited(text, before._graph if before else None, change, places)
    after = drawable(changed).model
    if before and after:
        if _had_no_effect(change, after):
            raise ReasonerError("this comes from a file that the model loads", "Change it in that file.")
        if "rename" not in change and (stale := _stale_tables(before, after)):
            return {"text": changed, "notes": [f"The parents of {some(stale)} have changed: rewrite their tables."]}
    return {"text": changed}


def _had_no_effect(change: dict[str, Any], after: Model) -> bool:
    """Whether what the edit took out of the text is still in the model."""
    match change:
        case {"delete": name} | {"rename": name}:
            return name in after.nodes
        case {"disconnect": edge}:
            return tuple(edge) in after.edges
        case {"describe": name, "attributes": attributes}:
            return any(value is False and key in after.attributes(name) for key, value in attributes.items())
    return False


def _stale_tables(before: Model, after: Model) -> list[str]:
    names = (name for name in after._graph.tables.rows if name in before.nodes)
    return [name for name in names if before.parents(name) != after.parents(name)]


def export(text: str, format: str, places: canvas.Places | None = None, **picture: Any) -> Reply:
    """With `places`, the nodes go there. `picture` has the options of `Model.draw`."""
    if places:
        text = edits.with_positions(text, model_of(text)._graph, places)
    content: str | bytes = text
    if format != "dsep":
        content = model_of(text).text(format) if format in WRITTEN else model_of(text).draw(format, **picture)
    return {"content": b64encode(content.encode() if isinstance(content, str) else content).decode()}


def convert(text: str | None = None, file: str | None = None) -> Reply:
    """A file of the folder, or pasted text, in the language. Text that is in it already stays as it was written."""
    if text is not None and not error_of(lambda: model_of(text)):
        return {"text": text}
    return {"text": (reasoner.parse(text or "") if file is None else reasoner.load(file)).text()}


def cancel() -> Reply:
    """Like any request, it ends the work that came before it in its stream."""
    return {}


_ANSWERS = (
    answers.explain,
    answers.open_paths,
    answers.adjustment,
    answers.ask,
    answers.implications,
    answers.beliefs,
    answers.check,
)
_ACTIONS: dict[str, Callable[..., Reply]] = {
    one.__name__: one for one in (view, edit, export, convert, cancel, *_ANSWERS)
}


def perform(action: str, arguments: dict[str, Any]) -> Reply:
    """Every reply has the stamps of the files that it came from, or failed on."""
    job = StampingJob()
    with warnings.catch_warnings(record=True, action="always", category=ReasonerNote) as caught, job:
        try:
            reply = _ACTIONS[action](**arguments)
        except ReasonerError as error:
            reply = {"error": error.json()}
        except Exception as error:  # A request that the page would not send, or a bug. The process must live on.
            reply = {"error": ReasonerError(f"the request failed: {error!r}", "Reload the page.").json()}
    return {
        "notes": [str(note.message) for note in caught if note.category is ReasonerNote],
        "stamps": job.stamps,
    } | reply
