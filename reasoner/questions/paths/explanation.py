"""Why a question has its answer: an open path, the nodes that block every path, or a derivation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from reasoner.engine.asp.facts import Compound, spell_term
from reasoner.graph.graph import Graph, Nodes
from reasoner.questions.paths.path import Path
from reasoner.questions.verdict import Verdict
from reasoner.render import json
from reasoner.render.phrases import indented
from reasoner.render.picture import Picture


class Inference(NamedTuple):
    """One ground rule of a derivation. A premise is an atom, and whether it must hold or must not."""

    conclusion: Compound
    premises: tuple[tuple[Compound, bool], ...]

    def spelled(self, graph: Graph) -> str:
        def term(atom: Compound) -> str:
            return spell_term(atom, graph.spelled.__getitem__)

        body = ", ".join(term(atom) if holds else f"not {term(atom)}" for atom, holds in self.premises)
        return f"{term(self.conclusion)} :- {body}." if body else f"{term(self.conclusion)}."


class Derivation(NamedTuple):
    """A rule file's own account: how it derives a connected target, or else the nodes that it does connect."""

    rules: str
    inferences: tuple[Inference, ...]
    connected: Nodes


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Verdict):
    path: Path | None = None
    # Where paths are blocked, each as the piece of a path around its one junction.
    stops: tuple[Path, ...] = ()
    derivation: Derivation | None = None
    kind = "explanation"

    @property
    def blockers(self) -> Nodes:
        return tuple(dict.fromkeys(stop.junctions[0].node for stop in self.stops))

    def lines(self) -> Iterable[str]:
        return [*super().lines(), *self.reasons()]

    def reasons(self) -> Iterator[str]:
        """The lines that follow the verdict."""
        if self.path:
            yield f"Open path: {self.path.spelled()}"
            yield from indented(map(self.path.junction_line, self.path.junctions))
            if not self.path.junctions:
                yield "  A single edge has no node to block it."
        elif self.derivation:
            yield from self._derivation_lines(self.derivation)
        elif self.stops:
            yield "Every path is blocked at one of these nodes:"
            yield from indented(f"{stop.junction_line(stop.junctions[0])}, in {stop.spelled()}" for stop in self.stops)
        else:
            yield "No path joins them at all."

    def _derivation_lines(self, derivation: Derivation) -> Iterator[str]:
        if derivation.inferences:
            yield f"The rules '{derivation.rules}' derive it in these steps:"
            yield from indented(step.spelled(self.graph) for step in derivation.inferences)
        else:
            others = self.graph.spell_nodes(derivation.connected)
            reached = f"only for {others}" if others else "for no other node"
            yield f"The rules '{derivation.rules}' derive connected/1 for no target, and {reached}."

    def fields(self) -> json.Object:
        return super().fields() | self.grounds()

    def grounds(self) -> json.Object:
        """The fields that say what `reasons` says."""
        path, pieces = self.path and self.path.fields(), [stop.fields() for stop in self.stops]
        stops = [piece["junctions"][0] | {"in": piece["nodes"], "arrows": piece["arrows"]} for piece in pieces]
        fields: json.Object = {"trail": path and path["nodes"], "path": path, "stops": stops}
        if self.derivation:
            fields["rules"] = self.derivation.rules
            fields["derivation"] = [step.spelled(self.graph) for step in self.derivation.inferences]
            fields["reached"] = json.names(self.graph, self.derivation.connected)
        return fields

    def attributes(self) -> dict[str, Any]:
        trail = self.labels(self.path.route) if self.path else None
        own = {"trail": trail, "blockers": self.labels(self.blockers), "path": self.path, "stops": self.stops}
        return super().attributes() | own

    def highlight(self, picture: Picture) -> None:
        super().highlight(picture)
        if self.path and picture.is_of_an_effect and not self.path.causal:
            picture.show_biasing_edges(self.path.edges, "a shortest open path, which is a biasing one")
        elif self.path:
            picture.show_edges(self.path.edges, "a shortest open path")
        picture.show_nodes(self.blockers, "where the paths are blocked")
