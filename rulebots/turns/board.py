"""The ground of each cell, who stands on it, and what is within reach from it."""

import math

from rulebots.combat.character import CombatColumns
from rulebots.combat.grid import OPEN, WALL, cell_at, is_open_both_ways
from rulebots.combat.teams import NEUTRAL
from rulebots.engine.fields import NOBODY, scratch, stat, value
from rulebots.turns.cells import Cell, between, distance, steps_between

SOLID, TRAP, LAYERS = 0, 1, 2


class Board(CombatColumns):
    """A cell holds one living thing, and one trap. Bodies are in nobody's way.

    The seats are a cache of the rows. Deeds keep it true; after any other change, `seating` builds it again.
    """

    trap = stat()
    """The damage to whatever enters its cell."""

    board_side = value(int)
    seats = scratch(int, lambda rows: 0)
    """For each layer of each cell, one more than the slot of what is there, or 0."""
    seat_of = scratch(int)
    """For each row, one more than its seat, or 0."""
    seated = value(int)
    """One more than the version of the table that the seats are true for."""
    seated_rows = value(int)
    solids = value(int)
    visits = scratch(int, lambda rows: 0)
    """A search's notes on each seat. They count only if they are `visit` or more, so nobody has to wipe them."""
    visit = value(int)

    def fit_board(self) -> None:
        self.board_side = math.ceil(2 * self.half)
        self.resize(dict.fromkeys(("seats", "visits"), LAYERS * self.board_side**2))


def begin_visit(table: Board) -> int:
    table.visit += 1 << 23  # more than any note, which is a place in a spiral
    return table.visit


def where(table: Board, slot: int) -> Cell:
    return table.x[slot], table.y[slot]


def cell_under(table: Board, point: tuple[float, float]) -> Cell:
    """Or the nearest on the board."""
    half, last = table.half, table.board_side - 1.0
    across, up = min(max(point[0] + half, 0.0), last), min(max(point[1] + half, 0.0), last)
    return int(across) + 0.5 - half, int(up) + 0.5 - half


def is_on_board(table: Board, cell: Cell) -> bool:
    return abs(cell[0]) < table.half and abs(cell[1]) < table.half


def number_of(table: Board, cell: Cell) -> int:
    """Of a cell that is on the board."""
    last = table.board_side - 1
    return min(int(cell[1] + table.half), last) * table.board_side + min(int(cell[0] + table.half), last)


def cell_numbered(table: Board, number: int) -> Cell:
    up, across = divmod(number, table.board_side)
    return across + 0.5 - table.half, up + 0.5 - table.half


def sitter(table: Board, cell: Cell, layer: int) -> int:
    return table.seats[LAYERS * number_of(table, cell) + layer] - 1 if is_on_board(table, cell) else NOBODY


def occupant(table: Board, cell: Cell) -> int:
    return sitter(table, cell, SOLID)


def trap_on(table: Board, cell: Cell) -> int:
    return sitter(table, cell, TRAP)


def is_scenery(table: Board, slot: int) -> bool:
    return slot != NOBODY and table.team[slot] == NEUTRAL and table.speed[slot] == 0


def ground(table: Board, cell: Cell) -> float:
    """What speed is multiplied by at its centre. Beyond the edge is wall."""
    if not is_on_board(table, cell):
        return WALL
    return table.ground[cell_at(table, cell[0], cell[1])] if table.terrain else OPEN


def cost(table: Board, cell: Cell) -> int:
    """The points that it takes to walk onto a cell."""
    return 1 if ground(table, cell) == OPEN else 2


def has_fine_map(table: Board) -> bool:
    """Whether tiles are smaller than cells, so that a wall may run between two centres."""
    return bool(table.terrain) and table.cells_a_unit > 1


def is_in_view(table: Board, start: Cell, end: Cell) -> bool:
    return is_open_both_ways(table, start[0], start[1], end[0], end[1])


def _is_barred(table: Board, start: Cell, end: Cell) -> bool:
    return ground(table, end) == WALL or (has_fine_map(table) and not is_in_view(table, start, end))


def _is_barred_via(table: Board, start: Cell, corner: Cell, end: Cell) -> bool:
    return _is_barred(table, start, corner) or (has_fine_map(table) and not is_in_view(table, end, corner))


def is_walled(table: Board, start: Cell, end: Cell) -> bool:
    """Whether a step to the next cell would meet a wall, or cut its corner."""
    if _is_barred(table, start, end):
        return True
    if not table.terrain or start[0] == end[0] or start[1] == end[1]:
        return False
    one, other = (start[0], end[1]), (end[0], start[1])
    return _is_barred_via(table, start, one, end) or _is_barred_via(table, start, other, end)


def are_neighbours(table: Board, start: Cell, end: Cell) -> bool:
    """Whether they touch, and no wall parts them. It takes two walls that meet at a corner to part a diagonal."""
    if steps_between(start, end) > 1:
        return False
    one, other = (start[0], end[1]), (end[0], start[1])
    return not (table.terrain and _is_barred_via(table, start, one, end) and _is_barred_via(table, start, other, end))


def is_free(table: Board, start: Cell, end: Cell) -> bool:
    return occupant(table, end) == NOBODY and not is_walled(table, start, end)


def reaches(table: Board, me: int, cell: Cell) -> bool:
    here = where(table, me)
    if steps_between(here, cell) <= 1:
        return table.reach[me] > 0 and are_neighbours(table, here, cell)
    return distance(here, cell) < table.reach[me] and is_in_view(table, here, cell)


def is_clear_shot(table: Board, start: Cell, end: Cell) -> bool:
    if steps_between(start, end) <= 1:
        return are_neighbours(table, start, end)
    return is_in_view(table, start, end) and not any(is_scenery(table, occupant(table, c)) for c in between(start, end))
