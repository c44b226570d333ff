"""The built-ins that make or take something to loop over."""

import functools
import math
import sys
from collections.abc import Iterator
from types import GeneratorType
from typing import Any

from rulebots.compiler import numbers
from rulebots.compiler.library.primitives import by_type, index_of, new_words, refuse, set_word, word
from rulebots.compiler.operators import Operators
from rulebots.compiler.twins import HandBack, compiled_as, primitive, view
from rulebots.compiler.types import NUMBERS, Value, constant, record, static

_COMPENSATED = sys.version_info >= (3, 12)


def same(a: Any, b: Any) -> bool:
    """Equality as containers see it. They find a NaN by identity, which compiled code has lost."""
    if a == b:
        return True
    if isinstance(a, float) and a != a:
        raise HandBack
    return False


def search(items: Any, wanted: Any) -> bool:
    for item in items:  # noqa: SIM110 - quicker to translate
        if same(wanted, item):
            return True
    return False


def contains(builder: Operators, container: Value, item: Value) -> Value:
    def look(container: Value) -> Value:
        found = builder.special(container, "__contains__", item) or builder.call_library(search, container, item)
        return numbers.of(builder.truth(found))

    return builder.split(container, look)


@view
class _Once:
    """A generator that is kept. Taking it up again where it stopped is left to Python."""

    __slots__ = ("_items", "_used")
    _items: Any
    _used: int

    def __iter__(self) -> Iterator[Any]:
        if word(self._used, 0):
            raise HandBack
        set_word(self._used, 0, 1)
        yield from self._items


def _kept(items: Any) -> Any:
    used = new_words(1)
    set_word(used, 0, 0)
    return _Once(items, used)  # type: ignore[call-arg]


def once(builder: Operators, generator: Value) -> Value:
    return builder.call_library(_kept, generator)


@primitive
def _is_lazy(builder: Operators, items: Value) -> Value:
    return numbers.of(builder.any_case(items, lambda case: case.type.python in (GeneratorType, _Once)))


@compiled_as(len)
@primitive
def _len(builder: Operators, items: Value, /) -> Value:
    return builder.required(items, "__len__", problem="takes the length of a {}")


@compiled_as(range)
class _Range:
    start: int
    stop: int
    step: int

    @primitive
    def __new__(builder: Any, first: Value, stop: Value | None = None, step: Value | None = None, /) -> Any:
        given = (first, stop, step or constant(1)) if stop else (constant(0), first, constant(1))
        parts = [builder.call_library(index_of, part) for part in given]
        builder.check(builder.truth(parts[2]))
        return record(range, parts, ("start", "stop", "step"))

    def __len__(self) -> int:
        return max(-((self.start - self.stop) // self.step), 0)

    def __getitem__(self, index: Any) -> Any:
        if not -len(self) <= index_of(index) < len(self):
            raise HandBack
        return self.start + index_of(index) % len(self) * self.step

    def __eq__(self, other: object) -> Any:
        refuse("compares a range", "compare its start and stop")


@compiled_as(enumerate)
def _enumerate(iterable: Any, start: Any = 0) -> Any:
    return _counted(iterable, index_of(start))


def _counted(items: Any, count: int) -> Iterator[Any]:
    for item in items:
        yield count, item
        count += 1


@compiled_as(zip)
def _zip(first: Any, second: Any, third: Any = ..., /, *, strict: bool = False) -> Any:
    if third is ...:
        return _paired(first, indexable(second), strict)
    return ((a, b, c) for (a, b), c in zip(zip(first, second, strict=strict), third, strict=strict))


@by_type
def indexable(items: Any) -> Any:
    if _is_lazy(items):
        refuse("needs to take a generator's items one at a time", "make a list of them first")
    return items if isinstance(items, list | tuple | range | str) else list(items)


def _paired(first: Any, second: Any, strict: bool) -> Iterator[Any]:
    index = 0
    for item in first:
        if index >= len(second):
            if strict:
                raise HandBack
            return
        yield item, second[index]
        index += 1
    if strict and index != len(second):
        raise HandBack


@compiled_as(reversed)
@by_type
def _reversed(items: Any, /) -> Any:
    if not isinstance(items, list | tuple | range | str):
        refuse("reverses something other than a list, tuple, range or string", "make a list of it first")
    return _backwards(items, len(items) - 1)


def _backwards(items: Any, index: int) -> Iterator[Any]:
    while 0 <= index < len(items):
        yield items[index]
        index -= 1


@compiled_as(map)
def _map(function: Any, items: Any, /) -> Any:
    return (function(item) for item in items)


@compiled_as(filter)
def _filter(function: Any, items: Any, /) -> Any:
    return (item for item in items if (item if function is None else function(item)))


@compiled_as(iter)
def _iter(items: Any, /) -> Any:
    return (item for item in items)


@compiled_as(next)
def _next(items: Any, default: Any = ..., /) -> Any:
    if _is_lazy(items):
        for item in items:
            return item
        if default is not ...:
            return default
    raise HandBack


@compiled_as(any)
def _any(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110 - this is `any`
        if item:
            return True
    return False


@compiled_as(all)
def _all(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110 - this is `all`
        if not item:
            return False
    return True


@compiled_as(sum)
def _sum(items: Any, /, start: Any = 0) -> Any:
    """Since Python 3.12, it keeps what rounding loses when it adds a float to a float."""
    if isinstance(start, bool | str):
        raise HandBack
    total, lost = start, 0.0
    for item in items:
        if _COMPENSATED and isinstance(total, float) and isinstance(item, float):
            a, b = float(total), float(item)
            lost += (a - (a + b)) + b if abs(a) >= abs(b) else (b - (a + b)) + a
        total = total + item
    if _COMPENSATED and isinstance(total, float) and lost and math.isfinite(lost):
        return float(total) + lost
    return total


def _least(items: Any, key: Any = None, default: Any = ...) -> Any:
    found = False
    for item in items:
        measure = item if key is None else key(item)
        if not found or measure < least:  # type: ignore[has-type]  # noqa: F821
            found, best, least = True, item, measure  # noqa: F841
    return best if found else _or_raise(default)


def _most(items: Any, key: Any = None, default: Any = ...) -> Any:
    found = False
    for item in items:
        measure = item if key is None else key(item)
        if not found or measure > most:  # type: ignore[has-type]  # noqa: F821
            found, best, most = True, item, measure  # noqa: F841
    return best if found else _or_raise(default)


def _or_raise(default: Any) -> Any:
    if default is ...:
        raise HandBack
    return default


def _extreme(comparison: str, of_items: Any) -> Any:
    def choose(builder: Operators, best: Value, other: Value) -> Value:
        is_better = builder.truth(builder.binary(comparison, other, best))
        if best.type is other.type and best.type in NUMBERS:
            return numbers.of(builder.select(is_better, other.operand, best.operand))
        return builder.either(is_better, lambda: other, lambda: best)

    def write(builder: Operators, first: Value, /, *others: Value, **keywords: Value) -> Value:
        if others and not keywords:
            return functools.reduce(functools.partial(choose, builder), others, first)
        if others and "default" in keywords:
            builder.hand_back()
        return builder.call(static(of_items), [record(tuple, [first, *others]) if others else first], keywords)

    return primitive(write)


compiled_as(min)(_extreme("lt", _least))
compiled_as(max)(_extreme("gt", _most))
