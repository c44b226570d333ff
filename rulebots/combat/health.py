"""Damage, healing, death and coming back."""

import math
from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from rulebots.combat.stats import HasStats, StatColumns, is_present
from rulebots.combat.teams import BODY, TEAMS, living_badge
from rulebots.compiler.twins import fail
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, column, moment, reference, scratch, value
from rulebots.engine.handle import TICKS_PER_SECOND, real, slot_in
from rulebots.engine.kernel import kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import CANCELLED, LEAVE, command, push
from rulebots.engine.reasons import no_effect
from rulebots.engine.space import Space

HURT, HEAL, REVIVE = command("hurt"), command("heal"), command("revive")
NEVER = -(2**40)
_NOTHING = 1e-9  # so that ten blows of 0.1 kill someone with 1 health


class HealthColumns(StatColumns, Space):
    team = column(int, bits=32)
    fielded = value(int, saved=True)
    """The bit of every team that has had a fighter."""
    health = column(float)
    # Each is the first tick on which it could be seen.
    hurt_at = moment(NEVER)
    died_at = moment(NEVER)
    revived_at = moment(NEVER)
    attacker = reference()
    change = scratch(float)
    hardest = scratch(float)

    def set_stat(self, slot: int, name: str, value: float) -> None:
        super().set_stat(slot, name, value)
        self.set_health(slot, self.health[slot])

    def set_health(self, slot: int, health: float) -> None:
        was_alive = self.health[slot] > 0
        settle(self, slot, health, self.tick)
        self.version += 1
        if was_alive and self.health[slot] == 0:
            self.announce("death", [(self.handle(slot),)])

    def dismiss(self, slots: int | slice | Array) -> None:
        super().dismiss(slots)
        self.write(slots, {"health": 0, "badge": BODY})


def settle(table: HealthColumns, slot: int, health: float, now: int) -> None:
    """Give someone their new health, within bounds."""
    health = min(health, table.max_health[slot])
    if health >= _NOTHING:
        if table.health[slot] == 0:
            table.revived_at[slot], table.badge[slot] = now, living_badge(table.team[slot], table.kind[slot])
        table.health[slot] = health
    elif table.health[slot] > 0:
        table.health[slot], table.died_at[slot], table.badge[slot] = 0.0, now, BODY


def _amount(amount: float) -> float:
    amount = real(amount)
    if amount < 0:
        fail("the amount is {}, but must be 0 or more; hurt takes health away and heal gives it", amount)
    return amount


class Living(HasStats):
    __slots__ = ()
    _table: HealthColumns
    _privileged: tuple[str, ...] = ("hurt", "heal", "revive")

    @property
    def team(self) -> int:
        return self._table.team[self._slot]

    @property
    def health(self) -> float:
        return self._table.health[self._slot]

    @health.setter
    def health(self, health: float) -> None:
        if self._may_assign("use me.hurt(other, amount) or me.heal(other, amount)"):
            self._table.set_health(self._slot, real(health))

    @property
    def is_alive(self) -> bool:
        return self._table.health[self._slot] > 0

    @property
    def dead_for(self) -> float:
        """Seconds spent as a body, from 0 on its first tick as one."""
        return 0.0 if self.is_alive else (self._table.tick - self._table.died_at[self._slot]) / TICKS_PER_SECOND

    @property
    def last_attacker(self) -> Self | None:
        """Who last hurt it, while they live."""
        slot = self._table.attacker[self._slot]
        return self._at(slot) if slot != NOBODY and self._table.health[slot] > 0 else None

    @property
    def unhurt_for(self) -> float:
        """Seconds since it was last hurt, or infinity."""
        hurt_at = self._table.hurt_at[self._slot]
        return math.inf if hurt_at == NEVER else (self._table.tick - hurt_at) / TICKS_PER_SECOND

    def hurt(self, other: Self, amount: float) -> None:
        """Take health from anyone, whatever the reach and cooldown. Even a body can."""
        self._obey()
        slot, harm = slot_in(self._table, other), _amount(amount)
        if other._is_target(slot):
            push(self._table, HURT, self._slot, slot, 0, -harm)

    def heal(self, other: Self, amount: float) -> None:
        self._obey()
        slot, aid = slot_in(self._table, other), _amount(amount)
        if self._can_act() and other._is_target(slot):
            push(self._table, HEAL, self._slot, slot, 0, aid)

    def revive(self, other: Self, health: float) -> None:
        """Bring a body back on its own team, even on the tick in which it would be removed."""
        self._obey()
        slot, aid = slot_in(self._table, other), _amount(health)
        if self._can_act() and is_present(slot) and (not other.is_alive or no_effect("{} is alive", other)):
            push(self._table, REVIVE, self._slot, slot, 0, aid)

    def _can_act(self) -> bool:
        return self.is_alive or no_effect("it is dead")

    def _is_target(self, slot: int) -> bool:
        """Whether a command can be aimed at it, given its `slot_in` the commander's table."""
        return is_present(slot) and (self.is_alive or no_effect("{} is dead", self))


def _note_blow(table: HealthColumns, slot: int, order: int, now: int) -> None:
    """The tick's hardest blow, which comes first, names the attacker. Of equals, the lowest id does."""
    source, amount = table.order_source[order], table.order_amount[order]
    table.hurt_at[slot], first = now, table.hardest[slot] == 0
    if source != slot and (first or (amount == table.hardest[slot] and source < table.attacker[slot])):
        table.attacker[slot], table.hardest[slot] = source, amount


@kernel
def change_health(table: HealthColumns) -> None:
    now, change = table.tick + 1, table.change
    for place in range(table.orders):
        order = table.order_rank[place]
        what, slot, amount = table.order_what[order], table.order_target[order], table.order_amount[order]
        if not table.present[slot]:
            table.order_what[order] = CANCELLED
        elif what in (HURT, HEAL):
            change[slot] += amount if table.health[slot] > 0 else 0.0
            if amount < 0:
                _note_blow(table, slot, order, now)
        elif what == REVIVE and table.health[slot] == 0:
            change[slot] = amount  # the largest comes last
    for order in range(table.orders):
        slot = table.order_target[order]
        settle(table, slot, table.health[slot] + change[slot], now)
        change[slot] = table.hardest[slot] = 0.0
    for order in range(table.orders):
        if table.order_what[order] == LEAVE:
            slot = table.order_target[order]
            if table.revived_at[slot] == now:
                table.order_what[order] = CANCELLED
            else:
                settle(table, slot, 0.0, now)


@kernel
def living_teams(table: HealthColumns) -> int:
    """The bit of every team that has somebody alive."""
    bits = 0
    for slot in range(table.count):
        bits |= table.badge[slot]
    return bits & TEAMS


def _blows(table: HealthColumns) -> Iterator[tuple[Any, float]]:
    what, target, amount = (table.array(f"order_{name}")[: table.kept_orders] for name in ("what", "target", "amount"))
    blows = (what == HURT) & (amount < 0)
    for slot, harm in sorted(zip(target[blows].tolist(), (-amount[blows]).tolist(), strict=True)):
        yield table.handle(slot), harm


def _deaths(table: HealthColumns) -> Iterator[tuple[Any]]:
    for slot in np.flatnonzero(table.array("died_at") == table.tick).tolist():
        yield (table.handle(slot),)


HEALTH = Mechanics(
    HealthColumns, Living, {"health": change_health}, (living_teams,), events={"damage": _blows, "death": _deaths}
)
