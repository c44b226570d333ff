"""Numbers that seldom change from tick to tick, stored as their changes. `client/replay/changes.js` reads them."""

import numpy as np

from rulebots.frame.shapes import Array
from rulebots.web.packing import Plain

ENDLESS = 2**50
"""A whole number that stands for infinity."""
_ESCAPE = 255


def quantised(values: Array, scale: float) -> Array:
    """In whole steps, of which `scale` make a unit."""
    if values.dtype.kind != "f":
        return values.astype(np.int64).clip(-ENDLESS, ENDLESS)
    steps: Array = np.fmin(np.fmax(np.rint(values * scale), -ENDLESS), ENDLESS).astype(np.int64)
    return steps


def changes(rows: Array, ticks: Array | None = None, scale: float = 1) -> Plain:
    """Of a grid of whole numbers, whose rows begin at `ticks`, or else one at each.

    A change is a gap, in cells since the last one, and a step from the cell above. In the first row the step is from
    the cell before.
    """
    width = rows.shape[1]
    steps = np.empty_like(rows)
    steps[0], steps[0, 1:] = rows[0], rows[0, 1:] - rows[0, :-1]
    np.subtract(rows[1:], rows[:-1], out=steps[1:])
    cells = np.flatnonzero(steps != 0)
    moved = steps.ravel()[cells].astype(np.int64)
    if ticks is not None and ticks[-1] >= len(ticks):
        cells += ((ticks - np.arange(len(ticks))) * width)[cells // max(width, 1)]
    cells[1:] -= cells[:-1].copy()
    return {"scale": scale, "gaps": _as_bytes(cells), "steps": _as_bytes((moved << 1) ^ (moved >> 63))}


def _as_bytes(numbers: Array) -> tuple[Array, Array]:
    """A byte for each, and then those that a byte cannot hold."""
    large = numbers[numbers >= _ESCAPE]
    highest = large.max(initial=0)
    sort = np.uint16 if highest < 2**16 else np.uint32 if highest < 2**32 else np.float64
    return np.minimum(numbers, _ESCAPE).astype(np.uint8), large.astype(sort)
