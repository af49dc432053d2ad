"""Formulas in the observed distribution, and the algebra that keeps them short."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

Variables = frozenset[int]


@dataclass(frozen=True)
class P:
    of: Variables
    given: Variables = frozenset()

    @cached_property
    def free(self) -> Variables:
        return self.of | self.given


@dataclass(frozen=True)
class Sum:
    """Inside, a variable that is summed over hides any outer one of the same node."""

    over: Variables
    body: "Formula"

    @cached_property
    def free(self) -> Variables:
        return self.body.free - self.over


Factor = P | Sum


@dataclass(frozen=True)
class Formula:
    """One product over another. No factor stands in both."""

    top: frozenset[tuple[Factor, int]] = frozenset()
    bottom: frozenset[tuple[Factor, int]] = frozenset()

    @staticmethod
    def of(top: Iterable[Factor], bottom: Iterable[Factor] = ()) -> "Formula":
        above, below = Counter(top), Counter(bottom)
        return Formula(frozenset((above - below).items()), frozenset((below - above).items()))

    @property
    def numerator(self) -> list[Factor]:
        return [factor for factor, power in self.top for _ in range(power)]

    @property
    def denominator(self) -> list[Factor]:
        return [factor for factor, power in self.bottom for _ in range(power)]

    @cached_property
    def free(self) -> Variables:
        return frozenset().union(*(factor.free for factor, _ in self.top | self.bottom))

    def __truediv__(self, other: "Formula") -> "Formula":
        return Formula.of(self.numerator + other.denominator, self.denominator + other.numerator)

    def probabilities(self) -> Iterator[P]:
        for factor, _ in self.top | self.bottom:
            yield from [factor] if isinstance(factor, P) else factor.body.probabilities()


def product(formulas: Iterable[Formula]) -> Formula:
    listed = list(formulas)
    return Formula.of((f for each in listed for f in each.numerator), (f for each in listed for f in each.denominator))


class Algebra:
    """Simplifies with the independencies that `separated(x, y, given)` vouches for."""

    def __init__(self, separated: Callable[[Variables, Variables, Variables], bool], order: Iterable[int]) -> None:
        """`order` has causes before their effects."""
        self.separated, self.rank = separated, {node: rank for rank, node in enumerate(order)}

    def p(self, of: Collection[int], given: Collection[int] = ()) -> P:
        """A conditional probability, without the conditions that make no difference."""
        subject, kept = frozenset(of), frozenset(given)
        for node in sorted(kept, key=self.rank.__getitem__):
            if self.separated(subject, frozenset([node]), kept - {node}):
                kept -= {node}
        return P(subject, kept)

    def sum(self, over: Collection[int], formula: Formula) -> Formula:
        """Variables that can be summed out at once are. Each sum that is left holds only the factors that need it."""
        top, bottom = formula.numerator, formula.denominator
        remaining, in_bottom = set(over), frozenset().union(*(factor.free for factor in bottom))
        size = None
        while size != len(remaining):
            size = len(remaining)
            for variable in sorted(remaining - in_bottom, key=self.rank.__getitem__, reverse=True):
                holders = [factor for factor in top if variable in factor.free]
                if (summed := self._summed_out(variable, holders)) is not None:
                    top = [factor for factor in top if variable not in factor.free] + summed
                    remaining.remove(variable)
        return _split(remaining, top, bottom)

    def _summed_out(self, variable: int, holders: list[Factor]) -> list[Factor] | None:
        """What is left of the factors that hold the variable; None if they have to stay under the sum."""
        match holders:
            case [P(of, given)] if variable in of:
                return [self.p(of - {variable}, given)] if len(of) > 1 else []
            case [Sum(over, body)] if not (summed := self.sum(over | {variable}, body)).bottom:
                return summed.numerator
            case [P() as one, P() as other]:
                first, second = (one, other) if variable in one.of else (other, one)
                if variable in first.of and (joint := self._joined(first, second)):
                    return [self.p(joint.of - {variable}, joint.given)]
        return None

    def _joined(self, first: P, second: P) -> P | None:
        """P(a | c) P(b | a, c) as P(a, b | c), where each factor may lack conditions that make no difference to it."""
        if not second.of.isdisjoint(first.free):
            return None
        given = (first.given | second.given) - first.of
        for factor, wanted in ((first, given), (second, given | first.of)):
            if wanted != factor.given and not self.separated(factor.of, wanted - factor.given, factor.given):
                return None
        return P(first.of | second.of, given)


def _split(over: set[int], top: list[Factor], bottom: list[Factor]) -> Formula:
    """One sum for each group of factors that the summed variables tie together."""
    factors = [*top, *bottom]
    holders = defaultdict(list)
    for index, factor in enumerate(factors):
        for variable in factor.free & over:
            holders[variable].append(index)
    inside: set[int] = set()
    sums: list[Factor] = []
    while holders:
        variables, indices = [next(iter(holders))], set()
        for variable in variables:
            for index in holders.pop(variable, ()):
                if index not in indices:
                    indices.add(index)
                    variables += factors[index].free & holders.keys()
        body = Formula.of((top[i] for i in indices if i < len(top)), (factors[i] for i in indices if i >= len(top)))
        sums.append(Sum(frozenset(variables), body))
        inside |= indices
    outside = [index for index in range(len(factors)) if index not in inside]
    return Formula.of(
        [*sums, *(top[i] for i in outside if i < len(top))], (factors[i] for i in outside if i >= len(top))
    )


def with_chains_joined(formula: Formula) -> Formula:
    """For reading: each P(a | c) P(b | a, c) becomes P(a, b | c)."""

    def joined(factors: list[Factor]) -> list[Factor]:
        sums: list[Factor] = [Sum(f.over, with_chains_joined(f.body)) for f in factors if isinstance(f, Sum)]
        chains: list[P] = []
        for factor in sorted((f for f in factors if isinstance(f, P)), key=lambda p: (len(p.given), sorted(p.of))):
            earlier = next((chain for chain in chains if chain.free == factor.given and chain.given), None)
            if earlier:
                chains.remove(earlier)
            chains.append(P(earlier.of | factor.of, earlier.given) if earlier else factor)
        return [*chains, *sums]

    return Formula.of(joined(formula.numerator), joined(formula.denominator))
