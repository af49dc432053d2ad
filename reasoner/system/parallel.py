"""Shares the steps of a job, such as the rows of a family, out among workers, and hands the results back in order."""

import os
import pickle
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from reasoner.errors import ReasonerError, ReasonerNote
from reasoner.job import Workers

if TYPE_CHECKING:
    from concurrent.futures import Future

S = TypeVar("S")
T = TypeVar("T")

_worker = threading.local()


def _work(key: bytes, job: bytes, function: Callable[[S, int], T], number: int) -> T:
    """Runs in a worker, which keeps what the steps of its latest job share, such as a grounding."""
    if getattr(_worker, "key", None) != key:
        _worker.shared, _worker.key = pickle.loads(job), key
    return function(_worker.shared, number)


def in_parallel(
    shared: S, function: Callable[[S, int], T | None], steps: int, workers: Workers | None
) -> Iterator[T | None]:
    """For each step in order, a worker's result; None where the caller is to do the step itself."""
    started, done = time.monotonic(), 0
    while done < steps and (workers is None or time.monotonic() - started < workers.after_seconds):
        yield None
        done += 1
    if workers is None or done == steps:
        return
    executor = workers.executor()
    key, job = os.urandom(16), pickle.dumps(shared)
    futures: deque[Future[T | None]] = deque()
    try:
        while done < steps:
            try:
                for number in range(done + len(futures), min(done + workers.rows_in_flight, steps)):
                    futures.append(executor.submit(_work, key, job, function, number))
                result = futures.popleft().result()
            except ReasonerError:
                raise
            except Exception as error:
                warnings.warn(
                    f"a worker failed ({error!r}), so this process finishes the job", ReasonerNote, stacklevel=2
                )
                break
            yield result
            done += 1
    finally:
        for future in futures:
            future.cancel()
    yield from [None] * (steps - done)
