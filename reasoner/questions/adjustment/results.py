"""What the answers about adjustment share, and the check of one set."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reasoner.graph.graph import Nodes
from reasoner.questions.adjustment.problem import Problem, why_forbidden
from reasoner.questions.base import Result
from reasoner.questions.effects.setting import no_effect
from reasoner.questions.paths.explanation import Explanation
from reasoner.questions.paths.why import explain
from reasoner.render import json
from reasoner.render.phrases import braced, group, indented
from reasoner.render.picture import Picture


@dataclass(frozen=True, eq=False, repr=False)
class AdjustmentResult(Result):
    problem: Problem
    is_of_an_effect = True

    @property
    def adjusted(self) -> Nodes:
        return tuple(node for node in self.graph.having("adjusted") if node in self.query.given)

    @property
    def next_question(self) -> str | None:
        """The question about the selected alone, where it is selection that rules out the whole population."""
        graph, obstacles = self.graph, self.problem.obstacles
        if (
            not obstacles.selection_bias
            or obstacles.affected_selection
            or set(obstacles.forbidden) & set(graph.selected)
        ):
            return None
        words = "adjust direct selected" if self.problem.effect.direct else "adjust selected"
        return f"{words} {group(graph, self.query.sources)} -> {group(graph, self.query.targets)}"

    @property
    def effect_phrase(self) -> str:
        graph, query = self.graph, self.query
        kind = "direct" if self.problem.effect.direct else "total"
        phrase = f"the {kind} effect of {group(graph, query.sources)} on {group(graph, query.targets)}"
        if not graph.selected:
            return phrase
        return (
            f"{phrase} among the selected"
            if self.problem.effect.among_selected
            else f"{phrase} in the whole population"
        )

    def _trail(self, explanation: Explanation) -> Iterator[str]:
        yield from explanation.reasons()
        if "--" in self.graph.arrows_used:
            yield "The arrows are those of one DAG that the graph stands for."

    def obstacle_lines(self) -> Iterator[str]:
        graph, obstacles = self.graph, self.problem.obstacles
        if obstacles.doubtful:
            edge = graph.spell_edge(obstacles.doubtful)
            doubt = "the graph does not show that edge to be an unconfounded cause"
            yield f"The effect may start along {edge}, and {doubt}."
        yield from (why_forbidden(graph, *entry) for entry in obstacles.forbidden.items())
        if obstacles.selection_bias:
            yield "Selection is related to the outcome, so the effect among the selected may differ from everyone's."
            if self.query.given:
                yield "Adjusting cannot undo that, so this path is judged with nothing given."
            yield from self._trail(obstacles.selection_bias)
        if obstacles.affected_selection:
            affected = graph.spell_nodes(obstacles.affected_selection)
            cause = f"The exposure may change who is selected ({affected}), so the selected are no fixed group"
            yield (
                f"{cause}."
                if self.problem.effect.among_selected
                else f"{cause}, and 'adjust selected' has no set either."
            )
        elif self.next_question:
            yield f"For the effect among the selected alone, ask: {self.next_question}"

    def standing_conditions(self, with_held: bool = True) -> Iterator[str]:
        graph = self.graph
        if self.problem.held and with_held:
            held = graph.spell_nodes(self.problem.held)
            yield f"Mediators that every set must hold, as selection is related to them: {held}."
        for node in sorted(set(self.query.sources + self.query.targets).intersection(graph.latent)):
            yield f"{graph.spelled[node]} is latent, so the effect also needs a model of how it is measured."
        if self.adjusted:
            yield f"Marked adjusted, and so in every set: {graph.spell_nodes(self.adjusted)}."
        if graph.selected and not any(self.problem.obstacles):
            yield f"Selected, and so given as well: {graph.spell_nodes(graph.selected)}."
        if self.problem.effect.among_selected and not graph.selected:
            yield "No node is marked [selected], so the selected are the whole population."

    def fields(self) -> json.Object:
        graph, obstacles = self.graph, self.problem.obstacles
        return {
            "effect": "direct" if self.problem.effect.direct else "total",
            "among_selected": self.problem.effect.among_selected,
            "no_effect": not self.problem.has_effect,
            "adjusted": json.names(graph, self.adjusted),
            "held": json.names(graph, self.problem.held),
            "forbidden": json.names(graph, obstacles.forbidden),
            "forbidden_as": {graph.names[node]: where for node, where in obstacles.forbidden.items()},
            "doubtful": obstacles.doubtful and json.edges(graph, [obstacles.doubtful])[0],
            "affected_selection": json.names(graph, obstacles.affected_selection),
            "selection_bias": obstacles.selection_bias and obstacles.selection_bias.grounds(),
            "next_question": self.next_question,
        }

    def attributes(self) -> dict[str, Any]:
        forbidden, doubtful, _, selection_bias = self.problem.obstacles
        own = {"forbidden": self.labels(forbidden), "doubtful": doubtful and self.graph.label_edge(doubtful)}
        return super().attributes() | own | {"selection_bias": selection_bias}

    def highlight(self, picture: Picture) -> None:
        _show_path(picture, self.problem.obstacles.selection_bias, "how selection is related to the outcome")


def check_adjustment(problem: Problem) -> "AdjustmentCheck":
    is_biased = not any(problem.obstacles) and not problem.is_valid(())
    bias = explain(problem.back_door, problem.separation) if is_biased else None
    return AdjustmentCheck(problem.graph, problem.query, problem, bias)


@dataclass(frozen=True, eq=False, repr=False)
class AdjustmentCheck(AdjustmentResult):
    """Whether the given nodes are a valid set."""

    bias: Explanation | None
    kind = "adjustment_check"

    @property
    def not_held(self) -> Nodes:
        return tuple(node for node in self.problem.held if node not in self.query.given)

    @property
    def valid(self) -> bool:
        return not (any(self.problem.obstacles) or self.not_held or self.bias)

    def lines(self) -> Iterator[str]:
        members, is_or_not = braced(self.graph, self.query.given), "is" if self.valid else "is not"
        yield f"{members} {is_or_not} a valid adjustment set for {self.effect_phrase}."
        yield from indented(self.obstacle_lines())
        for node in self.not_held:
            yield f"  It must hold the mediator {self.graph.spelled[node]} fixed, as selection is related to it."
        if self.bias:
            yield "It leaves a biasing path open."
            yield from self._trail(self.bias)
        yield from no_effect(self.problem)
        yield from self.standing_conditions(with_held=False)

    def fields(self) -> json.Object:
        return super().fields() | {"answer": self.valid, "valid": self.valid, "bias": self.bias and self.bias.grounds()}

    def truth(self) -> bool:
        return self.valid

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"valid": self.valid, "bias": self.bias}

    def highlight(self, picture: Picture) -> None:
        picture.caption.append(
            f"The adjustment set is {'valid' if self.valid else 'not valid'} for {self.effect_phrase}."
        )
        picture.show_nodes(self.problem.obstacles.forbidden, "must not be adjusted for")
        _show_path(picture, self.bias, "an open biasing path")
        super().highlight(picture)


def _show_path(picture: Picture, explanation: Explanation | None, what: str) -> None:
    if explanation and explanation.path:
        picture.show_biasing_edges(explanation.path.edges, what)
