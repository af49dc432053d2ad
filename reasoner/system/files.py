"""Reading and writing users' files."""

import math
import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import CharsetMatch, from_bytes

from reasoner import limits
from reasoner.errors import LimitError, ReasonerError, Source
from reasoner.job import current_job


def name_of(file: Path | BinaryIO) -> str:
    return str(file if isinstance(file, Path) else getattr(file, "name", "<stdin>"))


def read_bytes(path: Path | BinaryIO, shipped: bool = False) -> bytes:
    """The content of a file or a stream; unpacked if its name ends in `.gz`. Any job may read a `shipped` file."""
    name = name_of(path)
    try:
        if isinstance(path, Path) and not shipped:
            current_job().check_readable(path)
        if not isinstance(path, Path):
            data = path.read(limits.FILE_BYTES + 1)
        elif path.suffix.lower() == ".gz":
            data = _unpack(path)
        else:
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ReasonerError(f"cannot read the file: {cause}", "Check the path.", name) from None
    if len(data) > limits.FILE_BYTES:
        raise LimitError(
            f"the file is larger than the limit of {limits.FILE_BYTES >> 20} MB",
            "Save the part of the model that the question needs.",
            name,
        )
    return data


def _unpack(path: Path) -> bytes:
    import gzip
    import zlib

    try:
        with gzip.open(path) as file:
            return file.read(limits.FILE_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ReasonerError(f"cannot unpack the file: {error}", "Compress it again.", str(path)) from None


def decode(name: str, data: bytes) -> Source:
    return text_source(name, str(_best_reading(name, data)))


def encoding_of(name: str, opening: bytes) -> str:
    """The encoding of a file that is too large to hold, from its first bytes."""
    encoding = _best_reading(name, opening).encoding
    return "utf_8_sig" if encoding == "utf_8" else encoding


def _best_reading(name: str, data: bytes) -> CharsetMatch:
    """Text in UTF-8, UTF-16 or Windows-1252. Nearly any bytes pass for the last, so it is the last choice."""
    # Any bytes that decode are accepted, so one short sample is enough for the library's guess at their language.
    encodings = ["utf_8", "utf_16", "cp1252"]
    readings = from_bytes(
        data, steps=1, chunk_size=64, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    if not readings:
        raise ReasonerError("the file is not text in UTF-8, UTF-16 or Windows-1252", "Save it as UTF-8.", name)
    return min(readings, key=lambda reading: reading.encoding == "cp1252")


def text_source(name: str, text: str) -> Source:
    source = Source(name, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if "\0" in text:
        place = source.at(source.text.index("\0"))
        raise ReasonerError("the text holds a NUL character", "Save it as plain UTF-8 text.", place)
    return source


def write_whole(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    pieces = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:  # A pipe or a device has nothing to lose, and must not be replaced.
                file.writelines(pieces)
            return
        target = path.resolve()
        draft = target.with_name(f".reasoner-{os.urandom(8).hex()}")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.writelines(pieces)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        mend = "Check that the folder exists and can be written to."
        raise ReasonerError(f"cannot write the file: {error.strerror}", mend, str(path)) from None
