"""Runs the page's work in other processes, so that it can always be stopped."""

import asyncio
import multiprocessing
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from reasoner import limits
from reasoner.errors import LimitError, Stopped

Reply = dict[str, Any]
_CANCELLED = {"cancelled": True}
# Work that is no longer wanted gets this long to end by itself, since a new process is slower than a warm one.
_GRACE_SECONDS = 0.25


def _serve(connection: Connection, folder: Path, start_worker: Callable[[], None]) -> None:
    start_worker()
    os.chdir(folder)
    from reasoner.workbench.actions import perform, warm_up

    warm_up()
    with suppress(EOFError, ConnectionError):  # The server has ended.
        while True:
            connection.send(perform(*connection.recv()))


class _Process:
    def __init__(self, folder: Path, start_worker: Callable[[], None]) -> None:
        context = multiprocessing.get_context("spawn")  # clingo's threads do not survive a fork.
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, folder, start_worker), daemon=True)
        self._process.start()
        theirs.close()

    def call(self, action: str, arguments: dict[str, Any]) -> Reply | None:
        """None if the process was ended first."""
        try:
            self._connection.send((action, arguments))
            reply: Reply = self._connection.recv()
        except (EOFError, OSError):
            return None
        return reply

    def kill(self) -> None:
        self._process.kill()


class Lane:
    """One piece of work at a time. A newer one cancels an older one of the same stream, and waits for any other."""

    def __init__(self, folder: Path, start_worker: Callable[[], None]) -> None:
        self._new_process = partial(_Process, folder, start_worker)
        self._process = self._new_process()
        self._turn = asyncio.Lock()
        # For each stream, its latest request's number and the event that cancels it.
        self._latest: dict[str, tuple[int, asyncio.Event]] = {}

    async def run(
        self,
        stream: str,
        number: int,
        action: str,
        arguments: dict[str, Any],
        abandoned: Callable[[], Awaitable[object]],
    ) -> Reply:
        """`number` tells which is the newer, since requests can overtake each other. `abandoned` cancels one too."""
        if stream in self._latest:
            latest_number, cancel_latest = self._latest[stream]
            if number < latest_number:
                return _CANCELLED
            cancel_latest.set()
        cancelled = asyncio.Event()
        self._latest[stream] = number, cancelled
        watching = asyncio.ensure_future(abandoned())
        watching.add_done_callback(lambda _: cancelled.set())
        try:
            async with self._turn:
                return _CANCELLED if cancelled.is_set() else await self._call(action, arguments, cancelled)
        finally:
            watching.cancel()

    async def _call(self, action: str, arguments: dict[str, Any], cancelled: asyncio.Event) -> Reply:
        work = asyncio.ensure_future(asyncio.to_thread(self._process.call, action, arguments))
        waiting = asyncio.ensure_future(cancelled.wait())
        await asyncio.wait([work, waiting], timeout=limits.WORKBENCH_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        await asyncio.wait([work], timeout=_GRACE_SECONDS)
        if work.done() and (reply := work.result()) is not None:
            return reply
        has_crashed = work.done()
        self._process.kill()
        self._process = self._new_process()
        if cancelled.is_set():
            return _CANCELLED
        if has_crashed:
            cause = f"the work ended early, perhaps because it needed more than {limits.MEMORY_BYTES >> 30} GB"
            return {"error": LimitError(cause, "Ask a smaller question.").json()}
        cause = f"this took more than {limits.WORKBENCH_SECONDS} seconds, and was stopped"
        return {"error": Stopped(cause, "The command line has no such limit.").json()}

    def close(self) -> None:
        self._process.kill()
