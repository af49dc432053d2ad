"""Runs a command in a second thread, so that this one can always end it.

Grounding and diagram operations cannot be interrupted, but they release the GIL. So the timeout, Ctrl-C and
the memory limit are watched from here, and end the process.
"""

import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NoReturn

from reasoner import Job, LimitError, ReasonerError, ReasonerNote, limits
from reasoner.cli import streams

ANSWERED, DIFFERENT, BAD_INPUT, LIMIT, INTERRUPTED = 0, 1, 2, 3, 130
_BUG = 70
_TICK_SECONDS, _QUIET_SECONDS = 0.05, 1.0


def report(error: ReasonerError, as_json: bool, about: Mapping[str, object] | None = None) -> int:
    """Tell of an error, and return its exit status."""
    if as_json:
        streams.end_line()
        streams.write_json({**error.json(), **(about or {})})
    streams.flush()
    streams.tell(error)
    return LIMIT if isinstance(error, LimitError) else BAD_INPUT


def _guarded(work: Callable[[], int], as_json: bool) -> int:
    try:
        try:
            outcome = work()
        except ReasonerError as error:
            outcome = report(error, as_json)
        except MemoryError:
            mend = "Ask a smaller question, or allow the process more memory."
            outcome = report(LimitError("out of memory", mend), as_json)
        except OSError as error:
            outcome = report(ReasonerError(f"the system reports an error: {error}"), as_json)
        streams.flush()
    except streams.OutputError as error:
        if isinstance(error.__cause__, BrokenPipeError):  # The reader has all that it wants.
            _end(ANSWERED)
        streams.tell(f"cannot write the output: {error}")
        _end(BAD_INPUT)
    return outcome


def memory_in_use() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # On Linux, ru_maxrss starts at the size of the parent process.
    with suppress(OSError), open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[1]) * resource.getpagesize()
    return 0


def _end(outcome: int) -> NoReturn:
    streams.show_progress("")
    if processes := sys.modules.get("multiprocessing"):
        for child in processes.active_children():
            child.kill()
    os._exit(outcome)


def _stop(cause: str, outcome: int, job: Job, as_json: bool) -> NoReturn:
    def flush() -> None:
        streams.writing.acquire()  # Never released: nothing more may be written.
        with suppress(OSError, streams.OutputError):
            if (best := job.so_far.best) is not None:
                streams.write_result(as_json, str(best), best.json())
            sys.stdout.flush()

    flushing = threading.Thread(target=flush, daemon=True)  # A reader that has stalled must not hold this up.
    flushing.start()
    flushing.join(0.5 if job.so_far.best is None else 5)
    streams.tell(f"{cause}; the answer is not complete. {job.so_far.established}".strip())
    _end(outcome)


def supervise(work: Callable[[Job], int], timeout: float | None, as_json: bool, is_a_server: bool = False) -> int:
    """A server shows no progress, and Ctrl-C is its usual end."""
    streams.prepare()
    doing = ["" if is_a_server else "working"]
    job = Job(progress=lambda step: doing.__setitem__(0, step))
    outcomes: list[int | BaseException] = []
    finished = threading.Event()

    def run() -> None:
        try:
            outcomes.append(_guarded(lambda: work(job), as_json))
        except BaseException as error:
            outcomes.append(error)
        finally:
            finished.set()

    started = time.monotonic()
    with warnings.catch_warnings(action="always", category=ReasonerNote):
        warnings.showwarning = lambda message, *_, **__: streams.note(message)
        try:
            threading.Thread(target=run, daemon=True).start()
            while not finished.wait(_TICK_SECONDS):
                _watch(time.monotonic() - started, timeout, job, doing[0], as_json)
        except KeyboardInterrupt:
            if is_a_server:
                _end(ANSWERED)
            _stop("interrupted", INTERRUPTED, job, as_json)
    streams.show_progress("")
    if isinstance(outcomes[0], BaseException):
        sys.excepthook(type(outcomes[0]), outcomes[0], outcomes[0].__traceback__)
        return _BUG
    return outcomes[0]


def _watch(elapsed: float, timeout: float | None, job: Job, doing: str, as_json: bool) -> None:
    if timeout is not None and elapsed > timeout:
        _stop(f"the timeout of {timeout:g} seconds was reached", LIMIT, job, as_json)
    if memory_in_use() > limits.MEMORY_BYTES:
        _stop(f"the memory limit of {limits.MEMORY_BYTES >> 30} GB was reached", LIMIT, job, as_json)
    if doing and elapsed > _QUIET_SECONDS and sys.stderr.isatty() and streams.writing.acquire(blocking=False):
        try:
            streams.show_progress(f"{doing} ({elapsed:.0f} s)")
        finally:
            streams.writing.release()
