"""A fighter that is played by hand. The input is in its own `rule_state`, so it goes wherever the fighter goes."""

from typing import NamedTuple

from rulebots.combat.character import Character
from rulebots.combat.senses import Sensing
from rulebots.core.rule import Rule
from rulebots.core.vec import Vec

RANGED = 2.5
"""With a longer reach than this, it shoots."""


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
    """Do as the input says. It runs as Python, for one fighter, so taking over never waits for the compiler."""

    waits = True

    def can_execute(self, me: Character) -> bool:
        return me.is_alive

    def execute(self, me: Character) -> None:
        held = Input(*[me.rule_state[name] for name in CELLS])
        aim = Vec(held.aim_x, held.aim_y)
        me.set_enemy(None)
        if held.right or held.up:
            me.move_away_from(me.position - Vec(held.right, held.up))  # which, unlike a goal, finds no way of its own
        if held.throw:
            me.throw(me.position + aim)
        elif held.attack and me.reach > RANGED:
            me.shoot(me.position + aim)
        elif held.attack:
            self._strike(me, aim)
        for deed, command in deeds_of(me):
            if getattr(held, deed) and getattr(me, command)():
                break

    def _strike(self, me: Character, aim: Vec) -> None:
        """At whoever is most nearly in line with the aim. The player sees all round, whatever the fighter's view."""
        enemies = Sensing.enemies_within(me, me.reach)
        for enemy in sorted(enemies, key=lambda enemy: ((me.direction_to(enemy) - aim).length, enemy.id)):
            if me.attack(enemy):
                break
