"""`mag` and `pag`: the ancestral graph over the observed nodes, and the marks that all equivalent ones share."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations

from reasoner.criteria.rules import load_rules, task
from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import ARROWS, MARKS, TURNED, Edge, Graph, Query
from reasoner.job import current_job
from reasoner.questions.base import Question
from reasoner.questions.causal_meaning import require_d_separation
from reasoner.questions.classes.districts import Districts
from reasoner.questions.classes.result import GraphQuestion, over_nodes


def make_mag(place: Place) -> Question:
    return GraphQuestion("mag", "mag", mag)


def make_pag(place: Place) -> Question:
    return GraphQuestion("pag", "pag", pag)


def _edge(one: int, near: str, far: str, other: int) -> Edge:
    arrow = ARROWS[near, far]
    return (other, TURNED[arrow], one) if arrow in TURNED else (one, arrow, other)


def require_maximal(engine: Engine, what: str) -> None:
    graph = engine.graph
    if inseparable := engine.run(task("maximal"))["inseparable"]:
        one, other = (graph.spelled[node] for node in min(inseparable))
        raise ReasonerError(
            f"'{what}' needs a maximal ancestral graph, and no set separates {one} from {other} though no edge "
            "joins them",
            f"Add {one} <-> {other}, which changes no independence. If each arrow is a direct cause, use --rules d.",
        )


def mag(engine: Engine, what: str = "mag") -> Graph:
    """Two observed nodes are joined unless their observed ancestors, with those of the selected, separate them.

    A mark is a tail if its node is an ancestor of the other end or of a selected node (Richardson and Spirtes, 2002).
    """
    graph = engine.graph
    is_ancestral = engine.check().arrows_may_hide_causes and graph.arrows_used <= {"->", "<->", "--"}
    if is_ancestral and "--" in graph.arrows_used and not graph.hidden:
        require_maximal(engine, what)
        return over_nodes(graph, graph.observed, graph.edges)
    require_d_separation(engine, what)
    districts, observed = Districts(engine), frozenset(graph.observed)
    ancestors = cache(lambda node: districts.ancestors((node, *graph.selected)) & observed)

    def is_inseparable(one: int, other: int) -> bool:
        given = (ancestors(one) | ancestors(other)) - {one, other}
        return not engine.separated(Query((one,), (other,), tuple(given)))

    joined = {(min(a, b), max(a, b)) for a, _, b in graph.edges if a in observed and b in observed}
    suspects = set(_collider_connected(districts)) - joined
    engine.expect(len(suspects))
    job = current_job()
    for pair in sorted(suspects):
        job.check()
        if is_inseparable(*pair):
            joined.add(pair)
    edges = (
        _edge(a, "tail" if a in ancestors(b) else "head", "tail" if b in ancestors(a) else "head", b)
        for a, b in sorted(joined)
    )
    return over_nodes(graph, graph.observed, edges)


def _collider_connected(districts: Districts) -> Iterator[tuple[int, int]]:
    """The observed pairs that stay connected when all the rest is given. Only those can be inseparable."""
    graph = districts.graph
    for members, parents in districts.partition(graph.observed + graph.selected):
        family = sorted((members | parents) - graph.hidden)
        if len(members) == 1 and not districts.ancestors_of_selected & members:
            # A lone collider opens only if it is an ancestor of one of its own parents, which it cannot be.
            yield from ((min(node, parent), max(node, parent)) for node in members for parent in parents - graph.hidden)
        else:
            yield from combinations(family, 2)


def pag(engine: Engine) -> Graph:
    ancestral = mag(engine, "pag")
    open_marks = set(Engine(ancestral, load_rules("mag")).run(task("pag"))["circle"])
    edges = (
        _edge(a, "circle" if (a, b) in open_marks else near, "circle" if (b, a) in open_marks else far, b)
        for a, arrow, b in ancestral.edges
        for near, far in [MARKS[arrow]]
    )
    return replace(ancestral, edges=dict.fromkeys(edges))
