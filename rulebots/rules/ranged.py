"""Fighting from a distance. A fighter's `reach` is its range."""

from rulebots.combat.character import Character
from rulebots.core.rule import Rule


class Shoot(Rule[Character]):
    """Loose an arrow when ready, stepping closer if a wall is in the way."""

    def can_execute(self, me: Character) -> bool:
        return me.close_to_enemy and not me.in_cooldown

    def execute(self, me: Character) -> None:
        if me.has_clear_shot(me.enemy):
            me.shoot(me.enemy)
        else:
            me.move_towards(me.enemy)


class ThrowGrenade(Rule[Character]):
    """Lob a grenade at an enemy in range who has at least `crowd` of its own side in the blast."""

    def __init__(self, crowd: int = 1, friendly_fire: bool = False) -> None:
        self.crowd, self.friendly_fire = crowd, friendly_fire

    def can_execute(self, me: Character) -> bool:
        if not me.has_enemy or me.in_cooldown or me.distance_to(me.enemy) >= me.reach:
            return False
        if not me.close_to_enemy and me.distance_to(me.enemy) > 5:  # it would come down on the wall between
            return False
        return 1 + len(me.enemy.allies_within(me.stats["blast_radius"])) >= self.crowd

    def execute(self, me: Character) -> None:
        me.throw(me.enemy, self.friendly_fire)


class Kite(Rule[Character]):
    """Keep moving while reloading: back from an enemy nearer than `distance`, or else sideways, to dodge."""

    def __init__(self, distance: float = 5.0) -> None:
        self.distance = float(distance)

    def can_execute(self, me: Character) -> bool:
        return me.in_cooldown and me.has_enemy

    def execute(self, me: Character) -> None:
        if threat := me.nearest_enemy(within=self.distance):
            me.move_away_from(threat)
        elif me.has_enemy:  # under Commit, it may have gone
            x, y = me.direction_to(me.enemy) * (1 if me.id % 2 else -1)
            me.move_away_from((me.x - y, me.y + x))
