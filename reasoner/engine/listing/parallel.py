"""Shares the steps of a job, such as the rows of a family, out among workers, and hands the results back in order."""

import os
import pickle
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from reasoner.engine.listing.evaluation import Evaluation
from reasoner.engine.listing.family import Block
from reasoner.errors import ReasonerError, ReasonerNote
from reasoner.job import Workers

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

# A worker gives up on a row whose blocks pass this size. The caller then lists it lazily itself.
_ROW_BYTES, _BLOCK_BYTES, _SET_BYTES = 2**24, 200, 100


def row_blocks(evaluation: Evaluation, number: int) -> list[Block] | None:
    blocks, size = [], 0
    for block in evaluation.blocks(evaluation.family.row(number)):
        blocks.append(block)
        size += _BLOCK_BYTES + (_SET_BYTES * block.size if block.explicit else block.chosen.bit_length() // 8)
        if size > _ROW_BYTES:
            return None
    return blocks


_worker = threading.local()


def _work(key: bytes, job: bytes, function: Callable[[Evaluation, int], T], number: int) -> T:
    """Runs in a worker, which keeps its latest job's grounding for the next step."""
    if getattr(_worker, "key", None) != key:
        _worker.evaluation, _worker.key = Evaluation(*pickle.loads(job)), key
    return function(_worker.evaluation, number)


def in_parallel(
    evaluation: Evaluation, function: Callable[[Evaluation, int], T | None], steps: int, workers: Workers | None
) -> Iterator[T | None]:
    """For each step in order, a worker's result; None where the caller is to do the step itself."""
    started, done = time.monotonic(), 0
    while done < steps and (workers is None or time.monotonic() - started < workers.after_seconds):
        yield None
        done += 1
    if workers is None or done == steps:
        return
    executor = workers.executor()
    key, job = os.urandom(16), pickle.dumps((evaluation.engine, evaluation.family, evaluation.capacity))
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
