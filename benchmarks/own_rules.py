"""Rules as a user would write them. `Charge` and `Overfed` keep the reference battle's survivors."""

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


class Utility(Rule[Character]):
    """Scores three things to do, and does the best. The first of equals wins."""

    def can_execute(self, me):
        return me.has_enemy


class ChooseByIfs(Utility):
    def execute(self, me):
        attack = 1.0 if me.close_to_enemy else 0.0
        chase = 0.6
        flee = 1 - me.health / me.max_health
        if attack >= chase and attack >= flee:
            me.attack(me.enemy)
        elif chase >= flee:
            me.move_towards(me.enemy)
        else:
            me.move_away_from(me.enemy)


class ChooseByDict(Utility):
    def execute(self, me):
        scores = {"attack": 1.0 if me.close_to_enemy else 0.0, "chase": 0.6, "flee": 1 - me.health / me.max_health}
        best = max(scores, key=scores.get)
        if best == "attack":
            me.attack(me.enemy)
        elif best == "chase":
            me.move_towards(me.enemy)
        else:
            me.move_away_from(me.enemy)
