"""Where to run to, among walls: the ground nearby is flooded from the threat, and then from the one who flees."""

import math

from rulebots.combat.grid import cell_at, centre_of, on_arena
from rulebots.combat.hubs import DRY, SPOTS_ACROSS, drain, flood
from rulebots.combat.paths import Paths, is_easy
from rulebots.combat.steps import STRAIGHT, least_cost
from rulebots.engine.kernel import service

_HORIZON = 7  # cells. With more, it would circle tightly in a room, for the sake of a long run
_CLOSEST_PASS = 0.6  # how much of its lead it will give up to get by
_FOR_RUNNING, _FOR_EACH_EXIT, _FOR_KEEPING_ON, _FOR_CLOSING = 0.6, 0.15, 0.1, 20.0  # cells of lead


def has_clear_run(table: Paths, me: int) -> bool:
    """Whether it can keep on the way that it would take on open ground, for as far as it looks."""
    x, y = table.x[me], table.y[me]
    dx, dy = table.next_x[me] - x, table.next_y[me] - y
    scale = _HORIZON / table.cells_a_unit / (math.sqrt(dx * dx + dy * dy) + 1e-9)
    end_x, end_y = on_arena(table, x + dx * scale, y + dy * scale)
    return is_easy(table, x, y, end_x, end_y)


def _closing(dx: float, dy: float, threat_dx: float, threat_dy: float) -> float:
    """How squarely a run heads for the threat, from 0 to 1."""
    along = max(dx * threat_dx + dy * threat_dy, 0.0)
    return along * along / ((dx * dx + dy * dy) * (threat_dx * threat_dx + threat_dy * threat_dy) + 1e-9)


@service
def find_refuge(table: Paths, me: int, threat_x: float, threat_y: float) -> int:
    """A cell that is a long walk from the threat and a long run for itself, since a short one ends in a corner."""
    side, x, y = table.grid_side, table.x[me], table.y[me]
    row, column = divmod(found := cell_at(table, x, y), side)
    bottom, left = max(row - _HORIZON, 0) - 1, max(column - _HORIZON, 0) - 1
    rows, columns = min(row + _HORIZON, side - 1) - bottom, min(column + _HORIZON, side - 1) - left
    corner, home = bottom * side + left, (row - bottom) * SPOTS_ACROSS + column - left
    threat_row, threat_column = divmod(cell_at(table, threat_x, threat_y), side)
    threat_row, threat_column = threat_row - bottom, threat_column - left
    drain(table, rows, columns)
    if 0 < threat_row <= rows and 0 < threat_column <= columns:
        flood(table, corner, threat_row * SPOTS_ACROSS + threat_column)
    is_walked = table.depth[home] != DRY  # or else the threat is far off or shut away, and goes as the crow flies
    for up in range(1, rows + 1):
        for across in range(1, columns + 1):
            spot = up * SPOTS_ACROSS + across
            table.danger[spot] = table.depth[spot] if is_walked else least_cost(up - threat_row, across - threat_column)
    drain(table, rows, columns)
    flood(table, corner, home)
    face_x, face_y, best = table.face_x[me], table.face_y[me], -math.inf
    keenness = _FOR_KEEPING_ON / (math.sqrt(face_x * face_x + face_y * face_y) + 1e-300)
    for up in range(1, rows + 1):
        for across in range(1, columns + 1):
            spot, cell = up * SPOTS_ACROSS + across, corner + up * side + across
            run, lead = table.depth[spot], table.danger[spot]
            if run <= _HORIZON * STRAIGHT and run - lead <= _CLOSEST_PASS * table.danger[home]:
                end_x, end_y = centre_of(table, cell)
                gap = math.sqrt((end_x - threat_x) * (end_x - threat_x) + (end_y - threat_y) * (end_y - threat_y))
                onward = ((end_x - x) * face_x + (end_y - y) * face_y) * keenness
                score = (lead / 2 + _FOR_RUNNING * run) / STRAIGHT + (gap / 2 + onward) * table.cells_a_unit
                score -= _FOR_CLOSING * _closing(end_x - x, end_y - y, threat_x - x, threat_y - y)
                if (score := score + _FOR_EACH_EXIT * (table.steps[cell] & 255).bit_count()) > best:
                    found, best = cell, score
    return found
