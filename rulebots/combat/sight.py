"""What a fighter can see. Until a kind sets `sight`, `view_angle` or `line_of_sight`, that is everything."""

import math
from collections.abc import Iterator
from typing import Any, Self, TypeVar

from rulebots.combat.grid import Grid, is_open_both_ways, on_arena
from rulebots.combat.movement import Target, point
from rulebots.combat.senses import checked_radius
from rulebots.combat.weapons import Fighting, WeaponColumns
from rulebots.compiler.twins import view
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY, column, stat, value
from rulebots.engine.kernel import service, share_of, shared_kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.space import Nearby, first_cursor, nearest, next_cursor

H = TypeVar("H")
_ARRIVED, _FEW = 1.0, 50


class SightColumns(Grid, WeaponColumns, asleep="senses"):
    senses = value(int)
    sight = stat(math.inf)
    view_angle = stat(360)
    """In degrees, centred on the way that it faces."""
    line_of_sight = stat(0)
    """Whether walls hide things from it."""
    has_trail = column(int)
    trail_x = column(float)
    trail_y = column(float)


def _in_sight(table: SightColumns, me: int, x0: float, y0: float, x1: float, y1: float) -> bool:
    dx, dy = x1 - x0, y1 - y0
    return math.sqrt(dx * dx + dy * dy) < table.sight[me] and (
        table.line_of_sight[me] == 0 or is_open_both_ways(table, x0, y0, x1, y1)
    )


@service
def sees(table: SightColumns, me: int, x: float, y: float) -> bool:
    if table.view_angle[me] < 360:
        dx, dy, face_x, face_y = x - table.x[me], y - table.y[me], table.face_x[me], table.face_y[me]
        ahead = dx * face_x + dy * face_y
        if ahead <= 0 or table.view_angle[me] < 180:
            lengths = math.sqrt((dx * dx + dy * dy) * (face_x * face_x + face_y * face_y))
            if ahead < lengths * math.cos(table.view_angle[me] * (math.pi / 360)):
                return False
    return _in_sight(table, me, table.x[me], table.y[me], x, y)


@service
def nearest_seen(table: SightColumns, me: int, wanted: int, hint: int, kind: int, within: float) -> int:
    within, hidden = min(within, table.sight[me]), NOBODY
    if table.count * within * within > _FEW * table.half * table.half:  # or else looking at them all is as quick
        hidden = nearest(table, me, wanted, hint, kind, within)
        if hidden == NOBODY or sees(table, me, table.x[hidden], table.y[hidden]):
            return hidden
    x, y, best, found = table.x[me], table.y[me], math.inf, NOBODY
    cursor = next_cursor(table, x, y, me, wanted, within, first_cursor(table, y, within))
    while cursor[0] >= 0:
        other = table.by_cell[cursor[0]]
        squared = (table.x[other] - x) * (table.x[other] - x) + (table.y[other] - y) * (table.y[other] - y)
        closer = other != hidden and (squared < best or (squared == best and other < found))
        if closer and (kind < 0 or table.kind[other] == kind) and sees(table, me, table.x[other], table.y[other]):
            best, found = squared, other
        cursor = next_cursor(table, x, y, me, wanted, within, cursor)
    return found


@view
class Seen(Nearby[H]):
    """Those nearby who are also in view."""

    __slots__ = ()
    _table: SightColumns

    def __len__(self) -> int:
        count = 0
        for _ in self:
            count += 1
        return count

    def __bool__(self) -> bool:
        for _ in self:
            return True
        return False

    def __iter__(self) -> Iterator[H]:
        table = self._table
        near: Nearby[Any] = Nearby(table, self._slot, self._wanted, self._radius)
        for other in near:
            if not table.senses or sees(table, self._slot, table.x[other._slot], table.y[other._slot]):
                yield other


class Seeing(Fighting):
    """Enemies have to be seen. Allies and bodies are always known."""

    __slots__ = ()
    _table: SightColumns

    @property
    def last_seen(self) -> Vec | None:
        """Where its enemy is, or was when lost from sight. It is forgotten on getting there."""
        table, me = self._table, self._slot
        if self.has_enemy:
            return self.enemy.position
        return Vec(table.trail_x[me], table.trail_y[me]) if table.senses and table.has_trail[me] else None

    def can_see(self, target: Target) -> bool:
        x, y = point(target)
        x, y = on_arena(self._table, x, y)
        return not self._table.senses or sees(self._table, self._slot, x, y)

    def enemies_within(self, r: float) -> Nearby[Self]:
        table, radius = self._table, checked_radius(r)
        return Seen(table, self._slot, self._foes(), min(radius, table.sight[self._slot]) if table.senses else radius)

    def _search(self, teams: int, hint: int, kind: int, within: float) -> int:
        if self._table.senses and teams != self._friends():
            return nearest_seen(self._table, self._slot, teams, hint, kind, within)
        return nearest(self._table, self._slot, teams, hint, kind, within)


@shared_kernel
def lose_track(table: SightColumns) -> None:
    """An enemy is kept even behind one's back, but not beyond sight or behind a wall."""
    for me in share_of(table):
        enemy, x, y = table.next_enemy[me], table.next_x[me], table.next_y[me]
        if enemy != NOBODY and table.health[enemy] > 0 and table.health[me] > 0:
            lost = not _in_sight(table, me, x, y, table.next_x[enemy], table.next_y[enemy])
            table.has_trail[me] = lost
            if lost:
                table.next_enemy[me], table.trail_x[me], table.trail_y[me] = (
                    NOBODY,
                    table.next_x[enemy],
                    table.next_y[enemy],
                )
        elif table.has_trail[me]:
            dx, dy = table.trail_x[me] - x, table.trail_y[me] - y
            table.has_trail[me] = dx * dx + dy * dy > _ARRIVED


SIGHT = Mechanics(SightColumns, Seeing, {"notice": lose_track})
