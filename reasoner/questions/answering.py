"""Looks a question's names up in the graph, and hands it to the part that answers it.

Analyses are imported when first asked for, so that a plain question starts quickly.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from reasoner.engine.engine import Engine
from reasoner.errors import ReasonerError
from reasoner.graph.graph import EVERYTHING, Graph, Nodes, Query
from reasoner.job import Workers
from reasoner.language import questions as q
from reasoner.questions import results as a

PATHS_SHOWN = 20


class Options(NamedTuple):
    # The most statements, sets or paths to show.
    limit: int | None = None
    workers: Workers | None = None


def answer(engine: Engine, asked: q.Asked, options: Options) -> a.Result:
    try:
        return _answer(engine, asked.question, options)
    except ReasonerError as error:
        raise error.located(asked.place) from None


def _nodes(graph: Graph, names: q.Names) -> Nodes:
    return tuple(graph.named(*name) for name in names)


def query_of(graph: Graph, separation: q.Separation) -> Query:
    return graph.checked(Query(*(_nodes(graph, names) for names in separation)))


def single_query(graph: Graph, asked: q.Asked) -> Query:
    """The one X, Y and Z that a question is about."""
    question = with_reasons(asked).question
    if not isinstance(question, q.Why | q.Moralize):
        raise ReasonerError("this needs a yes-or-no question", "Write one such as 'x _||_ y | z'.", asked.place)
    try:
        return query_of(graph, question.separation)
    except ReasonerError as error:
        raise error.located(asked.place) from None


def with_reasons(asked: q.Asked) -> q.Asked:
    """A yes-or-no question as a `why`; any other as it is."""
    question = asked.question.question if isinstance(asked.question, q.Negation) else asked.question
    if isinstance(question, q.Claim | q.Equality):
        question = question.separation
    return asked._replace(question=q.Why(question)) if isinstance(question, q.Separation) else asked


def with_default_ends(graph: Graph, query: Query, example: str) -> Query:
    if query.sources:
        return query
    exposures, outcomes = graph.having("exposure"), graph.having("outcome")
    if not exposures or not outcomes:
        cause = f"the model marks no {'outcome' if exposures else 'exposure'}"
        raise ReasonerError(cause, f"Write '{example}', or mark nodes as [exposure] and [outcome].")
    return graph.checked(query._replace(sources=exposures, targets=outcomes))


def _answer(engine: Engine, question: q.Question, options: Options) -> a.Result:
    graph = engine.graph
    match question:
        case q.Separation():
            query = query_of(graph, question)
            return a.Verdict(graph, query, engine.separated(query))
        case q.Negation(denied):
            return replace(cast(a.Verdict, _answer(engine, denied, options)), negated=True)
        case q.Search():
            return _search(engine, question, options)
        case q.Equality(separation):
            query = query_of(graph, separation)
            separated = engine.separated(query)
            culprits = () if separated else engine.connected(query._replace(targets=()), query.targets)
            return a.Equality(graph, query, separated, tuple(culprits))
        case q.Claim(separation, expected):
            query = query_of(graph, separation)
            separated = engine.separated(query)
            return a.Claim(graph, query, separated, None if separated == expected else explanation(engine, query))
        case q.Why(separation):
            return explanation(engine, query_of(graph, separation))
        case q.Posterior():
            from reasoner.questions.probability.questions import answer_posterior

            return answer_posterior(engine, question)
    return _analyse(engine, question, options)


def explanation(engine: Engine, query: Query) -> a.Explanation:
    from reasoner.questions.paths.why import explain

    return explain(engine, query)


def _analyse(
    engine: Engine, question: q.Moralize | q.Paths | q.Blanket | q.Adjust | q.Cpdag, options: Options
) -> a.Result:
    from reasoner.questions import markov
    from reasoner.questions import moralize as moral
    from reasoner.questions.adjustment import sets as adjust
    from reasoner.questions.paths import listing as paths

    graph = engine.graph
    match question:
        case q.Moralize(separation):
            return moral.moralize(engine, query_of(graph, separation))
        case q.Paths(separation):
            query = with_default_ends(graph, query_of(graph, separation), "paths x, y")
            limit = PATHS_SHOWN if options.limit is None else options.limit
            return a.Paths(graph, query, partial(paths.paths, paths.trails_for_paths(engine, query)), limit)
        case q.Blanket(name):
            node = graph.named(*name)
            return a.NodeSet(graph, Query((node,), ()), "blanket", markov.blanket(engine, node))
        case q.Adjust(x, y, direct, among_selected, given):
            query = with_default_ends(graph, query_of(graph, q.Separation(x, y, given or ())), "adjust x -> y")
            effect = a.Effect(direct, among_selected)
            if given is None:
                return adjust.adjustment_sets(engine, query, effect, options.limit)
            return adjust.check_adjustment(engine, query, effect)
    return a.EquivalenceClass(markov.cpdag(engine), EVERYTHING)


def _search(engine: Engine, search: q.Search, options: Options) -> a.Result:
    graph, star = engine.graph, search.star
    query = query_of(graph, search.separation)
    if star is None and (query.sources or query.targets):
        members = tuple(engine.connected(query))
        if not search.negated:
            members = tuple(sorted(set(graph.observed_outside(query)).difference(members)))
        if search.counted:
            return a.Count(graph, query, len(members))
        return a.NodeSet(graph, query, "connected" if search.negated else "separated", members)
    from reasoner.engine.listing.listing import Listing

    among = () if star is None else None if star.among is None else _nodes(graph, star.among)
    listing = Listing.of(engine, query, among, star.most if star else None, search.minimal, options.workers)
    return (
        a.Count(graph, query, listing.count()) if search.counted else a.Statements(graph, query, listing, options.limit)
    )
