"""Whether a model's arrows are causes, as every question about an effect or an intervention assumes."""

from dataclasses import replace

from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import Nodes


def why_not_causal(engine: Engine) -> str | None:
    """The reason, if the rules by what they say of themselves give an effect no meaning."""
    promises = engine.check()
    if promises.refuses_adjust is not None:
        return promises.refuses_adjust
    if promises.accepts & {"undirected", "circles"} and not promises.stands_for_class:
        return "they do not say what their lines or circles mean for causes"
    if "cycles" in promises.accepts and not promises.symmetric:
        return "they accept cycles and are not symmetric, as rules for processes in time are"
    return None


def not_defined(engine: Engine, what: str, reason: str, otherwise: str = "") -> ReasonerError:
    way = "If that is what the arrows mean, use --rules d."
    if not engine.graph.arrows_used <= {"->", "<->"}:
        way = "Decide each edge, as -> or <->, and use --rules d."
    mend = f"It needs each arrow to be a direct cause. {way} {otherwise}"
    return ReasonerError(f"'{what}' is not defined for the rules '{engine.rules.name}': {reason}", mend.strip())


def require_direct_causes(engine: Engine, what: str) -> None:
    """For what needs one graph of direct causes, and not a class of graphs."""
    if reason := why_not_causal(engine):
        raise not_defined(engine, what, reason)
    if engine.check().arrows_may_hide_causes or not engine.graph.arrows_used <= {"->", "<->"}:
        otherwise = "'adjust' works on this graph"
        otherwise += ", and 'dags' lists its DAGs." if engine.check().lines_are_undecided else "."
        raise not_defined(engine, what, "their graphs stand for many DAGs, which may give different answers", otherwise)


def intervening(engine: Engine, nodes: Nodes) -> Engine:
    """The same rules, on the graph in which these nodes are set from outside."""
    require_direct_causes(engine, "do")
    graph = engine.graph
    for node in sorted(set(nodes).intersection(graph.selected)):
        raise ReasonerError(f"'{graph.spelled[node]}' is selected, so it cannot be set", "Leave it out of do(...).")
    return engine.on_part(replace(graph.without_arrows_into(set(nodes)), intervened=tuple(dict.fromkeys(nodes))))


def require_d_separation(engine: Engine, what: str) -> None:
    """For what is defined by d-separation in acyclic graphs, whose edges are `->` and `<->`."""
    engine.check()
    engine.graph.require_dag(f"'{what}'", also=("<->",))
    if not engine.is_d_separation:
        promise = "agrees_with_d_on_dags" if engine.graph.is_dag else "agrees_with_d_on_bidirected"
        mend = f"Use --rules d. A rule file that agrees with d on such graphs can promise {promise}."
        raise ReasonerError(f"'{what}' has no meaning under the rules '{engine.rules.name}'", mend)
