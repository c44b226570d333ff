"""Changing enemy. All three are passive, so the fighter acts on its new choice in the same tick."""

from rulebots.combat.character import Character
from rulebots.core.rule import Rule


class FocusWeakest(Rule[Character]):
    """Turn on the weakest enemy in reach. Those who see the same enemies pick the same one."""

    passive = True

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and not me.in_cooldown and bool(me.enemies_within(me.reach))

    def execute(self, me: Character) -> None:
        me.set_enemy(min(me.enemies_within(me.reach), key=lambda enemy: (enemy.health, enemy.id)))


class Retaliate(Rule[Character]):
    """Turn on whoever has just hurt it, unless its own enemy is in reach."""

    passive = True

    def can_execute(self, me: Character) -> bool:
        attacker = me.last_attacker
        return me.unhurt_for == 0 and attacker is not None and me.is_enemy(attacker) and not me.close_to_enemy

    def execute(self, me: Character) -> None:
        me.set_enemy(me.last_attacker)


class Retarget(Rule[Character]):
    """Every so many `seconds`, switch to the nearest enemy."""

    passive = True

    def __init__(self, seconds: float = 0.5) -> None:
        self.seconds = float(seconds)

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.age % max(round(self.seconds / me.dt), 1) == 0

    def execute(self, me: Character) -> None:
        me.set_enemy(me.nearest_enemy() or me.enemy)
