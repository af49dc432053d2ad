"""The complete way to identify an effect: district by district.

Tian and Pearl, A general identification condition for causal effects, 2002; Shpitser and Pearl, Identification of
joint interventional distributions, and Identification of conditional interventional distributions, both 2006.
Below, Q[S] is the distribution of the nodes S when all the other observed nodes are set.
"""

from collections.abc import Collection

from reasoner.engine.engine import Engine
from reasoner.graph.graph import Query
from reasoner.questions.classes.districts import Districts
from reasoner.questions.effects.formula import Algebra, Formula, P, Variables, product


class Hedge(Exception):
    """Q[inner] cannot be had from Q[outer]: each is one district, and all of `outer` are ancestors of `inner`."""

    def __init__(self, inner: Variables, outer: Variables) -> None:
        super().__init__(inner, outer)
        self.inner, self.outer = inner, outer


def algebra_of(engine: Engine) -> Algebra:
    def separated(x: Variables, y: Variables, given: Variables) -> bool:
        return engine.separated(Query(tuple(x), tuple(y), tuple(given)))

    return Algebra(separated, engine.graph.causal_order)


def general_formula(engine: Engine, query: Query) -> Formula:
    """P(targets | do(sources), given), in a graph without selection. Raises `Hedge` if there is no formula."""
    exposures, outcomes, given = map(frozenset, query[:3])
    # By rule 2 of do-calculus, a condition that may as well be set becomes an exposure.
    while moved := next(
        ({node} for node in sorted(given) if _may_be_set(engine, node, exposures, outcomes, given)), None
    ):
        exposures, given = exposures | moved, given - moved
    algebra = algebra_of(engine)
    formula = _Identification(engine, algebra).effect(exposures, outcomes | given)
    if given:
        formula = formula / algebra.sum(outcomes, formula)
    # Any values of these would do, so they are averaged over.
    if arbitrary := formula.free.difference(*query):
        formula = algebra.sum(arbitrary, product([formula, Formula.of([P(arbitrary)])]))
    return formula


def _may_be_set(engine: Engine, node: int, exposures: Variables, outcomes: Variables, given: Variables) -> bool:
    graph = engine.graph.without_arrows_into(exposures).without_arrows_from([node])
    return engine.on_part(graph).separated(Query(tuple(outcomes), (node,), tuple(exposures | (given - {node}))))


class _Identification:
    def __init__(self, engine: Engine, algebra: Algebra) -> None:
        self.algebra, self.districts = algebra, Districts(engine)
        self.observed = frozenset(engine.graph.observed)

    def _in_order(self, nodes: Collection[int]) -> list[int]:
        return sorted(nodes, key=self.algebra.rank.__getitem__)

    def effect(self, exposures: Variables, outcomes: Variables) -> Formula:
        ancestors = self.districts.ancestors(outcomes)
        needed = self.districts.ancestors(outcomes, avoiding=exposures)
        of_whole: dict[Variables, Formula] = {}
        parts = []
        for inner, _ in self.districts.partition(needed):
            outer = self.districts.district(min(inner), ancestors).members
            if outer not in of_whole:
                of_whole[outer] = self._q_of_district(outer)
            parts.append(self._q_of_part(inner, outer, of_whole[outer]))
        return self.algebra.sum(needed - outcomes, product(parts))

    def _q_of_district(self, district: Variables) -> Formula:
        """Each node given the nodes before it, of which only its district among them and the parents matter."""
        order, factors = self._in_order(district), []
        for index, node in enumerate(order):
            members, parents = self.districts.district(node, order[:index])
            factors.append(P(frozenset([node]), (members | parents) - {node}))
        return Formula.of(factors)

    def _q_of_part(self, inner: Variables, outer: Variables, q: Formula) -> Formula:
        """Q[inner] from `q`, which is Q[outer]."""
        while inner != outer:
            ancestors = self.districts.ancestors(inner, avoiding=self.observed - outer)
            if ancestors == outer:
                raise Hedge(inner, outer)
            q = self.algebra.sum(outer - ancestors, q)
            outer = self.districts.district(min(inner), ancestors).members
            # Q[outer] is the product, over its nodes, of Q[the nodes up to it] over Q[the nodes before it].
            ratios = []
            for node in reversed(self._in_order(ancestors)) if outer != ancestors else ():
                before = self.algebra.sum([node], q)
                ratios += [q / before] if node in outer else []
                q = before
            q = product(ratios) if ratios else q
        return q
