"""Enums. A member is held as its place in the class, and a flag as its bits."""

import functools
import operator
from collections.abc import Callable
from enum import Enum, EnumType, Flag
from typing import Any

from rulebots.compiler.guard import Known, setting_sort
from rulebots.compiler.library.primitives import index_of, items_of
from rulebots.compiler.objects import Fixed
from rulebots.compiler.operators import Operators
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.twins import HandBack, compiled_as, primitive
from rulebots.compiler.types import Static, Value, constant, static


def of_each(builder: Operators, member: Value, give: Callable[[Any], object]) -> Value:
    """Something that is worked out now for every member of the class."""
    cls: Any = member.type.python
    results = [] if issubclass(cls, Flag) else [give(each) for each in cls]
    if not results or not all(map(_is_plain, results)):
        raise Refusal(f"is not a number, string or tuple for each member of {cls.__name__}", "use a dict or `match`")
    return builder.pick(member.operand, [builder.lift(Known(None, result)) for result in results])


def _is_plain(thing: object) -> bool:
    return all(map(_is_plain, thing)) if isinstance(thing, tuple) else thing is None or setting_sort(thing) is not None


@compiled_as(Enum)
class _Enum:
    @primitive
    def __getattr__(builder: Any, member: Value, name: Value) -> Value:  # type: ignore[misc]
        """`name`, `value`, and whatever the class's `__init__` has set."""
        if name.literal == "value" and issubclass(member.type.python, Flag):
            return member.parts[0]
        return of_each(builder, member, lambda each: getattr(each, name.literal, ...))


@compiled_as(Fixed.of[EnumType])
class _EnumClass:
    def __iter__(self) -> Any:
        return items_of(self)

    def __len__(self) -> int:
        return len(items_of(self))

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, name: Any) -> Any:
        for member in items_of(self):
            if member.name == name:
                return member
        raise HandBack

    @primitive
    def _by_value(builder: Any, cls: Value, value: Value) -> Any:
        assert isinstance(cls.type, Static)
        if not issubclass(cls.type.known.value, Flag):
            return builder.call_library(_member_with, cls, value)
        return builder.call_library(_flags, builder.member_of_enum(cls.type.known.value(0)), value)


def _member_with(cls: Any, value: Any) -> Any:
    for member in items_of(cls):
        if member.value == value:
            return member
    raise HandBack


@primitive
def _all_bits(builder: Operators, flags: Value) -> Value:
    """Python's versions disagree about flags with gaps between their bits, so those do not compile."""
    cls: Any = flags.type.python
    bits = functools.reduce(operator.or_, (member.value for member in cls), 0)
    if bits & (bits + 1) or bits >= 2**62 or any(member.value & ~bits for member in cls.__members__.values()):
        raise Refusal(f"uses {cls.__name__}, whose bits have gaps", "number them with auto()")
    return constant(bits)


@primitive
def _with_bits(builder: Operators, like: Value, bits: Value) -> Value:
    return Value(like.type, bits.operands)


def _flags(like: Any, bits: Any) -> Any:
    if index_of(bits) & ~_all_bits(like):
        raise HandBack
    return _with_bits(like, index_of(bits))


def _combining(name: str) -> Any:
    def write(builder: Operators, flags: Value, other: Value) -> Value:
        if other.type != flags.type and not (issubclass(flags.type.python, int) and other.type.python in (int, bool)):
            return static(NotImplemented)
        bits = builder.binary(name, flags.parts[0], other.parts[0] if other.type == flags.type else other)
        return builder.call_library(_flags, flags, bits)

    return primitive(write)


@compiled_as(Flag)
class _Flag:
    value: int
    __or__, __and__, __xor__ = __ror__, __rand__, __rxor__ = tuple(map(_combining, ("or", "and", "xor")))

    def __bool__(self) -> bool:
        return self.value != 0

    def __invert__(self) -> Any:
        return _flags(self, self.value ^ _all_bits(self))

    def __contains__(self, other: Any) -> Any:
        if type(other) is not type(self):
            raise HandBack
        return other.value & self.value == other.value
