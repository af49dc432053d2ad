"""Runs the page's work in other processes, so that it can always be stopped."""

import asyncio
import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from reasoner import limits
from reasoner.errors import LimitError, Stopped

Reply = dict[str, Any]
# Work that is no longer wanted gets this long to end by itself, since a new process is slower than a warm one.
_GRACE_SECONDS = 0.25


def _serve(connection: Connection, folder: Path) -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    os.chdir(folder)
    from reasoner.workbench.actions import perform, warm_up

    warm_up()
    while True:
        try:
            request = connection.recv()
        except EOFError:
            return
        connection.send(perform(*request))


class _Process:
    def __init__(self, folder: Path) -> None:
        context = multiprocessing.get_context("spawn")  # clingo's threads do not survive a fork.
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, folder), daemon=True)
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
    """One piece of work at a time. A newer one cancels an older one of the same page, and waits for any other."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._process = folder, _Process(folder)
        self._turn = asyncio.Lock()
        self._latest: dict[str, asyncio.Event] = {}

    async def run(self, page: str, action: str, arguments: dict[str, Any]) -> Reply:
        if older := self._latest.get(page):
            older.set()
        superseded = self._latest[page] = asyncio.Event()
        async with self._turn:
            if superseded.is_set():
                return {"cancelled": True}
            work = asyncio.ensure_future(asyncio.to_thread(self._process.call, action, arguments))
            waiting = asyncio.ensure_future(superseded.wait())
            await asyncio.wait([work, waiting], timeout=limits.WORKBENCH_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            waiting.cancel()
            await asyncio.wait([work], timeout=_GRACE_SECONDS)
            if work.done() and (reply := work.result()) is not None:
                return reply
            has_crashed = work.done()
            self._process.kill()
            self._process = _Process(self._folder)
        if superseded.is_set():
            return {"cancelled": True}
        if has_crashed:
            return {
                "error": LimitError(
                    "the work ended early, perhaps for want of memory", "Ask a smaller question."
                ).json()
            }
        cause = f"this took more than {limits.WORKBENCH_SECONDS} seconds, and was stopped"
        return {"error": Stopped(cause, "The command line has no such limit.").json()}

    def close(self) -> None:
        self._process.kill()
