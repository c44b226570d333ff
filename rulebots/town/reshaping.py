"""Merging, expanding and splitting. People and stock go with the ground."""

import numpy as np

from rulebots.engine.fields import NOBODY
from rulebots.town.columns import GOODS, RISKS, SERVICES, SIZE, of_level
from rulebots.town.days import turn_out
from rulebots.town.needs import can_merge, room_for
from rulebots.town.plots import Plots
from rulebots.town.walkers import Streets

_SHARED_OUT = ("people", *(f"stock.{good}" for good in GOODS))
_COPIED = ("meal_at", *(f"covered_until.{name}" for name in SERVICES), *(f"risk.{name}" for name in RISKS))


class Reshaping:
    """Each checks afresh, since a neighbour may have been quicker in the same tick."""

    def __init__(self, table: Streets, plots: Plots) -> None:
        self._table, self._plots = table, plots

    def merge(self, slot: int) -> None:
        if can_merge(self._table, slot):
            self._take_over(slot, self._table.tile[slot], 2)

    def expand(self, slot: int) -> None:
        table = self._table
        if table.level[slot] == table.top or table.changed_at[slot] == table.tick:
            return
        if (corner := room_for(table, slot)) != NOBODY:
            table.level[slot], table.changed_at[slot], table.bad_days[slot] = table.level[slot] + 1, table.tick, 0
            self._take_over(slot, corner, of_level(table, table.level[slot], SIZE))

    def split(self, slot: int) -> None:
        """Shrink to its level's size, at the corner that is best served. The rest becomes single houses."""
        table = self._table
        size, (row, column) = of_level(table, table.level[slot], SIZE), divmod(table.tile[slot], table.side)
        spare, appeal = table.size[slot] - size, table.grid("appeal")
        corners = [(row + up, column + across) for up in (0, spare) for across in (0, spare)]
        row, column = max(corners, key=lambda at: appeal[at[0] : at[0] + size, at[1] : at[1] + size].max())
        self._shed(slot, self._tiles(row * table.side + column, size))
        table.tile[slot], table.size[slot] = row * table.side + column, size
        turn_out(table, slot)

    def _tiles(self, corner: int, size: int) -> list[int]:
        return [corner + up * self._table.side + across for up in range(size) for across in range(size)]

    def _take_over(self, slot: int, corner: int, size: int) -> None:
        table, tiles = self._table, self._tiles(corner, size)
        for other in sorted({table.owner[tile] for tile in tiles} - {slot, NOBODY}):
            self._shed(other, tiles)
            table.people[slot], table.people[other] = table.people[slot] + table.people[other], 0
            for cells in table.stock.values():
                cells[slot], cells[other] = cells[slot] + cells[other], 0
            for cells in table.covered_until.values():
                cells[slot] = max(cells[slot], cells[other])
            table.dismiss(other)
        table.tile[slot], table.size[slot] = corner, size
        self._plots.footprint(slot)[:] = slot
        table.surveys += 1
        turn_out(table, slot)

    def _shed(self, slot: int, kept: list[int]) -> None:
        """Make single houses of its other tiles, each with its share, at the best level that a single one can have."""
        table = self._table
        tiles = self._tiles(table.tile[slot], table.size[slot])
        if not (shed := [tile for tile in tiles if tile not in kept]):
            return
        level = min(table.level[slot], int(np.count_nonzero(table.level_rows()[:, SIZE] == 1)) - 1)
        share = {name: table.array(name)[slot] // len(tiles) for name in _SHARED_OUT}
        copied = {name: table.array(name)[slot] for name in _COPIED}
        for name, amount in share.items():
            table.array(name)[slot] -= amount * len(shed)
        for tile in shed:
            turn_out(table, self._plots.add("house", *divmod(tile, table.side), level=level, **share, **copied))
