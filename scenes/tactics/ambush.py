from rulebots import Character, Rule


class LieInWait(Rule[Character]):
    """Keep still until `crowd` enemies are in the trap or somebody is hurt. Then tell the whole team."""

    waits = True

    def __init__(self, trap: str, crowd: int = 15) -> None:
        self.trap, self.crowd = trap, crowd

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and not me.team_memory["alarm"]

    def execute(self, me: Character) -> None:
        trap = me.place(self.trap)
        caught = sum(1 for enemy in me.enemies_within(me.distance_to(trap) + 4) if enemy.distance_to(trap) < 4)
        if caught >= self.crowd or me.health < me.max_health:
            me.team_memory["alarm"] = 1
