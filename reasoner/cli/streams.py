"""Answers go to standard output; progress, notes and errors go to standard error."""

import io
import sys
import threading
from collections.abc import Iterable

# Held during a write, so that stopping the work never leaves half a line.
writing = threading.RLock()
_progress_shown = False
_line_is_open = False


class OutputError(Exception):
    """Standard output cannot be written. Its cause is the OSError."""


class _WritingOutput:
    """Holds the lock, and turns an OSError into an OutputError. `contextmanager` is too slow for long listings."""

    def __enter__(self) -> None:
        writing.acquire()

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        writing.release()
        if isinstance(error, OSError):
            raise OutputError(error.strerror or str(error)) from error


_writing_output = _WritingOutput()


def prepare() -> None:
    """Files and pipes get UTF-8, so that they read back; a terminal gets what it can show, and escapes."""
    sys.set_int_max_str_digits(0)  # An exact count can have thousands of digits.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def write(pieces: Iterable[str]) -> None:
    global _line_is_open
    for piece in pieces:
        with _writing_output:
            if _progress_shown and sys.stdout.isatty():
                show_progress("")
            sys.stdout.write(piece)
            _line_is_open = not piece.endswith("\n") if piece else _line_is_open


def end_line() -> None:
    """An answer in JSON that an error cut short must not run into the error's own object."""
    if _line_is_open:
        write(["\n"])


def write_line(text: str) -> None:
    write([f"{text}\n"])


def write_json(value: object) -> None:
    import json

    write_line(json.dumps(value, ensure_ascii=False))


def write_result(as_json: bool, text: str, *objects: object) -> None:
    if as_json:
        for value in objects:
            write_json(value)
    else:
        write_line(text)


def write_bytes(content: bytes) -> None:
    with _writing_output:
        sys.stdout.buffer.write(content)


def flush() -> None:
    with _writing_output:
        sys.stdout.flush()


def tell(message: object) -> None:
    show_progress("")
    print(message, file=sys.stderr, flush=True)


def note(message: object) -> None:
    flush()
    tell(f"note: {message}")


def show_progress(text: str) -> None:
    global _progress_shown
    if text or _progress_shown:
        sys.stderr.write(f"\r\x1b[K{text}")
        sys.stderr.flush()
    _progress_shown = bool(text)
