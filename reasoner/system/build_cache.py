"""Keeps what is built from the shipped rules for the next process: building it is a tenth of a cold start.

It goes in the package's `__pycache__`, which is trusted just as the code is. Nothing of a user's is ever kept.
"""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from reasoner.errors import ReasonerError
from reasoner.system.files import write_whole

T = TypeVar("T")

_PACKAGE = Path(__file__).parent.parent
FOLDER = _PACKAGE / "__pycache__"
# The code that builds, and the classes of what it builds.
_BUILDERS = ("", "criteria", "graph", "engine", "engine/asp", "engine/local")


def built_once(inputs: str, build: Callable[[], T]) -> T:
    """What `build` returns, or returned before for the same `inputs` and the same code."""
    path, key = FOLDER / f"{crc32(inputs.encode()):08x}.{sys.implementation.cache_tag}.built", (inputs, _code_version())
    with suppress(OSError, EOFError, pickle.UnpicklingError), path.open("rb") as file:
        if pickle.load(file) == key:
            kept: T = pickle.load(file)
            return kept
    built = build()
    with suppress(ReasonerError):  # The package may be read-only.
        write_whole(path, pickle.dumps(key) + pickle.dumps(built))
    return built


@cache
def _code_version() -> list[tuple[str, int]]:
    files = (entry for folder in _BUILDERS for entry in os.scandir(_PACKAGE / folder) if entry.name.endswith(".py"))
    return sorted((entry.name, entry.stat().st_mtime_ns) for entry in files)
