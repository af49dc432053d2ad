"""`reasoner discover` and `reasoner repair`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import reasoner
from reasoner import LimitError, Model, ReasonerError, limits
from reasoner.cli import streams
from reasoner.cli.opening import open_model
from reasoner.cli.supervisor import ANSWERED, DIFFERENT


def discover(options: Namespace) -> int:
    _check_limit(options)
    source = sys.stdin.buffer if options.file == "-" else Path(options.file)
    settings = {
        "thorough": options.thorough,
        "engine": options.engine,
        "format": options.format,
        "graph": options.graph,
    }
    found = reasoner.discover(source, options.rules, ",".join(options.allow), options.where, **settings)
    if options.count:
        count = found.count()
        streams.write_result(options.json, str(count), {"count": count, "searched": found.searched})
        streams.note(f"searched {found.searched}." if found else f"no graph fits.\n{found}")
    elif options.all and found:
        _write_each(found, options, lambda model: (found.on_one_line(model), _edges(model)))
        streams.note(f"searched {found.searched}.")
    elif options.json:
        streams.write_json(found.json())
    else:
        for piece in found.text_pieces():
            streams.write([piece])
            streams.flush()
    return ANSWERED if found else DIFFERENT


def repair(options: Namespace) -> int:
    _check_limit(options)
    model = open_model(options, options.file)
    repairs = model.repairs(",".join(options.allow), options.where)
    if options.all and repairs:

        def described(repaired: Model) -> tuple[str, dict[str, Any]]:
            difference = model.difference(repaired)
            return "; ".join(difference.changes()) or "Nothing needs repair.", difference.json()

        _write_each(repairs, options, described)
        streams.note(f"searched {repairs.searched}.")
    elif options.json:
        streams.write_json(repairs.json())
    else:
        streams.write_line(str(repairs))
    if repairs.model is None:
        return DIFFERENT
    if options.draw:
        repairs.save_picture(options.draw)
    if options.output not in (None, "-"):
        repairs.model.save(options.output, options.to)
    return ANSWERED


def _check_limit(options: Namespace) -> None:
    if options.limit is not None and not options.all:
        raise ReasonerError("--limit is for the list that --all gives", "Add --all, or leave it out.")


def _edges(model: Model) -> dict[str, Any]:
    return {"edges": [list(map(str, edge)) for edge in model.edges]}


def _write_each(models: Iterable[Model], options: Namespace, described: Callable[[Model], tuple[str, Any]]) -> None:
    for number, model in enumerate(models):
        if number == options.limit:
            streams.note(f"--limit {options.limit} cut the list short: there are more.")
            return
        if options.limit is None and number == limits.LISTED_GRAPHS:
            raise LimitError(f"there are more than {limits.LISTED_GRAPHS:,} graphs", "Pass --limit N, or add claims.")
        streams.write_result(options.json, *described(model))
