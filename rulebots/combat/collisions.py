"""Keeping the living apart, and getting them past each other."""

import math

from rulebots.combat.crowd import (
    AHEAD,
    ARRIVED,
    AT_REST,
    BESIDE,
    CHARGING,
    HALTED,
    LOOK,
    MOVING,
    PASSING,
    SOLID,
    WIDTH,
    CrowdColumns,
    crowd_radius,
    has_sought,
    left_to_go,
    list_neighbours,
    relation,
    shares_goal,
    sort_bodies,
)
from rulebots.combat.detours import FAR_OFF, berth, offset, way_round
from rulebots.combat.movement import head_for
from rulebots.combat.progress import BLOCKED, GOING_ROUND, IDLE, QUEUING, SETTLED, STUCK_AFTER, WALKING
from rulebots.engine.chance import JOSTLE, chance
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import DT
from rulebots.engine.kernel import share_of, shared_kernel
from rulebots.engine.mechanics import Mechanics

_STIFFNESS = 0.25  # the share of an overlap that each of the two makes good in a tick
_FASTEST_SHOVE = 2.5 * DT
_LEANING, _TOUCHING, _ROOM = 0.88 * WIDTH, 0.99 * WIDTH, 1.15 * WIDTH
_VEER, _MOVING_UP, _CREEPING = 1.5, 0.98, 0.2
_PRESSING, _LONG_DETOUR = STUCK_AFTER // 2, 4 * STUCK_AFTER


def _grained(amount: float) -> float:
    """Rounded so that sums are exact, and the order of the neighbours cannot matter."""
    return amount + 6144.0 - 6144.0


def _choose_heading(table: CrowdColumns, me: int, neighbours: int, favoured: int) -> tuple[float, float]:
    """Straight on, round those in the way, or (0, 0) to wait."""
    x, y, to_go, held_for = table.heading_x[me], table.heading_y[me], left_to_go(table, me), table.held_for[me]
    is_barred = is_queuing = has_joined = False
    for place in range(neighbours):
        table.relation[place] = kind = relation(table, me, table.neighbour[place])
        if kind >= AHEAD:
            along, left = offset(table, me, table.neighbour[place], x, y)
            squared = along * along + left * left
            is_near = (along > 0.3 * abs(left)) & (squared < _ROOM * _ROOM)
            if (kind == SOLID) & (along > 0) & (squared < to_go):
                is_barred |= abs(left) < berth(table, me, table.neighbour[place])
            is_queuing, has_joined = is_queuing | is_near, has_joined | (is_near & (kind == ARRIVED))
    if has_joined:  # from further out it presses on, and the crowd moves up
        if table.goal_moves[me]:  # or followers would drive their leader before them
            table.held_for[me] = held_for = max(held_for, _PRESSING)
        if held_for >= _PRESSING or math.sqrt(to_go) < crowd_radius(table, me):
            table.gait[me] = SETTLED
            return 0.0, 0.0
    if not is_barred:
        table.gait[me] = QUEUING if is_queuing and not has_joined else WALKING
        return x, y
    gives_up = held_for // _LONG_DETOUR & 1 == 1 if to_go > FAR_OFF * FAR_OFF else held_for >= STUCK_AFTER
    x, y = (0.0, 0.0) if gives_up else way_round(table, me, neighbours, favoured)
    table.gait[me] = BLOCKED if x == 0 and y == 0 else GOING_ROUND
    return x, y


def _moving_up(table: CrowdColumns, me: int, neighbours: int) -> tuple[float, float]:
    """One who has arrived goes along with those behind who want the same place. Shoves alone would take too long."""
    x = y = 0.0
    pressers = 0
    for place in range(neighbours):
        other = table.neighbour[place]
        speed_x, speed_y = table.velocity_x[other], table.velocity_y[other]
        if (speed := speed_x * speed_x + speed_y * speed_y) > _CREEPING * _CREEPING and shares_goal(table, me, other):
            along, left = offset(table, me, other, speed_x, speed_y)
            if -along > abs(left) and along * along + left * left < speed * WIDTH * WIDTH * 1.1:
                x, y, pressers = x + _grained(speed_x), y + _grained(speed_y), pressers + 1
    share = _MOVING_UP * DT / max(pressers, 1)
    return x * share, y * share


