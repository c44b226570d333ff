"""Named places, each a flag with its name on the ground below."""

from collections.abc import Iterator, Mapping

import numpy as np

from rulebots.core.vec import Vec
from rulebots.frame.palette import INK, NIGHT, NOTICE, SIGHT
from rulebots.frame.shapes import Circle, Line, Shape, Text


def flags(places: Mapping[str, Vec], pixel: float) -> Iterator[Shape]:
    feet, size = np.array([*places.values()]), max(0.9, 13 * pixel)
    top = feet + np.array([0, 1.3 * size])
    yield Circle(feet, 0.6 * size, NOTICE, 0.14)
    yield Circle(feet, 0.6 * size, NOTICE, 0.6, rim=0.06 * size)
    yield Line(feet, feet + np.array([0.7, -0.25]) * size, 0.05 * size, NIGHT, 0.4)
    for down in (0.08, 0.18, 0.28, 0.38, 0.48):
        yield Line(top + np.array([0.08, -down]) * size, top + np.array([0.7, -0.28]) * size, 0.07 * size, NOTICE)
    yield Line(feet, top, 0.045 * size, INK)
    for name, (x, y) in places.items():
        yield Text(name[:40], (x, y - 0.6 * size - 8 * pixel), SIGHT, 9)
