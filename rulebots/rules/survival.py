"""Staying alive, and keeping others so."""

from rulebots.combat.character import Character
from rulebots.core.rule import Rule

_PATIENT = "HealAlly patient"
_BREATHER = 4.0
"""The seconds in which a healer gets back one mend, and for which a wound counts as fresh."""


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
    """Go to the worst hurt ally nearby whom no other healer has taken on, and mend it.

    It has the `stamina` for so many mends of those under fire, and gets one back every few seconds. Otherwise healers
    could undo every blow, and a battle would never end.
    """

    stamina = 4.0  # for saves from before the setting

    def __init__(self, within: float = 6.0, stamina: float = 4.0) -> None:
        self.within, self.stamina = float(within), float(stamina)

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and self._patient(me) is not None

    def execute(self, me: Character) -> None:
        me.remember(_PATIENT, patient := self._patient(me))
        me.rule_state["healing at"] = me.age
        if patient and me.mend(patient):
            if patient.unhurt_for < _BREATHER:
                me.rule_state["rested at"] = max(me.rule_state["rested at"], me.age) + _BREATHER / me.dt
        elif patient and (me.distance_to(patient) > 0.8 * me.reach or not me.has_line_to(patient)):
            me.move_towards(patient)

    def _patient(self, me: Character) -> Character | None:
        is_tired = (me.rule_state["rested at"] - me.age) * me.dt / _BREATHER > self.stamina - 1
        allies, own = list(me.allies_within(self.within)), _in_the_care_of(me)
        taken = [_in_the_care_of(ally) for ally in allies if ally.id < me.id]
        hurt = [
            ally
            for ally in (
                [*allies, own] if own and own.is_alive else allies
            )  # the way round a wall may lead far from it
            if ally.health < ally.max_health and not (is_tired and ally.unhurt_for < _BREATHER)
        ]
        free = (ally for ally in hurt if ally not in taken and me.can_reach(ally))
        return min(free, key=lambda ally: (ally.health / ally.max_health - 0.25 * (ally == own), ally.id), default=None)


def _in_the_care_of(healer: Character) -> Character | None:
    return healer.recall(_PATIENT) if healer.age - healer.rule_state["healing at"] <= 1 else None
