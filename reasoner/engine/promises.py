"""What a rule file promises, and the check that a graph is within its class."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from reasoner.criteria.files import shipped_names
from reasoner.criteria.rules import Rules, load_rules
from reasoner.criteria.syntax import GRAPH_INPUTS
from reasoner.engine.asp.facts import Compound, Term, Text, spell_term
from reasoner.engine.asp.grounding import derive, showing
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import BUILT_IN_ATTRIBUTES, Graph
from reasoner.graph.names import suggestion

EDGE_FEATURES = {"<->": "bidirected", "--": "undirected", "@->": "circles", "@-@": "circles", "@--": "circles"}
FEATURES = frozenset({*EDGE_FEATURES.values(), "cycles", "soft", "overlap"})
INVALID = ("invalid", 1)
EMPTY_GRAPH = Graph((), {})
_REPAIR = "'reasoner repair' finds the fewest changes of edges that would do."

_PROMISED = (
    ("accepts", 1),
    ("symmetric", 0),
    ("agrees_with_d_on_dags", 0),
    ("agrees_with_d_on_bidirected", 0),
    ("soft_ends_change_nothing", 0),
    ("trails_revisit_nodes", 0),
    ("arrows_may_hide_causes", 0),
    ("lines_are_undecided", 0),
    ("refuses_adjust", 1),
)


class Promises(NamedTuple):
    """What the rules derive about themselves for one graph; docs/rule-files.md explains each."""

    accepts: frozenset[str]
    symmetric: bool
    agrees_with_d_on_dags: bool = False
    agrees_with_d_on_bidirected: bool = False
    soft_ends_change_nothing: bool = False
    trails_revisit_nodes: bool = False
    arrows_may_hide_causes: bool = False
    lines_are_undecided: bool = False
    # Why the rules refuse to find adjustment sets, if they do.
    refuses_adjust: str | None = None

    @property
    def stands_for_class(self) -> bool:
        return self.arrows_may_hide_causes or self.lines_are_undecided


def promises_of(rules: Rules, graph: Graph = EMPTY_GRAPH) -> Promises:
    return standing_promises(rules) or _derive_promises(rules, graph)


@lru_cache(maxsize=64)
def standing_promises(rules: Rules) -> Promises | None:
    """The promises for every graph; None if they depend on the graph."""
    return None if rules.slice(*_PROMISED).reads & GRAPH_INPUTS else _derive_promises(rules, EMPTY_GRAPH)


def _derive_promises(rules: Rules, graph: Graph) -> Promises:
    found = derive(graph, [rules.slice(*_PROMISED)], showing(*_PROMISED), rules.stratified)
    if found is None:
        raise no_answer_set(rules)
    return Promises(
        accepts=frozenset(_message(feature, graph) for (feature,) in found["c_accepts"]),
        symmetric="c_symmetric" in found,
        agrees_with_d_on_dags="c_agrees_with_d_on_dags" in found,
        agrees_with_d_on_bidirected="c_agrees_with_d_on_bidirected" in found,
        soft_ends_change_nothing="c_soft_ends_change_nothing" in found,
        trails_revisit_nodes="c_trails_revisit_nodes" in found,
        arrows_may_hide_causes="c_arrows_may_hide_causes" in found,
        lines_are_undecided="c_lines_are_undecided" in found,
        refuses_adjust=min((_message(reason, graph) for (reason,) in found["c_refuses_adjust"]), default=None),
    )


def no_answer_set(rules: Rules, question: str = "this question") -> ReasonerError:
    return ReasonerError(
        f"the rules '{rules.name}' have no answer set for {question}",
        "A constraint or an odd loop through 'not' rules it out. That is not separation: change the rules.",
    )


def _features(graph: Graph) -> Iterator[tuple[str, str, Place | None]]:
    """Each feature beyond a DAG's, with an example and its place."""
    seen = set()
    for edge, place in () if graph.is_dag else graph.edges.items():
        a, arrow, b = edge
        if a == b and "cycles" not in seen:
            seen.add("cycles")
            yield "cycles", f"the self-loop {graph.spell_edge(edge)}", place
        feature = EDGE_FEATURES.get(arrow)
        if feature and feature not in seen:
            seen.add(feature)
            kind = "circle-marked" if feature == "circles" else feature
            yield feature, f"the {kind} edge {graph.spell_edge(edge)}", place
    if cycle := graph.cycle:
        yield ("cycles", f"the cycle {graph.spell_nodes(cycle, ' -> ')}", graph.edges[cycle[-2], "->", cycle[-1]])
    for name, where in graph.custom_attributes.items():
        yield name, f"the attribute '{name}'", where


