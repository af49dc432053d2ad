"""The steps and passages that the rules derived for one question, and routes through them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from reasoner.criteria.files import SHIPPED, read_with_includes
from reasoner.criteria.rules import Rules, task
from reasoner.criteria.syntax import rewrite
from reasoner.engine.asp.facts import Compound, Term, Text
from reasoner.engine.atoms import Row
from reasoner.engine.engine import Engine
from reasoner.graph.graph import ARROWS, Query
from reasoner.questions.paths.path import Junction, Path
from reasoner.questions.paths.shortest import ShortestPaths

_TRAIL_PREDICATES = {("connected", 1), ("enters", 2), ("leaves", 2), ("junction", 3), ("end", 2)}
_READ_BY_TASK = (
    ("connected", 1),
    ("step", 4),
    ("passes", 3),
    ("cannot_start", 2),
    ("cannot_end", 2),
    ("remark", 2),
    ("remark", 4),
    ("junction", 3),
    ("collider", 3),
    ("ancestor_of_evidence", 1),
)
_CONNECTIONS_BY_ARROWHEADS = ("diverging", "serial", "converging")


@lru_cache(maxsize=64)
def follows_trails(rules: Rules) -> bool:
    """Whether the rules connect exactly what the trails of parts/trails.lp reach."""
    defining = {statement.text for statement in rules.statements if statement.heads & _TRAIL_PREDICATES}
    return rules.stratified and defining == _trail_rules()


@cache
def _trail_rules() -> set[str]:
    return {statement.text for statement in rewrite(read_with_includes(SHIPPED / "parts" / "trails.lp")).statements}


def drawn(mark: Term) -> str:
    """The mark as the graph has it: a criterion may tell kinds of tail apart."""
    return mark.name if isinstance(mark, Compound) else str(mark)


class Step(NamedTuple):
    """One way to walk along an edge, as the rules' step/4 gives it."""

    start: int
    start_mark: Term
    end_mark: Term
    end: int

    @property
    def arrow(self) -> str:
        return _arrow(self.start_mark, self.end_mark)


@lru_cache(maxsize=1024)
def _arrow(start_mark: Term, end_mark: Term) -> str:
    return ARROWS.get((drawn(start_mark), drawn(end_mark)), "--")


class Wanted(NamedTuple):
    """Which paths: only the open ones or all; and the causal ones (True), the others (False), or both (None)."""

    only_open: bool
    causal: bool | None = None


_Visit = tuple[Step, bool]


