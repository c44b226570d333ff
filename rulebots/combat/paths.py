"""The way round walls.

A near goal gets an A* search over cells. For a far one, a search over hubs picks a stopover some way along, which is
near. The fighter keeps that until it is almost there, so every long search leaves it closer than the last.
"""

import math

from rulebots.combat.grid import SLOWEST, Grid, by_ground, cell_at, centre_of, first_obstacle
from rulebots.combat.hubs import BLOCK, SPARE_LIST, SPOTS, Hubs, links_of, list_links
from rulebots.combat.steps import CELL, CELL_BITS, STRAIGHT, cost_of_step, least_cost, turns_from
from rulebots.engine.fields import NOBODY, column, scratch, value
from rulebots.engine.heap import heap_pop, heap_push
from rulebots.engine.kernel import service

_NEAR, _LEG, _ALMOST_THERE, _ASTRAY = (cells * STRAIGHT for cells in (48, 3 * BLOCK, BLOCK, 12 * BLOCK))
_LOOK_AHEAD = 24  # cells
_ENDLESS = 2**32
_TIE_BITS = CELL_BITS + 11

Spot = tuple[int, int]
"""A row and a column."""


class Paths(Hubs, asleep="terrain"):
    stopover = column(int, NOBODY, local=True)
    """The cell that it is to pass near on its way to a far goal."""
    stopover_for = column(int, NOBODY, local=True)
    """The cell of that goal."""

    # A search, which goes from the goal to the start.
    reached = scratch(int, by_ground)
    """For each cell, 1 more than its cost and the next cell towards the goal, or 0."""
    touched = scratch(int, by_ground)
    touched_count = value(int)
    heap = scratch(int, by_ground)
    """Of a whole way's least cost, then what is left of that to break ties, and a cell."""
    heap_size = value(int)
    heap_room = value(int)
    fitted_version = value(int)

    gaps = scratch(int, by_ground)
    """For a cell that somebody could not reach, their region and how near that comes."""
    danger = scratch(int, lambda rows: SPOTS)
    """The cost from a threat to each spot of a flood."""

    @property
    def workload(self) -> int:
        return super().workload + (self.grid_side**2 // 8 if self.terrain else 0)

    def restored(self) -> None:
        super().restored()
        self.fit_paths()

    def fit_paths(self) -> None:
        """Bring up to date all that follows from the ground."""
        if self.terrain and self.fitted_version != self.terrain_version:
            side, self.fitted_version = self.grid_side, self.terrain_version
            self.heap_room = 8 * side**2
            self.resize({"reached": side**2, "touched": side**2 + 1, "heap": self.heap_room, "gaps": side**2})
            self.array("gaps")[:] = 0
            self.array("reached")[:] = self.touched_count = 0  # the memory is claimed now, and not in a tick
            self.fit_walls(ground := self.array("ground")[: side**2].reshape(side, side))
            self.fit_hubs(ground)


def _pop(table: Paths) -> int:
    key, table.heap_size = heap_pop(table.heap, table.heap_size)
    return key


def _cost(table: Paths, cell: int) -> int:
    return (table.reached[cell] >> CELL_BITS) - 1


def _between(one: Spot, other: Spot) -> int:
    return least_cost(one[0] - other[0], one[1] - other[1])


def _forget_search(table: Paths) -> None:
    for place in range(table.touched_count):
        table.reached[table.touched[place]] = 0
    table.touched_count = table.heap_size = 0


def _is_better(table: Paths, cell: int, cost: int) -> bool:
    return table.reached[cell] == 0 or cost < _cost(table, cell)


def _reach(table: Paths, cell: int, cost: int, onward: int, left: int) -> None:
    table.touched[table.touched_count] = cell
    table.touched_count += table.reached[cell] == 0
    table.reached[cell] = (cost + 1) << CELL_BITS | onward
    assert table.heap_size < table.heap_room
    key = (cost + left) << _TIE_BITS | left // STRAIGHT << CELL_BITS | cell
    table.heap_size = heap_push(table.heap, table.heap_size, key)


@service
def search_cells(table: Paths, start: int, goal: int, limit: int) -> bool:
    """Whether there is a way that costs no more than `limit`. If so, `reached` leads along it."""
    side, home = table.grid_side, divmod(start, table.grid_side)
    _forget_search(table)
    _reach(table, goal, 0, goal, _between(divmod(goal, side), home))
    while table.heap_size and (key := _pop(table)) >> _TIE_BITS <= limit:
        if (cell := key & CELL) == start:
            return True
        (row, column), here, so_far = divmod(cell, side), table.steps[cell], _cost(table, cell)
        if so_far + _between((row, column), home) == key >> _TIE_BITS:  # or else it has been bettered
            for up, across in turns_from(here):
                other = cell + up * side + across
                if _is_better(table, other, cost := so_far + cost_of_step(here, table.steps[other], up, across)):
                    _reach(table, other, cost, cell, _between((row + up, column + across), home))
    return False


def _follow_links(table: Paths, place: int, cell: int, home: Spot) -> None:
    so_far = _cost(table, cell)
    while (link := table.links[place]) != NOBODY:
        hub, cost, place = link & CELL, so_far + (link >> CELL_BITS), place + 1
        if _is_better(table, hub, cost):
            _reach(table, hub, cost, cell, _between(divmod(hub, table.grid_side), home))


def _link_to(table: Paths, hub: int) -> int:
    """Its cost in the spare list, or NOBODY."""
    place = SPARE_LIST
    while (link := table.links[place]) != NOBODY and link & CELL != hub:
        place += 1
    return link >> CELL_BITS


@service
def find_stopover(table: Paths, start: int, goal: int) -> int:
    """The first hub that is a leg's length along the way to a reachable goal, or else the goal."""
    side, home = table.grid_side, divmod(start, table.grid_side)
    _forget_search(table)
    _reach(table, goal, 0, goal, _between(divmod(goal, side), home))
    list_links(table, goal, SPARE_LIST)
    _follow_links(table, SPARE_LIST, goal, home)
    list_links(table, start, SPARE_LIST)
    least, found = _ENDLESS, goal
    while table.heap_size and (key := _pop(table)) >> _TIE_BITS < least:
        hub = key & CELL
        (row, column), so_far = divmod(hub, side), _cost(table, hub)
        if so_far + _between((row, column), home) == key >> _TIE_BITS:
            if hub != goal:
                _follow_links(table, links_of(table, hub, row, column), hub, home)
            is_beside = max(abs(row - home[0]), abs(column - home[1])) < 2 * BLOCK
            if is_beside and 0 <= (rest := _link_to(table, hub)) < least - so_far:
                least, found = so_far + rest, hub
    while found != goal and least - _cost(table, found) < _LEG:
        found = table.reached[found] & CELL
    return found


def is_easy(table: Grid, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a straight walk meets no wall, and no ground slower than at its ends."""
    slowest = max(min(table.ground[cell_at(table, x0, y0)], table.ground[cell_at(table, x1, y1)]), SLOWEST)
    return first_obstacle(table, x0, y0, x1, y1, slowest) == math.inf


def leeway(distance: float) -> float:
    """How many cells a goal that is so many away may move before a plan is made again."""
    return max(distance / 8, 2.0)


def _keeps_stopover(table: Paths, me: int, start: int, goal: int) -> bool:
    side, stopover = table.grid_side, table.stopover[me]
    if stopover == NOBODY or table.region[stopover] != table.region[start]:
        return False
    home, end = divmod(start, side), divmod(goal, side)
    strayed = _between(divmod(table.stopover_for[me], side), end) / STRAIGHT
    if strayed >= leeway(_between(home, end) / STRAIGHT) or _between(home, divmod(stopover, side)) > _ASTRAY:
        return False
    return search_cells(table, start, stopover, _ENDLESS) and _cost(table, start) > _ALMOST_THERE


@service
def waypoint(table: Paths, me: int, x: float, y: float, goal: int) -> int:
    """The furthest cell on someone's way to a reachable `goal` that can be walked to straight from (x, y)."""
    cell = found = cell_at(table, x, y)
    if not _keeps_stopover(table, me, cell, goal):
        table.stopover[me] = table.stopover_for[me] = NOBODY
        if not search_cells(table, cell, goal, _NEAR):
            table.stopover[me], table.stopover_for[me] = find_stopover(table, cell, goal), goal
            search_cells(table, cell, table.stopover[me], _ENDLESS)
    for step in range(_LOOK_AHEAD):
        cell = table.reached[cell] & CELL
        next_x, next_y = centre_of(table, cell)
        if cell == found or (step and not is_easy(table, x, y, next_x, next_y)):
            break
        found = cell
    return found
