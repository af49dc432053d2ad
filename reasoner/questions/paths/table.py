"""The steps and passages that the rules derived for one question, and routes through them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from reasoner.criteria.files import SHIPPED, read_with_includes
from reasoner.criteria.rules import Rules, task
from reasoner.criteria.syntax import rewrite
from reasoner.engine.asp.facts import Compound, Term, Text
from reasoner.engine.engine import Engine
from reasoner.graph.graph import ARROWS, Query
from reasoner.questions.paths.path import Junction, Path
from reasoner.questions.paths.shortest import ShortestPaths

_TRAIL_PREDICATES = {("connected", 1), ("enters", 2), ("leaves", 2), ("junction", 3), ("end", 2)}
_SHOWN = (
    ("connected", 1),
    ("step", 4),
    ("passes", 3),
    ("cannot_start", 2),
    ("cannot_end", 2),
    ("remark", 2),
    ("remark", 4),
)
_READ_BY_TASK = (("junction", 3), ("collider", 3), ("ancestor_of_evidence", 1))
_CONNECTIONS_BY_ARROWHEADS = ("diverging", "serial", "converging")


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
        return ARROWS.get((drawn(self.start_mark), drawn(self.end_mark)), "--")


class StepTable:
    """The rules say which steps exist, and after which step a path may take which other. This only looks them up."""

    def __init__(self, engine: Engine, query: Query) -> None:
        self.graph, self.query = engine.graph, query
        derived = engine.derive(query, *_SHOWN, task=task("passages"), reading=_READ_BY_TASK)
        self.targets = frozenset(query.targets)
        self.separated = self.targets.isdisjoint(node for (node,) in derived["connected"])
        self._cannot_start, self._cannot_end = set(derived["cannot_start"]), set(derived["cannot_end"])
        self._remarks = {row[:-1]: row[-1].value for row in derived["remark"] if isinstance(row[-1], Text)}
        self._toward_evidence = sorted(derived["toward_evidence"])
        # Each of these holds a node with the marks by which a path enters and leaves it.
        self._passes, self._colliders = set(derived["passes"]), set(derived["is_collider"])
        self._states: dict[int, str] = dict(derived["state"])
        self._reasons = {(role, outcome, state): reason for role, outcome, state, reason in derived["reason"]}

        # clingo's order is an accident of its memory, and ties must break the same way on every run.
        self.steps_by_mark: defaultdict[int, dict[Term, list[Step]]] = defaultdict(dict)
        steps = map(Step._make, derived["step"])
        for step in sorted(steps, key=lambda step: (step.end, str(step.start_mark), str(step.end_mark))):
            self.steps_by_mark[step.start].setdefault(step.start_mark, []).append(step)
        self._open_exits: defaultdict[tuple[int, Term], list[Term]] = defaultdict(list)
        for node, entry, out in self._passes:
            self._open_exits[node, entry].append(out)
        for exits in self._open_exits.values():
            exits.sort(key=str)

    def may_start_with(self, step: Step) -> bool:
        return (step.start, step.start_mark) not in self._cannot_start

    def may_end_with(self, step: Step) -> bool:
        return (step.end, step.end_mark) not in self._cannot_end

    def steps_from(self, node: int) -> list[Step]:
        return [step for steps in self.steps_by_mark[node].values() for step in steps]

    def first_steps(self, only_open: bool = True) -> list[Step]:
        steps = (step for node in self.query.sources for step in self.steps_from(node))
        return [step for step in steps if not only_open or self.may_start_with(step)]

    def steps_after(self, step: Step, only_open: bool = True) -> list[Step]:
        by_mark = self.steps_by_mark[step.end]
        return [onward for mark in self._exits(step, only_open) for onward in by_mark.get(mark, ())]

    def _exits(self, step: Step, only_open: bool) -> Iterable[Term]:
        return self._open_exits[step.end, step.end_mark] if only_open else self.steps_by_mark[step.end]

    def shortest_route(
        self, first: Iterable[Step], only_open: bool = True, avoiding: Collection[int] | None = None
    ) -> tuple[list[Step] | None, Iterable[Step]]:
        """By breadth-first search: a shortest route to a target that begins with one of `first`, and each step tried.

        With `avoiding`, the route visits none of those nodes, and no target but its last node.
        """
        previous: dict[Step, Step | None] = dict.fromkeys(first)
        queue, used_exits = list(previous), set()
        for step in queue:
            if avoiding is not None and step.end in avoiding:
                continue
            if step.end in self.targets:
                if not only_open or self.may_end_with(step):
                    return _route_to(step, previous), previous
                if avoiding is not None:
                    continue
            # Each exit of a node is followed once, or a hub would cost the square of its edges.
            for mark in self._exits(step, only_open):
                if (step.end, mark) not in used_exits:
                    used_exits.add((step.end, mark))
                    new = [onward for onward in self.steps_by_mark[step.end].get(mark, ()) if onward not in previous]
                    previous.update(dict.fromkeys(new, step))
                    queue += new
        return None, previous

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

    def _refused_end(self, node: int) -> Junction:
        return Junction(node, "end", False, remark=self._remarks.get((node,), "the rules let no path end here"))

    def _junction(self, inward: Step, outward: Step) -> Junction:
        node, entry, out = inward.end, inward.end_mark, outward.start_mark
        role = "collider" if (node, entry, out) in self._colliders else "non_collider"
        outcome = "open" if (node, entry, out) in self._passes else "blocked"
        reason = self._reasons[role, outcome, self._states.get(node, "free")]
        if {inward.arrow, outward.arrow} <= {"->", "<-", "<->"}:
            connection = _CONNECTIONS_BY_ARROWHEADS[[drawn(entry), drawn(out)].count("head")]
        else:
            connection = role.replace("_", "-")
        descent = self._down_to_evidence.starting_at(node) if reason == "descendant" else ()
        return Junction(node, connection, outcome == "open", reason, self._remarks.get((node, entry, out)), descent)

    @cached_property
    def _down_to_evidence(self) -> ShortestPaths:
        parents = defaultdict(list)
        for parent, child in self._toward_evidence:
            parents[child].append(parent)
        return ShortestPaths(self.query.given + self.graph.selected + self.query.soft, parents.__getitem__)


def _route_to(last: Step, previous: Mapping[Step, Step | None]) -> list[Step]:
    route = [last]
    while earlier := previous[route[-1]]:
        route.append(earlier)
    return route[::-1]
