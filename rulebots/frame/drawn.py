"""What rules have drawn with `me.draw`."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from rulebots.combat.drawing import CIRCLE, LINE, TEXT
from rulebots.frame.camera import Camera
from rulebots.frame.lettering import half_width_of, legible
from rulebots.frame.palette import NIGHT
from rulebots.frame.shapes import Array, Circle, Line, Shape, Text

Whose = Literal["nobody", "selected", "all"]
_MOST_TEXTS = 300  # more could not be read


class Drawn(NamedTuple):
    """A row for each line, circle or text, in order of id."""

    id: Array
    """Of the fighter whose rule drew it."""
    sort: Array
    """0 for a line, 1 for a circle and 2 for a text."""
    x: Array
    y: Array
    end_x: Array
    end_y: Array
    radius: Array
    colour: Array
    """Red, green and blue."""
    words: tuple[str, ...]


NOTHING_DRAWN = Drawn(*np.zeros((2, 0), np.int64), *np.zeros((5, 0)), np.zeros((0, 3), np.uint8), ())  # type: ignore[call-arg]


def shapes_of(drawn: Drawn, camera: Camera) -> Iterator[Shape]:
    """Strokes are as thick at any zoom, and all has a dark edge so that it shows on any ground."""
    at, ends = np.column_stack([drawn.x, drawn.y]), np.column_stack([drawn.end_x, drawn.end_y])
    lines, circles, pixel = drawn.sort == LINE, drawn.sort == CIRCLE, 1 / camera.scale
    for half, opacity, colour in (
        (1.8 * pixel, 0.45, np.broadcast_to(NIGHT, drawn.colour.shape)),
        (0.9 * pixel, 1, drawn.colour),
    ):
        if lines.any():
            yield Line(at[lines], ends[lines], half, colour[lines], opacity)
        if circles.any():
            yield Circle(at[circles], drawn.radius[circles] + half, colour[circles], opacity, rim=2 * half)
    x, y, half_width, half_height = camera.extent
    in_view = (abs(drawn.x - x) < half_width) & (abs(drawn.y - y) < half_height)
    rows = np.flatnonzero((drawn.sort == TEXT) & in_view)[:_MOST_TEXTS]
    texts = [it for it, *_ in legible((Text(drawn.words[row], at[row], drawn.colour[row]) for row in rows), camera)]
    if texts:
        middles, arms = np.array([it.at for it in texts]), [(max(half_width_of(it) - 3, 0) * pixel, 0) for it in texts]
        yield Line(middles - arms, middles + arms, 9 * pixel, NIGHT, 0.75)
        yield from texts
