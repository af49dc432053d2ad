"""What a live page needs to answer questions by itself: the ground rules, and which of their atoms mean what."""

from typing import Any

from reasoner import limits
from reasoner.criteria.rules import CONNECTED, task
from reasoner.criteria.syntax import QUESTION_PARTS
from reasoner.engine.asp.facts import Compound, Term
from reasoner.engine.asp.portable import portable_program
from reasoner.engine.engine import Engine
from reasoner.errors import LimitError, ReasonerError
from reasoner.graph.graph import MARKS, Graph
from reasoner.questions.paths.table import follows_trails

_INPUTS = [(f"c_{part}", 1) for part in QUESTION_PARTS]
_ROUTES = [("opens", 1), ("hop", 2), ("closes", 1)]


def live_program(engine: Engine) -> dict[str, Any]:
    """As reasoner/render/page/types.js describes it."""
    graph, rules, promises = engine.graph, engine.rules, engine.check()
    if len(graph.labels) > limits.LIVE_NODES:
        cause = f"a live page takes {limits.LIVE_NODES:,} nodes, and this model has {len(graph.labels):,}"
        raise LimitError(cause, "Draw a part of the model, or a still picture.")
    has_routes = follows_trails(rules)
    parts = [rules.program(CONNECTED), task("ask"), *([task("routes")] if has_routes else [])]
    program = portable_program(graph, parts, [*_INPUTS, ("c_connected", 1), *_ROUTES])
    if program is None or rules.has_externals:
        cause = f"a live page needs one answer set for each question, and the rules '{rules.name}' may have several"
        raise ReasonerError(cause, "Rewrite them without choices, constraints or a loop through 'not'.")
    atoms = program.atoms
    points: dict[Term, int] = {}
    routes = {
        name: [
            [*(points.setdefault(point, len(points)) for point in arguments), atom] for arguments, atom in atoms[name]
        ]
        for name, _ in _ROUTES
    }
    by_node = {
        name.removeprefix("c_"): {str(node): atom for (node,), atom in atoms[name]}
        for name in atoms
        if name.startswith("c_")
    }
    return {
        "strata": program.strata,
        "atoms": by_node,
        "routes": routes | {"points": list(map(_point, points))} if has_routes else None,
        "edgeOf": _edges_by_marks(graph),
        "acceptsSoft": "soft" in promises.accepts,
    }


def _point(point: Any) -> tuple[int, str]:
    """Its node, and its mark as drawn."""
    node, mark = point.arguments
    return node, mark.name if isinstance(mark, Compound) else str(mark)


def _edges_by_marks(graph: Graph) -> dict[str, int]:
    """The number of the edge that each step may follow. A trail may direct what the graph draws as a line."""
    steps = {}
    for number, (a, arrow, b) in sorted(enumerate(graph.edges), key=lambda entry: entry[1][1] != "--"):
        for near, far in [MARKS[arrow], *([("tail", "head"), ("head", "tail")] if arrow == "--" else [])]:
            steps[f"{a} {near} {far} {b}"] = steps[f"{b} {far} {near} {a}"] = number
    return steps
