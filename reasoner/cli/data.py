"""`reasoner check` and `reasoner sample`."""

import sys
from argparse import Namespace
from pathlib import Path

from reasoner import Model, ReasonerError
from reasoner.cli import streams
from reasoner.cli.opening import open_model
from reasoner.cli.supervisor import ANSWERED, DIFFERENT


def check(options: Namespace) -> int:
    if options.file == options.data == "-":
        raise ReasonerError("the model and the data cannot both be standard input", "Name a file for one of them.")
    if options.data.endswith((".dsep", ".dagitty", ".bif", ".dot")):
        raise ReasonerError("this is a model, and not a table", "Write: reasoner check MODEL DATA", options.data)
    # A report guards only the model's files, and only once the check has run.
    for output in filter(None, (options.draw, options.plot)):
        if Path(output).resolve() in (Path(options.file).resolve(), Path(options.data).resolve()):
            raise ReasonerError("the picture would replace a file that is being checked", "Write to another.", output)
    model = open_model(options, options.file)
    report = model.check(
        sys.stdin.buffer if options.data == "-" else options.data,
        options.method,
        options.alpha,
        options.max_given,
        options.basis,
        _nodes(model, options.categorical),
        numeric=_nodes(model, options.numeric),
    )
    if options.json:
        streams.write_json(report.json())
    elif options.csv:
        streams.write(report.csv_pieces())
        streams.note(report.verdict)
    else:
        streams.write_line(str(report))
    if options.draw:
        report.save_picture(options.draw)
    if options.plot:
        report.save_plot(options.plot)
    return ANSWERED if report.consistent else DIFFERENT


def _nodes(model: Model, arguments: list[str]) -> list[str]:
    """Each argument is a node's name, or several with commas between."""
    return [name.strip() for names in arguments for name in ([names] if names in model.nodes else names.split(","))]


def sample(options: Namespace) -> int:
    if options.json:
        raise ReasonerError("a sample is a table, and has no JSON", "Leave out --json.")
    model = open_model(options, options.file)
    if options.output in (None, "-"):
        streams.write(model.sample_pieces(options.n, options.seed))
    else:
        model.save_sample(options.output, options.n, options.seed)
    return ANSWERED
