from rulebots import Character, Rule


def is_wounded(fighter: Character) -> bool:
    return 0 < fighter.health < fighter.max_health


class Tend(Rule[Character]):
    """Go to the worst-hurt ally in sight, and stay with that patient until it is well or dead."""

    def __init__(self, sight: float = 6, rate: float = 1) -> None:
        self.sight = sight
        self.rate = rate  # health a second

    def can_execute(self, me: Character) -> bool:
        patient = me.recall("patient")
        if patient is not None and is_wounded(patient):
            return me.is_alive
        return me.is_alive and any(is_wounded(ally) for ally in me.allies_within(self.sight))

    def execute(self, me: Character) -> None:
        patient = me.recall("patient")
        if patient is None or not is_wounded(patient):
            patient = min(me.allies_within(self.sight), key=lambda ally: ally.health / ally.max_health)
            me.remember("patient", patient)
        if me.distance_to(patient) < me.reach:
            me.heal(patient, self.rate * me.dt)
        else:
            me.move_towards(patient)
