from rulebots import Character, Rule


class RaiseDead(Rule[Character]):
    """Bring back a fallen ally, then rest. Bodies must linger for this: give allies `Die(after=5)`."""

    def __init__(self, radius: float = 5, health: float = 2, rest: float = 3) -> None:
        self.radius = radius
        self.health = health
        self.rest = rest  # seconds

    def can_execute(self, me: Character) -> bool:
        rested = me.is_alive and me.age >= me.memory["rested_at"]
        return rested and any(body.team == me.team for body in me.bodies_within(self.radius))

    def execute(self, me: Character) -> None:
        for body in me.bodies_within(self.radius):
            if body.team == me.team:
                me.revive(body, self.health)
                break
        me.memory["rested_at"] = me.age + round(self.rest / me.dt)
