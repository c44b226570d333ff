"""Values as text: `str`, `repr`, `format` and f-strings."""

import functools
import math
import re
from enum import Enum
from typing import Any

from rulebots.compiler.library.arithmetic import TENS, real, scaled
from rulebots.compiler.library.enums import of_each
from rulebots.compiler.library.primitives import for_one_type, set_word
from rulebots.compiler.library.strings import Str, blank, text_at
from rulebots.compiler.operators import Operators
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.twins import HandBack, Unwritten, compiled_as, primitive
from rulebots.compiler.types import BOOL, FLOAT, INT, NONE, NUMBERS, Box, Record, Value, constant, record

_SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>^]))?(?P<sign>\+)?(?P<zero>0)?(?P<width>[0-9]{1,3})?(?P<comma>,)?"
    r"(?:\.(?P<places>[0-9]{1,2}))?(?P<sort>[dfs%])?"
)


def _digits(number: int, places: int = 0, commas: bool = False) -> Any:
    """Of a number that is not negative, with a point before the last so many."""
    count, rest = 1, number
    while rest := rest // 10:
        count += 1
    whole = max(count - places, 1)
    length = whole + (whole - 1) // 3 * commas + places + (places > 0)
    address, last_whole = blank(length), length - places - (places > 0)
    for place in range(length, 0, -1):
        if place == last_whole + 1 or (commas and place < last_whole and (last_whole - place) % 4 == 3):
            set_word(address, place, 46 if place > last_whole else 44)
        else:
            set_word(address, place, 48 + number % 10)
            number //= 10
    return text_at(address)


def _shortest(size: float) -> Any:
    """The fewest digits that lead back to this float. From 2**53 up, digits are closer together than floats."""
    if not math.isfinite(size):
        return "inf" if size > 0 else "nan"
    if size and not 1e-4 <= size < 1e15:
        raise HandBack
    places = 1
    while (digits := scaled(size, places)) < 2**53 and digits / TENS[places] != size:
        places += 1
    return _digits(digits, places)


def _fixed(size: float, places: int, commas: bool) -> Any:
    return _digits(scaled(size, places), places, commas) if math.isfinite(size) else _shortest(size)


def _signed(number: Any, digits: Any, plus: bool = False, width: int = 0) -> Any:
    """Zeros after the sign make it up to `width`."""
    is_negative = number == number and math.copysign(1.0, number) < 0
    sign = "-" if is_negative else "+" if plus else ""
    return sign + "0" * (width - len(sign) - len(digits)) + digits


