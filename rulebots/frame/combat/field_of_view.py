"""The outline of what a fighter can see."""

import math
from typing import Any

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.vec import Vec
from rulebots.frame.shapes import Array

_RAYS_A_TURN = 360


def field_of_view(world: Any, me: Character, eye: Vec | None = None) -> Array | None:
    """Points in a closed loop, each in a straight line from the fighter. None if it sees everything."""
    sight, angle = me.stats["sight"], math.radians(min(me.stats["view_angle"], 360))
    ground = world.terrain.as_built if me.stats["line_of_sight"] else None
    if sight == math.inf and angle == math.tau and ground is None:
        return None
    here, half = np.array(me.position if eye is None else eye), world.size / 2
    # Never exactly along an axis, so that nothing below divides by 0.
    turns = me.facing + 1e-7 + np.linspace(-angle / 2, angle / 2, 2 + round(_RAYS_A_TURN * angle / math.tau))
    rays = np.column_stack([np.cos(turns), np.sin(turns)])
    lengths = np.minimum(((np.sign(rays) * np.divide(world.arena, 2) - here) / rays).min(axis=1), sight)
    if ground is not None:
        cell = world.size / len(ground)
        lengths = np.minimum(lengths, cell * _to_wall(ground, (here + half) / cell, rays, lengths.max() / cell))
    ends: Array = here + rays * lengths[:, None]
    return ends if angle == math.tau else np.vstack([here, ends, here])


def _to_wall(ground: Array, start: Array, rays: Array, furthest: float) -> Array:
    """In cells. Each ray is tried where it crosses each line of the grid, for the cell that it enters there."""
    nearest = np.full(len(rays), np.inf)
    for axis, grid in enumerate((ground.T, ground)):
        along, across = rays[:, [axis]], rays[:, [1 - axis]]
        entered = math.floor(start[axis]) + np.sign(along).astype(int) * np.arange(1, math.ceil(furthest) + 2)
        distance = (entered + (along < 0) - start[axis]) / along
        beside = np.clip(start[1 - axis] + across * distance, 0, len(grid) - 1).astype(int)
        walls = grid[np.clip(entered, 0, len(grid) - 1), beside] == 0
        nearest = np.minimum(nearest, np.where(walls, distance, np.inf).min(axis=1))
    return nearest