class StepTable:
    """The rules say which steps exist, and after which step a path may take which other. This only looks them up."""

    def __init__(self, engine: Engine, query: Query) -> None:
        self.graph, self.query = engine.graph, query
        self._atoms = engine.atoms_for(query, task("passages"), _READ_BY_TASK)
        self.targets = frozenset(query.targets)
        self.separated = not any(self._atoms.after("c_connected", node) for node in query.targets)
        self._steps: dict[int, dict[Term, list[Step]]] = {}

    def steps_by_mark(self, node: int) -> Mapping[Term, list[Step]]:
        """The steps from a node, by the mark with which they leave it."""
        by_mark = self._steps.get(node)
        if by_mark is None:
            by_mark = {}
            # Atoms come in no particular order, and ties must break the same way on every run.
            for row in sorted(self._atoms.after("c_step", node), key=_end_then_marks):
                by_mark.setdefault(row[0], []).append(Step(node, *row))
            self._steps[node] = by_mark
        return by_mark

    def may_start_with(self, step: Step) -> bool:
        return (step.start_mark,) not in self._atoms.after("c_cannot_start", step.start)

    def may_end_with(self, step: Step) -> bool:
        return (step.end_mark,) not in self._atoms.after("c_cannot_end", step.end)

    def steps_from(self, node: int) -> list[Step]:
        return [step for steps in self.steps_by_mark(node).values() for step in steps]

    def first_steps(self, only_open: bool = True) -> list[Step]:
        steps = (step for node in self.query.sources for step in self.steps_from(node))
        return [step for step in steps if not only_open or self.may_start_with(step)]

    def steps_after(self, step: Step, only_open: bool = True) -> list[Step]:
        by_mark = self.steps_by_mark(step.end)
        return [onward for mark in self._exits(step, only_open) for onward in by_mark.get(mark, ())]

    def _exits(self, step: Step, only_open: bool) -> Iterable[Term]:
        if not only_open:
            return self.steps_by_mark(step.end)
        return sorted(
            [out for entry, out in self._atoms.after("c_passes", step.end) if entry == step.end_mark], key=str
        )

    def shortest_route(
        self, first: Iterable[Step], wanted: Wanted, avoiding: Collection[int] | None = None
    ) -> tuple[list[Step] | None, Iterable[Step]]:
        """By breadth-first search: a shortest route to a target that begins with one of `first`; or each step tried.

        With `avoiding`, the route visits none of those nodes, and no target but its last node.
        """
        only_open, causal = wanted
        # Where it matters, each step is reached with whether the route has so far kept to the arrows.
        previous: dict[_Visit, _Visit | None] = {}
        queue: list[_Visit] = []

        def follow(steps: Iterable[Step], earlier: _Visit | None, was_causal: bool) -> None:
            for step in steps:
                visit = (step, was_causal and step.arrow == "->")
                if visit not in previous and (visit[1] or not causal):
                    previous[visit] = earlier
                    queue.append(visit)

        follow(first, None, was_causal=causal is not None)
        used_exits = set()
        for visit in queue:
            step, is_causal = visit
            if avoiding is not None and step.end in avoiding:
                continue
            if step.end in self.targets:
                if (not only_open or self.may_end_with(step)) and is_causal == bool(causal):
                    return _route_to(visit, previous), ()
                if avoiding is not None:
                    continue
            # Each exit of a node is followed once, or a hub would cost the square of its edges.
            for mark in self._exits(step, only_open):
                if (step.end, mark, is_causal) not in used_exits:
                    used_exits.add((step.end, mark, is_causal))
                    follow(self.steps_by_mark(step.end).get(mark, ()), visit, is_causal)
        return None, [step for step, _ in queue]

    def path(self, steps: Sequence[Step], whole: bool = True) -> Path:
        """The steps with a junction at each middle node and, if `whole`, at each end that the rules refuse."""
        first, last = steps[0], steps[-1]
        junctions = [self._junction(inward, outward) for inward, outward in pairwise(steps)]
        if whole and first.start in self.query.sources and not self.may_start_with(first):
            junctions.insert(0, self._refused_end(first.start))
        if whole and last.end in self.targets and not self.may_end_with(last):
            junctions.append(self._refused_end(last.end))
        route = (first.start, *(step.end for step in steps))
        return Path(self.graph, self.query, route, tuple(step.arrow for step in steps), tuple(junctions))

    def _remark(self, node: int, *marks: Term) -> str | None:
        rows = self._atoms.after("c_remark", node)
        return min((row[-1].value for row in rows if row[:-1] == marks and isinstance(row[-1], Text)), default=None)

    def _refused_end(self, node: int) -> Junction:
        return Junction(node, "end", False, remark=self._remark(node) or "the rules let no path end here")

    @cached_property
    def _reasons(self) -> dict[tuple[str, ...], str]:
        return {row[:-1]: row[-1] for row in self._atoms.rows("reason")}

    def _junction(self, inward: Step, outward: Step) -> Junction:
        node, entry, out = inward.end, inward.end_mark, outward.start_mark
        role = "collider" if (entry, out) in self._atoms.after("is_collider", node) else "non_collider"
        outcome = "open" if (entry, out) in self._atoms.after("c_passes", node) else "blocked"
        (state,) = next(iter(self._atoms.after("state", node)), ("free",))
        reason = self._reasons[role, outcome, state]
        if {inward.arrow, outward.arrow} <= {"->", "<-", "<->"}:
            connection = _CONNECTIONS_BY_ARROWHEADS[[drawn(entry), drawn(out)].count("head")]
        else:
            connection = role.replace("_", "-")
        descent = self._down_to_evidence.starting_at(node) if reason == "descendant" else ()
        return Junction(node, connection, outcome == "open", reason, self._remark(node, entry, out), descent)

    @cached_property
    def _down_to_evidence(self) -> ShortestPaths:
        def parents(child: int) -> list[int]:
            return sorted(parent for (parent,) in self._atoms.after("informs", child))

        return ShortestPaths(self.query.given + self.graph.selected + self.query.soft, parents)


def _end_then_marks(step: Row) -> tuple[int, str, str]:
    return step[2], str(step[0]), str(step[1])


def _route_to(last: _Visit, previous: Mapping[_Visit, _Visit | None]) -> list[Step]:
    route = [last]
    while earlier := previous[route[-1]]:
        route.append(earlier)
    return [step for step, _ in reversed(route)]
