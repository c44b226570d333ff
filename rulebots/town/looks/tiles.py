"""Roads and buildings as the cells of a frame's `Tiles`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rulebots.engine.columns import Array
from rulebots.frame import Tiles
from rulebots.town.columns import Buildings
from rulebots.town.looks.art.atlas import PLACES
from rulebots.town.looks.art.sprites import ROADS, SPRITES, sprites_of

_CORNERS = PLACES[:, 0] | PLACES[:, 1] << 8
_SIZES = np.array([sprite.size for sprite in SPRITES])
_SIZE_BITS = 7
TINT_SHIFT = Tiles.TINT_SHIFT


class Cells:
    """Follows a table, and works out again only the buildings whose looks have changed."""

    def __init__(self) -> None:
        self._cells: Array = np.zeros((0, 0), np.uint32)
        self._looks: Array = np.zeros(0, np.int32)  # of the building whose corner each tile is
        self._road: Array = np.zeros((0, 0), bool)

    def of(self, table: Buildings) -> Array:
        """It is the very same array until something differs."""
        road = table.grid("road") != 0
        if not np.array_equal(road, self._road):
            self._road, self._looks = road, np.zeros(road.size, np.int32)
            self._cells = np.zeros(road.shape, np.uint32)
            pave(self._cells, road)
        before, self._looks = self._looks, _looks_of(table)
        if len(changed := np.flatnonzero(before != self._looks)):
            self._cells = self._cells.copy()
            for _, tiles, _, _ in footprints(table.side, changed, before[changed] & _SIZE_BITS):
                self._cells.ravel()[tiles] = 0
            corners = changed[self._looks[changed] != 0]
            place(self._cells, corners, sprites_of(table, table.array("owner")[corners]))
        return self._cells


def _looks_of(table: Buildings) -> Array:
    """All that its picture depends on, as one number."""
    code = (table.array("people") > 0).astype(np.int32) + 2 * table.top
    for name, bits in (("level", 7), ("kind", 5), ("state", 2), ("size", 3)):
        code <<= bits
        code += table.array(name)
    looks = np.zeros(table.side**2 + 1, np.int32)
    looks[np.where(table.array("present"), table.array("tile"), -1)] = code
    return looks[:-1]


def footprints(side: int, corners: Array, sizes: Array) -> Iterator[tuple[Array, Array, int, int]]:
    """For each place in each size of square: which squares have that size, their tiles there, and how far up and in."""
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        some = np.flatnonzero(sizes == size)
        for up, across in np.ndindex(size, size):
            yield some, corners[some] + (up * side + across), up, across


def place(cells: Array, corners: Array, sprites: Array, tint: int = 0) -> None:
    """`corners` are the numbers of their bottom left tiles."""
    sizes, codes = _SIZES[sprites], _CORNERS[sprites] | tint << TINT_SHIFT
    for some, tiles, up, across in footprints(len(cells), corners, sizes):
        last = int(sizes[some[0]]) - 1
        overhangs = Tiles.EAST * (across == last) + Tiles.NORTH * (up == last)
        cells.ravel()[tiles] = codes[some] + (across + (up << 8) + overhangs)


def wash(cells: Array, where: Any, tint: int | Array) -> None:
    cells[where] = cells[where] & (1 << TINT_SHIFT) - 1 | np.asarray(tint, np.uint32) << TINT_SHIFT


def pave(cells: Array, road: Array) -> None:
    around = np.pad(road, 1).view(np.uint8)
    joins = around[1:-1, 2:] + 2 * around[2:, 1:-1] + 4 * around[1:-1, :-2] + 8 * around[:-2, 1:-1]
    tiles = np.flatnonzero(road)
    cells.ravel()[tiles] = _CORNERS[ROADS:][joins.ravel()[tiles]] | Tiles.SEAMLESS
