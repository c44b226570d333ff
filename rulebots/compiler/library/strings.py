"""Strings. One that the world knows is held as its code; one made while running has a word for each character."""

from collections.abc import Iterator
from typing import Any

from rulebots.compiler import numbers
from rulebots.compiler.ir import Symbol
from rulebots.compiler.library.primitives import by_type, for_one_type, index_of, new_words, refuse, set_word, word
from rulebots.compiler.library.sequences import position, span
from rulebots.compiler.operators import Operators
from rulebots.compiler.twins import HandBack, compiled_as, primitive
from rulebots.compiler.types import INT, STR, TEXT, Value, constant

SPELLINGS = Symbol("spellings", "")
"""The address of how many strings the world knows, which the address of each one's characters follows."""


@for_one_type
def spelling(builder: Operators, text: Value) -> Value:
    """The address of a string's length, which its characters follow."""
    if text.type is STR:
        place = builder.emit(int, "add", text.operand, 1)
        return numbers.of(builder.emit(int, "load", SPELLINGS, place, detail="constant"))
    if text.type is TEXT:
        return Value(INT, text.operands)
    if plain := builder.underlying(text):
        return builder.call_library(spelling, plain)
    raise builder.unfit("needs a string, not a {}", text)


@primitive
def text_at(builder: Operators, address: Value) -> Value:
    return Value(TEXT, address.operands)


@primitive
def _known_texts(builder: Operators) -> Value:
    return numbers.of(builder.emit(int, "load", SPELLINGS, 0, detail="constant"))


@primitive
def text_of_code(builder: Operators, code: Value) -> Value:
    return Value(STR, (numbers.as_int(builder, code),))


@for_one_type
def code_of(builder: Operators, text: Value) -> Value:
    """The number by which the world knows a string. It hands back one that is new."""
    return Value(INT, text.operands) if text.type is STR else builder.call_library(_look_up, text)


def _look_up(text: Any) -> int:
    for code in range(_known_texts()):
        if _difference(text_of_code(code), text) == 0:
            return code
    raise HandBack


def blank(length: int) -> Any:
    """The address for a string of this length."""
    address = new_words(length + 1)
    set_word(address, 0, length)
    return address


def write(address: int, start: int, text: Any) -> int:
    """Copy a string into a blank one. Returns where it ends."""
    source = spelling(text)
    length: int = word(source, 0)
    for place in range(1, length + 1):
        set_word(address, start + place, word(source, place))
    return start + length


def _taken(text: Any, places: range) -> Any:
    source, address = spelling(text), blank(len(places))
    for index, place in enumerate(places):
        set_word(address, index + 1, word(source, place + 1))
    return text_at(address)


def _difference(a: Any, b: Any) -> Any:
    """Less than 0 if `a` sorts first."""
    x, y = spelling(a), spelling(b)
    for place in range(1, min(word(x, 0), word(y, 0)) + 1):
        if word(x, place) != word(y, place):
            return word(x, place) - word(y, place)
    return word(x, 0) - word(y, 0)


def _is_at(text: Any, part: Any, start: int) -> bool:
    x, y = spelling(text), spelling(part)
    if start < 0 or start + word(y, 0) > word(x, 0):
        return False
    return all(word(x, start + place) == word(y, place) for place in range(1, word(y, 0) + 1))


def _find(text: Any, part: Any, start: int) -> int:
    return next((place for place in range(start, len(text) + 1) if _is_at(text, part, place)), -1)


def _ascii(text: Any, place: int) -> int:
    letter: int = word(spelling(text), place + 1)
    if letter > 127:
        raise HandBack
    return letter


def _is_space(letter: int) -> bool:
    return 9 <= letter <= 13 or 28 <= letter <= 32


def _recased(text: Any, raised: int) -> Any:
    """The first so many letters in upper case, and the rest in lower."""
    address = blank(len(text))
    for place in range(len(text)):
        letter = _ascii(text, place)
        is_letter = 97 <= letter | 32 <= 122
        set_word(address, place + 1, (letter & ~32 if place < raised else letter | 32) if is_letter else letter)
    return text_at(address)


