"""Passes a pattern's messages over a graph. Python runs this file as it is, and numba compiles it for long jobs.

`tables` is the rules, from `tables.py`. `memory` is the graph and the state of each node; calls on one memory must not
overlap. The *log* lists the nodes whose state a question has changed: it is the queue of the search, and the list of
what to undo afterwards.

Where the last level is linear it is a search in a graph, and runs from both ends: forwards from the messages that are
sent, and backwards from those that would connect a target, which are *wanted*.

Once compiled, the time goes in mispredicted branches, so the inner loops always write, and move on by 0 or 1.
"""

from collections.abc import Sequence
from typing import Any

from reasoner.engine.loop import CONNECTED, INVALID, SEPARATED, WORD_BYTES, words

# The layout is in this file because numba freezes it into a cache that only a change to this file renews.

# A state is the low half of a word, and its wanted messages are the high half. The first bits are the inputs.
STATE_BITS = 16
STATE_MASK = (1 << STATE_BITS) - 1
SOURCE, TARGET, GIVEN, SOFT = 1, 2, 4, 8

# The tables' header. A level is the mask of its messages, with a flag. ROWS holds an offset.
ARC_KINDS, BITS, LINEAR, LEVEL_COUNT, STATIC_LEVELS, ROWS, LEVELS = range(7)
RECURSIVE = 1 << STATE_BITS
# For each kind of arc: whether it follows an arrow, and the messages that may come back along it.
ARC_KINDS_AT, ARC_KIND_SIZE = LEVELS + STATE_BITS, 2
IS_ARROW, BRINGS = 0, 1
# A state's row: whether it is connected; the messages that would connect it; what it sends along each kind of arc;
# and, for each kind of arc that leads to it, what it must receive to send a wanted message back.
IS_CONNECTED, CONNECTED_BY, SENDS = 0, 1, 2

# The memory's header, all offsets but the first. The log starts with the nodes that send even without a question.
NODE_COUNT, LOG, RESTLESS_END, LOG_END, WANTED_LOG, WANTED_END, NODES = range(7)
# A node is the offset of its record: its state, its state between questions, and where its arcs of each kind start.
# One more word says where they end. An arc is the node that it leads to.
AT_REST, ARCS = 1, 2

Words = Any


def record_size(tables: Words) -> int:
    size: int = ARCS + tables[ARC_KINDS] + 1
    return size


def memory_size(tables: Words, nodes: int, pairs: int) -> int:
    """A node joins a log once for each bit that it gains. Each log has a word to spare, for a write not kept."""
    size: int = NODES + nodes * record_size(tables) + 2 * pairs + 2 * (nodes * (tables[BITS] + 1) + 1)
    return size


def row_of(tables: Words, state: int) -> int:
    row: int = tables[ROWS] + (state & STATE_MASK) * (SENDS + 2 * tables[ARC_KINDS])
    return row


def _forward(memory: Words, tables: Words, first: int, last: int, level: int) -> int:
    """Send the level's messages from part of the log. Returns the log's new end, negated if a wanted one arrived."""
    end, met = last, 0
    kinds, rows = tables[ARC_KINDS], tables[ROWS] + SENDS
    for slot in range(first, last):
        node = memory[slot]
        row = rows + (memory[node] & STATE_MASK) * (SENDS + 2 * kinds)
        for kind in range(kinds):
            messages = tables[row + kind] & level
            if messages:
                for arc in range(memory[node + ARCS + kind], memory[node + ARCS + kind + 1]):
                    other = memory[arc]
                    state = memory[other]
                    memory[other] = state | messages
                    memory[end] = other
                    end += state & messages != messages
                    met |= state >> STATE_BITS & messages
        if met:
            return -end
    return end


def _backward(memory: Words, tables: Words, first: int, last: int, level: int) -> int:
    """Want what would bring wanted messages. Returns the wanted log's new end, negated if a node already has that."""
    end, met = last, 0
    kinds, rows = tables[ARC_KINDS], tables[ROWS] + SENDS + tables[ARC_KINDS]
    for slot in range(first, last):
        node = memory[slot]
        wanted = memory[node] >> STATE_BITS & STATE_MASK
        for kind in range(kinds):
            if wanted & tables[ARC_KINDS_AT + kind * ARC_KIND_SIZE + BRINGS]:
                for arc in range(memory[node + ARCS + kind], memory[node + ARCS + kind + 1]):
                    other = memory[arc]
                    state = memory[other]
                    causes = tables[rows + (state & STATE_MASK & ~level | wanted) * (SENDS + 2 * kinds) + kind]
                    memory[other] = state | causes << STATE_BITS
                    memory[end] = other
                    end += state >> STATE_BITS & causes != causes
                    met |= state & causes
        if met:
            return -end
    return end


def _settle(memory: Words, tables: Words, end: int, first_level: int, last_level: int) -> int:
    """Pass each level's messages on until none is new, starting from the log. Returns the log's new end."""
    for number in range(first_level, last_level):
        level = tables[LEVELS + number]
        done, end = end, _forward(memory, tables, memory[LOG], end, level)
        while done < end and level & RECURSIVE:
            done, end = end, _forward(memory, tables, done, end, level)
    return end


