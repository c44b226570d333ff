"""Effects and levels on the fighters that have them."""

import math
import zlib
from collections.abc import Callable, Iterator

import numpy as np

from rulebots.combat.effects import NO_COLOR, Effect
from rulebots.frame.fighters import stature
from rulebots.frame.palette import FLAME, FROST, INK, NIGHT, VENOM, Colour, rule_colour
from rulebots.frame.shapes import Array, Circle, Line
from rulebots.frame.viewer import Viewer


def effects(viewer: Viewer) -> Iterator[Line]:
    world, places = viewer.world, viewer.places_of
    column, tick = world.table.array, world.table.tick
    alive = (column("health") > 0) & (column("present") != 0)
    rings = np.zeros(len(alive))
    for name, effect in world.table.effects.items():
        if len(rows := np.flatnonzero(alive & (column(f"effect_until.{name}") > tick))):
            if effect.color == NO_COLOR and name in _STOCK:
                facing = np.column_stack([column("face_x")[rows], column("face_y")[rows]])
                yield from _STOCK[name](places(rows), facing, tick)
            else:
                radius = 0.52 + (stature(column("max_health")[rows]) - 1) + 0.11 * rings[rows]
                yield from _halo(places(rows), radius, _colour_of(name, effect), effect, tick)
                rings[rows] += 1
    if len(rows := np.flatnonzero(alive & (column("level") > 0))):
        is_tall = [world.factory.shape_of(kind) == "brute" for kind in world.table.kind_names]
        lift = np.outer(np.take(is_tall, column("kind")[rows]), (0, 0.2))
        yield from _levels(places(rows) + lift, column("level")[rows])


def _levels(at: Array, levels: Array) -> Iterator[Line]:
    """A row of studs over the health bar, one a level."""
    places = np.arange(levels.sum()) - np.repeat(levels.cumsum() - (levels + 1) / 2, levels)
    studs = np.repeat(at, levels, axis=0) + np.outer(places, (0.19, 0)) + (0, 0.7)
    yield Circle(studs, 0.11, NIGHT)
    yield Circle(studs, 0.075, FLAME)


def _colour_of(name: str, effect: Effect) -> Colour:
    if effect.color == NO_COLOR:
        return rule_colour(zlib.crc32(name.encode()))
    return effect.color >> 16, effect.color >> 8 & 255, effect.color & 255


def _halo(at: Array, radius: Array, colour: Colour, effect: Effect, tick: int) -> Iterator[Line]:
    """A ring for each effect of the user's own, with sparks if it does damage."""
    yield Circle(at, radius + 0.1, colour, 0.25, blur=0.6)
    yield Circle(at, radius + 0.02 * math.sin(tick / 6), colour, 0.9, rim=0.05)
    for spark, across in enumerate((-0.28, -0.05, 0.25) if effect.damage_per_second else ()):
        risen = (tick / 32 + spark * 0.37) % 1
        yield Circle(at + np.array([across, 0.1 + 0.7 * risen]), 0.11 - 0.07 * risen, colour, 1 - risen**3)
    if effect.stuns:
        yield from _stun(at, at, tick)


def _poison(at: Array, facing: Array, tick: int) -> Iterator[Line]:
    yield Circle(at, 0.58, VENOM, 0.45, blur=0.6)
    for bubble, across in enumerate((-0.25, 0.05, 0.28)):
        risen = (tick / 50 + bubble * 0.37) % 1
        place = at + np.array([across, 0.7 * risen])
        yield Circle(place, 0.07 + 0.06 * risen, VENOM, 1 - risen**3, rim=0.05)


def _slow(at: Array, facing: Array, tick: int) -> Iterator[Line]:
    yield Circle(at, 0.6, FROST, 0.35, blur=0.5)
    for spike in range(6):
        out = np.array([math.cos(math.tau * spike / 6), math.sin(math.tau * spike / 6)])
        yield Line(at + 0.38 * out, at + 0.58 * out, 0.04, FROST)


def _stun(at: Array, facing: Array, tick: int) -> Iterator[Line]:
    for star in range(3):
        turn = tick / 8 + math.tau * star / 3
        place = at + np.array([0.36 * math.cos(turn), 0.15 + 0.18 * math.sin(turn)])
        yield from (Line(place - arm, place + arm, 0.035, FLAME) for arm in 0.1 * np.eye(2))


def _haste(at: Array, facing: Array, tick: int) -> Iterator[Line]:
    ahead = facing / np.maximum(np.hypot(*facing.T), 1e-9)[:, None]
    for side in (-1, 0, 1):
        heel = at - 0.35 * ahead + ahead[:, ::-1] * (0.22 * side, -0.22 * side)
        yield Line(heel - ahead * (0.75 + 0.2 * math.sin(tick / 3 + 2 * side)), heel, 0.035, INK, 0.9, fade=1)


_STOCK: dict[str, Callable[[Array, Array, int], Iterator[Line]]] = {
    "haste": _haste,
    "slow": _slow,
    "poison": _poison,
    "stun": _stun,
}
