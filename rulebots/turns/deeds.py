"""From orders to deeds, and from a deed to the function that does it."""

from rulebots.combat.alliances import TALLY, TELL
from rulebots.combat.effects import EFFECT
from rulebots.combat.health import HEAL, HURT, REVIVE
from rulebots.combat.spawning import SPAWN
from rulebots.combat.stats import ADD_STAT, SET_STAT
from rulebots.combat.weapons import STRIKE
from rulebots.engine.kernel import service
from rulebots.engine.orders import LEAVE
from rulebots.turns import agenda, moves, physics
from rulebots.turns.agenda import ADVANCE, ATTACK, MEND, RETREAT, SHOOT, THROW, THROW_WILD, Deed, next_deed, plan
from rulebots.turns.board import cell_under
from rulebots.turns.columns import TurnColumns
from rulebots.turns.outcomes import carry_out

_OF_THE_LIVING = (
    (ADVANCE, moves.advance),
    (RETREAT, moves.retreat),
    (agenda.STEP, moves.step),
    (ATTACK, moves.attack),
    (MEND, moves.mend),
    (SHOOT, moves.shoot),
    (THROW, moves.throw),
    (THROW_WILD, moves.throw),
    (agenda.PUSH, moves.push),
    (agenda.BLOW, physics.hurt),
    (agenda.SPRING, physics.spring),
    (agenda.SLIDE, physics.slide),
    (agenda.CRASH, physics.crash),
    (agenda.SUFFER, physics.suffer),
    (agenda.REGENERATE, physics.regenerate),
)
_FUNCTIONS = (*_OF_THE_LIVING, (agenda.EXPLODE, physics.explode), (agenda.BURST, physics.burst))
_COSTLY = {HURT: "hurt", HEAL: "heal", REVIVE: "revive", EFFECT: "give effect", SPAWN: "spawn"}
_FREE = {SET_STAT: "set stat", ADD_STAT: "add stat", TELL: "tell team", TALLY: "tell team", LEAVE: "leave"}
_COSTLY_COMMANDS, _COMMANDS = tuple(_COSTLY), (*_COSTLY, *_FREE)

NAMES = {what: function.__name__ for what, function in _FUNCTIONS} | _COSTLY | _FREE
NEED_LIFE = tuple(what for what, _ in _OF_THE_LIVING)
"""These go stale when their doer dies."""


@service
def do_next(table: TurnColumns) -> None:
    """Do the first deed on the agenda. A spawn is only paid for, since it takes Python to make a fighter."""
    deed = next_deed(table)
    if deed.what in NEED_LIFE and table.health[deed.me] == 0:
        return
    for what, function in _FUNCTIONS:
        if what == deed.what:
            function(table, deed)
            return
    table.points[deed.me] = max(table.points[deed.me] - deed.points, 0)
    if deed.what != SPAWN:
        carry_out(table, deed.what, deed.me, deed.other, deed.key, deed.amount)


@service
def take_orders(table: TurnColumns, free_orders: int) -> None:
    """Move the table's orders to the agenda. Of a piece's moves, the last counts."""
    # However many commands there are, one pays: a spell that hurts five costs a point, not five.
    payer = free_orders
    while payer < table.orders and not (table.order_what[payer] in _COSTLY_COMMANDS and not _is_blow(table, payer)):
        payer += 1
    for order in range(table.orders - 1, -1, -1):
        what, me, other = table.order_what[order], table.order_source[order], table.order_target[order]
        key, amount, is_move = table.order_key[order], table.order_amount[order], what in (ADVANCE, RETREAT)
        if _is_blow(table, order):
            plan(table, Deed(ATTACK if what == HURT else MEND, me, other))
        elif what in _COMMANDS:
            plan(table, Deed(what, me, other, amount=amount, key=key, points=int(order == payer)))
        elif what in (SHOOT, THROW, THROW_WILD, agenda.PUSH) or (is_move and not table.has_moved[me]):
            plan(table, Deed(what, me, cell=cell_under(table, (key / 2, amount))))
            table.has_moved[me] |= is_move
    for order in range(table.orders):
        table.has_moved[table.order_source[order]] = table.striking[table.order_source[order]] = 0
    table.orders = 0


def _is_blow(table: TurnColumns, order: int) -> bool:
    return table.order_what[order] in (HURT, HEAL) and table.order_key[order] == STRIKE
