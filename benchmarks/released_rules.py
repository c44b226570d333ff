"""The rules that the stock kinds had in 0.1.0, as a peer for today's to beat. Never make them weaker."""

from rulebots import Character, Rule

LISTS = {
    "soldier": ["Retaliate", "Retarget", "FindEnemy", "FollowEnemy", "AttackEnemy"],
    "archer": ["Retarget", "FindEnemy", "Shoot", "Kite", "FollowEnemy"],
    "medic": ["HealAlly", "FindEnemy", "FollowEnemy", "AttackEnemy"],
    "grenadier": ["Retarget", "FindEnemy", "ThrowGrenade", ("Kite", {"distance": 3}), "FollowEnemy"],
    "brute": ["Retaliate", "Retarget", "FindEnemy", "FollowEnemy", "AttackEnemy"],
}
"""What follows `Die` in each."""


class FindEnemy(Rule[Character]):
    """Choose the nearest enemy."""

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and not me.has_enemy and me.nearest_enemy() is not None

    def execute(self, me: Character) -> None:
        me.set_enemy(me.nearest_enemy())


class FollowEnemy(Rule[Character]):
    """Walk until the enemy is within reach."""

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and not me.close_to_enemy

    def execute(self, me: Character) -> None:
        me.move_towards(me.enemy)


class AttackEnemy(Rule[Character]):
    """Strike when ready. During the cooldown, lower rules get their turn."""

    def can_execute(self, me: Character) -> bool:
        return me.close_to_enemy and not me.in_cooldown

    def execute(self, me: Character) -> None:
        me.attack(me.enemy)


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
