"""Writes a model in a format. A loss that could change an answer is an error, and any other gets a note."""

import os
import re
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from reasoner import formats
from reasoner.criteria.rules import Rules
from reasoner.criteria.syntax import ATTRIBUTE_INPUTS
from reasoner.engine.promises import promises_of
from reasoner.errors import ReasonerError
from reasoner.formats.graphs.dsep import graph_lines, rules_line
from reasoner.formats.loading import Document, Origin
from reasoner.formats.writer import Writer
from reasoner.graph.graph import BUILT_IN_ATTRIBUTES, Attributes, Edge, Graph
from reasoner.system.files import read_bytes, write_whole

# Each of these formats has its entry in its module's `WRITERS`.
WRITTEN = ("dsep", "dagitty", "dot", "modelstring", "graphml", "csv", "tsv", "bif")
# Without an exposure or an outcome a question may be refused, but none gets another answer.
_ROLES_THAT_CHANGE_ANSWERS = ("latent", "selected", "adjusted")


def rules_reference(rules: Rules, folder: Path | None) -> str:
    """How a model file in `folder` names the rules; if the folder is not known, in a way that works anywhere."""
    if rules.path is None:
        return rules.name
    if folder is None or folder.resolve().anchor != rules.path.anchor:
        return rules.path.as_posix()
    relative = Path(os.path.relpath(rules.path, folder.resolve())).as_posix()
    return relative if "." in relative else f"./{relative}"


def written(document: Document, format: str, folder: Path | None) -> tuple[str, list[str]]:
    """The text, and notes on what it leaves out."""
    graph, rules, format = document.graph, document.rules, formats.checked(format)
    if format not in WRITTEN:
        raise ReasonerError(f"{format} is read, but not written", f"Write one of: {', '.join(WRITTEN)}.")
    writer: Writer = formats.module(format).WRITERS[format]
    for name in graph.names if len(set(graph.names)) < len(graph.names) else ():
        graph.named(name)  # Labels such as 1 and "1" would become one node.
    kept, lost = _held_attributes(graph, rules, writer, format)
    left_out = [f"the attributes {', '.join(sorted(lost))}"] if lost else []
    for name in sorted(lost):
        if _can_change_an_answer(name, graph, rules):
            mend = "Write dsep instead, or remove the attribute from the model."
            raise ReasonerError(f"{format} cannot hold the attribute '{name}', and answers depend on it", mend)
    reference = rules_reference(rules, folder)
    if reference != "d" and not writer.holds_rules(reference, graph):
        if not _answers_as_d_does(graph, rules):
            mend = "Write dsep instead. To save the graph alone, choose the rules d for it, as with --rules d."
            raise ReasonerError(f"{format} cannot hold the rules '{rules.name}', and answers depend on them", mend)
        left_out.append(f"the choice of the rules '{rules.name}'")
    if not writer.holds_tables and (graph.tables.states or graph.tables.rows):
        left_out.append("states and probabilities")
    if document.questions and format != "dsep":
        left_out.append("the file's questions")
    notes = [f"{format} cannot hold {what}: left out." for what in left_out]
    if document.origin.has_comments:
        notes.append("the file's comments are not carried over.")
    text = writer.write(replace(graph, attributes=kept), reference, notes)
    if document.questions and format == "dsep":
        text += "\n" + "".join(f"{asked.place.text}\n" for asked in document.questions)
    return text, notes


def on_one_line(graph: Graph, rules: Rules) -> str:
    """A model's text for a list: its nodes and edges, and whatever else its answers depend on."""
    names = {name for attributes in graph.attributes.values() for name in attributes}
    needed = {name for name in names if _can_change_an_answer(name, graph, rules)}
    kept = {
        on: {name: value for name, value in attributes.items() if name in needed}
        for on, attributes in graph.attributes.items()
        if not needed.isdisjoint(attributes)
    }
    return "; ".join([*rules_line(rules_reference(rules, None)), *graph_lines(replace(graph, attributes=kept))])


def _held_attributes(
    graph: Graph, rules: Rules, writer: Writer, format: str
) -> tuple[dict[int | Edge, Attributes], set[str]]:
    """The attributes that would read back, and the names of the others."""
    names = {name for attributes in graph.attributes.values() for name in attributes}
    if format == "dsep" and not names.issubset(BUILT_IN_ATTRIBUTES):
        # There, an attribute that the rules do not accept is an error.
        names &= {*BUILT_IN_ATTRIBUTES, *graph.custom_attributes, *promises_of(rules, graph).accepts}
    kept: dict[int | Edge, Attributes] = {}
    lost: set[str] = set()
    for on, attributes in graph.attributes.items():
        on_node = isinstance(on, int)
        held = {
            name: value for name, value in attributes.items() if name in names and writer.holds_attribute(name, on_node)
        }
        lost.update(attributes.keys() - held.keys())
        if held:
            kept[on] = held
    return kept, lost


def _can_change_an_answer(attribute: str, graph: Graph, rules: Rules) -> bool:
    if attribute in _ROLES_THAT_CHANGE_ANSWERS or attribute in graph.custom_attributes:
        return True
    readers = (statement.text for statement in rules.statements if ATTRIBUTE_INPUTS & statement.reads)
    is_read = any(re.search(rf"\b{re.escape(attribute)}\b", text) for text in readers)
    return is_read or attribute in promises_of(rules, graph).accepts


def _answers_as_d_does(graph: Graph, rules: Rules) -> bool:
    promises = promises_of(rules, graph)
    return graph.is_dag and promises.agrees_with_d_on_dags and not promises.arrows_may_hide_causes


def _holds_the_model(origin: Origin, path: Path) -> bool:
    """Whether this is one of the files that the model was read from, and is still as it was."""
    sources = (source for source in origin.checksums if path.is_file() and source.is_file() and source.samefile(path))
    return any(crc32(read_bytes(source)) == origin.checksums[source] for source in sources)


def _refuse_to_replace(path: Path) -> ReasonerError:
    cause = "the model was read from this file, and writing it anew would lose its comments and whatever else it holds"
    return ReasonerError(cause, "Write to another file.", str(path))


def protect_the_model(origin: Origin, path: Path) -> None:
    """For whatever else is about to be written there, such as a picture."""
    if _holds_the_model(origin, path):
        raise _refuse_to_replace(path)


def save(document: Document, where: str | os.PathLike[str], format: str | None) -> list[str]:
    path = Path(where)
    format = formats.checked(format) if format else formats.of_path(path)
    if format is None:
        raise ReasonerError("the ending names no format", f"Use --to with one of: {', '.join(WRITTEN)}.", str(path))
    if _holds_the_model(document.origin, path):
        if document.origin.whole == (path.resolve(), format):
            return []
        if not (document.origin.holds_only_the_model and format == "dsep"):
            raise _refuse_to_replace(path)
    text, notes = written(document, format, path.parent)
    data = text.encode()
    if path.suffix.lower() == ".gz":
        import gzip

        data = gzip.compress(data, mtime=0)
    write_whole(path, data)
    return notes
