"""Adjustment sets, and the check of one set, as lines of text."""

from collections.abc import Iterator

from reasoner.questions import results as a
from reasoner.render.phrases import braced, group
from reasoner.render.reasons import indented, reasons


def adjustment_lines(result: a.Adjustment) -> Iterator[str]:
    if result.members or result.cut_short:
        yield f"Minimal adjustment sets for {effect_phrase(result)}:"
    else:
        yield f"No adjustment set exists for {effect_phrase(result)}."
    yield from indented(_obstacles(result))
    for members in result.members:
        yield f"  {braced(result.graph, members)}" if members else "  {} (no adjustment is needed)"
    if result.cut_short:
        yield f"The limit of {len(result.members):,} cut this list short: there are more."
    if result.held:
        held = result.graph.spell_nodes(result.held)
        yield f"Mediators that every set must hold, as selection is related to them: {held}."
    yield from _standing_conditions(result)


def check_lines(result: a.AdjustmentCheck) -> Iterator[str]:
    members, verdict = braced(result.graph, result.query.given), "is" if result.valid else "is not"
    yield f"{members} {verdict} a valid adjustment set for {effect_phrase(result)}."
    yield from indented(_obstacles(result))
    for node in result.not_held:
        yield f"  It must hold the mediator {result.graph.spelled[node]} fixed, as selection is related to it."
    if result.bias:
        yield "It leaves a biasing path open."
        yield from _trail(result, result.bias)
    yield from _standing_conditions(result)


def effect_phrase(result: a.AdjustmentResult) -> str:
    graph, query = result.graph, result.query
    kind = "direct" if result.effect.direct else "total"
    phrase = f"the {kind} effect of {group(graph, query.sources)} on {group(graph, query.targets)}"
    if not graph.selected:
        return phrase
    return f"{phrase} among the selected" if result.effect.among_selected else f"{phrase} in the whole population"


def _trail(result: a.AdjustmentResult, explanation: a.Explanation) -> Iterator[str]:
    yield from reasons(explanation)
    if any(arrow == "--" for _, arrow, _ in result.graph.edges):
        yield "The arrows are those of one DAG that the graph stands for."


def _obstacles(result: a.AdjustmentResult) -> Iterator[str]:
    graph, obstacles = result.graph, result.obstacles
    if obstacles.doubtful:
        edge = graph.spell_edge(obstacles.doubtful)
        yield f"The effect may start along {edge}, which is not known to be a cause without a hidden confounder."
    for node in obstacles.forbidden:
        yield _why_forbidden(result, node)
    if obstacles.selection_bias:
        yield "Selection is related to the outcome, so the effect among the selected may differ from everyone's."
        yield from _trail(result, obstacles.selection_bias)
    if obstacles.affected_selection:
        affected = graph.spell_nodes(obstacles.affected_selection)
        cause = f"The exposure may change who is selected ({affected}), so the selected are no fixed group"
        yield f"{cause}." if result.effect.among_selected else f"{cause}, and 'adjust selected' has no set either."
    elif obstacles.selection_bias and not set(obstacles.forbidden).intersection(graph.selected):
        words = "adjust direct selected" if result.effect.direct else "adjust selected"
        ends = f"{group(graph, result.query.sources)} -> {group(graph, result.query.targets)}"
        yield f"For the effect among the selected alone, ask: {words} {ends}"


def _why_forbidden(result: a.AdjustmentResult, node: int) -> str:
    graph = result.graph
    where = (
        "is a descendant of the outcome" if result.effect.direct else "lies on a causal path, or below a node on one"
    )
    if node in graph.selected:
        return f"{graph.spelled[node]} is selected, and {where}."
    if node in graph.having("adjusted"):
        return f"{graph.spelled[node]} is marked adjusted, and {where}."
    return f"{graph.spelled[node]} {where}."


def _standing_conditions(result: a.AdjustmentResult) -> Iterator[str]:
    graph = result.graph
    if adjusted := [node for node in graph.having("adjusted") if node in result.query.given]:
        yield f"Marked adjusted, and so in every set: {graph.spell_nodes(adjusted)}."
    if graph.selected and not any(result.obstacles):
        yield f"Selected, and so given as well: {graph.spell_nodes(graph.selected)}."
    if result.effect.among_selected and not graph.selected:
        yield "No node is marked [selected], so the selected are the whole population."
