"""A check as pictures: its effects with their intervals, and the graph with the best edit."""

from typing import Any

from reasoner.data.check import Check, Finding
from reasoner.data.edits import Ranking
from reasoner.data.extras import require
from reasoner.data.methods.outcome import U_SHAPE
from reasoner.data.wording import edit_phrase, verdict
from reasoner.graph.graph import EVERYTHING
from reasoner.graph.names import counted
from reasoner.render.picture import Picture, plain_picture, printable

_REJECTED, _PASSED = "#b3400b", "#222222"
_INCHES_FOR_EACH_ROW = 0.28


def graph_with_best_edit(check: Check, ranking: Ranking) -> Picture:
    best = ranking.edits[0] if ranking.edits else None
    picture = plain_picture(best.applied_to(check.graph) if best else check.graph, EVERYTHING)
    picture.caption.append(verdict(check))
    if best:
        removed = f"{best.resolves:,} of {counted(len(check.rejected), 'rejection')}"
        picture.show_edges([best.edge], f"the best edit, {edit_phrase(best, check.graph)}, which removes {removed}")
    return picture


def effects_plot(check: Check, findings: list[Finding]) -> Any:
    """A matplotlib figure. Rejected statements have filled marks, so that it reads in black and white."""
    require("matplotlib", "a plot")
    from matplotlib.figure import Figure

    labels = [
        printable(statement.spelled(check.graph)) + (" (U-shaped)" if outcome.method == U_SHAPE else "")
        for statement, outcome, *_ in findings
    ]
    size = 5 + 0.08 * max(map(len, labels), default=0), 1.6 + _INCHES_FOR_EACH_ROW * len(findings)
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.subplots()
    axes.axvline(0, color="#8a8a8a", linewidth=1)
    for rejected, colour, face, name in (
        (True, _REJECTED, _REJECTED, "rejected"),
        (False, _PASSED, "white", "not rejected"),
    ):
        outcomes = {row: finding.outcome for row, finding in enumerate(findings) if finding.rejected == rejected}
        if outcomes:
            lows, highs = zip(*(outcome.interval() for outcome in outcomes.values()), strict=True)
            axes.hlines(list(outcomes), lows, highs, colour)
            effects = [outcome.effect for outcome in outcomes.values()]
            axes.plot(effects, list(outcomes), "o", color=colour, markerfacecolor=face, label=name)
    axes.set_yticks(range(len(findings)), labels, parse_math=False, usetex=False)
    axes.set_ylim(len(findings) - 0.4, -0.6)
    axes.set_xlabel("Partial correlation or Cramér's V, with its 95% interval")
    total = len(check.findings)
    axes.set_title(
        "Implications" if len(findings) == total else f"The worst {len(findings):,} of {total:,} implications"
    )
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower right", ncols=2, frameon=False)
    return figure
