"""Sets: the keys of a dict, met in ascending order."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from rulebots.compiler.library.classes import astuple, is_dataclass_object
from rulebots.compiler.library.mappings import FixedKeys, Keys
from rulebots.compiler.library.primitives import by_type, items_of, refuse
from rulebots.compiler.library.sequences import shared
from rulebots.compiler.objects import Fixed
from rulebots.compiler.twins import HandBack, compiled_as, view


@view
class _Ranked:
    """A set's member, compared as `engine.sets.order.rank` has it."""

    __slots__ = ("item",)
    item: Any

    def __eq__(self, other: object) -> bool:
        return True  # a sort asks only to find a NaN, which no set has

    def __lt__(self, other: "_Ranked") -> bool:
        return bool(_compare(self.item, other.item) < 0)


@by_type
def _sort_of(item: Any) -> int:
    if isinstance(item, Enum):
        return 5
    if item is None:
        return 0
    if isinstance(item, int | float | str):
        return 2 if isinstance(item, str) else 1
    if isinstance(item, tuple) or is_dataclass_object(item):
        return 3
    if not hasattr(item, "_slot"):
        refuse("loops over a set of things that have no order", "use a list")
    return 4


@by_type
def _compare(a: Any, b: Any) -> Any:
    """Less than 0 if `a` comes first, and more if `b` does."""
    if isinstance(a, Enum) or isinstance(b, Enum):
        if type(a) is type(b):
            return a._number - b._number
        if isinstance(a, Enum) and isinstance(b, Enum):
            return _compare(type(a).__name__, type(b).__name__)
    elif (isinstance(a, int | float) and isinstance(b, int | float)) or (isinstance(a, str) and isinstance(b, str)):
        return (a > b) - (a < b)  # type: ignore[operator]
    elif (isinstance(a, tuple) or is_dataclass_object(a)) and (isinstance(b, tuple) or is_dataclass_object(b)):
        return _compare_parts(astuple(a), astuple(b))
    elif hasattr(a, "_slot") and hasattr(b, "_slot"):
        return a.id - b.id
    return _sort_of(a) - _sort_of(b)


@by_type
def _compare_parts(a: Any, b: Any) -> Any:
    if len(a) == 0 or len(b) == 0:
        return len(a) - len(b)
    return _compare(a[0], b[0]) or _compare_parts(a[1:], b[1:])


class _ReadSet:
    """What can be done without changing it. A subclass gives `_members`, in any order."""

    __slots__ = ()

    def __iter__(self: Any) -> Iterator[Any]:
        items = sorted(self._members(), key=_Ranked)  # type: ignore[arg-type]
        for item in items:
            yield item
            if len(self) != len(items):
                raise HandBack

    def copy(self: Any) -> Any:
        return set(self)

    def union(self: Any, other: Any, /) -> Any:
        result = set(self)
        result.update(other)
        return result

    def intersection(self: Any, other: Any, /) -> Any:
        return {item for item in _members(other) if item in self}

    def difference(self: Any, other: Any, /) -> Any:
        result = set(self)
        result.difference_update(other)
        return result

    def symmetric_difference(self: Any, other: Any, /) -> Any:
        others = set(other)
        return self.difference(others).union(others.difference(self))

    def issubset(self: Any, other: Any, /) -> bool:
        return set(other).issuperset(self)

    def issuperset(self: Any, other: Any, /) -> bool:
        return all(item in self for item in _members(other))

    def isdisjoint(self: Any, other: Any, /) -> bool:
        return not any(item in self for item in _members(other))

    def __or__(self: Any, other: Any) -> Any:
        return self.union(other) if isinstance(other, set | frozenset) else NotImplemented

    def __and__(self: Any, other: Any) -> Any:
        if not isinstance(other, set | frozenset):
            return NotImplemented
        return self.intersection(other)

    def __sub__(self: Any, other: Any) -> Any:
        return self.difference(other) if isinstance(other, set | frozenset) else NotImplemented

    def __xor__(self: Any, other: Any) -> Any:
        return self.symmetric_difference(other) if isinstance(other, set | frozenset) else NotImplemented

    def __ge__(self: Any, other: Any) -> Any:
        return self.issuperset(other) if isinstance(other, set | frozenset) else NotImplemented

    def __gt__(self: Any, other: Any) -> Any:
        return len(self) > len(other) and self >= other if isinstance(other, set | frozenset) else NotImplemented

    def __eq__(self: Any, other: Any) -> Any:
        return len(self) == len(other) and self >= other if isinstance(other, set | frozenset) else NotImplemented


@by_type
def _members(items: Any) -> Any:
    return items._members() if isinstance(items, set | frozenset) else items  # type: ignore[union-attr]


@compiled_as(set)
class _Set(_ReadSet, Keys):
    __slots__ = ()

    def __init__(self, items: Any = (), /) -> None:
        self._begin()
        self.update(items)

    def _move_value(self, source: int, place: int) -> None:
        pass

    def _make_room_for_values(self) -> None:
        pass

    def _members(self) -> Iterator[Any]:
        for place in self._places():
            yield self._keys[place]

    def add(self, item: Any, /) -> None:
        self._keys.admit(item)
        self._kept.admit(True)
        if self._find(item) < 0:
            self._add(item)

    def discard(self, item: Any, /) -> None:
        if (place := self._find(item)) >= 0:
            self._remove(place)

    def remove(self, item: Any, /) -> None:
        if item not in self:
            raise HandBack
        self.discard(item)

    def pop(self) -> Any:
        self.discard(least := min(self._members(), key=_Ranked))  # type: ignore[arg-type]
        return least

    def update(self, items: Any, /) -> None:
        for item in _members(items):
            self.add(item)

    def difference_update(self, items: Any, /) -> None:
        for item in _members(items):
            self.discard(item)

    def intersection_update(self, items: Any, /) -> None:
        self._become(self.intersection(items))

    def _become(self, items: Any) -> None:
        self.clear()
        self.update(items)

    def __ior__(self, other: Any) -> Any:
        if not isinstance(other, set | frozenset):
            return NotImplemented
        self.update(other)
        return self

    def __isub__(self, other: Any) -> Any:
        self._become(self - other)
        return self

    def __iand__(self, other: Any) -> Any:
        self._become(self & other)
        return self

    def __ixor__(self, other: Any) -> Any:
        self._become(self ^ other)
        return self


@compiled_as(Fixed.of[set], Fixed.of[frozenset])
class _FixedSet(_ReadSet, FixedKeys):
    __ior__ = __iand__ = __isub__ = __ixor__ = shared

    def _members(self) -> Any:
        return items_of(self)
