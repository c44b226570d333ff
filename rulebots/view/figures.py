"""The world's columns as rows of numbers for the shaders."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from rulebots.core.limits import MAX_TEAMS
from rulebots.frame.camera import Camera
from rulebots.frame.palette import RULE_COLOURS
from rulebots.workbench.history import History
from rulebots.world.world import World

Figures = NDArray[np.float32]

SHAPES = (None, "soldier", "archer", "medic", "grenadier", "brute")
LINGER = 150  # ticks for which a removed body is still drawn, fading
_OVERHANG = 1.5  # how far a figure can reach from its centre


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


_COPIED = (Field.X, Field.Y, Field.FACE_X, Field.FACE_Y, Field.TEAM, Field.KIND, Field.REACH)
_AGES = slice(Field.HURT, Field.CHANGED + 1)


def shapes_of(world: World) -> list[int]:
    """By the number of each kind."""
    return [SHAPES.index(world.factory.shape_of(kind)) for kind in world.table.kind_names]


def pack(world: World, rows: NDArray[np.intp]) -> Figures:
    column = world.table.array
    figures = np.empty((len(Field), len(rows)), np.float32)  # filled by column, which is far quicker
    for field in _COPIED:
        figures[field] = column(field.name.lower())[rows]
    health = column("health")[rows]
    born = column("born")[rows]
    figures[Field.OPACITY] = 1
    figures[Field.HEALTH] = health / column("max_health")[rows]
    figures[Field.HURT] = world.table.tick - column("hurt_at")[rows]
    figures[Field.STRUCK] = world.table.tick - column("struck_at")[rows]
    figures[Field.CHANGED] = world.table.tick - np.where(health > 0, born, column("died_at")[rows])
    figures[Field.CLOTH] = figures[Field.TEAM]
    shapes = shapes_of(world)
    figures[Field.SHAPE] = np.take(shapes, column("kind")[rows]) if any(shapes) else 0
    return figures.T


class Fallen:
    """Bodies that the world has removed, kept until they have finished falling and fading."""

    def __init__(self) -> None:
        self._ids: NDArray[np.int64] = np.empty(0, np.int64)
        self._bodies: Figures = np.empty((0, len(Field)), np.float32)  # still in the world a tick ago
        self.figures: Figures = self._bodies.copy()

    def observe(self, world: World) -> None:
        """Call after every tick: a removed row can vanish at any time."""
        column = world.table.array
        ids, present = column("id"), column("present") != 0
        if len(self._ids):
            removed = np.isin(self._ids, ids[present], invert=True)
            self.figures = np.concatenate([self.figures, self._bodies[removed]])
        if len(self.figures):
            self.figures[:, _AGES] += 1
            self.figures[:, Field.OPACITY] -= 1 / LINGER
            self.figures = self.figures[np.count_nonzero(self.figures[:, Field.OPACITY] <= 0) :]  # oldest first
        rows = np.flatnonzero(present & (column("health") <= 0))
        if len(rows) or len(self._ids):
            self._ids, self._bodies = ids[rows], pack(world, rows)


def visible(world: World, fallen: Fallen, camera: Camera, rules: History | None = None) -> Figures:
    """Everyone in view, in the order of drawing: the living stand on the dead. `rules` colours them."""
    column = world.table.array
    x, y, half_width, half_height = camera.extent
    shown = column("present") != 0
    if abs(x) + world.size / 2 > half_width:
        shown &= np.abs(column("x") - x) < half_width + _OVERHANG
    if abs(y) + world.size / 2 > half_height:
        shown &= np.abs(column("y") - y) < half_height + _OVERHANG
    alive = column("health") > 0
    rows = np.concatenate([np.flatnonzero(shown & ~alive), np.flatnonzero(shown & alive)])
    figures = np.empty((len(fallen.figures) + len(rows), len(Field)), np.float32)  # by row, as GL wants it
    np.concatenate([fallen.figures, pack(world, rows)], out=figures)
    if rules:
        rule = rules.current()[rows]
        figures[len(fallen.figures) :, Field.CLOTH] = np.where(rule < 0, -1, MAX_TEAMS + rule % len(RULE_COLOURS))
    return figures
