"""Lines, discs and rings in the arena, any number in one draw call."""

from collections.abc import Sequence

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription
from numpy.typing import ArrayLike

from rulebots.engine.columns import Array
from rulebots.frame.camera import Camera
from rulebots.view.layer import aimed, load_program, unit_square


def strokes(
    start: ArrayLike,
    end: ArrayLike,
    radius: ArrayLike,
    colour: ArrayLike,
    opacity: ArrayLike = 1.0,
    *,
    rim: ArrayLike = 0.0,
    dash: float = 0.0,
    fade: float = 0.0,
    blur: float = 0.0,
) -> Array:
    """All within `radius` of a line, or with `rim` only that much of its edge. Each value is one, or one a stroke.

    `dash` is the length of a dash with its gap, and `fade` how much fainter the start is than the end. `blur` is the
    share of the radius over which it fades out.
    """
    rows = np.empty((len(np.atleast_2d(start)), 13), np.float32)
    rows[:, 0:2], rows[:, 2:4], rows[:, 4:7], rows[:, 7] = start, end, np.divide(colour, 255), opacity
    rows[:, 8], rows[:, 9], rows[:, 10], rows[:, 11:] = radius, rim, dash, (fade, blur)
    return rows


class Pen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._program = load_program(ctx, "stroke")
        self._buffer = ctx.buffer(reserve=52, usage="stream")
        rows = BufferDescription(
            self._buffer, "4f 4f 4f 1f", ["in_ends", "in_colour", "in_style", "in_blur"], instanced=True
        )
        self._quads = ctx.geometry([unit_square(ctx), rows], mode=ctx.TRIANGLE_STRIP)

    def draw(self, camera: Camera, batches: Sequence[Array]) -> None:
        if batches and len(rows := np.concatenate(batches)):
            self._buffer.orphan(rows.nbytes)
            self._buffer.write(rows.data)
            with aimed(self._program, camera):
                self._quads.render(self._program, vertices=4, instances=len(rows))
