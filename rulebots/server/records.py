"""Fighters, shots and marks as a few bytes each, as docs/reference/protocol.md says. `client/records.js` reads them.

Places are counted in `GRAIN`s, and wrap round at 16 bits. That cancels out once a viewer's own place is taken off.
"""

from typing import NamedTuple, Self

import numpy as np

from rulebots.combat import projectiles as shot
from rulebots.core.vec import Vec
from rulebots.engine.columns import Array
from rulebots.frame import Fighters

GRAIN = 256
"""To a unit."""
_PLACE = [("x", "<i2"), ("y", "<i2")]
FIGHTER = np.dtype(
    [*_PLACE, ("id", "<u4"), ("team", "i1"), *((name, "u1") for name in ("kind", "facing", "health", "hurt", "struck"))]
)
SHOT = np.dtype(
    [
        *_PLACE,
        *((name, "<u2") for name in ("heading", "flown", "range")),
        ("team", "i1"),
        *((name, "u1") for name in ("sort", "speed", "spread")),
    ]
)
MARK = np.dtype(
    [
        *_PLACE,
        *((name, "<i2") for name in ("across", "up", "radius")),
        ("colour", "u1", 4),
        ("style", "u1", 4),
        ("above", "u1"),
    ]
)


class Things(NamedTuple):
    """Records, with their places in full."""

    records: Array
    x: Array
    y: Array

    @classmethod
    def at(cls, sort: "np.dtype[np.void]", x: Array, y: Array, centre: Vec) -> Self:
        things = cls(np.zeros(len(x), sort), (x + centre.x).astype(np.float32), (y + centre.y).astype(np.float32))
        things.records["x"], things.records["y"] = (np.rint(it * GRAIN).astype(np.int64) for it in things[1:])
        return things

    @classmethod
    def joined(cls, groups: list[Self]) -> Self:
        return groups[0] if len(groups) == 1 else cls._make(map(np.concatenate, zip(*groups, strict=True)))

    def within(self, x: float, y: float, reach: float) -> tuple[Array, Array]:
        """The rows in a square, and how far each of all the rows is along its further axis."""
        distance = np.maximum(np.abs(self.x - x), np.abs(self.y - y))
        return (distance < reach).nonzero()[0], distance

    def seen_from(self, x: float, y: float, rows: Array) -> Array:
        """As bytes."""
        records = self.records.take(rows)
        for name, own in (("x", x), ("y", y)):
            cells = records[name]
            cells -= (round(own * GRAIN) + 2**15) % 2**16 - 2**15
        return records.view(np.uint8)


def fighters(them: Fighters, tick: int, centre: Vec) -> Things:
    things = Things.at(FIGHTER, them.x, them.y, centre)
    records, is_alive = things.records, them.health > 0
    records["id"], records["team"], records["kind"] = them.id, them.team, them.kind
    records["facing"] = _turns(them.face_x, them.face_y, 2**8)
    records["health"] = np.minimum(np.ceil(255 * them.health / them.max_health), 255)
    ago = tick - np.array([np.where(is_alive, them.hurt_at, them.died_at), them.struck_at])
    records["hurt"], records["struck"] = ago.clip(0, 255)
    return things


def shots(rows: Array, centre: Vec) -> Things:
    things = Things.at(SHOT, rows[:, shot.X], rows[:, shot.Y], centre)
    records = things.records
    records["heading"] = _turns(rows[:, shot.AIM_X], rows[:, shot.AIM_Y], 2**16)
    records["flown"], records["range"] = (rows[:, [shot.FLOWN, shot.RANGE]].T * GRAIN).clip(0, 2**16 - 1)
    records["team"], records["sort"] = rows[:, shot.TEAM], rows[:, shot.SORT]
    records["speed"], records["spread"] = np.rint(rows[:, [shot.STEP, shot.SPREAD]] * (240, 16)).clip(0, 255).T
    return things


def marks(rows: Array, above: Array, centre: Vec) -> Things:
    """From the rows of a `Line`."""
    rows = np.nan_to_num(rows).clip(-1e4, 1e4)
    things = Things.at(MARK, rows[:, 0], rows[:, 1], centre)
    records, sizes = things.records, np.column_stack([rows[:, 2:4] - rows[:, :2], rows[:, 8]])
    records["across"], records["up"], records["radius"] = np.rint(sizes.T * GRAIN).clip(1 - 2**15, 2**15 - 1)
    records["colour"] = np.rint(255 * rows[:, 4:8].clip(0, 1))
    records["style"] = np.rint(100 * rows[:, 9:]).clip(0, 255)
    records["above"] = above
    return things


def _turns(x: Array, y: Array, whole: int) -> Array:
    turns: Array = np.rint(np.arctan2(y, x) * (whole / (2 * np.pi))).astype(np.int64) % whole
    return turns
