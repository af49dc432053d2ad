"""The steps and passages that the rules derived for one question, and routes through them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property

from reasoner.criteria.files import SHIPPED, read_with_includes
from reasoner.criteria.rules import Rules, task
from reasoner.criteria.syntax import rewrite
from reasoner.engine.asp.facts import Compound, Term
from reasoner.engine.engine import Engine
from reasoner.graph.graph import ARROWS, Query
from reasoner.questions.paths.path import Junction, Path
from reasoner.questions.paths.shortest import Ways

# From a node, out by one mark and in by another, to a node.
Step = tuple[int, Term, Term, int]

_TRAIL_PREDICATES = {("connected", 1), ("enters", 2), ("leaves", 2), ("junction", 3), ("end", 2)}
_SHOWN = (("connected", 1), ("step", 4), ("cannot_start", 2), ("cannot_end", 2), ("remark", 2), ("remark", 4))
_READ_BY_TASK = (("junction", 3), ("passes", 3), ("collider", 3), ("ancestor_of_evidence", 1))
_CONNECTIONS = ("diverging", "serial", "converging")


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


def arrow(step: Step) -> str:
    return ARROWS.get((drawn(step[1]), drawn(step[2])), "--")


class Trails:
    def __init__(self, engine: Engine, query: Query) -> None:
        self.graph, self.query = engine.graph, query
        derived = engine.derive(query, *_SHOWN, task=task("passages"), reading=_READ_BY_TASK)
        self.targets = frozenset(query.targets)
        self.separated = self.targets.isdisjoint(node for (node,) in derived["connected"])
        # For each way through a node: collider or not, open or blocked, and the reason.
        self.passages = {(node, entry, out): fate.arguments for node, entry, out, fate in derived["passage"]}
        self._toward_evidence = sorted(derived["toward_evidence"])
        self.cannot_start, self.cannot_end = set(derived["cannot_start"]), set(derived["cannot_end"])
        self.remarks = {row[:-1]: str(row[-1][0]) for row in derived["remark"] if isinstance(row[-1], tuple)}
        self.steps: defaultdict[int, dict[Term, list[Step]]] = defaultdict(dict)
        # clingo's order is an accident of its memory, and ties must break the same way on every run.
        for step in sorted(derived["step"], key=lambda step: (step[3], str(step[1]), str(step[2]))):
            self.steps[step[0]].setdefault(step[1], []).append(step)
        self.exits: defaultdict[tuple[int, Term], list[Term]] = defaultdict(list)
        open_passages = (passage for passage, (_, outcome, _) in self.passages.items() if outcome == "open")
        for node, entry, out in sorted(open_passages, key=lambda passage: str(passage[2])):
            self.exits[node, entry].append(out)

    def steps_from(self, node: int, marks: Iterable[Term] | None = None) -> list[Step]:
        by_mark = self.steps[node]
        return [step for mark in (by_mark if marks is None else marks) for step in by_mark.get(mark, ())]

    def first_steps(self) -> list[Step]:
        steps = (step for node in self.query.sources for step in self.steps_from(node))
        return [step for step in steps if step[:2] not in self.cannot_start]

    def search(
        self, first: Iterable[Step], only_open: bool = True, avoiding: Collection[int] | None = None
    ) -> tuple[list[Step] | None, Iterable[Step]]:
        """A shortest route to a target that begins with one of `first`, and every step that was tried.

        With `avoiding`, the route visits none of those nodes, and no target but its last node.
        """
        before: dict[Step, Step | None] = dict.fromkeys(first)
        queue, left = list(before), set()
        for step in queue:
            _, _, entry, node = step
            if avoiding is not None and node in avoiding:
                continue
            if node in self.targets:
                if not only_open or (node, entry) not in self.cannot_end:
                    route = [step]
                    while earlier := before[route[-1]]:
                        route.append(earlier)
                    return route[::-1], before
                if avoiding is not None:
                    continue
            for out in self.exits[node, entry] if only_open else self.steps[node]:
                if (node, out) not in left:
                    left.add((node, out))
                    for onward in self.steps[node].get(out, ()):
                        if onward not in before:
                            before[onward] = step
                            queue.append(onward)
        return None, before

    def path(self, steps: Sequence[Step], whole: bool = True) -> Path:
        """The steps with a junction at each middle node and, if `whole`, at each end that the rules refuse."""
        junctions = list(map(self._junction, steps, steps[1:]))
        if whole and steps[0][0] in self.query.sources and steps[0][:2] in self.cannot_start:
            junctions.insert(0, self._end(steps[0][0]))
        if whole and steps[-1][3] in self.targets and (steps[-1][3], steps[-1][2]) in self.cannot_end:
            junctions.append(self._end(steps[-1][3]))
        route = (steps[0][0], *(step[3] for step in steps))
        return Path(self.graph, self.query, route, tuple(map(arrow, steps)), tuple(junctions))

    def _end(self, node: int) -> Junction:
        return Junction(node, "end", False, remark=self.remarks.get((node,), "the rules let no trail end here"))

    def _junction(self, inward: Step, outward: Step) -> Junction:
        passage = node, entry, out = inward[3], inward[2], outward[1]
        role, outcome, reason = self.passages.get(passage, ("non_collider", "blocked", "other"))
        if {arrow(inward), arrow(outward)} <= {"->", "<-", "<->"}:
            connection = _CONNECTIONS[[drawn(entry), drawn(out)].count("head")]
        else:
            connection = role.replace("_", "-")
        descent = self._down_to_evidence.starting_at(node) if reason == "descendant" else ()
        return Junction(node, connection, outcome == "open", reason, self.remarks.get(passage), descent)

    @cached_property
    def _down_to_evidence(self) -> Ways:
        parents = defaultdict(list)
        for parent, child in self._toward_evidence:
            parents[child].append(parent)
        return Ways(self.query.given + self.graph.selected + self.query.soft, parents.__getitem__)
