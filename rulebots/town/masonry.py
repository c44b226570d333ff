"""Buildings as walls to fighters. A town that has no fighters pays nothing for it."""

import numpy as np

from rulebots.engine.columns import Array
from rulebots.town.catalogue import DESIGNS
from rulebots.town.columns import RUINED
from rulebots.town.raider import RaidColumns
from rulebots.town.walkers import Streets
from rulebots.world.terrain import Terrain

_SOLID = np.array([design.solid for design in DESIGNS.values()])
_YARD = 16  # tiles: nobody is put down in a smaller one


def tiles_under(fighters: RaidColumns, side: int) -> Array:
    rows, columns = (np.minimum(fighters.array(axis) + side / 2, side - 1).astype(int) for axis in "yx")
    tiles: Array = rows * side + columns
    return tiles


def regions_of(fighters: RaidColumns, side: int) -> Array:
    """For each tile, a number that it shares with those that can be walked to, or 0 for a wall."""
    return fighters.array("region")[: side**2].reshape(side, side) if fighters.terrain else np.ones((side, side), int)


class Masonry:
    def __init__(self, table: Streets, fighters: RaidColumns, terrain: Terrain) -> None:
        self._table, self._fighters, self._terrain = table, fighters, terrain
        self._built: tuple[int, int] | None = None

    def keep_up(self) -> None:
        """Between ticks, make the ground agree with the town."""
        table, fighters = self._table, self._fighters
        if fighters.count == fighters.gone:
            return
        stands = table.array("state") != RUINED
        if self._built != (built := (table.surveys, len(stands) - int(np.count_nonzero(stands)))):
            self._built = built
            self._terrain.build_on(np.append(_SOLID[table.array("kind")] & stands, False)[table.grid("owner")])
        if fighters.terrain:
            inside = fighters.array("region")[tiles_under(fighters, table.side)] == 0
            if inside.any():
                self._turn_out(np.flatnonzero(inside & (fighters.array("present") != 0)))

    def _turn_out(self, slots: Array) -> None:
        fighters, side = self._fighters, self._table.side
        regions = regions_of(fighters, side)
        sizes = np.bincount(regions.ravel())
        sizes[0] = 0
        to_y, to_x = (lines + 0.5 - side / 2 for lines in np.nonzero(sizes[regions] >= np.clip(sizes.max(), 1, _YARD)))
        for slot in slots.tolist() if len(to_x) else ():
            nearest = ((to_x - fighters.x[slot]) ** 2 + (to_y - fighters.y[slot]) ** 2).argmin()
            fighters.write(slot, {"x": to_x[nearest], "y": to_y[nearest]})