def _takers(features: Collection[str]) -> str:
    names = [name for name in shipped_names() if promises_of(load_rules(name)).accepts.issuperset(features)]
    return f"choose rules that accept it, with --rules or a 'rules' line: {', '.join(names)}." if names else ""


def _mend_arrows_each_way(graph: Graph) -> str | None:
    """A cycle of two nodes is more often another kind of edge than it is feedback."""
    for a, arrow, b in graph.edges:
        if arrow == "->" and a != b and (b, arrow, a) in graph.edges:
            one, other = graph.spelled[a], graph.spelled[b]
            return (
                f"If the arrows each way between {one} and {other} are an edge of unknown direction, as bnlearn and "
                f"pcalg write one, use --rules cpdag; in a .dsep file, write {one} -- {other} for both. For a hidden "
                f"common cause, write {one} <-> {other}. For true feedback, {_takers(['cycles'])}"
            )
    return None


def check_class(graph: Graph, rules: Rules, also: str | None = None) -> Promises:
    """The rules' promises, once the graph (and `also`, a feature of the question) is known to suit them."""
    promises = promises_of(rules, graph)
    features = list(_features(graph))
    if also:
        features.append((also, f"{also} evidence", None))
    for feature, example, place in features:
        if feature not in promises.accepts:
            cause = f"the rules '{rules.name}' do not accept {example}"
            repair = f" {_REPAIR}" if feature == "cycles" else ""
            if feature == "cycles" and (mend := _mend_arrows_each_way(graph)):
                raise ReasonerError(cause, mend + repair, place)
            if takers := _takers([name for name, _, _ in features]):
                raise ReasonerError(cause, f"Change that, or {takers}{repair}", place)
            check_attributes(graph, rules)
            mend = f"No shipped rules accept {' with '.join(sorted({name for name, _, _ in features}))}. "
            mend += f"A rule file of your own can, with accepts({feature})."
            raise ReasonerError(cause, mend + repair, place)
    if INVALID in rules.defined:
        _check_validity(graph, rules)
    return promises


def check_attributes(graph: Graph, rules: Rules) -> None:
    """Refuse an attribute that neither these rules nor any shipped ones know: it may be a slip for a role."""
    for name, place in graph.custom_attributes.items():
        accepted = promises_of(rules, graph).accepts
        if name not in accepted and not _takers([name]):
            otherwise = f"No shipped rules accept {name}. A rule file of your own can, with accepts({name})."
            mend = suggestion(name, [*BUILT_IN_ATTRIBUTES, *(accepted - FEATURES)], otherwise)
            raise ReasonerError(f"unknown attribute '{name}'", mend, place)


def _check_validity(graph: Graph, rules: Rules) -> None:
    found = derive(graph, [rules.slice(INVALID)], showing(INVALID), rules.stratified)
    if found and (messages := sorted(_message(term, graph) for (term,) in found["c_invalid"])):
        raise ReasonerError(
            f"the rules '{rules.name}' do not apply to this graph: {messages[0]}",
            f"Change the graph, or choose other rules; 'reasoner rules' lists them. {_REPAIR}",
        )


def _message(term: Term, graph: Graph) -> str:
    """A string is its text, and a tuple is its parts in a row."""
    if isinstance(term, Text):
        return term.value
    if isinstance(term, Compound) and not term.name:
        return " ".join(_message(part, graph) for part in term.arguments)
    return spell_term(term, graph.spelled.__getitem__)
