"""A house's stock rules, and a raider's. None of them names a level or a need: the table of levels decides."""

from rulebots.core.rule import IRule, Rule
from rulebots.town.house import House
from rulebots.town.raider import Raider

__all__ = ["Consume", "Devolve", "Evolve", "Expand", "Merge", "Raid"]


def _is_ready(me: House, days: int) -> bool:
    return me.people > 0 and me.days_at_level >= days and me.meets_next_level


class Devolve(Rule[House]):
    """Fall a level after so many bad `days` running."""

    def __init__(self, days: int = 3) -> None:
        self.days = days

    def can_execute(self, me: House) -> bool:
        return me.bad_days >= self.days

    def execute(self, me: House) -> None:
        me.devolve()


class Merge(Rule[House]):
    """Join three equal neighbours."""

    def can_execute(self, me: House) -> bool:
        return me.people > 0 and me.can_merge

    def execute(self, me: House) -> None:
        me.merge()


class Expand(Rule[House]):
    """Rise to a level that takes more ground, at most once in so many `days`."""

    def __init__(self, days: int = 7) -> None:
        self.days = days

    def can_execute(self, me: House) -> bool:
        return me.needs_room and _is_ready(me, self.days) and me.can_expand

    def execute(self, me: House) -> None:
        me.expand()


class Evolve(Rule[House]):
    """Rise a level when its needs are met, at most once in so many `days`."""

    def __init__(self, days: int = 7) -> None:
        self.days = days

    def can_execute(self, me: House) -> bool:
        return not me.needs_room and _is_ready(me, self.days)

    def execute(self, me: House) -> None:
        me.evolve()


class Consume(Rule[House]):
    """Use up food and goods, twice a month."""

    def can_execute(self, me: House) -> bool:
        return me.is_mealtime

    def execute(self, me: House) -> None:
        me.consume()


class Raid(Rule[Raider]):
    """For a fighter: set fire to the nearest building, until an enemy is nearer than `safe`.

    It starts only when none is within twice that, so that it does not waver.
    """

    def __init__(self, safe: float = 3.0) -> None:
        self.safe = float(safe)

    def can_execute(self, me: Raider) -> bool:
        margin = self.safe if me.age < me.memory["raiding_until"] else 2 * self.safe
        return me.nearest_building is not None and me.nearest_enemy(within=margin) is None

    def execute(self, me: Raider) -> None:
        me.memory["raiding_until"] = me.age + 2
        if not me.set_fire() and (place := me.nearest_building):
            me.move_towards(place)


def house_rules() -> list[IRule[House]]:
    return [Devolve(), Merge(), Expand(), Evolve(), Consume()]
