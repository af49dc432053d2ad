"""Variable elimination on a tree of buckets: one pass up gives one marginal, and one more down gives them all.

Each variable has a bucket, with the factors in which it is the first to be eliminated. On the way up, a bucket
multiplies its factors, sums its variable out, and sends the result as a message to a later bucket, its parent. On the
way down, the parent's marginal takes that message's place. See Kask, Dechter, Larrosa and Dechter, Unifying tree
decompositions for reasoning in graphical models, 2005.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from reasoner import limits
from reasoner.errors import LimitError
from reasoner.job import current_job
from reasoner.questions.probability.elimination_order import Scope, elimination_order

Array = np.ndarray[Any, Any]
T = TypeVar("T")

# NumPy sums over scattered short axes slowly, so a table with more cells than this loses one axis at a time.
_SMALL_TABLE = 512
_CELLS = attrgetter("values.size")


class Factor(NamedTuple):
    scope: Scope
    values: Array


class _Arithmetic(NamedTuple):
    """Operations on chances, or on their logarithms. A result need only be right up to a positive factor."""

    zero: float
    encode: Callable[[Array], Array]
    decode: Callable[[Array], Array]
    multiply: np.ufunc
    divide: np.ufunc
    sum: Callable[[Array, int | tuple[int, ...]], Array]


def _rescaled(logarithms: Array) -> Array:
    """Logarithms far from zero would lose digits."""
    top = logarithms.max()
    return logarithms if top == -np.inf else logarithms - top


_CHANCES = _Arithmetic(0.0, np.asarray, np.asarray, np.multiply, np.divide, np.add.reduce)
_LOGARITHMS = _Arithmetic(
    -np.inf,
    np.log,
    lambda logarithms: np.exp(_rescaled(logarithms)),
    np.add,
    np.subtract,
    lambda logarithms, axes: _rescaled(np.logaddexp.reduce(logarithms, axes)),
)


def marginal(factors: Sequence[Factor], sizes: Sequence[int], variable: int | None) -> Array:
    """The product, summed over all the other variables, up to a positive factor. `sizes` counts their states."""
    order = elimination_order((factor.scope for factor in factors), sizes, variable)
    if not order.fits:
        cells = order.largest_table
        raise LimitError(
            f"working this out exactly needs a table of {cells:,} cells ({cells * 8 / 2**30:,.1f} GB) or more, "
            f"and the limit is {limits.TABLE_CELLS:,}",
            "Observe nodes that break the graph's loops, or ask about and observe only nodes with fewer ancestors.",
        )
    return _without_underflow(lambda arithmetic: _Tree(factors, sizes, order.variables, arithmetic).marginal(variable))


def all_marginals(factors: Sequence[Factor], sizes: Sequence[int], order: Sequence[int]) -> dict[int, Array]:
    """The marginal of each variable, up to a positive factor. The product must not be zero everywhere."""
    return _without_underflow(lambda arithmetic: _Tree(factors, sizes, order, arithmetic).all_marginals())


def _without_underflow(work: Callable[[_Arithmetic], T]) -> T:
    """Logarithms are several times slower, so they are used only once plain numbers have failed."""
    try:
        with np.errstate(all="raise"):
            return work(_CHANCES)
    except FloatingPointError:
        with np.errstate(divide="ignore", under="ignore"):
            return work(_LOGARITHMS)


class _Tree:
    """Every factor's axes follow the order of elimination, so factors line up without being transposed again."""

    def __init__(
        self, factors: Iterable[Factor], sizes: Sequence[int], order: Sequence[int], arithmetic: _Arithmetic
    ) -> None:
        self.sizes, self.order, self.arithmetic, self.job = sizes, order, arithmetic, current_job()
        self.rank = {variable: rank for rank, variable in enumerate(order)}.__getitem__
        # Factors without any variable go in the bucket of None.
        self.buckets: dict[int | None, list[Factor]] = {}
        for scope, values in factors:
            ordered = tuple(sorted(scope, key=self.rank))
            if ordered != scope:
                values = values.transpose([scope.index(variable) for variable in ordered])
            self._place(Factor(ordered, arithmetic.encode(values)))

    def _place(self, factor: Factor) -> None:
        self.buckets.setdefault(factor.scope[0] if factor.scope else None, []).append(factor)

    def _product(self, factors: list[Factor]) -> Factor:
        if len(factors) == 1:
            return factors[0]
        scope = tuple(sorted({variable for own, _ in factors for variable in own}, key=self.rank))
        # The smallest come first, so that the product reaches its full size late.
        factors.sort(key=_CELLS)
        product = self._broadcast(factors[0], scope)
        for factor in factors[1:]:
            product = self.arithmetic.multiply(product, self._broadcast(factor, scope), order="C")
        return Factor(scope, product)

    def _broadcast(self, factor: Factor, scope: Scope) -> Array:
        own, values = factor
        if own == scope[len(scope) - len(own) :]:  # NumPy lines up the last axes by itself.
            return values
        return values.reshape([self.sizes[variable] if variable in own else 1 for variable in scope])

    def _eliminate(self, variable: int) -> tuple[Factor, Factor]:
        """Empties the variable's bucket. Returns its product, and the message that it sent."""
        self.job.check()
        product = self._product(self.buckets.pop(variable))
        message = Factor(product.scope[1:], self.arithmetic.sum(product.values, 0))
        self._place(message)
        return product, message

    def marginal(self, kept: int | None) -> Array:
        for variable in self.order:
            if variable != kept:
                self._eliminate(variable)
        remaining = [factor for bucket in self.buckets.values() for factor in bucket]
        return self.arithmetic.decode(self._product(remaining).values)

    def all_marginals(self) -> dict[int, Array]:
        arithmetic = self.arithmetic
        sent = [self._eliminate(variable) for variable in self.order if variable in self.buckets]
        # For each bucket, the joint marginal of all the variables in it.
        joints: dict[int, Factor] = {}
        marginals = {}
        while sent:
            self.job.check()
            (scope, joint), message = sent.pop()
            if message.scope:
                update = self._summed_to(joints[message.scope[0]], message.scope)
                # Where the message is zero, so is the parent's marginal.
                arithmetic.divide(update, message.values, out=update, where=message.values != arithmetic.zero)
                joint = arithmetic.multiply(joint, update, order="C")
            joints[scope[0]] = Factor(scope, joint)
            marginals[scope[0]] = arithmetic.decode(arithmetic.sum(joint.reshape(len(joint), -1), 1))
        return marginals

    def _summed_to(self, factor: Factor, scope: Scope) -> Array:
        axes = tuple([axis for axis, variable in enumerate(factor.scope) if variable not in scope])
        values = factor.values
        if values.size <= _SMALL_TABLE or not axes:
            return self.arithmetic.sum(values, axes)
        for gone, axis in enumerate(axes):
            values = self.arithmetic.sum(values, axis - gone)
        return values
