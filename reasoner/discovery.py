"""A model as the independence test of a causal discovery algorithm: an oracle that never errs."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from reasoner.api.model import Model

_NAME = "reasoner"
# Discovery asks thousands of questions, so the compiled loop is loaded before it starts.
_MANY = 100_000


def causal_learn_test(model: Model, columns: Sequence[Hashable] | None = None) -> str:
    """Registers the model with causal-learn, and returns the name to pass to `pc` or `fci` as the test.

    `columns` has the node of each column of the data; by default, the observed nodes in order. docs/python.md has
    an example.
    """
    from causallearn.utils.cit import CIT_Base, register_ci_test

    hidden = model.latent | model.selected
    labels = [node for node in model.nodes if node not in hidden] if columns is None else list(columns)
    model._engine.expect(_MANY)
    label, separated = labels.__getitem__, model.separated

    class Oracle(CIT_Base):  # type: ignore[misc]
        def __init__(self, data: Any, **options: Any) -> None:
            super().__init__(data, **options)
            self.method = _NAME

        def __call__(self, x: int, y: int, given: Iterable[int] | None = None) -> float:
            """A p-value."""
            return 1.0 if separated(label(x), label(y), [] if given is None else list(map(label, given))) else 0.0

    register_ci_test(_NAME, Oracle)
    return _NAME


class PgmpyTest:
    """Pass `PgmpyTest(model)` to pgmpy's PC as `ci_test`. The data's columns must be named as the nodes are."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.p_value_ = self.effect_size_ = 0.0
        model._engine.expect(_MANY)

    def __call__(self, X: Hashable, Y: Hashable, Z: Iterable[Hashable] = (), **_: object) -> bool:
        separated = self.model.separated(X, Y, list(Z))
        self.p_value_, self.effect_size_ = float(separated), float(not separated)
        return separated
