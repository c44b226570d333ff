"""Lines, discs and rings, any number in one draw call."""

from collections.abc import Sequence

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription

from rulebots.frame import Line
from rulebots.frame.camera import Camera
from rulebots.view.drawing.programs import aimed, load_program, unit_square, upload


class LinePen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._program = load_program(ctx, "line")
        self._buffer = ctx.buffer(reserve=52, usage="stream")
        names = ["in_ends", "in_colour", "in_style", "in_blur"]
        rows = BufferDescription(self._buffer, "4f 4f 4f 1f", names, instanced=True)
        self._quads = ctx.geometry([unit_square(ctx), rows], mode=ctx.TRIANGLE_STRIP)

    def draw(self, lines: Sequence[Line], camera: Camera) -> None:
        if len(rows := np.concatenate([line.rows for line in lines])):
            upload(self._buffer, rows)
            with aimed(self._program, camera):
                self._quads.render(self._program, vertices=4, instances=len(rows))
