"""What a game shows and sounds: hits, deaths, and shots in the air. Fighters are named by id."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rulebots.combat import news
from rulebots.combat import projectiles as shot
from rulebots.engine.fields import NOBODY

_SORTS = {shot.ARROW: "arrow", shot.GRENADE: "grenade", shot.WILD_GRENADE: "grenade", shot.BLAST: "blast"}


class Hit(NamedTuple):
    target: int
    attacker: int | None
    """None if it has left the world, as the owner of an arrow may have."""
    damage: float
    x: float
    y: float


class Death(NamedTuple):
    id: int
    killer: int | None
    """None unless somebody's blow did it."""
    x: float
    y: float


class Shot(NamedTuple):
    sort: str
    """One of "arrow", "grenade" and "blast", which a grenade is for a third of a second after it bursts."""
    owner: int
    team: int
    x: float
    y: float
    facing: float
    radius: float
    """Of the blast, or 0 for an arrow."""


def hits_in(ticks: list[bytes]) -> list[Hit]:
    return [Hit(*item) for item in _items(ticks, news.HIT)]


def deaths_in(ticks: list[bytes]) -> list[Death]:
    return [Death(id, killer, x, y) for id, killer, _, x, y in _items(ticks, news.DEATH)]


def _items(ticks: list[bytes], wanted: int) -> Iterator[tuple[int, int | None, float, float, float]]:
    for tick in ticks:  # sorted, since the order of commands depends on how rules were batched
        for sort, id, attacker, damage, x, y in sorted(np.frombuffer(tick).reshape(-1, news.WIDTH).tolist()):
            if sort == wanted:
                yield int(id), None if attacker == NOBODY else int(attacker), damage, x, y


def shots_in(table: shot.ProjectileColumns) -> list[Shot]:
    if not table.projectiles:
        return []
    return [
        Shot(
            _SORTS[int(cells[shot.SORT])],
            int(cells[shot.OWNER]),
            int(cells[shot.TEAM]),
            cells[shot.X],
            cells[shot.Y],
            math.atan2(cells[shot.AIM_Y], cells[shot.AIM_X]),
            0.0 if cells[shot.SORT] == shot.ARROW else cells[shot.SPREAD],
        )
        for cells in table.array("shots")[: shot.WIDTH * table.shot_count].reshape(-1, shot.WIDTH).tolist()
    ]
