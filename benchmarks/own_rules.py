"""Rules as a user would write them. None changes the reference battle, so its survivors still check each run."""

from rulebots import Character, Rule


class Charge(Rule[Character]):
    """Stands in for FollowEnemy, and keeps a count in memory as well."""

    def can_execute(self, me):
        return me.has_enemy and me.distance_to(me.enemy) >= me.reach

    def execute(self, me):
        me.memory["steps"] += 1
        me.move_towards(me.enemy)


class Overfed(Rule[Character]):
    """Reads the fighter every tick, and never applies."""

    def __init__(self, by):
        self.by = by

    def can_execute(self, me):
        return me.health > me.max_health + self.by

    def execute(self, me):
        me.die()
