"""The meadow, and the town that stands on it."""

import math
from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D

from rulebots.engine.columns import Array
from rulebots.frame.camera import Camera
from rulebots.view.controls import Controls
from rulebots.view.layer import Decal, Layer, aimed, load_program, unit_square
from rulebots.view.picture import Picture
from rulebots.view.systems.town.atlas import ACROSS, LEVELS, UP, load_atlas
from rulebots.view.systems.town.canvas import TILE
from rulebots.view.systems.town.tiles import TINT_SHIFT
from rulebots.view.systems.town.tints import TINTS

_FAR_BELOW = 7.0  # pixels a tile, at which what overhangs is too small to matter
_PATCH = 4  # tiles across the squares that are painted again when something in them changes
_MOST_PATCHES = 1500
_TRIANGLES = np.array([(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)])


class Meadow:
    def __init__(self, ctx: ArcadeContext, decals: Sequence[Decal], is_ruled: Callable[[], bool]) -> None:
        self._decals, self._is_ruled = decals, is_ruled
        self._program = load_program(ctx, "terrain-meadow", paints="stone.glsl")
        self._quad = ctx.geometry([unit_square(ctx)], mode=ctx.TRIANGLE_STRIP)

    def state(self, controls: Controls) -> object:
        return [self._is_ruled(), *(decal.state(controls) for decal in self._decals)]

    def draw(self, controls: Controls) -> None:
        half, program = controls.battle.world.size / 2, self._program
        program["inner"], program["edge"] = half, half + max(1, 4 / controls.camera.scale)
        program["grid"] = 0.22 * self._is_ruled()
        with aimed(program, controls.camera):
            self._quad.render(program)
        for decal in self._decals:
            decal.draw(controls)


class Raised:
    """A decal that is kept above the buildings, around the named places that it marks."""

    def __init__(self, ctx: ArcadeContext, decal: Decal) -> None:
        self._decal, self._picture = decal, Picture(ctx, sheer=True)
        self._painted: object = None

    def draw(self, controls: Controls) -> None:
        camera, places = controls.camera, list(controls.battle.world.places.values())
        if not places:
            return
        if (state := (camera.extent, self._decal.state(controls))) != self._painted or not self._picture.fits:
            self._painted, view, margin = state, np.array(camera.extent), 1.5 + np.array([150, 30]) / camera.scale
            corners = np.array([np.min(places, axis=0) - margin, np.max(places, axis=0) + margin])
            with self._picture.painting([tuple(((corners - view[:2]) / view[2:]).ravel())]):
                self._decal.draw(controls)
        self._picture.draw()


class Paintbox:
    """What the towns of one window share."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self.ctx = ctx
        self._atlas = load_atlas(ctx)
        self._tints = ctx.texture((len(TINTS), 1), data=np.array(TINTS, np.uint8).tobytes())
        self._corners = ctx.buffer(reserve=48, usage="stream")
        self._squares = ctx.geometry([BufferDescription(self._corners, "2f", ["in_vert"])], mode=ctx.TRIANGLES)
        self._programs = {
            (far, tinted): load_program(ctx, "town", FAR=far, TINTED=tinted)
            for far, tinted in product((False, True), repeat=2)
        }
        for program in self._programs.values():
            program["atlas"], program["slice"] = 1, (1 / ACROSS, 1 / UP)
            program.set_uniform_safe("tints", 2)

    def paint(self, camera: Camera, tiles: Texture2D, tinted: bool, squares: Array, span: int) -> None:
        """`squares` are the bottom left tiles of those to paint. What was there is replaced."""
        side, scale = tiles.width - 2, camera.scale * self.ctx.active_framebuffer.width / camera.width
        corners = (squares[:, None] + _TRIANGLES * span).clip(max=side + 1).astype(np.float32)
        self._corners.orphan(corners.nbytes)
        self._corners.write(corners.tobytes())
        program = self._programs[scale < _FAR_BELOW, tinted]
        program["view"], program["edge"] = camera.extent, side / 2
        program["detail"] = min(max(math.floor(math.log2(TILE / scale) + 0.35), 0), LEVELS - 1)
        for unit, texture in enumerate((tiles, self._atlas, self._tints)):
            texture.use(unit)
        self._squares.render(program, vertices=6 * len(squares))


class TownLayer:
    """It keeps its picture, and while the camera is still it paints only around the tiles that change."""

    def __init__(self, paintbox: Paintbox, tiles: Callable[[], Array], above: Sequence[Layer]) -> None:
        self._paintbox, self._tiles, self._above = paintbox, tiles, above
        self._picture = Picture(paintbox.ctx, sheer=True)
        self._shown: Array = np.zeros((0, 0), np.uint32)
        self._extent: tuple[float, ...] = ()
        self._tinted = False

    def draw(self, controls: Controls) -> None:
        camera, cells = controls.camera, self._tiles()
        patches = np.empty((0, 2)) if cells is self._shown else self._take(cells)
        if patches is None or self._extent != camera.extent or not self._picture.fits:
            x, y, half_width, half_height = self._extent = camera.extent
            low, high = -len(cells) / 2, len(cells) / 2 + 1
            area = (low - x) / half_width, (low - y) / half_height, (high - x) / half_width, (high - y) / half_height
            with self._picture.painting([area]):
                self._paintbox.paint(camera, self._texture, self._tinted, np.zeros((1, 2)), len(cells) + 1)
        elif len(patches):
            with self._picture.retouching():
                self._paintbox.paint(camera, self._texture, self._tinted, patches, _PATCH + 1)
        self._picture.draw()
        for layer in self._above:
            layer.draw(controls)

    def _take(self, cells: Array) -> Array | None:
        """Returns the patches that differ, or None if it is quicker to paint it all."""
        before, self._shown, self._tinted = self._shown, cells, bool(cells.max() >> TINT_SHIFT)
        ctx, side = self._paintbox.ctx, len(cells)
        if before.shape != cells.shape:
            self._texture = ctx.texture((side + 2, side + 2), dtype="u1", filter=(ctx.NEAREST, ctx.NEAREST))
            before = ~cells
        if not len(changed := np.flatnonzero(before != cells)):
            return np.empty((0, 2))
        self._texture.write(np.pad(cells, 1).tobytes())
        rows, columns = np.divmod(changed, side)
        patches = np.flatnonzero(np.bincount(rows // _PATCH * side + columns // _PATCH))
        return None if len(patches) > _MOST_PATCHES else np.column_stack(np.divmod(patches, side)[::-1]) * _PATCH
