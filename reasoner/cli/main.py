"""The entry point: what may be typed, and the exit status."""

import argparse
import gc
import math
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from typing import NoReturn

from reasoner import __version__
from reasoner.cli.supervisor import supervise


def _whole(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) < 2**63:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least} up")
        return int(text)

    return parse


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a positive number of seconds")


def _model(parser: ArgumentParser, *names: str) -> None:
    for name in names or ["file"]:
        parser.add_argument(name, metavar="FILE", help="a model in any format, or - for standard input")
    parser.add_argument("--rules", metavar="NAME_OR_PATH", help="the criterion, instead of the file's")


def _long_work(parser: ArgumentParser) -> None:
    _model(parser)
    parser.add_argument("--limit", type=_whole(0), metavar="N", help="show at most N lines of a list")
    parser.add_argument("--jobs", type=_whole(1), metavar="N", help="processes for long work (default: all cores)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run long work on this Dask cluster")


def _ask(parser: ArgumentParser) -> None:
    _long_work(parser)
    parser.add_argument("questions", nargs="+", metavar="QUESTION", help="such as 'x _||_ y | z', in quotes")
    parser.add_argument("--show", action="append", metavar="PREDICATE", help="also print these atoms of the rules")


def _list(parser: ArgumentParser) -> None:
    _long_work(parser)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--minimal", action="store_true", help="only minimal sets: the testable implications")
    kind.add_argument("--compact", action="store_true", help="disjoint patterns that cover the list exactly")
    kind.add_argument("--basis", action="store_true", help="the local Markov statements of a DAG")
    parser.add_argument("--max-given", type=_whole(0), metavar="K", help="only sets of at most K nodes")
    parser.add_argument("--count", action="store_true", help="print only the number of lines")
    parser.add_argument("--csv", action="store_true", help="print a table")


def _facts(parser: ArgumentParser) -> None:
    _model(parser)
    parser.add_argument("question", nargs="?", metavar="QUESTION")


def _draw(parser: ArgumentParser) -> None:
    _facts(parser)
    parser.add_argument("-o", "--output", metavar="OUT", help="a .dot, .mmd, .svg, .png or .pdf file")
    parser.add_argument("--to", metavar="KIND", help="dot (the default), mermaid, svg, png or pdf")


def _convert(parser: ArgumentParser) -> None:
    _model(parser)
    parser.add_argument("output", metavar="OUT", help="a file, or - for standard output")
    parser.add_argument("--to", metavar="NAME", help="dsep, dagitty, dot, modelstring, graphml, csv, tsv or bif")


def _search(parser: ArgumentParser, *criteria: str) -> None:
    for name in criteria:
        parser.add_argument(name, metavar="RULES", help="a shipped name, or a rule file")
    every_graph = "search all graphs of up to N nodes"
    parser.add_argument("--nodes", type=_whole(2), metavar="N", required=len(criteria) == 1, help=every_graph)
    parser.add_argument("--where", metavar="FILE.lp", help="constraints on the graphs searched")


def _compare(parser: ArgumentParser) -> None:
    _search(parser, "first", "second")
    parser.add_argument("file", nargs="?", metavar="FILE", help="compare on this model")
    parser.add_argument("--implies", action="store_true", help="ask only if the second separates what the first does")


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], object]]] = {
    "run": ("answer a file's questions and check its claims", _long_work),
    "ask": ("ask questions of a model", _ask),
    "list": ("list every independence that a model implies", _list),
    "facts": ("print the ASP facts, for a stock clingo", _facts),
    "draw": ("draw a model, or the answer to a question", _draw),
    "convert": ("write a model in another format", _convert),
    "equivalent": ("test two models for Markov equivalence", lambda parser: _model(parser, "file", "other")),
    "rules": ("list the shipped rule sets, or print one", lambda parser: parser.add_argument("name", nargs="?")),
    "compare": ("find where two rule sets disagree", _compare),
    "axioms": ("check the graphoid axioms, and a rule file's promises", lambda parser: _search(parser, "first")),
}


def _explain_usage(words: list[str]) -> NoReturn:
    """Without a command first, there is only the help, the version or an error to print."""
    top = ArgumentParser(
        prog="reasoner",
        description="Is X independent of Y once Z is known? Try: reasoner ask model.dsep 'why x _||_ y | z'",
        epilog="Exit status: 0 answered; 1 a claim failed, or the things compared differ; 2 bad input; "
        "3 a limit or the timeout.",
    )
    top.add_argument("--version", action="version", version=f"reasoner {__version__}")
    commands = top.add_subparsers(metavar="COMMAND")
    for name, (purpose, _) in _COMMANDS.items():
        commands.add_parser(name, help=purpose)
    top.parse_known_args(words[:1] or ["--help"])
    top.error("the command comes first, and its options after it")


def _options(command: str, words: list[str]) -> argparse.Namespace:
    purpose, add_arguments = _COMMANDS[command]
    parser = ArgumentParser(prog=f"reasoner {command}", description=f"{purpose[0].upper()}{purpose[1:]}.")
    add_arguments(parser)
    common = parser.add_argument_group("common options")
    common.add_argument("--format", metavar="NAME", help="the model's format, instead of what its ending says")
    common.add_argument("--graph", metavar="NAME_OR_NUMBER", help="which graph, where the file holds several")
    common.add_argument("--engine", choices=["auto", "clingo"], default="auto", help="clingo: use only the solver")
    common.add_argument("--timeout", type=_seconds, metavar="SECONDS", help="give up after this long")
    common.add_argument("--json", action="store_true", help="print one JSON object a line")
    return parser.parse_intermixed_args(words)  # An option may come between FILE and QUESTION.


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0] not in _COMMANDS:
        _explain_usage(words)
    options = _options(words[0], words[1:])

    def work() -> int:
        from reasoner.cli.commands import COMMANDS

        return COMMANDS[words[0]](options)

    return supervise(work, options.timeout)


def run() -> int:
    """`main` as a whole process, which need not look for cycles while it starts or when it ends."""
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    return status
