from rulebots import Character, Rule, World

SECONDS_TO_WIN = 15


class Hold(Rule[Character]):
    """Score while the team has more on the hill than its enemies have. Together they score 1 a second."""

    passive = True

    def __init__(self, radius: float = 3) -> None:
        self.radius = radius

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and me.distance_to(me.place("hill")) < self.radius

    def execute(self, me: Character) -> None:
        hill, across = me.place("hill"), 2 * self.radius
        friends = 1 + sum(1 for ally in me.allies_within(across) if ally.distance_to(hill) < self.radius)
        foes = sum(1 for enemy in me.enemies_within(across) if enemy.distance_to(hill) < self.radius)
        if friends > foes:
            me.team_memory.add("held", me.dt / friends)


def king(world: World) -> int | None:
    """The first team to have held the hill for long enough."""
    for team in range(len(world.team_names)):
        if world.teams.memory(team)["held"] >= SECONDS_TO_WIN:
            return team
    return None
