"""Who is next to whom, and what each is to the other.

Bodies have a grid of their own, with cells about as wide as they are. It wraps round, so its size follows from their
number alone, however far apart they are.
"""

import math

from rulebots.combat.alliances import foes_of
from rulebots.combat.character import CombatColumns
from rulebots.combat.movement import RADIUS
from rulebots.combat.progress import BLOCKED, GOING_ROUND, IDLE, SAME_AIM, SETTLED
from rulebots.combat.teams import team_bit
from rulebots.engine.fields import NOBODY, scratch, value
from rulebots.engine.handle import Handle
from rulebots.engine.kernel import kernel

WIDTH = 2 * RADIUS
LOOK = 1.25
"""How far ahead a walker heeds others."""
MOST_NEIGHBOURS = 32

BESIDE, PASSING, AHEAD, ARRIVED, SOLID = range(5)
"""What a neighbour is to a walker: one to keep off, to slip past, to follow, to stop behind, or to go round."""

MOVING, HALTED, AT_REST, CHARGING, _IN_MELEE, _HELD_UP = (1 << bit for bit in range(6))
"""The bits of a mood. One who is neither moving nor halted in a queue is standing."""
_MELEE, _HELD_UP_AFTER = 2.0, 20
_MOST_A_ROW, _SPARE_CELLS = 24, 8
_PACKING = 0.85
_ALIKE = 0.3  # the cosine between headings


def _cells(rows: int) -> int:
    return 1 << max(2 * rows, 64).bit_length()


class CrowdColumns(CombatColumns):
    mood = scratch(int, bits=8)
    circling = scratch(int, bits=8)
    """Its `detour_side` as the tick began, if it is going round."""
    cell_mask = value(int)
    cells_across = value(int)
    body_count = value(int)
    body_cell = scratch(int, bits=32)
    first_body = scratch(int, lambda rows: _cells(rows) + _SPARE_CELLS, bits=32)
    seekers = scratch(int, _cells, bits=32)
    """How many are bound for each cell."""
    # In the order of their cells.
    body_slot = scratch(int, bits=32)
    body_x = scratch(float)
    body_y = scratch(float)
    # Those of one fighter.
    neighbour = scratch(int, lambda rows: MOST_NEIGHBOURS + _MOST_A_ROW, private=True)
    relation = scratch(int, lambda rows: MOST_NEIGHBOURS, private=True)

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        self.wake("walking")

    def restored(self) -> None:
        super().restored()
        self.wake("walking")  # which an older save does not have


def _mood(table: CrowdColumns, me: int) -> int:
    enemy, gait, mood = table.enemy[me], table.gait[me], AT_REST
    if gait != IDLE and (table.goal_moves[me] or left_to_go(table, me) > RADIUS * RADIUS):
        mood = HALTED | AT_REST if gait == SETTLED or table.pace[me] == 0 else HALTED if gait == BLOCKED else MOVING
        mood |= _HELD_UP * (table.held_for[me] > _HELD_UP_AFTER)
    if enemy >= 0 and table.health[enemy] > 0:
        is_near = _squared(table.x[enemy] - table.x[me], table.y[enemy] - table.y[me]) < _MELEE * _MELEE
        mood |= _IN_MELEE * is_near | CHARGING * _is_on_aim(table, me, enemy, WIDTH)
    return mood


@kernel
def sort_bodies(table: CrowdColumns) -> None:
    cells, first, count = _cells(table.count - table.gone), table.first_body, 0
    table.cell_mask, table.cells_across = cells - 1, int(math.sqrt(cells)) | 1
    for cell in range(cells + 2):
        first[cell] = 0
    for cell in range(cells):
        table.seekers[cell] = 0
    for me in range(table.count):
        cell = NOBODY
        if table.health[me] > 0 and table.present[me]:
            cell = _cell(table, table.x[me], table.y[me])
            if has_sought(table, me):
                table.seekers[_cell(table, table.sought_x[me], table.sought_y[me])] += 1
            first[cell + 2] += 1
            table.circling[me] = table.detour_side[me] * (table.gait[me] == GOING_ROUND)
            table.mood[me], count = _mood(table, me), count + 1
        table.body_cell[me] = cell
    for cell in range(cells):
        first[cell + 2] += first[cell + 1]
    for me in range(table.count):
        if (cell := table.body_cell[me]) != NOBODY:
            place = first[cell + 1]
            table.body_slot[place], table.body_x[place], table.body_y[place] = me, table.x[me], table.y[me]
            first[cell + 1] = place + 1
    for cell in range(_SPARE_CELLS):  # a run of cells may go past the end
        first[cells + cell] = count + first[cell]
    table.body_count = count


