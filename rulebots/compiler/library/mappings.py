"""Dicts: keys in the order of their arrival, with a hash table once there are more than a few."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from rulebots.compiler.library.classes import astuple, is_dataclass_object, is_hashable
from rulebots.compiler.library.iterators import same, search
from rulebots.compiler.library.primitives import by_type, items_of, new_words, no_items, refuse, set_word, word
from rulebots.compiler.library.sequences import shared
from rulebots.compiler.objects import Fixed
from rulebots.compiler.twins import HandBack, compiled_as, primitive, view
from rulebots.compiler.types import INT, STR, Static, Value, constant, static

_FEW = 8
_MASK = 2**31 - 1


@by_type
def _check_key(key: Any) -> None:
    if not is_hashable(key) or (isinstance(key, float) and key != key):
        raise HandBack
    if isinstance(key, tuple) or is_dataclass_object(key):
        for part in astuple(key):
            _check_key(part)


@by_type
def _hashed(key: Any) -> Any:
    """Not Python's hash, but like it the same for keys that are equal."""
    if isinstance(key, float):
        return (int(key) + int((key - int(key)) * 65536) * 40503) & _MASK if abs(key) < 2.0**63 else 0
    if isinstance(key, int):
        return int(key) & _MASK
    if isinstance(key, str | tuple) or is_dataclass_object(key):
        mixed = 0
        for part in map(ord, key) if isinstance(key, str) else astuple(key):
            mixed = (mixed * 1000003 + _hashed(part)) & _MASK
        return mixed
    if isinstance(key, Enum):
        return key._number & _MASK  # type: ignore[attr-defined]
    return key._slot if hasattr(key, "_slot") else 0


class Keys:
    """A key that is removed leaves a gap until the arrays are full. `_table` holds 1 more than a key's place."""

    __slots__ = ("_changes", "_kept", "_keys", "_room", "_size", "_table", "_used")

    def _begin(self) -> None:
        self._size = self._used = self._room = self._table = self._changes = 0
        self._keys, self._kept = no_items(self, "keys"), no_items(self, "kept")

    def __len__(self) -> int:
        return self._size

    def __contains__(self, key: Any) -> bool:
        return self._find(key) >= 0

    def _places(self) -> Iterator[int]:
        changes = self._changes
        for place in range(self._used):
            if self._kept[place]:
                yield place
                if self._changes != changes:
                    raise HandBack

    def _find(self, key: Any) -> int:
        _check_key(key)
        if self._room <= _FEW:
            for place in range(self._used):
                if self._kept[place] and self._keys[place] == key:
                    return place
            return -1
        cell = self._home(key)
        while (place := word(self._table, cell) - 1) >= 0:
            if self._kept[place] and self._keys[place] == key:
                break
            cell = (cell + 1) & (2 * self._room - 1)
        return place

    def _home(self, key: Any) -> Any:
        return (_hashed(key) * 2654435761 >> 20) & (2 * self._room - 1)

    def _add(self: Any, key: Any) -> Any:
        """Of a key that is not there. Returns its place."""
        self._keys.admit(key)
        self._kept.admit(True)
        if self._used == self._room:
            self._rebuild()
        place = self._used
        self._keys[place], self._kept[place] = key, True
        self._used, self._size, self._changes = place + 1, self._size + 1, self._changes + 1
        self._index(place)
        return place

    def _index(self, place: int) -> None:
        if self._room > _FEW:
            cell = self._home(self._keys[place])
            while word(self._table, cell):
                cell = (cell + 1) & (2 * self._room - 1)
            set_word(self._table, cell, place + 1)

    def _rebuild(self: Any) -> None:
        used = 0
        for place in range(self._used):
            if self._kept[place]:
                self._keys[used], self._kept[used] = self._keys[place], True
                self._move_value(place, used)
                used += 1
        self._used = used
        if 2 * used >= self._room:
            self._room = max(2 * self._room, _FEW)
            self._keys, self._kept = self._keys.moved(used, self._room), self._kept.moved(used, self._room)
            self._make_room_for_values()
            self._table = new_words(2 * self._room if self._room > _FEW else 0)
        if self._room > _FEW:
            for cell in range(2 * self._room):
                set_word(self._table, cell, 0)
            for place in range(used):
                self._index(place)

    def _remove(self, place: int) -> None:
        self._kept[place] = False
        self._size, self._changes = self._size - 1, self._changes + 1

    def clear(self) -> None:
        self._size, self._used, self._room, self._changes = 0, 0, 0, self._changes + 1


