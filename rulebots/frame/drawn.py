"""What rules have drawn with `me.draw`."""

from typing import Literal, NamedTuple

import numpy as np

from rulebots.frame.shapes import Array

Whose = Literal["nobody", "selected", "all"]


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
