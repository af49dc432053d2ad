"""The compiled loop that runs a circuit. Importing this loads numba, so a short job never does.

All state is in one array, laid out by `loop.py`. A call takes its whole question as an argument, and
calls on one array must not overlap. An atom is true when its stamp equals the question's epoch, so
nothing is reset between questions.

Where the last level is linear it is a search in a graph, and runs from both ends: forwards from what is
true, and backwards from the targets' atoms, which are stamped as wanted.

The time goes in mispredicted branches, so the inner loops always write, and move on by 0 or 1. The casts to
unsigned numbers spare each access a check for a negative index.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba import int64, types, uint32
from numba.extending import intrinsic

# The layout is in this file because numba freezes it into a cache that only a change to this file renews.


# The header. NODES, QUEUES and WANTED_QUEUE hold offsets; LAST_LEVEL holds that of the last queue.
EPOCH, LINEAR, NODE_COUNT, NODES, QUEUES, LAST_LEVEL, WANTED_QUEUE = range(7)

# An atom is the offset of its record: its stamp, its level's queue, and where its two lists of rules start.
# A guard is an atom, plus one if negated. A queue is two words: its end and its start.
ATOMS, RECORD = 8, 4
LEVEL, FORWARD, BACKWARD = 1, 2, 3
# A rule is two words: the atom that it leads to, with these flags, and its guard.
LATER, SINK = 1, 2  # That atom is of a later level; it leads nowhere in turn, so it need not be queued.

# A node's record starts with its atom for each role.
NODE_SIZE = 7
OUTPUT, SEEN, SELECTED = 4, 5, 6

# A question is a source, a target and the given nodes; or any nodes, each after a mark for its role.
CODE_BYTES = 3
ROLE_MARK, END = 0xFFFFF0, 0xFFFFFF

CONNECTED, SEPARATED, INVALID = range(3)

Array = np.ndarray[Any, Any]
_MEMORY = types.Array(types.uint32, 1, "C")
_BYTES = types.Bytes(types.uint8, 1, "C", readonly=True)
_FLAGS = types.Array(types.uint8, 1, "C")
_TARGET, _GIVEN = 1, 2


def _helper(function: Callable[..., Any]) -> Any:
    return numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)


@intrinsic  # type: ignore[untyped-decorator]
def _pointer(_: object, array: Any) -> Any:
    """The array's data. Passing the array itself between functions would count references, atomically."""

    def data(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), data


def _compiled(*signature: Any) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Compile for one signature, and skip the dispatcher, which costs as much as a small question."""

    def compile_now(function: Callable[..., int]) -> Callable[..., int]:
        try:
            dispatcher = numba.njit(signature, cache=True, no_cfunc_wrapper=True)(function)
        except (RuntimeError, OSError):  # No cache folder is writable.
            dispatcher = numba.njit(signature, no_cfunc_wrapper=True)(function)
        entry: Callable[..., int] = dispatcher.get_overload(signature)
        return entry

    return compile_now


@_helper
def _push(memory: Any, atom: int, epoch: int) -> None:
    memory[uint32(atom)] = epoch
    queue = memory[uint32(atom + LEVEL)]
    memory[memory[queue]] = atom
    memory[queue] += 1


@_helper
def _begin(memory: Any) -> Any:
    if memory[EPOCH] > 2**32 - 8:
        memory[EPOCH] = 0
        for atom in range(ATOMS, memory[NODES], RECORD):
            memory[atom] = 0
        for node in range(memory[NODE_COUNT]):
            memory[memory[NODES] + node * NODE_SIZE + SEEN] = 0
    memory[EPOCH] += 2
    for queue in range(memory[QUEUES], memory[LAST_LEVEL] + 1, 2):
        memory[uint32(queue)] = memory[uint32(queue + 1)]
    _push(memory, uint32(ATOMS + RECORD), memory[EPOCH])
    return memory[EPOCH]


@_helper
def _forward(memory: Any, first: int, last: int, epoch: int) -> int:
    """Fire the rules of the queued atoms. Returns the queue's new end, or 0 if a wanted atom is derived."""
    end = last
    for slot in range(first, last):
        atom, met = memory[uint32(slot)], False
        rule, stop = memory[uint32(atom + FORWARD)], memory[uint32(atom + BACKWARD)]
        while rule < stop:
            word, guard = memory[uint32(rule)], memory[uint32(rule + 1)]
            rule += 2
            head = uint32(word & -RECORD)
            stamp = memory[head]
            fires = (stamp != epoch) & ((memory[uint32(guard & ~1)] == epoch) != (guard & 1))
            met |= fires & (stamp > epoch)
            if word & LATER:
                if fires:
                    _push(memory, head, epoch)
            else:
                memory[head] = stamp ^ (stamp ^ epoch) * fires
                memory[uint32(end)] = head
                end += fires & (word & SINK == 0)
        if met:
            return 0
    return end


