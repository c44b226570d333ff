"""Taking over a fighter and steering it, as changes that can be logged."""

from dataclasses import dataclass

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.errors import InputError
from rulebots.rules.hero import CELLS, Hero, Input
from rulebots.workbench.changes import same
from rulebots.world.world import World

_HERO = Hero()
_HAD_KINDS_RULES = "hero had its kind's rules"


def heroes(world: World) -> list[int]:
    """The ids of those who have been taken over."""
    column = world.table.array
    lists = [number for number, batch in enumerate(world.runner.batches) if Hero in map(type, batch.rules)]
    ids: list[int] = column("id")[np.isin(column("rules"), lists) & (column("present") != 0)].tolist() if lists else []
    return ids


def is_hero(world: World, me: Character) -> bool:
    return Hero in map(type, world.actors[me.id].rules)


def input_of(world: World, me: Character) -> Input:
    """Unlike a rule's read, this adds no column to the world."""
    return Input(*(me.rule_state[name] if name in world.table.rule_state else 0 for name in CELLS))


def _fighter(world: World, id: int) -> Character:
    if (me := world.characters.get(id)) is None:
        raise InputError(f"there is no fighter {id!r} at tick {world.tick:,}")
    return me


@dataclass(frozen=True)
class Steer:
    """What is held down from now on."""

    id: int
    held: Input

    def apply(self, world: World) -> None:
        me = _fighter(world, self.id)
        for name, amount in zip(CELLS, self.held, strict=True):
            me.rule_state[name] = amount


@dataclass(frozen=True)
class GiveBack:
    id: int

    def apply(self, world: World) -> None:
        Steer(self.id, Input()).apply(world)
        me, actor = world.characters[self.id], world.actors[self.id]
        rules = world.factory.kind(me.kind).rules if me.rule_state[_HAD_KINDS_RULES] else actor.rules  # as edited since
        actor.rules = [rule for rule in rules if not isinstance(rule, Hero)]
        me.rule_state[_HAD_KINDS_RULES] = 0


@dataclass(frozen=True)
class TakeOver:
    """Put `Hero` above a fighter's rules, which then run only once it is dead. Any earlier hero is given back."""

    id: int

    def apply(self, world: World) -> None:
        me = _fighter(world, self.id)
        if not me.is_alive:
            raise InputError(f"{me.kind} {me.id} is dead. Choose one of the living")
        for id in heroes(world):
            GiveBack(id).apply(world)
        actor = world.actors[self.id]
        me.rule_state[_HAD_KINDS_RULES] = same(tuple(actor.rules), world.factory.kind(me.kind).rules)
        actor.rules = [_HERO, *actor.rules]
