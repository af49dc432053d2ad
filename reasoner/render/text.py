"""Every answer as text. Each piece ends with a newline, and may hold many lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from reasoner.graph.graph import Edge, Graph, Nodes, Query
from reasoner.questions import results as a
from reasoner.render import phrases
from reasoner.render.adjustment import adjustment_lines, check_lines
from reasoner.render.lines import Cut, block_lines, text_style
from reasoner.render.phrases import braced, conditions, group, verdict
from reasoner.render.reasons import indented, junction_line, reasons

_MORAL_STEPS = (
    "Keep the ancestors of the nodes in the question",
    "Marry the parents that share a child",
    "Drop the arrows",
    "Delete the given nodes",
)


def text(result: a.Result) -> Iterator[str]:
    if isinstance(result, a.Statements):
        return _statements(result)
    return (f"{line}\n" for line in _lines(result))


def _lines(result: a.Result) -> Iterable[str]:
    match result:
        case a.Verdict(negated=True):
            first, *rest = _lines(replace(result, negated=False))
            return [f"{'No' if result.separated else 'Yes'}: {first}", *rest]
        case a.Claim():
            return _claim(result)
        case a.Explanation():
            return [verdict(result, result.separated), *reasons(result)]
        case a.Equality():
            return _equality(result)
        case a.Moralization():
            return _moralization(result)
        case a.Verdict():
            return [verdict(result, result.separated)]
        case a.NodeSet():
            return [_node_set(result)]
        case a.Count():
            return [
                str(result.count) + (f" (each{conditions(result.graph, Query((), ()))})" * bool(result.graph.selected))
            ]
        case a.Path():
            return _path(result)
        case a.Paths():
            return _paths(result)
        case a.Adjustment():
            return adjustment_lines(result)
        case a.AdjustmentCheck():
            return check_lines(result)
        case a.Beliefs():
            from reasoner.render.beliefs import belief_lines

            return belief_lines(result)
    from reasoner.formats.graphs.dsep import graph_lines

    return ["rules cpdag", *graph_lines(result.graph)]


def _claim(claim: a.Claim) -> Iterator[str]:
    yield f"{'Holds' if claim.holds else 'FAILED'}: {verdict(claim, claim.separated)}"
    if claim.refutation:
        yield from reasons(claim.refutation)


def _equality(result: a.Equality) -> Iterator[str]:
    graph, (x, dropped, kept, soft) = result.graph, result.query

    def probability(given: Nodes) -> str:
        evidence = [
            *(graph.spelled[node] for node in given),
            *(f"soft evidence on {graph.spelled[node]}" for node in soft),
        ]
        return f"P({graph.spell_nodes(x)}{' | ' * bool(evidence)}{', '.join(evidence)})"

    equation = f"{probability(kept + dropped)} = {probability(kept)}"
    if result.separated:
        yield f"{equation} is implied: {verdict(result, True)}"
        return
    cause = f"{group(graph, x)} is connected to {group(graph, result.culprits or dropped)}"
    yield f"{equation} is not implied: {cause}{conditions(graph, result.query)}."


def _graph(graph: Graph, nodes: Nodes, edges: tuple[Edge, ...]) -> str:
    joined = {node for one, _, other in edges for node in (one, other)}
    return "; ".join([*map(graph.spell_edge, edges), *(graph.spelled[node] for node in nodes if node not in joined)])


def _moralization(result: a.Moralization) -> Iterator[str]:
    graph = result.graph
    details = (
        graph.spell_nodes(result.steps[0].nodes),
        ", ".join(map(graph.spell_edge, result.marriages)) or "none",
        "",
        graph.spell_nodes(result.query.given + graph.selected) or "none",
    )
    for number, (title, detail, step) in enumerate(zip(_MORAL_STEPS, details, result.steps, strict=True), 1):
        yield f"{number}. {title}{': ' * bool(detail)}{detail}"
        yield f"     {_graph(graph, *step)}"
    yield f"5. Look for a path: {graph.spell_nodes(result.route, ' -- ') or 'none'}"
    yield verdict(result, result.separated)


def _node_set(result: a.NodeSet) -> str:
    graph, query = result.graph, result.query
    if result.relation == "blanket":
        centre = group(graph, query.sources) + conditions(graph, query)
        return f"The Markov blanket of {centre} is {braced(graph, result.members)}."
    relation = "connected to" if result.relation == "connected" else "separated from"
    members = graph.spell_nodes(result.members) or "none"
    return f"Nodes {relation} {group(graph, query.sources or query.targets)}{conditions(graph, query)}: {members}"


def _statements(result: a.Statements) -> Iterator[str]:
    graph, query, cut = result.graph, result.query, Cut(result.limit)
    style = text_style(graph)
    if query.sources and query.targets:
        style = style._replace(empty="  # the empty set separates\n")
    yield from block_lines(cut.blocks(result.listing), style, query.given, query.soft)
    if cut.short:
        yield f"# The limit of {cut.lines:,} cut this list short: there are more.\n"
    elif not cut.lines and query.sources and query.targets:
        pair = f"{group(graph, query.sources)} and {group(graph, query.targets)}"
        yield f"# No separator exists for {pair} among the sets asked about.\n"
    elif not cut.lines:
        yield "# The graph implies no such independence.\n"
    if graph.selected or query.soft:
        yield f"# All are{conditions(graph, query._replace(given=()))}.\n"


def _path(path: a.Path) -> Iterator[str]:
    yield f"{'open' if path.open else 'blocked'}, {'causal' if path.causal else 'non-causal'}: {phrases.route(path)}"
    yield from indented(junction_line(path, junction) for junction in path.junctions if junction.passes == path.open)


def _paths(result: a.Paths) -> Iterator[str]:
    graph, query, cut = result.graph, result.query, Cut(result.limit)
    yield f"Paths from {group(graph, query.sources)} to {group(graph, query.targets)}{conditions(graph, query)}:"
    for path in cut.each(result.paths()):
        yield from indented(_path(path))
    if cut.short:
        yield f"There are more paths than the {cut.lines:,} shown; --limit N shows N of them."
    elif not cut.lines:
        yield "  none"