@_helper
def _backward(memory: Any, first: int, last: int, epoch: int) -> int:
    """Want the triggers of the wanted atoms. Returns the queue's new end, or 0 if one of them is true."""
    end = last
    for slot in range(first, last):
        atom, met = memory[uint32(slot)], False
        rule, stop = memory[uint32(atom + BACKWARD)], memory[uint32(atom + RECORD + FORWARD)]
        while rule < stop:
            word, guard = memory[uint32(rule)], memory[uint32(rule + 1)]
            rule += 2
            trigger = uint32(word & -RECORD)
            stamp = memory[trigger]
            fires = (stamp <= epoch) & ((memory[uint32(guard & ~1)] == epoch) != (guard & 1))
            met |= fires & (stamp == epoch)
            memory[trigger] = stamp ^ (stamp ^ (epoch + 1)) * fires
            memory[uint32(end)] = trigger
            end += fires & (word & SINK == 0)
        if met:
            return 0
    return end


@_helper
def _settle(memory: Any, epoch: int, wanted_end: int) -> int:
    wanted = int64(memory[WANTED_QUEUE])
    for slot in range(wanted, wanted_end):
        atom = memory[uint32(slot)]
        if memory[atom] == epoch:
            return CONNECTED
        memory[atom] = epoch + 1
    both_ends = memory[LINEAR] != 0 and wanted < wanted_end
    for queue in range(memory[QUEUES], memory[LAST_LEVEL] + 1, 2):
        done, end = int64(memory[uint32(queue + 1)]), int64(memory[uint32(queue)])
        while done < end:
            if both_ends and queue == memory[LAST_LEVEL] and wanted_end - wanted < end - done:
                if wanted == wanted_end:
                    return SEPARATED
                wanted, wanted_end = wanted_end, _backward(memory, wanted, wanted_end, epoch)
                if not wanted_end:
                    return CONNECTED
            else:
                done, end = end, _forward(memory, done, end, epoch)
                if not end:
                    return CONNECTED
    return SEPARATED


@numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore[untyped-decorator]
def _answer(memory: Any, codes: bytes, position: int) -> tuple[int, int]:
    """Answer the question that starts at `position`; also returns where the next one starts."""
    epoch = _begin(memory)
    wanted_end = int64(memory[WANTED_QUEUE])
    role, advancing, valid = 0, True, True
    while position < len(codes):
        code = codes[uint32(position)] | codes[uint32(position + 1)] << 8 | codes[uint32(position + 2)] << 16
        position += CODE_BYTES
        if code == END:
            break
        if code >= ROLE_MARK:
            role, advancing = code - ROLE_MARK, False
            continue
        node = memory[NODES] + code * NODE_SIZE
        if memory[uint32(node + SEEN)] == epoch or (memory[uint32(node + SELECTED)] and role != _GIVEN):
            valid = False
        else:
            memory[uint32(node + SEEN)] = epoch
            if memory[uint32(node + role)] != ATOMS:
                _push(memory, memory[uint32(node + role)], epoch)
            if role == _TARGET:
                memory[uint32(wanted_end)] = memory[uint32(node + OUTPUT)]
                wanted_end += 1
        if advancing and role < _GIVEN:
            role += 1
    return _settle(memory, epoch, wanted_end) if valid else INVALID, position


@_compiled(_MEMORY, _BYTES)
def answer(array: Array, codes: bytes) -> int:
    verdict: int = _answer(_pointer(array), codes, int64(0))[0]
    return verdict


@_compiled(_MEMORY, _BYTES, _FLAGS)
def answer_many(array: Array, codes: bytes, verdicts: Array) -> int:
    """Fill in a verdict for each question; returns how many are invalid."""
    position, invalid = int64(0), 0
    for question in range(len(verdicts)):
        verdict, position = _answer(_pointer(array), codes, position)
        verdicts[question] = verdict
        invalid += verdict == INVALID
    return invalid


@_compiled(_MEMORY, _BYTES, _FLAGS)
def sweep(array: Array, codes: bytes, connected: Array) -> int:
    """Flag every connected node, for a question without targets."""
    memory = _pointer(array)
    verdict: int = _answer(memory, codes, int64(0))[0]
    for node in range(len(connected)):
        connected[node] = memory[memory[uint32(memory[NODES] + node * NODE_SIZE + OUTPUT)]] == memory[EPOCH]
    return verdict
