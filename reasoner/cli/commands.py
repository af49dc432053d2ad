"""The commands that read one model and ask it things, and the table of all commands."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module

from reasoner.cli import streams
from reasoner.cli.opening import open_document, open_model, question_text
from reasoner.cli.supervisor import ANSWERED, DIFFERENT, report
from reasoner.cli.workers import workers_for
from reasoner.engine.asp.facts import Compound, portable_facts, spell_term
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import EVERYTHING, ROLES
from reasoner.graph.names import counted, some
from reasoner.language import questions as q
from reasoner.questions import answering
from reasoner.questions import results as answers
from reasoner.render.text import text


def run(options: Namespace) -> int:
    engine, questions = open_model(options, options.file)
    if questions:
        return _answer_all(engine, questions, options, echo=True)
    engine.check()
    graph = engine.graph
    roles = {role: nodes for role in ROLES if (nodes := graph.having(role))}
    if options.json:
        from reasoner.render import json

        summary = {"nodes": graph.names, "edges": json.edges(graph, graph.edges), "rules": engine.rules.name}
        streams.write([json.line(summary | {role: json.names(graph, nodes) for role, nodes in roles.items()})])
        return ANSWERED
    kinds = Counter(arrow for _, arrow, _ in graph.edges)
    detail = f" ({', '.join(f'{count:,} {arrow}' for arrow, count in kinds.items())})" if set(kinds) - {"->"} else ""
    lines = [
        f"{counted(len(graph.labels), 'node')}, {counted(len(graph.edges), 'edge')}{detail}, rules {engine.rules.name}"
    ]
    lines += [
        f"{role}: {some(graph.spelled[node] for node in nodes)}"
        for role, nodes in ({"nodes": range(len(graph.labels))} | roles).items()
    ]
    streams.write(f"{line}\n" for line in lines)
    streams.note(
        "the file has no questions. Ask one with 'reasoner ask', or see them all with 'reasoner list --minimal'."
    )
    return ANSWERED


def ask(options: Namespace) -> int:
    engine, _ = open_model(options, options.file)
    questions, outcome = [], ANSWERED
    for written in options.questions:
        try:
            questions.append(question_text(written))
        except ReasonerError as error:
            outcome = report(error)
    return max(outcome, _answer_all(engine, questions, options, echo=len(options.questions) > 1))


def _answer_all(engine: Engine, questions: Sequence[q.Asked], options: Namespace, echo: bool) -> int:
    """A question that fails does not cost the others their answers."""
    outcome = ANSWERED
    posteriors = [asked for asked in questions if isinstance(asked.question, q.Posterior)]
    if len(posteriors) < len(questions):
        try:
            engine.check()
            engine.expect(len(questions))
        except ReasonerError as error:
            # Said once, for all the questions that need the rules. Probabilities come from the tables.
            outcome, questions = report(error), posteriors
    with workers_for(options) as workers:
        for number, asked in enumerate(questions):
            try:
                shown = _derived(engine, asked, options.show) if getattr(options, "show", None) else None
                result = answering.answer(engine, asked, answering.Options(options.limit, workers))
                gap = "\n" * bool(number) if echo else None
                streams.write(_json(asked, result, shown) if options.json else _text(asked, result, shown, gap))
            except ReasonerError as error:
                outcome = max(outcome, report(error))
                continue
            if isinstance(result, answers.Claim) and not result.holds:
                streams.flush()
                streams.tell(f"{asked.place}: the claim failed")
                outcome = max(outcome, DIFFERENT)
    return outcome


def _as_written(asked: q.Asked) -> str:
    return " ".join(asked.place.text.removeprefix("?").strip().splitlines())


def _json(asked: q.Asked, result: answers.Result, shown: list[str] | None) -> Iterator[str]:
    from reasoner.render import json

    return json.pieces(result, {"question": _as_written(asked)} | ({} if shown is None else {"atoms": shown}))


def _text(asked: q.Asked, result: answers.Result, shown: list[str] | None, gap: str | None) -> Iterator[str]:
    """The answer; unless `gap` is None, after that and the question."""
    if gap is not None:
        yield f"{gap}{'? ' * (not isinstance(asked.question, q.Claim))}{_as_written(asked)}\n"
    yield from text(result)
    yield from (f"{atom}\n" for atom in shown or ())


def _derived(engine: Engine, asked: q.Asked, predicates: Iterable[str]) -> list[str]:
    query = answering.single_query(engine.graph, asked)
    derived = engine.derive(query, *(signature for name in predicates for signature in engine.rules.signatures(name)))
    names = engine.graph.spelled.__getitem__
    return sorted(spell_term(Compound(name, row), names) for name, rows in derived.items() for row in rows)


def facts(options: Namespace) -> int:
    engine, _ = open_model(options, options.file)
    query = None if options.question is None else answering.single_query(engine.graph, question_text(options.question))
    lines: Iterator[str] = portable_facts(engine.graph, query)
    if options.json:
        from reasoner.render import json

        streams.write(json.line({"fact": fact}) for line in lines for fact in line.split("\n"))
    else:
        streams.write(f"{line}\n" for line in lines)
    return ANSWERED


def _emit(content: str | bytes, options: Namespace, format: str) -> None:
    if isinstance(content, bytes):
        if options.json or sys.stdout.isatty():
            raise ReasonerError(f"{format} is not text", "Name a file with -o.")
        streams.write_bytes(content)
    elif options.json:
        from reasoner.render import json

        streams.write([json.line({"format": format, "text": content})])
    else:
        streams.write([content])


def draw(options: Namespace) -> int:
    from pathlib import Path

    from reasoner.formats.saving import holds_the_model, refuse_to_replace
    from reasoner.render import drawing
    from reasoner.system.files import write_whole

    path = None if options.output in (None, "-") else Path(options.output)
    format = options.to or (drawing.format_of(path) if path else "dot")
    document = open_document(options, options.file)
    if path and holds_the_model(document.origin, path):
        raise refuse_to_replace(path)
    engine = Engine(document.graph, document.rules, options.engine == "clingo")
    result = answers.Result(engine.graph, EVERYTHING)
    if options.question is not None:
        result = answering.answer(engine, answering.with_reasons(question_text(options.question)), answering.Options())
    picture = drawing.draw(result, format)
    if path:
        write_whole(path, picture.encode() if isinstance(picture, str) else picture)
    else:
        _emit(picture, options, format)
    return ANSWERED


def convert(options: Namespace) -> int:
    from reasoner.formats.saving import save, written

    document = open_document(options, options.file)
    if options.output == "-":
        content, notes = written(document, options.to or "dsep", None)
        _emit(content, options, options.to or "dsep")
    else:
        notes = save(document, options.output, options.to)
    for note in notes:
        streams.note(note)
    return ANSWERED


def _deferred(module: str, name: str) -> Callable[[Namespace], int]:
    return lambda options: int(getattr(import_module(f"reasoner.cli.{module}"), name)(options))


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "run": run,
    "ask": ask,
    "facts": facts,
    "draw": draw,
    "convert": convert,
    "list": _deferred("listing", "list_independencies"),
    **{name: _deferred("laboratory", name) for name in ("equivalent", "rules", "compare", "axioms")},
}
