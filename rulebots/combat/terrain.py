"""Walking on ground that has walls and slow patches."""

import math

from rulebots.combat.grid import (
    OPEN,
    WALL,
    cell_at,
    centre_of,
    is_far_from_walls,
    is_open,
    is_open_both_ways,
    line_of,
    on_arena,
)
from rulebots.combat.hubs import link_ahead
from rulebots.combat.movement import RADIUS, Target, head_for, point
from rulebots.combat.paths import Paths, is_easy, leeway, waypoint
from rulebots.combat.senses import checked_radius
from rulebots.combat.weapons import Fighting, WeaponColumns
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY, column, detail, mark, value
from rulebots.engine.kernel import kernel, service, share_of, shared_kernel
from rulebots.engine.mechanics import Mechanics

_SOONEST, _LATEST = 30, 240  # ticks for which a plan holds
_STAGGER, _PATIENCE = 19, 90  # ticks
_PLANS_A_TICK, _SLIVER = 12, 1 / 24


class TerrainColumns(Paths, WeaponColumns, asleep="terrain"):
    clearance = value(float, saved=True)
    """How far fighters keep from walls."""
    routed = mark()
    goal_x = detail("routed")
    goal_y = detail("routed")
    stride = detail("routed")
    # Each fighter's plan. Keeping it is what makes a crowd cheap.
    way = column(int, NOBODY, local=True)
    """The cell that it is making for, or NOBODY to go straight."""
    way_goal_x = column(float, local=True)
    way_goal_y = column(float, local=True)
    way_until = column(int, local=True)


class Walking(Fighting):
    __slots__ = ()
    _table: TerrainColumns

    def can_reach(self, target: Target) -> bool:
        """Whether there is a way to walk there, however long."""
        table = self._table
        x, y = point(target)
        if not table.open_edges and (abs(x) > table.half_width or abs(y) > table.half_height):
            return False
        x, y = on_arena(table, x, y)
        return not table.terrain or _is_joined(table, self.x, self.y, x, y)

    def nearest_cover(self, threat: Target, within: float = 8.0) -> Vec | None:
        """The nearest spot that it can reach and that a wall hides from `threat`. It may be its own."""
        table = self._table
        x, y = point(threat)
        x, y = on_arena(table, x, y)
        if not table.terrain:
            return None
        if not self._is_open_to(x, y):
            return self.position
        cell = find_cover(table, self._slot, x, y, checked_radius(within))
        if cell == NOBODY:
            return None
        x, y = centre_of(table, cell)
        return Vec(x, y)

    def _note_goal(self, x: float, y: float, step: float) -> None:
        table, slot = self._table, self._slot
        if table.terrain:
            table.routed[slot], table.goal_x[slot], table.goal_y[slot], table.stride[slot] = 1, x, y, step

    def _is_open_to(self, x: float, y: float) -> bool:
        return is_open_both_ways(self._table, self.x, self.y, x, y)


def _is_joined(table: TerrainColumns, x0: float, y0: float, x1: float, y1: float) -> bool:
    region = table.region[cell_at(table, x0, y0)]
    return region != 0 and region == table.region[cell_at(table, x1, y1)]


@service
def find_cover(table: TerrainColumns, me: int, threat_x: float, threat_y: float, within: float) -> int:
    x, y, found = table.x[me], table.y[me], NOBODY
    within = min(within, 4 * table.half)
    for row in range(line_of(table, y - within), line_of(table, y + within) + 1):
        for across in range(line_of(table, x - within), line_of(table, x + within) + 1):
            spot_x, spot_y = centre_of(table, row * table.grid_side + across)
            distance = math.sqrt((spot_x - x) * (spot_x - x) + (spot_y - y) * (spot_y - y))
            usable = distance < within and _is_joined(table, x, y, spot_x, spot_y)
            if usable and not is_open_both_ways(table, spot_x, spot_y, threat_x, threat_y):
                found, within = row * table.grid_side + across, distance
    return found


def _must_plan(table: TerrainColumns, me: int, goal_x: float, goal_y: float) -> bool:
    x, y, scale = table.x[me], table.y[me], table.cells_a_unit
    if table.tick >= table.way_until[me] or table.way[me] == cell_at(table, x, y):
        table.way[me], table.way_until[me] = NOBODY, 0
    distance = max(abs(goal_x - x), abs(goal_y - y))
    strayed = max(abs(goal_x - table.way_goal_x[me]), abs(goal_y - table.way_goal_y[me]))
    if strayed * scale < leeway(distance * scale):
        return table.way_until[me] == 0
    # A crowd that is given new goals takes turns to plan. Each goes on as it was, for a sliver of its way at most.
    patience = int(min(_SLIVER * distance / table.stride[me], (table.count - table.gone) / _PLANS_A_TICK, _PATIENCE))
    return (table.tick + table.id[me]) % (patience + 1) == 0


