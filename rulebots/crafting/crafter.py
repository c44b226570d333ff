"""What a rule can read and command in a world with crafting.

Thinking happens only when an inventory changes, and its result is kept in columns. So these members are all cheap.
"""

import math
from typing import Self

from rulebots.combat.character import Character
from rulebots.combat.senses import checked_radius
from rulebots.core.vec import Vec
from rulebots.crafting.columns import (
    AIM,
    CRAFT,
    DROP,
    EQUIP,
    GRASP,
    HANDSHAKE,
    PICK_UP,
    PILE,
    TRADE,
    WANTED,
    WORN,
    CraftColumns,
    X,
    Y,
)
from rulebots.engine.fields import NOBODY
from rulebots.engine.orders import push
from rulebots.engine.reasons import last_counts, no_effect


class Crafter(Character):
    """A fighter in a world with crafting. Of `pick_up`, `craft`, `equip` and `trade`, the last in a tick counts."""

    __slots__ = ()
    _table: CraftColumns
    _deeds: tuple[tuple[str, str], ...] = (("loot", "pick_up"), ("loot", "equip"), ("loot", "craft"))

    @property
    def target(self) -> str:
        """The item that it is working towards, or ""."""
        return self._name_of(self._table.target[self._slot])

    @property
    def can_craft(self) -> bool:
        """Whether it holds all that a step of its plan takes."""
        return self.is_alive and self._table.next_craft[self._slot] != NOBODY

    @property
    def can_equip(self) -> bool:
        """Whether it holds better gear than it wears."""
        return self.is_alive and self._table.next_gear[self._slot] != NOBODY

    @property
    def trade_partner(self) -> Self | None:
        """A nearby ally that can spare something it needs, and needs something it can spare."""
        table = self._table
        slot = table.partner[self._slot]
        return self._at(slot) if slot != NOBODY and self.is_alive and table.health[slot] > 0 else None

    def holds(self, item: str) -> int:
        return self._table.carried[item][self._slot]

    def wears(self, item: str) -> bool:
        return self._table.stance[item][self._slot] & WORN != 0

    def wants(self, item: str) -> bool:
        return self._table.stance[item][self._slot] & WANTED != 0

    def nearest_resource(self, within: float = math.inf) -> Vec | None:
        """Where the nearest scattered piece that it wants lies."""
        return self._where(self._table.resource[self._slot], within)

    def nearest_loot(self, within: float = math.inf) -> Vec | None:
        """Where the nearest dropped piece that it wants lies."""
        return self._where(self._table.loot[self._slot], within)

    def set_target(self, item: str | None) -> None:
        """Put an item before its kind's targets when the tick ends. None takes that back."""
        self._obey()
        table, code = self._table, 0
        if item is not None:
            table.carried[item]  # raises if there is no such item
            code = table.code(item)
        last_counts("target")
        push(table, AIM, self._slot, self._slot, code, 0.0)

    def drop(self, item: str) -> None:
        self._obey()
        if self.holds(item) > 0 or no_effect("it holds no {}", item):
            push(self._table, DROP, self._slot, self._slot, self._table.code(item), 0.0)

    def pick_up(self) -> bool:
        """Reach for its nearest loot or resource. Returns whether that is at hand; a rival may still get it."""
        self._obey()
        table, me = self._table, self._slot
        pile = table.loot[me] if self._is_near(table.loot[me], GRASP) else table.resource[me]
        if not self._is_near(pile, GRASP):
            return self._can_act() and no_effect("nothing that it wants is at hand")
        table.put(table.reaching, me, pile)
        return self._begin(PICK_UP, True, "")

    def craft(self) -> bool:
        """Work on its plan's next step for this tick. Returns whether there is one."""
        return self._begin(CRAFT, self.can_craft, "it lacks what the next step of its plan takes")

    def equip(self) -> bool:
        return self._begin(EQUIP, self.can_equip, "it holds no better gear")

    def trade(self) -> bool:
        """Swap a piece with its trade partner. Returns whether the two are near enough."""
        other = self.trade_partner
        is_near = other is not None and self.distance_to(other) < HANDSHAKE
        return self._begin(TRADE, is_near, "no trade partner is near enough")

    def _begin(self, job: int, possible: bool, if_not: str) -> bool:
        self._obey()
        if not possible:
            return self._can_act() and no_effect(if_not)
        last_counts("job")
        self._table.put(self._table.doing, self._slot, job)
        return True

    def _name_of(self, number: int) -> str:
        return self._table.text(self._table.item_codes[number] if number != NOBODY else 0)

    def _is_near(self, pile: int, within: float) -> bool:
        piles = self._table.piles
        if pile == NOBODY or not self.is_alive:
            return False
        return self.distance_to((piles[PILE * pile + X], piles[PILE * pile + Y])) < within

    def _where(self, pile: int, within: float) -> Vec | None:
        if not self._is_near(pile, checked_radius(within)):
            return None
        return Vec(self._table.piles[PILE * pile + X], self._table.piles[PILE * pile + Y])
