"""What the page may ask for. Each action takes the model's text, and runs in the model's folder."""

import warnings
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import reasoner
from reasoner import Job, Model, ReasonerError, ReasonerNote
from reasoner.formats.loading import parse_document
from reasoner.formats.saving import WRITTEN
from reasoner.graph.names import some
from reasoner.workbench import canvas

Reply = dict[str, Any]
_LINES_SHOWN, _PATHS_SHOWN = 200, 12
_EMPTY = "the model is empty"


def warm_up() -> None:
    """Loads what the first click would otherwise wait for."""
    perform("explain", {"text": "a -> b -> c", "x": ["a"], "y": ["c"], "given": []})


@lru_cache(maxsize=2)
def _parsed(text: str, stamps: object) -> tuple[Model, list[str]]:
    with warnings.catch_warnings(record=True, action="always", category=ReasonerNote) as notes:
        return Model._of_document(parse_document(text, "dsep", None), "auto"), [str(note.message) for note in notes]


def _model_and_notes(text: str) -> tuple[Model, list[str]]:
    """A model may name other files of its folder, so it is read anew when one of those has changed."""
    names_files = "rules" in text or "load" in text
    files = (path for path in Path().iterdir() if path.is_file() and (path.suffix == ".lp" or path.name in text))
    return _parsed(text, tuple((path.name, path.stat().st_mtime_ns) for path in files) if names_files else ())


def _model(text: str) -> Model:
    return _model_and_notes(text)[0]


def _model_if_any(text: str) -> Model | None:
    try:
        return _model(text)
    except ReasonerError as error:
        if error.cause.startswith(_EMPTY):
            return None
        raise


def _error_of(work: Callable[[], object]) -> Reply | None:
    try:
        work()
    except ReasonerError as error:
        return error.json()
    return None


def view(text: str) -> Reply:
    """A graph that its rules refuse is still drawn, since the canvas is the place to mend it."""
    if (model := _model_if_any(text)) is None:
        return {"svg": "", "nodes": [], "edges": [], "rules": "d", "hasTables": False, "fault": None, "notes": []}
    about = {"rules": model.rules, "hasTables": bool(model._graph.tables.rows), "notes": _model_and_notes(text)[1]}
    return canvas.drawn(model._graph) | about | {"fault": _error_of(model.validate)}


def edit(text: str, change: dict[str, Any]) -> Reply:
    before = _model_if_any(text)
    changed = canvas.edited(text, before._graph if before else None, change)
    after = _model_if_any(changed)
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


def explain(text: str, x: list[str], y: list[str], given: list[str]) -> Reply:
    """The verdict, its reason, and the shortest open paths."""
    model = _model(text)
    answer, numbers = model.explain(x, y, given), {edge: number for number, edge in enumerate(model._graph.edges)}
    paths = [answer.path] if answer.path else []
    if paths and not _error_of(lambda: model.paths(x, y, given)):
        ends = (", ".join(model._graph.spelled[model._graph.named(name)] for name in part) for part in (x, y, given))
        paths = list(islice(model.ask("paths open {{{}}}, {{{}}} | {{{}}}".format(*ends)), _PATHS_SHOWN + 1))
    shown = [
        {"text": path._result.spelled(), "causal": path.causal, "edges": [numbers[edge] for edge in path._result.edges]}
        for path in paths[:_PATHS_SHOWN]
    ]
    verdict, _, reason = str(answer).partition("\n")
    more = {"blockers": answer.blockers, "hasMore": len(paths) > _PATHS_SHOWN}
    return {"separated": answer.separated, "verdict": verdict, "reason": reason, "paths": shown} | more


def ask(text: str, questions: list[str] | None) -> Reply:
    """Without `questions`, the text's own. One that fails does not cost the others their answers."""
    model, answers = _model(text), []
    for question in model.questions if questions is None else questions:
        try:
            words, is_error = str(model.ask(question, _LINES_SHOWN)), False
        except ReasonerError as error:
            words, is_error = f"{error.cause}\n{error.mend}".strip(), True
        answers.append({"question": str(question), "text": words, "isError": is_error})
    return {"answers": answers}


def check(text: str, file: str) -> Reply:
    report = _model(text).check(file)
    return {"html": report._repr_html_(), "suggestions": [one._asdict() for one in report.suggestions[:5]]}


def export(text: str, format: str, question: str | None) -> Reply:
    model = _model(text)
    content = model.text(format) if format in WRITTEN else model.draw(format, question)
    return {"content": b64encode(content.encode() if isinstance(content, str) else content).decode()}


def convert(text: str | None = None, file: str | None = None) -> Reply:
    """A file of the folder, or pasted text, in the language. Text that is in it already stays as it was written."""
    if text is not None and not _error_of(lambda: _model(text)):
        return {"text": text}
    return {"text": (reasoner.parse(text or "") if file is None else reasoner.load(file)).text()}


_ACTIONS: dict[str, Callable[..., Reply]] = {
    one.__name__: one for one in (view, edit, explain, ask, check, export, convert)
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
