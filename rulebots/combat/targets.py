"""Which enemy can be got at, and where to stand and aim so as to hit it."""

import math
from typing import Self

from rulebots.combat.grid import cell_at, centre_of, is_open_both_ways, line_of, on_arena
from rulebots.combat.movement import Target, point
from rulebots.combat.projectiles import ProjectileColumns, Shooting, is_clear
from rulebots.combat.senses import checked_radius
from rulebots.combat.sight import Seeing, SightColumns, sees
from rulebots.combat.terrain import TerrainColumns, Walking
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY, scratch, value
from rulebots.engine.handle import awaken
from rulebots.engine.kernel import service
from rulebots.engine.space import first_cursor, next_cursor

_HORIZON = 12.0  # beyond reach. Lines to those further off say little about the walk, and there are many to test
_BUCKETS = 1024


class TargetColumns(ProjectileColumns, SightColumns, TerrainColumns, asleep="terrain"):
    region_badges = scratch(int, lambda rows: _BUCKETS, private=True)
    """Of all who stand in each region, so that those with no enemy to walk to need not search."""
    counted_version = value(int, private=True)
    counted_terrain = value(int, private=True)


class Targeting(Shooting, Seeing, Walking):
    __slots__ = ()
    _table: TargetColumns

    def has_line_to(self, target: Target) -> bool:
        """Whether no wall lies between. It is the same from both ends."""
        x, y = point(target)
        x, y = on_arena(self._table, x, y)
        return self._is_open_to(x, y)

    def nearest_target(self) -> Self | None:
        """The nearest enemy that it can get at. One behind a wall counts as twice as far, and its reach besides."""
        table, enemy = self._table, self.nearest_enemy()
        if enemy is None or not table.terrain or self.has_line_to(enemy):
            return enemy
        slot = find_target(table, self._slot, self._foes(), enemy._slot)
        return self._at(slot) if slot != NOBODY else None

    def aim_at(self, other: Self) -> Vec:
        """Where a shot would meet it if it kept its velocity, or else its own spot."""
        table, gap, pace = self._table, other.position - self.position, other.velocity
        awaken(table, "projectiles", table.projectiles)
        speed, away = max(table.shot_speed[self._slot], 1.0), gap.x * pace.x + gap.y * pace.y
        squared = gap.x * gap.x + gap.y * gap.y
        room = away * away + squared * (speed * speed - pace.x * pace.x - pace.y * pace.y)
        if room < 0 or math.sqrt(room) <= away:
            return other.position
        x, y = other.position + pace * (squared / (math.sqrt(room) - away))
        x, y = on_arena(table, x, y)
        return Vec(x, y) if other._is_open_to(x, y) else other.position

    def nearest_clear_shot(self, target: Target, within: float = 3.0) -> Vec | None:
        """The nearest spot, a straight walk away, from which it could shoot `target`. It may be its own."""
        table = self._table
        x, y = point(target)
        x, y = on_arena(table, x, y)
        if self.has_clear_shot(target) and self._is_open_to(x, y) and self.distance_to(target) < self.reach:
            return self.position
        cell = find_clear_shot(table, self._slot, x, y, checked_radius(within)) if table.terrain else NOBODY
        if cell == NOBODY:
            return None
        x, y = centre_of(table, cell)
        return Vec(x, y)


def _region_of(table: TargetColumns, slot: int) -> int:
    return table.region[cell_at(table, table.x[slot], table.y[slot])]


def _distance(table: TargetColumns, me: int, x: float, y: float) -> float:
    return Vec(x - table.x[me], y - table.y[me]).length


def _badges_in(table: TargetColumns, region: int) -> int:
    """It may have too many bits, since regions share buckets."""
    if table.counted_version != table.version + 1 or table.counted_terrain != table.terrain_version:
        table.counted_version, table.counted_terrain = table.version + 1, table.terrain_version
        for bucket in range(_BUCKETS):
            table.region_badges[bucket] = 0
        for slot in range(table.count):
            table.region_badges[_region_of(table, slot) % _BUCKETS] |= table.badge[slot]
    return table.region_badges[region % _BUCKETS]


def _nearest_joined(table: TargetColumns, me: int, foes: int, within: float, needs_line: bool) -> int:
    x, y, region, best, found = table.x[me], table.y[me], _region_of(table, me), math.inf, NOBODY
    cursor = next_cursor(table, x, y, me, foes, within, first_cursor(table, y, within))
    while cursor[0] >= 0:
        other = table.by_cell[cursor[0]]
        there_x, there_y = table.x[other], table.y[other]
        distance = _distance(table, me, there_x, there_y)
        if (
            (distance < best or (distance == best and other < found))
            and _region_of(table, other) == region
            and (not table.senses or sees(table, me, there_x, there_y))
            and (not needs_line or is_open_both_ways(table, x, y, there_x, there_y))
        ):
            best, found = distance, other
        cursor = next_cursor(table, x, y, me, foes, within, cursor)
    return found


@service
def find_target(table: TargetColumns, me: int, foes: int, hidden: int) -> int:
    """For someone whose nearest enemy is `hidden` by a wall."""
    region, sight = _region_of(table, me), table.sight[me] if table.senses else math.inf
    if _region_of(table, hidden) != region:
        if _badges_in(table, region) & foes == 0:
            return NOBODY
        within, hidden = _distance(table, me, table.x[hidden], table.y[hidden]) + 1, NOBODY
        while hidden == NOBODY and within < min(sight + 1, 4 * table.half + 1):
            within *= 2
            hidden = _nearest_joined(table, me, foes, within, False)
        if hidden == NOBODY:
            return NOBODY
    distance, reach = _distance(table, me, table.x[hidden], table.y[hidden]), table.reach[me]
    if distance >= reach + _HORIZON:
        return hidden
    plain = _nearest_joined(table, me, foes, reach + min(2 * distance, _HORIZON), True)
    return hidden if plain == NOBODY else plain


@service
def find_clear_shot(table: TargetColumns, me: int, aim_x: float, aim_y: float, within: float) -> int:
    x, y, found = table.x[me], table.y[me], NOBODY
    within = min(within, 4 * table.half)
    for row in range(line_of(table, y - within), line_of(table, y + within) + 1):
        for across in range(line_of(table, x - within), line_of(table, x + within) + 1):
            spot_x, spot_y = centre_of(table, row * table.grid_side + across)
            distance = _distance(table, me, spot_x, spot_y)
            if (
                distance < within
                and Vec(aim_x - spot_x, aim_y - spot_y).length < table.reach[me]
                and is_open_both_ways(table, spot_x, spot_y, aim_x, aim_y)
                and is_open_both_ways(table, x, y, spot_x, spot_y)
                and is_clear(table, spot_x, spot_y, aim_x, aim_y)
            ):
                found, within = row * table.grid_side + across, distance
    return found
