"""The way round walls.

A near goal gets a search of its own. A far one shares a cached field of costs with the goals around it, and the
further it is, the wider they may spread. Each is a function of the ground alone, so caches change no result.
"""

import math

from rulebots.combat.grid import SLOWEST, WALL, Grid, cell_at, centre_of, first_obstacle
from rulebots.engine.fields import NOBODY, scratch, value
from rulebots.engine.kernel import service

_NEAR = 48.0  # cells of walking
_FINEST, _BLOCKS_AWAY = 4, 12
_LOOK_AHEAD = 24
_MOST_FIELDS, _FIELD_CELLS = 256, 16_000_000
_ACROSS, _UP = (1, -1, 0, 0, 1, -1, 1, -1), (0, 0, 1, -1, 1, 1, -1, -1)
_DIAGONAL = math.sqrt(2)


def _none(rows: int) -> int:
    return 0


class Paths(Grid, asleep="terrain"):
    region = scratch(int, _none)
    """Cells that can be walked between have the same number. Walls have 0."""
    costs = scratch(float, _none)
    """Fields, one after another, of 1 more than the cost to the goal, or 0. The first is the near search's."""
    field_count = value(int)
    field_goal = scratch(int, lambda rows: _MOST_FIELDS)
    field_used = scratch(int, lambda rows: _MOST_FIELDS)
    field_clock = value(int)
    touched = scratch(int, _none)
    touched_count = value(int)
    heap_keys = scratch(float, _none)
    heap_cells = scratch(int, _none)
    fitted_version = value(int)

    @property
    def workload(self) -> int:
        return super().workload + (self.grid_side**2 // 8 if self.terrain else 0)

    def restored(self) -> None:
        super().restored()
        self.fit_paths()

    def fit_paths(self) -> None:
        """Start the caches afresh if the ground has changed."""
        if not self.terrain or self.fitted_version == self.terrain_version:
            return
        cells = self.grid_side**2
        room = _FIELD_CELLS * min(self.id_step, 8) // self.id_step  # many tables of one world share eight tables' room
        self.fitted_version, self.field_count = self.terrain_version, min(max(room // cells, 8), _MOST_FIELDS)
        lengths = {"region": 1, "touched": 1, "costs": self.field_count, "heap_keys": 8, "heap_cells": 8}
        self.resize({name: times * cells for name, times in lengths.items()})
        self.array("costs")[:cells] = self.touched_count = 0
        self.array("field_goal")[:] = NOBODY
        self._label_regions()

    def _label_regions(self) -> None:
        from scipy.ndimage import label  # slow to import, and only maps need it

        side = self.grid_side
        regions, _ = label(self.array("ground")[: side**2].reshape(side, side) != WALL)
        self.array("region")[: side**2] = regions.ravel()


def _neighbour(table: Paths, row: int, column: int, turn: int) -> tuple[int, float]:
    """The cell one step away and the cost of the step, or NOBODY. The first four turns are straight."""
    across, up = _ACROSS[turn], _UP[turn]
    side, ground = table.grid_side, table.ground
    if not (0 <= column + across < side and 0 <= row + up < side):
        return NOBODY, 0.0
    cell = row * side + column
    other = cell + up * side + across
    if ground[other] == WALL or (turn > 3 and (ground[cell + across] == WALL or ground[cell + up * side] == WALL)):
        return NOBODY, 0.0
    return other, (_DIAGONAL if turn > 3 else 1.0) * 2 / (ground[cell] + ground[other])


def _push(table: Paths, size: int, key: float, cell: int) -> None:
    keys, cells = table.heap_keys, table.heap_cells
    while size and keys[(size - 1) >> 1] > key:
        keys[size], cells[size] = keys[(size - 1) >> 1], cells[(size - 1) >> 1]
        size = (size - 1) >> 1
    keys[size], cells[size] = key, cell


def _drop_first(table: Paths, size: int) -> None:
    """Take the least from a heap that then holds `size`."""
    keys, cells, place = table.heap_keys, table.heap_cells, 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += keys[child + 1] < keys[child]
        if keys[child] >= keys[size]:
            break
        keys[place], cells[place] = keys[child], cells[child]
        place = child
    keys[place], cells[place] = keys[size], cells[size]


def _at_least(side: int, cell: int, start: int) -> float:
    if start == NOBODY:
        return 0.0
    across, up = abs(cell % side - start % side), abs(cell // side - start // side)
    return max(across, up) + (_DIAGONAL - 1) * min(across, up)


@service
def spread(table: Paths, base: int, goal: int, start: int) -> bool:
    """Write costs outwards from `goal`: everywhere, or by A* just as far as a `start` that is near."""
    side, costs = table.grid_side, table.costs
    costs[base + goal], size = 1.0, 1
    _push(table, 0, 1.0 + _at_least(side, goal, start), goal)
    if start != NOBODY:
        table.touched[0], table.touched_count = goal, 1
    while size:
        key, cell = table.heap_keys[0], table.heap_cells[0]
        size -= 1
        _drop_first(table, size)
        if start != NOBODY and (cell == start or key > _NEAR):
            return key <= _NEAR
        if key > costs[base + cell] + _at_least(side, cell, start) + 1e-9:
            continue
        row, column = divmod(cell, side)
        for turn in range(8):
            other, step = _neighbour(table, row, column, turn)
            if other == NOBODY:
                continue
            cost, known = costs[base + cell] + step, costs[base + other]
            if known == 0 or cost < known - 1e-9:
                if known == 0 and start != NOBODY:
                    table.touched[table.touched_count] = other
                    table.touched_count += 1
                costs[base + other] = cost
                _push(table, size, cost + _at_least(side, other, start), other)
                size += 1
    return start == NOBODY


def is_easy(table: Grid, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a straight walk meets no wall, and no ground slower than at its ends."""
    slowest = max(min(table.ground[cell_at(table, x0, y0)], table.ground[cell_at(table, x1, y1)]), SLOWEST)
    return first_obstacle(table, x0, y0, x1, y1, slowest) == math.inf


def _field_for(table: Paths, goal: int, block: int) -> int:
    """Where a field starts that leads to within an easy walk of `goal`."""
    side = table.grid_side
    (row, column), (x, y) = divmod(goal, side), centre_of(table, goal)
    while block > 1:
        middle = min(row - row % block + block // 2, side - 1) * side + min(
            column - column % block + block // 2, side - 1
        )
        middle_x, middle_y = centre_of(table, middle)
        if table.region[middle] == table.region[goal] and is_easy(table, x, y, middle_x, middle_y):
            goal = middle
            break
        block //= 2
    number = 1
    for other in range(1, table.field_count):
        if table.field_goal[other] == goal:
            number = other
            break
        if table.field_used[other] < table.field_used[number]:
            number = other
    table.field_clock += 1
    table.field_used[number], base = table.field_clock, number * side * side
    if table.field_goal[number] != goal:
        table.field_goal[number] = goal
        for cell in range(side * side):
            table.costs[base + cell] = 0.0
        spread(table, base, goal, NOBODY)
    return base


def block_for(table: Grid, distance: float) -> int:
    """How many cells wide the goals that share a field may spread, this far away."""
    block = _FINEST
    while 2 * block * _BLOCKS_AWAY <= distance * table.cells_a_unit:
        block *= 2
    return block


@service
def waypoint(table: Paths, x: float, y: float, goal: int, block: int) -> int:
    """The furthest cell on the way to a reachable `goal` that can be walked to straight."""
    side, costs, base = table.grid_side, table.costs, 0
    cell = found = cell_at(table, x, y)
    for place in range(table.touched_count):
        costs[table.touched[place]] = 0.0
    if not spread(table, 0, goal, cell):
        base = _field_for(table, goal, block)
    for step in range(_LOOK_AHEAD):
        if costs[base + cell] == 1.0:
            break
        (row, column), best = divmod(cell, side), math.inf
        for turn in range(8):
            other, cost = _neighbour(table, row, column, turn)
            if other != NOBODY and costs[base + other] > 0 and costs[base + other] + cost < best:
                cell, best = other, costs[base + other] + cost
        next_x, next_y = centre_of(table, cell)
        if step and not is_easy(table, x, y, next_x, next_y):
            break
        found = cell
    return found
