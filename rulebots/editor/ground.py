"""The tiles of an edited scene: where they lie, painting them, and an arena of another size."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from rulebots.core.vec import Vec
from rulebots.editor.build import Build
from rulebots.editor.data import Data, got, put, tidy
from rulebots.files.schema import UNPAINTED, lines_of
from rulebots.world.terrain import TILES, margin

Cell = tuple[int, int]
"""A column, and a row from the bottom."""
_MOST_NEW_TILES = 256  # a side. A larger arena gets larger tiles.


class Grid(NamedTuple):
    columns: int
    rows: int
    tile: float
    corner: Vec

    @classmethod
    def of(cls, build: Build) -> Self:
        arena, ground = build.layout.arena, build.layout.ground
        if ground is None:
            tile = max(arena) / min(math.ceil(max(arena)), _MOST_NEW_TILES)
            columns, rows = (max(round(side / tile), 1) for side in arena)
        else:
            rows, columns = ground.shape
        side = max(rows, columns)
        tile = max(arena) / side
        corner = Vec(*(margin(arena, side, length) * tile - max(arena) / 2 for length in (columns, rows)))
        return cls(columns, rows, tile, corner)

    def cell_at(self, at: Iterable[float]) -> Cell:
        x, y = (Vec(*at) - self.corner) / self.tile
        return math.floor(x), math.floor(y)

    def under_brush(self, at: Vec, width: int) -> tuple[Cell, Cell]:
        """The first cell and the one past the last."""
        column, row = self.cell_at(at - Vec(1, 1) * (self.tile * (width - 1) / 2))
        return (column, row), (column + width, row + width)

    def stroke(self, start: Vec, end: Vec, width: int) -> Iterator[Cell]:
        steps = 1 + int(3 * (end - start).length / self.tile)  # several to a cell, so that none is jumped
        for first, last in {self.under_brush(start + (end - start) * (n / steps), width) for n in range(steps + 1)}:
            for column in range(max(first[0], 0), min(last[0], self.columns)):
                yield from ((column, row) for row in range(max(first[1], 0), min(last[1], self.rows)))


def painted(build: Build, cells: Iterable[Cell], tile: str) -> Data:
    """No wall goes where a fighter has been put. Over a Tiled map, the tiles go into `painted`."""
    grid, ground, terrain = Grid.of(build), build.layout.ground, build.data.get("terrain", {})
    ground = np.ones((grid.rows, grid.columns)) if ground is None else ground
    wanted = {cell for cell in cells if ground[cell[::-1]] != TILES[tile]}
    if tile == "#":
        spawns = [spawn for team in build.scene.teams for spawn in team.spawn if spawn.position is not None]
        wanted -= {grid.cell_at((build.layout.area_of(spawn) or [])[:2]) for spawn in spawns}
    if not wanted:
        return build.data
    key, blank = ("painted", UNPAINTED) if "map" in terrain else ("rows", ".")
    lines = [*lines_of(terrain[key])] if key in terrain else [blank * grid.columns] * grid.rows
    for column, row in wanted:
        lines[~row] = lines[~row][:column] + tile + lines[~row][column + 1 :]
    return _with_lines(build.data, key, lines)


def resized(build: Build, width: float, height: float) -> Data:
    """Rows of text keep the size of their tiles, and gain or lose as many on either side."""
    data, grid = build.data, Grid.of(build)
    if (rows := got(data, ("terrain", "rows"))) is not None:
        cells = np.array([[*line] for line in lines_of(rows)])
        for axis, side in enumerate((height, width)):
            length = cells.shape[axis]
            more = max(int((side / grid.tile - length) / 2 + 0.5 + 1e6) - 10**6, -((length - 1) // 2))
            cells = np.pad(cells, [(max(more, 0) * (axis == each),) * 2 for each in (0, 1)], constant_values=".")
            cells = cells.take(range(-min(more, 0), cells.shape[axis] + min(more, 0)), axis)
        height, width = (length * grid.tile for length in cells.shape)
        data = _with_lines(data, "rows", ["".join(line) for line in cells])
    edited: Data = put(data, ("size",), tidy(width) if width == height else [tidy(width), tidy(height)])
    return edited


def _with_lines(data: Data, key: str, lines: list[str]) -> Data:
    """Written as they were: as a list, or as one string with its indentation."""
    written: Any = got(data, ("terrain", key), "    .\n")
    if isinstance(written, str):
        first = next(line for line in written.splitlines() if line.strip())
        indent = first[: len(first.rstrip()) - len(lines_of(written)[0])]
        text = "".join(f"{indent}{line.replace(' ', '.')}\n" for line in lines)
    edited: Data = put(data, ("terrain", key), text if isinstance(written, str) else lines)
    return edited