def _padded(text: Any, width: int, fill: Any, share_before: int) -> Any:
    """`share_before` is in halves."""
    spare = max(width - len(text), 0)
    return fill * (spare * share_before // 2) + text + fill * (spare - spare * share_before // 2)


def _quoted(text: Any) -> Any:
    if not all(32 <= ord(letter) < 127 and letter not in "'\\" for letter in text):
        raise HandBack
    return "'" + text + "'"


def _listed(items: Any) -> Any:
    return "[" + ", ".join([repr(item) for item in items]) + "]"


def _as_text(builder: Operators, value: Value, convert: Any) -> Value:
    """What `str` or `repr` gives."""
    of, call = value.type, builder.call_library
    if of is NONE:
        return constant("None")
    if of is BOOL:
        return builder.either(value.operand, lambda: constant("True"), lambda: constant("False"))
    if of in NUMBERS:
        return call(_signed, value, call(_digits if of is INT else _shortest, call(abs, value)))
    if of.python is str:
        return value if convert is str else call(_quoted, value)
    if own := builder.special(value, f"__{convert.__name__}__"):
        return own
    if issubclass(of.python, Enum):
        return of_each(builder, value, convert)
    if convert is str:
        return _as_text(builder, value, repr)
    if of.python is list:
        return call(_listed, value)
    if not (isinstance(of, Record) and issubclass(of.python, tuple)):
        raise Refusal(f"writes a {of} as text", "write out its parts")
    labels = [f"{name}=" for name in of.names] or [""] * len(of.parts)
    pieces = [constant(f"{of.python.__name__ if of.names else ''}(")]
    for index, (label, part) in enumerate(zip(labels, value.parts, strict=True)):
        pieces += [constant(", " * (index > 0) + label), call(repr, part)]
    return joined(builder, [*pieces, constant(",)" if labels == [""] else ")")])


Str.__new__ = for_one_type(lambda builder, value: _as_text(builder, value, str))  # type: ignore[method-assign]
compiled_as(repr)(for_one_type(lambda builder, value: _as_text(builder, value, repr)))


@compiled_as(format)
@for_one_type
def _format(builder: Operators, value: Value, spec: Value | None = None, /) -> Value:
    of, call, written = value.type, builder.call_library, spec.literal if spec else ""
    if isinstance(of, Record | Box) and (own := builder.special(value, "__format__", spec or constant(""))):
        return own
    if written == "":
        return call(str, value)
    parts = _SPEC.fullmatch(written) if isinstance(written, str) else None
    if parts is None or (parts["zero"] and (parts["align"] or parts["comma"])):
        raise Refusal("has a format that does not compile", "use one such as :>5, :03d, :+.2f, :, or :.0%")
    width, sort, commas = constant(int(parts["width"] or 0)), parts["sort"], constant(bool(parts["comma"]))
    if of in NUMBERS and sort in ("f", "%"):
        value = builder.binary("mul", call(real, value), constant(100.0 if sort == "%" else 1.0))
        text = call(_fixed, call(abs, value), constant(int(parts["places"] or 6)), commas)
        text = joined(builder, [text, constant("%" * (sort == "%"))])
    elif of in (INT, BOOL) and sort in ("d", None) and not parts["places"]:
        text = call(_digits, call(abs, value), constant(0), commas)
    elif of is FLOAT and not (sort or parts["places"] or parts["comma"]):
        text = call(_shortest, call(abs, value))
    elif of.python is str and sort in ("s", None) and not any(parts.group("sign", "zero", "comma", "places")):
        text = value
    else:
        raise builder.unfit("has a format that does not compile for a {}", value, rewrite="end it with d or f")
    if of in NUMBERS:
        text = call(_signed, value, text, constant(bool(parts["sign"])), width if parts["zero"] else constant(0))
    share = "<^>".index(parts["align"] or (">" if of in NUMBERS else "<"))
    return call(_padded, text, width, constant(parts["fill"] or " "), constant(share)) if width.literal else text


def formatted(builder: Operators, value: Value, conversion: int, spec: Value) -> Value:
    """One field of an f-string."""
    if conversion != -1:
        value = builder.call_library({"s": str, "r": repr, "a": ascii}[chr(conversion)], value)
    return builder.call_library(format, value, spec)


def joined(builder: Operators, parts: list[Value]) -> Value:
    parts = [part for part in parts if part.literal != ""] or [constant("")]
    return functools.reduce(lambda a, b: builder.binary("add", a, b), parts)


def unwritten(builder: Operators, fields: list[tuple[Value, int, Value]]) -> Value:
    """Only numbers and strings wait, since writing them can neither fail nor change anything."""
    parts, forms = [], []
    for value, conversion, spec in fields:
        can_wait = (value.type in NUMBERS or value.type.python is str) and isinstance(spec.literal, str)
        parts.append(value if can_wait else formatted(builder, value, conversion, spec))
        forms.append((conversion, spec.literal) if can_wait else (-1, ""))
    return record(Unwritten, parts, detail=tuple(forms))


@compiled_as(Unwritten)
class _Unwritten:
    @primitive
    def __str__(builder: Any, text: Value) -> Value:
        assert isinstance(text.type, Record) and isinstance(text.type.detail, tuple)
        fields = zip(text.parts, text.type.detail, strict=True)
        return joined(builder, [formatted(builder, part, how, constant(spec)) for part, (how, spec) in fields])
