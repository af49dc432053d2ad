"""Adjustment sets, and the check of one set."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

from reasoner.engine.engine import Engine
from reasoner.engine.listing.separators import MinimalSets
from reasoner.graph.graph import Edge, Nodes, Query
from reasoner.questions.base import Result
from reasoner.questions.paths.explanation import Explanation
from reasoner.render import json
from reasoner.render.lines import LINES_AT_A_PROMPT, Cut
from reasoner.render.phrases import braced, group, indented
from reasoner.render.picture import Picture


class Effect(NamedTuple):
    """Which effect is wanted: total or direct, and in the whole population or among the selected."""

    direct: bool = False
    among_selected: bool = False


class Obstacles(NamedTuple):
    """What rules a set out, whichever paths it blocks."""

    # Nodes that are given or selected, and may not be; each with where it lies, as rules/tasks/adjust.lp says.
    forbidden: Mapping[int, str] = {}
    # An edge along which the effect may start, and which is not known to be an unconfounded cause.
    doubtful: Edge | None = None
    # Selected nodes that the exposure affects.
    affected_selection: Nodes = ()
    # How selection is related to the outcome, other than through the effect itself.
    selection_bias: Explanation | None = None


@dataclass(frozen=True, eq=False, repr=False)
class AdjustmentResult(Result):
    """What listing the sets and checking one have in common."""

    effect: Effect
    obstacles: Obstacles
    # The mediators that a set must hold, because selection is related to them.
    held: Nodes

    @property
    def adjusted(self) -> Nodes:
        return tuple(node for node in self.graph.having("adjusted") if node in self.query.given)

    @property
    def next_question(self) -> str | None:
        """The question about the selected alone, where it is selection that rules out the whole population."""
        graph, obstacles = self.graph, self.obstacles
        if (
            not obstacles.selection_bias
            or obstacles.affected_selection
            or set(obstacles.forbidden) & set(graph.selected)
        ):
            return None
        words = "adjust direct selected" if self.effect.direct else "adjust selected"
        return f"{words} {group(graph, self.query.sources)} -> {group(graph, self.query.targets)}"

    def fields(self) -> json.Object:
        graph, obstacles = self.graph, self.obstacles
        return {
            "effect": "direct" if self.effect.direct else "total",
            "among_selected": self.effect.among_selected,
            "adjusted": json.names(graph, self.adjusted),
            "held": json.names(graph, self.held),
            "forbidden": json.names(graph, obstacles.forbidden),
            "forbidden_as": {graph.names[node]: where for node, where in obstacles.forbidden.items()},
            "doubtful": obstacles.doubtful and json.edges(graph, [obstacles.doubtful])[0],
            "affected_selection": json.names(graph, obstacles.affected_selection),
            "selection_bias": obstacles.selection_bias and obstacles.selection_bias.grounds(),
            "next_question": self.next_question,
        }

    def attributes(self) -> dict[str, Any]:
        forbidden, doubtful, _, selection_bias = self.obstacles
        own = {"forbidden": self.labels(forbidden), "doubtful": doubtful and self.graph.label_edge(doubtful)}
        return super().attributes() | own | {"selection_bias": selection_bias}

    def highlight(self, picture: Picture) -> None:
        _show_path(picture, self.obstacles.selection_bias, "how selection is related to the outcome")


class Search(NamedTuple):
    """A set is valid if it gives this separation, in the graph without the effect's own edges."""

    back_door: Engine
    separation: Query
    forbidden: Collection[int]


@dataclass(frozen=True, eq=False, repr=False)
class Adjustment(AdjustmentResult):
    """The minimal adjustment sets. They are found lazily, afresh each time, so that the text shows each as it comes."""

    # None if an obstacle rules out every set.
    search: Search | None
    limit: int | None
    kind = "adjustment_sets"

    def _members(self, limit: int | None) -> Iterator[Nodes]:
        if self.search is None:
            return iter(())
        back_door, separation, forbidden = self.search
        allowed = (node for node in range(len(self.graph.labels)) if node not in forbidden)
        sets = MinimalSets(back_door, separation, allowed).first(limit)
        return (tuple(sorted(self.query.given + added)) for added in sets)

    def _members_and_one_more(self) -> Iterator[Nodes]:
        """The one more shows whether the limit cuts the list short."""
        return self._members(None if self.limit is None else self.limit + 1)

    @cached_property
    def _first(self) -> Nodes | None:
        return next(self._members(1), None)

    @property
    def sets(self) -> list[frozenset[Hashable]]:
        return list(self.items())

    def lines(self) -> Iterator[str]:
        sets, cut = self._members_and_one_more(), Cut(self.limit)
        first = list(islice(sets, 1))
        if first:
            yield f"Minimal adjustment sets for {effect_phrase(self)}:"
        else:
            yield f"No adjustment set exists for {effect_phrase(self)}."
        yield from indented(_obstacles(self))
        for members in cut.each(chain(first, sets)):
            yield f"  {braced(self.graph, members)}" if members else "  {} (no adjustment is needed)"
        if cut.short:
            yield f"The limit of {cut.lines:,} cut this list short: there are more."
        if self.held:
            held = self.graph.spell_nodes(self.held)
            yield f"Mediators that every set must hold, as selection is related to them: {held}."
        yield from _standing_conditions(self)

    def fields(self) -> json.Object:
        cut = Cut(self.limit)
        sets = [json.names(self.graph, members) for members in cut.each(self._members_and_one_more())]
        return super().fields() | {"sets": sets, "complete": not cut.short}

    def truth(self) -> bool:
        return self._first is not None

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"sets": self.sets}

    def items(self) -> Iterator[frozenset[Hashable]]:
        return map(self.graph.label_set, self._members(self.limit))

    def abridged(self) -> Result:
        return replace(self, limit=LINES_AT_A_PROMPT if self.limit is None else self.limit)

    def highlight(self, picture: Picture) -> None:
        if not self.truth():
            picture.caption.append(f"No adjustment set exists for {effect_phrase(self)}.")
        elif self.graph.selected:
            picture.caption.append(f"For {effect_phrase(self)}.")
        picture.show_nodes(self._first or (), "a smallest adjustment set")
        super().highlight(picture)


