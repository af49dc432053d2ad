"""`reasoner list`: standard output holds the lines and nothing else."""

import csv
import io
from argparse import Namespace
from collections.abc import Iterable, Iterator

from reasoner.cli import streams
from reasoner.cli.opening import open_model
from reasoner.cli.supervisor import ANSWERED
from reasoner.cli.workers import workers_for
from reasoner.engine.listing.family import Pattern
from reasoner.engine.listing.listing import Listing
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Graph
from reasoner.render import lines


def list_independencies(options: Namespace) -> int:
    clashes = {
        "--csv and --json": options.csv and options.json,
        "--count and --limit": options.count and options.limit is not None,
        "--basis and --max-given": options.basis and options.max_given is not None,
    }
    for pair in filter(clashes.get, clashes):
        raise ReasonerError(f"{pair} do not go together", "Choose one of them.")
    engine, _ = open_model(options, options.file)
    graph, cut = engine.graph, lines.Cut(options.limit)
    with workers_for(options) as workers:
        listing = Listing.of(engine, most=options.max_given, minimal=options.minimal, workers=workers)
        if graph.selected:
            streams.note(f"selected, and so given in every statement: {graph.spell_nodes(graph.selected)}")
        patterns = _patterns(listing, options)
        if options.count:
            count = listing.count() if patterns is None else sum(1 for _ in patterns)
            streams.write([f'{{"count": {count}}}\n' if options.json else f"{count}\n"])
            return ANSWERED
        if patterns is not None:
            streams.write(_pattern_lines(graph, cut.each(patterns), options))
        else:
            blocks = cut.blocks(listing)
            style = lines.json_style if options.json else lines.csv_style if options.csv else lines.text_style
            streams.write(["x,y,given\n"] * options.csv)
            streams.write(lines.block_lines(blocks, style(graph)))
    if cut.short:
        streams.note(f"--limit {options.limit} cut the list short: there are more lines.")
    elif not cut.lines:
        streams.note("the graph implies no such independence.")
    return ANSWERED


def _patterns(listing: Listing, options: Namespace) -> Iterator[Pattern] | None:
    if options.basis:
        from reasoner.questions.markov import basis

        return (Pattern(*statement[:3], (), None) for statement in basis(listing.engine))
    if options.compact and options.limit is None:
        listing.check_pattern_count()
    return listing.patterns() if options.compact else None


def _pattern_lines(graph: Graph, patterns: Iterable[Pattern], options: Namespace) -> Iterator[str]:
    if options.json:
        from reasoner.render import json

        for x, y, present, free, most in patterns:
            fields: json.Object = {
                "x": graph.names[x[0]],
                "y": json.names(graph, y),
                "given": json.names(graph, present),
            }
            if options.compact:
                fields |= {"y": graph.names[y[0]], "from": json.names(graph, free), "max": most}
            yield json.line(fields)
    elif options.csv:
        yield "x,y,given,from,max\n" if options.compact else "x,y,given\n"
        for *sets, most in patterns:
            row = io.StringIO()
            cells = [*map(graph.spell_nodes, sets), most]
            csv.writer(row, lineterminator="\n").writerow(cells if options.compact else cells[:3])
            yield row.getvalue()
    else:
        yield from (f"{lines.pattern_line(graph, pattern)}\n" for pattern in patterns)
