"""The commands that write a model in another form, list its independencies, or compare models or rules."""

import sys
from argparse import Namespace
from pathlib import Path

import reasoner
from reasoner import ReasonerError
from reasoner.cli import streams
from reasoner.cli.opening import open_model
from reasoner.cli.supervisor import ANSWERED, DIFFERENT


def list_independencies(options: Namespace) -> int:
    """Standard output holds the lines and nothing else."""
    if options.count and options.limit is not None:
        raise ReasonerError("--count and --limit do not go together", "Choose one of them.")
    model = open_model(options, options.file)
    listing = model.listing(options.form, options.max_given)
    if selected := sorted(map(str, model.selected)):
        streams.note(f"selected, and so given in every statement: {', '.join(selected)}")
    if options.count:
        count = listing.count()
        streams.write_result(options.json, str(count), {"count": count})
        return ANSWERED
    streams.write(listing.pieces("json" if options.json else "csv" if options.csv else "text"))
    if not listing.complete:
        streams.note(f"--limit {options.limit} cut the list short: there are more lines.")
    elif not listing.lines_written:
        streams.note("the graph implies no such independence.")
    return ANSWERED


def facts(options: Namespace) -> int:
    for fact in open_model(options, options.file).facts(options.question):
        streams.write_result(options.json, fact, {"fact": fact})
    return ANSWERED


def draw(options: Namespace) -> int:
    model = open_model(options, options.file)
    style = {name: getattr(options, name) for name in ("answer", "direction", "width", "legend")}
    if options.output not in (None, "-"):
        model.save_picture(options.output, options.question, options.to, **style)
    else:
        _write_file(model.draw(options.to or "dot", options.question, **style), options.to or "dot", options)
    return ANSWERED


def convert(options: Namespace) -> int:
    model = open_model(options, options.file)
    if options.output != "-":
        model.save(options.output, options.to)
    else:
        _write_file(model.text(options.to or "dsep"), options.to or "dsep", options)
    return ANSWERED


def _write_file(content: str | bytes, format: str, options: Namespace) -> None:
    if isinstance(content, str):
        streams.write_result(options.json, content.removesuffix("\n"), {"format": format, "text": content})
    elif options.json or sys.stdout.isatty():
        raise ReasonerError(f"{format} is not text", "Name a file with -o.")
    else:
        streams.write_bytes(content)


def diff(options: Namespace) -> int:
    difference = open_model(options, options.file).difference(open_model(options, options.other))
    streams.write_result(options.json, str(difference), difference.json())
    return DIFFERENT if difference else ANSWERED


def equivalent(options: Namespace) -> int:
    files = (options.file, options.other)
    equivalence = open_model(options, options.file).equivalence(open_model(options, options.other))
    streams.write_result(options.json, equivalence.text(*files), equivalence.json(*files))
    return ANSWERED if equivalence else DIFFERENT


def rules(options: Namespace) -> int:
    if options.name:
        text = reasoner.rule_text(options.name)
        streams.write_result(options.json, text.removesuffix("\n"), {"name": options.name, "text": text})
        return ANSWERED
    shipped = reasoner.rule_sets()
    for name, summary, accepts, _ in shipped:
        text = f"{name:<14} {summary}\n{'':<14} Accepts: {', '.join(accepts) or 'DAGs only'}"
        streams.write_result(options.json, text, {"name": name, "summary": summary, "accepts": accepts})
    streams.note(f"to use them with clingo itself, find them in {shipped[0].path.parent}")
    return ANSWERED


def compare(options: Namespace) -> int:
    model = None if options.file is None else open_model(options, options.file, options.first)
    result = reasoner.compare(
        options.first, options.second, model, nodes=options.nodes, implies=options.implies, where=options.where
    )
    streams.write_result(options.json, str(result), result.json())
    return ANSWERED if result.holds else DIFFERENT


def axioms(options: Namespace) -> int:
    result = reasoner.axioms(
        options.first, options.nodes, where=options.where, conjectures=map(Path, options.conjectures)
    )
    streams.write_result(options.json, str(result), *result.json())
    holds = all(result.values()) if options.conjectures else result.keeps_promises
    return ANSWERED if holds else DIFFERENT
