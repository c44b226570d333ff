"""`int`, `float` and `bool`, and the operators that take more than an instruction."""

import math
from typing import Any

from rulebots.compiler import numbers
from rulebots.compiler.library.primitives import by_type, for_one_type, index_of, refuse
from rulebots.compiler.operators import Operators
from rulebots.compiler.twins import HandBack, compiled_as, primitive
from rulebots.compiler.types import FLOAT, INT, NUMBERS, Value, constant, record

TENS = tuple(10.0**power for power in range(23))
"""The powers of ten that are exactly floats."""


def _number(builder: Operators, value: Value) -> Value:
    if value.type in NUMBERS:
        return value
    if plain := builder.underlying(value):
        return builder.split(plain, lambda case: _number(builder, case))
    raise builder.unfit("needs a number, not a {}", value, rewrite="convert it with int() or float() in __init__")


@primitive
def real(builder: Operators, value: Value) -> Value:
    """Any number as a float. Unlike `float`, it takes no text."""
    if not numbers.is_number(value):
        value = builder.split(value, lambda case: _number(builder, case))
    return numbers.of(numbers.as_float(builder, value))


@primitive
def machine(builder: Operators, name: Value, *arguments: Value) -> Value:
    """One of the C library's functions of floats."""
    return numbers.of(builder.emit(float, "math", *(each.operand for each in arguments), detail=name.literal))


@for_one_type
def _whole(builder: Operators, value: Value) -> Value:
    if value.type not in NUMBERS:
        return builder.call_library(int, _number(builder, value))
    if value.type is not FLOAT:
        return numbers.of(numbers.as_int(builder, value))
    if builder.checked:
        builder.check(builder.emit(bool, "lt", builder.emit(float, "math", value.operand, detail="fabs"), 2.0**63))
    return Value(INT, (builder.emit(int, "convert", value.operand),))


def finite(result: float) -> float:
    """Where Python raises, C gives an infinity or a NaN."""
    if not abs(result) < math.inf:
        raise HandBack
    return result


@primitive
def _are_numbers(builder: Operators, a: Value, b: Value) -> Value:
    return constant(a.type in NUMBERS and b.type in NUMBERS)


class _Number:
    """Only what `numbers.py` leaves comes here."""

    def __mod__(self: Any, other: Any) -> Any:
        return _divided(real(self), real(other))[1] if _are_numbers(self, other) else NotImplemented

    def __floordiv__(self: Any, other: Any) -> Any:
        return _divided(real(self), real(other))[0] if _are_numbers(self, other) else NotImplemented

    def __pow__(self: Any, other: Any) -> Any:
        if not _are_numbers(self, other):
            return NotImplemented
        if isinstance(self, int) and isinstance(other, int) and other >= 0:
            return _whole_power(int(self), int(other))
        return finite(machine("pow", real(self), real(other)))


@compiled_as(int)
class _Int(_Number):
    __new__ = _whole

    def bit_length(self: Any) -> int:
        length = 0
        while abs(self) >> length:
            length += 1
        return length

    def bit_count(self: Any) -> int:
        return sum(abs(self) >> place & 1 for place in range(63))


@compiled_as(float)
class _Float(_Number):
    __new__ = real

    def is_integer(self: Any) -> bool:
        return bool(abs(self) < math.inf and machine("floor", self) == self)


@compiled_as(bool)
class _Bool:
    __new__ = primitive(lambda builder, value: numbers.of(builder.truth(value)))


def _divided(a: float, b: float) -> tuple[float, float]:
    """The remainder has the divisor's sign, and the quotient is the nearest whole number that goes with it."""
    rest = finite(machine("fmod", a, b))
    quotient = (a - rest) / b
    if rest == 0:
        rest = machine("copysign", 0.0, b)
    elif (b < 0) != (rest < 0):
        rest, quotient = rest + b, quotient - 1.0
    if quotient == 0:
        return machine("copysign", 0.0, a / b), rest
    lower = machine("floor", quotient)
    return (lower + 1.0 if quotient - lower > 0.5 else lower), rest


def _whole_power(base: int, exponent: int) -> int:
    result = base if exponent & 1 else 1
    while exponent := exponent >> 1:
        base *= base
        result *= base if exponent & 1 else 1
    return result


@compiled_as(pow)
def _pow(base: Any, exponent: Any, /) -> Any:
    return base**exponent


@compiled_as(divmod)
@primitive
def _divmod(builder: Operators, a: Value, b: Value, /) -> Value:
    return record(tuple, [builder.binary("floordiv", a, b), builder.binary("mod", a, b)])


@compiled_as(abs)
@for_one_type
def _abs(builder: Operators, value: Value) -> Value:
    if value.type is FLOAT:
        return numbers.of(builder.emit(float, "math", value.operand, detail="fabs"))
    if value.type not in NUMBERS:
        return builder.special(value, "__abs__") or builder.call_library(abs, _number(builder, value))
    whole, negated = numbers.as_int(builder, value), builder.unary("neg", value)
    return numbers.of(builder.select(builder.emit(bool, "lt", whole, 0), negated.operand, whole))


def exact_product(a: float, b: float) -> tuple[float, float]:
    """The rounded product, and exactly what the rounding lost (Dekker's method)."""
    (a_high, a_low), (b_high, b_low), product = _halves(a), _halves(b), a * b
    return product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low


def _halves(value: float) -> tuple[float, float]:
    spread = value * 134217729.0
    high = spread - (spread - value)
    return high, value - high


def scaled(size: float, places: int) -> int:
    """The int nearest to exactly `size * 10**places`. A tie goes to the even one."""
    if not 0 <= places < len(TENS):
        raise HandBack
    product, lost = exact_product(size, TENS[places])
    whole = int(product)
    if product >= 2.0**52:  # it has no fraction, and all the rest is in what was lost
        whole, product, lost = whole + math.floor(lost), lost, 0.0
    beyond_half = (product - machine("floor", product) - 0.5) + lost
    return whole + (beyond_half > 0 or (beyond_half == 0 and whole % 2 == 1))


@compiled_as(round)
@by_type
def _round(number: Any, ndigits: Any = None) -> Any:
    if ndigits is None:
        return int(machine("rint", number)) if isinstance(number, float) else int(number)
    places = index_of(ndigits)
    if not isinstance(number, float):
        if places < 0:
            raise HandBack
        return int(number)
    whole = scaled(abs(number), places)
    if whole > 2**53:  # the places are finer than the float
        return number
    return machine("copysign", whole / TENS[places], number)


@compiled_as(hash)
@by_type
def _hash(value: Any) -> Any:
    if type(value) is not int:
        refuse("hashes something other than an int", "use me.id, or me.random()")
    if not 0 <= value < 2**31 - 1:
        raise HandBack
    return value
