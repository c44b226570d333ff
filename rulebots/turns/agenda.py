"""Deeds as data. Each is one small thing that happens, and puts what follows from it on the agenda."""

from typing import Literal, NamedTuple

from rulebots.engine.fields import NOBODY
from rulebots.engine.orders import command
from rulebots.turns.cells import Cell
from rulebots.turns.columns import DEED_FLOATS, DEED_INTS, TurnColumns

ADVANCE, RETREAT, SHOOT, THROW, THROW_WILD, PUSH = map(
    command, ("advance", "retreat", "shoot", "throw", "throw wild", "push")
)
"""These are also orders, which have the cell's x in the key (doubled, to be whole) and its y in the amount."""
STEP, ATTACK, MEND, SUFFER, REGENERATE = map(command, ("step", "attack", "mend", "suffer", "regenerate"))
BLOW, SPRING, SLIDE, CRASH, EXPLODE, BURST = map(command, ("blow", "spring", "slide", "crash", "explode", "burst"))
Sight = Literal["step", "slide", "lunge", "arrow", "bomb", "blast", "hurt", "heal"]


class Deed(NamedTuple):
    what: int
    """One of the above, or a command that real time keeps for the end of the tick."""
    me: int
    other: int = NOBODY
    cell: Cell = (0.0, 0.0)
    amount: float = 0.0
    key: int = 0
    points: int = 0
    """What a command costs."""


def plan(table: TurnColumns, deed: Deed) -> None:
    """Put a deed ahead of all others. So of several, plan the last first."""
    ints, floats, i, f = table.deed_ints, table.deed_floats, DEED_INTS * table.deeds, DEED_FLOATS * table.deeds
    ints[i], ints[i + 1], ints[i + 2], ints[i + 3], ints[i + 4] = deed.what, deed.me, deed.other, deed.key, deed.points
    floats[f], floats[f + 1], floats[f + 2] = deed.cell[0], deed.cell[1], deed.amount
    table.deeds += 1


def next_deed(table: TurnColumns) -> Deed:
    table.deeds -= 1
    ints, floats, i, f = table.deed_ints, table.deed_floats, DEED_INTS * table.deeds, DEED_FLOATS * table.deeds
    return Deed(ints[i], ints[i + 1], ints[i + 2], (floats[f], floats[f + 1]), floats[f + 2], ints[i + 3], ints[i + 4])


def has_room(table: TurnColumns) -> bool:
    """For the most that can follow from one deed or choice: a blow and a push for everyone, or a deed an order."""
    return table.deeds + table.orders + 2 * table.count + 8 <= table.deed_room and table.blows < table.blow_room


def tell(table: TurnColumns, what: Sight, who: int, start: Cell, end: Cell, amount: float = 0.0) -> None:
    numbers, table.shown, table.shown_who = table.shown_numbers, table.code(what), who
    numbers[0], numbers[1], numbers[2], numbers[3], numbers[4] = start[0], start[1], end[0], end[1], amount
