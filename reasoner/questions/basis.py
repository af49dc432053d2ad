"""The local Markov statements of a DAG, from which all its other independencies follow."""

from collections.abc import Iterator

from reasoner.criteria.rules import task
from reasoner.engine.asp.facts import node_facts
from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Query

# Descendants are ground for a few nodes at a time, so that a long chain needs no quadratic memory.
_PAIRS_AT_ONCE = 1_000_000


def basis(engine: Engine) -> Iterator[Query]:
    mend = "Use --minimal for the testable implications of this graph."
    engine.require_plain_dag("--basis", mend)
    trusted = engine.check().agrees_with_d_on_dags
    graph, nodes = engine.graph, range(len(engine.graph.labels))
    batch = 1 + _PAIRS_AT_ONCE // len(nodes)
    for first in nodes[::batch]:
        exempt = set(engine.run(task("basis"), node_facts(centre=nodes[first : first + batch]))["exempt"])
        for node in nodes[first : first + batch]:
            if others := tuple(other for other in nodes if (node, other) not in exempt):
                statement = Query((node,), others, tuple(sorted(graph.parents[node])))
                if not trusted and not engine.separated(statement):
                    cause = f"the local Markov statement of '{graph.spelled[node]}' fails"
                    raise ReasonerError(f"--basis has no meaning under the rules '{engine.rules.name}': {cause}", mend)
                yield statement
