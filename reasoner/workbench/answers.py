"""The answers that the page shows. Each takes the model's text."""

from collections.abc import Iterable
from itertools import islice
from typing import cast

from reasoner import Answer, Model, ReasonerError
from reasoner.graph.graph import Graph
from reasoner.graph.names import spell
from reasoner.questions.paths.path import Path
from reasoner.render.phrases import with_bar
from reasoner.workbench.models import Reply, error_of, model_of

_LINES_SHOWN, _PATHS_AT_ONCE, _CHOICES = 200, 12, 5
_PATH_TITLES = {False: "Biasing paths", True: "Open causal paths"}


def _group(names: Iterable[str]) -> str:
    return f"{{{', '.join(map(spell, names))}}}"


def _path_list(graph: Graph, title: str, paths: Iterable[Answer], has_more: bool) -> Reply:
    numbers = {edge: number for number, edge in enumerate(graph.edges)}
    shown = [
        {
            "text": path.spelled(),
            "causal": path.causal,
            "edges": [numbers[edge] for edge in path.edges],
            "reasons": list(map(path.junction_line, path.junctions)),
        }
        for path in (cast(Path, answer._result) for answer in paths)
    ]
    return {"title": title, "paths": shown, "hasMore": has_more}


def _shortest(model: Model, kind: str, ends: Iterable[list[str]], count: int) -> tuple[list[Answer], bool]:
    """The first of the paths, and whether there are more."""
    found = list(islice(model.ask("paths {} {}, {} | {}".format(kind, *map(_group, ends))), count + 1))
    return found[:count], len(found) > count


def explain(text: str, x: list[str], y: list[str], given: list[str]) -> Reply:
    """The verdict, its reason, and as many open paths as can be had at once. `open_paths` gives more."""
    model = model_of(text)
    answer, lists = model.explain(x, y, given), []
    if not answer.separated and error_of(lambda: model.paths(x, y, given)):  # These rules have no list of paths.
        lists = [_path_list(model._graph, "Shown as the reason", [answer.path], False)] if answer.path else []
    elif not answer.separated:
        paths, has_more = _shortest(model, "open", (x, y, given), _PATHS_AT_ONCE)
        for is_causal, title in _PATH_TITLES.items():
            lists.append(_path_list(model._graph, title, (one for one in paths if one.causal == is_causal), has_more))
    verdict, _, reason = str(answer).partition("\n")
    return {
        "separated": answer.separated,
        "verdict": verdict,
        "reason": reason,
        "blockers": answer.blockers,
        "lists": lists,
    }


def open_paths(text: str, x: list[str], y: list[str], given: list[str]) -> Reply:
    """Each kind has a list of its own, so that no number of causal paths hides a biasing one."""
    model, lists = model_of(text), []
    for is_causal, title in _PATH_TITLES.items():
        paths, has_more = _shortest(model, "open causal" if is_causal else "biasing", (x, y, given), _LINES_SHOWN)
        lists.append(_path_list(model._graph, title, paths, has_more))
    return {"lists": lists}


def adjustment(text: str, x: list[str], y: list[str], given: list[str]) -> Reply:
    """Whether the given nodes are a valid adjustment set, in a sentence."""
    model, effect = model_of(text), f"adjust {_group(x)} -> {_group(y)}"
    if model._graph.having("adjusted"):  # They would join every set, even once the user has let them go.
        model = model._with_graph(model._graph.without_role("adjusted"), model._engine.rules)
    if model.ask(f"{effect} | {_group(given)}"):
        words = "The given set is valid for the total effect." if given else "The total effect needs no adjustment."
        return {"valid": True, "words": words}
    if not model.ask(effect, 1):
        return {"valid": False, "words": "No adjustment set exists. Effect says why."}
    words = "The given set is not valid for the total effect." if given else "The total effect needs adjustment."
    return {"valid": False, "words": words}


def ask(text: str, questions: list[str] | None) -> Reply:
    """Without `questions`, the text's own. One that fails does not cost the others their answers."""
    model, answers = model_of(text), []
    for question in model.questions if questions is None else questions:
        try:
            answer = model.ask(question, _LINES_SHOWN)
            shown = {"text": str(answer), "kind": answer.kind, "choices": _choices(model, answer)}
        except ReasonerError as error:
            shown = {"text": f"{error.cause}\n{error.mend}".strip(), "kind": "error", "choices": []}
        answers.append({"question": str(question)} | shown)
    return {"answers": answers}


def _choices(model: Model, answer: Answer) -> list[Reply]:
    """The first adjustment sets of an answer, each as a question to put on the canvas."""
    if answer.kind != "adjustment_sets":
        return []
    sets = (sorted(members, key=model.nodes.index) for members in islice(answer, _CHOICES))
    return [{"text": _group(given), "question": {"x": answer.x, "y": answer.y, "given": given}} for given in sets]


def implications(text: str) -> Reply:
    model = model_of(text)
    found, choices = list(islice(model.independencies(minimal=True), _LINES_SHOWN + 1)), []
    for x, y, members in found[:_LINES_SHOWN]:
        given = sorted(members, key=model.nodes.index)
        words = with_bar(f"{spell(str(x))} _||_ {spell(str(y))}", (spell(str(name)) for name in given))
        choices.append({"text": words, "question": {"x": [x], "y": [y], "given": given}})
    return {"choices": choices, "hasMore": len(found) > _LINES_SHOWN, "selected": sorted(map(str, model.selected))}


def beliefs(text: str, question: str) -> Reply:
    return model_of(text).ask(question).json()


def check(text: str, file: str) -> Reply:
    report = model_of(text).check(file)
    return {"html": report._repr_html_(), "suggestions": [one._asdict() for one in report.suggestions[:5]]}
