"""Walls and slow ground."""

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D

from rulebots.engine.columns import Array
from rulebots.view.controls import Controls
from rulebots.view.layer import aimed, load_program, unit_square


def cells_of(ctx: ArcadeContext, ground: Array) -> Texture2D:
    """Whether each is a wall, whether it is slow, and how slow."""
    cells = np.stack([ground == 0, (ground > 0) & (ground < 1), 1 - ground, ground], axis=-1) * 255
    texture = ctx.texture(ground.shape, data=cells.astype(np.uint8).tobytes())
    texture.wrap_x = texture.wrap_y = ctx.CLAMP_TO_EDGE
    return texture


class TerrainDecal:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._program = load_program(ctx, "terrain", paints="stone.glsl")
        self._quad = ctx.geometry([unit_square(ctx)], mode=ctx.TRIANGLE_STRIP)
        self._cells, self._version = ctx.texture((1, 1)), 0

    def state(self, controls: Controls) -> object:
        table = controls.battle.world.table
        return "terrain" in table.awake and table.terrain_version

    def draw(self, controls: Controls) -> None:
        world = controls.battle.world
        if (ground := world.terrain.ground) is None:
            return
        if self._version != world.table.terrain_version:
            self._version = world.table.terrain_version
            self._cells = cells_of(self._ctx, ground)
        self._cells.use(0)
        self._program["edge"] = world.size / 2
        with aimed(self._program, controls.camera):
            self._quad.render(self._program)
