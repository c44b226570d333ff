"""For each type that state may hold, how a value becomes words and comes back."""

import math
import numbers
from dataclasses import dataclass
from typing import Any, ClassVar

from rulebots.compiler.twins import fail
from rulebots.core.limits import MAX_STATE
from rulebots.engine.fields import NOBODY
from rulebots.engine.state import plumbing
from rulebots.engine.state.pool import StateColumns

_NAN = 0x7FF8 << 48


@dataclass
class Reader:
    table: StateColumns
    at: int
    end: int
    lost: bool = False
    """Whether the item being read names a fighter who has gone."""

    def take(self, low: int = -(2**63), high: int = 2**63 - 1) -> int:
        """A save may be damaged, so nothing is trusted."""
        if self.at >= self.end or not low <= (word := self.table.state_pool[self.at]) <= high:
            fail("the saved state is damaged")
        self.at += 1
        return word

    def count(self) -> int:
        return self.take(0, MAX_STATE)

    def keeps_item(self, lost_before: bool) -> bool:
        is_whole, self.lost = not self.lost, lost_before
        return is_whole


class Shape:
    name: ClassVar[str]

    def __init__(self, field: str, *parts: "Shape", cls: Any = None, labels: tuple[str, ...] = ()) -> None:
        self.field, self.parts, self.cls, self.labels = field, parts, cls, labels
        self.members = tuple(cls or labels) if isinstance(self, Member) else ()

    def description(self) -> list[Any]:
        """All that is needed to read its words once the class has changed."""
        return [self.name, list(self.labels), *(part.description() for part in self.parts)]

    def read(self, reader: Reader) -> Any:
        raise NotImplementedError

    def write(self, value: Any, words: list[int]) -> None:
        raise NotImplementedError

    def refuse(self, value: Any) -> None:
        fail("{} cannot hold {!r:.80}; it is declared as {}", self.field, value, self.name)


class Truth(Shape):
    name = "bool"

    def read(self, reader: Reader) -> bool:
        return reader.take() != 0

    def write(self, value: Any, words: list[int]) -> None:
        if not (isinstance(value, plumbing.WHOLE) and 0 <= value <= 1):
            self.refuse(value)
        words.append(int(value))


class Whole(Shape):
    name = "int"

    def read(self, reader: Reader) -> int:
        return reader.take()

    def write(self, value: Any, words: list[int]) -> None:
        if not (isinstance(value, plumbing.WHOLE) and -(2**63) <= value <= 2**63 - 1):
            self.refuse(value)
        words.append(int(value))


class Real(Shape):
    name = "float"

    def read(self, reader: Reader) -> float:
        return plumbing.from_bits(reader.take())

    def write(self, value: Any, words: list[int]) -> None:
        if not isinstance(value, (float, numbers.Real)):
            self.refuse(value)
        words.append(_NAN if math.isnan(value) else plumbing.to_bits(float(value)))


class Text(Shape):
    name = "str"

    def read(self, reader: Reader) -> str:
        return "".join([chr(reader.take(0, 0x10FFFF)) for _ in range(reader.count())])

    def write(self, value: Any, words: list[int]) -> None:
        if not isinstance(value, str):
            self.refuse(value)
        words.append(len(value))
        words.extend(map(ord, value))


class Member(Shape):
    """Of an enum."""

    name = "enum"

    def read(self, reader: Reader) -> Any:
        return self.members[reader.take(0, len(self.members) - 1)]

    def write(self, value: Any, words: list[int]) -> None:
        if not isinstance(value, self.cls):
            self.refuse(value)
        words.append(plumbing.place_among(value, self.members))


class Flags(Shape):
    name = "flags"

    def read(self, reader: Reader) -> Any:
        return reader.take() if self.cls is None else self.cls(reader.take())

    def write(self, value: Any, words: list[int]) -> None:
        if not isinstance(value, self.cls) or not 0 <= value.value <= 2**63 - 1:
            self.refuse(value)
        words.append(value.value)