def _add_arcs(memory: Words, tables: Words, ends: Words, kind_numbers: Words, pairs: int, has_kinds: bool) -> int:
    """Sort the arcs by their start and kind, by counting. Returns the offset after them."""
    size = record_size(tables)
    for pair in range(pairs):
        kind = 2 * kind_numbers[pair] if has_kinds else 0
        memory[NODES + ends[2 * pair] * size + ARCS + kind] += 1
        memory[NODES + ends[2 * pair + 1] * size + ARCS + kind + 1] += 1
    end: int = NODES + memory[NODE_COUNT] * size
    for node in range(NODES, end, size):
        for start in range(node + ARCS, node + size):
            end += memory[start]
            memory[start] = end
    for pair in range(pairs):
        kind = 2 * kind_numbers[pair] if has_kinds else 0
        first, second = NODES + ends[2 * pair] * size, NODES + ends[2 * pair + 1] * size
        start = first + ARCS + kind
        memory[start] -= 1
        memory[memory[start]] = second
        start = second + ARCS + kind + 1
        memory[start] -= 1
        memory[memory[start]] = first
    return end


def _is_acyclic(memory: Words, tables: Words) -> bool:
    """Take away each node once its parents are gone (Kahn's method). The counts borrow the word AT_REST."""
    size, kinds = record_size(tables), tables[ARC_KINDS]
    done = end = memory[LOG]
    for node in range(NODES, NODES + memory[NODE_COUNT] * size, size):
        parents = 0
        for kind in range(kinds):
            if tables[ARC_KINDS_AT + (kind ^ 1) * ARC_KIND_SIZE + IS_ARROW]:
                parents += memory[node + ARCS + kind + 1] - memory[node + ARCS + kind]
        memory[node + AT_REST] = parents
        memory[end] = node
        end += parents == 0
    while done < end:
        node = memory[done]
        done += 1
        for kind in range(kinds):
            if tables[ARC_KINDS_AT + kind * ARC_KIND_SIZE + IS_ARROW]:
                for arc in range(memory[node + ARCS + kind], memory[node + ARCS + kind + 1]):
                    child = memory[arc]
                    memory[child + AT_REST] -= 1
                    memory[end] = child
                    end += memory[child + AT_REST] == 0
    return bool(end - memory[LOG] == memory[NODE_COUNT])


def lay_out(memory_array: Words, table_array: Words, ends: bytes, kind_numbers: bytes) -> int:
    """Fill in a memory of zeros that has only its NODE_COUNT and its attributes. Returns 1 if there is no cycle."""
    memory, tables = words(memory_array), words(table_array)
    nodes, size = memory[NODE_COUNT], record_size(tables)
    pairs = len(ends) // (2 * WORD_BYTES)
    log = memory[LOG] = _add_arcs(memory, tables, words(ends), words(kind_numbers), pairs, len(kind_numbers) > 0)
    memory[WANTED_LOG] = memory[WANTED_END] = log + nodes * (tables[BITS] + 1) + 1
    is_acyclic = _is_acyclic(memory, tables)
    for number in range(nodes):
        memory[log + number] = NODES + number * size
    _settle(memory, tables, log + nodes, 0, tables[STATIC_LEVELS])
    later = 0
    for number in range(tables[STATIC_LEVELS], tables[LEVEL_COUNT]):
        later |= tables[LEVELS + number]
    end = log
    for node in range(NODES, NODES + nodes * size, size):
        state = memory[node + AT_REST] = memory[node]
        row, sent = row_of(tables, state) + SENDS, 0
        for kind in range(tables[ARC_KINDS]):
            sent |= tables[row + kind]
        memory[end] = node
        end += sent & later != 0
    memory[RESTLESS_END] = memory[LOG_END] = end
    return int(is_acyclic)


def _begin(memory: Words, tables: Words) -> int:
    """Undo the last question. Returns the log's end."""
    if memory[LOG_END]:
        for slot in range(memory[RESTLESS_END], memory[LOG_END]):
            memory[memory[slot]] = memory[memory[slot] + AT_REST]
        for slot in range(memory[WANTED_LOG], memory[WANTED_END]):
            memory[memory[slot]] = memory[memory[slot] + AT_REST]
    else:  # Ctrl-C stopped it before it could say where the log ends.
        size = record_size(tables)
        for node in range(NODES, NODES + memory[NODE_COUNT] * size, size):
            memory[node] = memory[node + AT_REST]
    memory[LOG_END], memory[WANTED_END] = 0, memory[WANTED_LOG]
    end: int = memory[RESTLESS_END]
    return end


def _add(memory: Words, tables: Words, end: int, number: int, role: int) -> int:
    """Give a node a part in the question. Returns the log's new end."""
    node = NODES + number * record_size(tables)
    memory[end] = node
    is_new: bool = memory[node] & role == 0
    memory[node] |= role
    return end + is_new


