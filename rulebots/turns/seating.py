"""Keeping everyone alive on a cell of their own."""

import numpy as np

from rulebots.combat.grid import WALL
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import service
from rulebots.turns.board import (
    LAYERS,
    SOLID,
    TRAP,
    Board,
    begin_visit,
    cell_under,
    ground,
    is_in_view,
    number_of,
    sitter,
    where,
)
from rulebots.turns.cells import Cell, rings, spiral
from rulebots.turns.index import reindex

_SAME_ROOM = 3  # rings in which an arrival looks for a cell on its own side of the walls


def update_seats(table: Board) -> None:
    if table.seated != table.version + 1:
        seat_from(table, 0)


@service
def seat_from(table: Board, first: int) -> None:
    """Seat the rows from `first` on, each on the nearest cell that is free."""
    for slot in range(first, table.seated_rows):
        _lift(table, slot)
    begin_visit(table)
    for slot in range(first, table.count):
        before = where(table, slot)
        _seat(table, slot)
        table.version += where(table, slot) != before
    table.seated, table.seated_rows = table.version + 1, table.count


@service
def reseat(table: Board, slot: int) -> None:
    """Take in what a deed has done to one row."""
    _lift(table, slot)
    begin_visit(table)
    _seat(table, slot)
    reindex(table, slot)
    table.seated = table.version + 1


def put_on(table: Board, slot: int, cell: Cell) -> None:
    table.x[slot], table.y[slot] = table.next_x[slot], table.next_y[slot] = cell


def has_room_for(table: Board, slot: int) -> bool:
    begin_visit(table)
    return _nearest_free(table, slot) is not None


def open_cells(table: Board) -> int:
    """How many cells are not wall."""
    if not table.terrain:
        return table.board_side**2
    lines = ((np.arange(table.board_side) + 0.5) * table.cells_a_unit).astype(int)
    return int(np.count_nonzero(table.array("ground")[lines[:, None] * table.grid_side + lines]))


def _layer(table: Board, slot: int) -> int:
    return TRAP if table.trap[slot] > 0 else SOLID


def _lift(table: Board, slot: int) -> None:
    if (seat := table.seat_of[slot] - 1) != NOBODY:
        table.seats[seat] = table.seat_of[slot] = 0
        table.solids -= seat % LAYERS == SOLID


def _seat(table: Board, slot: int) -> None:
    if table.health[slot] > 0 and (cell := _nearest_free(table, slot)) is not None:
        seat = LAYERS * number_of(table, cell) + _layer(table, slot)
        table.seats[seat], table.seat_of[slot] = slot + 1, seat + 1
        table.solids += seat % LAYERS == SOLID
        put_on(table, slot, cell)


def _is_vacant(table: Board, cell: Cell, layer: int) -> bool:
    return ground(table, cell) != WALL and sitter(table, cell, layer) == NOBODY


def _nearest_free(table: Board, slot: int) -> Cell | None:
    """Those who crowd one cell during a visit share a search, which goes on outwards."""
    home, layer = cell_under(table, where(table, slot)), _layer(table, slot)
    if _is_vacant(table, home, layer):
        return home
    for number in range(1, rings(_SAME_ROOM) if table.terrain else 0):
        if _is_vacant(table, cell := spiral(home, number), layer) and is_in_view(table, home, cell):
            return cell
    seat = LAYERS * number_of(table, home) + layer
    for number in range(max(table.visits[seat] - table.visit, 1), rings(table.board_side - 1)):
        table.visits[seat] = table.visit + number
        if _is_vacant(table, cell := spiral(home, number), layer):
            return cell
    return None