@dataclass(frozen=True, eq=False, repr=False)
class AdjustmentCheck(AdjustmentResult):
    """Whether the given nodes are a valid set."""

    bias: Explanation | None
    kind = "adjustment_check"

    @property
    def not_held(self) -> Nodes:
        return tuple(node for node in self.held if node not in self.query.given)

    @property
    def valid(self) -> bool:
        return not (any(self.obstacles) or self.not_held or self.bias)

    def lines(self) -> Iterator[str]:
        members, is_or_not = braced(self.graph, self.query.given), "is" if self.valid else "is not"
        yield f"{members} {is_or_not} a valid adjustment set for {effect_phrase(self)}."
        yield from indented(_obstacles(self))
        for node in self.not_held:
            yield f"  It must hold the mediator {self.graph.spelled[node]} fixed, as selection is related to it."
        if self.bias:
            yield "It leaves a biasing path open."
            yield from _trail(self, self.bias)
        yield from _standing_conditions(self)

    def fields(self) -> json.Object:
        return super().fields() | {"answer": self.valid, "valid": self.valid, "bias": self.bias and self.bias.grounds()}

    def truth(self) -> bool:
        return self.valid

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"valid": self.valid, "bias": self.bias}

    def highlight(self, picture: Picture) -> None:
        picture.caption.append(
            f"The adjustment set is {'valid' if self.valid else 'not valid'} for {effect_phrase(self)}."
        )
        picture.show_nodes(self.obstacles.forbidden, "must not be adjusted for")
        _show_path(picture, self.bias, "an open biasing path")
        super().highlight(picture)


def _show_path(picture: Picture, explanation: Explanation | None, what: str) -> None:
    if explanation and explanation.path:
        picture.show_edges(explanation.path.edges, what)


def effect_phrase(result: AdjustmentResult) -> str:
    graph, query = result.graph, result.query
    kind = "direct" if result.effect.direct else "total"
    phrase = f"the {kind} effect of {group(graph, query.sources)} on {group(graph, query.targets)}"
    if not graph.selected:
        return phrase
    return f"{phrase} among the selected" if result.effect.among_selected else f"{phrase} in the whole population"


def _trail(result: AdjustmentResult, explanation: Explanation) -> Iterator[str]:
    yield from explanation.reasons()
    if "--" in result.graph.arrows_used:
        yield "The arrows are those of one DAG that the graph stands for."


def _obstacles(result: AdjustmentResult) -> Iterator[str]:
    graph, obstacles = result.graph, result.obstacles
    if obstacles.doubtful:
        edge = graph.spell_edge(obstacles.doubtful)
        yield f"The effect may start along {edge}, and the graph does not show that edge to be an unconfounded cause."
    for node in obstacles.forbidden:
        yield _why_forbidden(result, node)
    if obstacles.selection_bias:
        yield "Selection is related to the outcome, so the effect among the selected may differ from everyone's."
        yield from _trail(result, obstacles.selection_bias)
    if obstacles.affected_selection:
        affected = graph.spell_nodes(obstacles.affected_selection)
        cause = f"The exposure may change who is selected ({affected}), so the selected are no fixed group"
        yield f"{cause}." if result.effect.among_selected else f"{cause}, and 'adjust selected' has no set either."
    elif result.next_question:
        yield f"For the effect among the selected alone, ask: {result.next_question}"


def _why_forbidden(result: AdjustmentResult, node: int) -> str:
    graph = result.graph
    where = {
        "mediator": "a mediator: part of the effect goes through it",
        "below_outcome": "a descendant of the outcome",
        "below_mediator": "a descendant of a mediator",
    }[result.obstacles.forbidden[node]]
    if node in graph.selected:
        return f"{graph.spelled[node]} is selected, and is {where}. Selecting on it biases the estimate."
    if node in graph.having("adjusted"):
        return f"{graph.spelled[node]} is marked adjusted, and is {where}. Adjusting for it would bias the estimate."
    return f"{graph.spelled[node]} is {where}. Adjusting for it would bias the estimate."


def _standing_conditions(result: AdjustmentResult) -> Iterator[str]:
    graph = result.graph
    if result.adjusted:
        yield f"Marked adjusted, and so in every set: {graph.spell_nodes(result.adjusted)}."
    if graph.selected and not any(result.obstacles):
        yield f"Selected, and so given as well: {graph.spell_nodes(graph.selected)}."
    if result.effect.among_selected and not graph.selected:
        yield "No node is marked [selected], so the selected are the whole population."
