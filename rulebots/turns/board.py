"""Cells one unit wide, and who stands on them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from rulebots.combat.grid import OPEN, WALL, cell_at
from rulebots.combat.teams import NEUTRAL
from rulebots.core.errors import InputError
from rulebots.engine.fields import NOBODY
from rulebots.turns.index import reindex

if TYPE_CHECKING:
    from rulebots.turns.columns import TurnColumns

Cell = tuple[float, float]
"""A cell is known by the point at its centre."""
AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


def steps_between(one: Cell, other: Cell) -> int:
    return int(max(abs(one[0] - other[0]), abs(one[1] - other[1])))


def heading(start: Cell, end: Cell) -> tuple[int, int]:
    """The nearest of the eight ways."""
    steps = steps_between(start, end) or 1
    return round((end[0] - start[0]) / steps), round((end[1] - start[1]) / steps)


def between(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells that a straight line crosses, without its ends."""
    steps = steps_between(start, end)
    for step in range(1, steps):
        yield start[0] + round((end[0] - start[0]) * step / steps), start[1] + round((end[1] - start[1]) * step / steps)


class Board:
    """A cell holds one living thing, and one trap. Bodies are in nobody's way.

    This is a cache of the table. Actions keep it true; after any other change it is built again.
    """

    def __init__(self, table: "TurnColumns") -> None:
        self._table, self._version = table, NOBODY
        self._solid: dict[Cell, int] = {}
        self._traps: dict[Cell, int] = {}
        self._ground: dict[Cell, float] = {}
        self._ground_version = 0
        self._open = 0, 0  # a version of the terrain, and how many cells it leaves open

    def cell(self, x: float, y: float) -> Cell:
        """The cell under a point, or the nearest on the board."""
        half = self._table.half
        last = 2 * half - 1
        return min(max(math.floor(x + half), 0), last) + 0.5 - half, min(
            max(math.floor(y + half), 0), last
        ) + 0.5 - half

    def ground(self, cell: Cell) -> float:
        """What speed is multiplied by there. Beyond the edge is wall."""
        table = self._table
        if self._ground_version != (version := table.terrain and table.terrain_version):
            self._ground, self._ground_version = {}, version
        if (ground := self._ground.get(cell)) is None:
            inside = abs(cell[0]) < table.half and abs(cell[1]) < table.half
            ground = (table.ground[cell_at(table, *cell)] if table.terrain else OPEN) if inside else WALL
            self._ground[cell] = ground
        return ground

    def occupant(self, cell: Cell) -> int:
        self.update()
        return self._solid.get(cell, NOBODY)

    def trap(self, cell: Cell) -> int:
        self.update()
        return self._traps.get(cell, NOBODY)

    def is_scenery(self, slot: int) -> bool:
        return self._table.team[slot] == NEUTRAL and self._table.speed[slot] == 0

    def is_walled(self, start: Cell, end: Cell) -> bool:
        """Whether a step to the next cell would enter a wall, or cut its corner."""
        if start[0] != end[0] and start[1] != end[1]:
            return WALL in (self.ground(end), self.ground((start[0], end[1])), self.ground((end[0], start[1])))
        return self.ground(end) == WALL

    def is_pinched(self, start: Cell, end: Cell) -> bool:
        """Whether two walls that touch at a corner part these neighbours."""
        return self.ground((start[0], end[1])) == WALL == self.ground((end[0], start[1]))

    def is_free(self, start: Cell, end: Cell) -> bool:
        return self.occupant(end) == NOBODY and not self.is_walled(start, end)

    def cost(self, cell: Cell) -> int:
        """The points that it takes to walk onto a cell."""
        return 1 if self.ground(cell) == OPEN else 2

    def move(self, slot: int, cell: Cell) -> None:
        table = self._table
        self._lift(slot)
        table.x[slot], table.y[slot] = table.next_x[slot], table.next_y[slot] = cell
        self.note(slot)

    def note(self, slot: int) -> None:
        """Take in what an action has done to one row."""
        self._lift(slot)
        if self._table.health[slot] > 0:
            self._seat(slot, {})
        reindex(self._table, slot)
        self._version = self._table.version

    def update(self) -> None:
        table = self._table
        if self._version != table.version:
            self._solid, self._traps = {}, {}
            self._seat_all(np.flatnonzero(table.array("health") > 0).tolist())

    @contextmanager
    def seating(self, count: int, x: Any, y: Any) -> Iterator[tuple[Any, Any]]:
        """Rows added inside, at the points that this gives, end up on the nearest free cells."""
        table, half = self._table, self._table.half
        if count > (room := self.vacancies()):
            raise InputError(f"the board has {room:,} free cells, too few for {count:,} more")
        first = table.count
        yield tuple(np.minimum(np.floor(axis + half), 2 * half - 1) + 0.5 - half for axis in (x, y))
        self._seat_all([slot for slot in range(first, table.count) if table.health[slot] > 0])

    def vacancies(self) -> int:
        self.update()
        table, side = self._table, int(2 * self._table.half)
        if table.terrain and self._open[0] != table.terrain_version:
            lines = ((np.arange(side) + 0.5) * table.cells_a_unit).astype(int)
            ground = table.array("ground")[lines[:, None] * table.grid_side + lines]
            self._open = table.terrain_version, int(np.count_nonzero(ground))
        return max((self._open[1] if table.terrain else side * side) - len(self._solid), 0)

    def _lift(self, slot: int) -> None:
        self.update()
        cell = self._table.x[slot], self._table.y[slot]
        for layer in (self._solid, self._traps):
            if layer.get(cell) == slot:
                del layer[cell]

    def _seat_all(self, slots: list[int]) -> None:
        searches: dict[tuple[Cell, bool], Iterator[Cell]] = {}
        if sum(self._seat(slot, searches) for slot in slots):
            self._table.version += 1
        self._version = self._table.version

    def _seat(self, slot: int, searches: dict[tuple[Cell, bool], Iterator[Cell]]) -> bool:
        """Returns whether it had to be moved. Those who crowd one cell share a search, which goes on outwards."""
        table = self._table
        is_trap, here = table.trap[slot] > 0, (table.x[slot], table.y[slot])
        layer, cell = self._traps if is_trap else self._solid, self.cell(*here)
        if cell in layer or self.ground(cell) == WALL:
            search = searches.setdefault((cell, is_trap), self._rings(cell))
            cell = next((near for near in search if near not in layer and self.ground(near) != WALL), cell)
        layer[cell] = slot
        if cell != here:
            table.x[slot], table.y[slot] = table.next_x[slot], table.next_y[slot] = cell
        return cell != here

    def _rings(self, cell: Cell) -> Iterator[Cell]:
        x, y = cell
        for ring in range(1, int(2 * self._table.half)):
            for side in sorted(range(1 - ring, ring + 1), key=abs):
                yield from ((x + ring, y + side), (x - side, y + ring), (x - ring, y - side), (x + side, y - ring))
