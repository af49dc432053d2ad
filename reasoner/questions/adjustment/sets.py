"""Lists of adjustment sets: the minimal ones, or every valid one of some shape."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

from reasoner.engine.listing.independencies import independencies
from reasoner.engine.listing.listing import Listing
from reasoner.graph.graph import Nodes
from reasoner.questions.adjustment.dead_end import DeadEnd, dead_end
from reasoner.questions.adjustment.problem import Problem
from reasoner.questions.adjustment.results import AdjustmentResult
from reasoner.questions.base import Result, Table
from reasoner.questions.effects.setting import no_effect
from reasoner.render import json
from reasoner.render.lines import Cut, limit_at_a_prompt
from reasoner.render.phrases import braced, indented
from reasoner.render.picture import Picture


class Shape(NamedTuple):
    """Which sets: beyond the given nodes, they have at most `most` nodes of `among`."""

    is_minimal: bool = True
    among: Nodes | None = None
    most: int | None = None


def listing_of(problem: Problem, shape: Shape) -> Listing:
    among = problem.candidates() if shape.among is None else set(shape.among).intersection(problem.candidates())
    return Listing.of(problem.back_door, problem.separation, tuple(among), shape.most, shape.is_minimal)


def count_sets(problem: Problem, shape: Shape) -> int:
    return 0 if any(problem.obstacles) else listing_of(problem, shape).count()


@dataclass(frozen=True, eq=False, repr=False)
class Adjustment(AdjustmentResult):
    """The sets are found lazily, afresh each time, so that the text shows each as it comes."""

    shape: Shape
    limit: int | None
    kind = "adjustment_sets"

    def _added(self, is_bounded: bool) -> Iterator[Nodes]:
        """With `is_bounded`, a list past the stated limit is refused."""
        problem, (is_minimal, among, most) = self.problem, self.shape
        if any(problem.obstacles):
            return iter(())
        if is_minimal:
            found = problem.minimal_sets(among, most)
            return found.first(None) if is_bounded else iter(found)
        listing = listing_of(problem, self.shape)
        if is_bounded:
            listing.check_length()
        return (members for block in listing.blocks() for members in block.members())

    def _members(self) -> Iterator[Nodes]:
        return map(self.problem.whole_set, self._added(is_bounded=self.limit is None))

    @cached_property
    def _first(self) -> Nodes | None:
        return next(map(self.problem.whole_set, self._added(is_bounded=False)), None)

    @cached_property
    def _dead_end(self) -> DeadEnd:
        """Why there is no set, and what to do instead. A bound on the sets, or a given node, may be reason enough."""
        return dead_end(self.problem) if self.shape[1:] == (None, None) else DeadEnd(self.problem)

    def lines(self) -> Iterator[str]:
        sets, cut = self._members(), Cut(self.limit)
        first = list(islice(sets, 1))
        yield from no_effect(self.problem)
        if first:
            yield f"{'Minimal' if self.shape.is_minimal else 'Valid'} adjustment sets for {self.effect_phrase}:"
        else:
            which = "" if self.shape[1:] == (None, None) else " of that shape"
            yield f"No adjustment set{which} exists for {self.effect_phrase}."
        yield from indented(self.obstacle_lines())
        for members in cut.each(chain(first, sets)):
            yield f"  {braced(self.graph, members)}" if members else "  {} (no adjustment is needed)"
        yield from cut.notice()
        if not first:
            yield from indented(self._dead_end.lines())
        yield from self.standing_conditions()

    def fields(self) -> json.Object:
        cut = Cut(self.limit)
        sets = [json.names(self.graph, members) for members in cut.each(self._members())]
        reasons = DeadEnd(self.problem) if sets or cut.short else self._dead_end
        own = {"sets": sets, "minimal": self.shape.is_minimal, "complete": not cut.short}
        return super().fields() | own | reasons.fields()

    def truth(self) -> bool:
        return self._first is not None

    def attributes(self) -> dict[str, Any]:
        """A list of all valid sets may be too long to hold, so it can only be iterated over."""
        return super().attributes() | ({"sets": list(self.items())} if self.shape.is_minimal else {})

    def items(self) -> Iterator[frozenset[Hashable]]:
        problem = self.problem
        if self.shape.is_minimal or any(problem.obstacles):
            return map(self.graph.label_set, islice(self._members(), self.limit))
        sets = map(itemgetter(2), islice(independencies(listing_of(problem, self.shape)), self.limit))
        return map(self.graph.label_set(problem.held).union, sets) if problem.held else sets

    def table(self) -> Table:
        return Table(("set",), ((self.graph.spell_nodes(members),) for members in self._members()), self.limit)

    def abridged(self) -> Result:
        return replace(self, limit=limit_at_a_prompt(self.limit))

    def highlight(self, picture: Picture) -> None:
        if not self.truth():
            picture.caption.append(f"No adjustment set exists for {self.effect_phrase}.")
            self._dead_end.highlight(picture)
        elif self.graph.selected:
            picture.caption.append(f"For {self.effect_phrase}.")
        which = "a smallest adjustment set" if self.shape.is_minimal else "the first adjustment set"
        picture.show_nodes(self._first or (), which)
        super().highlight(picture)
