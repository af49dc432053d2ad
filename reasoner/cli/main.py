"""The entry point: what may be typed, and the exit status."""

import argparse
import gc
import math
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple, NoReturn

from reasoner import Job, ReasonerError, __version__, question_forms
from reasoner.cli.supervisor import supervise
from reasoner.cli.workers import workers_for


def _whole(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least} up")
        return min(int(text), sys.maxsize - 1)

    return parse


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a positive number of seconds")


def _rules(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="NAME_OR_PATH", help="the criterion, instead of the file's")


def _model(parser: ArgumentParser, *names: str) -> None:
    for name in names or ["file"]:
        parser.add_argument(name, metavar="FILE", help="a model in any format, or - for standard input")
    _rules(parser)


def _long_work(parser: ArgumentParser) -> None:
    parser.add_argument("--limit", type=_whole(0), metavar="N", help="show at most N lines of a list")
    parser.add_argument("--jobs", type=_whole(1), metavar="N", help="processes for long work (default: all cores)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run long work on this Dask cluster")


def _answering(parser: ArgumentParser) -> None:
    _long_work(parser)
    parser.add_argument("--csv", action="store_true", help="print an answer that lists things as a table")
    parser.add_argument("--show", action="append", metavar="PREDICATE", help="also print these atoms of the rules")


def _run(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a model in any format, or - for standard input")
    _rules(parser)
    _answering(parser)


def _ask(parser: ArgumentParser) -> None:
    _model(parser)
    parser.add_argument("questions", nargs="+", metavar="QUESTION", help="one of the forms below, in quotes")
    _answering(parser)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "questions:\n" + "\n".join(f"  {form:<27} {meaning}" for form, meaning in question_forms().items())


def _list(parser: ArgumentParser) -> None:
    _model(parser)
    _long_work(parser)
    forms = parser.add_mutually_exclusive_group()
    for form, meaning in (
        ("minimal", "only sets with no node to spare: the testable implications"),
        ("compact", "patterns that each stand for many lines, and together for all"),
        ("basis", "for a DAG, one statement about each node, from which the others follow"),
    ):
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, default="all", help=meaning)
    parser.add_argument("--max-given", type=_whole(0), metavar="K", help="only sets of at most K nodes")
    parser.add_argument("--count", action="store_true", help="print only the number of lines")
    parser.add_argument("--csv", action="store_true", help="print a table")


def _check(parser: ArgumentParser) -> None:
    _model(parser)
    parser.add_argument("data", metavar="DATA", help="a CSV, Excel, Parquet, Stata or SPSS file; - for standard input")
    methods = "auto suits any columns; the others reproduce dagitty"
    parser.add_argument("--method", choices=["auto", "linear", "chi-square"], default="auto", help=methods)
    parser.add_argument("--alpha", type=float, default=0.05, help="the chance of rejecting a true model (0.05)")
    parser.add_argument("--max-given", type=_whole(0), metavar="K", help="only statements with at most K nodes given")
    parser.add_argument("--basis", action="store_true", help="one statement for each pair, and Shipley's global test")
    for option, kind in (("--categorical", "categories"), ("--numeric", "numbers")):
        parser.add_argument(option, action="append", default=[], metavar="A,B", help=f"read these nodes as {kind}")
    parser.add_argument("--csv", action="store_true", help="print every test as a table")
    parser.add_argument("--plot", metavar="OUT", help="plot the effects with their intervals: .svg, .png or .pdf")
    parser.add_argument("--draw", metavar="OUT", help="draw the graph with the best edit")
    _long_work(parser)


def _sample(parser: ArgumentParser) -> None:
    _model(parser)
    parser.add_argument("-n", type=_whole(0), required=True, metavar="N", help="the number of rows")
    parser.add_argument("-o", "--output", metavar="OUT", help="a .csv, .tsv, .csv.gz or .parquet file")
    parser.add_argument("--seed", type=_whole(0), metavar="S", help="the same seed gives the same rows")


def _fitting(parser: ArgumentParser) -> None:
    _model(parser)
    kinds = "beyond DAGs: any of bidirected, undirected, circles, cycles and loops that the rules accept"
    parser.add_argument("--allow", action="append", default=[], metavar="A,B", help=kinds)
    parser.add_argument("--where", metavar="FILE.lp", help="constraints on the graphs searched")
    parser.add_argument("--limit", type=_whole(0), metavar="N", help="with --all, show at most N")


def _discover(parser: ArgumentParser) -> None:
    _fitting(parser)
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument(
        "--thorough", action="store_true", help="settle all that the graphs agree on, however long it takes"
    )
    forms.add_argument("--count", action="store_true", help="print only how many graphs fit")
    forms.add_argument("--all", action="store_true", help="print each graph that fits, on a line")


def _repair(parser: ArgumentParser) -> None:
    _fitting(parser)
    parser.add_argument("--all", action="store_true", help="print the changes of each smallest repair, on a line")
    parser.add_argument("-o", "--output", metavar="OUT", help="save the repaired model, with its claims and questions")
    parser.add_argument("--to", metavar="NAME", help="the format of OUT, instead of what its ending says")
    parser.add_argument("--draw", metavar="OUT", help="draw the graph before and after")


