"""A fighter that is played by hand. The input is in its own `rule_state`, so it goes wherever the fighter goes."""

from typing import NamedTuple

from rulebots.combat.character import Character
from rulebots.combat.senses import Sensing
from rulebots.compiler.twins import HandBack, compiled_as
from rulebots.core.rule import Rule
from rulebots.core.vec import Vec

RANGED = 2.5
"""With a longer reach than this, it shoots."""
HERO = "hero"
"""The name under which an ally remembers whom it follows."""
GRENADE_EVERY = 3.0
"""In seconds."""
NEXT_GRENADE = "hero's next grenade"
"""A name in `rule_state`, for an age."""


class Input(NamedTuple):
    """What the player holds down. Both directions are from the fighter, so they stay true as it moves."""

    right: float = 0
    up: float = 0
    aim_x: float = 0
    aim_y: float = 0
    attack: float = 0
    throw: float = 0
    loot: float = 0
    drink: float = 0
    eat: float = 0


CELLS = tuple(f"hero {name}" for name in Input._fields)


def deeds_of(me: Character) -> list[tuple[str, str]]:
    """Which commands "loot", "drink" and "eat" stand for. A system's handle class lists its own in `_deeds`."""
    return [deed for cls in type(me).__mro__ for deed in vars(cls).get("_deeds", ())]


class Hero(Rule[Character]):
    """Do as the input says."""

    waits = True

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        held = me.rule_state
        way = Vec(held["hero right"], held["hero up"])
        me.set_enemy(None)
        if way.x or way.y:
            me.move_away_from(me.position - way)  # which, unlike a goal, finds no way of its own
        self.use_weapon(me, Vec(held["hero aim_x"], held["hero aim_y"]), held["hero throw"] != 0)
        if held["hero loot"] or held["hero drink"] or held["hero eat"]:
            _do_a_deed(me)

    def use_weapon(self, me: Character, aim: Vec, throws: bool) -> None:
        if throws:
            me.throw(me.position + aim)
        elif me.rule_state["hero attack"] and me.reach > RANGED:
            me.shoot(me.position + aim)
        elif me.rule_state["hero attack"] and not me.in_cooldown:
            _strike(me, aim)


class Player(Hero):
    """A hero among other players. It has a grenade only now and then, or it would have no use for its weapon."""

    def use_weapon(self, me: Character, aim: Vec, throws: bool) -> None:
        if not throws or me.age < me.rule_state[NEXT_GRENADE]:
            super().use_weapon(me, aim, False)
        elif me.throw(me.position + aim):
            me.rule_state[NEXT_GRENADE] = me.age + GRENADE_EVERY / me.dt


class FollowHero(Rule[Character]):
    """Drop any fight and go to the hero, when it is further off than `beyond`."""

    def __init__(self, beyond: float = 2.0) -> None:
        self.beyond = float(beyond)

    def can_execute(self, me: Character) -> bool:
        hero = me.recall(HERO)
        return me.is_alive and hero is not None and hero.is_alive and me.distance_to(hero) > self.beyond

    def execute(self, me: Character) -> None:
        if hero := me.recall(HERO):
            me.set_enemy(None)
            me.move_towards(hero)


class DefendHero(Rule[Character]):
    """Take on whoever has just hurt the hero, or been hurt by it, within so far."""

    passive = True

    def __init__(self, within: float = 6.0) -> None:
        self.within = float(within)

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and not me.has_enemy and me.age % 10 == 0 and self._foe(me) is not None

    def execute(self, me: Character) -> None:
        me.set_enemy(self._foe(me))

    def _foe(self, me: Character) -> Character | None:
        if hero := me.recall(HERO):
            for enemy in me.enemies_within(self.within):
                if hero.unhurt_for < 3 and hero.last_attacker == enemy:
                    return enemy
                if enemy.unhurt_for < 3 and enemy.last_attacker == hero:
                    return enemy
        return None


def _do_a_deed(me: Character) -> None:
    for deed, command in deeds_of(me):
        if me.rule_state[f"hero {deed}"] and getattr(me, command)():
            break


def _strike(me: Character, aim: Vec) -> None:
    """At whoever is most nearly in line with the aim. The player sees all round, whatever the fighter's view."""
    enemies = Sensing.enemies_within(me, me.reach)
    for enemy in sorted(enemies, key=lambda enemy: ((me.direction_to(enemy) - aim).length, enemy.id)):
        if me.attack(enemy):
            break


@compiled_as(_do_a_deed)
def _deed_in_python(me: Character) -> None:
    raise HandBack  # which deeds there are depends on the scene's systems


@compiled_as(_strike)
def _strike_in_python(me: Character, aim: Vec) -> None:
    raise HandBack
