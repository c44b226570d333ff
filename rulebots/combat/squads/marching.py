"""Carrying out a squad's orders: its front finds a way, wheels, and keeps to a pace that the members can hold."""

import math

from rulebots.combat.effects import effective
from rulebots.combat.grid import cell_at, centre_of
from rulebots.combat.paths import is_easy, waypoint
from rulebots.combat.reachable import nearest_point
from rulebots.combat.squads.columns import (
    TRAIL,
    SquadColumns,
    members_of,
    pair,
    place_of,
    position_of,
    set_pair,
    size_of,
)
from rulebots.combat.squads.ground import dot, inside, is_clear, is_joined, left_of, to_wall, unit
from rulebots.combat.squads.places import depth_now, draw_up, files_wanted, lay_trail, shape_now, width_now
from rulebots.combat.squads.shapes import COLUMN, RING, usual_files, width_of
from rulebots.core.vec import Vec
from rulebots.engine.handle import DT
from rulebots.engine.kernel import kernel

_PLAN_TICKS = 15
_NEW_GOAL = 3.0  # a goal that moves further in one tick is another one
_LOOK_AHEAD, _ROOM_TO_DEPLOY = 4.0, 8.0
_SHORT_MOVE = 2.0  # for which a squad does not turn, with a quarter of its width added
_WORST_LAG = 6.0  # anyone further behind counts as this far, so that one straggler cannot hold up the rest
_CREEPING, _CATCHING_UP, _WHEELING = 0.15, 0.8, 0.8  # shares of the slowest member's speed
_IN_PLACE = 0.4


def order_march(table: SquadColumns, squad: int, goal: Vec, facing: Vec) -> None:
    if (goal - pair(table.squad_goal, squad)).length > _NEW_GOAL:
        table.squad_way_until[squad] = 0
    set_pair(table.squad_goal, squad, goal)
    set_pair(table.squad_facing, squad, facing)


def order_form(table: SquadColumns, squad: int, shape: int, abreast: int) -> None:
    if shape == COLUMN != shape_now(table, squad):
        lay_trail(table, squad)
    table.squad_shape[squad], table.squad_abreast[squad] = shape, abreast


def _take_orders(table: SquadColumns, squad: int) -> bool:
    """Of each sort, that of the lowest id counts. Returns whether anyone is keeping to its place."""
    marches = forms = is_kept = False
    for entry in members_of(table, squad):
        slot = table.roll[entry]
        is_kept = is_kept or table.in_ranks[slot] != 0
        if table.orders_march[slot] and not marches:
            facing, marches = Vec(table.march_facing_x[slot], table.march_facing_y[slot]), True
            order_march(table, squad, Vec(table.march_x[slot], table.march_y[slot]), facing)
        if table.orders_form[slot] and not forms:
            order_form(table, squad, int(table.form_shape[slot]) % (RING + 1), max(int(table.form_abreast[slot]), 0))
            forms = True
    return is_kept


def _rally(table: SquadColumns, squad: int) -> None:
    """Move the front to where the members are."""
    leader = position_of(table, table.roll_leader[squad])
    front = inside(
        table, pair(table.roll_middle, squad) + pair(table.squad_heading, squad) * depth_now(table, squad) / 2
    )
    set_pair(table.squad_front, squad, front if is_joined(table, leader, front) else leader)
    table.squad_way_until[squad] = 0
    lay_trail(table, squad)


def _plan(table: SquadColumns, squad: int) -> None:
    front, end = pair(table.squad_front, squad), inside(table, pair(table.squad_goal, squad))
    if table.terrain:
        before = pair(table.squad_end, squad)
        x, y = nearest_point(table, front.x, front.y, end.x, end.y, cell_at(table, before.x, before.y))
        end = Vec(x, y)
    way = end
    if table.terrain and not is_easy(table, front.x, front.y, end.x, end.y):
        # A long search keeps its stopover in a row, so the squad borrows its leader's.
        row, kept = table.roll_leader[squad], table.squad_stopover
        own = table.stopover[row], table.stopover_for[row]
        table.stopover[row], table.stopover_for[row] = kept[2 * squad], kept[2 * squad + 1]
        x, y = centre_of(table, waypoint(table, row, front.x, front.y, cell_at(table, end.x, end.y)))
        kept[2 * squad], kept[2 * squad + 1], way = table.stopover[row], table.stopover_for[row], Vec(x, y)
        table.stopover[row], table.stopover_for[row] = own
    set_pair(table.squad_end, squad, end)
    set_pair(table.squad_way, squad, way)
    table.squad_way_until[squad] = table.tick + (_PLAN_TICKS if table.terrain else 1)


