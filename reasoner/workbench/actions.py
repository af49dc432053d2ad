"""What the page may ask for. Each action takes the model's text, and runs in the model's folder."""

import warnings
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any

import reasoner
from reasoner import Job, Model, ReasonerError, ReasonerNote
from reasoner.formats.saving import WRITTEN
from reasoner.graph.names import some
from reasoner.workbench import answers, canvas
from reasoner.workbench.models import Reply, error_of, model_and_notes, model_if_any, model_of


def warm_up() -> None:
    """Loads what the first click would otherwise wait for."""
    perform("explain", {"text": "a -> b -> c", "x": ["a"], "y": ["c"], "given": []})


def view(text: str, places: canvas.Places | None = None) -> Reply:
    """A graph that its rules refuse is still drawn, since the canvas is the place to mend it."""
    if (model := model_if_any(text)) is None:
        return {"svg": "", "nodes": [], "edges": [], "rules": "d", "hasTables": False, "fault": None, "notes": []}
    about = {"rules": model.rules, "hasTables": bool(model._graph.tables.rows), "notes": model_and_notes(text)[1]}
    return canvas.drawn(model._graph, places) | about | {"fault": error_of(model.validate)}


def edit(text: str, change: dict[str, Any], places: canvas.Places | None = None) -> Reply:
    before = model_if_any(text)
    changed = canvas.edited(text, before._graph if before else None, change, places)
    after = model_if_any(changed)
    if before and after:
        left = [name for name in (change.get("delete"), change.get("rename")) if name in after.nodes]
        if left or any(tuple(edge) in after.edges for edge in change.get("part", ())):
            raise ReasonerError("this comes from a file that the model loads", "Change it in that file.")
        if "rename" not in change and (stale := _stale_tables(before, after)):
            return {"text": changed, "notes": [f"The parents of {some(stale)} have changed: rewrite their tables."]}
    return {"text": changed}


def _stale_tables(before: Model, after: Model) -> list[str]:
    names = (name for name in after._graph.tables.rows if name in before.nodes)
    return [name for name in names if before.parents(name) != after.parents(name)]


def export(text: str, format: str, question: str | None) -> Reply:
    model = model_of(text)
    content = model.text(format) if format in WRITTEN else model.draw(format, question)
    return {"content": b64encode(content.encode() if isinstance(content, str) else content).decode()}


def convert(text: str | None = None, file: str | None = None) -> Reply:
    """A file of the folder, or pasted text, in the language. Text that is in it already stays as it was written."""
    if text is not None and not error_of(lambda: model_of(text)):
        return {"text": text}
    return {"text": (reasoner.parse(text or "") if file is None else reasoner.load(file)).text()}


def rest() -> Reply:
    """Like any request, it ends the work that the page had asked for before."""
    return {}


_ANSWERS = (answers.explain, answers.open_paths, answers.ask, answers.implications, answers.beliefs, answers.check)
_ACTIONS: dict[str, Callable[..., Reply]] = {
    one.__name__: one for one in (view, edit, export, convert, rest, *_ANSWERS)
}


def perform(action: str, arguments: dict[str, Any]) -> Reply:
    with warnings.catch_warnings(record=True, action="always", category=ReasonerNote) as notes, Job(folders=[Path()]):
        try:
            reply = _ACTIONS[action](**arguments)
        except ReasonerError as error:
            return {"error": error.json()}
        except Exception as error:  # A request that the page would not send, or a bug. The process must live on.
            return {"error": ReasonerError(f"the request failed: {error!r}", "Reload the page.").json()}
    return {"notes": [str(note.message) for note in notes if note.category is ReasonerNote]} | reply
