"""The commands about rule sets, and about two models."""

import re
from argparse import Namespace
from pathlib import Path

from reasoner.api import laboratory as interface
from reasoner.api.model import Model
from reasoner.cli import streams
from reasoner.cli.opening import open_model
from reasoner.cli.supervisor import ANSWERED, DIFFERENT
from reasoner.criteria.files import SHIPPED, locate, shipped_names
from reasoner.criteria.rules import load_rules
from reasoner.engine.promises import promises_of
from reasoner.render import json
from reasoner.render.lines import statement
from reasoner.search import reports
from reasoner.search.equivalence import distinguish
from reasoner.system.files import decode, read_bytes


def rules(options: Namespace) -> int:
    if options.name:
        shipped = [path for path in SHIPPED.rglob("*.lp") if path.relative_to(SHIPPED).as_posix() == options.name]
        path = shipped[0] if shipped else locate(options.name, Path())
        text = decode(str(path), read_bytes(path)).text
        streams.write([json.line({"name": options.name, "text": text}) if options.json else text])
        return ANSWERED
    for name in shipped_names():
        summary = re.split(r"%\s*", (SHIPPED / f"{name}.lp").read_text(encoding="utf-8"), maxsplit=2)[1].strip()
        accepts = sorted(promises_of(load_rules(name)).accepts)
        line = f"{name:<14} {summary}\n{'':<14} Accepts: {', '.join(accepts) or 'DAGs only'}\n"
        streams.write([json.line({"name": name, "summary": summary, "accepts": accepts}) if options.json else line])
    streams.note(f"to use them with a stock clingo, find them in {SHIPPED}")
    return ANSWERED


def compare(options: Namespace) -> int:
    model = None if options.file is None else Model._of(open_model(options, options.file, options.first)[0])
    result = interface.compare(
        options.first, options.second, model, nodes=options.nodes, implies=options.implies, where=options.where
    )
    streams.write([json.line(reports.comparison_json(result.found)) if options.json else f"{result}\n"])
    return ANSWERED if result.holds else DIFFERENT


def axioms(options: Namespace) -> int:
    result = interface.axioms(options.first, options.nodes, where=options.where)
    streams.write(map(json.line, reports.axioms_json(result.report)) if options.json else [f"{result}\n"])
    return DIFFERENT if any(result.report.promises.values()) else ANSWERED


def equivalent(options: Namespace) -> int:
    files = [options.file, options.other]
    found = distinguish(*(open_model(options, file)[0] for file in files))
    if found is None:
        line = "The models are Markov equivalent: they imply the same independencies.\n"
        streams.write([json.line({"equivalent": True}) if options.json else line])
        return ANSWERED
    has, lacks = files if found.in_first else files[::-1]
    fields: json.Object = {"equivalent": False, "only_in": has}
    if found.query:
        fields["statement"] = statement(found.graph, found.query)
        line = f"The models are not equivalent. This holds in {has}, and not in {lacks}:\n{fields['statement']}\n"
    else:
        fields["node"] = found.graph.names[found.node or 0]
        name = found.graph.spelled[found.node or 0]
        line = f"The models are not equivalent: {name} is an observed node of {has}, and not of {lacks}.\n"
    streams.write([json.line(fields) if options.json else line])
    return DIFFERENT
