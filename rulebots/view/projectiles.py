"""Arrows, grenades in their arcs, and blasts."""

import math
from collections.abc import Iterator

import numpy as np

from rulebots.combat.projectiles import AIM_X, ARROW, BLAST, BLAST_TICKS, FLOWN, RANGE, SORT, SPREAD, TEAM, WIDTH, X
from rulebots.engine.columns import Array
from rulebots.frame.palette import EMBER, FLAME, INK, NEUTRAL, NIGHT, TEAM_COLOURS
from rulebots.view.controls import Controls
from rulebots.view.strokes import Pen, strokes
from rulebots.world.world import World

_COLOURS = np.array([NEUTRAL, *TEAM_COLOURS])
_SPARKS = 7


class ProjectileLayer:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen

    def draw(self, controls: Controls) -> None:
        if "projectiles" in controls.battle.world.table.awake:
            self._pen.draw(controls.camera, list(shot_strokes(controls.battle.world)))


def shot_strokes(world: World) -> Iterator[Array]:
    shots = world.table.array("shots")[: WIDTH * world.table.shot_count].reshape(-1, WIDTH)
    arrows, blasts = shots[:, SORT] == ARROW, shots[:, SORT] == BLAST
    for chosen, draw in ((blasts, _blasts), (arrows, _arrows), (~arrows & ~blasts, _grenades)):
        if chosen.any():
            rows = shots[chosen]
            yield from draw(
                rows, rows[:, X : X + 2], rows[:, AIM_X : AIM_X + 2], _COLOURS[rows[:, TEAM].astype(int) + 1]
            )


def _arrows(shots: Array, at: Array, aim: Array, colour: Array) -> Iterator[Array]:
    tail = at - aim * np.minimum(shots[:, [FLOWN]], 0.6)
    yield strokes(at - aim * np.minimum(shots[:, [FLOWN]], 2.2), tail, 0.05, colour, 0.6, fade=1)
    yield strokes(tail, at, 0.028, INK)
    yield strokes(tail, tail + aim * 0.12, 0.065, colour)


def _grenades(shots: Array, at: Array, aim: Array, colour: Array) -> Iterator[Array]:
    flown, flight = shots[:, [FLOWN]], np.maximum(shots[:, [RANGE]], 1e-6)

    def aloft(back: float) -> Array:
        """Height is shown as a shift up the screen, away from the shadow."""
        gone = np.maximum(flown - back, 0)
        height = 4 * gone / flight * (1 - gone / flight) * np.minimum(0.3 * flight, 2.5)
        place: Array = at + aim * (gone - flown) + height * (0, 1)
        return place

    target, ball = at + aim * (flight - flown), aloft(0)
    size = 0.15 + 0.04 * (ball - at)[:, 1]
    yield strokes(target, target, shots[:, SPREAD], colour, 0.45 * (flown / flight)[:, 0], rim=0.05)
    yield strokes(at, at, 0.15, NIGHT, 0.45)
    for puff in range(1, 6):
        yield strokes(smoke := aloft(0.35 * puff), smoke, 0.09 + 0.03 * puff, INK, 0.55 - 0.08 * puff, blur=0.8)
    yield strokes(ball, ball, size + 0.05, colour)
    yield strokes(ball, ball, size, NIGHT)
    yield strokes(fuse := ball + size[:, None] * 0.8, fuse, 0.07, FLAME)


def _blasts(shots: Array, at: Array, aim: Array, colour: Array) -> Iterator[Array]:
    left, radius = 1 - shots[:, FLOWN] / BLAST_TICKS, shots[:, SPREAD]
    grown = radius * (1 - 0.6 * left**4)
    yield strokes(at, at, 1.1 * grown, NIGHT, 0.6 * left**0.5, blur=0.5)
    yield strokes(at, at, 1.1 * grown, EMBER, 0.9 * left, blur=0.6)
    yield strokes(at, at, 0.8 * grown * left**0.5, FLAME, left, blur=0.8)
    yield strokes(at, at, 0.4 * radius * left, INK, left, blur=1)
    yield strokes(at, at, grown, FLAME, 0.5 * left, rim=0.05)
    for spark in range(_SPARKS):
        turn = np.arctan2(aim[:, 1], aim[:, 0]) + math.tau * spark / _SPARKS
        out = np.column_stack([np.cos(turn), np.sin(turn)]) * (radius * (1.2 - 0.1 * (spark % 3) - left**2))[:, None]
        yield strokes(at + 0.7 * out, at + out, 0.045, FLAME, left**0.5, fade=1)
