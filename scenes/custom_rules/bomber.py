from rulebots import Character, Rule


class Explode(Rule[Character]):
    """Blow up on reaching the enemy, or on being killed. A body's rules still run, so put this before `Die`."""

    def __init__(self, radius: float = 2.5, damage: float = 3) -> None:
        self.radius = radius
        self.damage = damage

    def can_execute(self, me: Character) -> bool:
        return me.close_to_enemy or not me.is_alive

    def execute(self, me: Character) -> None:
        for enemy in me.enemies_within(self.radius):
            me.hurt(enemy, self.damage)
        me.die()
