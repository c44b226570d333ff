"""A boss with a threat table, three phases and summons. lich.toml puts these rules together."""

import math
import random
from dataclasses import dataclass, field

from rulebots import Character, Rule, Vec


@dataclass
class Grudges:
    threat: dict[Character, float] = field(default_factory=dict)


@dataclass
class Servant:
    master: Character | None = None


@dataclass
class Plan:
    prey: Character | None = None


class ThreatTable(Rule[Character]):
    """Fight whoever has been most of a menace lately."""

    passive = True

    def __init__(self, half_life: float = 4) -> None:
        self.half_life = half_life

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        mind, fade = me.state(Grudges), 0.5 ** (me.dt / self.half_life)
        mind.threat = {who: threat * fade for who, threat in mind.threat.items() if who.is_alive}
        if me.unhurt_for == 0 and (who := me.last_attacker) and me.is_enemy(who):
            mind.threat[who] = mind.threat.get(who, 0) + who.damage * (1 + who.stats["menace"])
        me.set_enemy(max(mind.threat, key=lambda who: mind.threat[who]) if mind.threat else me.nearest_enemy())


class Aura(Rule[Character]):
    """Give an effect to the enemies around, or with no radius to oneself."""

    passive = True

    def __init__(self, effect: str, radius: float = 0) -> None:
        self.effect, self.radius = effect, radius
        self.name = f"Aura of {effect}"

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        for other in list(me.enemies_within(self.radius)) if self.radius else [me]:
            me.give_effect(other, self.effect)


class Fireball(Rule[Character]):
    """Throw at the thickest crowd in reach."""

    def can_execute(self, me: Character) -> bool:
        return not me.in_cooldown and bool(me.enemies_within(me.reach))

    def score(self, me: Character) -> float:
        return max(crowd_around(enemy) for enemy in me.enemies_within(me.reach))

    def execute(self, me: Character) -> None:
        me.throw(max(me.enemies_within(me.reach), key=crowd_around))


class FrostNova(Rule[Character]):
    """Freeze all who have come close."""

    def __init__(self, radius: float = 3) -> None:
        self.radius = radius

    def can_execute(self, me: Character) -> bool:
        return bool(me.enemies_within(self.radius))

    def score(self, me: Character) -> float:
        return len(me.enemies_within(self.radius))

    def execute(self, me: Character) -> None:
        for enemy in me.enemies_within(self.radius):
            me.give_effect(enemy, "frozen")


class Summon(Rule[Character]):
    """Raise a skeleton, and set the whole pack on a cleric."""

    def __init__(self, radius: float = 4) -> None:
        self.radius = radius

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        turn = random.uniform(0, math.tau)
        me.spawn("skeleton", at=me.position + Vec(math.cos(turn), math.sin(turn)) * self.radius, state=Servant(me))
        me.team_state(Plan).prey = me.nearest_enemy("cleric")


class Serve(Rule[Character]):
    """Hunt the pack's prey, and crumble once the master is gone."""

    passive = True

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        master, prey = me.state(Servant).master, me.team_state(Plan).prey
        if master is None or not master.is_alive:
            me.hurt(me, me.health)
        elif prey is not None and prey.is_alive:
            me.set_enemy(prey)


class TakeTheCentre(Rule[Character]):
    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        me.move_towards((0, 0))


class Charge(Rule[Character]):
    """Walk right up to the enemy."""

    def can_execute(self, me: Character) -> bool:
        return me.has_enemy and me.distance_to(me.enemy) > 1.2

    def execute(self, me: Character) -> None:
        me.move_towards(me.enemy)


def crowd_around(other: Character) -> int:
    return 1 + len(other.allies_within(2))


def is_wounded(me: Character) -> bool:
    return me.health < 0.6 * me.max_health
