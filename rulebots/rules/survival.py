"""Staying alive, and keeping others so."""

from rulebots.combat.character import Character
from rulebots.core.rule import Rule


class Flee(Rule[Character]):
    """With less health than `below`, run from an enemy nearer than `distance`."""

    def __init__(self, below: float = 2.0, distance: float = 6.0) -> None:
        self.below, self.distance = float(below), float(distance)

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.health < self.below and me.distance_to(me.enemy) < self.distance

    def execute(self, me: Character) -> None:
        if me.has_enemy:  # under Commit, it may have gone
            me.move_away_from(me.enemy)


class TakeCover(Rule[Character]):
    """For `seconds` after being hurt from afar, hide from the attacker behind a wall."""

    def __init__(self, seconds: float = 2.0, within: float = 6.0) -> None:
        self.seconds, self.within = float(seconds), float(within)

    def can_execute(self, me: Character) -> bool:
        attacker = me.last_attacker
        if not (me.is_alive and me.unhurt_for < self.seconds and attacker and me.distance_to(attacker) > 2):
            return False
        return me.nearest_cover(attacker, self.within) is not None

    def execute(self, me: Character) -> None:
        if (attacker := me.last_attacker) and (cover := me.nearest_cover(attacker, self.within)):
            me.move_towards(cover)


class HealAlly(Rule[Character]):
    """Go to the worst hurt ally nearby, and mend it."""

    def __init__(self, within: float = 6.0) -> None:
        self.within = float(within)

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and any(ally.health < ally.max_health for ally in me.allies_within(self.within))

    def execute(self, me: Character) -> None:
        patient = min(
            me.allies_within(self.within), key=lambda ally: (ally.health / ally.max_health, ally.id), default=None
        )
        if patient and not me.mend(patient) and me.distance_to(patient) > 0.8 * me.reach:
            me.move_towards(patient)
