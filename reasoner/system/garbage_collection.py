"""Pauses Python's cycle collector while many objects without cycles are built, which otherwise doubles the time."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Held by whoever paused the collector, so that only that thread resumes it.
_pausing = threading.Lock()


@contextmanager
def collection_paused() -> Iterator[None]:
    if not (gc.isenabled() and _pausing.acquire(blocking=False)):
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()
        _pausing.release()
