"""From a file or a text, in any format, to a graph with its rules and questions."""

from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zlib import crc32

from reasoner import formats, limits
from reasoner.criteria.rules import Rules, RulesChoice, load_rules
from reasoner.errors import LimitError, ReasonerError, Source
from reasoner.formats.choice import Candidate, GraphChoice, choose
from reasoner.formats.implied_rules import with_lines
from reasoner.formats.recognition import recognise
from reasoner.graph.builder import GraphBuilder
from reasoner.graph.graph import Graph
from reasoner.graph.notes import look_alike_names, notes_on
from reasoner.language.written import Name, Written
from reasoner.system.files import decode, name_of, read_bytes, text_source
from reasoner.system.garbage_collection import collection_paused

_OPENING = 4096


class Origin(NamedTuple):
    """The files that a model was read from, so that saving it never replaces one of them with less."""

    # Each file, with a checksum of what it held.
    checksums: Mapping[Path, int]
    # The file and format that give this very model with no option, if there are such.
    whole: tuple[Path, str] | None = None
    has_comments: bool = False
    # Whether it is one .dsep file without comments, which can be written anew at no loss.
    holds_only_the_model: bool = False

    def of_derived_model(self) -> "Origin":
        return self._replace(whole=None)


class Document(NamedTuple):
    graph: Graph
    rules: Rules
    questions: tuple[Written, ...] = ()
    notes: tuple[str, ...] = ()
    origin: Origin = Origin({})


@collection_paused()
def load_document(
    file: Path | BinaryIO,
    format: str | None,
    rules: RulesChoice | None,
    graph: GraphChoice | None = None,
    may_be_empty: bool = False,
) -> Document:
    loader = _Loader(may_be_empty)
    read_as = loader.read_file(file, format, graph)
    document = loader.document(name_of(file), rules)
    whole = None
    if isinstance(file, Path) and read_as and rules is None and graph is None:
        whole = (file.resolve(), read_as)
    is_plain = read_as == "dsep" and len(loader.checksums) == 1 and not loader.has_comments
    return document._replace(origin=Origin(loader.checksums, whole, loader.has_comments, is_plain))


@collection_paused()
def parse_document(
    text: str,
    format: str | None,
    rules: RulesChoice | None,
    graph: GraphChoice | None = None,
    may_be_empty: bool = False,
) -> Document:
    if not isinstance(text, str):
        raise ReasonerError(f"a {type(text).__name__} is not text", "Pass the model as a str.")
    if len(text) > limits.FILE_BYTES:
        raise LimitError(f"the text is larger than the limit of {limits.FILE_BYTES >> 20} MB", "Split the model.")
    loader = _Loader(may_be_empty)
    source = text_source("<text>", text)
    format = formats.checked(format) if format else recognise(source.text, tables=False)
    try:
        loader.read_graph(loader.graphs_in(source, format, Path()), graph, source.name)
    except ReasonerError as error:
        raise _unread_format(source.name, source.text[:_OPENING].encode(errors="replace")) or error from None
    return loader.document(source.name, rules)


def _unread_format(name: str, data: bytes, by_ending_alone: bool = False) -> ReasonerError | None:
    """Why reading failed, if it is that the format is not one that is read."""
    from reasoner.formats import unread

    return unread.refusal(name, data, by_ending_alone)


class _Loader:
    def __init__(self, may_be_empty: bool) -> None:
        self.builder, self.may_be_empty = GraphBuilder(), may_be_empty
        self.open: list[Path | None] = []
        self.checksums: dict[Path, int] = {}
        self.has_comments = False
        # The outermost 'rules' line and its folder; the questions of the outermost file.
        self.rules: tuple[Name, Path] | None = None
        self.questions: tuple[Written, ...] = ()

    def read_file(self, file: Path | BinaryIO, format: str | None, wanted: GraphChoice | None = None) -> str | None:
        """Returns the format that it was read as; None if it had been read already."""
        name, data = name_of(file), read_bytes(file)
        path = file if isinstance(file, Path) else None
        identity = path and path.resolve()
        if identity in self.open:
            raise ReasonerError(f"'{name}' loads itself", "Remove one of the 'load' lines.")
        if identity in self.checksums:
            return None
        if len(self.open) == limits.NESTING:
            raise LimitError(f"loads nest more than {limits.NESTING} deep", "Load the files from one place.")
        if not data.strip():
            raise ReasonerError("the file is empty", "Write a graph in it, such as a -> b.", name)
        self.open.append(identity)
        format = formats.checked(format) if format else formats.of_path(path) if path else None
        is_guessed = format is None
        try:
            if format in formats.XML:
                self.builder.two_arrows_may_be_a_line = True
                found = formats.graphs_in_xml(name, data, format)  # XML names its own encoding.
            else:
                source = decode(name, data)
                format = format or recognise(source.text)
                found = self.graphs_in(source, format, path.parent if path else Path())
            self.read_graph(found, wanted, name)
        except ReasonerError as error:
            if is_guessed and format in ("dsep", "csv") and not self.builder.labels:
                hint = f"Nothing showed the file's format, so it was read as {format}. For another, use --format."
                error = type(error)(error.cause, f"{error.mend}\n{hint}", error.place)
            raise _unread_format(name, data, is_guessed) or error from None
        self.open.pop()
        if identity:
            self.checksums[identity] = crc32(data)
        return format

    def graphs_in(self, source: Source, format: str, folder: Path) -> list[Candidate]:
        if format == "dsep":
            return [Candidate(None, None, lambda _: self._read_language(source, folder))]
        self.builder.two_arrows_may_be_a_line |= format != "dagitty"
        return formats.graphs_in_text(source, format)

    def read_graph(self, found: list[Candidate], wanted: GraphChoice | None, name: str) -> None:
        candidate = choose(found, wanted, name)
        try:
            candidate.read(self.builder)
        except ReasonerError as error:
            raise error.located(candidate.place or name) from None

    def _read_language(self, source: Source, folder: Path) -> None:
        from reasoner.language.parser import comments_in
        from reasoner.language.reader import read

        script = read(source, self.builder, lambda path: self._load(path, folder))
        self.questions = script.questions
        self.has_comments = "#" in source.text and any(comments_in(source.text))
        if script.rules:
            self.rules = (script.rules, folder)

    def _load(self, path: Name, folder: Path) -> None:
        try:
            self.read_file(folder / path.text, None)
        except ReasonerError as error:
            if error.place is None or error.place == str(folder / path.text):
                raise type(error)(f"{path.text}: {error.cause}", error.mend, path.place) from None
            raise

    def document(self, name: str, choice: RulesChoice | None) -> Document:
        graph = self.builder.build()
        if not graph.labels and not (self.may_be_empty and self.questions):
            raise ReasonerError("the model is empty: it has no nodes", "Write a graph in it, such as a -> b.", name)
        rules = self._rules(choice)
        if self.builder.two_arrows_may_be_a_line:
            graph = with_lines(graph, rules)
        # In a file of claims, a node without edges is no slip.
        notes = look_alike_names(graph.labels) if self.may_be_empty else notes_on(graph)
        return Document(graph, rules, self.questions, (*self.builder.notes, *notes))

    def _rules(self, choice: RulesChoice | None) -> Rules:
        if choice is not None or self.rules is None:
            return load_rules(choice if choice is not None else self.builder.rules or "d")
        name, folder = self.rules
        try:
            return load_rules(name.text, folder)
        except ReasonerError as error:
            raise error.located(name.place) from None
