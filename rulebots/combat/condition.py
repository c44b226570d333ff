"""Armour, regeneration, timed effects and experience."""

import math
from typing import Self

from rulebots.combat.alliances import TeamColumns, foes_of
from rulebots.combat.effects import EFFECT, effective, ends_at, stunned_until
from rulebots.combat.health import HEAL, HURT
from rulebots.combat.movement import Moving
from rulebots.combat.teams import team_bit
from rulebots.combat.weapons import WeaponColumns
from rulebots.compiler.twins import fail
from rulebots.engine.fields import NOBODY, column, stat
from rulebots.engine.handle import DT, TICKS_PER_SECOND, real, slot_in
from rulebots.engine.kernel import kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import push

TOP_LEVEL, LEVEL_GAIN, SECONDS_A_POINT = 5, 1.1, 30
_LONGEST = 1e15


class ConditionColumns(TeamColumns, WeaponColumns, asleep="condition"):
    armour = stat()
    """Blows are divided by 1 + armour."""
    regeneration = stat()
    """Health regained a second."""
    learning = stat()
    """What experience is multiplied by as it is gained."""
    experience = column(float)
    level = column(int)


class Conditioned(Moving):
    __slots__ = ()
    _table: ConditionColumns
    _privileged = ("give_effect",)

    @property
    def experience(self) -> float:
        return self._table.experience[self._slot] if self._table.condition else 0.0

    @property
    def level(self) -> int:
        return self._table.level[self._slot] if self._table.condition else 0

    def has_effect(self, name: str) -> bool:
        return self._table.tick < self._table.effect_until[name][self._slot]

    def effective(self, stat: str) -> float:
        """A stat with the changes that effects make to it just now. Every other way to read one leaves those out."""
        return effective(self._table, self._slot, stat, self._table.stats[stat][self._slot])

    def give_effect(self, other: Self, name: str, seconds: float | None = None) -> None:
        """Give anyone an effect, for its own time unless told. It does not stack: the one that ends last counts."""
        self._obey()
        table = self._table
        slot, _ = slot_in(table, other), table.effect_until[name]  # raises if there is no such effect
        duration = _own_seconds(table, name) if seconds is None else real(seconds)
        if duration < 0:
            fail("an effect cannot last {} seconds; use 0 or more", seconds)
        if other._is_target(slot):
            push(table, EFFECT, self._slot, slot, table.code(name), duration)


def _own_seconds(table: ConditionColumns, name: str) -> float:
    for effect in range(table.effect_count):
        if table.effect_code[effect] == table.code(name) and table.effect_seconds[effect]:
            return table.effect_seconds[effect]
    fail('the effect "{}" has no time of its own; say how many seconds it lasts', name)


def after_armour(table: ConditionColumns, slot: int, amount: float) -> float:
    return amount / (1 + effective(table, slot, "armour", table.armour[slot]))


@kernel
def wear(table: ConditionColumns) -> None:
    """Soften this tick's blows, and add what effects and regeneration do to health."""
    for order in range(table.orders):
        if table.order_what[order] == HURT:
            table.order_amount[order] = after_armour(table, table.order_target[order], table.order_amount[order])
    is_due = False
    for effect in range(table.effect_count):
        is_due |= _bites(table, effect)
    for me in range(table.count):
        if table.health[me] > 0 and table.present[me]:
            harm = 0.0
            for effect in range(table.effect_count if is_due else 0):
                if _bites(table, effect) and table.tick < ends_at(table, me, table.effect_code[effect]):
                    harm += table.effect_bite[effect]
            if harm > 0:
                push(table, HURT, me, me, 0, -harm)
            if (regained := effective(table, me, "regeneration", table.regeneration[me])) > 0:
                push(table, HEAL, me, me, 0, regained * DT)


def _bites(table: ConditionColumns, effect: int) -> bool:
    return table.effect_bite[effect] > 0 and table.tick % table.effect_period[effect] == 0


def resolve_wear(table: ConditionColumns) -> None:
    table.reserve_orders(2 * table.count)
    wear(table)


@kernel
def grow(table: ConditionColumns) -> None:
    """Start effects, and turn age and kills into levels."""
    now = table.tick + 1
    for order in range(table.orders):
        if table.order_what[order] == EFFECT:
            slot, until = table.order_target[order], table.effect_until[table.text(table.order_key[order])]
            ticks = math.ceil(min(table.order_amount[order] * TICKS_PER_SECOND, _LONGEST) - 1e-9)
            until[slot] = max(until[slot], now + ticks)
    for me in range(table.count):
        if table.died_at[me] == now:
            credit_kill(table, me)
    mature(table, DT)


def credit_kill(table: ConditionColumns, victim: int) -> None:
    killer = table.attacker[victim]
    if killer != NOBODY and foes_of(table, table.team[killer]) & team_bit(table.team[victim]):
        table.experience[killer] += table.learning[killer]


def mature(table: ConditionColumns, seconds: float) -> None:
    """At the end of a tick that has taken so long."""
    now = table.tick + 1
    for me in range(table.count):
        if table.health[me] == 0:
            for effect in range(table.effect_count):
                table.effect_until[table.text(table.effect_code[effect])][me] = 0
            continue
        if (awake_at := stunned_until(table, me)) > now:
            table.ready_at[me] = max(table.ready_at[me], awake_at)
        table.experience[me] += table.learning[me] * (seconds / SECONDS_A_POINT)
        while table.level[me] < TOP_LEVEL and table.experience[me] >= (table.level[me] + 1) * (table.level[me] + 2) / 2:
            table.level[me] += 1
            table.damage[me] *= LEVEL_GAIN
            table.max_health[me] *= LEVEL_GAIN
            table.health[me] *= LEVEL_GAIN


CONDITION = Mechanics(ConditionColumns, Conditioned, {"wear": resolve_wear, "notice": grow}, kernels=(wear,))