def _heed_gaps(table: SquadColumns, squad: int) -> None:
    """Go into column when walls bar the way of most members, and out of it once through and with room to."""
    size, spacing, front = size_of(table, squad), table.squad_spacing[squad], pair(table.squad_front, squad)
    left, narrow = (pair(table.squad_end, squad) - front).length, usual_files(COLUMN, size)
    width = width_of(table.squad_shape[squad], files_wanted(table, squad)) * spacing
    heading = pair(table.squad_heading, squad)
    if table.squad_filing[squad] > 0:
        room, side = min(width / 2, _ROOM_TO_DEPLOY), left_of(heading)
        if table.squad_filing[squad] <= spacing or left < _SHORT_MOVE:
            has_room = to_wall(table, front, side, room) + to_wall(table, front, -side, room) >= room
            table.squad_filing[squad] = 0.0 if has_room else spacing
    elif table.squad_shape[squad] != COLUMN and width > narrow * spacing and left > _LOOK_AHEAD:
        barred = 0
        for entry in members_of(table, squad):
            slot = table.roll[entry]
            barred += not is_clear(table, position_of(table, slot), place_of(table, slot) + heading * _LOOK_AHEAD)
        if 2 * barred > size:
            table.squad_filing[squad] = _LOOK_AHEAD + spacing * (1 + size / narrow)
            lay_trail(table, squad)


def _pace(table: SquadColumns, squad: int, course: Vec) -> float:
    """How far the front may go in this tick."""
    front, slowest, lag, worst = pair(table.squad_front, squad), math.inf, 0.0, 0.0
    for entry in members_of(table, squad):
        slot = table.roll[entry]
        speed = effective(table, slot, "speed", table.speed[slot])
        if speed > 0 and is_joined(table, front, position_of(table, slot)):
            gap = place_of(table, slot) - position_of(table, slot)
            # The head of a column has to lead the way. Otherwise it waits for all but those who are ahead.
            behind = dot(gap, course) if shape_now(table, squad) == COLUMN else gap.length * (dot(gap, course) > -0.5)
            slowest, lag, worst = min(slowest, speed), lag + min(max(behind, 0.0), _WORST_LAG), max(worst, gap.length)
    lag /= size_of(table, squad)
    share = max(1.2 - lag / 2, _CREEPING if lag < _WORST_LAG - 1 else 0.0)
    share = min(share, 1.0 if worst < _IN_PLACE else _CATCHING_UP)
    return 0.0 if slowest == math.inf else slowest * share * DT


def _turn_about(table: SquadColumns, squad: int, most: float) -> None:
    """The last rank becomes the first."""
    front, back = pair(table.squad_front, squad), -pair(table.squad_heading, squad)
    moved = max(to_wall(table, front, back, min(depth_now(table, squad), most) + 0.5) - 0.5, 0.0)
    set_pair(table.squad_front, squad, front + back * moved)
    set_pair(table.squad_heading, squad, back)
    lay_trail(table, squad)
    _plan(table, squad)


def _sight_line(table: SquadColumns, squad: int) -> Vec:
    """From the front to what it should face. Not each bend round a rock, or a line would never stop wheeling."""
    front, facing = pair(table.squad_front, squad), pair(table.squad_facing, squad)
    if facing != pair(table.squad_goal, squad):
        return facing - front
    to_end, to_way = pair(table.squad_end, squad) - front, pair(table.squad_way, squad) - front
    if to_end.length < _SHORT_MOVE + width_now(table, squad) / 4:
        return Vec(0.0, 0.0)
    return (
        to_way if to_way.length > _LOOK_AHEAD and dot(to_end, to_way) < 0.5 * to_end.length * to_way.length else to_end
    )


def _wheel(table: SquadColumns, squad: int, pace: float) -> float:
    """Turn as fast as the outermost can walk. Returns the pace that is left for going on."""
    heading, sight = pair(table.squad_heading, squad), _sight_line(table, squad)
    if sight.length < 1:
        return pace
    if dot(sight, heading) < -0.3 * sight.length:
        _turn_about(table, squad, -dot(sight, heading) - 1)
        return 0.0
    swing = 1.0 if shape_now(table, squad) == RING else max(width_now(table, squad) / 2, depth_now(table, squad), 1.0)
    most = _WHEELING * pace / swing
    angle = min(max(math.atan2(dot(sight, left_of(heading)), dot(sight, heading)), -most), most)
    set_pair(table.squad_heading, squad, unit(heading * math.cos(angle) + left_of(heading) * math.sin(angle), heading))
    return pace if shape_now(table, squad) == RING else pace - abs(angle) * swing * 0.7


