"""Every answer as one JSON object on one line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from reasoner.graph.graph import Edge, Graph, Query
from reasoner.questions import results as a
from reasoner.render import phrases
from reasoner.render.lines import Cut, block_lines, json_style

Object = dict[str, Any]


def line(value: Object) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def names(graph: Graph, nodes: Iterable[int]) -> list[str]:
    return [graph.names[node] for node in nodes]


def edges(graph: Graph, listed: Iterable[Edge]) -> list[list[str]]:
    return [[graph.names[one], arrow, graph.names[other]] for one, arrow, other in listed]


def question(graph: Graph, query: Query) -> Object:
    parts = (*query, graph.selected)
    return {key: names(graph, nodes) for key, nodes in zip(("x", "y", "given", "soft", "selected"), parts, strict=True)}


def pieces(result: a.Result, extra: Object | None = None) -> Iterator[str]:
    start = (extra or {}) | question(result.graph, result.query)
    if isinstance(result, a.Statements):
        return _statements(result, start)
    return iter([line(start | _fields(result))])


def _statements(result: a.Statements, start: Object) -> Iterator[str]:
    """Written as it is found, so the object closes only if the list is whole."""
    cut = Cut(result.limit)
    blocks = cut.blocks(result.listing)
    yield line(start).removesuffix("}\n") + ', "independencies": ['
    lines = block_lines(blocks, json_style(result.graph, ", ", ""), result.query.given)
    yield next(lines, "").removeprefix(", ")
    yield from lines
    yield f'], "complete": {json.dumps(not cut.short)}}}\n'


def _path(path: a.Path) -> Object:
    graph = path.graph
    junctions = [
        {
            "node": graph.names[junction.node],
            "connection": junction.connection,
            "open": junction.passes,
            "reason": phrases.reason(path, junction),
            "descent": names(graph, junction.descent),
        }
        for junction in path.junctions
    ]
    return {
        "nodes": names(graph, path.route),
        "arrows": path.arrows,
        "open": path.open,
        "causal": path.causal,
        "junctions": junctions,
    }


def _explanation(result: a.Explanation) -> Object:
    graph, path = result.graph, result.path
    fields: Object = {"trail": path and names(graph, path.route), "path": path and _path(path)}
    fields["stops"] = [piece["junctions"][0] | {"in": piece["nodes"]} for piece in map(_path, result.stops)]
    if result.derivation:
        fields["derivation"] = [phrases.inference(graph, step) for step in result.derivation.inferences]
    return fields


def _fields(result: a.Result) -> Object:
    graph = result.graph
    match result:
        case a.Verdict():
            return {"separated": result.separated} | _grounds(result)
        case a.NodeSet():
            return {"relation": result.relation, "nodes": names(graph, result.members)}
        case a.Count():
            return {"count": result.count}
        case a.Path():
            return _path(result)
        case a.Paths():
            cut = Cut(result.limit)
            return {"paths": list(map(_path, cut.each(result.paths()))), "complete": not cut.short}
        case a.Adjustment():
            sets = [names(graph, members) for members in result.members]
            return _effect(result) | {"sets": sets, "complete": not result.cut_short}
        case a.AdjustmentCheck():
            return _effect(result) | {"valid": result.valid, "bias": result.bias and _explanation(result.bias)}
        case a.Beliefs():
            return _beliefs(result)
    return {"nodes": graph.names, "edges": edges(graph, graph.edges)}


def _effect(result: a.AdjustmentResult) -> Object:
    graph, obstacles = result.graph, result.obstacles
    return {
        "effect": "direct" if result.effect.direct else "total",
        "among_selected": result.effect.among_selected,
        "forbidden": names(graph, obstacles.forbidden),
        "doubtful": obstacles.doubtful and edges(graph, [obstacles.doubtful])[0],
        "affected_selection": names(graph, obstacles.affected_selection),
        "selection_bias": obstacles.selection_bias and _explanation(obstacles.selection_bias),
        "held": names(graph, result.held),
    }


def _grounds(result: a.Verdict) -> Object:
    graph = result.graph
    match result:
        case a.Claim():
            return {"holds": result.holds} | (_explanation(result.refutation) if result.refutation else {})
        case a.Explanation():
            return _explanation(result)
        case a.Equality():
            return {"connected": names(graph, result.culprits)}
        case a.Moralization():
            steps = [{"nodes": names(graph, step.nodes), "edges": edges(graph, step.edges)} for step in result.steps]
            return {"steps": steps, "path": names(graph, result.route) or None}
    return {}


def _beliefs(result: a.Beliefs) -> Object:
    name = result.graph.names
    fields: Object = {
        "evidence": {name[node]: state for node, state in result.observations.items()},
        "likelihoods": {name[node]: ratio for node, ratio in result.likelihoods.items()},
    }
    if result.query.sources:
        return fields | {"node": name[result.beliefs[0].node], "posterior": result.beliefs[0].posterior}
    beliefs = [belief._asdict() | {"node": name[belief.node]} for belief in result.beliefs]
    return fields | {"beliefs": beliefs}
