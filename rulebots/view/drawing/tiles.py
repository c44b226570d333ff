"""A square of tiles, at a cost that does not grow with how much stands on it."""

import math
from functools import cache

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Program, Texture2D

from rulebots.frame import Tiles
from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Array
from rulebots.view.drawing.offscreen import Offscreen
from rulebots.view.drawing.programs import load_program, upload

_FAR_BELOW = 7.0  # pixels a tile, at which what overhangs is too small to matter
_PATCH = 4  # tiles across the squares that are painted again when something in them changes
_MOST_PATCHES = 1500
_TRIANGLES = np.array([(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)])


class TilePen:
    """What the sheets of one window share."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self.ctx, self._program = ctx, cache(self._load)
        self._corners = ctx.buffer(reserve=48, usage="stream")
        self._squares = ctx.geometry([BufferDescription(self._corners, "2f", ["in_vert"])], mode=ctx.TRIANGLES)

    def paint(self, tiles: Tiles, atlas: Texture2D, camera: Camera, tinted: bool, squares: Array, span: int) -> None:
        """`squares` are the bottom left tiles of those to paint. What was there is replaced."""
        side, scale = len(tiles.cells), camera.scale * self.ctx.active_framebuffer.width / camera.width
        upload(self._corners, (squares[:, None] + _TRIANGLES * span).clip(max=side + 1).astype(np.float32))
        coarsest = math.log2(tiles.pixels & -tiles.pixels)  # at which a tile still has whole texels
        program = self._program(scale < _FAR_BELOW, tinted)
        program["view"], program["edge"], program["pixels"] = camera.extent, side / 2, tiles.pixels
        program["slice"] = tiles.pixels / atlas.width, tiles.pixels / atlas.height
        program["detail"] = min(max(math.floor(math.log2(tiles.pixels / scale) + 0.35), 0), coarsest)
        atlas.use(1)
        self._squares.render(program, vertices=6 * len(squares))

    def _load(self, far: bool, tinted: bool) -> Program:
        program = load_program(self.ctx, "tiles", FAR=far, TINTED=tinted)
        program["atlas"] = 1
        program.set_uniform_safe("tints", 2)
        return program


class TileSheet:
    """It keeps its image, and while the camera is still it paints only around the tiles that change."""

    def __init__(self, pen: TilePen) -> None:
        self._pen, self._offscreen = pen, Offscreen(pen.ctx, sheer=True)
        self._shown: Tiles | None = None
        self._painted: object = None
        self._tinted = False

    def draw(self, tiles: Tiles, atlas: Texture2D, camera: Camera) -> None:
        patches = np.empty((0, 2)) if tiles is self._shown else self._take(tiles)
        if patches is None or self._painted != (atlas, camera.extent) or not self._offscreen.fits:
            self._painted, (x, y, half_width, half_height) = (atlas, camera.extent), camera.extent
            low, high = -len(tiles.cells) / 2, len(tiles.cells) / 2 + 1
            area = (low - x) / half_width, (low - y) / half_height, (high - x) / half_width, (high - y) / half_height
            with self._offscreen.painting([area]):
                self._paint(tiles, atlas, camera, np.zeros((1, 2)), len(tiles.cells) + 1)
        elif len(patches):
            with self._offscreen.retouching():
                self._paint(tiles, atlas, camera, patches, _PATCH + 1)
        self._offscreen.draw()

    def _paint(self, tiles: Tiles, atlas: Texture2D, camera: Camera, squares: Array, span: int) -> None:
        self._cells.use(0)
        self._tints.use(2)
        self._pen.paint(tiles, atlas, camera, self._tinted, squares, span)

    def _take(self, tiles: Tiles) -> Array | None:
        """Returns the patches that differ, or None if it is quicker to paint it all."""
        before, self._shown, cells = self._shown, tiles, tiles.cells
        ctx, side, self._tinted = self._pen.ctx, len(cells), bool(cells.max() >> Tiles.TINT_SHIFT)
        if before is None or before.cells.shape != cells.shape or not np.array_equal(before.tints, tiles.tints):
            self._cells = ctx.texture((side + 2, side + 2), dtype="u1", filter=(ctx.NEAREST, ctx.NEAREST))
            self._tints, before = ctx.texture((len(tiles.tints), 1), data=tiles.tints.tobytes()), None
        self._cells.write(np.pad(cells, 1).tobytes())
        if before is None:
            return None
        rows, columns = np.divmod(np.flatnonzero(before.cells != cells), side)
        patches = np.flatnonzero(np.bincount(rows // _PATCH * side + columns // _PATCH))
        return None if len(patches) > _MOST_PATCHES else np.column_stack(np.divmod(patches, side)[::-1]) * _PATCH
