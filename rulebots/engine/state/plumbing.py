"""The few steps of reading and writing state that Python and compiled code each do their own way."""

import numbers
import struct
from collections import namedtuple
from collections.abc import Iterable
from typing import Any

import numpy as np

from rulebots.compiler import numbers as arithmetic
from rulebots.compiler.operators import Operators
from rulebots.compiler.twins import compiled_as, fail, primitive
from rulebots.compiler.types import Static, Value, record, static

WHOLE: Any = (int, numbers.Integral, np.bool_)
_FLOAT, _INT = struct.Struct("d"), struct.Struct("q")


def to_bits(number: float) -> int:
    return int(_INT.unpack(_FLOAT.pack(number))[0])


def from_bits(bits: int) -> float:
    return float(_FLOAT.unpack(_INT.pack(bits))[0])


compiled_as(to_bits)(primitive(lambda builder, value: arithmetic.of(builder.emit(int, "bits", value.operand))))
compiled_as(from_bits)(primitive(lambda builder, value: arithmetic.of(builder.emit(float, "bits", value.operand))))


def known(value: Value) -> Any:
    assert isinstance(value.type, Static)
    return value.type.known.value


def empty(cls: type, purpose: object) -> Any:
    """A new container. Compiled, each purpose is a site, which a field's shape shares with its default."""
    return cls()


@compiled_as(empty)
@primitive
def _empty(builder: Operators, cls: Value, purpose: Value) -> Value:
    builder.origin, builder.node = purpose.literal or getattr(known(purpose), "declared", purpose.type), None
    return builder.call(cls, [])


def members(items: set[Any]) -> Iterable[Any]:
    """In any order."""
    return items


@compiled_as(members)
def _members(items: Any) -> Any:
    return items._members()


def place_among(member: Any, members: tuple[Any, ...]) -> int:
    return members.index(member)


@compiled_as(place_among)
def _place_among(member: Any, members: tuple[Any, ...]) -> Any:
    return member._number


def assembled(shape: Any, reader: Any) -> Any:
    """A tuple or a dataclass, of its parts as they are read. No `__init__` runs, since it has run before."""
    values = [part.read(reader) for part in shape.parts]
    if shape.cls is None:  # the class has changed since
        return namedtuple("Saved", shape.labels, rename=True)(*values) if shape.labels else tuple(values)
    if issubclass(shape.cls, tuple):
        return tuple.__new__(shape.cls, values)
    made = object.__new__(shape.cls)
    for name, value in zip(shape.labels, values, strict=True):
        object.__setattr__(made, name, value)
    return made


@compiled_as(assembled)
@primitive
def _assembled(builder: Operators, shape: Value, reader: Value) -> Value:
    row = known(shape)
    values = [builder.call(builder.attribute(static(part), "read"), [reader]) for part in row.parts]
    if issubclass(row.cls, tuple):
        return record(row.cls, values, row.labels)
    return builder.new_object(row.cls, dict(zip(row.labels, values, strict=True)))


def field_values(shape: Any, made: Any) -> tuple[Any, ...]:
    for name in getattr(made, "__dict__", {}).keys() - shape.labels:
        fail("{} has no field `{}`, so that would be lost; declare it in the dataclass", shape.field, name)
    return tuple(getattr(made, name) for name in shape.labels)


@compiled_as(field_values)
@primitive
def _field_values(builder: Operators, shape: Value, made: Value) -> Value:
    return record(tuple, [builder.attribute(made, name) for name in known(shape).labels])


def write_each(shapes: tuple[Any, ...], values: tuple[Any, ...], words: list[int]) -> None:
    for shape, value in zip(shapes, values, strict=True):
        shape.write(value, words)


@compiled_as(write_each)
@primitive
def _write_each(builder: Operators, shapes: Value, values: Value, words: Value) -> None:
    def write(values: Value) -> None:
        for shape, value in zip(shapes.parts, builder.fixed_items(values) or (), strict=False):
            builder.split(value, lambda case: builder.call(builder.attribute(shape, "write"), [case, words]))  # noqa: B023

    builder.split(values, write)
