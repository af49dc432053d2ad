"""Many questions on one graph: spells them as words for a kernel, and reads its verdicts."""

import struct
import threading
import time
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial, reduce
from operator import iadd, itemgetter
from typing import Any, Protocol

from reasoner.graph.graph import Graph, Nodes, Query
from reasoner.graph.labels import PLAIN_COLLECTIONS, collection_types

WORD_BYTES = 4
CONNECTED, SEPARATED, INVALID = range(3)
# An invalid question has no entry, so that looking it up fails as an unknown name does.
IS_SEPARATED = {CONNECTED: False, SEPARATED: True}
# For each number of given nodes in a usual question, what packs them after a source and a target.
QUESTION_PACKERS = [struct.Struct(f"{2 + given}i").pack for given in range(256)]

_ZERO = array("i", [0])


class Kernel(Protocol):
    """Each function takes the kernel's own arrays first. *Parts* are lists of nodes, each after its length."""

    # (a source, a target and the given nodes) -> a verdict
    @property
    def answer(self) -> Callable[..., int]: ...

    # (all the sources, all the targets and all the given nodes; how many each question is given; verdicts to fill in)
    # -> how many are invalid
    @property
    def answer_many(self) -> Callable[..., int]: ...

    # (a query's parts, which are disjoint) -> a verdict
    @property
    def answer_parts(self) -> Callable[..., int]: ...

    # (a query's parts; room for the connected nodes) -> their number
    @property
    def sweep(self) -> Callable[..., int]: ...


def words(buffer: Any) -> Any:
    """How a kernel reads an argument as words."""
    return memoryview(buffer).cast("i") if isinstance(buffer, bytes) else buffer


def zeros(count: int) -> "array[int]":
    return _ZERO * count


def packed(numbers: Sequence[int]) -> bytes:
    return struct.pack(f"{len(numbers)}i", *numbers)


def packed_parts(parts: Iterable[Nodes]) -> bytes:
    numbers: list[int] = []
    for part in parts:
        numbers.append(len(part))
        numbers += part
    return packed(numbers)


class OneAtATime:
    """A kernel whose calls do not overlap, since they all work in the same memory. It reports their time."""

    def __init__(self, kernel: object, report: Callable[[float], None] | None = None) -> None:
        self._kernel, self._report, self._lock = kernel, report, threading.Lock()

    def __getattr__(self, name: str) -> Callable[..., int]:
        return partial(self._call, getattr(self._kernel, name))

    def _call(self, function: Callable[..., int], *arguments: object) -> int:
        with self._lock:
            started = time.perf_counter()
            result = function(*arguments)
            if self._report:
                self._report(time.perf_counter() - started)
            return result


def guarded(compiled_kernel: Any) -> Any:
    """Compiled code holds the GIL, which keeps calls apart. Without a GIL, a lock must."""
    return OneAtATime(compiled_kernel) if _is_free_threaded() else compiled_kernel


@cache
def _is_free_threaded() -> bool:
    import sysconfig

    return bool(sysconfig.get_config_var("Py_GIL_DISABLED"))


class PackedQuestions:
    """Questions with one source and one target, as a kernel takes them, for asking of many graphs."""

    def __init__(self, queries: Sequence[Query]) -> None:
        ends = [query.sources[0] for query in queries] + [query.targets[0] for query in queries]
        self.nodes = packed(reduce(iadd, (query.given for query in queries), ends))
        self.sizes, self.count = packed([len(query.given) for query in queries]), len(queries)


class Loop:
    def __init__(self, graph: Graph, kernel: Kernel, *arrays: Any) -> None:
        self.graph, self.numbers, self.kernel, self.arrays = graph, graph.numbers, kernel, arrays
        self.answer = partial(kernel.answer, *arrays)

    @cached_property
    def collections(self) -> frozenset[type]:
        return collection_types(self.graph)

    def separated(self, query: Query) -> bool:
        return self.kernel.answer_parts(*self.arrays, packed_parts(query)) == SEPARATED

    def connected(self, query: Query) -> list[int]:
        nodes = zeros(len(self.graph.labels) + 1)
        count = self.kernel.sweep(*self.arrays, packed_parts(query), nodes)
        return nodes[:count].tolist()

    def verdicts(self, questions: PackedQuestions) -> bytearray | None:
        """For each question, 1 if it is separated and 0 if not; None if some question's sets overlap."""
        verdicts = bytearray(questions.count)
        return None if self.kernel.answer_many(*self.arrays, questions.nodes, questions.sizes, verdicts) else verdicts

    def separated_by_label(self, triples: Sequence[Any]) -> list[bool] | None:
        """The answers, if every triple is two labels and a collection of others; otherwise None."""
        try:
            sources, targets, givens = zip(*triples, strict=True)
            types = set(map(type, givens))
            if not (types <= PLAIN_COLLECTIONS or types <= self.collections):
                return None
            labels = reduce(iadd, givens, [*sources, *targets])
            nodes = packed(itemgetter(*labels)(self.numbers))
        except (KeyError, TypeError, ValueError):
            return None
        verdicts = bytearray(len(triples))
        if self.kernel.answer_many(*self.arrays, nodes, packed(list(map(len, givens))), verdicts):
            return None
        answers: list[bool] = memoryview(verdicts).cast("?").tolist()  # type: ignore[assignment]
        return answers
