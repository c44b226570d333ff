"""Filled polygons."""

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription
from pyglet.extlibs.earcut import earcut

from rulebots.frame import Polygon
from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Array
from rulebots.view.drawing.programs import aimed, load_program, upload


def _triangles(corners: Array) -> Array:
    """Three points for each. Cutting ears is slow, so a fan is used where the first corner sees all the others."""
    x, y = (corners[1:] - corners[0]).T
    turns = x[:-1] * y[1:] - y[:-1] * x[1:]
    if turns.min() < 0 < turns.max():
        return corners[earcut(corners.ravel().tolist())]  # type: ignore[no-untyped-call]
    others = np.arange(1, len(corners) - 1)
    return corners[np.column_stack([0 * others, others, others + 1]).ravel()]


class PolygonPen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._program = load_program(ctx, "polygon")
        self._buffer = ctx.buffer(reserve=8, usage="stream")
        self._mesh = ctx.geometry([BufferDescription(self._buffer, "2f", ["in_vert"])], mode=ctx.TRIANGLES)

    def draw(self, polygon: Polygon, camera: Camera) -> None:
        if len(polygon.corners) >= 3 and len(points := _triangles(polygon.corners)):
            upload(self._buffer, points)
            self._program["colour"] = [polygon.opacity * part / 255 for part in (*polygon.colour, 255)]
            with aimed(self._program, camera):
                self._mesh.render(self._program, vertices=len(points))
