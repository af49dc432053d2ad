"""The executor behind --jobs and --scheduler, and the start of any worker process."""

import os
import signal
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from reasoner import ReasonerError, Workers, limits
from reasoner.cli.supervisor import memory_in_use

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Starting workers, each of which grounds the rules again, costs about this much.
_START_SECONDS = 1.0
_WATCH_SECONDS = 0.2


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_worker() -> None:
    """Ctrl-C is the parent's to handle. A worker must not outlive it, and has the same limit on its memory."""
    import multiprocessing
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            while parent.is_alive() and memory_in_use() <= limits.MEMORY_BYTES:
                parent.join(_WATCH_SECONDS)
            os._exit(1)

    # Each worker has one core. Threads for linear algebra would fight over them, and take ten times as long.
    os.environ.update(dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _processes(jobs: int, cleanup: ExitStack) -> "Executor":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # clingo and oxidd have threads, which do not survive a fork.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), start_worker)

    def close() -> None:
        for child in multiprocessing.active_children():
            child.kill()  # One may be deep in a row that is no longer wanted.
        pool.shutdown(cancel_futures=True)

    cleanup.callback(close)
    return pool


def _cluster(address: str, cleanup: ExitStack) -> "Executor":
    try:
        from distributed import Client
    except ImportError:
        raise ReasonerError("--scheduler needs Dask", "Install it beside reasoner: pip install distributed") from None
    try:
        client = cleanup.enter_context(Client(address, timeout=10, set_as_default=False))
    except (OSError, ValueError) as error:
        raise ReasonerError(f"cannot reach the Dask scheduler: {error}", "Check the address.") from None
    executor: Executor = client.get_executor(pure=False)
    return executor


@contextmanager
def workers_for(options: Namespace) -> Iterator[Workers | None]:
    with ExitStack() as cleanup:
        if options.scheduler:
            cluster = _cluster(options.scheduler, cleanup)
            yield Workers(lambda: cluster)
            return
        # A worker finishes a whole row, which may be far more than --limit asks for.
        jobs = options.jobs or (_cores() if options.limit is None else 1)
        start = cache(lambda: _processes(jobs, cleanup))
        yield Workers(start, 0 if options.jobs else _START_SECONDS, 2 * jobs) if jobs > 1 else None
