"""A check in words: the verdict, the worst statements, what to change, and how the data were read."""

from collections.abc import Iterator
from html import escape
from textwrap import fill
from typing import NamedTuple

from reasoner.data.check import Check, Finding
from reasoner.data.column import CATEGORIES, NUMBERS, Column
from reasoner.data.edits import ADD, Edit, Ranking
from reasoner.data.methods.outcome import (
    LIKELIHOOD_RATIO,
    PARTIAL_CORRELATION,
    PEARSON,
    RESIDUAL_CORRELATION,
    TREND,
    U_SHAPE,
    Outcome,
)
from reasoner.graph.graph import Graph
from reasoner.graph.names import counted, some, spell
from reasoner.render.lines import aligned
from reasoner.render.picture import printable

_SHOWN_REJECTED, _SHOWN_PASSED, _SHOWN_EDITS, _SHOWN_LEVELS = 10, 5, 5, 4
_WIDTH = 110
_WEAK_EFFECT, _LEAST_P = 0.1, 1e-15
_METHODS = {
    RESIDUAL_CORRELATION: "correlation of residuals, which allows for curved effects",
    LIKELIHOOD_RATIO: "the G test, corrected for sparse tables",
    TREND: "a test for trend",
    PARTIAL_CORRELATION: "partial correlation, which raises false alarms if effects are curved",
    PEARSON: "Pearson's chi-square, which raises false alarms if tables are sparse",
}
_EFFECTS = {"r": "a partial correlation", "U": "the strength of a U-shaped dependence", "V": "Cramér's V"}


class Grid(NamedTuple):
    """A table inside a report. Its first row is its header."""

    rows: list[tuple[str, ...]]


Section = list[str | Grid]


def verdict(check: Check) -> str:
    total, rejected, inconclusive = len(check.findings), len(check.rejected), len(check.inconclusive)
    if not total and check.settings.max_given is not None:
        given = counted(check.settings.max_given, "node")
        return f"There is nothing to test: the model implies no independence with at most {given} given."
    if not total:
        return "There is nothing to test: the model implies no independence among its observed nodes."
    if rejected:
        which = "its only implication" if total == 1 else f"{rejected:,} of its {total:,} implications"
        return f"The data contradict the model: {which} {'is' if rejected == 1 else 'are'} rejected."
    if inconclusive == total:
        return "The data cannot tell whether the model holds: no test has enough rows to mean anything."
    which = "its only implication is not" if total == 1 else f"none of its {total:,} implications is"
    return f"The data are consistent with the model: {which} rejected."


def sections(check: Check, ranking: Ranking, limit: int | None, names_options: bool = True) -> list[Section]:
    """With `names_options`, a list that is cut short says which of the command's options shows more."""
    lead: Section = [verdict(check), *_caveats(check)]
    return list(
        filter(None, [lead, _statements(check, limit, names_options), _changes(check, ranking), [*_how(check)]])
    )


def _caveats(check: Check) -> Iterator[str]:
    if not check.findings:
        yield "No data could contradict it in this way, so this says nothing in its favour."
        return
    if not check.rejected:
        yield "Passing does not prove a model: other graphs imply the same, and a weak dependence can go unseen."
    elif all(abs(finding.outcome.effect) < _WEAK_EFFECT for finding in check.rejected):
        yield f"Each of those has an effect below {_WEAK_EFFECT}, so the model may still be a fair approximation."
    if 0 < len(check.inconclusive) < len(check.findings):
        tests = counted(len(check.inconclusive), "test")
        yield f"{tests} had too few rows to mean anything: even a strong dependence could have passed."
    if test := check.global_test:
        freedom = f"{test.degrees_of_freedom:,} degrees of freedom"
        yield f"Shipley's global test: C = {test.c:.1f} on {freedom}, p {_is(test.p)}."
        if test.p <= check.settings.alpha and not check.rejected:
            yield "So the statements fit badly as a whole, though no single one is rejected."
    elif check.settings.basis and not check.graph.is_plain_dag:
        yield "Shipley's global test is left out: it needs a DAG without latent or selected nodes."


def _p_value(p: float) -> str:
    return f"< {_LEAST_P}" if p < _LEAST_P else f"{p:.0e}" if p < 0.001 else f"{p:.3f}"


def _is(p: float) -> str:
    return text if (text := _p_value(p)).startswith("<") else f"= {text}"


def _letter(outcome: Outcome) -> str:
    return "V" if outcome.is_of_categories else "U" if outcome.method == U_SHAPE else "r"


def _statement_row(finding: Finding, graph: Graph) -> tuple[str, ...]:
    outcome, effect, interval = finding.outcome, "", ""
    if outcome.could_be_tested:
        effect = f"{_letter(outcome)} = {outcome.effect:z.2f}"
        interval = "{:z.2f} to {:z.2f}".format(*outcome.interval())
    result = "rejected" if finding.rejected else "too few rows" if outcome.is_weak else "passed"
    return finding.statement.spelled(graph), effect, interval, f"{outcome.n:,}", _p_value(finding.adjusted_p), result


