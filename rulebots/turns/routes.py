"""Finding the way from cell to cell."""

import heapq
import math

from rulebots.combat.grid import WALL, cell_at, centre_of
from rulebots.combat.paths import is_easy, waypoint
from rulebots.engine.fields import NOBODY
from rulebots.engine.heap import heap_pop, heap_push
from rulebots.engine.kernel import service
from rulebots.turns.board import (
    Board,
    are_neighbours,
    begin_visit,
    cell_numbered,
    cell_under,
    cost,
    ground,
    has_fine_map,
    is_free,
    is_in_view,
    is_scenery,
    is_walled,
    number_of,
    occupant,
    trap_on,
    where,
)
from rulebots.turns.cells import AROUND, Cell, along, distance, rings, shifted, spiral, steps_between
from rulebots.turns.columns import MOST_EFFORT, TurnColumns

_DETOUR = 4  # points worth spending to go round a fighter, who may have moved by then
_DREAD = 12  # and to go round a trap
_EFFORT_IN_THE_OPEN, _EFFORT_AMONG_WALLS = 24, 120  # cells looked at for one step
_CLEAR_RUN = 4  # cells
# A key of the frontier holds, from the top: the least points that a way can take, how far its end is from the goal
# (so that of equally cheap ways the straightest wins), its first step as a place in the spiral, and its end.
_POINTS, _SLANT, _FIRST = 43, 24, 20


def walks(table: Board, start: Cell, points: int) -> dict[Cell, list[Cell]]:
    """Every cell that so many points can reach, with the steps that lead there: over a trap only if they must."""
    found: dict[Cell, list[Cell]] = {}
    cheapest: dict[Cell, int] = {}
    frontier: list[tuple[int, int, int, Cell, list[Cell]]] = [(0, 0, 0, start, [])]
    while frontier:
        traps, spent, slants, cell, path = heapq.heappop(frontier)
        if spent < cheapest.get(cell, math.inf):  # a way over a trap may be all that reaches further
            cheapest[cell] = spent
            found.setdefault(cell, path)
            for dx, dy in AROUND:
                near = shifted(cell, (dx, dy))
                if (price := spent + cost(table, near)) <= points and is_free(table, cell, near):
                    risk = traps + (trap_on(table, near) != NOBODY)
                    heapq.heappush(frontier, (risk, price, slants + abs(dx * dy), near, [*path, near]))
    del found[start]
    return found


def step_towards(table: TurnColumns, me: int, goal: Cell) -> Cell:
    """The next cell on the way, or its own if no step brings it nearer."""
    start = where(table, me)
    if _is_plain(table, start, goal):
        return along(start, goal, 1)
    if not table.terrain:
        return _search(table, start, goal, _EFFORT_IN_THE_OPEN)[0]
    if not _is_joined(table, start, goal):
        return _search(table, start, goal, _EFFORT_AMONG_WALLS)[0]
    # The terrain's own paths go through gaps that are too narrow for a piece, which only a fine map has.
    if has_fine_map(table) or table.stopover[me] == NOBODY:
        step, arrives = _search(table, start, goal, MOST_EFFORT if has_fine_map(table) else _EFFORT_AMONG_WALLS)
        if arrives:
            return step
    # Too far round for a short search. The terrain knows the way, though not who stands in it.
    way = waypoint(table, me, start[0], start[1], cell_at(table, *goal))
    return _search(table, start, cell_under(table, centre_of(table, way)), _EFFORT_AMONG_WALLS)[0]


def foreseen_step(table: TurnColumns, me: int, goal: Cell) -> Cell:
    """What `step_towards` would give, with the piece's plan of a long way left as it is."""
    plan = [(cells, cells[me]) for cells in ((table.stopover, table.stopover_for) if table.terrain else ())]
    step = step_towards(table, me, goal)
    for cells, before in plan:
        cells[me] = before
    return step


def step_away(table: Board, start: Cell, threat: Cell) -> Cell:
    best = start
    for number in range(1, 9):
        near = spiral(start, number)
        is_safe = is_free(table, start, near) and trap_on(table, near) == NOBODY
        if is_safe and distance(near, threat) > distance(best, threat):
            best = near
    return best


@service
def cell_of_cover(table: Board, me: int, x: float, y: float, within: float) -> int:
    """The number of the nearest cell that a piece could stand on, hidden from a point, or NOBODY."""
    here, found = where(table, me), NOBODY
    if not is_in_view(table, here, (x, y)):
        return number_of(table, here)
    for number in range(rings(int(min(within, table.board_side)))):
        cell = spiral(here, number)
        is_empty = ground(table, cell) != WALL and occupant(table, cell) == NOBODY == trap_on(table, cell)
        is_usable = is_empty and distance(here, cell) < within and _is_joined(table, here, cell)
        if is_usable and not is_in_view(table, cell, (x, y)):
            found, within = number_of(table, cell), distance(here, cell)
    return found


def _is_joined(table: Board, start: Cell, end: Cell) -> bool:
    return table.region[cell_at(table, *start)] == table.region[cell_at(table, *end)] != 0


def _is_plain(table: Board, start: Cell, goal: Cell) -> bool:
    """Most steps need no search: the goal is in plain view, and the next few cells are empty."""
    steps = steps_between(start, goal)
    for number in range(1, min(steps, _CLEAR_RUN + 1)):
        cell = along(start, goal, number)
        if occupant(table, cell) != NOBODY or trap_on(table, cell) != NOBODY:
            return False
    if steps > 1 and table.terrain:
        return not is_walled(table, start, along(start, goal, 1)) and is_easy(table, start[0], start[1], *goal)
    return steps > 1


def _key(table: Board, cell: Cell, goal: Cell, spent: int, first: int) -> int:
    points, slant = spent + steps_between(cell, goal), int(256 * distance(cell, goal))
    return points << _POINTS | slant << _SLANT | first << _FIRST | number_of(table, cell)


def _search(table: TurnColumns, start: Cell, goal: Cell, effort: int) -> tuple[Cell, bool]:
    """A*, cut short. Gives the first step towards the nearest cell that it found, and whether that was the goal."""
    beside = occupant(table, goal) != NOBODY or ground(table, goal) == WALL
    seen, size = begin_visit(table), heap_push(table.frontier, 0, _key(table, start, goal, 0, 0))
    best, best_first = math.inf, 0
    while size and effort:
        key, size = heap_pop(table.frontier, size)
        number, first = key & (1 << _FIRST) - 1, key >> _FIRST & 15
        if table.visits[number] == seen:
            continue
        table.visits[number], effort, cell = seen, effort - 1, cell_numbered(table, number)
        if cell == goal or (beside and are_neighbours(table, cell, goal)):
            return spiral(start, first), True
        if distance(cell, goal) < best:
            best, best_first = distance(cell, goal), first
        spent = (key >> _POINTS) - steps_between(cell, goal)
        for turn in range(1, 9):
            near = spiral(cell, turn)
            if is_walled(table, cell, near) or table.visits[number_of(table, near)] == seen:
                continue
            other = occupant(table, near)
            if other == NOBODY or (first and not is_scenery(table, other)):
                price = cost(table, near) + _DETOUR * (other != NOBODY) + _DREAD * (trap_on(table, near) != NOBODY)
                size = heap_push(table.frontier, size, _key(table, near, goal, spent + price, first or turn))
    return spiral(start, best_first), False
