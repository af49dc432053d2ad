"""Names a format that is recognised and not read, with the way to export a graph from it."""

import re
import tomllib
from pathlib import Path

from reasoner.errors import ReasonerError

_OPENING = 2048


def refusal(name: str, data: bytes, by_ending_alone: bool) -> ReasonerError | None:
    """Several formats share a signature, such as a zip archive's, so the ending tells them apart."""
    formats = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["format"]
    ending = Path(name.lower().removesuffix(".gz")).suffix
    named = [format for format in formats if ending in format["endings"]]
    shown = [
        format
        for format in formats
        if "signature" in format and re.match(format["signature"].encode(), data[:_OPENING])
    ]
    if not shown and not (named and by_ending_alone):
        return None
    format = (named or shown)[0]
    return ReasonerError(f"this file is {format['name']}, which reasoner does not read", format["export"], name)
