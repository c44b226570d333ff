"""Armour, regeneration, timed effects and experience."""

import math
from typing import Self

from rulebots.combat.alliances import TeamColumns, foes_of
from rulebots.combat.health import HEAL, HURT
from rulebots.combat.movement import Moving
from rulebots.combat.teams import team_bit
from rulebots.combat.weapons import WeaponColumns
from rulebots.compiler.twins import HandBack, compiled_as, fail
from rulebots.core.errors import RuleError, suggest
from rulebots.engine.fields import NOBODY, Cells, column, moment, stat, value
from rulebots.engine.handle import DT, TICKS_PER_SECOND, Handle, real, slot_in
from rulebots.engine.kernel import kernel
from rulebots.engine.orders import command, push
from rulebots.engine.system import System

EFFECTS = ("poison", "slow", "stun", "haste")
EFFECT = command("effect")
SLOWED, HASTENED = 0.5, 1.5
POISON_DAMAGE, POISON_TICKS = 0.5, 30
TOP_LEVEL, LEVEL_GAIN, SECONDS_A_POINT = 5, 1.1, 30
_LONGEST = 1e15


class ConditionColumns(TeamColumns, WeaponColumns, asleep="condition"):
    condition = value(int)
    armour = stat()
    """Blows are divided by 1 + armour."""
    regeneration = stat()
    """Health regained a second."""
    learning = stat()
    """What experience is multiplied by as it is gained."""
    experience = column(float)
    level = column(int)
    # The first tick on which each effect no longer holds.
    poison_until = moment()
    slow_until = moment()
    stun_until = moment()
    haste_until = moment()
    first_effect = value(int)

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        self._first_effect_code = min(map(self.code, EFFECTS))  # new strings, so their codes are consecutive

    def wake(self, group: str) -> None:
        super().wake(group)
        if group == "condition":
            self.first_effect = self._first_effect_code


def _effect_number(table: ConditionColumns, name: str) -> int:
    if name not in EFFECTS:
        raise RuleError(f'no effect named "{name}". {suggest(name, EFFECTS)}')
    table.wake("condition")
    return EFFECTS.index(name)


@compiled_as(_effect_number)
def _compiled_effect_number(table: ConditionColumns, name: str) -> int:
    if not table.condition or not 0 <= table.code(name) - table.first_effect < 4:
        raise HandBack
    return table.code(name) - table.first_effect


def _until(table: ConditionColumns, number: int) -> Cells[int]:
    if number < 2:
        return table.slow_until if number else table.poison_until
    return table.stun_until if number == 2 else table.haste_until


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
        number = _effect_number(self._table, name)
        return self._table.tick < _until(self._table, number)[self._slot]

    def give_effect(self, other: Self, name: str, seconds: float) -> None:
        """Poison, slow, stun or hasten anyone. Effects do not stack: the one that ends last counts."""
        self._obey()
        slot, number, duration = slot_in(self._table, other), _effect_number(self._table, name), real(seconds)
        if duration < 0:
            fail("an effect cannot last {} seconds; use 0 or more", seconds)
        if other._is_target(slot):
            push(self._table, EFFECT, self._slot, slot, number, duration)

    def _pace(self) -> float:
        table, me = self._table, self._slot
        if not table.condition:
            return 1.0
        pace = (SLOWED if table.tick < table.slow_until[me] else 1.0) * (
            HASTENED if table.tick < table.haste_until[me] else 1.0
        )
        return 0.0 if table.tick < table.stun_until[me] else pace


@kernel
def wear(table: ConditionColumns) -> None:
    """Soften this tick's blows, and add what poison and regeneration do."""
    for order in range(table.orders):
        if table.order_what[order] == HURT:
            table.order_amount[order] /= 1 + table.armour[table.order_target[order]]
    for me in range(table.count):
        if table.health[me] > 0 and table.present[me]:
            if table.tick < table.poison_until[me] and table.tick % POISON_TICKS == 0:
                push(table, HURT, me, me, 0, -POISON_DAMAGE)
            if table.regeneration[me] > 0:
                push(table, HEAL, me, me, 0, table.regeneration[me] * DT)


def resolve_wear(table: ConditionColumns) -> None:
    table.reserve_orders(2 * table.count)
    wear(table)


@kernel
def grow(table: ConditionColumns) -> None:
    """Start effects, and turn age and kills into levels."""
    now = table.tick + 1
    for order in range(table.orders):
        if table.order_what[order] == EFFECT:
            slot, until = table.order_target[order], _until(table, table.order_key[order])
            ticks = math.ceil(min(table.order_amount[order] * TICKS_PER_SECOND, _LONGEST) - 1e-9)
            until[slot] = max(until[slot], now + ticks)
    for me in range(table.count):
        killer = table.attacker[me]
        if (
            table.died_at[me] == now
            and killer != NOBODY
            and foes_of(table, table.team[killer]) & team_bit(table.team[me])
        ):
            table.experience[killer] += table.learning[killer]
    for me in range(table.count):
        if table.health[me] == 0:
            table.poison_until[me] = table.slow_until[me] = table.stun_until[me] = table.haste_until[me] = 0
            continue
        if table.stun_until[me] > now:
            table.ready_at[me] = max(table.ready_at[me], table.stun_until[me])
        table.experience[me] += table.learning[me] * (DT / SECONDS_A_POINT)
        while table.level[me] < TOP_LEVEL and table.experience[me] >= (table.level[me] + 1) * (table.level[me] + 2) / 2:
            table.level[me] += 1
            table.damage[me] *= LEVEL_GAIN
            table.max_health[me] *= LEVEL_GAIN
            table.health[me] *= LEVEL_GAIN


CONDITION = System(ConditionColumns, Conditioned, {"wear": resolve_wear, "notice": grow}, kernels=(wear,))
