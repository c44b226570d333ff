"""Operators that give exactly Python's result in compiled code, or hand back.

Numba turns a variable that holds now an int and now a float into a float. Below 2**53 nobody can tell, so every
result that large hands back, whatever its type.
"""

import math
import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import overload_attribute

from rulebots.compiler.native import INLINED, TEXT, Code, HandBack, as_code, compiled_as, inlined, present, primitive
from rulebots.compiler.structs import Sequence, Struct
from rulebots.core.vec import Vec

LARGE = 2**53
_NUMBERS = (types.Boolean, types.Integer, types.Float)


def _is_vec(kind: Any) -> bool:
    return getattr(kind, "instance_class", None) is Vec


def _is_pair(kind: Any) -> bool:
    return isinstance(kind, types.BaseTuple) and len(kind) == 2


def _any_optional(*kinds: Any) -> bool:
    return any(isinstance(kind, types.Optional) for kind in kinds)


@primitive
def number(context: Any, value: Any) -> Any:
    """An int or a float. Anything else does not compile."""
    kind = value.type if _any_optional(value) else value
    if not isinstance(kind, _NUMBERS):
        return None
    result = types.float64 if isinstance(kind, types.Float) else types.int64
    return result(value), lambda context, builder, _, arguments: context.cast(builder, arguments[0], value, result)


@inlined
def small(value: Any) -> Any:
    if LARGE <= abs(value) < math.inf:
        raise HandBack
    return value


@inlined
def finite(value: float) -> float:
    if not abs(value) < LARGE:
        raise HandBack
    return value


@inlined
def vec(x: Any, y: Any) -> Vec:
    return Vec(small(float(number(x))), small(float(number(y))))


@overload_attribute(types.BaseNamedTuple, "length", jit_options=INLINED, strict=False)  # type: ignore[untyped-decorator]
def _length(self: Any) -> Any:
    return vars(Vec)["length"].fget if _is_vec(self) else None


def truth(value: Any) -> bool:
    return bool(value)


@compiled_as(truth)
def _truth(value: Any) -> Any:
    if _any_optional(value):
        return lambda value: value is not None and truth(present(value))
    if isinstance(value, Sequence):
        return value.cls.__bool__
    if value is types.none:
        return lambda value: False
    if value == TEXT:
        return lambda value: as_code(value) != 0  # every world numbers "" first
    if isinstance(value, Struct) or _is_pair(value):
        return lambda value: True
    return lambda value: number(value) != 0


def equal(a: Any, b: Any) -> bool:
    return bool(a == b)


@compiled_as(equal)
def _equal(a: Any, b: Any) -> Any:
    if types.none in (a, b):
        return lambda a, b: a is None and b is None
    if _any_optional(a, b):
        return lambda a, b: (a is None and b is None) if a is None or b is None else equal(present(a), present(b))
    if a == b == TEXT:
        return lambda a, b: as_code(a) == as_code(b)
    if a == b and isinstance(a, Struct):
        return (lambda a, b: a.id == b.id) if hasattr(a.cls, "id") else None
    if _is_pair(a) and _is_pair(b):
        return lambda a, b: equal(a[0], b[0]) and equal(a[1], b[1])
    return lambda a, b: number(a) == number(b)


def _binary(name: str, on_numbers: Code, on_vectors: Code | None = None) -> Code:
    def stand_in(a: Any, b: Any) -> Any:
        return getattr(operator, name)(a, b)

    @compiled_as(stand_in)
    def choose(a: Any, b: Any) -> Any:
        if _any_optional(a, b):
            return lambda a, b: stand_in(present(a), present(b))
        if _is_vec(a) or _is_vec(b):
            return on_vectors and on_vectors(a, b)
        return on_numbers

    return stand_in


def _vec_method(name: str, reflected: str | None) -> Code:
    forward, backward = inlined(vars(Vec)[name]), reflected and inlined(vars(Vec)[reflected])

    def choose(a: Any, b: Any) -> Any:
        if _is_vec(a):
            return lambda a, b: vec(*forward(a, b))
        return backward and (lambda a, b: vec(*backward(b, a)))

    return choose


def _product(a: Any, b: Any) -> Any:
    small(float(number(a)) * number(b))  # first, since ints would wrap
    return number(a) * number(b)


add = _binary("add", lambda a, b: small(number(a) + number(b)), _vec_method("__add__", "__radd__"))
subtract = _binary("sub", lambda a, b: small(number(a) - number(b)), _vec_method("__sub__", "__rsub__"))
multiply = _binary("mul", _product, _vec_method("__mul__", "__rmul__"))
divide = _binary("truediv", lambda a, b: number(a) / number(b), _vec_method("__truediv__", None))
floor_divide = _binary("floordiv", lambda a, b: finite(number(a)) // finite(number(b)))
modulo = _binary("mod", lambda a, b: finite(number(a)) % finite(number(b)))


def negate(value: Any) -> Any:
    return -value


@compiled_as(negate)
def _negate(value: Any) -> Any:
    return vars(Vec)["__neg__"] if _is_vec(value) else lambda value: -number(value)


def ordered(value: Any) -> Any:
    """Something that `<` may be used on."""
    return value


@compiled_as(ordered)
def _ordered(value: Any) -> Any:
    if _is_pair(value):  # Numba and Python order a NaN inside a tuple differently
        return lambda value: (finite(number(value[0])), finite(number(value[1])))
    return lambda value: number(value)


@primitive
def libm_pow(context: Any, base: Any, exponent: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        double = ir.DoubleType()
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(double, [double, double]), "pow")
        function.attributes.add("nobuiltin")  # or LLVM makes x**2 into x*x, which differs in the last bit
        return builder.call(function, arguments)

    return types.float64(types.float64, types.float64), write


def power(base: Any, exponent: Any) -> Any:
    return base**exponent


@compiled_as(power)
def _power(base: Any, exponent: Any) -> Any:
    def whole(base: int, exponent: int) -> int:
        if not 0 <= exponent < 64:
            raise HandBack
        result = 1
        for _ in range(exponent):
            result = multiply(result, base)
        return result

    if _any_optional(base, exponent):
        return lambda base, exponent: power(present(base), present(exponent))
    if isinstance(base, types.Integer) and isinstance(exponent, types.Integer):
        return whole
    return lambda base, exponent: finite(libm_pow(finite(number(base)), finite(number(exponent))))
