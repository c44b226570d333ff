"""Random numbers as a pure function of their circumstances, so that no order of events can change them."""

from typing import Any

import numpy as np

from rulebots.compiler.native import compiled_as, inlined

SPAWN, FLEE, JOSTLE, CLAIM = -1, -2, -3, -4
"""The engine's own purposes. A rule's draws count up from 0."""


def _wrap(number: Any) -> Any:
    return number & 0xFFFF_FFFF_FFFF_FFFF


compiled_as(_wrap)(lambda number: lambda number: np.uint64(number))


@inlined
def _stir(state: Any, more: Any) -> Any:
    """The finaliser of SplitMix64."""
    state = _wrap(_wrap(state) + _wrap(more) + _wrap(0x9E37_79B9_7F4A_7C15))
    state = _wrap((state ^ (state >> _wrap(30))) * _wrap(0xBF58_476D_1CE4_E5B9))
    state = _wrap((state ^ (state >> _wrap(27))) * _wrap(0x94D0_49BB_1331_11EB))
    return state ^ (state >> _wrap(31))


@inlined
def chance(seed: int, id: Any, tick: int, draw: int) -> Any:
    """A number from 0 up to 1. In Python, `id` may also be an array of uint64."""
    bits = _stir(_stir(_stir(_stir(seed, 0), tick), draw), id)
    return (bits >> _wrap(11)) * 2.0**-53
