"""What a search for a graph found, in words. Each line is a comment, so that the whole can be a model file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from reasoner.graph.graph import Graph, canonical
from reasoner.graph.names import counted
from reasoner.render.picture import printable
from reasoner.search.fitting.agreement import Agreement, Features
from reasoner.search.fitting.claims import AllEdges, Claim
from reasoner.search.fitting.fit import Fit
from reasoner.search.fitting.space import Space

_WIDTH, _LISTED_PAIRS = 110, 12


def comments(lines: Iterable[str]) -> str:
    return "".join(f"# {part}".rstrip() + "\n" for line in lines for part in printable(line).split("\n"))


def discovery_heading(space: Space, fit: Fit, claim_count: int) -> Iterator[str]:
    assert fit.best
    edges, claims = counted(len(fit.best.edges), "edge"), counted(claim_count, "claim")
    if fit.is_proved:
        yield f"This graph fits the {claims} with {edges}, and none does with fewer."
    else:
        least = len(space.start_edges) + fit.bound
        yield f"NOT PROVED SMALLEST: this graph fits the {claims} with {edges}."
        yield from [f"None does with fewer than {least:,}."] if least else []
    yield f"Searched: {space.describe()}."
    yield from space.hints() if space.rules.name != "d" else ()


def repair_heading(space: Space, fit: Fit, claim_count: int) -> Iterator[str]:
    assert fit.best
    goal = "the rules accept the graph" + (", and its claims hold" if claim_count else "")
    changes = counted(fit.best.distance, "change")
    if not fit.best.distance:
        yield f"Nothing needs repair: {goal}."
        return
    if fit.is_proved:
        yield f"After {changes}, {goal}. No fewer will do."
    else:
        yield f"NOT PROVED SMALLEST: after {changes}, {goal}. Fewer than {max(fit.bound, 1):,} will not do."
    yield f"Searched: {space.describe()}."
    yield from space.hints() if space.rules.name != "d" or not space.start.has_only_arrows else ()


def claim_text(claim: Claim, graph: Graph) -> str:
    """As it was written; an edge that the file requires, by itself."""
    if isinstance(claim.subject, AllEdges) and claim.subject.is_of_the_graph:
        return graph.spell_edge(claim.subject.edges[0])
    return " ".join(claim.place.text.split("\n")) if claim.place else ""


def conflict_lines(space: Space, fit: Fit) -> Iterator[str]:
    yield f"No graph fits. Searched: {space.describe()}."
    if not fit.is_proved:
        yield "NOT PROVED MINIMAL: these conflict, but fewer of them may too."
    elif len(fit.conflict) == 1:
        yield "This cannot hold:"
    else:
        yield "These conflict, and without any one of them the others do not:"
    for claim in fit.conflict:
        where = f"{claim.place.source.name}:{claim.place.line}: " if claim.place else ""
        yield f"  {where}{claim_text(claim, space.start)}"
    yield from space.hints()


def _listed(title: str, items: Sequence[str]) -> Iterator[str]:
    line = f"{title}:"
    for number, item in enumerate(items):
        piece = f" {item}{';' if number + 1 < len(items) else ''}"
        if len(line) + len(piece) > _WIDTH:
            yield line
            line = " "
        line += piece
    yield from [line] if items else []


def agreement_lines(graph: Graph, agreement: Agreement) -> Iterator[str]:
    """`graph` is any that fits. Each thing is said once: a pair that is never joined has no edge and no arrowhead."""
    every, none, unsettled = agreement
    settled = {(min(a, b), max(a, b)) for a, _, b in every.edges} | none.joined
    open_edges = sorted(edge for edge in none.edges if (min(edge[::2]), max(edge[::2])) not in none.joined)
    # Where a pair can have only one edge, the edge that it always has rules out the others.
    absent = [edge for edge in open_edges if (edge[2], "->", edge[0]) not in every.edges or edge[1] != "->"]
    has_only_arrows = all(arrow == "->" for _, arrow, _ in none.edges | every.edges | unsettled.edges)
    sometimes = set(combinations(range(len(graph.labels)), 2)) - every.joined - none.joined - unsettled.joined
    are_most_apart = len(none.joined) > max(len(sometimes), _LISTED_PAIRS) and not unsettled.joined

    def pairs(listed: Iterable[tuple[int, int]]) -> list[str]:
        return [graph.spell_nodes(pair, " and ") for pair in sorted(listed)]

    def arrowheads(listed: Iterable[tuple[int, int]]) -> list[str]:
        unsettled = (pair for pair in sorted(listed) if (min(pair), max(pair)) not in settled)
        return [f"at {graph.spelled[b]}, on an edge with {graph.spelled[a]}" for a, b in unsettled]

    lines = [
        *_listed("In every graph that fits", list(map(graph.spell_edge, sorted(every.edges)))),
        *_listed("Joined in every one, but not always by the same edge", pairs(every.joined - settled)),
        *_listed("An arrowhead in every one", arrowheads(every.arrowheads)),
        *_listed("Joined in only some", pairs(sometimes) if are_most_apart else []),
        *_listed("Joined in none", ["every other pair"] if are_most_apart else pairs(none.joined)),
        *_listed("Other edges in none", list(map(graph.spell_edge, absent))),
        *_listed("An arrowhead in none", [] if has_only_arrows else arrowheads(none.arrowheads)),
    ]
    has = Features.of(frozenset(map(canonical, graph.edges)))
    doubtful = [("" if edge in has.edges else "no ") + graph.spell_edge(edge) for edge in sorted(unsettled.edges)]
    doubtful += [f"an edge between {pair}" for pair in pairs(unsettled.joined & has.joined)]
    doubtful += [f"no edge between {pair}" for pair in pairs(unsettled.joined - has.joined)]
    if not has_only_arrows:
        doubtful += [f"an arrowhead {where}" for where in arrowheads(unsettled.arrowheads & has.arrowheads)]
        doubtful += [f"no arrowhead {where}" for where in arrowheads(unsettled.arrowheads - has.arrowheads)]
    lines += _listed("NOT SETTLED, but so in each graph found (--thorough searches on)", doubtful)
    yield from lines or ["The graphs that fit agree on no edge."]
