"""Whether one model has all the independencies of an acyclic graph, from a few statements that imply the rest.

In a plain DAG, those say that each node is independent of the nodes before it, given its parents. Hidden causes
can break that for a node. Its statements are then about each earlier node in turn, given the observed ancestors of the
two and of the selected nodes (Sadeghi and Lauritzen, Markov properties for mixed graphs, 2014).
"""

from collections.abc import Iterable, Iterator, Sequence

from reasoner.engine.engine import Engine
from reasoner.graph.graph import Graph, Query, reachable
from reasoner.job import current_job


def failed_markov_statements(one: Engine, other: Engine) -> Iterator[Query]:
    """Statements that hold in the first model only. Both must be judged by d, with the same observed labels."""
    graph = one.graph
    same = {node: other.graph.numbers[graph.labels[node]] for node in graph.observed}
    back = {there: here for here, there in same.items()}

    def tells_apart(query: Query) -> bool:
        moved = Query(*(tuple(map(same.__getitem__, part)) for part in query))
        return not other.separated(moved) and one.separated(query)

    above_selection = reachable(graph.selected, graph.parents)
    order = sorted((node for node in graph.causal_order if node in same), key=lambda node: node not in above_selection)
    other.expect(len(order))
    earlier: set[int] = set()
    for node in order:
        current_job().check()
        parents = tuple(sorted(earlier & _through_latent(graph, [node], graph.parents)))
        parents_suffice = graph.is_plain_dag or (
            node not in above_selection and earlier.isdisjoint(one.connected(Query((node,), (), parents)))
        )
        if parents_suffice:
            connected = other.connected(Query((same[node],), (), tuple(map(same.__getitem__, parents))))
            for culprit in filter(earlier.__contains__, map(back.__getitem__, connected)):
                yield Query((culprit,), (node,), parents)
        else:
            one.expect(len(earlier))
            above = above_selection | reachable([node], graph.parents)
            for before in sorted(earlier - _sharing_a_latent_cause(graph, node)):
                ancestors = above if before in above else above | reachable([before], graph.parents)
                query = Query((before,), (node,), tuple(sorted((ancestors & same.keys()) - {before, node})))
                if tells_apart(query):
                    for given in query.given:  # A short statement is easier to check.
                        fewer = query._replace(given=tuple(kept for kept in query.given if kept != given))
                        query = fewer if tells_apart(fewer) else query
                    yield query
        earlier.add(node)


def _through_latent(graph: Graph, starts: Iterable[int], steps: Sequence[Sequence[int]]) -> set[int]:
    """The nodes that one step or more lead to, where each node on the way is latent."""
    found: set[int] = set()
    pending = list(starts)
    while pending:
        new = set(steps[pending.pop()]) - found
        found |= new
        pending += new.intersection(graph.latent)
    return found


def _sharing_a_latent_cause(graph: Graph, node: int) -> set[int]:
    """No statement is about these, since no observed set separates them from the node."""
    return _through_latent(
        graph, _through_latent(graph, [node], graph.parents).intersection(graph.latent), graph.children
    )
