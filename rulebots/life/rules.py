"""Drink, eat, forage, hunt and loot."""

import math

from rulebots.core.rule import Rule
from rulebots.life.creature import Creature

__all__ = ["Drink", "Eat", "Forage", "Hunt", "Scavenge"]


class Drink(Rule[Creature]):
    """When thirstier than `above`, or poisoned, drink from the flask or go to a spring.

    Past `desperate`, a tainted one will do.
    """

    def __init__(self, above: float = 0.5, desperate: float = 0.9) -> None:
        self.above, self.desperate = float(above), float(desperate)

    def can_execute(self, me: Creature) -> bool:
        if me.is_alive and me.water > 0:
            return me.thirst > self.above or me.has_effect("poison")
        return (
            me.is_alive
            and me.thirst > self.above
            and me.nearest_water(math.inf, me.thirst > self.desperate) is not None
        )

    def execute(self, me: Creature) -> None:
        spring = me.nearest_water(math.inf, me.thirst > self.desperate)
        if me.water == 0 and spring is not None and me.distance_to(spring) > 1.1:
            me.move_towards(spring)
        else:
            me.drink()


class Eat(Rule[Creature]):
    """When hungrier than `above`, eat from the pack."""

    def __init__(self, above: float = 0.5) -> None:
        self.above = float(above)

    def can_execute(self, me: Creature) -> bool:
        return me.is_alive and me.food > 0 and me.hunger > self.above

    def execute(self, me: Creature) -> None:
        me.eat()


class Forage(Rule[Creature]):
    """Pick berries until it has `keep` rations."""

    def __init__(self, keep: int = 1, within: float = math.inf) -> None:
        self.keep, self.within = keep, float(within)

    def can_execute(self, me: Creature) -> bool:
        return me.is_alive and me.food < self.keep and me.nearest_berries(self.within) is not None

    def execute(self, me: Creature) -> None:
        if not me.pick() and (bush := me.nearest_berries(self.within)) and me.distance_to(bush) > 1:
            me.move_towards(bush)


class Hunt(Rule[Creature]):
    """With an empty pack and hungrier than `above`, choose the nearest enemy, or the nearest of the kind `prey`."""

    def __init__(self, prey: str | None = None, above: float = 0.4) -> None:
        self.prey, self.above = prey, float(above)

    def can_execute(self, me: Creature) -> bool:
        is_hungry = me.is_alive and me.food == 0 and me.hunger > self.above
        return is_hungry and not me.has_enemy and me.nearest_enemy(self.prey) is not None

    def execute(self, me: Creature) -> None:
        me.set_enemy(me.nearest_enemy(self.prey))


class Scavenge(Rule[Creature]):
    """Loot a nearby body of its food, water and meat."""

    def __init__(self, within: float = 8.0) -> None:
        self.within = float(within)

    def can_execute(self, me: Creature) -> bool:
        return me.is_alive and me.nearest_spoils(self.within) is not None

    def execute(self, me: Creature) -> None:
        if not me.scavenge() and (body := me.nearest_spoils(self.within)) and me.distance_to(body) > 1:
            me.move_towards(body)
