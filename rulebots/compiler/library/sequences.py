"""Tuples and lists."""

from collections.abc import Iterator
from typing import Any

from rulebots.compiler.builder import Label
from rulebots.compiler.library.iterators import same, search
from rulebots.compiler.library.primitives import by_type, index_of, items_of, new_words, no_items, set_word, word
from rulebots.compiler.objects import KEEP_STATE, Fixed
from rulebots.compiler.operators import Operators
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.twins import HandBack, compiled_as, primitive
from rulebots.compiler.types import INT, NONE, Record, Static, Value, constant, record, static


def position(index: Any, size: int) -> int:
    """Of an item, counted from the front."""
    place: int = index_of(index)
    if not -size <= place < size:
        raise HandBack
    return place + size if place < 0 else place


def span(part: Any, size: int) -> range:
    """The positions in a slice."""
    step = 1 if part.step is None else index_of(part.step)
    low, high = (0, size) if step > 0 else (-1, size - 1)
    start = (low if step > 0 else high) if part.start is None else _bound(part.start, size, low, high)
    stop = (high if step > 0 else low) if part.stop is None else _bound(part.stop, size, low, high)
    return range(start, stop, step)


def _bound(index: Any, size: int, low: int, high: int) -> int:
    place: int = index_of(index)
    return max(place + size, low) if place < 0 else min(place, high)


class _Sequence:
    def __contains__(self: Any, item: Any) -> bool:
        return search(self, item)

    def index(self: Any, wanted: Any, /) -> int:
        for place, item in enumerate(self):
            if same(wanted, item):
                return place
        raise HandBack

    def count(self: Any, wanted: Any, /) -> int:
        return sum(same(wanted, item) for item in self)


def _ordering(name: str) -> Any:
    """Two tuples compare as their first items that differ do."""

    def write(builder: Operators, a: Value, b: Value) -> Value:
        if not issubclass(b.type.python, tuple) or not isinstance(b.type, Record):
            return static(NotImplemented)
        done = Label()

        def decide(x: Value, y: Value) -> Value:
            try:
                return constant(False) if name == "eq" else builder.binary(name, x, y)
            except Refusal:  # as in (distance, fighter), which is fine until two distances tie
                builder.hand_back()

        def compare() -> Value:
            for x, y in zip(a.parts, b.parts, strict=False):
                builder.fork(builder.call_library(same, x, y).operand, alike := Label(), unlike := Label())
                builder.flow(done, builder.after(unlike, lambda: decide(x, y)))  # noqa: B023 - called at once
                builder.land(alike)
            return builder.binary(name, constant(len(a.parts)), constant(len(b.parts)))

        builder.flow(done, compare)
        return builder.land(done)

    return primitive(write)


@compiled_as(tuple)
class _Tuple(_Sequence):
    __eq__, __lt__, __le__, __gt__, __ge__ = map(_ordering, ("eq", "lt", "le", "gt", "ge"))

    @primitive
    def __new__(builder: Any, items: Value, /) -> Any:
        if (parts := builder.fixed_items(items)) is None:
            raise Refusal("is a tuple whose length is not fixed", "use a list")
        return record(tuple, parts)

    @primitive
    def __len__(builder: Any, items: Value) -> Value:
        return constant(len(items.parts))

    @primitive
    def __getitem__(builder: Any, items: Value, index: Value) -> Any:
        parts = items.parts
        if index.type.python is slice:
            if any(part.type is not NONE and type(part.literal) is not int for part in index.parts):
                raise Refusal("is a tuple whose length is not fixed", "slice a list")
            if index.parts[2].literal == 0:
                builder.hand_back()
            return record(tuple, parts[slice(*(part.literal for part in index.parts))])
        if index.type is INT and index.literal in range(-len(parts), len(parts)):
            return parts[index.literal]
        place = builder.call_library(position, index, constant(len(parts)))
        return builder.pick(place.operand, parts) if parts else builder.hand_back()

    @primitive
    def __add__(builder: Any, a: Value, b: Value) -> Value:
        is_tuple = isinstance(b.type, Record) and issubclass(b.type.python, tuple)
        return record(tuple, a.parts + b.parts) if is_tuple else static(NotImplemented)

    @primitive
    def _replace(builder: Any, items: Value, /, **changes: Value) -> Value:
        assert isinstance(items.type, Record)
        parts = dict(zip(items.type.names, items.parts, strict=False))
        if not changes.keys() <= parts.keys() or not parts:
            builder.hand_back()
        return record(items.type.python, (parts | changes).values(), items.type.names)


class _ReadList(_Sequence):
    """What can be done without changing it. A subclass gives `__len__` and `_at`."""

    @by_type
    def __getitem__(self: Any, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._at(place) for place in span(index, len(self))]
        return self._at(position(index, len(self)))

    def __eq__(self: Any, other: Any) -> Any:
        if not isinstance(other, list):
            return NotImplemented
        return len(self) == len(other) and all(same(a, b) for a, b in zip(self, other, strict=True))

    def __lt__(self: Any, other: Any) -> Any:
        if not isinstance(other, list):
            return NotImplemented
        for a, b in zip(self, other, strict=False):
            if not same(a, b):
                return a < b
        return len(self) < len(other)

    def __le__(self: Any, other: Any) -> Any:
        return self == other or self < other if isinstance(other, list) else NotImplemented

    def __add__(self: Any, other: Any) -> Any:
        return [*self, *other] if isinstance(other, list) else NotImplemented

    def __mul__(self: Any, times: Any) -> Any:
        return [item for _ in range(times) for item in self] if isinstance(times, int) else NotImplemented

    def __rmul__(self: Any, times: Any) -> Any:
        return self * times if isinstance(times, int) else NotImplemented

    def copy(self: Any) -> Any:
        return list(self)


