"""What follows from what: blows, slides, crashes, blasts and traps. Each consequence is a deed of its own."""

from rulebots.combat.alliances import foes_of
from rulebots.combat.health import HEAL, HURT
from rulebots.combat.teams import team_bit
from rulebots.combat.weapons import blow_of
from rulebots.engine.fields import NOBODY
from rulebots.engine.orders import LEAVE
from rulebots.turns.agenda import BLOW, CRASH, SLIDE, SPRING, Deed, Sight, plan, tell
from rulebots.turns.board import is_free, is_in_view, is_scenery, is_walled, occupant, trap_on, where
from rulebots.turns.cells import NEXT_DOOR, Cell, distance, heading, rings, shifted, spiral
from rulebots.turns.columns import TurnColumns
from rulebots.turns.outcomes import carry_out, harm_to, regained_by
from rulebots.turns.seating import put_on, reseat

CRASH_DAMAGE = 1.0
_USUAL_BLAST = float(TurnColumns.fields["blast_radius"].blank)


def plan_blow(table: TurnColumns, victim: int, damage: float, by: int) -> None:
    plan(table, Deed(BLOW, victim, by, amount=damage))


def is_fair_game(table: TurnColumns, me: int, other: int) -> bool:
    return foes_of(table, table.team[me]) & team_bit(table.team[other]) != 0 or is_scenery(table, other)


def enter(table: TurnColumns, me: int, cell: Cell, how: Sight) -> None:
    tell(table, how, me, where(table, me), cell)
    put_on(table, me, cell)
    reseat(table, me)
    if (trap := trap_on(table, cell)) != NOBODY and not is_scenery(table, me):  # barrels roll over them
        plan(table, Deed(SPRING, trap, me))


def spring(table: TurnColumns, deed: Deed) -> None:
    """A trap works once."""
    carry_out(table, LEAVE, deed.me, deed.me, 0, 0.0)
    carry_out(table, HURT, deed.me, deed.other, 0, -table.trap[deed.me])


def hurt(table: TurnColumns, deed: Deed) -> None:
    carry_out(table, HURT, deed.other, deed.me, 0, -deed.amount)


def suffer(table: TurnColumns, deed: Deed) -> None:
    carry_out(table, HURT, deed.me, deed.me, 0, -harm_to(table, deed.me))


def regenerate(table: TurnColumns, deed: Deed) -> None:
    carry_out(table, HEAL, deed.me, deed.me, 0, regained_by(table, deed.me))


def slide(table: TurnColumns, deed: Deed) -> None:
    """Move a pushed thing one of `amount` cells, the way that `cell` points. A barrel rolls until it hits something."""
    me, cell = deed.me, shifted(where(table, deed.me), deed.cell)
    if table.anchored[me] > 0:
        return
    if not is_free(table, where(table, me), cell):
        plan(table, Deed(CRASH, me, deed.other, cell))
        return
    if table.explosive[me] > 0 or deed.amount >= 2:
        plan(table, Deed(SLIDE, me, deed.other, deed.cell, deed.amount - 1))
    enter(table, me, cell, "slide")


def crash(table: TurnColumns, deed: Deed) -> None:
    me, by, cell = deed.me, deed.other, deed.cell
    tell(table, "lunge", me, where(table, me), cell)
    if table.explosive[me] > 0:
        carry_out(table, LEAVE, by, me, 0, 0.0)
        return
    if (other := occupant(table, cell)) != NOBODY and not is_walled(table, where(table, me), cell):
        plan_blow(table, other, CRASH_DAMAGE, by)
    plan_blow(table, me, CRASH_DAMAGE, by)


def explode(table: TurnColumns, deed: Deed) -> None:
    _blast(table, deed.me, where(table, deed.me), NEXT_DOOR, table.explosive[deed.me], False)


def burst(table: TurnColumns, deed: Deed) -> None:
    """A bomb, which spares allies unless it has a `key`."""
    radius = table.blast_radius[deed.me] if table.projectiles else _USUAL_BLAST
    _blast(table, deed.me, deed.cell, radius, blow_of(table, deed.me), not deed.key)


def _blast(table: TurnColumns, me: int, centre: Cell, radius: float, damage: float, spares_allies: bool) -> None:
    """Hurt those around, then push them outwards. The furthest go first, so that they make room for the nearer.

    Barrels are only pushed, unless they are hit squarely.
    """
    tell(table, "blast", me, centre, centre, radius)
    for pushes in (True, False):
        for number in range(rings(int(min(radius, table.board_side)))):
            other = occupant(table, cell := spiral(centre, number))
            if other == NOBODY or distance(centre, cell) >= radius or not is_in_view(table, centre, cell):
                continue
            if spares_allies and not is_fair_game(table, me, other):
                continue
            if pushes and number:
                plan(table, Deed(SLIDE, other, me, heading(centre, cell), 1.0))
            elif not pushes and not (number and table.explosive[other] > 0):
                plan_blow(table, other, damage, me)
