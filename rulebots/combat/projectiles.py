"""Arrows and grenades. Each is a sphere swept along its whole path in the tick, so no speed tunnels."""

import math

from rulebots.combat.alliances import TeamColumns, foes_of
from rulebots.combat.first_touch import touches_circle, touches_wall
from rulebots.combat.grid import WALL, Grid, cell_at, is_open, on_arena
from rulebots.combat.health import HURT
from rulebots.combat.movement import RADIUS, Target, point
from rulebots.combat.teams import LIVING
from rulebots.combat.weapons import Fighting, WeaponColumns, blow_of, swing
from rulebots.engine.fields import NOBODY, detail, mark, stat, stored, value
from rulebots.engine.handle import DT, awaken
from rulebots.engine.kernel import kernel, service
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import push
from rulebots.engine.space import first_cursor, next_cursor

SHOT_RADIUS = 0.1
OVERSHOOT = 1.5
"""An arrow that misses flies this many times its owner's reach."""
ALOFT = 5.0
"""How far a grenade flies over walls."""
BLAST_TICKS = 20
"""How long a spent grenade stays in the list, so that its blast can be drawn."""
ARROW, GRENADE, WILD_GRENADE, BLAST = 1, 2, 3, 4
WIDTH = 12
SORT, X, Y, AIM_X, AIM_Y, STEP, FLOWN, RANGE, DAMAGE, SPREAD, OWNER, TEAM = range(WIDTH)
"""The cells of one shot. AIM has length 1, OWNER is an id, and a blast counts its ticks in FLOWN."""
_SHOTS, _ORDERS = 1, 2


class ProjectileColumns(TeamColumns, Grid, WeaponColumns, asleep="projectiles"):
    projectiles = value(int)
    shot_speed = stat(20)
    blast_radius = stat(2)
    shot_count = value(int, saved=True)
    shots = stored(float, lambda table: WIDTH * table.shot_count)
    firing = mark()
    aim_x = detail("firing")
    aim_y = detail("firing")
    shot_room = value(int)
    shots_flown = value(int)
    shots_kept = value(int)
    longest_step = value(float)


class Shooting(Fighting):
    """Shots use the `damage`, `reach` and `cooldown` that `attack` does. Each returns whether it fired."""

    __slots__ = ()
    _table: ProjectileColumns

    def shoot(self, target: Target) -> bool:
        """Loose an arrow. It passes allies, and hurts the first enemy that it touches."""
        return self._fire(target, ARROW)

    def throw(self, target: Target, friendly_fire: bool = False) -> bool:
        """Lob a grenade over everyone's heads. It bursts on the target, or at the end of its thrower's reach."""
        return self._fire(target, WILD_GRENADE if friendly_fire else GRENADE)

    def has_clear_shot(self, target: Target) -> bool:
        """Whether an arrow would get there without touching a wall."""
        table = self._table
        x, y = point(target)
        x, y = on_arena(table, x, y)
        awaken(table, "projectiles", table.projectiles)
        return is_clear(table, self.x, self.y, x, y)

    def _fire(self, target: Target, sort: int) -> bool:
        self._obey()
        table, me = self._table, self._slot
        x, y = point(target)
        if not self._is_ready():
            return False
        awaken(table, "projectiles", table.projectiles)
        table.aim_x[me], table.aim_y[me] = x, y
        table.put(table.firing, me, sort)
        table.put(table.striking, me, 1)
        return True


@service
def is_clear(table: ProjectileColumns, x0: float, y0: float, x1: float, y1: float) -> bool:
    distance = math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
    share = max(1 - RADIUS / distance, 0.0) if distance > 0 else 0.0  # it stops at the target's skin
    return touches_wall(table, x0, y0, (x1 - x0) * share, (y1 - y0) * share, SHOT_RADIUS) == math.inf


def _to_edge(half: float, start: float, aim: float) -> float:
    return (half - start if aim > 0 else half + start) / abs(aim) if aim != 0 else math.inf


def _launch(table: ProjectileColumns) -> None:
    longest = 0.0
    for me in range(table.count):
        x, y = table.x[me], table.y[me]
        longest = max(longest, abs(table.next_x[me] - x) + abs(table.next_y[me] - y))
        if not table.firing[me]:
            continue
        swing(table, me, table.aim_x[me], table.aim_y[me])
        length = math.sqrt(table.face_x[me] * table.face_x[me] + table.face_y[me] * table.face_y[me])
        aim_x, aim_y = (table.face_x[me] / length, table.face_y[me] / length) if length > 0 else (1.0, 0.0)
        distance = 0.0 if table.aim_x[me] == x and table.aim_y[me] == y else length
        flight = OVERSHOOT * table.reach[me] if table.firing[me] == ARROW else min(distance, table.reach[me])
        shots, at = table.shots, WIDTH * table.shot_count
        shots[at + SORT], shots[at + X], shots[at + Y], shots[at + FLOWN] = table.firing[me], x, y, 0.0
        shots[at + AIM_X], shots[at + AIM_Y], shots[at + STEP] = aim_x, aim_y, max(table.shot_speed[me], 1.0) * DT
        shots[at + RANGE] = min(flight, _to_edge(table.half_width, x, aim_x), _to_edge(table.half_height, y, aim_y))
        shots[at + DAMAGE], shots[at + SPREAD] = blow_of(table, me), table.blast_radius[me]
        shots[at + OWNER], shots[at + TEAM] = table.id[me], table.team[me]
        table.shot_count += 1
    table.longest_step, table.shots_flown, table.shots_kept = longest, 0, 0


