"""Arrows, grenades in their arcs, and blasts."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from rulebots.combat.projectiles import (
    AIM_X,
    ARROW,
    BLAST,
    BLAST_TICKS,
    FLOWN,
    RANGE,
    SORT,
    SPREAD,
    STEP,
    TEAM,
    WIDTH,
    ProjectileColumns,
    X,
)
from rulebots.frame.palette import EMBER, FLAME, INK, NEUTRAL, NIGHT, Colour
from rulebots.frame.shapes import Array, Circle, Line

_SPARKS = 7


def shots(table: ProjectileColumns, team_colours: Sequence[Colour], behind: float = 0.0) -> Iterator[Line]:
    flying = table.array("shots")[: WIDTH * table.shot_count].reshape(-1, WIDTH)
    arrows, blasts = flying[:, SORT] == ARROW, flying[:, SORT] == BLAST
    for chosen, draw in ((blasts, _blasts), (arrows, _arrows), (~arrows & ~blasts, _grenades)):
        if chosen.any():
            rows = flying[chosen]
            colours = np.array([NEUTRAL, *team_colours])[rows[:, TEAM].astype(int) + 1]
            is_flying, aim = draw is not _blasts, rows[:, AIM_X : AIM_X + 2]
            back = np.minimum(behind * (rows[:, STEP] if is_flying else 1), rows[:, FLOWN])
            rows[:, FLOWN] -= back
            yield from draw(rows, rows[:, X : X + 2] - aim * back[:, None] * is_flying, aim, colours)


def _arrows(shots: Array, at: Array, aim: Array, colour: Array) -> Iterator[Line]:
    tail = at - aim * np.minimum(shots[:, [FLOWN]], 0.6)
    yield Line(at - aim * np.minimum(shots[:, [FLOWN]], 2.2), tail, 0.05, colour, 0.6, fade=1)
    yield Line(tail, at, 0.028, INK)
    yield Line(tail, tail + aim * 0.12, 0.065, colour)


def _grenades(shots: Array, at: Array, aim: Array, colour: Array) -> Iterator[Line]:
    flown, flight = shots[:, [FLOWN]], np.maximum(shots[:, [RANGE]], 1e-6)

    def aloft(back: float) -> Array:
        """Height is shown as a shift up the screen, away from the shadow."""
        gone = np.maximum(flown - back, 0)
        height = 4 * gone / flight * (1 - gone / flight) * np.minimum(0.3 * flight, 2.5)
        place: Array = at + aim * (gone - flown) + height * (0, 1)
        return place

    target, ball = at + aim * (flight - flown), aloft(0)
    size = 0.15 + 0.04 * (ball - at)[:, 1]
    yield Circle(target, shots[:, SPREAD], colour, 0.45 * (flown / flight)[:, 0], rim=0.05)
    yield Circle(at, 0.15, NIGHT, 0.45)
    for puff in range(1, 6):
        yield Circle(aloft(0.35 * puff), 0.09 + 0.03 * puff, INK, 0.55 - 0.08 * puff, blur=0.8)
    yield Circle(ball, size + 0.05, colour)
    yield Circle(ball, size, NIGHT)
    yield Circle(ball + size[:, None] * 0.8, 0.07, FLAME)


def _blasts(shots: Array, at: Array, aim: Array, colour: Array) -> Iterator[Line]:
    left, radius = 1 - shots[:, FLOWN] / BLAST_TICKS, shots[:, SPREAD]
    grown = radius * (1 - 0.6 * left**4)
    yield Circle(at, 1.1 * grown, NIGHT, 0.6 * left**0.5, blur=0.5)
    yield Circle(at, 1.1 * grown, EMBER, 0.9 * left, blur=0.6)
    yield Circle(at, 0.8 * grown * left**0.5, FLAME, left, blur=0.8)
    yield Circle(at, 0.4 * radius * left, INK, left, blur=1)
    yield Circle(at, grown, FLAME, 0.5 * left, rim=0.05)
    for spark in range(_SPARKS):
        turn = np.arctan2(aim[:, 1], aim[:, 0]) + math.tau * spark / _SPARKS
        out = np.column_stack([np.cos(turn), np.sin(turn)]) * (radius * (1.2 - 0.1 * (spark % 3) - left**2))[:, None]
        yield Line(at + 0.7 * out, at + out, 0.045, FLAME, left**0.5, fade=1)
