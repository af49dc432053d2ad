"""oxidd's managers, which hold the nodes of decision diagrams. Each has two threads and a cache of many megabytes."""

import os
import sys
import threading
from weakref import WeakValueDictionary

from oxidd.bcdd import BCDDFunction, BCDDManager

from reasoner.engine.listing.family import DiagramLimit

_GARBAGE = 2**22
# A manager reserves a thread's stack and every node at once, and aborts the process if it may not.
_STACK_BYTES, _NODE_BYTES = 2**30 + 2**28, 48


class Manager:
    def __init__(self, capacity: int, cache: int) -> None:
        self.capacity = _affordable(capacity)
        if self.capacity < min(capacity, 2**16):
            raise DiagramLimit.past("address space set for this process")
        self._manager = BCDDManager(self.capacity, min(cache, self.capacity // 4), 1)
        self.true, self.false = self._manager.true(), self._manager.false()
        self._collect_at = _GARBAGE
        self._adding = threading.Lock()

    def variables(self, count: int) -> list[BCDDFunction]:
        """The first variables. They mean nothing by themselves, so different graphs may use the same ones."""
        with self._adding:
            if count > self._manager.num_vars():
                self._manager.add_vars(count - self._manager.num_vars())
        return list(map(self._manager.var, range(count)))

    def collect_garbage_if_due(self) -> None:
        if self._manager.approx_num_inner_nodes() > self._collect_at:
            self._manager.gc()
            self._collect_at = 2 * self._manager.num_inner_nodes() + _GARBAGE


_in_use: WeakValueDictionary[tuple[int, int, int], Manager] = WeakValueDictionary()


def shared_manager(capacity: int, cache: int) -> Manager:
    """A manager of this size that is in use already, if there is one. It is freed with its last user."""
    key = (os.getpid(), capacity, cache)  # A forked process has its parent's managers, but not their threads.
    return _in_use.get(key) or _in_use.setdefault(key, Manager(capacity, cache))


def _affordable(capacity: int) -> int:
    if sys.platform != "linux":
        return capacity
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    if limit == resource.RLIM_INFINITY:
        return capacity
    with open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    return min(capacity, (limit - used - _STACK_BYTES) // _NODE_BYTES)
