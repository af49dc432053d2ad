"""Builds a Lark parser, and keeps its tables for the next process: building them is a third of a cold start.

They go in the package's `__pycache__`, which is trusted just as the code is. Lark's own choice of place, a
predictable file in the temporary folder, would let another user have it unpickle anything.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import lark


def lalr_parser(grammar_path: Path, **options: Any) -> lark.Lark:
    grammar = grammar_path.read_text(encoding="utf-8")
    key = crc32(f"{grammar_path}{grammar}".encode(errors="replace"))
    name = f"{grammar_path.stem}.{sys.implementation.cache_tag}.lark-{lark.__version__}.{key:x}"
    tables, claim, ready = (
        grammar_path.parent / "__pycache__" / f"{name}.{end}" for end in ("tables", "claim", "ready")
    )
    if os.access(ready, os.F_OK) and os.access(tables, os.R_OK):
        return lark.Lark(grammar, parser="lalr", cache=str(tables), **options)
    with suppress(OSError):
        # Only the process that claims the tables writes them, and no other reads them until they are ready.
        tables.parent.mkdir(exist_ok=True)
        claim.touch(exist_ok=False)
        parser = lark.Lark(grammar, parser="lalr", cache=str(tables), **options)
        ready.touch()
        return parser
    return lark.Lark(grammar, parser="lalr", **options)
