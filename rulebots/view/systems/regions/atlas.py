"""The world map: biomes, who lives in them, and what the window shows."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from rulebots.core.vec import Vec
from rulebots.engine.columns import Array
from rulebots.frame.palette import ACCENT, CARD, FAINT, INK, NEUTRAL, NIGHT, TEAM_COLOURS, WELL
from rulebots.view.controls import Controls
from rulebots.view.marks import GAP, PAD, WIDTH, Box, Button, Mark, Plot, Text
from rulebots.view.systems.regions.land import rgb
from rulebots.view.systems.regions.lookout import Lookout

_COLOURS = np.array([NEUTRAL, *TEAM_COLOURS], np.uint8)
_HEADER, _ROW, _LABEL, _MOST_LISTED = 44, 20, 24, 9
_LABELLED = 88  # pixels a region from which each has a label
_DIM = 0.8  # of the ground's brightness, so that fighters stand out


class Atlas:
    def __init__(self, controls: Controls, lookout: Lookout) -> None:
        self._controls, self._lookout, self._world = controls, lookout, lookout.world
        self._drawn: tuple[object, Array] = None, np.empty(0)

    def marks(self) -> Iterator[Mark]:
        camera, world, grid = self._controls.camera, self._world, self._world.grid
        biomes = Counter(grid.biomes).most_common(_MOST_LISTED)
        legend = _ROW * -(-len(biomes) // 3) + 20
        across = max(camera.width - 2 * (WIDTH + 2 * GAP + PAD), 320)
        down = (camera.height - 96 - _HEADER - legend) // grid.rows
        label = _LABEL * (min(across // grid.columns, down - _LABEL) >= _LABELLED)
        cell = max(min(across // grid.columns, down - label), 2)
        width, height = cell * grid.columns, (cell + label) * grid.rows
        inner = max(width, min(across, 480))
        card = Box((camera.width - inner) // 2 - PAD, 44, inner + 2 * PAD, _HEADER + height + legend)
        left, top = (camera.width - width) // 2, card.top + _HEADER
        counts = [region.survivors() for region in world.parts]
        yield card
        yield Text("World map", card.left + PAD, card.top + 23, size=14, bold=True)
        here = f"Region {world.focus}: {grid.biomes[world.focus]}, {sum(counts[world.focus]):,} alive"
        yield Text(here, card.left + PAD + inner, card.top + 24, FAINT, 10, "right", room=inner - 120)
        picture = np.full((grid.rows, cell + label, width, 3), CARD[:3], np.uint8)
        picture[:, :cell] = self._picture(cell).reshape(grid.rows, cell, width, 3)
        yield Plot(left, top, width, height, picture[::-1, ::-1].tobytes())
        for region, teams in enumerate(counts):
            row, column = divmod(region, grid.columns)
            x, y = left + column * cell, top + row * (cell + label)
            yield Button(x, y, cell, cell + label, partial(self._lookout.go_to, self._lookout.centre_of(region)))
            if label:
                yield from _label(grid.biomes[region], teams, x + 1, y + cell, cell - 1)
        for place, (name, _) in enumerate(biomes):
            x, middle = card.left + PAD + place % 3 * (inner + 16) // 3, top + height + 20 + _ROW * (place // 3)
            alive = sum(sum(teams) for teams, biome in zip(counts, grid.biomes, strict=True) if biome == name)
            yield Box(x, middle - 6, 12, 12, rgb(world.biomes[name].floor_colour), 3, 1)
            yield Text(name, x + 18, middle, FAINT, 10, room=max(inner // 3 - 84, 30))
            yield Text(f"{alive:,}", x + inner // 3 - 16, middle, INK, 10, "right")

    def _picture(self, cell: int) -> Array:
        """From the top row down."""
        world, camera = self._world, self._controls.camera
        image, columns = self._ground(cell).copy(), world.grid.columns
        for number, region in enumerate(world.parts):
            column = region.table.array
            rows = np.flatnonzero(column("health") > 0)
            dot = 1 + (len(rows) * 40 < cell**2) + (len(rows) * 160 < cell**2)
            rows = rows[:: len(rows) * 4 // cell**2 + 1]  # or a crowd would hide its biome
            place = (np.array([-column("y")[rows], column("x")[rows]]) / world.size + 0.5) * (cell - dot)
            y, x = place.astype(int) + np.array(divmod(number, columns))[:, None] * cell
            for down, right in np.ndindex(dot, dot):
                image[y + down, x + right] = _COLOURS[column("team")[rows] + 1]
        x, y, half_width, half_height = camera.extent
        if 2 * max(half_width, half_height) < world.size:  # a wider one would wrap into scattered lines
            self._frame(image, cell, Vec(x, y), Vec(half_width, half_height))
        top, left = (line * cell for line in divmod(world.focus, columns))
        watched = image[top : top + cell, left : left + cell]
        watched[:2] = watched[-2:] = watched[:, :2] = watched[:, -2:] = ACCENT
        if me := self._controls.selected:
            for pixels in (3, 4):
                self._frame(image, cell, me.position, Vec(pixels, pixels) * (world.size / cell))
        return image

    def _frame(self, image: Array, cell: int, centre: Vec, half: Vec) -> None:
        """An outline that wraps round, as the world does."""
        scale = cell / self._world.size
        x, y = (self._lookout.centre_of(self._world.focus) + centre) * scale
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


def _label(biome: str, teams: list[int], left: int, top: int, width: int) -> Iterator[Mark]:
    """With a bar of each team's share."""
    yield Text(biome, left + 6, top + 9, FAINT, 9, room=width - 50)
    yield Text(f"{sum(teams):,}", left + width - 6, top + 9, INK, 9, "right")
    yield Box(left, top + 18, width, 3, WELL, 0, 2)
    ends = (np.cumsum([0, *teams]) * width // max(sum(teams), 1)).tolist()
    for start, end, colour in zip(ends, ends[1:], TEAM_COLOURS, strict=False):
        if end > start:
            yield Box(left + start, top + 18, end - start, 3, colour, 0, 3)
