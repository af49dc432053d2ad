"""Probabilities as text: one posterior, or a table of every node's prior beside its posterior."""

import sys
from collections.abc import Iterator

from reasoner.graph.names import spell
from reasoner.graph.tables import TRUE_OR_FALSE
from reasoner.questions.results import Beliefs

_BAR_WIDTH = 20


def chance(value: float) -> str:
    return f"{value:.6g}"


def evidence_text(result: Beliefs) -> str:
    graph, parts = result.graph, []
    for node, state in result.observations.items():
        name, selected = graph.spelled[node], " (selected)" * (node in graph.selected)
        plain = graph.tables.states_of(graph.names[node]) == TRUE_OR_FALSE
        parts.append(("not " * (state == "false") + name if plain else f"{name} = {spell(state)}") + selected)
    for node, ratio in result.likelihoods.items():
        parts.append(f"soft evidence {':'.join(map(chance, ratio))} on {graph.spelled[node]}")
    return ", ".join(parts)


def belief_lines(result: Beliefs) -> Iterator[str]:
    graph, evidence = result.graph, evidence_text(result)
    if result.query.sources:
        node, posterior, *_ = result.beliefs[0]
        for state, value in posterior.items():
            yield f"P({graph.spelled[node]} = {spell(state)}{' | ' * bool(evidence)}{evidence}) = {chance(value)}"
        return
    bars = sys.stdout is not None and sys.stdout.isatty()
    rows = [("node", "state", "prior", "posterior", "", "change")]
    for node, posterior, prior, change, marked in result.beliefs:
        for number, (state, value) in enumerate(posterior.items()):
            bar = ("#" * round(value * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".") if bars else ""
            name, mark = graph.spelled[node] * (number == 0), (change or "") * (state == marked)
            rows.append((name, spell(state), f"{(prior or posterior)[state]:.4f}", f"{value:.4f}", bar, mark))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield f"Beliefs given {evidence}:" if evidence else "Beliefs without evidence:"
    for row in rows:
        yield ("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width).rstrip())
