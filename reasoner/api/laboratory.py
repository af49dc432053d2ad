"""`reasoner.compare` and `reasoner.axioms`."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from reasoner import formats
from reasoner.api.model import Model, as_model
from reasoner.criteria.rules import RulesChoice, load_constraints, load_rules
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError, Source
from reasoner.render.lines import statement
from reasoner.search import reports
from reasoner.search.conjectures import check_axioms, compare_on_all_graphs
from reasoner.search.equivalence import compare_on_graph
from reasoner.search.findings import AxiomReport, Counterexample, Disagreement
from reasoner.system.files import decode, read_bytes, text_source


class Example:
    """A counterexample: its `model` and `questions`. It prints as a model file."""

    def __init__(self, found: Counterexample) -> None:
        self.model = Model._of(Engine(found.graph, found.findings[0].rules))
        self.questions = list(dict.fromkeys(statement(found.graph, finding.query) for finding in found.findings))
        self._found = found

    def __repr__(self) -> str:
        return reports.model_text(self._found)


class Comparison:
    """True when the rule sets agree or, with `implies`, when the implication holds."""

    def __init__(self, found: Disagreement) -> None:
        self._found = found
        self.holds = found.counterexample is None
        self.counterexample = found.counterexample and Example(found.counterexample)
        self.only_first, self.only_second = found.only_first, found.only_second

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return reports.comparison_text(self._found).removesuffix("\n")

    def json(self) -> dict[str, Any]:
        """What `reasoner compare --json` prints."""
        return {"kind": "comparison"} | reports.comparison_json(self._found)


class Axioms(Mapping[str, bool]):
    """Whether each axiom holds, and each promise that the file makes; `counterexamples` has those that fail."""

    def __init__(self, report: AxiomReport) -> None:
        self._report = report
        self._results = {**report.axioms, **report.promises}
        self.keeps_promises = not any(report.promises.values())
        self.counterexamples = {name: Example(found) for name, found in self._results.items() if found}

    def __getitem__(self, name: str) -> bool:
        return self._results[name] is None

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        return "\n".join(reports.axioms_lines(self._report))

    def json(self) -> list[dict[str, Any]]:
        """What `reasoner axioms --json` prints: an object for each axiom and each promise."""
        return list(reports.axioms_json(self._report))


def compare(
    first: RulesChoice,
    second: RulesChoice,
    model: Any = None,
    *,
    nodes: int | None = None,
    implies: bool = False,
    where: RulesChoice | None = None,
) -> Comparison:
    """Where two rule sets disagree: on one `model`, or on any graph of up to `nodes` nodes.

    With `implies`, it asks only whether the second separates all that the first does. `where` is a file of constraints
    on the graphs to search. The result is true if they agree; otherwise it has a smallest `counterexample`.

    >>> bool(compare("d", "moral", nodes=4)), bool(compare("d", "delta", nodes=3))
    (True, False)
    """
    if model is not None and nodes is None and where is None:
        engine = as_model(model)._engine
        one, other = (Engine(engine.graph, load_rules(name), engine.solver_only) for name in (first, second))
        return Comparison(compare_on_graph(one, other, implies))
    if model is not None or nodes is None:
        raise ReasonerError(
            "compare takes one model, or a number of nodes", "Give one of the two; 'where' goes with 'nodes'."
        )
    constraints = None if where is None else load_constraints(where)
    return Comparison(compare_on_all_graphs(load_rules(first), load_rules(second), nodes, implies, constraints))


def axioms(
    rules: RulesChoice,
    nodes: int,
    *,
    where: RulesChoice | None = None,
    conjectures: str | PathLike[str] | Iterable[str | PathLike[str]] = (),
) -> Axioms:
    """Which graphoid axioms, and which of the file's own promises, hold on every graph of up to `nodes` nodes.

    The axioms are the laws that conditional independence obeys (Pearl and Paz, 1987), such as symmetry. If that fails,
    the others are checked on the left side too. `conjectures`, as texts or files, are checked in their place.

    >>> axioms("d", 3)["symmetry"], axioms("delta", 3)["symmetry"]
    (True, False)
    >>> dict(axioms("d", 3, conjectures="assert X _||_ Y | Z; ? X _||_ Y | Z, W  # more never hurts"))
    {'more never hurts': False}
    """
    own = [conjectures] if isinstance(conjectures, str | PathLike) else conjectures
    constraints = None if where is None else load_constraints(where)
    return Axioms(check_axioms(load_rules(rules), nodes, constraints, list(map(_source, own))))


def _source(text_or_path: str | PathLike[str]) -> Source:
    if isinstance(text_or_path, str) and not formats.looks_like_path(text_or_path):
        return text_source("<text>", text_or_path)
    return decode(fspath(text_or_path), read_bytes(Path(text_or_path)))
