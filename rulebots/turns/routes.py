"""Finding the way from cell to cell."""

import heapq
import itertools
import math

from rulebots.combat.grid import WALL, cell_at, centre_of
from rulebots.combat.paths import is_easy, waypoint
from rulebots.engine.fields import NOBODY
from rulebots.turns.board import AROUND, Board, Cell, between, steps_between
from rulebots.turns.columns import TurnColumns

_DETOUR = 4  # points worth spending to go round a fighter, who may have moved by then
_DREAD = 12  # and to go round a trap
_EFFORT_IN_THE_OPEN, _EFFORT_AMONG_WALLS = 24, 120  # cells looked at for one step
_CLEAR_RUN = 4  # cells
_SLANT = 1e-3  # so that of equally cheap ways, the straightest wins


def walks(board: Board, start: Cell, points: int) -> dict[Cell, list[Cell]]:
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
                near = cell[0] + dx, cell[1] + dy
                if (cost := spent + board.cost(near)) <= points and board.is_free(cell, near):
                    risk = traps + (board.trap(near) != NOBODY)
                    heapq.heappush(frontier, (risk, cost, slants + abs(dx * dy), near, [*path, near]))
    del found[start]
    return found


def step_towards(table: TurnColumns, start: Cell, goal: Cell) -> Cell | None:
    """The next cell on the way, or None if no step brings it nearer."""
    if start == goal:
        return None
    if step := _straight(table, start, goal):
        return step
    step, arrives = _search(table.board, start, goal, _EFFORT_AMONG_WALLS if table.terrain else _EFFORT_IN_THE_OPEN)
    if not arrives and table.terrain and table.region[cell_at(table, *start)] == table.region[cell_at(table, *goal)]:
        # Too far round for a short search. The terrain's own paths know the way, though not who stands in it.
        way = waypoint(table, table.board.occupant(start), *start, cell_at(table, *goal))
        step, _ = _search(table.board, start, table.board.cell(*centre_of(table, way)), _EFFORT_AMONG_WALLS)
    return step


def step_away(board: Board, start: Cell, threat: Cell) -> Cell | None:
    free = [cell for dx, dy in AROUND if board.is_free(start, cell := (start[0] + dx, start[1] + dy))]
    best = max([start, *(cell for cell in free if board.trap(cell) == NOBODY)], key=lambda cell: _squared(cell, threat))
    return None if best == start else best


def _straight(table: TurnColumns, start: Cell, goal: Cell) -> Cell | None:
    """Most steps need no search: the goal is in plain view, and the next few cells are empty."""
    board, ahead = table.board, list(itertools.islice(between(start, goal), _CLEAR_RUN))
    if not ahead or any(board.occupant(cell) != NOBODY or board.trap(cell) != NOBODY for cell in ahead):
        return None
    if table.terrain and (board.is_walled(start, ahead[0]) or not is_easy(table, *start, *goal)):
        return None
    return ahead[0]


def _squared(one: Cell, other: Cell) -> float:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _search(board: Board, start: Cell, goal: Cell, effort: int) -> tuple[Cell | None, bool]:
    """A*, cut short. Gives the first step towards the nearest cell that it found, and whether that was the goal."""
    beside = board.occupant(goal) != NOBODY or board.ground(goal) == WALL
    frontier: list[tuple[float, int, Cell, Cell | None]] = [(0.0, 0, start, None)]
    seen: set[Cell] = set()
    best, best_step = math.inf, None
    while frontier and len(seen) < effort:
        _, spent, cell, first = heapq.heappop(frontier)
        if cell in seen:
            continue
        seen.add(cell)
        if cell == goal or (beside and steps_between(cell, goal) == 1 and not board.is_pinched(cell, goal)):
            return first, True
        if (distance := _squared(cell, goal)) < best:
            best, best_step = distance, first
        for dx, dy in AROUND:
            near = cell[0] + dx, cell[1] + dy
            if near in seen or board.is_walled(cell, near):
                continue
            other = board.occupant(near)
            if other == NOBODY or not (first is None or board.is_scenery(other)):
                cost = spent + board.cost(near) + _DETOUR * (other != NOBODY) + _DREAD * (board.trap(near) != NOBODY)
                estimate = steps_between(near, goal) + _SLANT * math.sqrt(_squared(near, goal))
                heapq.heappush(frontier, (cost + estimate, cost, near, first or near))
    return best_step, False
