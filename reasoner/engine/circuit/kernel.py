"""The compiled loop that runs a circuit. Importing this loads numba, so a short job never does.

All state is in one array, laid out by `layout.py`. A call takes its whole question as an argument, and
calls on one array must not overlap. An atom is true when its stamp equals the question's epoch, so
nothing is reset between questions.

Where the last level is linear it is a search in a graph, and runs from both ends: forwards from what is
true, and backwards from the targets' atoms, which are stamped as wanted.

The time goes in mispredicted branches, so the inner loops always write, and move on by 0 or 1.
"""

from typing import Any

from numba import int64

from reasoner.engine.compilation import BYTE_ARRAY, BYTES, WORDS, compiled, inline
from reasoner.engine.loop import CONNECTED, INVALID, SEPARATED, WORD_BYTES, words

# The layout is in this file because numba freezes it into a cache that only a change to this file renews.


# The header. NODES, QUEUES and WANTED_QUEUE hold offsets; LAST_LEVEL holds that of the last queue.
EPOCH, LINEAR, NODE_COUNT, NODES, QUEUES, LAST_LEVEL, WANTED_QUEUE = range(7)

# An atom is the offset of its record: its stamp, its level's queue, and where its two lists of rules start.
# A guard is an atom, plus one if negated. A queue is two words: its end and its start.
ATOMS, RECORD = 8, 4
LEVEL, FORWARD, BACKWARD = 1, 2, 3
# A rule is two words: the atom that it leads to, with these flags, and its guard.
LATER, SINK = 1, 2  # That atom is of a later level; it leads nowhere in turn, so it need not be queued.

# A node's record starts with its atom for each role. EVIDENCE is the last epoch in which it was given.
NODE_SIZE = 7
SOURCE, TARGET, GIVEN, SOFT, OUTPUT, EVIDENCE, SELECTED = range(NODE_SIZE)


@inline
def _push(memory: Any, atom: int, epoch: int) -> None:
    memory[atom] = epoch
    queue = memory[atom + LEVEL]
    memory[memory[queue]] = atom
    memory[queue] += 1


@inline
def _begin(memory: Any) -> Any:
    if memory[EPOCH] > 2**31 - 8:
        memory[EPOCH] = 0
        for atom in range(ATOMS, memory[NODES], RECORD):
            memory[atom] = 0
        for node in range(memory[NODE_COUNT]):
            memory[memory[NODES] + node * NODE_SIZE + EVIDENCE] = 0
    memory[EPOCH] += 2
    for queue in range(memory[QUEUES], memory[LAST_LEVEL] + 1, 2):
        memory[queue] = memory[queue + 1]
    _push(memory, ATOMS + RECORD, memory[EPOCH])
    return memory[EPOCH]


@inline
def _forward(memory: Any, first: int, last: int, epoch: int) -> int:
    """Fire the rules of the queued atoms. Returns the queue's new end, or 0 if a wanted atom is derived."""
    end = last
    for slot in range(first, last):
        atom, met = memory[slot], False
        rule, stop = memory[atom + FORWARD], memory[atom + BACKWARD]
        while rule < stop:
            word, guard = memory[rule], memory[rule + 1]
            rule += 2
            head = word & -RECORD
            stamp = memory[head]
            fires = (stamp != epoch) & ((memory[guard & ~1] == epoch) != (guard & 1))
            met |= fires & (stamp > epoch)
            if word & LATER:
                if fires:
                    _push(memory, head, epoch)
            else:
                memory[head] = stamp ^ (stamp ^ epoch) * fires
                memory[end] = head
                end += fires & (word & SINK == 0)
        if met:
            return 0
    return end


@inline
def _backward(memory: Any, first: int, last: int, epoch: int) -> int:
    """Want the triggers of the wanted atoms. Returns the queue's new end, or 0 if one of them is true."""
    end = last
    for slot in range(first, last):
        atom, met = memory[slot], False
        rule, stop = memory[atom + BACKWARD], memory[atom + RECORD + FORWARD]
        while rule < stop:
            word, guard = memory[rule], memory[rule + 1]
            rule += 2
            trigger = word & -RECORD
            stamp = memory[trigger]
            fires = (stamp <= epoch) & ((memory[guard & ~1] == epoch) != (guard & 1))
            met |= fires & (stamp == epoch)
            memory[trigger] = stamp ^ (stamp ^ (epoch + 1)) * fires
            memory[end] = trigger
            end += fires & (word & SINK == 0)
        if met:
            return 0
    return end