def _verdict(memory: Words, tables: Words, end: int, targets: Words, first: int, last: int) -> int:
    """Settle the question, but only as far as it takes to know whether one of `targets[first:last]` is connected."""
    size, levels = record_size(tables), tables[LEVEL_COUNT] - tables[LINEAR]
    end = _settle(memory, tables, end, tables[STATIC_LEVELS], levels)
    verdict, wanted_end = SEPARATED, memory[WANTED_LOG]
    for index in range(first, last):
        node = NODES + targets[index] * size
        row = row_of(tables, memory[node])
        if tables[row + IS_CONNECTED]:
            verdict = CONNECTED
        wanted = tables[row + CONNECTED_BY] << STATE_BITS
        memory[wanted_end] = node
        wanted_end += memory[node] & wanted != wanted
        memory[node] |= wanted
    if tables[LINEAR] and verdict == SEPARATED:
        level = tables[LEVELS + levels] & STATE_MASK
        # Every message that needs no other is sent first. After that, either search may be the one to run out.
        done, end, wanted_done = end, _forward(memory, tables, memory[LOG], end, level), memory[WANTED_LOG]
        while done < end and wanted_done < wanted_end:
            if wanted_end - wanted_done < end - done:
                wanted_done, wanted_end = wanted_end, _backward(memory, tables, wanted_done, wanted_end, level)
            else:
                done, end = end, _forward(memory, tables, done, end, level)
        if end < 0 or wanted_end < 0:
            verdict = CONNECTED
    memory[WANTED_END], memory[LOG_END] = abs(wanted_end), abs(end)
    return verdict


def _answer(memory: Words, tables: Words, nodes: Words, source: int, target: int, first: int, last: int) -> int:
    """The verdict for the source and the target at these indices of `nodes`, given `nodes[first:last]`."""
    end = _begin(memory, tables)
    for index in range(first, last):
        end = _add(memory, tables, end, nodes[index], GIVEN)
    size = record_size(tables)
    is_given = (memory[NODES + nodes[source] * size] | memory[NODES + nodes[target] * size]) & GIVEN
    if is_given or nodes[source] == nodes[target]:
        memory[LOG_END] = end
        return INVALID
    end = _add(memory, tables, end, nodes[source], SOURCE)
    end = _add(memory, tables, end, nodes[target], TARGET)
    return _verdict(memory, tables, end, nodes, target, target + 1)


def answer(memory: Words, tables: Words, nodes: bytes) -> int:
    return _answer(words(memory), words(tables), words(nodes), 0, 1, 2, len(nodes) // WORD_BYTES)


def answer_many(memory_array: Words, table_array: Words, nodes: bytes, sizes: bytes, verdicts: bytearray) -> int:
    memory, tables, numbers, given_sizes = words(memory_array), words(table_array), words(nodes), words(sizes)
    count, invalid = len(verdicts), 0
    last = 2 * count
    for question in range(count):
        first, last = last, last + given_sizes[question]
        verdict = _answer(memory, tables, numbers, question, count + question, first, last)
        verdicts[question] = verdict
        invalid += verdict == INVALID
    return invalid


def _add_parts(memory: Words, tables: Words, parts: bytes) -> int:
    end, numbers = _begin(memory, tables), words(parts)
    start, role = 0, 1
    while start < len(parts) // WORD_BYTES:
        for index in range(start + 1, start + 1 + numbers[start]):
            end = _add(memory, tables, end, numbers[index], role)
        start, role = start + 1 + numbers[start], 2 * role
    return end


def answer_parts(memory_array: Words, table_array: Words, parts: bytes) -> int:
    memory, tables, numbers = words(memory_array), words(table_array), words(parts)
    targets = numbers[0] + 2
    return _verdict(memory, tables, _add_parts(memory, tables, parts), numbers, targets, targets + numbers[targets - 1])


def _settle_parts(memory: Words, tables: Words, parts: bytes) -> None:
    end = _add_parts(memory, tables, parts)
    memory[LOG_END] = _settle(memory, tables, end, tables[STATIC_LEVELS], tables[LEVEL_COUNT])


def sweep(memory_array: Words, table_array: Words, parts: bytes, connected: Words) -> int:
    memory, tables = words(memory_array), words(table_array)
    _settle_parts(memory, tables, parts)
    size, count = record_size(tables), 0
    for number in range(memory[NODE_COUNT]):
        connected[count] = number
        count += tables[row_of(tables, memory[NODES + number * size]) + IS_CONNECTED]
    return count


def copy_states(memory_array: Words, table_array: Words, parts: bytes, states: Words) -> int:
    """Settle a question, and copy out the state of each node."""
    memory, tables = words(memory_array), words(table_array)
    _settle_parts(memory, tables, parts)
    size = record_size(tables)
    for number in range(memory[NODE_COUNT]):
        states[number] = memory[NODES + number * size]
    return 0


def neighbours(memory: Words, tables: Words, number: int, kind: int) -> Sequence[int]:
    """The nodes that the arcs of one kind lead to. Only Python calls this."""
    size = record_size(tables)
    start = NODES + number * size + ARCS + kind
    return [(other - NODES) // size for other in memory[memory[start] : memory[start + 1]]]
