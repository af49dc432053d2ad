"""An iterator that shows its first rows at a prompt or in a notebook."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

T = TypeVar("T")
_ROWS_SHOWN = 10


class _LazyList(chain):  # type: ignore[type-arg]
    """As a `chain`, it gives each item without a call in Python, which would slow a long listing severalfold."""

    start_again: Callable[[], Iterator[Any]]
    show: Callable[[Any], str]

    def __repr__(self) -> str:
        """The list from its start. Showing it takes nothing from the iterator."""
        first = list(islice(self.start_again(), _ROWS_SHOWN + 1))
        lines = [
            *map(self.show, first[:_ROWS_SHOWN]),
            *(["... and more: iterate for them all"] if first[_ROWS_SHOWN:] else []),
        ]
        return "\n".join(lines) or "(an empty list)"


def lazy_list(start: Callable[[], Iterator[T]], show: Callable[[T], str] = repr) -> Iterator[T]:
    items = _LazyList(start())
    items.start_again, items.show = start, show
    return items
