"""The module `math`. Compiled code calls the same C library as Python does."""

import math
from typing import Any

from rulebots.compiler import numbers
from rulebots.compiler.library.arithmetic import exact_product, finite, machine, real
from rulebots.compiler.library.primitives import by_type, for_one_type, index_of
from rulebots.compiler.operators import Operators
from rulebots.compiler.twins import HandBack, compiled_as
from rulebots.compiler.types import FLOAT, Value


def _from_c(name: str) -> Any:
    def twin(x: Any, /) -> float:
        return finite(machine(name, real(x)))

    return twin


def _rounding(name: str) -> Any:
    @for_one_type
    def twin(builder: Operators, x: Value) -> Value:
        rounded = numbers.of(builder.emit(float, "math", x.operand, detail=name)) if x.type is FLOAT else x
        return builder.call_library(int, rounded)

    return twin


for _name in ("exp", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"):
    compiled_as(getattr(math, _name))(_from_c(_name))
for _name in ("floor", "ceil", "trunc"):
    compiled_as(getattr(math, _name))(_rounding(_name))


@compiled_as(math.sqrt)
def _sqrt(x: Any, /) -> Any:
    if real(x) < 0:
        raise HandBack
    return machine("sqrt", real(x))


@compiled_as(math.log)
def _log(x: Any, base: Any = ..., /) -> float:
    natural = finite(machine("log", real(x)))
    return natural if base is ... else natural / finite(machine("log", real(base)))


@compiled_as(math.pow)
def _pow(x: Any, y: Any, /) -> float:
    return finite(machine("pow", real(x), real(y)))


@compiled_as(math.fmod)
def _fmod(x: Any, y: Any, /) -> float:
    return finite(machine("fmod", real(x), real(y)))


@compiled_as(math.atan2)
def _atan2(y: Any, x: Any, /) -> Any:
    if real(y) == 0:  # C libraries differ here, so Python decides for itself
        return machine("copysign", 0.0 if machine("copysign", 1.0, finite(real(x))) > 0 else math.pi, real(y))
    return machine("atan2", finite(real(y)), finite(real(x)))


@compiled_as(math.copysign)
def _copysign(size: Any, sign: Any, /) -> Any:
    if math.isnan(sign):  # which sign a NaN has is up to the optimiser
        raise HandBack
    return machine("copysign", real(size), real(sign))


@compiled_as(math.fabs)
def _fabs(x: Any, /) -> Any:
    return abs(real(x))


@compiled_as(math.radians)
def _radians(x: Any, /) -> Any:
    return real(x) * (math.pi / 180.0)


@compiled_as(math.degrees)
def _degrees(x: Any, /) -> Any:
    return real(x) * (180.0 / math.pi)


@compiled_as(math.isnan)
def _isnan(x: Any, /) -> Any:
    return real(x) != real(x)


@compiled_as(math.isinf)
def _isinf(x: Any, /) -> Any:
    return abs(real(x)) == math.inf


@compiled_as(math.isfinite)
def _isfinite(x: Any, /) -> Any:
    return abs(real(x)) < math.inf


@compiled_as(math.isclose)
def _isclose(a: Any, b: Any, *, rel_tol: Any = 1e-9, abs_tol: Any = 0.0) -> Any:
    x, y = finite(real(a)), finite(real(b))
    if not (rel_tol >= 0 and abs_tol >= 0):
        raise HandBack
    gap = abs(y - x)
    return x == y or gap <= abs(real(rel_tol) * y) or gap <= abs(real(rel_tol) * x) or gap <= real(abs_tol)


@compiled_as(math.gcd)
@by_type
def _gcd(first: Any, second: Any, /) -> Any:
    a, b = abs(index_of(first)), abs(index_of(second))
    while b:
        a, b = b, a % b
    return a


@compiled_as(math.hypot)
def _hypot(x: Any, y: Any, /) -> float:
    """Python's is correctly rounded in all but the closest cases, and C's is not. Those cases hand back."""
    a, b = abs(finite(real(x))), abs(finite(real(y)))
    a, b = max(a, b), min(a, b)
    if b == 0.0:
        return a
    if b < 1e-100 or a > 1e100:
        raise HandBack
    (aa, lost_a), (bb, lost_b) = exact_product(a, a), exact_product(b, b)
    total = aa + bb
    root = math.sqrt(total)
    rr, lost_r = exact_product(root, root)
    fix = ((total - rr) + ((aa - total + bb) + lost_a + lost_b - lost_r)) / (2.0 * root)
    if root + fix * 1.000001 != root + fix * 0.999999:
        raise HandBack
    return root + fix


@compiled_as(math.dist)
def _dist(a: Any, b: Any, /) -> float:
    (ax, ay), (bx, by) = a, b
    return math.hypot(real(ax) - real(bx), real(ay) - real(by))
