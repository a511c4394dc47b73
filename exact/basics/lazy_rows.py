"""Results that are worked out a row at a time."""

from collections import deque
from collections.abc import Generator, Iterable
from itertools import islice
from typing import Any, TypeVar

from exact.basics.results import Result

Item = TypeVar("Item")


class LazyRows(Result, Generator[Item, None, None]):
    """A generator that is also a result. Showing, copying or listing it uses none of it up."""

    def __init__(self, items: Iterable[Item], game: Any) -> None:
        self._items, self._ahead, self.game = iter(items), deque[Item](), game

    def send(self, value: None) -> Item:
        return self._ahead.popleft() if self._ahead else next(self._items)

    def throw(self, error: Any, *details: Any) -> Item:
        self._items, self._ahead = iter(()), deque()
        raise error

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.upcoming(), self.game)

    def upcoming(self, most: int | None = None) -> list[Item]:
        """The next rows, or all that remain. They are kept for whoever iterates."""
        lacking = None if most is None else max(most - len(self._ahead), 0)
        self._ahead += islice(self._items, lacking)
        return list(islice(self._ahead, most))
