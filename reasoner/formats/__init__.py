"""The formats by name and by ending. Each has a module, imported only when it is needed."""

import os
import re
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from reasoner.errors import Place, ReasonerError, Source
from reasoner.formats.choice import Candidate, choose
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.names import suggestion

ENDINGS = {
    ".dsep": "dsep", ".dagitty": "dagitty", ".dag": "dagitty", ".dot": "dot", ".gv": "dot",
    ".modelstring": "modelstring", ".bif": "bif", ".xmlbif": "xmlbif", ".bifxml": "xmlbif", ".xml": "xml",
    ".net": "net", ".xdsl": "xdsl", ".tetrad": "tetrad", ".gml": "gml", ".graphml": "graphml",
    ".csv": "csv", ".tsv": "tsv", ".r": "r", ".rmd": "markdown", ".qmd": "markdown", ".md": "markdown",
    ".mmd": "mermaid", ".mermaid": "mermaid", ".lav": "lavaan",
}  # fmt: skip
XML = ("xml", "xmlbif", "xdsl", "graphml")
MATRICES = ("matrix", "lingam", "pcalg", "causal-learn")
TABLES = ("csv", "tsv", "edgelist", *MATRICES)
NAMES = sorted({*ENDINGS.values(), *TABLES})

_ALIASES = {
    "bnlearn": "modelstring", "hugin": "net", "genie": "xdsl", "adjacency": "matrix", "notears": "matrix",
    "causallearn": "causal-learn", "ggdag": "r",
}  # fmt: skip
_MODULES = {
    **{
        name: f"graphs.{name}"
        for name in ("dsep", "dagitty", "dot", "gml", "graphml", "modelstring", "tetrad", "mermaid", "lavaan")
    },
    **{name: f"networks.{name}" for name in ("bif", "xmlbif", "net", "xdsl")},
    **dict.fromkeys(TABLES, "tables.table"),
    "r": "scripts.r_script",
    "markdown": "scripts.markdown",
}
_XML_ROOTS = {"bif": "xmlbif", "smile": "xdsl", "graphml": "graphml"}


def checked(format: str) -> str:
    name = str(format).lower().removeprefix(".")
    if found := name if name in NAMES else ENDINGS.get(f".{name}") or _ALIASES.get(name):
        return found
    raise ReasonerError(
        f"unknown format '{format}'", f"{suggestion(name, NAMES)} The formats: {', '.join(NAMES)}.".strip()
    )


def of_path(path: Path) -> str | None:
    """The format that the ending names, looking past `.gz`."""
    return ENDINGS.get(Path(path.name.lower().removesuffix(".gz")).suffix)


def looks_like_path(text: str) -> bool:
    if "\n" in text:
        return False
    named = of_path(Path(text)) is not None or text.endswith((".txt", ".gz"))
    return os.path.isfile(text) or (named and not re.search(r"->|<-|[\[{;]", text))


def module(format: str) -> ModuleType:
    return import_module(f"reasoner.formats.{_MODULES[format]}")


def graphs_in_text(source: Source, format: str) -> list[Candidate]:
    """A format whose files may hold several graphs has `graphs`; any other has `read`."""
    if format in XML:
        return graphs_in_xml(source.name, source.text, format)
    reader = module(format)
    if hasattr(reader, "graphs"):
        return list(reader.graphs(source))
    if format in TABLES:
        return [Candidate(None, None, partial(reader.read, source, format=format))]
    return [Candidate(None, None, partial(reader.read, source))]


def read_embedded(text: str, format: str, place: Place, builder: GraphBuilder) -> None:
    """Read a model that stands at `place` inside another file."""
    choose(graphs_in_text(place.alone(text), format), None, str(place)).read(builder)


def graphs_in_xml(name: str, content: str | bytes, format: str) -> list[Candidate]:
    from reasoner.formats.markup import parse_xml

    root = parse_xml(name, content)
    found = _XML_ROOTS.get(root.tag)
    if found is None or format not in ("xml", found):
        mend = f"Read it with --format {found}." if found else "The XML formats are XMLBIF, XDSL and GraphML."
        raise ReasonerError(f"the document is a <{root.tag}>, which is not {format.upper()} for a graph", mend, name)
    reader = module(found)
    if hasattr(reader, "graphs"):
        return list(reader.graphs(root))
    return [Candidate(None, None, partial(reader.read, root, name))]
