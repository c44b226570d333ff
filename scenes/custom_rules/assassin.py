from rulebots import Character, Rule


class Hunt(Rule[Character]):
    """Make the nearest enemy of one kind the target, whoever stands closer."""

    def __init__(self, prey: str = "medic") -> None:
        self.prey = prey

    def can_execute(self, me: Character) -> bool:
        on_the_trail = me.has_enemy and me.enemy.kind == self.prey
        return me.is_alive and not on_the_trail and me.nearest_enemy(kind=self.prey) is not None

    def execute(self, me: Character) -> None:
        me.set_enemy(me.nearest_enemy(kind=self.prey))
