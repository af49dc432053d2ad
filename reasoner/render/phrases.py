"""The sentences that text and JSON answers share."""

from reasoner.engine.asp.facts import spell_term
from reasoner.graph.graph import Graph, Nodes, Query
from reasoner.questions.results import Inference, Junction, Path, Result


def group(graph: Graph, nodes: Nodes) -> str:
    return graph.spelled[nodes[0]] if len(nodes) == 1 else braced(graph, nodes)


def braced(graph: Graph, nodes: Nodes) -> str:
    return f"{{{graph.spell_nodes(nodes)}}}"


def conditions(graph: Graph, query: Query) -> str:
    """What is known, to follow a statement; selected nodes are named because no question lists them."""
    given = [graph.spelled[node] for node in query.given] + [
        f"{graph.spelled[node]} (selected)" for node in graph.selected
    ]
    text = f" given {', '.join(given)}" if given else ""
    return text + (f"{',' * bool(given)} with soft evidence on {graph.spell_nodes(query.soft)}" if query.soft else "")


def verdict(result: Result, separated: bool) -> str:
    graph, query = result.graph, result.query
    x, y, known = group(graph, query.sources), group(graph, query.targets), conditions(graph, query)
    if separated:
        return f"{x} is separated from {y}{known}."
    return f"{x} is connected to {y}{known}: the graph does not imply independence."


def route(path: Path) -> str:
    names = [path.graph.spelled[node] for node in path.route]
    return names[0] + "".join(f" {arrow} {name}" for arrow, name in zip(path.arrows, names[1:], strict=True))


def connection(junction: Junction) -> str:
    return {
        "serial": "serial connection",
        "diverging": "diverging connection",
        "converging": "converging connection (collider)",
        "end": "end of the trail",
    }.get(junction.connection, junction.connection)


def _evidence(path: Path, node: int) -> str | None:
    if node in path.query.given:
        return "is given"
    if node in path.graph.selected:
        return "is selected, and so given"
    return "has soft evidence" if node in path.query.soft else None


def reason(path: Path, junction: Junction) -> str:
    """Why the rules let the trail through, or stop it. Any case that is not the textbook's is put down to them."""
    node, kind, passes, remark, descent = junction
    evidence = _evidence(path, node)
    if remark:
        return remark
    if kind in ("converging", "collider"):
        if passes and evidence:
            return f"it {evidence}"
        if passes and descent:
            chain = path.graph.spell_nodes(descent, " -> ")
            return f"its descendant {path.graph.spelled[descent[-1]]} {_evidence(path, descent[-1])} ({chain})"
        if not passes and not evidence and not descent:
            return "neither it nor any of its descendants has evidence"
    elif passes and not evidence:
        return "it is not given"
    elif passes and node in path.query.soft:
        return "it has only soft evidence, which does not block"
    elif not passes and evidence and node not in path.query.soft:
        return f"it {evidence}"
    return "the rules let it pass" if passes else "the rules do not let it pass"


def inference(graph: Graph, step: Inference) -> str:
    names = graph.spelled.__getitem__
    premises = ", ".join(("" if holds else "not ") + spell_term(atom, names) for atom, holds in step.premises)
    return f"{spell_term(step.conclusion, names)}{' :- ' * bool(premises)}{premises}."
