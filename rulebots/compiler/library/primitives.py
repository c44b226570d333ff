"""What the rest of the library is made of: raw words, typed arrays, and ways to steer the translation."""

import functools
from collections.abc import Callable
from typing import Any, NoReturn

from rulebots.compiler import numbers
from rulebots.compiler.heap import allocate
from rulebots.compiler.operators import Operators
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.twins import primitive
from rulebots.compiler.types import INT, Box, Static, Value, constant, record


def by_type(function: Callable[..., Any]) -> Any:
    """Translate a function apart for each type that its positional arguments may have, so that each has just one."""

    def write(builder: Operators, *arguments: Value, **keywords: Value) -> Value:
        def settle(done: tuple[Value, ...], rest: tuple[Value, ...]) -> Value:
            if not rest:
                return builder.call(builder.lift(builder.known(function)), done, keywords)
            return builder.split(rest[0], lambda case: settle((*done, case), rest[1:]))

        return settle((), arguments)

    return primitive(write)


def for_one_type(write: Callable[..., Value | None]) -> Any:
    """A primitive whose first argument has just one type."""

    @functools.wraps(write)
    def split(builder: Operators, first: Value, /, *others: Value, **keywords: Value) -> Value:
        return builder.split(first, lambda case: write(builder, case, *others, **keywords))

    return primitive(split)


@primitive
def refuse(builder: Operators, problem: Value, rewrite: Value) -> NoReturn:
    raise Refusal(problem.literal, rewrite.literal)


@primitive
def is_used(builder: Operators, feature: Value) -> Value:
    """Whether anything in this translation uses it, so that a rule pays only for what it needs."""
    builder.is_portable = False
    return constant(builder.heap.holds_any((feature.literal, "is used")))


@for_one_type
def index_of(builder: Operators, value: Value) -> Value:
    """An int, where Python would not take a float."""
    if not issubclass(value.type.python, int):
        raise builder.unfit("needs an int, not a {}", value, rewrite="use int() or //")
    return builder.call_library(int, value)


@for_one_type
def items_of(builder: Operators, container: Value) -> Value:
    """A container from outside, as a tuple."""
    assert isinstance(container.type, Static)
    return record(tuple, builder.items_of(container.type.known))


@primitive
def new_words(builder: Operators, count: Value) -> Value:
    return numbers.of(allocate(builder, count.operand))


@primitive
def word(builder: Operators, address: Value, index: Value) -> Value:
    return Value(INT, (builder.emit(int, "load", address.operand, index.operand, detail="arena"),))


@primitive
def set_word(builder: Operators, address: Value, index: Value, number: Value) -> None:
    builder.do("store", address.operand, index.operand, numbers.as_int(builder, number), detail="arena")


def _slot(array: Value) -> Any:
    assert isinstance(array.type, Box)
    return array.type.site


class Array:
    """Values side by side in the arena. Its owner knows how many there is room for, and checks each index."""

    @primitive
    def __getitem__(builder: Any, array: Value, index: Value) -> Value:
        first = builder.emit(int, "mul", index.operand, builder.heap.width(_slot(array)))
        loaded: Value = builder.heap.load(builder, _slot(array), array.operand, first)
        return loaded

    @primitive
    def __setitem__(builder: Any, array: Value, index: Value, value: Value) -> None:
        builder.heap.admit(_slot(array), value.type)
        first = builder.emit(int, "mul", index.operand, builder.heap.width(_slot(array)))
        builder.heap.store(builder, _slot(array), array.operand, first, value)

    @primitive
    def admit(builder: Any, array: Value, value: Value) -> None:
        """Say what is to be stored before making room for it, which saves translating twice."""
        builder.heap.admit(_slot(array), value.type)

    @primitive
    def moved(builder: Any, array: Value, used: Value, room: Value) -> Value:
        """A copy of the first so many values, with more room."""
        width = builder.heap.width(_slot(array))
        address = allocate(builder, builder.emit(int, "mul exactly", room.operand, width))
        builder.do("copy", array.operand, address, builder.emit(int, "mul", used.operand, 8 * width))
        return Value(array.type, (address,))


@primitive
def no_items(builder: Operators, owner: Value, name: Value) -> Value:
    """An array with no room, for one of the things that a container holds."""
    return Value(Box(Array, (_slot(owner), f"{name.literal}[]")), (0,))
