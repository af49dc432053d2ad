"""Lays a circuit out for its kernel."""

from array import array
from itertools import chain
from typing import Any

import numpy as np

from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.engine.circuit import kernel
from reasoner.engine.circuit.compiler import Circuit
from reasoner.engine.circuit.kernel import ATOMS, RECORD
from reasoner.engine.loop import Loop, guarded
from reasoner.graph.graph import Graph

_Array = np.ndarray[Any, Any]


def circuit_loop(graph: Graph, circuit: Circuit) -> Loop:
    return Loop(graph, guarded(kernel), array("i", _lay_out(graph, circuit).tobytes()))


def _lay_out(graph: Graph, circuit: Circuit) -> _Array:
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
    memory = np.zeros(wanted_at + atom_count + node_count + 1, np.int32)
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


def _starts(sizes: _Array) -> _Array:
    starts: _Array = sizes.cumsum() - sizes
    return starts
