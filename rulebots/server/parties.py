"""A hero and its allies, as data and as changes to a world. Their columns go with them, as any traveller's do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY
from rulebots.regions import OpenWorld
from rulebots.regions.crossing import LED
from rulebots.regions.travellers import as_data, from_data, pack, settle
from rulebots.rules.hero import CELLS, HERO
from rulebots.server.land import COMPANION, PLAYER, open_spot
from rulebots.workbench.hero import Steer
from rulebots.world.world import World

Party = dict[str, Any]
"""What JSON can hold: a `location`, and `travellers`, of whom the hero is the first."""
_HUDDLE = 1.5  # how far from the hero its allies come out


def stored(world: World, location: int, ids: Sequence[int]) -> Party | None:
    """Of those who live. None if the hero does not."""
    part = world.parts[location]
    slots = [part.table.slot_of(id) for id in ids]
    living = [slot for slot in slots if slot != NOBODY and part.table.health[slot] > 0]
    if living[:1] != slots[:1]:
        return None
    travellers = as_data(pack(part, np.array(living)))
    for name in CELLS:
        travellers["columns"].pop(f"rule_state.{name}", None)
    return {"location": location, "travellers": travellers}


def moved(party: Party, location: int, to: Vec) -> Party:
    """With the hero at a place in another location, and its allies close by."""
    columns = party["travellers"]["columns"]
    spread = {axis: np.clip(np.subtract(columns[axis], columns[axis][0]), -_HUDDLE, _HUDDLE) for axis in "xy"}
    placed = {axis: (spread[axis] + at).tolist() for axis, at in zip("xy", to, strict=True)}
    return {"location": location, "travellers": party["travellers"] | {"columns": columns | placed}}


def team_of(party: Party) -> int:
    return int(party["travellers"]["columns"]["team"][0])


@dataclass(frozen=True)
class Muster:
    """A new hero, with so many allies."""

    location: int
    team: int
    at: Vec
    allies: int

    def apply(self, world: World) -> list[int]:
        """Returns their ids, the hero's first."""
        part = world.parts[self.location]
        hero = part.factory.create(self.team, open_spot(part, *self.at), kind=PLAYER)
        party: list[Character] = [hero]
        for angle in np.linspace(0, 2 * np.pi, self.allies, endpoint=False):
            at = open_spot(part, hero.x + _HUDDLE * np.cos(angle), hero.y + _HUDDLE * np.sin(angle))
            party.append(ally := part.factory.create(self.team, at, kind=COMPANION))
            part.table.recalled[HERO]  # adds the column
            part.table.write(ally._slot, {f"recalled.{HERO}": hero._slot})
        for me in party:
            me.rule_state[LED] = 1
        return [me.id for me in party]


@dataclass(frozen=True)
class Arrive:
    party: Party
    team: int
    keeps_ids: bool
    """Only for those who have just left another location. Any others' ids may be in use."""

    def apply(self, world: World) -> list[int]:
        part, data = world.parts[self.party["location"]], self.party["travellers"]
        group = from_data(data, part, [part.factory.kind(name).rules for name in data["kinds"]])
        ids: list[int] = np.atleast_1d(part.table.coming_ids(len(data["kinds"]))).tolist()
        ids = group["id"].tolist() if self.keeps_ids else ids
        new_ids = dict(zip(group["id"].tolist(), ids, strict=True))
        for name in ("id", *group.manifest.references):
            group[name][:] = [new_ids.get(id, NOBODY) for id in group[name].tolist()]
        places = [open_spot(part, x, y) for x, y in zip(group["x"], group["y"], strict=True)]
        group["x"][:], group["y"][:] = np.transpose(places)
        group["team"][:] = self.team
        settle(part, [group])
        return ids


@dataclass(frozen=True)
class Leave:
    """Bodies stay, to be looted."""

    location: int
    ids: Sequence[int]

    def apply(self, world: World) -> None:
        table = world.parts[self.location].table
        slots = [slot for slot in map(table.slot_of, self.ids) if slot != NOBODY and table.health[slot] > 0]
        table.dismiss(np.array(slots, int))


@dataclass(frozen=True)
class SteerIn:
    location: int
    steer: Steer

    def apply(self, world: World) -> None:
        self.steer.apply(world.parts[self.location])


@dataclass(frozen=True)
class Attend:
    """Which locations have the full pace."""

    locations: frozenset[int]

    def apply(self, world: World) -> None:
        assert isinstance(world, OpenWorld)
        world.attend(self.locations)
