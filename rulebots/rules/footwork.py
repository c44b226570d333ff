"""Where to stand between blows."""

from rulebots.combat.character import Character
from rulebots.core.rule import Rule
from rulebots.core.vec import Vec


class GiveGround(Rule[Character]):
    """Between blows, step back from an attacker if a fresher ally is at hand to take the next."""

    def can_execute(self, me: Character) -> bool:
        if not (me.in_cooldown and me.has_enemy and self._attacker(me)):
            return False
        return any(ally.health > me.health for ally in me.allies_within(me.reach + 1))

    def execute(self, me: Character) -> None:
        if attacker := self._attacker(me):
            me.move_away_from(attacker)

    def _attacker(self, me: Character) -> Character | None:
        attackers = (enemy for enemy in me.enemies_within(me.reach + 0.5) if enemy.has_enemy and enemy.enemy == me)
        return min(attackers, key=me.distance_to, default=None)


class SpreadOut(Rule[Character]):
    """While closing in or reloading, keep a `gap` from allies, so that one blast catches one fighter."""

    def __init__(self, gap: float = 3.0) -> None:
        self.gap = float(gap)

    def can_execute(self, me: Character) -> bool:
        if not (me.has_enemy and (me.in_cooldown or not me.close_to_enemy) and me.has_line_to(me.enemy)):
            return False
        return bool(me.allies_within(self.gap)) and not me.enemies_within(self.gap) and me.can_reach(self._step(me))

    def execute(self, me: Character) -> None:
        me.move_towards(self._step(me))

    def _step(self, me: Character) -> Vec:
        away = Vec(0.0, 0.0)
        for ally in me.allies_within(self.gap):
            away -= me.direction_to(ally) * (self.gap - me.distance_to(ally))
        away *= 0.9 / max(away.length, 1e-9)  # less than the pull of the enemy, so that it always gets there
        return me.position + away + me.direction_to(me.enemy if me.has_enemy and not me.close_to_enemy else me)