def _clear_of_walls(table: SquadColumns, squad: int, course: Vec) -> Vec:
    """The shortest way grazes every corner, which leaves no room for those abreast."""
    front, side, push = pair(table.squad_front, squad), left_of(course), 0.0
    room = width_now(table, squad) / 2 + 1.5
    if table.terrain and (pair(table.squad_end, squad) - front).length > room:
        for slant in (-0.5, 0.5, 1.5):
            left, right = unit(side + course * slant, side), unit(course * slant - side, side)
            push += to_wall(table, front, left, room) - to_wall(table, front, right, room)
    return unit(course + side * (push / room), course)


def _step(table: SquadColumns, squad: int, course: Vec, pace: float) -> None:
    front, to_way = pair(table.squad_front, squad), pair(table.squad_way, squad) - pair(table.squad_front, squad)
    is_column = shape_now(table, squad) == COLUMN
    ahead = front + (_clear_of_walls(table, squad, course) if is_column else course) * pace
    if to_way.length <= pace:
        ahead = pair(table.squad_way, squad)
    elif not is_clear(table, front, ahead):
        ahead = front + course * pace
    if not is_clear(table, front, ahead) or (to_way.length <= pace and ahead != pair(table.squad_end, squad)):
        table.squad_way_until[squad] = min(table.squad_way_until[squad], table.tick + 1)
    if is_clear(table, front, ahead):
        set_pair(table.squad_front, squad, inside(table, ahead))
    if table.squad_filing[squad] > table.squad_spacing[squad]:
        table.squad_filing[squad] = max(table.squad_filing[squad] - pace, table.squad_spacing[squad])
    trail, newest = table.squad_trail, TRAIL * squad
    if (ahead - pair(trail, newest)).length >= table.squad_trail_gap[squad]:
        for point in range(newest + TRAIL - 1, newest, -1):
            set_pair(trail, point, pair(trail, point - 1))
        set_pair(trail, newest, ahead)
    if is_column:
        set_pair(table.squad_heading, squad, unit(ahead - pair(trail, newest + 1), course))


def _march(table: SquadColumns, squad: int) -> None:
    is_new = table.squad_way_until[squad] == 0
    if table.tick >= table.squad_way_until[squad]:
        _plan(table, squad)
        if table.terrain:
            _heed_gaps(table, squad)
    heading, to_way = pair(table.squad_heading, squad), pair(table.squad_way, squad) - pair(table.squad_front, squad)
    pace = _pace(table, squad, course := unit(to_way, Vec(0.0, 0.0)))
    if shape_now(table, squad) != COLUMN:
        pace = _wheel(table, squad, pace)
    elif is_new and dot(course, heading) < -0.5:
        _turn_about(table, squad, -dot(to_way, heading))
        pace = 0.0
    if to_way.length > 0 and pace > 0:
        _step(table, squad, course, pace)


def _face_front(table: SquadColumns, squad: int) -> None:
    """Those in their places look the way that the squad does, or out of a ring, whichever way they last stepped."""
    front, shape = pair(table.squad_front, squad), shape_now(table, squad)
    is_still = front == pair(table.squad_end, squad)
    for entry in members_of(table, squad) if is_still or shape not in (COLUMN, RING) else range(0):
        slot, face = table.roll[entry], pair(table.squad_heading, squad)
        if table.in_ranks[slot] and (place_of(table, slot) - position_of(table, slot)).length < 2 * _IN_PLACE:
            table.face_x[slot], table.face_y[slot] = (
                unit(place_of(table, slot) - front, face) if shape == RING else face
            )


@kernel
def march_squads(table: SquadColumns) -> None:
    for squad in range(table.squad_count):
        if size_of(table, squad):
            leader = position_of(table, table.roll_leader[squad])
            if _take_orders(table, squad) and is_joined(table, leader, pair(table.squad_front, squad)):
                _march(table, squad)
            elif table.roll_lag[squad] > _SHORT_MOVE or not is_joined(table, leader, pair(table.squad_front, squad)):
                _rally(table, squad)
            draw_up(table, squad)
            _face_front(table, squad)
