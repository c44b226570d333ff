"""The deeds that a piece pays for. The player's orders and the rules' commands both end up here.

A rule may use any weapon, as it may in real time. Only the player is held to a piece's parts.
"""

from rulebots.combat.effects import effective
from rulebots.combat.grid import WALL
from rulebots.combat.health import HEAL
from rulebots.combat.weapons import blow_of
from rulebots.engine.fields import NOBODY
from rulebots.turns.agenda import BURST, SLIDE, THROW_WILD, Deed, plan, tell
from rulebots.turns.board import are_neighbours, cost, ground, is_free, occupant, reaches, where
from rulebots.turns.cells import Cell, along, distance, heading, steps_between
from rulebots.turns.columns import TurnColumns
from rulebots.turns.outcomes import rounds_in
from rulebots.turns.physics import enter, is_fair_game, plan_blow
from rulebots.turns.routes import step_away, step_towards


def advance(table: TurnColumns, deed: Deed) -> None:
    if _can_walk(table, deed.me):
        _step(table, deed.me, step_towards(table, deed.me, deed.cell))


def retreat(table: TurnColumns, deed: Deed) -> None:
    _step(table, deed.me, step_away(table, where(table, deed.me), deed.cell))


def step(table: TurnColumns, deed: Deed) -> None:
    """Each step pays for itself, so a walk that is cut short costs only what was walked."""
    _step(table, deed.me, deed.cell)


def attack(table: TurnColumns, deed: Deed) -> None:
    if _lunge(table, deed.me, deed.other):
        plan_blow(table, deed.other, blow_of(table, deed.me), deed.me)


def mend(table: TurnColumns, deed: Deed) -> None:
    if _lunge(table, deed.me, deed.other):
        plan(table, Deed(HEAL, deed.me, deed.other, amount=blow_of(table, deed.me)))


def shoot(table: TurnColumns, deed: Deed) -> None:
    """The arrow passes allies, and stops at anything else."""
    me, target = deed.me, deed.cell
    if not _swing(table, me, target):
        return
    here = end = where(table, me)
    gets_there = reaches(table, me, target)
    for number in range(1, steps_between(here, target) + 1):
        if not (gets_there or reaches(table, me, along(here, target, number))):
            break
        other = occupant(table, end := along(here, target, number))
        if other != NOBODY and (is_fair_game(table, me, other) or end == target):
            plan_blow(table, other, blow_of(table, me), me)
            break
    tell(table, "arrow", me, here, end)


def throw(table: TurnColumns, deed: Deed) -> None:
    """It flies over walls. One that is aimed too far falls short."""
    me, here = deed.me, where(table, deed.me)
    if _swing(table, me, deed.cell):
        steps = steps_between(here, deed.cell)
        while steps and against_bomb(table, me, along(here, deed.cell, steps)):
            steps -= 1
        tell(table, "bomb", me, here, end := along(here, deed.cell, steps))
        plan(table, Deed(BURST, me, cell=end, key=int(deed.what == THROW_WILD)))


def push(table: TurnColumns, deed: Deed) -> None:
    me, cell = deed.me, deed.cell
    if can_push(table, me) and table.points[me] > 0 and not against_push(table, me, cell):
        _pay(table, me, cell, 1)
        table.has_pushed[me] = 1
        tell(table, "lunge", me, where(table, me), cell)
        plan(table, Deed(SLIDE, occupant(table, cell), me, heading(where(table, me), cell), table.shove[me]))


def can_push(table: TurnColumns, me: int) -> bool:
    return table.health[me] > 0 and table.shove[me] > 0 and not table.has_pushed[me]


def against_push(table: TurnColumns, me: int, cell: Cell) -> str | None:
    """Why that cell cannot be pushed, with braces for the kind of what is there."""
    if (other := occupant(table, cell)) in (NOBODY, me):
        return "there is nothing there to push"
    if cell == where(table, me) or not are_neighbours(table, where(table, me), cell):
        return "that is out of reach"
    return "the {} will not budge" if table.anchored[other] > 0 else None


def against_bomb(table: TurnColumns, me: int, cell: Cell) -> str | None:
    if ground(table, cell) == WALL:
        return "that cell is a wall"
    is_near = reaches(table, me, cell) or distance(where(table, me), cell) < table.reach[me]
    return None if is_near else "that is out of range"


def _pay(table: TurnColumns, me: int, cell: Cell, points: int) -> None:
    table.points[me] = max(table.points[me] - points, 0)
    if cell != where(table, me):
        table.face_x[me], table.face_y[me] = cell[0] - table.x[me], cell[1] - table.y[me]


def _can_walk(table: TurnColumns, me: int) -> bool:
    return table.points[me] > 0 and effective(table, me, "speed", table.speed[me]) > 0


def _step(table: TurnColumns, me: int, cell: Cell) -> None:
    here = where(table, me)
    if _can_walk(table, me) and steps_between(here, cell) == 1 and is_free(table, here, cell):
        _pay(table, me, cell, cost(table, cell))
        enter(table, me, cell, "step")


def _swing(table: TurnColumns, me: int, cell: Cell) -> bool:
    """Weapons share one cooldown. Returns whether it could."""
    if able := table.points[me] > 0 and table.tick >= table.ready_at[me]:
        _pay(table, me, cell, 1)
        wait = rounds_in(effective(table, me, "cooldown", table.cooldown[me]))
        table.ready_at[me], table.struck_at[me] = table.tick + wait, table.tick + 1
    return able


def _lunge(table: TurnColumns, me: int, other: int) -> bool:
    cell = where(table, other)
    if able := table.health[other] > 0 and reaches(table, me, cell) and _swing(table, me, cell):
        tell(table, "lunge", me, where(table, me), cell)
    return able
