"""The map as the shader reads it: four bytes a tile.

They are its column and row in the atlas, which sides of its building it is on, and the number of its tint.
"""

import numpy as np

from rulebots.engine.columns import Array
from rulebots.town.columns import Buildings
from rulebots.view.systems.town.atlas import PLACES
from rulebots.view.systems.town.sprites import ROADS, SPRITES, sprites_of

_EAST, _NORTH, _PAVED = 1 << 16, 2 << 16, 4 << 16
_CORNERS = PLACES[:, 0] | PLACES[:, 1] << 8
_SIZES = np.array([sprite.size for sprite in SPRITES])
TINT_SHIFT = 24


def tiles_of(table: Buildings, new_roads: Array | None = None) -> Array:
    cells = np.zeros((table.side, table.side), np.uint32)
    road = table.grid("road") != 0
    if new_roads is not None:
        road.ravel()[new_roads] = True
    _pave(cells, road)
    slots = np.flatnonzero(table.array("present"))
    place(cells, table.array("tile")[slots], sprites_of(table, slots))
    return cells


def place(cells: Array, corners: Array, sprites: Array) -> None:
    """`corners` are the numbers of their bottom left tiles."""
    sizes, flat = _SIZES[sprites], cells.ravel()
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        some = np.flatnonzero(sizes == size)
        tiles, codes = corners[some], _CORNERS[sprites[some]]
        for up, across in np.ndindex(size, size):
            sides = _EAST * (across == size - 1) + _NORTH * (up == size - 1)
            flat[tiles + (up * len(cells) + across)] = codes + (across + (up << 8) + sides)


def _pave(cells: Array, road: Array) -> None:
    around = np.pad(road, 1).view(np.uint8)
    joins = around[1:-1, 2:] + 2 * around[2:, 1:-1] + 4 * around[1:-1, :-2] + 8 * around[:-2, 1:-1]
    tiles = np.flatnonzero(road)
    cells.ravel()[tiles] = _CORNERS[ROADS:][joins.ravel()[tiles]] | _PAVED
