"""The module `random` in compiled rules: Python's generator, seeded as `shared_random` seeds it, draw for draw."""

import math
import random
from typing import Any

from rulebots.compiler import numbers
from rulebots.compiler.library.primitives import index_of, is_used, new_words, set_word, word
from rulebots.compiler.operators import Operators
from rulebots.compiler.twins import HandBack, compiled_as, primitive
from rulebots.compiler.types import Value
from rulebots.engine.shared_random import seed_for
from rulebots.engine.state.plumbing import from_bits, to_bits
from rulebots.engine.table import Table

_SIZE, _LEAP, _HALF = 624, 397, 2**32 - 1
_NEXT, _HAS_SPARE, _SPARE = _SIZE, _SIZE + 1, _SIZE + 2


@primitive
def _get(builder: Operators, name: Value) -> Value:
    builder.note_use("random")
    return numbers.of(builder.emit(int, "get", detail=name.literal))


@primitive
def _set(builder: Operators, name: Value, number: Value) -> None:
    builder.do("set", number.operand, detail=name.literal)


def reseed(table: Table, slot: int, number: int, hook: int) -> None:
    """Before each of a rule's methods. The generator is only set up if something is drawn."""
    if is_used("random"):
        _set("seed", seed_for(table, slot, number, hook))
        _set("twister", 0)


def _seeded(seed: int) -> Any:
    """The Mersenne Twister's state for a key of two words."""
    if not seed:  # in a kernel
        raise HandBack
    state, last = new_words(_SIZE + 3), 19650218
    for place in range(_SIZE):
        set_word(state, place, last)
        last = (1812433253 * (last ^ last >> 30) + place + 1) & _HALF
    place, last = 1, word(state, 0)
    for turn in range(2 * _SIZE - 1):
        mixed = word(state, place) ^ (last ^ last >> 30) * (1664525 if turn < _SIZE else 1566083941)
        last = (mixed + (seed >> 32 * (turn & 1) & _HALF) + (turn & 1) if turn < _SIZE else mixed - place) & _HALF
        set_word(state, place, last)
        place = place + 1 if place + 1 < _SIZE else 1
    set_word(state, 0, 2**31)
    set_word(state, _NEXT, 0)
    set_word(state, _HAS_SPARE, 0)
    return state


def _state() -> Any:
    if not _get("twister"):
        _set("twister", _seeded(_get("seed")))
    return _get("twister")


def _draw() -> int:
    """32 bits. Twisting each word just before it is used comes to the same as twisting them all at once."""
    state = _state()
    place = word(state, _NEXT)
    after = (place + 1) % _SIZE
    pair = word(state, place) & 2**31 | word(state, after) & 2**31 - 1
    bits: int = word(state, (place + _LEAP) % _SIZE) ^ pair >> 1 ^ (0x9908B0DF if pair & 1 else 0)
    set_word(state, place, bits)
    set_word(state, _NEXT, after)
    bits ^= bits >> 11
    bits ^= bits << 7 & 0x9D2C5680
    bits ^= bits << 15 & 0xEFC60000
    return bits ^ bits >> 18


@compiled_as(random.random)
def _random() -> float:
    high = _draw() >> 5
    return (high * 2**26 + (_draw() >> 6)) * 2.0**-53


@compiled_as(random.getrandbits)
def _bits(k: Any, /) -> int:
    count: int = index_of(k)
    if not 0 <= count <= 62:
        raise HandBack
    if count <= 32:
        return _draw() >> 32 - count if count else 0
    low = _draw()
    return low | _draw() >> 64 - count << 32


def _normal() -> float:
    """They come in pairs, and Python keeps the second for the next call."""
    state = _state()
    set_word(state, _HAS_SPARE, not word(state, _HAS_SPARE))
    if not word(state, _HAS_SPARE):
        return from_bits(word(state, _SPARE))
    angle = _random() * math.tau
    length = math.sqrt(-2.0 * math.log(1.0 - _random()))
    set_word(state, _SPARE, to_bits(math.sin(angle) * length))
    return math.cos(angle) * length


@compiled_as(random.gauss)
def _gauss(mu: Any = 0.0, sigma: Any = 1.0) -> Any:
    return mu + _normal() * sigma