class Fighter(Shape):
    """Kept by id, which nobody else ever has. One who has been removed reads as None."""

    name = "a fighter"

    def read(self, reader: Reader) -> Any:
        slot = _slot_of(reader.table, reader.take())
        return None if slot == NOBODY else reader.table.handle(slot)

    def write(self, value: Any, words: list[int]) -> None:
        if value is None:
            words.append(NOBODY)
        elif isinstance(value, self.cls):
            words.append(value.id)
        else:
            self.refuse(value)


class ListedFighter(Fighter):
    """In a container, where one who has been removed takes the whole item away."""

    name = "a fighter, and not None"

    def read(self, reader: Reader) -> Any:
        slot = _slot_of(reader.table, reader.take())
        reader.lost |= slot == NOBODY
        return reader.table.handle(max(slot, 0))

    def write(self, value: Any, words: list[int]) -> None:
        if not isinstance(value, self.cls):
            self.refuse(value)
        words.append(value.id)


def _slot_of(table: StateColumns, id: int) -> int:
    low, high = 0, min(table.count - 1, id)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if table.id[middle] < id else (low, middle)
    return low if low == high and table.id[low] == id and table.present[low] else NOBODY


class Maybe(Shape):
    name = "optional"

    def read(self, reader: Reader) -> Any:
        return self.parts[0].read(reader) if reader.take() else None

    def write(self, value: Any, words: list[int]) -> None:
        words.append(int(value is not None))
        if value is not None:
            self.parts[0].write(value, words)


class Row(Shape):
    """A tuple, a named tuple or a Vec."""

    name = "a tuple"

    def read(self, reader: Reader) -> Any:
        return plumbing.assembled(self, reader)

    def write(self, value: Any, words: list[int]) -> None:
        if not isinstance(value, tuple) or len(value) != len(self.parts):
            self.refuse(value)
        plumbing.write_each(self.parts, value, words)


class Fields(Row):
    name = "a dataclass"

    def write(self, value: Any, words: list[int]) -> None:
        if not isinstance(value, self.cls) or type(value) is not self.cls:
            self.refuse(value)
        plumbing.write_each(self.parts, plumbing.field_values(self, value), words)


class ListOf(Shape):
    name = "list"

    def read(self, reader: Reader) -> Any:
        items, lost = plumbing.empty(list, self), reader.lost
        for _ in range(reader.count()):
            reader.lost = False
            item = self.parts[0].read(reader)
            if reader.keeps_item(lost):
                items.append(item)
        return items

    def write(self, value: Any, words: list[int]) -> None:
        self.begin(value, list, words)
        for item in value:
            self.parts[0].write(item, words)

    def begin(self, value: Any, cls: type, words: list[int]) -> None:
        if not isinstance(value, cls) or type(value) is not cls:
            self.refuse(value)
        if len(words) + len(value) > MAX_STATE:
            fail("{} has grown too large: one state holds at most {:,} numbers or letters", self.field, MAX_STATE)
        words.append(len(value))


class SetOf(ListOf):
    name = "set"

    def read(self, reader: Reader) -> Any:
        items, lost = plumbing.empty(set, self), reader.lost
        for _ in range(reader.count()):
            reader.lost = False
            item = self.parts[0].read(reader)
            if reader.keeps_item(lost):
                items.add(item)
        return items

    def write(self, value: Any, words: list[int]) -> None:
        self.begin(value, set, words)
        runs = plumbing.empty(list, "runs")
        for item in plumbing.members(value):
            runs.append(run := plumbing.empty(list, "words"))
            self.parts[0].write(item, run)
        runs.sort()  # so that equal sets have equal words
        for run in runs:
            words.extend(run)


class DictOf(ListOf):
    name = "dict"

    def read(self, reader: Reader) -> Any:
        items, lost = plumbing.empty(dict, self), reader.lost
        for _ in range(reader.count()):
            reader.lost = False
            key, item = self.parts[0].read(reader), self.parts[1].read(reader)
            if reader.keeps_item(lost):
                items[key] = item
        return items

    def write(self, value: Any, words: list[int]) -> None:
        self.begin(value, dict, words)
        for key, item in value.items():
            self.parts[0].write(key, words)
            self.parts[1].write(item, words)