def worst_first(check: Check) -> list[Finding]:
    """P-values that are all as good as 0 tell a reader nothing, so among those the larger effect comes first."""
    certain = [finding for finding in check.rejected if finding.adjusted_p < _LEAST_P]
    return sorted(certain, key=lambda finding: -abs(finding.outcome.effect)) + check.findings[len(certain) :]


def _statements(check: Check, limit: int | None, names_options: bool) -> Section:
    if limit is None:
        limit = max(min(len(check.rejected), _SHOWN_REJECTED), _SHOWN_PASSED)
    if not (shown := worst_first(check)[:limit]):
        return []
    total, header = len(check.findings), ("Statement", "Effect", "95% interval", "Rows", "Adjusted p", "Result")
    section: Section = [Grid([header, *(_statement_row(finding, check.graph) for finding in shown)])]
    if len(shown) < total:
        more = " (--csv or --limit shows more)" if names_options else ""
        section.insert(0, f"The worst {len(shown):,} of {total:,}{more}:")
    letters = {_letter(finding.outcome) for finding in shown}
    names = [f"{letter} is {meaning}" for letter, meaning in _EFFECTS.items() if letter in letters]
    sizes = "The model says 0; about 0.1 is weak, 0.3 moderate and 0.5 strong."
    return [*section, f"{', and '.join(names)}. {sizes}"]


def edit_phrase(edit: Edit, graph: Graph) -> str:
    a, arrow, b = edit.edge
    if edit.action != ADD:
        return f"reverse {graph.spell_edge((b, arrow, a))}"
    return f"add {graph.spell_edge(edit.edge)}{' (a hidden common cause)' if arrow == '<->' else ''}"


def _changes(check: Check, ranking: Ranking) -> Section:
    if not check.rejected:
        return []
    among = "" if ranking.is_exhaustive else f", among the {ranking.tried:,} most promising edits"
    if not (shown := ranking.edits[:_SHOWN_EDITS]):
        return [f"No single edge that is added or reversed removes a rejection{among}."]
    rows: list[tuple[str, ...]] = [("Edit", "Rejections removed", "A new check")]
    for edit in shown:
        after = {None: "not tried", 0: "passes"}.get(edit.remaining, f"rejects {edit.remaining}")
        rows.append((edit_phrase(edit, check.graph), f"{edit.resolves:,} of {len(check.rejected):,}", after))
    advice = "Data seldom settle an edge's direction: choose by what you know, and test the new model on new data."
    return [f"What to change{among}:", Grid(rows), *_several_faults(check, ranking), advice]


def _several_faults(check: Check, ranking: Ranking) -> Iterator[str]:
    """Where much is wrong, the edit that removes the most rejections may leave the largest fault as it is."""
    if ranking.edits[0].resolves < len(check.rejected):
        pair = max(check.rejected, key=lambda finding: abs(finding.outcome.effect)).statement[:2]
        yield f"No single edit is enough. The largest effect is between {check.graph.spell_nodes(pair, ' and ')}."


def _described(name: str, column: Column) -> str:
    details = [some(map(spell, column.levels), _SHOWN_LEVELS)] if column.levels else []
    details += [f"{column.missing_count:,} missing"] if column.missing_count else []
    details += [f"the column {spell(column.heading)}"] if spell(column.heading) != name else []
    return f"{name} ({'; '.join(details)})" if details else name


def _how(check: Check) -> Iterator[str]:
    graph, columns = check.graph, check.columns
    has_gaps = any(column.missing_count for column in columns.values())
    yield f"{counted(check.row_count, 'row')}{'; each test uses those that are complete for it' if has_gaps else ''}."
    for kind in (NUMBERS, CATEGORIES):
        nodes = [node for node, column in columns.items() if column.kind == kind]
        if nodes:
            yield f"Read as {kind}: {', '.join(_described(graph.spelled[node], columns[node]) for node in nodes)}."
    used = {
        RESIDUAL_CORRELATION if outcome.method == U_SHAPE else outcome.method for outcome in check.outcomes.values()
    }
    if used:
        methods = "; and by ".join(words for method, words in _METHODS.items() if method in used)
        yield f"Tested by {methods}. Holm's correction, at {check.settings.alpha:g}."


def as_text(report: list[Section]) -> str:
    def lines(section: Section) -> Iterator[str]:
        for part in section:
            if isinstance(part, Grid):
                yield from aligned(part.rows)
            else:
                yield fill(part, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)

    return "\n\n".join("\n".join(lines(section)) for section in report)


def as_html(report: list[Section]) -> str:
    def text(words: str) -> str:
        return escape(printable(words))

    def row(cells: tuple[str, ...], tag: str) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align: left">{text(cell)}</{tag}>' for cell in cells) + "</tr>"

    lead, *rest = (part for section in report for part in section)
    pieces = [f"<p><strong>{text(str(lead))}</strong></p>"]
    for part in rest:
        if isinstance(part, Grid):
            body = "".join(row(cells, "td") for cells in part.rows[1:])
            pieces.append(f"<table><thead>{row(part.rows[0], 'th')}</thead><tbody>{body}</tbody></table>")
        else:
            pieces.append(f"<p>{text(part)}</p>")
    # These classes keep a notebook from reading the text between two dollar signs as TeX.
    return '<div class="tex2jax_ignore mathjax_ignore">' + "\n".join(pieces) + "</div>"