@view
class _View:
    """What `keys`, `values` or `items` gives."""

    __slots__ = ("_dict", "_take")
    _dict: Any
    _take: Any

    def __len__(self) -> int:
        return len(self._dict)

    def __iter__(self) -> Iterator[Any]:
        for key, value in self._dict._pairs():
            yield self._take(key, value)

    def __contains__(self, item: Any) -> bool:
        return item in self._dict if self._take is _key else search(self, item)

    def __eq__(self, other: object) -> Any:
        refuse("compares a dict's keys, values or items", "compare lists or sets of them")


def _key(key: Any, value: Any) -> Any:
    return key


def _value(key: Any, value: Any) -> Any:
    return value


def _pair(key: Any, value: Any) -> Any:
    return key, value


class _ReadDict:
    """What can be done without changing it. A subclass gives `_pairs`."""

    __slots__ = ()

    def __iter__(self: Any) -> Iterator[Any]:
        for key, _ in self._pairs():
            yield key

    def keys(self) -> Any:
        return _View(self, _key)  # type: ignore[call-arg]

    def values(self) -> Any:
        return _View(self, _value)  # type: ignore[call-arg]

    def items(self) -> Any:
        return _View(self, _pair)  # type: ignore[call-arg]

    def copy(self: Any) -> Any:
        return dict(self)

    def __or__(self: Any, other: Any) -> Any:
        return {**self, **other} if isinstance(other, dict) else NotImplemented

    def __eq__(self: Any, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        return len(self) == len(other) and all(key in other and same(value, other[key]) for key, value in self._pairs())


@compiled_as(dict)
class _Dict(_ReadDict, Keys):
    __slots__ = ("_values",)

    @primitive
    def __init__(builder: Any, made: Value, /, *source: Value, **named: Value) -> None:
        builder.special(made, "_begin")
        builder.special(made, "_begin_values")
        builder.call(builder.attribute(made, "update"), source, named)

    def _begin_values(self) -> None:
        self._values = no_items(self, "values")

    def _move_value(self, source: int, place: int) -> None:
        self._values[place] = self._values[source]

    def _make_room_for_values(self) -> None:
        self._values = self._values.moved(self._used, self._room)

    def _pairs(self) -> Iterator[Any]:
        for place in self._places():
            yield self._keys[place], self._values[place]

    def __getitem__(self, key: Any) -> Any:
        if (place := self._find(key)) < 0:
            raise HandBack
        return self._values[place]

    def get(self, key: Any, default: Any = None, /) -> Any:
        return default if (place := self._find(key)) < 0 else self._values[place]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._keys.admit(key)
        self._kept.admit(True)
        self._values.admit(value)
        if (place := self._find(key)) < 0:
            place = self._add(key)
        self._values[place] = value

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key: Any, default: Any = ..., /) -> Any:
        if (place := self._find(key)) >= 0:
            self._remove(place)
            return self._values[place]
        if default is ...:
            raise HandBack
        return default

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def popitem(self) -> Any:
        for place in range(self._used - 1, -1, -1):
            if self._kept[place]:
                self._remove(place)
                return self._keys[place], self._values[place]
        raise HandBack

    @primitive
    def update(builder: Any, made: Value, source: Value | None = None, /, **named: Value) -> None:
        if source:
            builder.special(made, "__ior__", source)
        for name, value in named.items():
            builder.special(made, "__setitem__", constant(name), value)

    @by_type
    def __ior__(self, source: Any) -> Any:
        for key, value in source.items() if isinstance(source, dict) else source:
            self[key] = value
        return self


class FixedKeys:
    def __len__(self: Any) -> int:
        return len(items_of(self))

    def __contains__(self: Any, key: Any) -> bool:
        _check_key(key)
        return search(self._members(), key)


@compiled_as(Fixed.of[dict])
class _FixedDict(_ReadDict, FixedKeys):
    __ior__ = __setitem__ = __delitem__ = shared

    def _pairs(self) -> Any:
        return items_of(self)

    def _members(self) -> Any:
        return self

    @primitive
    def __getitem__(builder: Any, items: Value, key: Value) -> Any:
        assert isinstance(items.type, Static)
        known = items.type.known
        if key.type in (INT, STR) and key.literal is not None and key.literal in known.value:
            return builder.lift(known.step(f"{{}}[{key.literal!r}]", known.value[key.literal]))
        return builder.special(items, "get", key, static(...))

    def get(self, wanted: Any, default: Any = None, /) -> Any:
        _check_key(wanted)
        for key, value in items_of(self):
            if key == wanted:
                return value
        if default is ...:
            raise HandBack
        return default
