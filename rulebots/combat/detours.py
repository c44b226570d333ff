"""The way round bodies that will not move.

The directions about a fighter are the bits of a word, anticlockwise from its heading. They are spread evenly along a
diamond rather than a circle, which takes no trigonometry.
"""

import math

from rulebots.combat.crowd import SOLID, WIDTH, CrowdColumns, left_to_go
from rulebots.combat.grid import WALL, cell_at

FAR_OFF = 4.0
"""A goal that is further is worth a long detour."""
_SNUG = 0.84 * WIDTH
_QUARTER = 12
_ROUND, _WIDE, _WIDEST = 4 * _QUARTER, _QUARTER + 2, _QUARTER + 8
_FEELER = 0.5


def offset(table: CrowdColumns, me: int, other: int, x: float, y: float) -> tuple[float, float]:
    """How far a neighbour is along a heading, and how far to the left of it."""
    dx, dy = table.x[other] - table.x[me], table.y[other] - table.y[me]
    return dx * x + dy * y, dy * x - dx * y


def berth(table: CrowdColumns, me: int, other: int) -> float:
    """How near it will pass. It can wedge itself into a rank of its own team."""
    return _SNUG if table.team[me] == table.team[other] else WIDTH


def _bearing(along: float, left: float) -> float:
    """From minus half the round to half of it."""
    share = _QUARTER * left / (abs(along) + abs(left) + 1e-300)
    return share if along >= 0 else math.copysign(2.0 * _QUARTER, left) - share


def _hidden_by(along: float, left: float, berth: float) -> int:
    tangent = math.sqrt(max(along * along + left * left - berth * berth, 0.0))
    first = math.ceil(_bearing(along * tangent + left * berth, left * tangent - along * berth))
    last = math.floor(_bearing(along * tangent - left * berth, left * tangent + along * berth))
    first, run = first % _ROUND, (1 << (last - first + 1) % _ROUND) - 1
    return (run & (1 << _ROUND - first) - 1) << first | run >> _ROUND - first


def _turned(table: CrowdColumns, me: int, turn: int) -> tuple[float, float]:
    along = _QUARTER - abs(turn)
    left = math.copysign(_QUARTER - abs(along), turn)
    x, y, length = table.heading_x[me], table.heading_y[me], math.sqrt(along * along + left * left)
    return (x * along - y * left) / length, (y * along + x * left) / length


def _least_turn(table: CrowdColumns, me: int, hidden: int, hand: int) -> int:
    """To one side, or 0 if that side is shut."""
    for size in range(1, 1 + (_WIDEST if left_to_go(table, me) > FAR_OFF * FAR_OFF else _WIDE)):
        if not hidden >> (hand * size) % _ROUND & 1:
            x, y = _turned(table, me, hand * size)
            x, y = table.x[me] + _FEELER * x, table.y[me] + _FEELER * y
            is_off = abs(x) > table.half_width or abs(y) > table.half_height
            return 0 if is_off or (table.terrain and table.ground[cell_at(table, x, y)] == WALL) else size
    return 0


def way_round(table: CrowdColumns, me: int, neighbours: int, favoured: int) -> tuple[float, float]:
    """The free direction nearest to its heading, or (0, 0). It keeps to one side, or it would rock in every notch."""
    hidden, to_go = 0, left_to_go(table, me)
    for place in range(neighbours):
        if table.relation[place] == SOLID:
            along, left = offset(table, me, table.neighbour[place], table.heading_x[me], table.heading_y[me])
            if along * along + left * left < to_go:
                hidden |= _hidden_by(along, left, berth(table, me, table.neighbour[place]))
    hand, least = 0, _ROUND
    for side in range(-1, 2, 2):
        if size := _least_turn(table, me, hidden, side * favoured):
            size -= _ROUND * (side * favoured == table.detour_side[me])
            if size <= least:
                hand, least = side * favoured, size
    if hand == 0:
        return 0.0, 0.0
    table.detour_side[me] = hand
    return _turned(table, me, hand * (least % _ROUND))
