"""Painting the ground with the mouse."""

import math
from dataclasses import dataclass

from rulebots.combat.grid import OPEN, SLOW, WALL
from rulebots.core.limits import MAX_MAP_SIDE
from rulebots.core.vec import Vec
from rulebots.world.world import World

BRUSHES = {"walls": WALL, "slow ground": SLOW}
ERASER = OPEN


@dataclass(frozen=True)
class Paint:
    """A line of ground. It skips what is off the arena, and builds no wall where somebody stands."""

    start: Vec
    end: Vec
    ground: float

    def apply(self, world: World) -> None:
        line, cells = self.end - self.start, world.terrain.ground
        side = min(math.ceil(world.size), MAX_MAP_SIDE) if cells is None else len(cells)
        steps = 1 + int(3 * line.length * side / world.size)  # several to a cell, so that none is jumped
        for step in range(steps + 1):
            x, y = self.start + line * (step / steps)
            world.terrain.paint(x, y, self.ground)
