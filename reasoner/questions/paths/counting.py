"""Counts paths in the table that the rules derived."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from reasoner import limits
from reasoner.errors import LimitError
from reasoner.job import current_job
from reasoner.questions.paths.biconnected import SimplePaths
from reasoner.questions.paths.table import Step, StepTable, Wanted

_STEPS_BETWEEN_CHECKS = 2**12


def count_paths(table: StepTable, wanted: Wanted) -> int:
    onward = _steps_that_lead_on(table, wanted)
    if wanted.causal:
        try:
            return _count_along_arrows(table, onward)
        except CycleError:
            pass
    return _count_one_by_one(table, wanted, onward)


def _steps_that_lead_on(table: StepTable, wanted: Wanted) -> dict[Step | None, list[Step]]:
    """For each step that a path may take, the steps that may follow it; for None, the first steps."""
    simple, sources = SimplePaths(table.graph, table.query), set(table.query.sources)

    def useful(steps: list[Step]) -> list[Step]:
        return [
            step
            for step in steps
            if step.end not in sources
            and (step.arrow == "->" or not wanted.causal)
            and simple.leads_on(step.start, step.end)
            and (step.end not in table.targets or not wanted.only_open or table.may_end_with(step))
        ]

    onward: dict[Step | None, list[Step]] = {None: useful(table.first_steps(wanted.only_open))}
    # Steps that enter a node by the same mark share one list, or a hub would cost the square of its edges.
    by_arrival: dict[object, list[Step]] = {}
    pending = list(onward[None])
    for step in pending:
        arrival = (step.end, step.end_mark)
        if arrival not in by_arrival:
            by_arrival[arrival] = [] if step.end in table.targets else useful(table.steps_after(step, wanted.only_open))
            pending += by_arrival[arrival]
        onward[step] = by_arrival[arrival]
    return onward


def _count_along_arrows(table: StepTable, onward: dict[Step | None, list[Step]]) -> int:
    """Without a cycle, no route along arrows meets a node twice, so their numbers simply add up."""
    counts: dict[Step | None, int] = {}
    for step in TopologicalSorter(onward).static_order():
        counts[step] = 1 if step and step.end in table.targets else sum(map(counts.__getitem__, onward[step]))
    return counts[None]


def _count_one_by_one(table: StepTable, wanted: Wanted, onward: dict[Step | None, list[Step]]) -> int:
    """By depth-first search. No quick way to count simple paths is known."""
    job, found, tried = current_job(), 0, 0
    visited: set[int] = set()
    # Each node of the path so far, the steps still to try from it, and whether the path to it is causal.
    stack: list[tuple[int, Iterator[Step], bool]] = [(-1, iter(onward[None]), True)]
    while stack:
        node, steps, was_causal = stack[-1]
        step = next(steps, None)
        if step is None:
            visited.discard(node)
            stack.pop()
        elif step.end not in visited:
            tried += 1
            if tried % _STEPS_BETWEEN_CHECKS == 0:
                job.check()
            if tried > limits.PATH_COUNTING_STEPS:
                cause = f"these paths are too many to count: the search passed {limits.PATH_COUNTING_STEPS:,} steps"
                raise LimitError(cause, "Count only 'paths causal' or 'paths open', or list the shortest.")
            is_causal = was_causal and step.arrow == "->"
            if step.end in table.targets:
                found += wanted.causal in (None, is_causal)
            else:
                visited.add(step.end)
                stack.append((step.end, iter(onward[step]), is_causal))
    return found
