"""How near one can get to a place that there is no way to."""

import math

from rulebots.combat.grid import cell_at, centre_of
from rulebots.combat.paths import Paths
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import service

_REGION_SHIFT = 24
_INSET = 0.2  # of a cell, from its middle, which leaves a body room beside a wall


def is_joined(table: Paths, x0: float, y0: float, x1: float, y1: float) -> bool:
    region = table.region[cell_at(table, x0, y0)]
    return region != 0 and region == table.region[cell_at(table, x1, y1)]


def _apart(table: Paths, one: int, other: int) -> int:
    """In cells, squared."""
    up, across = one // table.grid_side - other // table.grid_side, one % table.grid_side - other % table.grid_side
    return up * up + across * across


def _gap(table: Paths, start: int, goal: int) -> int:
    """From the goal to the region of `start`. It follows from the ground alone, so remembering it changes nothing."""
    side, region, known = table.grid_side, table.region[start], table.gaps[goal]
    if known >> _REGION_SHIFT == region:
        return known & (1 << _REGION_SHIFT) - 1
    (row, column), least, up = divmod(goal, side), _apart(table, start, goal), 0
    while up * up < least:
        span = int(math.sqrt(least - up * up))
        for across in range(max(-span, -column), min(span + 1, side - column)) if 0 <= row + up < side else range(0):
            if table.region[goal + up * side + across] == region:
                least = min(least, up * up + across * across)
        up = -up if up > 0 else 1 - up
    table.gaps[goal] = region << _REGION_SHIFT | least
    return least


@service
def nearest_cell(table: Paths, start: int, goal: int, favourite: int) -> int:
    """Of those that can be reached. Among equals it is the favourite, or else the nearest to the start."""
    side, region, gap = table.grid_side, table.region[start], _gap(table, start, goal)
    if table.region[favourite] == region and _apart(table, favourite, goal) == gap:
        return favourite
    (row, column), radius, found = divmod(goal, side), int(math.sqrt(gap)), NOBODY
    for up in range(max(-radius, -row), min(radius + 1, side - row)):
        span = int(math.sqrt(gap - up * up))
        for across in range(-span, span + 1, max(2 * span, 1)):
            cell = goal + up * side + across
            is_as_near = 0 <= column + across < side and table.region[cell] == region
            if is_as_near and (found == NOBODY or _apart(table, cell, start) < _apart(table, found, start)):
                found = cell
    return found


def nearest_point(table: Paths, x0: float, y0: float, x: float, y: float, favourite: int) -> tuple[float, float]:
    """To a point of the arena, among those that can be walked to from (x0, y0)."""
    start, goal = cell_at(table, x0, y0), cell_at(table, x, y)
    if table.region[start] in (0, table.region[goal]):
        return x, y
    middle_x, middle_y = centre_of(table, nearest_cell(table, start, goal, favourite))
    inset = _INSET / table.cells_a_unit
    return min(max(x, middle_x - inset), middle_x + inset), min(max(y, middle_y - inset), middle_y + inset)
