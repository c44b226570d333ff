"""Changing enemy. All three are passive, so the fighter acts on its new choice in the same tick."""

import math

from rulebots.combat.character import Character
from rulebots.core.rule import Rule

_CLEARLY = 0.8
"""A rival target must be within this share of the distance to the present one."""


def _is_clearly_better(me: Character, other: Character) -> bool:
    """Never one behind a wall: the way round may lead past the first again, and so on for ever."""
    if not (me.has_enemy and me.can_reach(me.enemy)):
        return me.can_reach(other)
    is_nearer = me.distance_to(other) < _CLEARLY * me.distance_to(me.enemy)
    return me.has_line_to(other) and (is_nearer or not me.has_line_to(me.enemy))


class FocusWeakest(Rule[Character]):
    """When ready to strike, turn on the weakest enemy in reach whom allies are not about to finish."""

    passive = True

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and not me.in_cooldown and any(map(me.has_line_to, me.enemies_within(me.reach)))

    def execute(self, me: Character) -> None:
        left = {enemy: enemy.health for enemy in me.enemies_within(me.reach) if me.has_line_to(enemy)}
        if len(left) > 1:
            # Those who strike on this tick cannot see each other's choices, so each works out its elders'.
            allies = [ally for ally in me.allies_within(2 * me.reach) if ally.in_cooldown or ally.id < me.id]
            for ally in sorted(allies, key=lambda ally: (not ally.in_cooldown, ally.id)):
                if (victim := self._victim_of(ally, left)) is not None:
                    left[victim] -= ally.damage
        if left:
            me.set_enemy(min(left, key=lambda enemy: self._rank(me, enemy, left[enemy])))

    def _victim_of(self, ally: Character, left: dict[Character, float]) -> Character | None:
        if ally.in_cooldown:
            is_in_the_air = ally.has_enemy and ally.age < ally.rule_state["shot lands"]
            return ally.enemy if is_in_the_air and ally.enemy in left else None
        near = (enemy for enemy in left if ally.distance_to(enemy) < ally.reach)
        return min(near, key=lambda enemy: self._rank(ally, enemy, left[enemy]), default=None)

    def _rank(self, me: Character, enemy: Character, health: float) -> tuple[float, float]:
        return health if health > 0 else math.inf, me.distance_to(enemy)


class Retaliate(Rule[Character]):
    """Turn on whoever has just hurt it, unless its own enemy is in reach."""

    passive = True

    def can_execute(self, me: Character) -> bool:
        attacker = me.last_attacker
        is_news = me.unhurt_for == 0 and attacker is not None and me.is_enemy(attacker)
        return is_news and attacker is not None and not me.close_to_enemy and me.can_reach(attacker)

    def execute(self, me: Character) -> None:
        me.set_enemy(me.last_attacker)


class Retarget(Rule[Character]):
    """Every so many `seconds`, switch to the nearest target if that is clearly better."""

    passive = True

    def __init__(self, seconds: float = 0.5) -> None:
        self.seconds = float(seconds)

    def can_execute(self, me: Character) -> bool:
        if not (me.has_enemy and me.age % max(round(self.seconds / me.dt), 1) == 0):
            return False
        other = me.nearest_target()
        return other is not None and other != me.enemy and _is_clearly_better(me, other)

    def execute(self, me: Character) -> None:
        if other := me.nearest_target():
            me.set_enemy(other)
