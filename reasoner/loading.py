"""From a file or a text, in any format, to a graph with its rules and questions."""

from os import PathLike
from pathlib import Path
from typing import NamedTuple

from reasoner import formats, limits
from reasoner.builder import GraphBuilder
from reasoner.engine.rules import Rules, RulesChoice, load_rules
from reasoner.errors import LimitError, ReasonerError, Source
from reasoner.files import decode, read_bytes, text_source
from reasoner.garbage import collection_paused
from reasoner.graph import Graph
from reasoner.language.questions import Asked, Name
from reasoner.notes import notes_on


class Document(NamedTuple):
    graph: Graph
    rules: Rules
    questions: tuple[Asked, ...] = ()
    notes: tuple[str, ...] = ()


@collection_paused()
def load_document(path: str | PathLike[str] | None, format: str | None, rules: RulesChoice | None) -> Document:
    """Read a file; standard input for `None`."""
    loader = _Loader()
    loader.read_file(None if path is None else Path(path), format)
    return loader.document("<stdin>" if path is None else str(path), rules)


@collection_paused()
def parse_document(text: str, format: str | None, rules: RulesChoice | None) -> Document:
    if not isinstance(text, str):
        raise ReasonerError(f"a {type(text).__name__} is not text", "Pass the model as a str.")
    if len(text) > limits.FILE_BYTES:
        raise LimitError(f"the text is larger than the limit of {limits.FILE_BYTES >> 20} MB", "Split the model.")
    loader = _Loader()
    source = text_source("<text>", text)
    loader.read_text(
        source, formats.checked(format) if format else formats.recognise(source.text, tables=False), Path()
    )
    return loader.document(source.name, rules)


class _Loader:
    def __init__(self) -> None:
        self.builder = GraphBuilder()
        self.open: list[Path | None] = []
        self.finished: set[Path | None] = set()
        # The outermost 'rules' line and its folder; the questions of the outermost file.
        self.rules: tuple[Name, Path] | None = None
        self.questions: tuple[Asked, ...] = ()

    def read_file(self, path: Path | None, format: str | None) -> None:
        name, data = "<stdin>" if path is None else str(path), read_bytes(path)
        identity = path and path.resolve()
        if identity in self.open:
            raise ReasonerError(f"'{name}' loads itself", "Remove one of the 'load' lines.")
        if identity in self.finished:
            return
        if len(self.open) == limits.NESTING:
            raise LimitError(f"loads nest more than {limits.NESTING} deep", "Load the files from one place.")
        if not data.strip():
            raise ReasonerError("the file is empty", "Write a graph in it, such as a -> b.", name)
        self.open.append(identity)
        format = formats.checked(format) if format else formats.of_path(path) if path else None
        if format in formats.XML:
            formats.read_xml(name, data, format, self.builder)  # XML names its own encoding.
        else:
            source = decode(name, data)
            self.read_text(source, format or formats.recognise(source.text), path.parent if path else Path())
        self.finished.add(self.open.pop())

    def read_text(self, source: Source, format: str, folder: Path) -> None:
        if format != "dsep":
            formats.read_text(source, format, self.builder)
            return
        from reasoner.language.reader import read

        script = read(source, self.builder, lambda path: self._load(path, folder))
        self.questions = script.questions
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
        if not graph.labels:
            raise ReasonerError("the model is empty: it has no nodes", "Write a graph in it, such as a -> b.", name)
        return Document(graph, self._rules(choice), self.questions, (*self.builder.notes, *notes_on(graph)))

    def _rules(self, choice: RulesChoice | None) -> Rules:
        if choice is not None or self.rules is None:
            return load_rules(choice if choice is not None else self.builder.rules or "d")
        name, folder = self.rules
        try:
            return load_rules(name.text, folder)
        except ReasonerError as error:
            raise error.located(name.place) from None