def _hurt(table: ProjectileColumns, at: int, victim: int) -> None:
    low, high, owner = 0, table.count - 1, int(table.shots[at + OWNER])
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if table.id[middle] < owner else (low, middle)
    push(
        table,
        HURT,
        low if table.id[low] == owner and table.present[low] else NOBODY,
        victim,
        0,
        -table.shots[at + DAMAGE],
    )


def _fly_arrow(table: ProjectileColumns, at: int, step: float) -> bool:
    """Returns whether it hit something."""
    shots = table.shots
    x, y, dx, dy = shots[at + X], shots[at + Y], shots[at + AIM_X] * step, shots[at + AIM_Y] * step
    pace = step / shots[at + STEP]  # its last step takes only part of the tick
    first, victim = touches_wall(table, x, y, dx, dy, SHOT_RADIUS), NOBODY
    half = min(first, 1.0) / 2
    middle_x, middle_y, radius = x + dx * half, y + dy * half, step * half + RADIUS + SHOT_RADIUS + table.longest_step
    foes = foes_of(table, int(shots[at + TEAM]))
    cursor = next_cursor(table, middle_x, middle_y, NOBODY, foes, radius, first_cursor(table, middle_y, radius))
    while cursor[0] >= 0:
        other = table.by_cell[cursor[0]]
        walk_x, walk_y = (table.next_x[other] - table.x[other]) * pace, (table.next_y[other] - table.y[other]) * pace
        share = touches_circle(x - table.x[other], y - table.y[other], dx - walk_x, dy - walk_y, RADIUS + SHOT_RADIUS)
        if share < first or (share == first and other < victim):
            first, victim = share, other
        cursor = next_cursor(table, middle_x, middle_y, NOBODY, foes, radius, cursor)
    if victim != NOBODY:
        _hurt(table, at, victim)
    return first != math.inf


def _grenade_step(table: ProjectileColumns, at: int, step: float) -> float:
    """How far a grenade gets of its step before a wall stops it, or infinity."""
    shots = table.shots
    aloft = max(ALOFT - shots[at + FLOWN], 0.0)
    if not table.terrain or aloft >= step:
        return math.inf
    aim_x, aim_y, low = shots[at + AIM_X], shots[at + AIM_Y], step - aloft
    x, y = shots[at + X] + aim_x * aloft, shots[at + Y] + aim_y * aloft
    if table.ground[cell_at(table, x, y)] == WALL:
        return aloft
    return aloft + low * touches_wall(table, x, y, aim_x * low, aim_y * low, SHOT_RADIUS)


def _burst(table: ProjectileColumns, at: int) -> None:
    """Hurt everyone within the radius whom no wall shields, where they stand at the end of the tick."""
    shots = table.shots
    x, y, radius = shots[at + X], shots[at + Y], shots[at + SPREAD] + table.longest_step
    wanted = LIVING if shots[at + SORT] == WILD_GRENADE else foes_of(table, int(shots[at + TEAM]))
    cursor = next_cursor(table, x, y, NOBODY, wanted, radius, first_cursor(table, y, radius))
    while cursor[0] >= 0:
        other = table.by_cell[cursor[0]]
        dx, dy = table.next_x[other] - x, table.next_y[other] - y
        if math.sqrt(dx * dx + dy * dy) < shots[at + SPREAD] and is_open(table, x, y, x + dx, y + dy):
            _hurt(table, at, other)
        cursor = next_cursor(table, x, y, NOBODY, wanted, radius, cursor)
    shots[at + SORT], shots[at + FLOWN] = BLAST, 0.0


@kernel
def fly(table: ProjectileColumns, is_launched: int) -> int:
    """Launch shots and move them on. Returns 0, or what it must have more room for before it is called again."""
    if not is_launched:
        if table.shot_count + table.count > table.shot_room:
            return _SHOTS
        _launch(table)
    shots = table.shots
    while table.shots_flown < table.shot_count:
        if table.orders + table.count > table.order_room:
            return _ORDERS
        at = WIDTH * table.shots_flown
        table.shots_flown += 1
        if shots[at + SORT] == BLAST:
            shots[at + FLOWN] += 1
            spent = shots[at + FLOWN] >= BLAST_TICKS
        else:
            left = shots[at + RANGE] - shots[at + FLOWN]
            step, spent = min(shots[at + STEP], left), left <= shots[at + STEP]
            if shots[at + SORT] == ARROW:
                spent |= _fly_arrow(table, at, step)
            else:
                stopped = _grenade_step(table, at, step)
                step, spent = min(step, stopped), spent or stopped != math.inf
            shots[at + X] += shots[at + AIM_X] * step
            shots[at + Y] += shots[at + AIM_Y] * step
            shots[at + FLOWN] += step
            if spent and shots[at + SORT] != ARROW:
                _burst(table, at)
                spent = False
        if not spent:
            for cell in range(WIDTH):
                shots[WIDTH * table.shots_kept + cell] = shots[at + cell]
            table.shots_kept += 1
    table.shot_count = table.shots_kept
    return 0


def resolve_shots(table: ProjectileColumns) -> None:
    lacking = 0
    while lacking := fly(table, lacking == _ORDERS):
        if lacking == _ORDERS:
            table.reserve_orders(table.count)
        else:
            table.shot_room = (table.shot_count + table.count) * 3 // 2
            table.resize({"shots": WIDTH * table.shot_room})


PROJECTILES = Mechanics(ProjectileColumns, Shooting, {"fly": resolve_shots}, kernels=(fly,))
