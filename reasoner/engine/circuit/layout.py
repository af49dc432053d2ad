"""Many questions on one graph: lays a circuit out for the compiled loop, and spells questions to it."""

import sysconfig
import threading
from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.engine.circuit import kernel
from reasoner.engine.circuit.compiler import Circuit
from reasoner.engine.circuit.kernel import ATOMS, RECORD
from reasoner.graph.graph import Graph, Query
from reasoner.graph.labels import NOTHING

_END = object()
_FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))


def _code(number: int) -> bytes:
    return number.to_bytes(kernel.CODE_BYTES, "little")


_ROLE_MARKS = [_code(kernel.ROLE_MARK + role) for role in range(len(QUESTION_PARTS))]


def _one_at_a_time(function: Callable[..., int], lock: threading.Lock) -> Callable[..., int]:
    """Every call works in the same array. Where there is a GIL it keeps calls apart; elsewhere a lock must."""
    if not _FREE_THREADED:
        return function

    def locked(*arguments: Any) -> int:
        with lock:
            return function(*arguments)

    return locked


class Loop:
    def __init__(self, graph: Graph, circuit: Circuit) -> None:
        self.memory = _lay_out(graph, circuit)
        lock = threading.Lock()
        self.answer = _one_at_a_time(kernel.answer, lock)
        self._answer_many = _one_at_a_time(kernel.answer_many, lock)
        self._sweep = _one_at_a_time(kernel.sweep, lock)
        self.verdicts = {kernel.CONNECTED: False, kernel.SEPARATED: True}
        self._codes = list(map(_code, range(len(graph.labels))))
        self.codes: dict[Hashable, bytes] = dict(zip(graph.labels, self._codes, strict=True))
        self.codes[_END] = _code(kernel.END)
        # The types that, as an argument, can only be a collection of nodes.
        self.collections = frozenset(
            [
                list,
                type(NOTHING),
                set,
                *(kind for kind in (tuple, frozenset) if not any(isinstance(label, kind) for label in graph.labels)),
            ]
        )

    def _spell(self, query: Query) -> bytes:
        codes = self._codes
        return b"".join(
            [
                mark + b"".join([codes[node] for node in part])
                for mark, part in zip(_ROLE_MARKS, query, strict=True)
                if part
            ]
        )

    def separated(self, query: Query) -> bool:
        return self.answer(self.memory, self._spell(query)) == kernel.SEPARATED

    def connected(self, query: Query) -> list[int]:
        flags = np.empty(len(self._codes), np.uint8)
        self._sweep(self.memory, self._spell(query), flags)
        nodes: list[int] = flags.nonzero()[0].tolist()
        return nodes

    def separated_by_label(self, triples: Sequence[Any]) -> list[bool] | None:
        """The answers, if every triple is two labels and a collection of others; otherwise None."""
        labels: list[Hashable] = []
        collections = self.collections
        try:
            for x, y, given in triples:
                if type(given) not in collections:
                    return None
                labels.append(x)
                labels.append(y)
                labels += given
                labels.append(_END)
            spelled = b"".join(itemgetter(*labels)(self.codes))
        except (KeyError, TypeError, ValueError):
            return None
        verdicts = np.empty(len(triples), np.uint8)
        if self._answer_many(self.memory, spelled, verdicts):
            return None
        answers: list[bool] = verdicts.view(np.bool_).tolist()
        return answers


def _lay_out(graph: Graph, circuit: Circuit) -> kernel.Array:
    levels = np.array(circuit.levels)
    atom_count, node_count, last_level = len(levels), len(graph.labels), int(levels.max())
    heads, guards = np.fromiter(chain.from_iterable(circuit.watches), np.int64).reshape(-1, 2).T
    triggers = np.repeat(np.arange(atom_count), [len(watch) // 2 for watch in circuit.watches])
    backward = levels[triggers] == last_level if circuit.linear else np.zeros(len(triggers), bool)
    # Each atom has two lists: the rules that it triggers, then those that derive it.
    lists = np.concatenate([2 * triggers, 2 * heads[backward] + 1])
    sizes = np.bincount(lists, minlength=2 * atom_count + 2)
    onward = np.concatenate([2 * heads, 2 * triggers[backward] + 1])
    others = onward // 2 * RECORD + ATOMS + kernel.SINK * (sizes[onward] == 0)
    others[: len(heads)] += kernel.LATER * (levels[heads] > levels[triggers])
    guards = np.concatenate([guards, guards[backward]])
    rules = np.column_stack([others, abs(guards) * RECORD + ATOMS + (guards < 0)])[lists.argsort(kind="stable")]

    nodes_at = ATOMS + (atom_count + 1) * RECORD
    queues_at = nodes_at + node_count * kernel.NODE_SIZE
    rules_at = queues_at + 2 * (last_level + 1)
    slots_at = rules_at + rules.size
    # Each queue has a slot to spare, because the loop writes before it knows whether to.
    wanted_at = slots_at + atom_count + last_level + 1
    memory = np.zeros(wanted_at + atom_count + node_count + 1, np.uint32)
    memory[kernel.LINEAR], memory[kernel.NODE_COUNT] = circuit.linear, node_count
    memory[kernel.NODES], memory[kernel.WANTED_QUEUE] = nodes_at, wanted_at
    memory[kernel.QUEUES], memory[kernel.LAST_LEVEL] = queues_at, queues_at + 2 * last_level

    atoms = memory[ATOMS:nodes_at].reshape(-1, RECORD)
    atoms[:-1, kernel.LEVEL] = queues_at + 2 * levels
    atoms[:, kernel.FORWARD :] = (rules_at + 2 * _starts(sizes)).reshape(-1, 2)
    nodes = memory[nodes_at:queues_at].reshape(-1, kernel.NODE_SIZE)
    columns = [*(circuit.inputs[role] for role in QUESTION_PARTS), circuit.connected]
    nodes[:, : kernel.OUTPUT + 1] = np.array(columns).T * RECORD + ATOMS
    nodes[list(graph.selected), kernel.SELECTED] = 1
    memory[queues_at + 1 : rules_at : 2] = slots_at + _starts(np.bincount(levels) + 1)
    memory[rules_at:slots_at] = rules.ravel()
    return memory


def _starts(sizes: kernel.Array) -> kernel.Array:
    starts: kernel.Array = sizes.cumsum() - sizes
    return starts
