"""A square grid of ground over the arena, and straight lines across it."""

import math

import numpy as np

from rulebots.combat.movement import MovementColumns
from rulebots.engine.columns import Array
from rulebots.engine.fields import scratch, stored, value
from rulebots.engine.kernel import service

WALL, SLOWEST, SLOW, OPEN = 0.0, 0.1, 0.5, 1.0
BUILT = -0.0
"""Open ground with a building on it. It equals WALL, and only its sign tells them apart."""
_SPAN_BITS, _SPAN = 5, 32
_POINT, _SLACK = 24, 1e-3  # bits of a cell in fixed point, and the share of one that covers any rounding


def by_ground(rows: int) -> int:
    """The length of an array that is sized when the ground changes."""
    return 0


class Grid(MovementColumns, asleep="terrain"):
    terrain = value(int)
    grid_side = value(int, saved=True)
    ground = stored(float, lambda table: table.grid_side**2)
    """What speed is multiplied by in each cell, row by row from the bottom."""
    terrain_version = value(int, saved=True)
    """A checksum of the ground."""
    cells_a_unit = value(float, saved=True)
    wall_bits = scratch(int, by_ground)
    """The walls again, small enough to stay in the processor's cache. Words overlap, so any span lies within one."""
    has_slow_ground = value(int)
    has_built_ground = value(int)

    def fit_walls(self, ground: Array) -> None:
        words = _words_a_row(self)
        walls = np.pad(ground == WALL, [(0, 0), (0, (words + 1) * _SPAN - len(ground))])
        halves = np.packbits(walls, axis=1, bitorder="little").view("<u4").astype(np.int64)
        self.resize({"wall_bits": len(ground) * words})
        self.array("wall_bits")[: len(ground) * words] = (halves[:, :-1] | halves[:, 1:] << _SPAN).ravel()
        self.has_slow_ground = int(((ground != WALL) & (ground != OPEN)).any())
        self.has_built_ground = int(np.signbit(ground).any())


def _words_a_row(table: Grid) -> int:
    return (table.grid_side >> _SPAN_BITS) + 1


def line_of(table: Grid, coordinate: float) -> int:
    """The column for an x, or the row for a y."""
    return _line_at(table, (coordinate + table.half) * table.cells_a_unit)


def _line_at(table: Grid, cells: float) -> int:
    return min(max(int(cells), 0), table.grid_side - 1)


def cell_at(table: Grid, x: float, y: float) -> int:
    return line_of(table, y) * table.grid_side + line_of(table, x)


def centre_of(table: Grid, cell: int) -> tuple[float, float]:
    row, column = divmod(cell, table.grid_side)
    return (column + 0.5) / table.cells_a_unit - table.half, (row + 0.5) / table.cells_a_unit - table.half


def on_arena(table: MovementColumns, x: float, y: float) -> tuple[float, float]:
    return min(max(x, -table.half_width), table.half_width), min(max(y, -table.half_height), table.half_height)


def _walls_in(table: Grid, row: int, first: int, last: int) -> int:
    """0 if there are none between two columns of a row, and the span is short."""
    word = table.wall_bits[row * _words_a_row(table) + (first >> _SPAN_BITS)] >> (first & (_SPAN - 1))
    return word & ((2 << ((last - first) & (_SPAN - 1))) - 1) | (last - first) >> _SPAN_BITS


def is_far_from_walls(table: Grid, x: float, y: float, reach: float) -> bool:
    """A quick test that no wall is within `reach` along both axes. False means that one may be."""
    first, last = line_of(table, x - reach), line_of(table, x + reach)
    bottom, top = line_of(table, y - reach), line_of(table, y + reach)
    return _walls_in(table, bottom, first, last) | _walls_in(table, top, first, last) | (top - bottom) >> 1 == 0


def misses_walls(table: Grid, x0: float, y0: float, x1: float, y1: float, radius: float) -> bool:
    """The same for a whole line, a row of cells at a time."""
    scale, half, one, found = table.cells_a_unit, table.half, 1 << _POINT, 0
    margin, u, v = radius * scale + _SLACK, (x0 + half) * scale, (y0 + half) * scale
    run, rise = (x1 - x0) * scale, (y1 - y0) * scale
    bottom, top = _line_at(table, v + min(rise, 0.0) - margin), _line_at(table, v + max(rise, 0.0) + margin)
    left, right = _line_at(table, u + min(run, 0.0) - margin), _line_at(table, u + max(run, 0.0) + margin)
    slope = run / math.copysign(max(abs(rise), _SLACK), rise)
    middle, step = int((u + (bottom + 0.5 - v) * slope) * one), int(slope * one)
    spread = int((abs(slope) * (0.5 + margin + _SLACK) + margin) * one)
    for row in range(bottom, top + 1):
        first, last = max((middle - spread) >> _POINT, left), min((middle + spread) >> _POINT, right)
        found, middle = found | _walls_in(table, row, min(first, right), last), middle + step
    return found == 0


def first_obstacle(table: Grid, x0: float, y0: float, x1: float, y1: float, slowest: float) -> float:
    """The share of the way at which a line enters ground slower than `slowest`, or infinity.

    It crosses one edge at a time, so it cannot slip between two walls that touch at a corner.
    """
    column, row, last_column, last_row = line_of(table, x0), line_of(table, y0), line_of(table, x1), line_of(table, y1)
    across, up = (1 if last_column > column else -1), (1 if last_row > row else -1)
    next_x = next_y = every_x = every_y = math.inf
    if column != last_column:
        every_x = 1 / (abs(x1 - x0) * table.cells_a_unit)
        next_x = abs(column + (across > 0) - (x0 + table.half) * table.cells_a_unit) * every_x
    if row != last_row:
        every_y = 1 / (abs(y1 - y0) * table.cells_a_unit)
        next_y = abs(row + (up > 0) - (y0 + table.half) * table.cells_a_unit) * every_y
    while column != last_column or row != last_row:
        if row == last_row or (column != last_column and next_x < next_y):
            share, next_x, column = next_x, next_x + every_x, column + across
        else:
            share, next_y, row = next_y, next_y + every_y, row + up
        if table.ground[row * table.grid_side + column] < slowest:
            return share
    return math.inf


def is_open(table: Grid, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether no wall lies between two points of the arena."""
    return not table.terrain or passes_walls(table, x0, y0, x1, y1, False)


def is_open_both_ways(table: Grid, x0: float, y0: float, x1: float, y1: float) -> bool:
    """For sight and blows. A line that just touches a corner may be open from one end, and then counts as shut."""
    return not table.terrain or passes_walls(table, x0, y0, x1, y1, True)


@service
def passes_walls(table: Grid, x0: float, y0: float, x1: float, y1: float, both_ways: int) -> bool:
    """Nearly every rule asks this, and would otherwise compile a copy."""
    if misses_walls(table, x0, y0, x1, y1, 0.0):
        return True
    is_clear = first_obstacle(table, x0, y0, x1, y1, SLOWEST) == math.inf
    return is_clear and (not both_ways or first_obstacle(table, x1, y1, x0, y0, SLOWEST) == math.inf)