@primitive
def shared(builder: Operators, container: Value, *arguments: Value) -> None:
    """Stands for any way to change a container from outside."""
    raise Refusal(f"changes a {container.type} that all fighters share", KEEP_STATE)


@compiled_as(Fixed.of[list])
class _FixedList(_ReadList):
    __iadd__ = __imul__ = __setitem__ = __delitem__ = shared

    @primitive
    def __len__(builder: Any, items: Value) -> Any:
        assert isinstance(items.type, Static)
        known = items.type.known
        return builder.call_library(int, builder.lift(known.step("len({})", len(known.value))))

    @primitive
    def __getitem__(builder: Any, items: Value, index: Value) -> Any:
        assert isinstance(items.type, Static)
        known, place = items.type.known, index.literal
        if index.type is INT and place is not None and -len(known.value) <= place < len(known.value):
            return builder.lift(known.step(f"{{}}[{place}]", known.value[place]))
        return builder.call_library(vars(_ReadList)["__getitem__"], items, index)

    def _at(self: Any, place: int) -> Any:
        return items_of(self)[place]


@compiled_as(list)
class _List(_ReadList):
    __slots__ = ("_items", "_room", "_size")

    def __init__(self, items: Any = (), /) -> None:
        self._size = self._room = 0
        self._items = no_items(self, "items")
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return self._size

    def _at(self, place: int) -> Any:
        return self._items[place]

    def __iter__(self) -> Iterator[Any]:
        place = 0
        while place < self._size:
            yield self._items[place]
            place += 1

    def append(self, item: Any, /) -> None:
        self._items.admit(item)
        if self._size == self._room:
            self._room = 2 * self._room + 8
            self._items = self._items.moved(self._size, self._room)
        self._items[self._size] = item
        self._size += 1

    def extend(self, items: Any, /) -> None:
        if isinstance(items, list) and items is self:
            raise HandBack
        for item in items:
            self.append(item)

    def __iadd__(self, items: Any) -> Any:
        self.extend(items)
        return self

    def __imul__(self, times: Any) -> Any:
        self[:] = self * times
        return self

    def insert(self, index: Any, item: Any, /) -> None:
        place = _bound(index, self._size, 0, self._size)
        self.append(item)
        for later in range(self._size - 1, place, -1):
            self._items[later] = self._items[later - 1]
        self._items[place] = item

    def pop(self, index: Any = -1, /) -> Any:
        place = position(index, self._size)
        item = self._items[place]
        self._cut(place, place + 1)
        return item

    def remove(self, item: Any, /) -> None:
        self.pop(self.index(item))

    def clear(self) -> None:
        self._size = 0

    def _cut(self, start: int, stop: int) -> None:
        for place in range(stop, self._size):
            self._items[place - (stop - start)] = self._items[place]
        self._size -= stop - start

    @by_type
    def __delitem__(self, index: Any) -> None:
        if not isinstance(index, slice):
            self.pop(index)
        elif (places := span(index, self._size)).step == 1:
            self._cut(places.start, max(places.start, places.stop))
        else:
            raise HandBack

    @by_type
    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            self._items[position(index, self._size)] = value
            return
        items, start = list(value), span(index, self._size).start
        del self[index]
        after = self[start:]
        self._size = start
        self.extend(items)
        self.extend(after)

    def reverse(self) -> None:
        for place in range(self._size // 2):
            self[place], self[~place] = self[~place], self[place]

    def sort(self, *, key: Any = None, reverse: Any = False) -> None:
        items = list(self)
        self._size = 0  # as in Python, a key that looks sees an empty list
        keys = items if key is None else [key(item) for item in items]
        order = _order(keys, bool(index_of(reverse)))
        if self._size:
            raise HandBack
        for place in range(len(items)):
            self.append(items._at(word(order, place)))  # type: ignore[attr-defined]


def _order(keys: Any, reverse: bool) -> Any:
    """The positions in sorted order, by merging ever longer runs. Any stable sort agrees, unless there is a NaN."""
    size, run = len(keys), 1
    order, merged = new_words(size), new_words(size)
    for place in range(size):
        same(keys._at(place), keys._at(place))
        set_word(order, place, place)
    while run < size:
        for start in range(0, size, 2 * run):
            middle, end = min(start + run, size), min(start + 2 * run, size)
            left, right = start, middle
            for place in range(start, end):
                from_right = left == middle
                if left < middle and right < end:
                    a, b = keys._at(word(order, left)), keys._at(word(order, right))
                    from_right = bool(a < b if reverse else b < a)
                set_word(merged, place, word(order, right if from_right else left))
                left, right = left + (not from_right), right + from_right
        order, merged, run = merged, order, 2 * run
    return order


@compiled_as(sorted)
def _sorted(items: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    result = list(items)
    result.sort(key=key, reverse=reverse)
    return result


def unpacked(builder: Operators, value: Value, count: int, star: int | None) -> list[Value]:
    """The values for `count` targets, of which the one at `star` takes a list of the rest."""
    before, after = (count, 0) if star is None else (star, count - star - 1)

    def unpack(value: Value) -> Value:
        if (parts := builder.fixed_items(value)) is not None:
            value = record(tuple, parts)
        else:
            value = builder.call_library(list, value)
        length = builder.call_library(len, value)
        builder.check(builder.binary("eq" if star is None else "ge", length, constant(before + after)).operand)
        items = [builder.item(value, constant(index)) for index in (*range(before), *range(-after, 0))]
        if star is not None:
            rest = record(slice, map(constant, (before, -after or None, None)), ("start", "stop", "step"))
            items.insert(star, builder.call_library(list, builder.item(value, rest)))
        return record(tuple, items)

    return builder.split(value, unpack).parts