def _speed(table: CrowdColumns, me: int) -> float:
    return table.pace[me] if table.mood[me] & MOVING else 0.0


def _step_among(table: CrowdColumns, me: int, neighbours: int, favoured: int) -> tuple[float, float]:
    x, y, pace = table.heading_x[me], table.heading_y[me], table.pace[me]
    is_walking = table.mood[me] & (MOVING | HALTED) != 0
    if is_walking:
        x, y = _choose_heading(table, me, neighbours, favoured)
    own_x, own_y = table.heading_x[me] * _speed(table, me), table.heading_y[me] * _speed(table, me)
    push_x = push_y = brake = aside = 0.0
    if table.mood[me] & (AT_REST | CHARGING) == AT_REST and has_sought(table, me):
        push_x, push_y = _moving_up(table, me, neighbours)
        push_x, push_y = _grained(push_x), _grained(push_y)
    for place in range(neighbours):
        other = table.neighbour[place]
        dx, dy = table.x[other] - table.x[me], table.y[other] - table.y[me]
        distance = math.sqrt(dx * dx + dy * dy)
        if distance > 0:
            dx, dy = dx / distance, dy / distance
        else:
            angle = math.tau * chance(table.seed, table.id[me], table.tick, JOSTLE)
            dx, dy = math.cos(angle), math.sin(angle)
        kind = table.relation[place] if is_walking else BESIDE
        if not table.mood[me] & MOVING and table.mood[other] & MOVING and relation(table, other, me) == PASSING:
            kind = PASSING
        along, left = dx * x + dy * y, dy * x - dx * y
        if kind in (AHEAD, ARRIVED) or (kind == SOLID and table.mood[other] & HALTED):
            nearest = _LEANING if kind != SOLID and table.team[other] == table.team[me] else _TOUCHING
            excess = max(pace * along - max(distance - nearest, 0.0) / 2, 0.0)
            brake, aside = brake + _grained(excess * along), aside - _grained(excess * left)
        if kind in (PASSING, AHEAD):
            speed = _speed(table, other)
            closing_x, closing_y = own_x - table.heading_x[other] * speed, own_y - table.heading_y[other] * speed
            if (closing := math.sqrt(closing_x * closing_x + closing_y * closing_y)) > 0.2 * speed:
                closing_x, closing_y = closing_x / closing, closing_y / closing
                miss = (dy * closing_x - dx * closing_y) * distance
                side = math.copysign(1.0, miss) if abs(miss) > 1e-6 else -favoured
                if dx * closing_x + dy * closing_y > 0 and abs(miss) < WIDTH and along > 0:
                    urge = (1 - abs(miss) / WIDTH) * min((LOOK - distance) / (LOOK - WIDTH) * 2, 1.0)
                    urge *= min(closing, pace) * (closing_x * x + closing_y * y)
                    aside -= _grained(side * urge * _VEER * (kind == PASSING or speed < pace))
                if kind == PASSING:  # they shove each other aside, and never back
                    dx, dy = -closing_y * side, closing_x * side
        overlap = max(WIDTH - distance, 0.0) * _STIFFNESS
        push_x, push_y = push_x - _grained(dx * overlap), push_y - _grained(dy * overlap)
    forward = max(pace - brake, 0.0)
    return x * forward - y * aside + push_x, y * forward + x * aside + push_y


@shared_kernel
def keep_apart(table: CrowdColumns) -> None:
    favoured = 1 if chance(table.seed, 0, 0, JOSTLE) < 0.5 else -1  # the side that all take when it makes no odds
    for me in share_of(table):
        if table.body_cell[me] == NOBODY:
            continue
        neighbours = list_neighbours(table, me)
        if table.gait[me] != IDLE and not (neighbours and table.mood[me] & (MOVING | HALTED)):
            table.gait[me] = WALKING
        if neighbours:
            x, y = _step_among(table, me, neighbours, favoured)
            length, longest = math.sqrt(x * x + y * y), max(table.pace[me], _FASTEST_SHOVE)
            scale = longest / length if length > longest else 1.0
            head_for(table, me, table.x[me] + x * scale, table.y[me] + y * scale)


COLLISIONS = Mechanics(CrowdColumns, resolvers={"move": sort_bodies, "collide": keep_apart})
