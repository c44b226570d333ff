"""Having an enemy, and striking."""

import math
from typing import Self

from rulebots.combat.effects import effective
from rulebots.combat.health import HEAL, HURT, NEVER
from rulebots.combat.movement import MovementColumns
from rulebots.combat.senses import Sensing
from rulebots.combat.stats import is_present
from rulebots.compiler.twins import fail
from rulebots.engine.fields import NOBODY, draft, mark, moment, reference
from rulebots.engine.handle import TICKS_PER_SECOND, keep, slot_in
from rulebots.engine.kernel import kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import push
from rulebots.engine.reasons import is_explaining, last_counts, no_effect

STRIKE = 1
"""The key of an order that comes from `attack` or `mend`."""
_LONGEST_WAIT = 1e15


class WeaponColumns(MovementColumns):
    enemy = reference()
    next_enemy = draft("enemy", int)
    ready_at = moment()
    struck_at = moment(NEVER)
    striking = mark(bits=8)


class Fighting(Sensing):
    __slots__ = ()
    _table: WeaponColumns

    def _enemy_slot(self) -> int:
        table, me = self._table, self._slot
        slot = table.next_enemy[me] if me == table.acting else table.enemy[me]
        return slot if slot >= 0 and table.health[slot] > 0 and table.health[me] > 0 else NOBODY

    @property
    def has_enemy(self) -> bool:
        """Whether it has chosen an enemy, and both are alive."""
        return self._enemy_slot() >= 0

    @property
    def enemy(self) -> Self:
        slot = self._enemy_slot()
        if slot < 0:
            fail("{!r} has no enemy; check has_enemy before reading enemy", self)
        return self._at(slot)

    @enemy.setter
    def enemy(self, other: Self | None) -> None:
        if self._may_assign("use me.set_enemy(other)"):
            self.set_enemy(other)

    @property
    def close_to_enemy(self) -> bool:
        """Whether it has an enemy that is nearer than its reach."""
        slot = self._enemy_slot()
        return slot >= 0 and self._reaches(slot)

    @property
    def in_cooldown(self) -> bool:
        return self._table.tick < self._table.ready_at[self._slot]

    def set_enemy(self, other: Self | None) -> None:
        """Choose an enemy, or None for no enemy. The character itself sees the change at once."""
        self._obey()
        table = self._table
        slot = NOBODY if other is None else slot_in(table, other)
        if self._can_act() and (other is None or is_present(slot)):
            last_counts("enemy")
            if is_explaining() and other is not None:
                other._is_target(slot)
            keep(table, self._slot, table.enemy, table.next_enemy, slot)

    def attack(self, other: Self) -> bool:
        """Strike if reach and cooldown allow, once a tick at most. Returns whether it struck."""
        return self._touch(other, HURT, -blow_of(self._table, self._slot))

    def mend(self, other: Self) -> bool:
        """Like `attack`, but gives as much health as that would take."""
        return self._touch(other, HEAL, blow_of(self._table, self._slot))

    def _touch(self, other: Self, what: int, amount: float) -> bool:
        self._obey()
        table, me = self._table, self._slot
        slot = slot_in(table, other)
        if not (other._is_target(slot) and self._is_ready()):
            return False
        if not self._reaches(slot):
            if is_explaining():
                self._explain_miss(other)
            return False
        push(table, what, me, slot, STRIKE, amount)
        table.put(table.striking, me, 1)
        return True

    def _explain_miss(self, other: Self) -> None:
        if (distance := self.distance_to(other)) >= self.reach:
            no_effect("out of reach: {} is {} away, and its reach is {}", other, round(distance, 3), self.reach)
        no_effect("a wall is in the way")

    def _reaches(self, slot: int) -> bool:
        table, me = self._table, self._slot
        dx, dy = table.x[slot] - table.x[me], table.y[slot] - table.y[me]
        return math.sqrt(dx * dx + dy * dy) < table.reach[me] and self._is_open_to(table.x[slot], table.y[slot])

    def _is_open_to(self, x: float, y: float) -> bool:
        """Whether nothing solid stands between."""
        return True

    def _is_ready(self) -> bool:
        """Whether it may use its weapon now."""
        table, me = self._table, self._slot
        if table.striking[me]:
            return no_effect("it has used its weapon on this tick")
        if self.in_cooldown:
            return no_effect("in cooldown until tick {}", table.ready_at[me])
        return self._can_act()


def blow_of(table: WeaponColumns, me: int) -> float:
    return effective(table, me, "damage", table.damage[me])


def swing(table: WeaponColumns, me: int, x: float, y: float) -> None:
    """Turn to a point and start the cooldown."""
    wait = min(effective(table, me, "cooldown", table.cooldown[me]) * TICKS_PER_SECOND, _LONGEST_WAIT)
    table.ready_at[me], table.struck_at[me] = table.tick + math.ceil(wait - 1e-9), table.tick + 1
    if x != table.x[me] or y != table.y[me]:
        table.face_x[me], table.face_y[me] = x - table.x[me], y - table.y[me]


@kernel
def start_cooldowns(table: WeaponColumns) -> None:
    for order in range(table.orders):
        what, other = table.order_what[order], table.order_target[order]
        if what in (HURT, HEAL) and table.order_key[order] == STRIKE:
            swing(table, table.order_source[order], table.x[other], table.y[other])


WEAPONS = Mechanics(WeaponColumns, Fighting, {"strike": start_cooldowns})
