"""Opens the model and the questions that a command line names."""

import sys
from argparse import Namespace
from pathlib import Path

from reasoner.cli import streams
from reasoner.engine.engine import Engine
from reasoner.formats.loading import Document, load_document
from reasoner.language.questions import Asked


def open_document(options: Namespace, file: str, rules: str | None = None) -> Document:
    rules = rules or getattr(options, "rules", None)
    document = load_document(sys.stdin.buffer if file == "-" else Path(file), options.format, rules, options.graph)
    for note in document.notes:
        streams.note(note)
    return document


def open_model(options: Namespace, file: str, rules: str | None = None) -> tuple[Engine, tuple[Asked, ...]]:
    document = open_document(options, file, rules)
    return Engine(document.graph, document.rules, options.engine == "clingo"), document.questions


def question_text(text: str) -> Asked:
    from reasoner.language.parser import parse_question

    return parse_question(text)
