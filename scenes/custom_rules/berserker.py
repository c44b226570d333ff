from rulebots import Character, Rule


class Berserk(Rule[Character]):
    """Speed up with every wound, to `fury` times the usual speed at death's door."""

    passive = True  # the rules below still get their turn

    def __init__(self, fury: float = 3) -> None:
        self.fury = fury

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        if not me.memory["usual_speed"]:
            me.memory["usual_speed"] = me.speed
        wounds = 1 - me.health / me.max_health
        me.set_stat("speed", me.memory["usual_speed"] * (1 + (self.fury - 1) * wounds))
