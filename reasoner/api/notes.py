"""Notes reach a program as warnings, and the command line shows those."""

import sys
import warnings
from collections.abc import Iterable

from reasoner.errors import ReasonerNote


def warn(notes: Iterable[str]) -> None:
    """Each warning points at the line of the caller's own code."""
    for note in notes:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__name__", "").startswith("reasoner."):
            level, frame = level + 1, frame.f_back
        warnings.warn(note, ReasonerNote, stacklevel=level)
