"""Random numbers as a pure function of their circumstances, so that no order of events can change them."""

from typing import Any

SPAWN, FLEE, JOSTLE, CLAIM = -1, -2, -3, -4
"""The engine's own purposes. A rule's draws count up from 0."""
_WORD = 2**64 - 1


def _stir(state: Any, more: Any) -> Any:
    """The finaliser of SplitMix64. The masks make Python's ints, NumPy's and the machine's signed ones agree."""
    state = (((state + 0x9E37_79B9_7F4A_7C15) & _WORD) + (more & _WORD)) & _WORD
    state = (state ^ (state >> 30 & 2**34 - 1)) * 0xBF58_476D_1CE4_E5B9 & _WORD
    state = (state ^ (state >> 27 & 2**37 - 1)) * 0x94D0_49BB_1331_11EB & _WORD
    return state ^ (state >> 31 & 2**33 - 1)


def stirred(seed: int, id: Any, tick: int, draw: int) -> Any:
    return _stir(_stir(_stir(_stir(seed, 0), tick), draw), id)


def chance(seed: int, id: Any, tick: int, draw: int) -> Any:
    """A number from 0 up to 1. In Python, `id` may also be an array of uint64."""
    return (stirred(seed, id, tick, draw) >> 11 & 2**53 - 1) * 2.0**-53
