"""Rules as a game programmer would write them, before reading the docs."""

import math
import random
from dataclasses import dataclass, field
from enum import Enum, IntFlag, auto

from rulebots import Character, Rule, Vec


class Phase(Enum):
    CALM = auto()
    ANGRY = auto()
    DESPERATE = auto()


@dataclass
class Boss:
    phase: Phase = Phase.CALM
    said: str = ""


class BossPhases(Rule[Character]):
    passive = True

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        boss = me.state(Boss)
        left = me.health / me.max_health
        match boss.phase:
            case Phase.CALM if left < 0.7:
                boss.phase = Phase.ANGRY
                boss.said = f"angry at {round(left * 100)}%"
                me.set_stat("damage", me.damage * 1.5)
            case Phase.ANGRY if left < 0.3:
                boss.phase = Phase.DESPERATE
                me.set_stat("speed", me.speed * 2)


@dataclass
class Grudges:
    threat: dict[Character, float] = field(default_factory=dict)


class ThreatTable(Rule[Character]):
    passive = True

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        mind = me.state(Grudges)
        mind.threat = {who: amount * 0.99 for who, amount in mind.threat.items() if who.is_alive}
        for other in me.enemies_within(3):
            mind.threat[other] = mind.threat.get(other, 0.0) + other.damage
        if mind.threat:
            me.set_enemy(max(mind.threat, key=mind.threat.get))


class Triage(Rule[Character]):
    def patients(self, me: Character) -> list[Character]:
        hurt = [ally for ally in me.allies_within(4) if ally.health < ally.max_health]
        return sorted(hurt, key=lambda ally: (ally.health / ally.max_health, ally.id))

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and me.tick % 30 == 0 and bool(self.patients(me))

    def execute(self, me: Character) -> None:
        for rank, ally in enumerate(self.patients(me)[:3]):
            me.heal(ally, 0.5 / (rank + 1))


@dataclass
class Route:
    left: list[Vec] = field(default_factory=list)


class Waypoints(Rule[Character]):
    def __init__(self, points: tuple[tuple[float, float], ...] = ((-8, -8), (8, -8), (0, 8))) -> None:
        self.points = [Vec(x, y) for x, y in points]

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and me.nearest_enemy(within=3) is None

    def execute(self, me: Character) -> None:
        route = me.state(Route)
        while route.left and me.distance_to(route.left[0]) < 0.5:
            route.left.pop(0)
        if not route.left:
            route.left.extend(self.points)
        me.move_towards(route.left[0])


class ChainLightning(Rule[Character]):
    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.distance_to(me.enemy) < 4 and (me.tick + me.id) % 120 == 0

    def execute(self, me: Character) -> None:
        struck: set[Character] = set()
        target: Character | None = me.enemy
        power = 1.0
        while target is not None and power > 0.2:
            me.hurt(target, power)
            struck.add(target)
            power *= 0.6
            target = min((o for o in target.allies_within(2) if o not in struck), key=target.distance_to, default=None)


@dataclass
class Plan:
    focus: Character | None = None


class FocusFire(Rule[Character]):
    passive = True

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy

    def execute(self, me: Character) -> None:
        plan = me.team_state(Plan)
        if plan.focus is None or not plan.focus.is_alive:
            plan.focus = me.enemy
        elif me.distance_to(plan.focus) < 6:
            me.set_enemy(plan.focus)


@dataclass
class Brood:
    made: int = 0


class Summoner(Rule[Character]):
    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.age % 90 == 45 and me.state(Brood).made < 2

    def execute(self, me: Character) -> None:
        me.state(Brood).made += 1
        angle = random.uniform(0, math.tau)
        me.spawn("soldier", at=me.position + Vec(math.cos(angle), math.sin(angle)))


@dataclass(frozen=True)
class Spot:
    at: Vec
    danger: float


class SafestSpot(Rule[Character]):
    STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # noqa: RUF012

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.health < 2

    def execute(self, me: Character) -> None:
        near = list(me.enemies_within(5))
        spots = []
        for dx, dy in self.STEPS:
            at = me.position + Vec(dx, dy) * 2
            spots.append(Spot(at, sum(1 / (1 + other.distance_to(at)) for other in near)))
        me.move_towards(min(spots, key=lambda spot: spot.danger).at)


class Status(IntFlag):
    HURT = 1
    ALONE = 2


@dataclass
class Mood:
    status: Status = Status(0)  # noqa: RUF009


class Morale(Rule[Character]):
    BRAVERY = {"brute": 0.9, "archer": 0.3}  # noqa: RUF012

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.tick % 10 == 0

    def execute(self, me: Character) -> None:
        mood = me.state(Mood)
        if me.health < me.max_health:
            mood.status |= Status.HURT
        mood.status = mood.status & ~Status.ALONE if me.allies_within(2) else mood.status | Status.ALONE
        if mood.status == Status.HURT | Status.ALONE and random.random() > self.BRAVERY.get(me.kind, 0.5):
            me.move_away_from(me.enemy)


RULES = [BossPhases, ThreatTable, Triage, Waypoints, ChainLightning, FocusFire, Summoner, SafestSpot, Morale]
