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
from rulebots.combat.movement import AWAY, RADIUS, TOWARDS, Target, head_for, point
from rulebots.combat.paths import Paths, is_easy, leeway, waypoint
from rulebots.combat.progress import ProgressColumns, Progressing
from rulebots.combat.reachable import is_joined, nearest_point
from rulebots.combat.refuge import find_refuge, has_clear_run
from rulebots.combat.senses import checked_radius
from rulebots.combat.weapons import Fighting, WeaponColumns
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY, column, value
from rulebots.engine.kernel import kernel, service, share_of, shared_kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.reasons import remark

_SOONEST, _LATEST = 30, 240  # ticks for which a plan holds
_STAGGER, _PATIENCE = 19, 90  # ticks
_PLANS_A_TICK, _SLIVER = 12, 1 / 24


class TerrainColumns(Paths, ProgressColumns, WeaponColumns, asleep="terrain"):
    clearance = value(float, saved=True)
    """How far fighters keep from walls."""
    # Each fighter's plan. Keeping it is what makes a crowd cheap.
    way = column(int, NOBODY, local=True)
    """The cell that it is making for, or NOBODY to go straight."""
    way_goal_x = column(float, local=True)
    way_goal_y = column(float, local=True)
    way_until = column(int, local=True)
    refuge = column(int, NOBODY, local=True, bits=32)
    """The cell that it is fleeing to, if it cannot flee straight."""
    refuge_until = column(int, local=True)

    def wake(self, group: str) -> None:
        super().wake(group)
        if group == "terrain":
            self.wake("walking")

    def restored(self) -> None:
        super().restored()
        if self.terrain:
            self.wake("walking")  # which an older save does not have


class Walking(Progressing, Fighting):
    __slots__ = ()
    _table: TerrainColumns

    def can_reach(self, target: Target) -> bool:
        """Whether there is a way to walk there, however long."""
        table = self._table
        x, y = point(target)
        if not table.open_edges and (abs(x) > table.half_width or abs(y) > table.half_height):
            return False
        x, y = on_arena(table, x, y)
        return not table.terrain or is_joined(table, self.x, self.y, x, y)

    def nearest_reachable(self, target: Target) -> Vec:
        """Where `move_towards` would end up: on the target, or else as near to it as one can walk."""
        table = self._table
        x, y = point(target)
        if not self.can_reach(target):
            x, y = on_arena(table, x, y)
            if table.terrain:
                x, y = _in_place_of(table, self._slot, x, y)
        return Vec(x, y)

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

    def _explain_way(self, how: int, x: float, y: float) -> None:
        if how == TOWARDS and not self.can_reach((x, y)):
            end_x, end_y = self.nearest_reachable((x, y))
            remark("There is no way there. The nearest that it can get is {}.", (round(end_x, 1), round(end_y, 1)))
        Progressing._explain_way(self, how, x, y)

    def _is_open_to(self, x: float, y: float) -> bool:
        return is_open_both_ways(self._table, self.x, self.y, x, y)


def _in_place_of(table: TerrainColumns, me: int, x: float, y: float) -> tuple[float, float]:
    """Of several that are as near, it keeps to the one that it has a plan for."""
    planned = cell_at(table, table.way_goal_x[me], table.way_goal_y[me])
    return nearest_point(table, table.x[me], table.y[me], x, y, planned)


@service
def find_cover(table: TerrainColumns, me: int, threat_x: float, threat_y: float, within: float) -> int:
    x, y, found = table.x[me], table.y[me], NOBODY
    within = min(within, 4 * table.half)
    for row in range(line_of(table, y - within), line_of(table, y + within) + 1):
        for across in range(line_of(table, x - within), line_of(table, x + within) + 1):
            spot_x, spot_y = centre_of(table, row * table.grid_side + across)
            distance = math.sqrt((spot_x - x) * (spot_x - x) + (spot_y - y) * (spot_y - y))
            usable = distance < within and is_joined(table, x, y, spot_x, spot_y)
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
    if is_joined(table, x, y, goal_x, goal_y) and not is_easy(table, x, y, goal_x, goal_y):
        table.way[me] = waypoint(table, me, x, y, cell_at(table, goal_x, goal_y))
        way_x, way_y = centre_of(table, table.way[me])
        halfway = max(abs(way_x - x), abs(way_y - y)) / (2 * table.stride[me])
        ticks = int(min(max(halfway, _SOONEST), _LATEST))
    else:
        table.stopover[me] = NOBODY
    table.way_until[me] = table.tick + ticks + cell_at(table, x, y) % _STAGGER  # or a crowd would plan all at once


def _flees_straight(table: TerrainColumns, me: int) -> bool:
    """If not, it has a `refuge`."""
    here, threat_x, threat_y = cell_at(table, table.x[me], table.y[me]), table.goal_x[me], table.goal_y[me]
    if table.tick >= table.refuge_until[me]:
        is_clear = table.ground[here] == WALL or has_clear_run(table, me)
        table.refuge[me] = NOBODY if is_clear else find_refuge(table, me, threat_x, threat_y)
        table.refuge_until[me] = table.tick + (0 if is_clear else _SOONEST)
    return table.refuge[me] == NOBODY


@kernel
def find_ways(table: TerrainColumns) -> None:
    """Turn each step towards its waypoint, and shorten it on slow ground."""
    if not table.all_linked:
        link_ahead(table)
    for me in range(table.count):
        if not table.routed[me] or table.stride[me] == 0:
            continue
        x, y = table.x[me], table.y[me]
        ground = table.ground[cell_at(table, x, y)] if table.has_slow_ground else OPEN
        ground = OPEN if ground == WALL else ground
        end_x, end_y = table.goal_x[me], table.goal_y[me]
        if table.routed[me] != TOWARDS:
            if table.routed[me] == AWAY or _flees_straight(table, me):
                head_for(table, me, x + (table.next_x[me] - x) * ground, y + (table.next_y[me] - y) * ground)
                continue
            end_x, end_y = centre_of(table, table.refuge[me])
        goal_x, goal_y = on_arena(table, end_x, end_y)
        if not is_joined(table, x, y, goal_x, goal_y):
            end_x, end_y = goal_x, goal_y = _in_place_of(table, me, goal_x, goal_y)
        if _must_plan(table, me, goal_x, goal_y):
            _plan(table, me, goal_x, goal_y)
        if table.way[me] != NOBODY:
            goal_x, goal_y = centre_of(table, table.way[me])
        elif table.open_edges:  # or it would only ever draw near to the edge
            goal_x, goal_y = end_x, end_y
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
