"""Single questions, answered by clingo's solver. This is the reference for every other evaluator."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import clingo

from reasoner.criteria.rules import CONNECTED, Rules, task
from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.engine.asp.facts import node_facts, question_facts
from reasoner.engine.asp.grounding import BRAVE, Grounding
from reasoner.engine.promises import no_answer_set
from reasoner.graph.graph import Graph, Query


def ground_open_question(graph: Graph, rules: Rules, solvable: bool) -> Grounding:
    """The criterion against the graph, with the question left to externals."""
    facts = node_facts(selected=graph.selected) + "".join(
        f"reads({role})." for role in QUESTION_PARTS if rules.reads(role)
    )
    options = BRAVE if solvable and not rules.stratified else ()
    return Grounding(graph, [rules.program(CONNECTED), task("ask")], facts, options, keep=True, solvable=solvable)


class Solver:
    def __init__(self, graph: Graph, rules: Rules, only: Query | None = None) -> None:
        """With `only`, stratified rules are ground for that one question, which leaves nothing to solve."""
        self.graph, self.rules = graph, rules
        if only is None:
            self.grounding = ground_open_question(graph, rules, solvable=True)
        else:
            self.grounding = Grounding(graph, [rules.program(CONNECTED)], question_facts(graph, only) + "#show.")
        self._literal = cache(self.grounding.literal)

    def separated(self, query: Query) -> bool:
        return not self._connected(query, query.targets)

    def connected(self, query: Query) -> list[int]:
        """The nodes that are connected in some answer set."""
        return self._connected(query, range(len(self.graph.labels)))

    def _connected(self, query: Query, among: range | tuple[int, ...]) -> list[int]:
        literals = {node: self._literal("c_connected", node) for node in among}
        found: list[int] = []

        def read(model: clingo.Model) -> None:
            for node, literal in list(literals.items()):
                if literal is True or (literal and model.is_true(literal)):
                    found.append(node)
                    del literals[node]

        with self._asking(query):
            if not self.grounding.solve(on_model=read, quick=self.rules.stratified):
                given = self.graph.spell_nodes(query.given) or "{}"
                sides = (self.graph.spell_nodes(side) or "*" for side in query[:2])
                raise no_answer_set(self.rules, f"{' _||_ '.join(sides)} | {given}")
        return found

    @contextmanager
    def _asking(self, query: Query) -> Iterator[None]:
        named = (
            self._literal(f"c_{role}", node) for role, part in zip(QUESTION_PARTS, query, strict=True) for node in part
        )
        literals = [literal for literal in named if not isinstance(literal, bool)]
        try:
            for literal in literals:
                self.grounding.control.assign_external(literal, True)
            yield
        finally:
            for literal in literals:
                self.grounding.control.assign_external(literal, False)
