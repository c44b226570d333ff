"""Giving effect at once to the commands that real time keeps for the end of the tick, with the same resolvers."""

import math

from rulebots.combat.alliances import TALLY, TELL, tell_teams
from rulebots.combat.condition import after_armour, credit_kill
from rulebots.combat.effects import EFFECT, effective, ends_at
from rulebots.combat.health import HURT, REVIVE, change_health, settle
from rulebots.combat.stats import change_stats
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.engine.kernel import service
from rulebots.engine.orders import LEAVE, push
from rulebots.turns.agenda import EXPLODE, Deed, plan, tell
from rulebots.turns.board import is_scenery, where
from rulebots.turns.columns import TurnColumns
from rulebots.turns.seating import has_room_for, reseat

_LONGEST = 1e15


def rounds_in(seconds: float) -> int:
    return math.ceil(min(seconds, _LONGEST) - 1e-9)


def harm_to(table: TurnColumns, me: int) -> float:
    """What its effects take from it in a round."""
    harm = 0.0
    for effect in range(table.effect_count if table.condition else 0):
        if table.tick < ends_at(table, me, table.effect_code[effect]):
            harm += table.effect_bite[effect] * TICKS_PER_SECOND / table.effect_period[effect]
    return harm


def regained_by(table: TurnColumns, me: int) -> float:
    return effective(table, me, "regeneration", table.regeneration[me])


@service
def carry_out(table: TurnColumns, what: int, me: int, other: int, key: int, amount: float) -> None:
    if not table.present[other] or (what == REVIVE and not has_room_for(table, other)):
        return
    if what == EFFECT:
        _give_effect(table, other, key, amount)
        return
    if what == HURT and table.condition:
        amount = after_armour(table, other, amount)
    before = table.health[other]
    _resolve(table, what, me, other, key, amount)
    if what == HURT and amount < 0 < before:
        table.blow_ids[table.blows], table.blow_amounts[table.blows] = table.id[other], -amount
        table.blows += 1
    if what != LEAVE and (change := table.health[other] - before):
        tell(table, "heal" if change > 0 else "hurt", other, where(table, me), where(table, other), abs(change))
    died = before > 0 and table.health[other] == 0
    if what == LEAVE or (died and is_scenery(table, other)):
        table.present[other], table.gone = 0, table.gone + 1
    if died and table.condition:
        credit_kill(table, other)
    if died and table.explosive[other]:
        plan(table, Deed(EXPLODE, other))
    reseat(table, other)


def _give_effect(table: TurnColumns, me: int, code: int, seconds: float) -> None:
    """It counts from the next round if this one is too far on: damage comes as a round opens."""
    is_late = table.place_in_round[me] == NOBODY
    for effect in range(table.effect_count):
        is_late |= table.effect_code[effect] == code and table.effect_bite[effect] > 0
    until = table.effect_until[table.text(code)]
    until[me] = max(until[me], table.tick + (is_late and table.round_open != 0) + rounds_in(seconds))


def _resolve(table: TurnColumns, what: int, me: int, other: int, key: int, amount: float) -> None:
    if what == LEAVE:
        settle(table, other, 0.0, table.tick + 1)
        return
    push(table, what, me, other, key, amount)
    table.order_rank[0] = 0
    if what in (TELL, TALLY):
        tell_teams(table)
    change_stats(table)
    change_health(table)
    table.orders = 0
