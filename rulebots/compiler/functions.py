"""The builtin and `math` functions that compile, each exact or handing back."""

import math
import sys
from typing import Any

from rulebots.compiler.exact import add, equal, finite, libm_pow, number, ordered, vec
from rulebots.compiler.native import Code, HandBack, inlined, present
from rulebots.core.vec import Vec


@inlined
def lesser(a: Any, b: Any) -> Any:
    return present(b) if ordered(b) < ordered(a) else present(a)


@inlined
def greater(a: Any, b: Any) -> Any:
    return present(b) if ordered(b) > ordered(a) else present(a)


@inlined
def contains(wanted: Any, items: Any) -> bool:
    if not equal(wanted, wanted):  # Python finds a NaN by identity
        raise HandBack
    for item in items:  # noqa: SIM110 - a generator does not compile
        if equal(wanted, item):
            return True
    return False


@inlined
def brief(steps: range) -> range:
    if len(steps) > 1_000_000:  # compiled code cannot hear Ctrl-C
        raise HandBack
    return steps


@inlined
def atan2(y: Any, x: Any) -> float:
    if number(y) == 0 and number(x) <= 0:  # the sign of zero decides, and an int that became a float may have one
        raise HandBack
    return math.atan2(float(number(y)), float(number(x)))


@inlined
def copysign(size: Any, sign: Any) -> float:
    if not abs(number(sign)) > 0:
        raise HandBack
    return math.copysign(float(number(size)), float(number(sign)))


@inlined
def _square(value: float) -> tuple[float, float]:
    """The rounded square, and exactly what the rounding lost (Dekker's product)."""
    scaled = value * 134217729.0
    high = scaled - (scaled - value)
    low = value - high
    square = value * value
    return square, high * high - square + 2.0 * high * low + low * low


@inlined
def hypot(x: Any, y: Any) -> float:
    """Python's is correctly rounded in all but the closest cases, and C's is not. Those cases hand back."""
    a, b = abs(float(finite(number(x)))), abs(float(finite(number(y))))
    a, b = max(a, b), min(a, b)
    if b == 0.0:
        return a
    if b < 1e-100:
        raise HandBack
    (aa, lost_a), (bb, lost_b) = _square(a), _square(b)
    total = aa + bb
    root = math.sqrt(total)
    rr, lost_r = _square(root)
    fix = ((total - rr) + ((aa - total + bb) + lost_a + lost_b - lost_r)) / (2.0 * root)
    if root + fix * 1.000001 != root + fix * 0.999999:
        raise HandBack
    return root + fix


@inlined
def dist(a: Any, b: Any) -> float:
    (ax, ay), (bx, by) = a, b
    return hypot(float(number(ax)) - number(bx), float(number(ay)) - number(by))


_COMPENSATED = sys.version_info >= (3, 12)


@inlined
def add_term(total: Any, lost: Any, term: Any, maybe_int: bool) -> tuple[Any, Any]:
    """One step of `sum`, which since Python 3.12 keeps what rounding loses, for floats but not for ints."""
    term = finite(number(term))
    result = add(total, term)
    if not _COMPENSATED:
        return result, lost
    error = (total - result) + term if abs(total) >= abs(term) else (term - result) + total
    if maybe_int and error != 0 and (term == math.floor(term) or total == math.floor(total)):
        raise HandBack
    return result, lost + error


def _real(function: Code) -> Code:
    # Where Python raises, C gives an infinity or a NaN.
    return inlined(lambda x: finite(function(float(number(x)))))


def _whole(function: Code) -> Code:
    return inlined(lambda x: function(float(finite(number(x)))))


def _plain(function: Code) -> Code:
    return inlined(lambda x: function(float(number(x))))


_REAL = (math.sqrt, math.exp, math.log, math.log2, math.log10, math.radians, math.degrees, math.tanh)
_ANGLES = (math.sin, math.cos, math.tan, math.asin, math.acos, math.atan)

FUNCTIONS: dict[Any, tuple[Code, int]] = {
    **{function: (_real(function), 1) for function in _REAL + _ANGLES},
    **{function: (_whole(function), 1) for function in (int, round, math.floor, math.ceil, math.trunc)},
    **{function: (_plain(function), 1) for function in (float, math.fabs, math.isnan, math.isinf, math.isfinite)},
    abs: (inlined(lambda x: abs(number(x))), 1),
    math.atan2: (atan2, 2),
    math.copysign: (copysign, 2),
    math.dist: (dist, 2),
    math.hypot: (hypot, 2),
    math.pow: (inlined(lambda x, y: finite(libm_pow(finite(number(x)), finite(number(y))))), 2),
    Vec: (vec, 2),
}
"""What stands for each function, and how many arguments it takes."""

globals().update({f"exact_{function.__name__}": exact for function, (exact, _) in FUNCTIONS.items()})
