"""`P(y | do(x)) =? P(y | x)` and `P(y | do(x)) =? P(y)`: whether one rule of do-calculus makes the two equal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from reasoner.criteria.rules import task
from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import ARROWS, Edge
from reasoner.questions.base import Question, Result, Statement
from reasoner.questions.causal_meaning import require_direct_causes
from reasoner.questions.paths.explanation import Explanation
from reasoner.questions.paths.why import explain
from reasoner.render import json
from reasoner.render.phrases import verdict, with_bar

if TYPE_CHECKING:
    from reasoner.render.picture import Picture


def rule_between(first: Statement, second: Statement, place: Place) -> Question:
    """Each side is its subject and its conditions. The two differ in their interventions."""
    fewer, more = sorted((first, second), key=lambda side: len(side.fixed))
    given, fixed, more_given, more_fixed = (
        {name.text for name in names} for names in (fewer.given, fewer.fixed, more.given, more.fixed)
    )
    changed = tuple(name for name in more.fixed if name.text not in fixed)
    if fixed < more_fixed and not first.soft:
        for rule, expected in ((2, more_given | (more_fixed - fixed)), (3, more_given)):
            if given == expected:
                return DoCalculus(rule, Statement(first.x, changed, more.given, (), fewer.fixed))
    raise ReasonerError(
        "no single rule of do-calculus leads from one side to the other",
        "Take one step at a time: drop a condition, turn do(z) into z, or drop do(z). Or ask 'identify'.",
        place,
    )


@dataclass(frozen=True)
class DoCalculus(Question):
    rule: int
    # Its `y` is the nodes whose `do` is turned into a condition, or dropped.
    separation: Statement
    is_yes_or_no = True

    def answer(self, engine: Engine) -> Result:
        require_direct_causes(engine, "do")
        engine, query = self.separation.look_up(engine)
        graph = engine.graph
        inputs = {"exchanged" if self.rule == 2 else "dropped": query.targets, "given": query.given + graph.selected}
        rows = engine.atoms([task("do_calculus")], inputs).rows("removed")
        removed = sorted(set(filter(None, (graph.find_edge(a, ARROWS[near, far], b) for a, near, far, b in rows))))
        grounds = explain(engine.on_part(graph.without_edges(set(removed))), query)
        return RuleCheck(grounds.graph, query, self.rule, tuple(removed), grounds)


@dataclass(frozen=True, eq=False, repr=False)
class RuleCheck(Result):
    rule: int
    removed: tuple[Edge, ...]
    grounds: Explanation
    kind = "do_calculus"

    def lines(self) -> Iterator[str]:
        graph, (subject, changed, given, _) = self.graph, self.query
        kept, names = list(map(graph.spell_condition, given)), [graph.spelled[node] for node in changed]
        sides = ([*(f"do({name})" for name in names), *kept], [*names, *kept] if self.rule == 2 else kept)
        equation = " = ".join(f"P({with_bar(graph.spell_nodes(subject), side)})" for side in sides)
        yield f"{equation} {'follows' if self.truth() else 'does not follow'} from rule {self.rule} of do-calculus."
        removed = ", ".join(map(graph.spell_edge, self.removed))
        where = f"Without {removed}" if removed else "With no more edges to remove"
        yield f"{where}, {verdict(graph, self.query, self.truth())}"
        yield from self.grounds.reasons()

    def fields(self) -> json.Object:
        own = {"answer": self.truth(), "rule": self.rule, "removed": json.edges(self.graph, self.removed)}
        return own | self.grounds.grounds()

    def truth(self) -> bool:
        return self.grounds.separated

    def attributes(self) -> dict[str, Any]:
        return super().attributes() | {"rule": self.rule, "removed": tuple(map(self.graph.label_edge, self.removed))}

    def highlight(self, picture: "Picture") -> None:
        self.grounds.highlight(picture)
