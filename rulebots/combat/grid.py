"""A square grid of ground over the arena, and straight lines across it."""

import math

from rulebots.combat.movement import MovementColumns
from rulebots.engine.fields import stored, value

WALL, SLOWEST, SLOW, OPEN = 0.0, 0.1, 0.5, 1.0


class Grid(MovementColumns, asleep="terrain"):
    terrain = value(int)
    grid_side = value(int, saved=True)
    ground = stored(float, lambda table: table.grid_side**2)
    """What speed is multiplied by in each cell, row by row from the bottom."""
    terrain_version = value(int, saved=True)
    """A checksum of the ground."""
    cells_a_unit = value(float, saved=True)


def line_of(table: Grid, coordinate: float) -> int:
    """The column for an x, or the row for a y."""
    line = int((coordinate + table.half) * table.cells_a_unit)
    return 0 if line < 0 else table.grid_side - 1 if line >= table.grid_side else line


def cell_at(table: Grid, x: float, y: float) -> int:
    return line_of(table, y) * table.grid_side + line_of(table, x)


def centre_of(table: Grid, cell: int) -> tuple[float, float]:
    row, column = divmod(cell, table.grid_side)
    return (column + 0.5) / table.cells_a_unit - table.half, (row + 0.5) / table.cells_a_unit - table.half


def on_arena(table: MovementColumns, x: float, y: float) -> tuple[float, float]:
    return min(max(x, -table.half), table.half), min(max(y, -table.half), table.half)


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
    return not table.terrain or first_obstacle(table, x0, y0, x1, y1, SLOWEST) == math.inf
