"""Probabilities: one node's posterior, or every node's prior beside its posterior."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from reasoner.graph.names import spell
from reasoner.graph.tables import TRUE_OR_FALSE
from reasoner.language.written import Likelihood, Observation
from reasoner.questions.base import Result, Table
from reasoner.render import json
from reasoner.render.phrases import with_bar
from reasoner.render.picture import Picture, plain_picture, printable

_BAR_WIDTH = 20
_CHANGE_MARKS = {"up": "▲ up", "down": "▼ down"}


class Findings(NamedTuple):
    """All that follows the bar, as it is written."""

    settings: tuple[Observation, ...]
    observations: tuple[Observation, ...]
    likelihoods: tuple[Likelihood, ...]


class Belief(NamedTuple):
    node: int
    posterior: Mapping[str, float]
    prior: Mapping[str, float] | None = None
    # observed, set, out of reach, up, down, moved or unchanged
    change: str | None = None
    # The state that "up" and "down" speak of.
    state: str | None = None


def _chance(value: float) -> str:
    return f"{value:.6g}"


@dataclass(frozen=True, eq=False, repr=False)
class Probabilities(Result):
    """What all kinds have in common."""

    observations: Mapping[int, str]
    likelihoods: Mapping[int, tuple[float, ...]]
    beliefs: tuple[Belief, ...]

    def evidence(self) -> Iterator[str]:
        graph = self.graph
        for node, state in self.observations.items():
            name = graph.spelled[node]
            if graph.tables.states_of(graph.names[node]) != TRUE_OR_FALSE:
                finding = f"{name} = {spell(state)}"
            else:
                finding = name if state == "true" else f"not {name}"
            if node in graph.intervened:
                finding = f"do({finding})"
            yield f"{finding} (selected)" if node in graph.selected else finding
        for node, ratio in self.likelihoods.items():
            yield f"soft evidence {':'.join(map(_chance, ratio))} on {graph.spelled[node]}"

    def chances(self) -> Iterator[tuple[tuple[str, ...], float]]:
        """Each combination of states that was asked about, with its chance."""
        return (((state,), chance) for belief in self.beliefs for state, chance in belief.posterior.items())

    def lines(self) -> Iterator[str]:
        names = [self.graph.spelled[node] for node in self.query.sources]
        for states, chance in self.chances():
            subject = ", ".join(f"{name} = {spell(state)}" for name, state in zip(names, states, strict=True))
            yield f"P({with_bar(subject, self.evidence())}) = {_chance(chance)}"

    def fields(self) -> json.Object:
        return {
            "evidence": {self.graph.names[node]: state for node, state in self.observations.items()},
            "likelihoods": {self.graph.names[node]: ratio for node, ratio in self.likelihoods.items()},
        }

    def table(self) -> Table:
        header = (*json.names(self.graph, self.query.sources), "chance")
        return Table(header, ((*states, chance) for states, chance in self.chances()))

    def truth(self) -> bool:
        return True

    def attributes(self) -> dict[str, Any]:
        probabilities = {self.graph.labels[belief.node]: dict(belief.posterior) for belief in self.beliefs}
        return super().attributes() | {"probabilities": probabilities}

    def picture(self) -> Picture:
        # The exposure and the outcome have no part in this question, so they are not marked.
        picture = plain_picture(
            self.graph.without_role("exposure").without_role("outcome").without_role("adjusted"), self.query
        )
        picture.remarks = {belief.node: _remarks(belief) for belief in self.beliefs}
        return picture


class Posterior(Probabilities):
    kind = "posterior"

    def fields(self) -> json.Object:
        belief = self.beliefs[0]
        return super().fields() | {"node": self.graph.names[belief.node], "posterior": belief.posterior}


@dataclass(frozen=True, eq=False, repr=False)
class JointPosterior(Probabilities):
    # By the states of the nodes asked about, in their order.
    joint: Mapping[tuple[str, ...], float]
    kind = "joint_posterior"

    def chances(self) -> Iterator[tuple[tuple[str, ...], float]]:
        return iter(self.joint.items())

    def fields(self) -> json.Object:
        rows = [{"states": states, "chance": chance} for states, chance in self.chances()]
        return super().fields() | {"nodes": json.names(self.graph, self.query.sources), "posterior": rows}

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"probabilities": {self.labels(self.query.sources): dict(self.joint)}}


class Beliefs(Probabilities):
    kind = "beliefs"

    def lines(self) -> Iterator[str]:
        evidence = ", ".join(self.evidence())
        yield f"Beliefs given {evidence}:" if evidence else "Beliefs without evidence:"
        rows = [("node", "state", "prior", "posterior", "", "change"), *self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width).rstrip()

    def table(self) -> Table:
        rows = (
            (
                self.graph.names[node],
                state,
                (prior or posterior)[state],
                chance,
                change if state == marked_state else "",
            )
            for node, posterior, prior, change, marked_state in self.beliefs
            for state, chance in posterior.items()
        )
        return Table(("node", "state", "prior", "posterior", "change"), rows)

    def _rows(self) -> Iterator[tuple[str, ...]]:
        has_bars = sys.stdout is not None and sys.stdout.isatty()
        for node, posterior, prior, change, marked_state in self.beliefs:
            for number, (state, value) in enumerate(posterior.items()):
                name = self.graph.spelled[node] if number == 0 else ""
                bar = ("#" * round(value * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".") if has_bars else ""
                mark = change if change and state == marked_state else ""
                yield name, spell(state), f"{(prior or posterior)[state]:.4f}", f"{value:.4f}", bar, mark

    def fields(self) -> json.Object:
        beliefs = [belief._asdict() | {"node": self.graph.names[belief.node]} for belief in self.beliefs]
        return super().fields() | {"beliefs": beliefs}


def _remarks(belief: Belief) -> list[str]:
    states = [belief.state] if belief.state and len(belief.posterior) == 2 else list(belief.posterior)
    before = {state: f"{belief.prior[state]:.3f} → " if belief.prior else "" for state in states}
    lines = [f"{printable(state)}: {before[state]}{belief.posterior[state]:.3f}" for state in states]
    return lines + ([_CHANGE_MARKS.get(belief.change, belief.change)] if belief.change else [])
