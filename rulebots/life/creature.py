"""What a rule can read and command in a world with life."""

import math
from typing import Self

from rulebots.combat.character import Character
from rulebots.combat.senses import checked_radius
from rulebots.core.errors import InputError
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import real, slot_in
from rulebots.engine.reasons import last_counts, no_effect
from rulebots.life.columns import (
    BUSH,
    DRINK,
    EAT,
    FLASK,
    GRASP,
    GROWN_UP,
    PACK,
    PICK,
    SCAVENGE,
    SICK_FOR,
    SOURCE,
    SPRING,
    TAINTED,
    LifeColumns,
    X,
    Y,
    nearest_source,
)

_PECKISH = 0.1  # below this, a ration would be wasted


class Creature(Character):
    """A fighter in a world with life.

    Each command returns whether it could be begun, and takes half a second. Of several in a tick, the last counts.
    """

    __slots__ = ()
    _table: LifeColumns
    _deeds = (("loot", "scavenge"), ("loot", "pick"), ("drink", "drink"), ("eat", "eat"))

    @property
    def hunger(self) -> float:
        """From 0 to 1, at which it starves."""
        return self._table.hunger[self._slot]

    @hunger.setter
    def hunger(self, hunger: float) -> None:
        self._assign("hunger", "hunger", hunger, 1)

    @property
    def thirst(self) -> float:
        return self._table.thirst[self._slot]

    @thirst.setter
    def thirst(self, thirst: float) -> None:
        self._assign("thirst", "thirst", thirst, 1)

    @property
    def food(self) -> int:
        """Rations in its pack."""
        return self._table.rations[self._slot]

    @food.setter
    def food(self, food: int) -> None:
        self._assign("food", "rations", food, PACK)

    @property
    def water(self) -> int:
        """Rations in its flask."""
        return self._table.sips[self._slot]

    @water.setter
    def water(self, water: int) -> None:
        self._assign("water", "sips", water, FLASK)

    @property
    def lived(self) -> float:
        """Its age in seconds. Unlike `age`, this counts the life that a founder had before the first tick."""
        return self._table.lived[self._slot]

    @property
    def is_adult(self) -> bool:
        return self.lived >= GROWN_UP * self._table.lifespan[self._slot]

    @property
    def is_sick(self) -> bool:
        return 0 < self._table.doom[self._slot] <= SICK_FOR

    def nearest_water(self, within: float = math.inf, tainted_too: bool = False) -> Vec | None:
        return self._where(SPRING + TAINTED if tainted_too else SPRING, within)

    def nearest_berries(self, within: float = math.inf) -> Vec | None:
        return self._where(BUSH, within)

    def nearest_spoils(self, within: float = math.inf) -> Self | None:
        """The nearest body that has something for which it has room."""
        found, least = NOBODY, math.inf
        for body in self.bodies_within(within):
            distance = self.distance_to(body)
            nearer = distance < least or (distance == least and body._slot < found)
            if nearer and self._wants_from(body._slot) and self.can_reach(body):
                found, least = body._slot, distance
        return self._at(found) if found != NOBODY else None

    def drink(self) -> bool:
        """From a clean spring at hand, which also fills its flask, or from the flask, or from a tainted spring."""
        table, me = self._table, self._slot
        source = nearest_source(table, me, SPRING if self.water else SPRING + TAINTED, GRASP)
        wanted = self.thirst > _PECKISH or table.tick < table.effect_until["poison"][me]
        has_water = source != NOBODY or self.water > 0 or no_effect("it has no water, and no spring is at hand")
        return self._begin(DRINK, source, has_water and (source != NOBODY or wanted or no_effect("it is not thirsty")))

    def eat(self) -> bool:
        """From its pack. A meal also heals."""
        has_food = self.food > 0 or no_effect("it has no food")
        wanted = self.hunger > _PECKISH or self.health < self.max_health or no_effect("it is neither hungry nor hurt")
        return self._begin(EAT, NOBODY, has_food and wanted)

    def pick(self) -> bool:
        """Take a ration from a bush at hand. A rival may still get it."""
        source = nearest_source(self._table, self._slot, BUSH, GRASP)
        is_at_hand = source != NOBODY or no_effect("no bush with berries is at hand")
        return self._begin(PICK, source, is_at_hand and (self.food < PACK or no_effect("its pack is full")))

    def scavenge(self) -> bool:
        """Take the food, water and meat of a body at hand. A rival may still get them."""
        body = self.nearest_spoils(GRASP)
        slot = NOBODY if body is None else slot_in(self._table, body)
        return self._begin(SCAVENGE, slot, slot != NOBODY or no_effect("no body with spoils is at hand"))

    def _begin(self, deed: int, at: int, possible: bool) -> bool:
        self._obey()
        table, me = self._table, self._slot
        if not (possible and self._can_act() and (table.chewing[me] <= 0 or no_effect("it is busy with the last"))):
            return False
        last_counts("deed")
        table.put(table.deed, me, deed)
        table.put(table.deed_body if deed == SCAVENGE else table.deed_source, me, at)
        return True

    def _wants_from(self, body: int) -> bool:
        table = self._table
        has_food = table.rations[body] > 0 or (table.meat[body] >= 1 and table.team[body] != self.team)
        return (has_food and self.food < PACK) or (table.sips[body] > 0 and self.water < FLASK)

    def _where(self, sorts: int, within: float) -> Vec | None:
        table = self._table
        source = nearest_source(table, self._slot, sorts, checked_radius(within))
        if source == NOBODY:
            return None
        return Vec(table.sources[SOURCE * source + X], table.sources[SOURCE * source + Y])

    def _assign(self, name: str, column: str, amount: float, most: int) -> None:
        if self._may_assign("use me.eat(), me.drink(), me.pick() or me.scavenge()"):
            if not 0 <= real(amount) <= most:
                raise InputError(f"{name} must be from 0 to {most}, not {amount!r}")
            self._table.write(self._slot, {column: amount})
