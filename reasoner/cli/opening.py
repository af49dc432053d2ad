"""Opens the model that a command line names."""

import sys
from argparse import Namespace

import reasoner


def open_model(options: Namespace, file: str, rules: str | None = None) -> "reasoner.Model":
    source = sys.stdin.buffer if file == "-" else file
    return reasoner.load(source, rules or options.rules, options.engine, options.format, options.graph)
