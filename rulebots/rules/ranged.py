"""Fighting from a distance. A fighter's `reach` is its range."""

import math

from rulebots.combat.character import Character
from rulebots.combat.projectiles import ALOFT
from rulebots.core.rule import Rule
from rulebots.core.vec import Vec


def _is_ready(me: Character) -> bool:
    """Outside turns it waits for a newcomer's first step, which shows how far to lead it."""
    return me.has_enemy and not me.in_cooldown and (me.enemy.age > 0 or me.dt >= 1)


def _flight(me: Character, spot: Vec) -> float:
    """In seconds."""
    return me.distance_to(spot) / max(me.stats["shot_speed"], 1.0)


def _tell_allies(me: Character, spot: Vec) -> None:
    """`FocusWeakest` counts a shot until it lands."""
    me.rule_state["shot lands"] = me.age + _flight(me, spot) / me.dt


class Shoot(Rule[Character]):
    """When ready, loose an arrow at where the enemy will be. With a wall in the way, step aside for a clear line."""

    def can_execute(self, me: Character) -> bool:
        return _is_ready(me) and (me.close_to_enemy or self._aside(me) is not None)

    def execute(self, me: Character) -> None:
        if me.close_to_enemy and me.has_clear_shot(me.enemy):
            spot = me.aim_at(me.enemy)
            me.shoot(spot if me.has_clear_shot(spot) else me.enemy)
            _tell_allies(me, spot)
        elif me.has_enemy:
            me.move_towards(self._aside(me) or me.enemy.position)

    def _aside(self, me: Character) -> Vec | None:
        """Only for an enemy who stands. Two who both stepped aside would circle a pillar."""
        is_standing = me.distance_to(me.enemy) < me.reach and me.enemy.velocity.length < 1
        return me.nearest_clear_shot(me.enemy) if is_standing else None


class ThrowGrenade(Rule[Character]):
    """Lob a grenade where it will catch at least `crowd` enemies, and none of its own side."""

    def __init__(self, crowd: int = 1, friendly_fire: bool = False) -> None:
        self.crowd, self.friendly_fire = crowd, friendly_fire

    def can_execute(self, me: Character) -> bool:
        return _is_ready(me) and (self._aim(me) or self._foot_of_wall(me)) is not None

    def execute(self, me: Character) -> None:
        if spot := self._aim(me):
            me.throw(spot, self.friendly_fire)
            _tell_allies(me, spot)
        elif spot := self._foot_of_wall(me):
            me.move_towards(spot)

    def _aim(self, me: Character) -> Vec | None:
        """At its own enemy if that will do, or else at any other."""
        blast = me.stats["blast_radius"]
        for enemy in [me.enemy, *me.enemies_within(me.reach)] if me.has_enemy else []:
            is_in_range = me.distance_to(enemy) < (me.reach if me.has_line_to(enemy) else min(me.reach, ALOFT))
            is_worth_it = is_in_range and 1 + len(enemy.allies_within(blast)) >= self.crowd
            if is_worth_it and (spot := self._safe_spot(me, enemy, blast)):
                return spot
        return None

    def _safe_spot(self, me: Character, enemy: Character, blast: float) -> Vec | None:
        """On the enemy, or else just behind it."""
        spot = me.aim_at(enemy)
        spot -= enemy.direction_to(spot) * min(enemy.distance_to(spot), 0.9 * blast)  # in case it stops or turns
        if not self.friendly_fire:
            return spot
        for beyond in (0.0, 0.7 * blast):
            aim = me.position + me.direction_to(spot) * min(me.distance_to(spot) + beyond, me.reach)
            flight, friends = _flight(me, aim), [me, *me.allies_within(me.reach + 2 * blast)]
            is_safe = all(each.distance_to(aim) > blast + each.speed * flight for each in friends)
            if is_safe and enemy.has_line_to(aim) and (me.distance_to(aim) <= ALOFT or me.has_clear_shot(aim)):
                return aim
        return None

    def _foot_of_wall(self, me: Character) -> Vec | None:
        """Where to stand to lob one in at an enemy who is walled in."""
        if not me.has_enemy or me.can_reach(me.enemy):
            return None
        near = min(ALOFT, me.reach)
        spot = me.enemy.position - me.direction_to(me.enemy) * (0.9 * near)
        return spot if me.distance_to(me.enemy) >= near and me.can_reach(spot) else None


class Kite(Rule[Character]):
    """Keep moving while reloading: back from an enemy nearer than `distance`, or else from side to side, to dodge."""

    def __init__(self, distance: float = 5.0) -> None:
        self.distance = float(distance)

    def can_execute(self, me: Character) -> bool:
        return me.in_cooldown and me.has_enemy

    def execute(self, me: Character) -> None:
        threat = me.nearest_enemy(within=self.distance)
        if threat and me.has_line_to(threat):
            me.move_away_from(threat)
        elif me.has_enemy:  # under Commit, it may have gone
            x, y = me.direction_to(me.enemy) * self._side(me)
            if me.can_reach(beside := me.position + Vec(y, -x)):
                me.move_towards(beside)

    def _side(self, me: Character) -> float:
        """1 or -1, by turns. Each lasts a random time, since a steady walker is easy to hit."""
        until = me.rule_state["dodge until"]
        side = math.copysign(1, until or me.random() - 0.5)
        if me.age >= abs(until):
            side = -side
            me.rule_state["dodge until"] = side * (me.age + (0.4 + 0.6 * me.random()) / me.dt)
        return side