@inline
def _settle(memory: Any, epoch: int, wanted_end: int) -> int:
    wanted = int64(memory[WANTED_QUEUE])
    for slot in range(wanted, wanted_end):
        atom = memory[slot]
        if memory[atom] == epoch:
            return CONNECTED
        memory[atom] = epoch + 1
    both_ends = memory[LINEAR] != 0 and wanted < wanted_end
    for queue in range(memory[QUEUES], memory[LAST_LEVEL] + 1, 2):
        done, end = int64(memory[queue + 1]), int64(memory[queue])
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


@inline
def _add(memory: Any, number: int, role: int, epoch: int) -> int:
    """Give a node a part in the question. Returns its record."""
    node: int = memory[NODES] + number * NODE_SIZE
    atom = memory[node + role]
    if atom != ATOMS and memory[atom] != epoch:
        _push(memory, atom, epoch)
    return node


@inline
def _answer(memory: Any, nodes: Any, source: int, target: int, first: int, last: int) -> int:
    """The verdict for the source and the target at these indices of `nodes`, given `nodes[first:last]`."""
    epoch = _begin(memory)
    for index in range(first, last):
        memory[_add(memory, nodes[index], GIVEN, epoch) + EVIDENCE] = epoch
    start, end = _add(memory, nodes[source], SOURCE, epoch), _add(memory, nodes[target], TARGET, epoch)
    is_given = memory[start + EVIDENCE] == epoch or memory[end + EVIDENCE] == epoch
    if is_given or memory[start + SELECTED] or memory[end + SELECTED] or start == end:
        return INVALID
    memory[memory[WANTED_QUEUE]] = memory[end + OUTPUT]
    return _settle(memory, epoch, memory[WANTED_QUEUE] + 1)


@inline
def _add_parts(memory: Any, parts: Any) -> Any:
    """Returns the epoch."""
    epoch, start = _begin(memory), 0
    for role in range(SOFT + 1):
        for index in range(start + 1, start + 1 + parts[start]):
            _add(memory, parts[index], role, epoch)
        start += 1 + parts[start]
    return epoch


@compiled(WORDS, BYTES)
def answer(array: Any, nodes: bytes) -> int:
    return _answer(words(array), words(nodes), 0, 1, 2, len(nodes) // WORD_BYTES)


@compiled(WORDS, BYTES, BYTES, BYTE_ARRAY)
def answer_many(array: Any, nodes: bytes, sizes: bytes, verdicts: bytearray) -> int:
    count, invalid = len(verdicts), 0
    last = 2 * count
    for question in range(count):
        first, last = last, last + words(sizes)[question]
        verdict = _answer(words(array), words(nodes), question, count + question, first, last)
        verdicts[question] = verdict
        invalid += verdict == INVALID
    return invalid


@compiled(WORDS, BYTES)
def answer_parts(array: Any, parts: bytes) -> int:
    memory, numbers = words(array), words(parts)
    epoch, targets, wanted = _add_parts(memory, numbers), numbers[0] + 2, memory[WANTED_QUEUE]
    for index in range(numbers[targets - 1]):
        memory[wanted + index] = memory[memory[NODES] + numbers[targets + index] * NODE_SIZE + OUTPUT]
    return _settle(memory, epoch, wanted + numbers[targets - 1])


@compiled(WORDS, BYTES, WORDS)
def sweep(array: Any, parts: bytes, connected: Any) -> int:
    memory, count = words(array), 0
    epoch = _add_parts(memory, words(parts))
    _settle(memory, epoch, int64(memory[WANTED_QUEUE]))
    for node in range(memory[NODE_COUNT]):
        connected[count] = node
        count += memory[memory[memory[NODES] + node * NODE_SIZE + OUTPUT]] == epoch
    return count
