from rulebots import Character, Rule


class Meditate(Rule[Character]):
    """Regain mana, whatever else is going on."""

    passive = True

    def __init__(self, rate: float = 2, up_to: float = 10) -> None:
        self.rate = rate  # mana a second
        self.up_to = up_to

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and me.stats["mana"] < self.up_to

    def execute(self, me: Character) -> None:
        me.add_stat(me, "mana", min(self.rate * me.dt, self.up_to - me.stats["mana"]))


class Lightning(Rule[Character]):
    """Spend mana to strike the enemy from afar."""

    def __init__(self, cost: float = 5, damage: float = 3, distance: float = 6) -> None:
        self.cost = cost
        self.damage = damage
        self.distance = distance

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.stats["mana"] >= self.cost and me.distance_to(me.enemy) < self.distance

    def execute(self, me: Character) -> None:
        me.add_stat(me, "mana", -self.cost)
        me.hurt(me.enemy, self.damage)
