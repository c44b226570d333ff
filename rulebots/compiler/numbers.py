"""Arithmetic on bools, ints and floats that gives Python's result, or hands back."""

import operator
from collections.abc import Callable
from typing import Any

from rulebots.compiler.builder import Builder
from rulebots.compiler.ir import Operand, is_constant, kind_of
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.types import BOOL, FLOAT, INT, NUMBERS, OF_KIND, Value, constant

COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")
_EXACT = 2**53  # every int up to here is also a float
_LARGEST_FOLDED = 128


def is_number(value: Value) -> bool:
    """Whether it is sure to be one, of whichever type."""
    return all(case in NUMBERS for case in value.type.cases)


def of(operand: Operand) -> Value:
    return Value(OF_KIND[kind_of(operand)], (operand,))


def literal(builder: Builder, number: bool | int | float) -> Value:
    if isinstance(number, int) and not -(2**63) <= number < 2**63:
        if builder.checked:
            raise Refusal("is an int of more than 64 bits", "use a float, or math.inf")
        number = (number + 2**63) % 2**64 - 2**63
    return constant(number)


def as_int(builder: Builder, value: Value) -> Operand:
    """Of a bool or an int."""
    if value.type is INT:
        return value.operand
    return int(value.literal) if is_constant(value.operand) else builder.emit(int, "convert", value.operand)


def as_float(builder: Builder, value: Value, exactly: bool = False) -> Operand:
    """Of any number, with no branch. Comparing and dividing need an int `exactly`."""
    result: Operand | None = None
    for flag, case in value.cases:
        if case.type is INT and exactly and builder.checked and not abs(case.literal or _EXACT) < _EXACT:
            shifted = builder.emit(int, "add", builder.select(flag, case.operand, 0), _EXACT)
            builder.check(builder.emit(bool, "below", shifted, 2 * _EXACT + 1))
        if case.type is FLOAT or is_constant(case.operand):
            real = case.operand if case.type is FLOAT else float(case.literal)
        else:
            real = builder.emit(float, "convert", case.operand)
        result = real if result is None else builder.select(flag, real, result)
    assert result is not None
    return result


def truth(builder: Builder, value: Value) -> Operand:
    if is_constant(value.operand):
        return bool(value.operand)
    return value.operand if value.type is BOOL else builder.emit(bool, "ne", value.operand, value.type.python())


def binary(builder: Builder, name: str, a: Value, b: Value) -> Value | None:
    """`name` is as in the module `operator`. Returns None for what the library does, and what Python refuses."""
    if a.literal is not None and b.literal is not None and (folded := _folded(builder, name, a.literal, b.literal)):
        return folded
    if name in ("and", "or", "xor") and a.type is b.type is BOOL:
        return of(builder.emit(bool, name, a.operand, b.operand))
    if FLOAT in (a.type, b.type) or name == "truediv":
        return _on_floats(builder, name, a, b)
    return _on_ints(builder, name, as_int(builder, a), as_int(builder, b))


def _folded(builder: Builder, name: str, a: Any, b: Any) -> Value | None:
    if name in ("pow", "lshift") and abs(b) > _LARGEST_FOLDED:
        return None
    try:
        result = getattr(operator, f"__{name}__")(a, b)
    except (ArithmeticError, TypeError, ValueError):
        builder.hand_back()
    return None if isinstance(result, complex) else literal(builder, result)


def _on_floats(builder: Builder, name: str, a: Value, b: Value) -> Value | None:
    if name not in (*COMPARISONS, "add", "sub", "mul", "truediv"):
        return None
    exactly = name in COMPARISONS or FLOAT not in (a.type, b.type)
    x, y = as_float(builder, a, exactly), as_float(builder, b, exactly)
    if name == "truediv":
        builder.check(truth(builder, of(y)))
    return of(builder.emit(bool if name in COMPARISONS else float, name, x, y))


def _on_ints(builder: Builder, name: str, a: Operand, b: Operand) -> Value | None:
    if name in COMPARISONS:
        return of(builder.emit(bool, name, a, b))
    if name in ("add", "sub", "mul"):
        return of(builder.emit(int, f"{name} exactly" if builder.checked else name, a, b))
    if name in ("and", "or", "xor"):
        return of(builder.emit(int, name, a, b))
    return of(_INT_OPERATORS[name](builder, a, b)) if name in _INT_OPERATORS else None


def _divided(builder: Builder, a: Operand, b: Operand) -> tuple[Operand, Operand]:
    """The machine rounds towards zero, and Python downwards."""
    emit = builder.emit
    if not (isinstance(b, int) and b > 0):
        builder.check(emit(bool, "ne", b, 0))
        builder.check(emit(bool, "or", emit(bool, "ne", b, -1), emit(bool, "ne", a, -(2**63))))
    elif b & (b - 1) == 0:
        return emit(int, "rshift", a, b.bit_length() - 1), emit(int, "and", a, b - 1)
    quotient, rest = emit(int, "quotient", a, b), emit(int, "remainder", a, b)
    is_off = emit(bool, "and", emit(bool, "ne", rest, 0), emit(bool, "lt", emit(int, "xor", rest, b), 0))
    lowered = emit(int, "sub", quotient, emit(int, "convert", is_off))
    return lowered, emit(int, "add", rest, builder.select(is_off, b, 0))


def _shifted(op: str) -> Callable[[Builder, Operand, Operand], Operand]:
    def shift(builder: Builder, a: Operand, b: Operand) -> Operand:
        if builder.checked:
            builder.check(builder.emit(bool, "below", b, 64))
        places = builder.emit(int, "and", b, 63)
        result = builder.emit(int, op, a, places)
        if builder.checked and op == "lshift":
            builder.check(builder.emit(bool, "eq", builder.emit(int, "rshift", result, places), a))
        return result

    return shift


_INT_OPERATORS: dict[str, Callable[[Builder, Operand, Operand], Operand]] = {
    "floordiv": lambda builder, a, b: _divided(builder, a, b)[0],
    "mod": lambda builder, a, b: _divided(builder, a, b)[1],
    "lshift": _shifted("lshift"),
    "rshift": _shifted("rshift"),
}


def unary(builder: Builder, name: str, value: Value) -> Value | None:
    if value.type is FLOAT:
        if name == "neg":
            return constant(-value.literal) if is_constant(value.operand) else of(builder.emit(float, name, *value[1]))
        return value if name == "pos" else None
    whole = of(as_int(builder, value))
    if name == "pos":
        return whole
    return binary(builder, "sub", constant(0), whole) if name == "neg" else binary(builder, "xor", constant(-1), whole)
