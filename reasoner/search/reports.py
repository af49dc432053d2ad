"""Findings as text and JSON. A counterexample is a model file that `reasoner run` takes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reasoner.formats.loading import Document
from reasoner.formats.saving import written
from reasoner.graph.graph import Query
from reasoner.graph.names import spell
from reasoner.graph.tables import Tables
from reasoner.render import json
from reasoner.render.lines import statement
from reasoner.search.findings import AxiomReport, Counterexample, Disagreement

_BROKEN_PROMISES = {
    "relevant": "The first set is a minimal separator; the second is its relevant part.",
    "soft_ends_change_nothing": "Soft evidence on X and Y would change this answer.",
}


def model_text(example: Counterexample) -> str:
    graph = example.graph
    verdicts: dict[Query, list[str]] = {}
    for query, rules, separated in example.findings:
        verdicts.setdefault(query, []).append(f"{spell(rules.name)}: {'separated' if separated else 'connected'}")
    structure = replace(graph, tables=Tables())
    text, _ = written(Document(structure, example.findings[0].rules), "dsep", None)
    return (
        text
        + "\n"
        + "".join(
            f"? {statement(graph, query)}  # {', '.join(dict.fromkeys(said))}\n" for query, said in verdicts.items()
        )
    )


def _claim(found: Disagreement) -> tuple[str, str]:
    first, second = spell(found.first.name), spell(found.second.name)
    if found.implies:
        return f"Whatever {first} separates, {second} does too", f"{first} separates what {second} does not"
    return f"{first} and {second} agree", f"{first} and {second} differ"


def comparison_text(found: Disagreement) -> str:
    holds, fails = _claim(found)
    if found.scope:
        if found.counterexample is None:
            return f"# {holds} on {found.scope.describe(found.nodes)}.\n"
        lines = [
            f"{fails}. This is a counterexample with the fewest nodes, and then the fewest edges,",
            f"among {found.scope.describe(found.nodes)}.",
        ]
    elif found.counterexample is None:
        return f"# {holds} on this graph: 0 statements about two observed nodes differ.\n"
    else:
        counts = zip((found.first, found.second), (found.only_first, found.only_second), strict=True)
        lines = [f"{fails} on this graph. Of the statements about two observed nodes:"]
        lines += [
            f"  {count} are separated only under {spell(rules.name)}" for rules, count in counts if count is not None
        ]
        lines.append("The questions below are those with the fewest given nodes.")
    return "".join(f"# {line}\n" for line in lines) + "\n" + model_text(found.counterexample)


def _example_json(example: Counterexample | None) -> dict[str, Any] | None:
    if example is None:
        return None
    graph = example.graph
    findings = [
        json.question(graph, query) | {"rules": rules.name, "separated": separated}
        for query, rules, separated in example.findings
    ]
    return {
        "nodes": graph.names,
        "edges": json.edges(graph, graph.edges),
        "findings": findings,
        "model": model_text(example),
    }


def comparison_json(found: Disagreement) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "first": found.first.name,
        "second": found.second.name,
        "implies": found.implies,
        "holds": not found.counterexample,
    }
    if found.scope:
        fields |= {"nodes": found.nodes, "searched": found.scope.describe(found.nodes)}
    else:
        fields |= {"only_first": found.only_first, "only_second": found.only_second}
    return fields | {"counterexample": _example_json(found.counterexample)}


def axioms_lines(report: AxiomReport) -> Iterator[str]:
    yield f"The rules '{report.rules.name}', on {report.scope.describe(report.nodes)}:"
    for name, example in report.axioms.items():
        yield f"{name}: {'fails' if example else 'holds'}"
        yield from _indented(example)
    for name, example in report.promises.items():
        yield f"the promise '{name}': {'broken' if example else 'kept'}"
        if example and name in _BROKEN_PROMISES:
            yield f"    # {_BROKEN_PROMISES[name]}"
            yield from _indented(example)


def _indented(example: Counterexample | None) -> list[str]:
    return [f"    {line}" for line in model_text(example).split("\n") if line] if example else []


def axioms_json(report: AxiomReport) -> Iterator[dict[str, Any]]:
    for kind, results in (
        ("conjecture" if report.are_the_users else "axiom", report.axioms),
        ("promise", report.promises),
    ):
        for name, example in results.items():
            yield {
                "kind": kind,
                kind: name,
                "holds": not example,
                "searched": report.scope.describe(report.nodes),
                "counterexample": _example_json(example),
            }
