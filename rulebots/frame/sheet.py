"""A kind's own sprite, and which of its cells each fighter shows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.frame.fighters import Fighters
from rulebots.frame.palette import Colour
from rulebots.frame.shapes import Array

ANIMATIONS = ("idle", "walk", "attack", "die")
SPRITES_FROM = 8.0
"""Pixels a unit. Further out, a fighter has its plain shape."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """Every cell faces right. The animations are places in `cells`, and only `idle` is never empty."""

    cells: Array
    """Bytes of red, green, blue and alpha, by cell, row from the top, and column."""
    dye: Array
    """For each pixel, from 0 to 255, how far it is multiplied by the team's colour."""
    idle: tuple[int, ...] = (0,)
    walk: tuple[int, ...] = ()
    attack: tuple[int, ...] = ()
    die: tuple[int, ...] = ()
    fps: float = 10.0
    width: float = 1.2
    """Of a cell, in units. Its centre is on the fighter."""
    turns: bool = True
    """Whether it is seen from above and turns to its facing, or else stays upright and is mirrored to face left."""

    @property
    def height(self) -> float:
        return float(self.width * self.cells.shape[1] / self.cells.shape[2])

    @cached_property
    def top(self) -> float:
        """How far above its fighter it reaches at rest, in units. The health bar goes there."""
        if self.turns:
            return 0.33 * max(self.width, self.height)
        is_painted = self.cells[list(self.idle), ..., 3].any(axis=(0, 2))
        return float(0.5 - is_painted.argmax() / is_painted.size) * self.height

    def tinted(self, colour: Colour) -> Array:
        """The cells as one team wears them."""
        cells = self.cells.copy()
        cells[..., :3] = cells[..., :3] * (1 + self.dye[..., None] / 255 * (np.divide(colour, 255) - 1)) + 0.5
        return cells

    def cells_of(self, fighters: Fighters, tick: float) -> Array:
        """The place in `cells` that each shows. A death stops on its last, and loops are out of step by id."""
        rate = self.fps / TICKS_PER_SECOND
        looped = int(tick * rate) + fighters.id
        cells: Array = np.take(self.idle, looped % len(self.idle))
        if self.walk:
            cells = np.where(fighters.walking, np.take(self.walk, looped % len(self.walk)), cells)
        if self.attack:
            step = ((tick - fighters.struck_at) * rate).clip(0, len(self.attack)).astype(int)
            cells = np.where(step < len(self.attack), np.take(self.attack, step, mode="clip"), cells)
        dying = self.die or self.idle[:1]
        step = ((tick - fighters.died_at) * rate).clip(0, len(dying) - 1).astype(int)
        return np.where(fighters.health > 0, cells, np.take(dying, step))
