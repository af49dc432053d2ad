"""The smallest sets of picked nodes for which a task has an answer set."""

from collections.abc import Iterator, Sequence
from itertools import islice

import clingo

from reasoner.criteria.rules import Part
from reasoner.engine import policy
from reasoner.engine.asp.grounding import Grounding
from reasoner.engine.engine import Engine
from reasoner.engine.listing.one_solve import picked
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Nodes

# Each optimal answer set in turn, with the bound found from unsatisfiable cores.
FEWEST_FIRST = ("--opt-mode=optN", "--opt-strategy=usc", "--models=0")


class Picks:
    """The task minimises the number of pick/1 atoms, and shows their nodes."""

    def __init__(self, grounding: Grounding) -> None:
        self.grounding = grounding

    @staticmethod
    def under(engine: Engine, parts: Sequence[Part], facts: str, what: str) -> "Picks":
        if not engine.rules.stratified:
            cause = (
                f"'{what}' needs one answer set for each question, and the rules '{engine.rules.name}' may have more"
            )
            raise ReasonerError(cause, "Rewrite them without choices, constraints or a loop through 'not'.")
        return Picks(Grounding(engine.graph, parts, facts, FEWEST_FIRST))

    def smallest(self, assuming: tuple[str, int]) -> Nodes | None:
        """One smallest set, where this atom holds."""
        found: list[Nodes] = []

        def read(model: clingo.Model) -> bool:
            found.append(picked(model))
            return bool(found[-1]) and not model.optimality_proven

        self.grounding.solve(self.grounding.assuming((*assuming, True)), read)
        return found[-1] if found else None

    def of_next_size(self) -> Iterator[Nodes]:
        """The smallest sets that hold none of those listed before, in the solver's own order."""
        sets = []
        for model in self.grounding.models():
            if model.optimality_proven:
                sets.append(picked(model))
                yield sets[-1]
        picks = {node: self.grounding.literal("pick", node) for node in set().union(*sets)}
        with self.grounding.control.backend() as backend:
            for members in sets:
                backend.add_rule([], [picks[node] for node in members])

    def minimal(self) -> Iterator[Nodes]:
        """Every minimal set, smallest first. A size's first few are sorted."""
        while True:
            sets = self.of_next_size()
            if not (first := sorted(islice(sets, policy.PICKS_SORTED))):
                return
            yield from first
            yield from sets
