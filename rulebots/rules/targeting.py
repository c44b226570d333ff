"""Changing enemy. All three are passive, so the fighter acts on its new choice in the same tick."""

from rulebots.combat.character import Character
from rulebots.core.rule import Rule


def _is_time(me: Character, every: float) -> bool:
    return me.age % max(round(every / me.dt), 1) == 0


class FocusWeakest(Rule[Character]):
    """Turn on the weakest enemy in reach, unless allies who came first already have enough aimed at it."""

    passive = True

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and _is_time(me, 1 / 6) and bool(me.enemies_within(me.reach))

    def execute(self, me: Character) -> None:
        me.set_enemy(min(me.enemies_within(me.reach), key=lambda enemy: (self._need(me, enemy), me.distance_to(enemy))))

    def _need(self, me: Character, enemy: Character) -> float:
        """The health that it will have left for me to take, or a great deal if it is as good as dead."""
        elders = me.allies_within(me.reach)
        aimed = sum(ally.damage for ally in elders if ally.id < me.id and ally.has_enemy and ally.enemy == enemy)
        return enemy.health - aimed if enemy.health > aimed else 1e9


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
        return me.has_enemy and _is_time(me, self.seconds)

    def execute(self, me: Character) -> None:
        me.set_enemy(me.nearest_enemy() or me.enemy)
