"""Single moves and blows, for a learner that steers a fighter by itself."""

from rulebots.combat.character import Character
from rulebots.core.rule import IRule, Rule
from rulebots.core.vec import Vec
from rulebots.rules.hero import RANGED


class Walk(Rule[Character]):
    """Walk in the direction (x, y). With no direction, stand."""

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        self.x, self.y = float(x), float(y)
        way = ("north" * (y > 0), "south" * (y < 0), "east" * (x > 0), "west" * (x < 0))
        self.name = f"Walk {''.join(way)}" if x or y else "Stand"

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        if self.x or self.y:
            me.move_away_from(me.position - Vec(self.x, self.y))  # which, unlike a goal, finds no way of its own


class Strike(Rule[Character]):
    """Attack the nearest enemy in reach, with an arrow if that reach is long."""

    def can_execute(self, me: Character) -> bool:
        enemy = me.nearest_enemy() if me.is_alive and not me.in_cooldown else None
        return enemy is not None and me.distance_to(enemy) < me.reach

    def execute(self, me: Character) -> None:
        if (enemy := me.nearest_enemy()) and me.reach > RANGED:
            me.shoot(enemy)
        elif enemy:
            me.attack(enemy)


def direct_rules() -> list[IRule[Character]]:
    """Stand, walk in eight directions anticlockwise from the east, and strike."""
    ways = [(0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]
    return [*(Walk(x, y) for x, y in ways), Strike()]
