"""Find, follow, attack and die. No two apply at once, so their order does not matter."""

from rulebots.combat.character import Character
from rulebots.core.rule import IRule, Rule


class Die(Rule[Character]):
    """Lie as a body for `after` seconds, then leave the world."""

    def __init__(self, after: float = 0.0) -> None:
        if not after >= 0:
            raise ValueError(f"after must be 0 seconds or more, not {after}")
        self.after = float(after)

    def can_execute(self, me: Character) -> bool:
        return not me.is_alive

    def execute(self, me: Character) -> None:
        if me.dead_for >= self.after:
            me.die()


class FindEnemy(Rule[Character]):
    """Choose the nearest enemy that can be got at. One that is walled in will do only while there is no other."""

    def can_execute(self, me: Character) -> bool:
        if me.has_enemy:
            return not me.can_reach(me.enemy) and me.nearest_target() is not None
        return me.is_alive and me.nearest_enemy() is not None

    def execute(self, me: Character) -> None:
        me.set_enemy(me.nearest_target() or me.nearest_enemy())


class FollowEnemy(Rule[Character]):
    """Walk until the enemy is within reach, if there is a way."""

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and not me.close_to_enemy and me.can_reach(me.enemy)

    def execute(self, me: Character) -> None:
        me.move_towards(me.enemy)


class AttackEnemy(Rule[Character]):
    """Strike when ready. During the cooldown, lower rules get their turn."""

    def can_execute(self, me: Character) -> bool:
        return me.close_to_enemy and not me.in_cooldown

    def execute(self, me: Character) -> None:
        me.attack(me.enemy)


def default_rules() -> list[IRule[Character]]:
    return [Die(), FindEnemy(), FollowEnemy(), AttackEnemy()]


class Gone(Rule[object]):
    """Holds the place of a saved rule that is no longer in its file, until the scene's list replaces it."""

    def can_execute(self, me: object) -> bool:
        return False

    def execute(self, me: object) -> None:
        pass
