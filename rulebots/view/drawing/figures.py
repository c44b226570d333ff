"""A frame's fighters as rows of numbers for the shaders."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from rulebots.core.limits import MAX_TEAMS
from rulebots.frame import Fighters, Frame
from rulebots.frame.camera import Camera
from rulebots.frame.fighters import stature
from rulebots.frame.palette import RULE_COLOURS
from rulebots.frame.shapes import Array

Figures = NDArray[np.float32]

_OVERHANG = 2.0  # how far a figure can reach from its centre


class Field(IntEnum):
    """The columns of `Figures`, as shaders/figure.glsl reads them."""

    X = 0
    Y = 1
    FACE_X = 2
    FACE_Y = 3
    TEAM = 4
    KIND = 5
    REACH = 6
    OPACITY = 7
    HEALTH = 8
    HURT = 9  # ticks since, as are the next two
    STRUCK = 10
    CHANGED = 11  # since birth for the living, since death for a body
    CLOTH = 12  # as a team's number, or past the teams for a rule's colour
    SHAPE = 13  # a place in `SHAPES`
    STATURE = 14  # of a sprite, the height of its health bar


def visible(frame: Frame, camera: Camera, by_rule: bool = False) -> Figures:
    """Everyone in view, in the order of drawing: the living stand on the dead."""
    fighters = frame.fighters
    shown, alive = in_view(frame, fighters, camera), fighters.health > 0
    rows = np.concatenate([np.flatnonzero(shown & ~alive), np.flatnonzero(shown & alive)])
    figures = np.empty((len(frame.fallen.id) + len(rows), len(Field)), np.float32)  # by row, as GL wants it
    if bodies := len(frame.fallen.id):
        _fill(figures[:bodies].T, frame, frame.fallen, np.arange(bodies), by_rule=False)
    _fill(figures[bodies:].T, frame, fighters, rows, by_rule)
    return figures


def in_view(frame: Frame, fighters: Fighters, camera: Camera, width: float = 0.0) -> Array:
    """`width` is that of the widest sprite."""
    (x, y, half_width, half_height), overhang = camera.extent, max(_OVERHANG, width)
    shown: Array = fighters.opacity > 0
    if abs(x) + frame.width / 2 > half_width:
        shown &= np.abs(fighters.x - x) < half_width + overhang
    if abs(y) + frame.height / 2 > half_height:
        shown &= np.abs(fighters.y - y) < half_height + overhang
    return shown


def figures_of(frame: Frame, fighters: Fighters, rows: Array, by_rule: bool) -> Figures:
    figures = np.empty((len(rows), len(Field)), np.float32)
    _fill(figures.T, frame, fighters, rows, by_rule)
    return figures


def _fill(figures: Figures, frame: Frame, fighters: Fighters, rows: Array, by_rule: bool) -> None:
    """Here `figures` has a row for each field."""
    for field in list(Field)[: Field.HEALTH]:
        figures[field] = getattr(fighters, field.name.lower())[rows]
    health, most, now = fighters.health[rows], fighters.max_health[rows], frame.tick - frame.behind
    figures[Field.HEALTH] = health / most
    figures[Field.HURT] = now - fighters.hurt_at[rows]
    figures[Field.STRUCK] = now - fighters.struck_at[rows]
    figures[Field.CHANGED] = now - np.where(health > 0, fighters.born[rows], fighters.died_at[rows])
    figures[Field.CLOTH] = figures[Field.TEAM]
    if by_rule:
        rule = fighters.rule[rows]
        figures[Field.CLOTH] = np.where(rule < 0, -1, MAX_TEAMS + rule % len(RULE_COLOURS))
    figures[Field.STATURE] = stature(most)
    figures[Field.SHAPE] = np.take(frame.shapes, fighters.kind[rows]) if any(frame.shapes) else 0