def _line(table: CrowdColumns, coordinate: float) -> int:
    return int(coordinate + table.half + 2.0)


def _cell(table: CrowdColumns, x: float, y: float) -> int:
    return (_line(table, y) * table.cells_across + _line(table, x)) & table.cell_mask


def has_sought(table: CrowdColumns, me: int) -> bool:
    """Whether it has ever made for a point, and the last was on the arena."""
    return max(abs(table.sought_x[me]), abs(table.sought_y[me])) <= table.half


def crowd_radius(table: CrowdColumns, me: int) -> float:
    """Of the round crowd that all who share its goal would make."""
    seekers = table.seekers[_cell(table, table.sought_x[me], table.sought_y[me])] if has_sought(table, me) else 1
    return RADIUS * (1 + math.sqrt(seekers / _PACKING))


def shares_goal(table: CrowdColumns, me: int, other: int) -> bool:
    dx, dy = table.sought_x[other] - table.sought_x[me], table.sought_y[other] - table.sought_y[me]
    return _squared(dx, dy) < SAME_AIM * SAME_AIM


def _squared(dx: float, dy: float) -> float:
    return dx * dx + dy * dy


def list_neighbours(table: CrowdColumns, me: int) -> int:
    """Fill `neighbour` with all who touch it or are just ahead, and count them. Of a heap, it takes a fair sample."""
    lead = (LOOK - WIDTH) / 2 if table.mood[me] & (MOVING | HALTED) else 0.0
    x, y, reach = table.x[me] + lead * table.heading_x[me], table.y[me] + lead * table.heading_y[me], WIDTH + lead
    left, right, count, found = _line(table, x - reach), _line(table, x + reach), table.body_count, 0
    for row in range(_line(table, y - reach), _line(table, y + reach) + 1):
        cell = (row * table.cells_across + left) & table.cell_mask
        place, end = table.first_body[cell], table.first_body[cell + right - left + 1]
        skip = 1 if end - place <= _MOST_A_ROW else (end - place) // (MOST_NEIGHBOURS // 4)
        while place < end:
            body = place if place < count else place - count
            table.neighbour[found] = other = table.body_slot[body]
            found += (_squared(table.body_x[body] - x, table.body_y[body] - y) < reach * reach) & (other != me)
            place += skip
        found = min(found, MOST_NEIGHBOURS)
    return found


def _is_foe(table: CrowdColumns, me: int, other: int) -> bool:
    return foes_of(table, table.team[me]) & team_bit(table.team[other]) != 0


def _is_on_aim(table: CrowdColumns, me: int, other: int, within: float) -> bool:
    return _squared(table.x[other] - table.sought_x[me], table.y[other] - table.sought_y[me]) < within * within


def relation(table: CrowdColumns, me: int, other: int) -> int:
    """What a neighbour is to someone who wants to walk.

    Of two who go the same way, only the one behind yields, and two who do not always get past each other. So a jam
    always has somebody at its head who is standing still.
    """
    mood, shares_aim = table.mood[other], shares_goal(table, me, other)
    if not mood & (MOVING | HALTED):
        if _is_on_aim(table, me, other, 1e-9 if table.goal_moves[me] or mood & _IN_MELEE else WIDTH):
            return ARRIVED
        if mood & _IN_MELEE or _is_foe(table, me, other):
            return SOLID
        return ARRIVED if shares_aim and not mood & CHARGING else PASSING
    if _is_on_aim(table, me, other, 1e-9) or (_is_on_aim(table, other, me, 1e-9) and _is_foe(table, me, other)):
        return AHEAD
    x, y, their_x, their_y = table.heading_x[me], table.heading_y[me], table.heading_x[other], table.heading_y[other]
    alike = x * their_x + y * their_y
    if not shares_aim and (alike < _ALIKE or mood & (HALTED | CHARGING) == HALTED):
        return PASSING
    if alike > 0:
        lead = (table.x[other] - table.x[me]) * (x + their_x) + (table.y[other] - table.y[me]) * (y + their_y)
    else:
        lead = left_to_go(table, me) - left_to_go(table, other)
    if lead <= 0:
        return BESIDE
    if mood & (AT_REST | CHARGING) == AT_REST:
        return ARRIVED
    is_oncoming = table.circling[me] * table.circling[other] < 0
    return SOLID if is_oncoming or mood & HALTED or (mood & CHARGING and mood & _HELD_UP) else AHEAD


def left_to_go(table: CrowdColumns, me: int) -> float:
    """As the crow flies, squared."""
    return _squared(table.sought_x[me] - table.x[me], table.sought_y[me] - table.y[me])
