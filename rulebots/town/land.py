"""Putting buildings on the grid and taking them off, with all that they spread around them."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from rulebots.combat.grid import OPEN
from rulebots.combat.teams import team_bit
from rulebots.core.errors import InputError
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.town.catalogue import DESIGNS, KINDS, ROAD, RUIN, STORE_ROOM, a, rings
from rulebots.town.columns import BURNING, DAY, GOODS, RUINED, SERVICES, STANDING
from rulebots.town.days import MEAL_DAYS
from rulebots.town.raider import RaidColumns
from rulebots.town.walkers import Streets
from rulebots.world.kinds import finite

Tile = tuple[int, int]
"""A row and a column, which may be off the map."""
_RUN = 32


class Land:
    """Nothing here asks whether there is room or money, apart from `obstacle`."""

    def __init__(self, table: Streets, fighters: RaidColumns) -> None:
        self._table, self._fighters = table, fighters
        for number, (kind, design) in enumerate(DESIGNS.items()):
            table.add_kind(kind)
            table.sends[number] = SERVICES.index(kind) if kind in SERVICES else NOBODY
            table.makes[number] = GOODS.index(design.makes) if design.makes else NOBODY
            table.burns[number], table.trains[number] = design.burns, kind == "barracks"

    def tile_at(self, point: Sequence[float]) -> Tile:
        if not hasattr(point, "__len__") or len(point) != 2:
            raise InputError(f"a position must be 2 numbers, not {point!r}")
        column, row = (math.floor(finite("a position", number) + self._table.side / 2) for number in point)
        return row, column

    def corner(self, row: int, column: int) -> tuple[float, float]:
        return column - self._table.side / 2, row - self._table.side / 2

    def slot_at(self, row: int, column: int) -> int:
        side = self._table.side
        return self._table.owner[row * side + column] if 0 <= row < side and 0 <= column < side else NOBODY

    def obstacle(self, kind: str, row: int, column: int) -> str | None:
        """Why it cannot go there, if it cannot."""
        table, size = self._table, 1 if kind == ROAD else DESIGNS[kind].size
        if min(row, column) < 0 or max(row, column) + size > table.side:
            return f"would lie off the map, which runs from {-table.side / 2:g} to {table.side / 2:g}"
        for tile in ((row + up) * table.side + column + across for up in range(size) for across in range(size)):
            if table.owner[tile] != NOBODY:
                return f"would overlap {a(KINDS[table.kind[table.owner[tile]]])}"
            if table.road[tile] or table.rough[tile]:
                return "would overlap a road" if table.road[tile] else "would be on a wall or in a marsh"
        return None

    def bounds(self) -> list[tuple[float, float, float, float]]:
        """The area that all that is built lies in, if anything is."""
        built = np.argwhere(self._built())
        return [(*self.corner(*built.min(axis=0)), *self.corner(*built.max(axis=0) + 1))] if len(built) else []

    def _built(self) -> Array:
        built: Array = (self._table.grid("owner") != NOBODY) | (self._table.grid("road") != 0)
        return built

    def check_ground(self, ground: Array) -> None:
        table = self._table
        if len(ground) != table.side:
            cause = f"the map is {len(ground)} tiles wide and the arena {table.side}"
            raise InputError(f"town: {cause}, but a town needs a tile to a unit. Leave out size")
        for row, column in np.argwhere((ground != OPEN) & self._built())[:1]:
            slot, (x, y) = self.slot_at(row, column), self.corner(row, column)
            kind = ROAD if slot == NOBODY else KINDS[table.kind[slot]]
            raise InputError(f"town: the {kind} at ({x:g}, {y:g}) would be on a wall or in a marsh. Move one of them")

    def add(self, kind: str, row: int, column: int) -> None:
        table, tile = self._table, row * self._table.side + column
        table.surveys += 1
        if kind == ROAD:
            table.road[tile], table.road_version = 1, table.road_version + 1
            return
        fresh = {"kind": KINDS.index(kind), "tile": tile, "size": DESIGNS[kind].size, "shift": _shift(table.next_id)}
        slot = table.add_rows(1, fresh | {"changed_at": table.tick, "meal_at": table.tick + MEAL_DAYS * DAY})
        self.footprint(slot)[:] = slot
        self._spread(slot, 1)

    def footprint(self, slot: int) -> Array:
        """Its part of the grid of owners."""
        size, (row, column) = self._table.size[slot], divmod(self._table.tile[slot], self._table.side)
        return self._table.grid("owner")[row : row + size, column : column + size]

    def remove(self, slot: int) -> None:
        self._empty(slot)
        self._spread(slot, -1)
        self.footprint(slot)[:] = NOBODY
        self._table.dismiss(slot)
        self._table.surveys += 1

    def remove_roads(self, rows: slice, columns: slice) -> None:
        self._table.grid("road")[rows, columns] = 0
        self._table.road_version += 1
        self._table.surveys += 1

    def wreck(self, slot: int, *, by_fire: bool) -> None:
        table = self._table
        self._empty(slot)
        self._spread(slot, -1)
        table.state[slot], table.changed_at[slot] = BURNING if by_fire else RUINED, table.tick
        table.walker[slot] = NOBODY
        table.fires, table.collapses = table.fires + by_fire, table.collapses + (not by_fire)
        self._spread(slot, 1)

    def _empty(self, slot: int) -> None:
        table = self._table
        table.homeless, table.people[slot] = table.homeless + table.people[slot], 0
        for cells in table.stock.values():
            table.lost, cells[slot] = table.lost + cells[slot], 0

    def _spread(self, slot: int, sign: int) -> None:
        table, fighters = self._table, self._fighters
        kind = KINDS[table.kind[slot]] if table.state[slot] == STANDING else ""
        design = DESIGNS.get(kind, RUIN)
        if design.rings:
            self._stamp("appeal", slot, sign * _pattern(table.size[slot], 0, *rings(design)))
        if design.waters:
            self._stamp(f"{kind}s", slot, sign * _pattern(table.size[slot], *[1] * (design.waters + 1)))
        if kind == "store":
            table.store_room += sign * STORE_ROOM
            spoilt = (table.array("stores") - table.store_room).clip(0)
            table.array("stores")[:] -= spoilt
            table.lost += int(spoilt.sum())
        if kind == "barracks":
            fighters.barracks += sign
            fighters.fielded |= team_bit(fighters.town_team)

    def _stamp(self, name: str, slot: int, pattern: Array) -> None:
        table = self._table
        reach = (len(pattern) - table.size[slot]) // 2
        row, column = (line - reach for line in divmod(table.tile[slot], table.side))
        cells = table.grid(name)[max(row, 0) : row + len(pattern), max(column, 0) : column + len(pattern)]
        cells += pattern[max(-row, 0) :, max(-column, 0) :][: len(cells), : cells.shape[1]]


def _shift(id: int) -> int:
    """Once there are plenty for every tick, rows that lie together in memory act together."""
    return (id if id < _RUN * DAY else id // _RUN) % DAY


@functools.cache
def _pattern(size: int, inside: int, *around: int) -> Array:
    cells = np.full((size, size), inside)
    for amount in around:
        cells = np.pad(cells, 1, constant_values=amount)
    return cells