def _plan(table: TerrainColumns, me: int, goal_x: float, goal_y: float) -> None:
    x, y = table.x[me], table.y[me]
    table.way[me], table.way_goal_x[me], table.way_goal_y[me], ticks = NOBODY, goal_x, goal_y, _SOONEST
    if _is_joined(table, x, y, goal_x, goal_y) and not is_easy(table, x, y, goal_x, goal_y):
        table.way[me] = waypoint(table, me, x, y, cell_at(table, goal_x, goal_y))
        way_x, way_y = centre_of(table, table.way[me])
        halfway = max(abs(way_x - x), abs(way_y - y)) / (2 * table.stride[me])
        ticks = int(min(max(halfway, _SOONEST), _LATEST))
    else:
        table.stopover[me] = NOBODY
    table.way_until[me] = table.tick + ticks + cell_at(table, x, y) % _STAGGER  # or a crowd would plan all at once


@kernel
def find_ways(table: TerrainColumns) -> None:
    """Turn each step towards its waypoint, and shorten it on slow ground."""
    if not table.all_linked:
        link_ahead(table)
    for me in range(table.count):
        if not table.routed[me]:
            continue
        x, y = table.x[me], table.y[me]
        ground = table.ground[cell_at(table, x, y)] if table.has_slow_ground else OPEN
        ground = OPEN if ground == WALL else ground
        if table.stride[me] == 0:
            if ground != OPEN:
                head_for(table, me, x + (table.next_x[me] - x) * ground, y + (table.next_y[me] - y) * ground)
            continue
        goal_x, goal_y = on_arena(table, table.goal_x[me], table.goal_y[me])
        if _must_plan(table, me, goal_x, goal_y):
            _plan(table, me, goal_x, goal_y)
        if table.way[me] != NOBODY:
            goal_x, goal_y = centre_of(table, table.way[me])
        elif table.open_edges:  # or it would only ever draw near to the edge
            goal_x, goal_y = table.goal_x[me], table.goal_y[me]
        distance, step = math.sqrt((goal_x - x) * (goal_x - x) + (goal_y - y) * (goal_y - y)), table.stride[me] * ground
        if distance > step:
            goal_x, goal_y = x + (goal_x - x) * (step / distance), y + (goal_y - y) * (step / distance)
        head_for(table, me, goal_x, goal_y)


def _kept_off(table: TerrainColumns, old: float, new: float, cell: int, stride: int) -> float:
    """Along one axis, come no nearer to the wall next door than the clearance."""
    line, size = line_of(table, new), 1 / table.cells_a_unit
    low, margin = line * size - table.half, min(table.clearance, 0.45 * size)
    if new < old and line > 0 and table.ground[cell - stride] == WALL:
        return max(new, min(old, low + margin))
    if new > old and line < table.grid_side - 1 and table.ground[cell + stride] == WALL:
        return min(new, max(old, low + size - margin))
    return new


@shared_kernel
def stop_at_walls(table: TerrainColumns) -> None:
    """Whatever moved someone, they slide along a wall and never enter it."""
    for me in share_of(table):
        x, y, next_x, next_y = table.x[me], table.y[me], table.next_x[me], table.next_y[me]
        step = max(abs(next_x - x), abs(next_y - y))
        if is_far_from_walls(table, x, y, 1.001 * (step + table.clearance)) or step == 0:
            continue
        if table.clearance and table.ground[cell_at(table, next_x, next_y)] != WALL:
            cell = cell_at(table, next_x, next_y)
            next_x, next_y = _kept_off(table, x, next_x, cell, 1), _kept_off(table, y, next_y, cell, table.grid_side)
        if not is_open(table, x, y, next_x, next_y):
            across, up = is_open(table, x, y, next_x, y), is_open(table, x, y, x, next_y)
            if across and (not up or abs(next_x - x) > abs(next_y - y)):
                next_y = y
            else:
                next_x, next_y = x, (next_y if up else y)
        if next_x != table.next_x[me] or next_y != table.next_y[me]:
            table.way_until[me] = min(table.way_until[me], table.tick + 4)
        table.next_x[me], table.next_y[me] = next_x, next_y


CLEARANCE = 0.85 * RADIUS
TERRAIN = Mechanics(TerrainColumns, Walking, {"route": find_ways, "walls": stop_at_walls})
