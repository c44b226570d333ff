from rulebots import Character, Rule


class Flee(Rule[Character]):
    """Run from the enemy when badly hurt."""

    def __init__(self, below: float = 2) -> None:
        self.below = below

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.health < self.below

    def execute(self, me: Character) -> None:
        me.move_away_from(me.enemy)
