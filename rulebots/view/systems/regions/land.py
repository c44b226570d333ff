"""The ground of every region in view."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program, Texture2D

from rulebots.frame.palette import Colour
from rulebots.view.controls import Controls
from rulebots.view.layer import Decal, aimed, load_program, unit_square
from rulebots.view.systems.regions.lookout import Lookout, Tile
from rulebots.view.terrain import TerrainDecal, cells_of

_KEPT = 64  # textures


def rgb(colour: str) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


class Land:
    def __init__(self, ctx: ArcadeContext, lookout: Lookout, decals: Sequence[Decal]) -> None:
        self._ctx, self._lookout = ctx, lookout
        self._decals = [decal for decal in decals if not isinstance(decal, TerrainDecal)]
        self._quad = ctx.geometry([unit_square(ctx)], mode=ctx.TRIANGLE_STRIP)
        self._programs: dict[str, Program] = {}
        self._cells = lru_cache(_KEPT)(self._make_cells)

    def state(self, controls: Controls) -> object:
        world, states = self._lookout.world, list[object]()
        for tile in self._lookout.tiles():
            with self._lookout.visiting(tile):
                states.append([tile, self._version(tile), *(decal.state(controls) for decal in self._decals)])
        return world.biomes, states

    def draw(self, controls: Controls) -> None:
        for paint in (self._paint_ground, self._paint_decals):
            for tile in self._lookout.tiles():
                with self._lookout.visiting(tile):
                    paint(controls, tile)

    def _paint_decals(self, controls: Controls, tile: Tile) -> None:
        for decal in self._decals:
            decal.draw(controls)

    def _paint_ground(self, controls: Controls, tile: Tile) -> None:
        world, grid = self._lookout.world, self._lookout.world.grid
        biome = world.biomes[grid.biomes[tile.region]]
        around = [grid.biomes[grid.beside(tile.region, right, up)] for up in (-1, 0, 1) for right in (-1, 0, 1)]
        program = self._program(biome.obstacles)
        program["floors"] = [part / 255 for name in around for part in rgb(world.biomes[name].floor_colour)]
        program["wall_colour"] = [part / 255 for part in rgb(biome.wall_colour)]
        program["slow_colour"] = [part / 255 for part in rgb(biome.slow_colour)]
        program["edge"], program["origin"] = world.size / 2, tuple(self._lookout.centre_of(tile.region))
        self._cells(tile.region, self._version(tile)).use(0)
        with aimed(program, controls.camera):
            self._quad.render(program)

    def _version(self, tile: Tile) -> int:
        table = self._lookout.world.parts[tile.region].table
        return table.terrain_version if "terrain" in table.awake else 0

    def _make_cells(self, region: int, version: int) -> Texture2D:
        ground = self._lookout.world.parts[region].terrain.ground
        return cells_of(self._ctx, np.ones((1, 1)) if ground is None else ground)

    def _program(self, obstacles: str) -> Program:
        if obstacles not in self._programs:
            switches = {"TREES": obstacles == "trees", "RUINS": obstacles == "ruins"}
            self._programs[obstacles] = load_program(self._ctx, "terrain-biome", None, "stone.glsl", **switches)
        return self._programs[obstacles]