def _equal(a: Any, b: Any) -> bool:
    return bool(len(a) == len(b) and _difference(a, b) == 0)


@compiled_as(str)
class Str:
    """`formatting` adds `__new__`."""

    @primitive
    def __eq__(builder: Any, a: Value, b: Value) -> Any:  # type: ignore[misc]
        if a.type is b.type is STR:
            return numbers.of(builder.emit(bool, "eq", a.operand, b.operand))
        return builder.call_library(_equal, a, b) if issubclass(b.type.python, str) else constant(False)

    @primitive
    def __bool__(builder: Any, text: Value) -> Any:
        number = Value(INT, text.operands) if text.type is STR else builder.call_library(len, text)
        return numbers.of(builder.truth(number))  # every world numbers "" first

    def __len__(self) -> Any:
        return word(spelling(self), 0)

    def __lt__(self, other: Any) -> Any:
        return _difference(self, other) < 0 if isinstance(other, str) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return _difference(self, other) <= 0 if isinstance(other, str) else NotImplemented

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, str):
            return NotImplemented
        address = blank(len(self) + len(other))
        write(address, write(address, 0, self), other)
        return text_at(address)

    def __mul__(self, times: Any) -> Any:
        if not isinstance(times, int):
            return NotImplemented
        address = blank(len(self) * max(index_of(times), 0))
        for turn in range(times):
            write(address, turn * len(self), self)
        return text_at(address)

    def __rmul__(self, times: Any) -> Any:
        return self * times if isinstance(times, int) else NotImplemented

    def __mod__(self, values: Any) -> None:
        refuse("formats with %", "use an f-string")

    @by_type
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return _taken(self, span(index, len(self)))
        return chr(word(spelling(self), position(index, len(self)) + 1))

    def __iter__(self) -> Iterator[Any]:
        for place in range(len(self)):
            yield self[place]

    def __contains__(self, part: Any) -> bool:
        return _find(self, part, 0) >= 0

    def find(self, part: Any, /) -> int:
        return _find(self, part, 0)

    @by_type
    def startswith(self, start: Any, /) -> bool:
        return any(_is_at(self, part, 0) for part in (start if isinstance(start, tuple) else (start,)))

    @by_type
    def endswith(self, end: Any, /) -> bool:
        return any(_is_at(self, part, len(self) - len(part)) for part in (end if isinstance(end, tuple) else (end,)))

    def upper(self) -> Any:
        return _recased(self, len(self))

    def lower(self) -> Any:
        return _recased(self, 0)

    def capitalize(self) -> Any:
        return _recased(self, 1)

    def strip(self) -> Any:
        start, end = 0, len(self)
        while start < end and _is_space(_ascii(self, start)):
            start += 1
        while start < end and _is_space(_ascii(self, end - 1)):
            end -= 1
        return self[start:end]

    def join(self, items: Any, /) -> Any:
        parts = list(items)
        address, end = blank(sum(map(len, parts)) + len(self) * max(len(parts) - 1, 0)), 0
        for index, part in enumerate(parts):
            end = write(address, write(address, end, self) if index else 0, part)
        return text_at(address)

    def split(self, sep: Any = None) -> Any:
        parts, start = [], 0
        if sep is None:
            for place in range(len(self) + 1):
                if place == len(self) or _is_space(_ascii(self, place)):
                    if start < place:
                        parts.append(self[start:place])
                    start = place + 1
            return parts
        if not sep:
            raise HandBack
        while (end := _find(self, sep, start)) >= 0:
            parts.append(self[start:end])
            start = end + len(sep)
        parts.append(self[start:])
        return parts

    def replace(self, old: Any, new: Any, /) -> Any:
        if old is None:
            raise HandBack
        return new.join(self.split(old))


@compiled_as(ord)
def _ord(letter: Any, /) -> Any:
    if word(spelling(letter), 0) != 1:
        raise HandBack
    return word(spelling(letter), 1)


@compiled_as(chr)
def _chr(number: Any, /) -> Any:
    if not 0 <= index_of(number) <= 0x10FFFF:
        raise HandBack
    address = blank(1)
    set_word(address, 1, index_of(number))
    return text_at(address)
