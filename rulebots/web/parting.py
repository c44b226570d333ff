"""Playing the lab's battles again: where two of them first differ, and a reel of each. This runs in a worker."""

from typing import NamedTuple

import numpy as np

from rulebots.core.rule import name_of
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.files.scene import build_world
from rulebots.lab.telling import Game, Pair
from rulebots.web.recording import SMALL, Recording, head_count
from rulebots.world.world import World

MOST_FIGHTER_TICKS = 4_000_000
"""Of one replay in a report. A longer battle is shown up to there."""


class Parting(NamedTuple):
    tick: int
    """The first at which a fighter's place, health or enemy is not the same in both."""
    id: int
    kind: str
    rules: tuple[str | None, ...]
    """What it had just chosen, in each."""


def parting_of(pair: Pair) -> Parting | None:
    if pair.better.battle.seed != pair.worse.battle.seed:
        return None
    worlds = [_start(game) for game in pair]
    for tick in range(min(game.battle.ticks for game in pair) + 1):
        if (id := _first_to_differ(*worlds)) is not None:
            return _parting(tick, id, worlds)
        for world in worlds:
            world.step()
    return None


def reel_of(task: tuple[Game, Parting | None]) -> tuple[bytes, bool]:
    """Also whether the battle went as it did in the lab, as far as that can be told."""
    game, parting = task
    world = _start(game)
    count = head_count(world)
    ticks = min(game.battle.ticks, MOST_FIGHTER_TICKS // max(count, 1))
    with Recording(world, [parting.id] if parting and count > SMALL else None) as recording:
        world.run(ticks)
    return recording.reel(), ticks < game.battle.ticks or world.digest() == game.battle.digest


def _parting(tick: int, changed: int, worlds: list[World]) -> Parting:
    """Whoever chose another rule is a likelier cause than whoever was changed, who may only have been hit."""
    actors = [{actor.me.id: actor for part in world.parts for actor in part.actors} for world in worlds]
    one, other = ({id: name_of(it.current) if it.current else None for id, it in each.items()} for each in actors)
    deviant = [id for id in one.keys() & other.keys() if one[id] != other[id]]
    id = changed if changed in deviant else min(deviant, default=changed)
    return Parting(tick, id, (actors[0] | actors[1])[id].me.kind, (one.get(id), other.get(id)))


def _start(game: Game) -> World:
    world = build_world(game.variant.scene(), game.variant.path, seed=game.battle.seed)
    world.title = game.variant.name
    return world


def _first_to_differ(one: World, other: World) -> int | None:
    ours, theirs = _states(one), _states(other)
    if np.array_equal(ours, theirs):
        return None
    return int(min(row[0] for row in {*map(tuple, ours.tolist())} ^ {*map(tuple, theirs.tolist())}))


def _states(world: World) -> Array:
    rows = []
    for column in (part.table.array for part in world.parts):
        enemies = np.append(np.where(column("present"), column("id"), NOBODY), NOBODY)[column("enemy")]
        rows.append(np.column_stack([*map(column, ("id", "x", "y", "health")), enemies])[column("present") != 0])
    return np.concatenate(rows)