def _serve(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a model in any format, or a .dsep file to start")
    parser.add_argument("--port", type=_whole(0), metavar="N", help="the port on this machine; 0 for any that is free")
    parser.add_argument("--no-browser", dest="browser", action="store_false", help="only print the address")


def _facts(parser: ArgumentParser) -> None:
    _model(parser)
    parser.add_argument("question", nargs="?", metavar="QUESTION")


def _draw(parser: ArgumentParser) -> None:
    _facts(parser)
    parser.add_argument("-o", "--output", metavar="OUT", help="a .dot, .mmd, .tex, .html, .svg, .png or .pdf file")
    parser.add_argument("--to", metavar="KIND", help="dot (the default), mermaid, tikz, html, svg, png or pdf")
    parser.add_argument("--direction", choices=["down", "right"], help="lay the graph out anew, with arrows this way")
    parser.add_argument("--width", type=float, metavar="INCHES", help="scale the picture to this width")
    parser.add_argument("--no-legend", dest="legend", action="store_false", help="leave out the words below it")
    parser.add_argument("--no-answer", dest="answer", action="store_false", help="mark the question alone, for an exam")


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


def _two_models(parser: ArgumentParser) -> None:
    _model(parser, "file", "other")


def _rule_name(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="such as sigma, or parts/trails")


def _axioms(parser: ArgumentParser) -> None:
    _search(parser, "first")
    own = "check the conjectures in this file instead: premises after 'assert', a conclusion after '?'"
    parser.add_argument("--conjectures", action="append", default=[], metavar="FILE", help=own)


class _Command(NamedTuple):
    purpose: str
    add_arguments: Callable[[ArgumentParser], None]
    # In `reasoner.cli`. It is imported only once Ctrl-C is being watched for.
    function: str


_COMMANDS = {
    "run": _Command("answer the questions of files, and check their claims", _run, "asking:run"),
    "ask": _Command("ask questions of a model", _ask, "asking:ask"),
    "list": _Command("list every independence that a model implies", _list, "commands:list_independencies"),
    "check": _Command("test a model against data, and suggest what to change", _check, "data:check"),
    "sample": _Command("draw data from a model", _sample, "data:sample"),
    "discover": _Command("find the graphs that fit a file's claims", _discover, "fitting:discover"),
    "repair": _Command("change the fewest edges, so that the claims and the rules are met", _repair, "fitting:repair"),
    "serve": _Command("open the workbench in a browser", _serve, "serving:run"),
    "facts": _Command("print the ASP facts, for clingo itself", _facts, "commands:facts"),
    "draw": _Command("draw a model, or the answer to a question", _draw, "commands:draw"),
    "convert": _Command("write a model in another format", _convert, "commands:convert"),
    "diff": _Command("show how the edges of two models differ", _two_models, "commands:diff"),
    "equivalent": _Command("test whether two models imply the same independencies", _two_models, "commands:equivalent"),
    "rules": _Command("list the shipped rule sets, or print one", _rule_name, "commands:rules"),
    "compare": _Command("find where two rule sets disagree", _compare, "commands:compare"),
    "axioms": _Command("check the graphoid axioms, and a rule file's promises", _axioms, "commands:axioms"),
}


def _explain_usage(words: list[str]) -> NoReturn:
    """Without a command first, there is only the help, the version or an error to print."""
    top = ArgumentParser(
        prog="reasoner",
        description="Is X independent of Y once Z is known? Try: reasoner ask model.dsep 'why x _||_ y | z'",
        epilog="Exit status: 0 answered; 1 a claim failed, the data contradict the model, "
        "no graph fits, or the things compared differ; 2 bad input; 3 a limit or the timeout.",
    )
    top.add_argument("--version", action="version", version=f"reasoner {__version__}")
    commands = top.add_subparsers(metavar="COMMAND")
    for name, command in _COMMANDS.items():
        commands.add_parser(name, help=command.purpose)
    top.parse_known_args(words[:1] or ["--help"])
    top.error("the command comes first, and its options after it")


def _options(command: str, words: list[str]) -> argparse.Namespace:
    purpose, add_arguments, _ = _COMMANDS[command]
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

    def work(job: Job) -> int:
        if "csv" in options and options.csv and options.json:
            raise ReasonerError("--csv and --json do not go together", "Choose one of them.")
        module, _, name = _COMMANDS[words[0]].function.partition(":")
        function: Callable[[argparse.Namespace], int] = getattr(import_module(f"reasoner.cli.{module}"), name)
        if "jobs" not in options:
            with job:
                return function(options)
        with workers_for(options) as workers, job.replace(limit=options.limit, workers=workers):
            return function(options)

    return supervise(work, options.timeout, options.json, is_a_server=words[0] == "serve")


def run() -> int:
    """`main` as a whole process, which need not look for cycles while it starts or when it ends."""
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    return status
