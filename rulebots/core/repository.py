"""Items by id, safe to change during a loop."""

from collections.abc import Callable, Hashable, Iterator, MutableMapping
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Repository(Generic[T]):
    """A collection of items: `for`, `len` and `in` are about the items, `repo[id]` and `get` about their ids."""

    def __init__(self) -> None:
        self._items: MutableMapping[Any, T] = {}

    def register(self, id: Hashable, item: T) -> None:
        if id in self._items:
            raise ValueError(f"id {id!r} is already registered")
        self._items[id] = item

    def unregister(self, id: Hashable) -> None:
        """Remove the item with this id. An id that has already gone is no error."""
        if id in self._items:
            del self._items[id]

    def get(self, id: Hashable) -> T | None:
        return self._items.get(id)

    def for_each(self, action: Callable[[T], object]) -> None:
        for item in self:
            action(item)

    def __getitem__(self, id: Hashable) -> T:
        return self._items[id]

    def __iter__(self) -> Iterator[T]:
        """Visit those registered when the loop began, unless they have gone since."""
        for id in list(self._items):
            if id in self._items:
                yield self._items[id]

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, item: object) -> bool:
        return item in self._items.values()
