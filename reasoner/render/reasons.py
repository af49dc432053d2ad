"""An explanation as lines of text."""

from collections.abc import Iterable, Iterator

from reasoner.questions import results as a
from reasoner.render import phrases


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def junction_line(path: a.Path, junction: a.Junction) -> str:
    state = "open" if junction.passes else "blocked"
    name = path.graph.spelled[junction.node]
    return f"{name}: {phrases.connection(junction)}, {state} because {phrases.reason(path, junction)}"


def reasons(explanation: a.Explanation) -> Iterator[str]:
    graph, derivation = explanation.graph, explanation.derivation
    if path := explanation.path:
        yield f"Active trail: {phrases.route(path)}"
        yield from indented(
            [junction_line(path, junction) for junction in path.junctions] or ["A single edge has no node to block it."]
        )
    elif derivation and derivation.inferences:
        yield f"The rules '{derivation.rules}' derive it in these steps:"
        yield from indented(phrases.inference(graph, step) for step in derivation.inferences)
    elif derivation:
        reached = f"only for {graph.spell_nodes(derivation.connected)}" if derivation.connected else "for no other node"
        yield f"The rules '{derivation.rules}' derive connected/1 for no target, and {reached}."
    elif explanation.stops:
        yield "Every trail stops at one of these nodes:"
        for stop in explanation.stops:
            yield f"  {junction_line(stop, stop.junctions[0])}, in {phrases.route(stop)}"
    else:
        yield "No trail joins them at all."
