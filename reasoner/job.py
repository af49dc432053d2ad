"""A job: how long one call may take, what it may read, and who is told of its progress."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from reasoner.errors import ReasonerError, Stopped

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")


def checked_count(name: str, value: int | None) -> int | None:
    if value is not None and (not hasattr(value, "__index__") or value < 0):
        raise ReasonerError(f"{name} cannot be {value!r}", "Pass a whole number from 0 up, or None.")
    # `islice` takes no larger number, and no list is that long.
    return None if value is None else min(int(value), sys.maxsize - 1)


class Workers(NamedTuple):
    """Workers that are started only for a job that proves long.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> job = Job(workers=Workers(ThreadPoolExecutor, after_seconds=1))
    """

    # Makes the executor, or returns the one that it made before.
    executor: Callable[[], "Executor"]
    after_seconds: float = 0.0
    # How many source nodes may be handed out ahead of the results.
    rows_in_flight: int = 64


class SoFar:
    """What stays true if the work is stopped now: in words and, for a search, as its best result."""

    established = ""
    best: Any = None


class Job:
    """The bounds of some work. Calls inside `with job:` keep to them, and so do the lazy lists that they return.

    `limit` is the most lines, sets or paths that an answer shows. After `timeout` seconds, or once any thread calls
    `cancel`, the work raises `Stopped`. `progress` is called with a few words on what is being done. With `folders`,
    only files inside them may be read, whatever a model's `load` and `rules` lines say.

    >>> import reasoner
    >>> with Job(limit=1, timeout=10):
    ...     print(reasoner.parse("x -> a -> b -> y").ask("minimal x _||_ y | *"))
    x _||_ y | a
    # The limit of 1 cut this list short: there are more.
    """

    def __init__(
        self,
        *,
        limit: int | None = None,
        timeout: float | None = None,
        progress: Callable[[str], object] | None = None,
        folders: Iterable[str | PathLike[str]] | None = None,
        workers: Workers | None = None,
    ) -> None:
        if isinstance(folders, str | PathLike):
            folders = [folders]
        self.limit, self.timeout, self.workers = checked_count("limit", limit), timeout, workers
        self.so_far = SoFar()
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._progress = progress
        self._folders = None if folders is None else [Path(folder).resolve() for folder in folders]
        self._cancelled = threading.Event()

    def __reduce__(self) -> tuple[type["Job"], tuple[()]]:
        """An answer that is sent to another process leaves its job's bounds behind."""
        return Job, ()

    def __enter__(self) -> "Job":
        _running.set((*_running.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        _running.set(_running.get()[:-1])

    def replace(self, *, limit: int | None = None, workers: Workers | None = None) -> "Job":
        """The same job, with its deadline and its cancellation, but with this limit or these workers."""
        job = Job.__new__(Job)
        vars(job).update(vars(self))
        job.limit = self.limit if limit is None else checked_count("limit", limit)
        job.workers = workers or self.workers
        return job

    def cancel(self) -> None:
        """Stop the work at its next step. Any thread may call this."""
        self._cancelled.set()

    def check(self) -> None:
        """Raise `Stopped` if the job has been cancelled, or is past its deadline."""
        if self._cancelled.is_set():
            raise self._stopped("the job was cancelled")
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise self._stopped(f"the timeout of {self.timeout:g} seconds was reached")

    def _stopped(self, reason: str) -> Stopped:
        error = Stopped(f"{reason}, so the answer is not complete", self.so_far.established)
        error.best = self.so_far.best
        return error

    def report(self, doing: str) -> None:
        """Tell the watcher of the next step, and take the chance to stop."""
        if self._progress:
            self._progress(doing)
        self.check()

    @property
    def restricts_reading(self) -> bool:
        """Whether the job names the folders that may be read."""
        return self._folders is not None

    def check_readable(self, path: Path) -> None:
        """Refuse a file outside the job's folders. Links are followed first."""
        if self._folders is not None and not any(map(path.resolve().is_relative_to, self._folders)):
            raise ReasonerError("this file is outside the folders that may be read", "Move it into one.", str(path))

    def lazily(self, items: Iterable[T]) -> Iterator[T]:
        """The items, each made inside this job, though the caller may ask for them long after."""
        with self:
            remaining = iter(items)
        while True:
            # As `with self` would, but faster: a long listing comes through here for every block.
            outside = _running.set((self,))
            try:
                self.check()
                item = next(remaining)
            except StopIteration:
                return
            finally:
                _running.reset(outside)
            yield item


# Each thread and each async task has its own, so one caller's job never bounds another's.
_running: ContextVar[tuple[Job, ...]] = ContextVar("jobs", default=())


_UNBOUNDED = Job()


def current_job() -> Job:
    """The innermost job of this call; outside any, one without bounds."""
    jobs = _running.get()
    return jobs[-1] if jobs else _UNBOUNDED
