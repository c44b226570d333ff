"""A biome's seeded ground."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from rulebots.combat.grid import OPEN, SLOW, WALL, line_of
from rulebots.engine.chance import SPAWN, chance
from rulebots.engine.columns import Array
from rulebots.regions.biomes import Biome
from rulebots.world.world import World

_LOT = 9  # cells from one ruin to the next
_RUIN_SHARE = 0.2  # of a lot, that a ruin's walls cover
_SLOW_PATCH, _GROVE, _BOULDER = 7, 6, 3  # cells across


def lay_ground(world: World, biome: Biome, clearings: Iterable[Sequence[float]]) -> None:
    """The border, the `clearings` and what is reserved are open, and all open ground is joined."""
    if not (biome.walls or biome.slow):
        return
    side, seed, table = math.ceil(world.size), world.seed, world.table
    ground = np.full((side, side), OPEN)
    ground[_highest(_hills(seed, 0, side, _SLOW_PATCH) * _inland(side), biome.slow)] = SLOW
    ground[_obstacles(seed, side, biome) & (_inland(side) > 0)] = WALL
    for x0, y0, x1, y1 in world.terrain.reserved:
        left, bottom, right, top = (round(edge + side / 2) for edge in (x0, y0, x1, y1))
        ground[max(bottom - 1, 0) : top + 1, max(left - 1, 0) : right + 1] = OPEN
    world.terrain.lay(ground)
    for x, y in [*(area[:2] for area in world.terrain.reserved), *clearings]:
        row, column = line_of(table, y), line_of(table, x)
        ground[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = OPEN
        world.terrain.lay(ground)
        if table.region[row * side + column] != table.region[0]:
            ground[row, :column] = OPEN  # a lane out
    world.terrain.lay(ground)
    ground[table.array("region")[: side * side].reshape(side, side) != table.region[0]] = WALL
    world.terrain.lay(ground)


def _obstacles(seed: int, side: int, biome: Biome) -> Array:
    if biome.obstacles == "ruins":
        return _ruins(seed, side, biome.walls / _RUIN_SHARE)
    if biome.obstacles == "trees":
        return _highest(_hills(seed, 1, side, _GROVE) * _noise(seed, 2, side), biome.walls)
    return _highest(_hills(seed, 1, side, _BOULDER) * np.minimum(2 * _inland(side), 1), biome.walls)


def _ruins(seed: int, side: int, built: float) -> Array:
    """Four walls with two doors, on some of the lots between streets."""
    walls, lots = np.zeros((side, side), bool), side // _LOT
    first = (side - lots * _LOT) // 2 + 1
    for lot in range(lots * lots):
        empty, *draws = (chance(seed, lot, draw, SPAWN) for draw in range(10, 15))
        if empty < built:
            bottom, left = (first + _LOT * line for line in divmod(lot, lots))
            height, width = 5 + int(3 * draws[0]), 5 + int(3 * draws[1])
            house = walls[bottom : bottom + height, left : left + width]
            house[:], house[1:-1, 1:-1] = True, False
            house[0 if draws[2] < 0.5 else -1, 2:4] = house[2:4, 0 if draws[3] < 0.5 else -1] = False
    return walls


def _noise(seed: int, purpose: int, side: int) -> Array:
    cells: Array = chance(seed, np.arange(side * side, dtype=np.uint64), purpose + 2, SPAWN)
    return cells.reshape(side, side)


def _hills(seed: int, purpose: int, side: int, width: int) -> Array:
    """Noise that changes smoothly over about so many cells."""
    knots = side // width + 2
    nearness = np.maximum(1 - np.abs(np.arange(side)[:, None] / width - np.arange(knots)), 0)
    weights = (nearness * 64).astype(np.int64)  # whole numbers, so that no library's order of adding can matter
    hills: Array = weights @ (_noise(seed, purpose, knots) * 4096).astype(np.int64) @ weights.T
    return hills


def _inland(side: int) -> Array:
    """0 on the border, rising to 1 within a few cells."""
    line = np.minimum(np.arange(side), np.arange(side)[::-1])
    inland: Array = np.minimum(np.minimum.outer(line, line) / 3, 1) ** 0.25
    return inland


def _highest(heights: Array, share: float) -> Array:
    chosen: Array = heights > np.quantile(heights, 1 - share)
    return chosen
