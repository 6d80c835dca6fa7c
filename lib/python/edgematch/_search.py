"""A running search, as an iterator."""

from collections.abc import Generator, Iterator
from typing import TypeVar

from ._calls import Call
from ._errors import Error
from ._results import Result
from ._typing import Self

T = TypeVar("T")


class Search(Iterator[T]):
    """Gives what a search finds. It starts at the first `next`, and waits while you work on an item.

    Closing it, dropping it or leaving its `with` block stops the search.
    """

    def __init__(self, call: Call[Result], items: Generator[T, None, None]) -> None:
        self._call = call
        self._items = items

    def __next__(self) -> T:
        return next(self._items)

    def close(self) -> None:
        """Stops the search."""
        self._items.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def result(self) -> Result:
        """The counts, once it has run to its end or been closed."""
        if not (self._call.outcome.done() or self._call.is_cancelled):
            raise Error("there is no result yet: take every item, or take some and close the search")
        return self._call.outcome.result()
