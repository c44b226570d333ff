"""The world map: biomes, who lives in them, and what is in view."""

from collections import Counter

import numpy as np

from rulebots.core.vec import Vec
from rulebots.engine.columns import Array
from rulebots.frame import Panel, Value, Viewer
from rulebots.frame.palette import ACCENT, INK, NEUTRAL, NIGHT, Colour
from rulebots.frame.rows import Area, Map
from rulebots.regions.looks.wrapping_camera import WrappingCamera

_MOST_LISTED = 9
_DIM = 0.8  # of the ground's brightness, so that fighters stand out


def rgb(colour: str) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


class WorldMap:
    def __init__(self, viewer: Viewer, camera: WrappingCamera) -> None:
        self._viewer, self._camera, self._world = viewer, camera, camera.world
        self._drawn: tuple[object, Array] = None, np.empty(0)

    def panel(self) -> Panel:
        world, grid = self._world, self._world.grid
        areas = [Area(name, world.parts[n].survivors(), ("go_to", n)) for n, name in enumerate(grid.biomes)]
        key = []
        for name, _ in Counter(grid.biomes).most_common(_MOST_LISTED):
            alive = sum(sum(area.teams) for area in areas if area.name == name)
            key.append(Value(name, alive, rgb(world.biomes[name].floor_colour)))
        here = f"Region {world.focus}: {grid.biomes[world.focus]}, {sum(areas[world.focus].teams):,} alive"
        return Panel("World map", [Map(areas, grid.columns, self._picture, key)], here, "middle")

    def _picture(self, cell: int) -> Array:
        """From the top row down."""
        world, camera = self._world, self._viewer.camera
        image, columns = self._ground(cell).copy(), world.grid.columns
        for number, region in enumerate(world.parts):
            column = region.table.array
            rows = np.flatnonzero(column("health") > 0)
            dot = 1 + (len(rows) * 40 < cell**2) + (len(rows) * 160 < cell**2)
            rows = rows[:: len(rows) * 4 // cell**2 + 1]  # or a crowd would hide its biome
            place = (np.array([-column("y")[rows], column("x")[rows]]) / world.size + 0.5) * (cell - dot)
            y, x = place.astype(int) + np.array(divmod(number, columns))[:, None] * cell
            for down, right in np.ndindex(dot, dot):
                image[y + down, x + right] = np.array([NEUTRAL, *world.art.team_colours])[column("team")[rows] + 1]
        x, y, half_width, half_height = camera.extent
        if 2 * max(half_width, half_height) < world.size:  # a wider one would wrap into scattered lines
            self._frame(image, cell, Vec(x, y), Vec(half_width, half_height))
        top, left = (line * cell for line in divmod(world.focus, columns))
        watched = image[top : top + cell, left : left + cell]
        watched[:2] = watched[-2:] = watched[:, :2] = watched[:, -2:] = ACCENT
        if me := self._viewer.selected:
            for pixels in (3, 4):
                self._frame(image, cell, me.position, Vec(pixels, pixels) * (world.size / cell))
        return image

    def _frame(self, image: Array, cell: int, centre: Vec, half: Vec) -> None:
        """An outline that wraps round, as the world does."""
        scale = cell / self._world.size
        x, y = (self._camera.centre_of(self._world.focus) + centre) * scale
        rows = np.arange(round(cell / 2 - y - half.y * scale), round(cell / 2 - y + half.y * scale) + 1) % len(image)
        columns = np.arange(round(cell / 2 + x - half.x * scale), round(cell / 2 + x + half.x * scale) + 1)
        columns %= image.shape[1]
        image[np.ix_(rows[[0, -1]], columns)] = image[np.ix_(rows, columns[[0, -1]])] = INK

    def _ground(self, cell: int) -> Array:
        world, grid = self._world, self._world.grid
        versions = ["terrain" in region.table.awake and region.table.terrain_version for region in world.parts]
        if self._drawn[0] != (state := (cell, world.biomes, versions)):
            image = np.empty((grid.rows, cell, grid.columns, cell, 3), np.uint8)
            for number, region in enumerate(world.parts):
                biome, ground = world.biomes[grid.biomes[number]], region.terrain.ground
                ground = np.ones((1, 1)) if ground is None else ground[::-1]
                lines = np.arange(cell) * len(ground) // cell
                sampled = ground[np.ix_(lines, lines)]
                inks = np.array([*map(rgb, (biome.wall_colour, biome.slow_colour, biome.floor_colour))])
                inks = (inks + inks[2]) / 2 * _DIM
                image[number // grid.columns, :, number % grid.columns] = inks[(sampled > 0) * 1 + (sampled >= 1)]
            image[:, 0] = image[:, :, :, 0] = NIGHT
            self._drawn = state, image.reshape(grid.rows * cell, grid.columns * cell, 3)
        return self._drawn[1]
