"""Which steps can be taken from each cell of the ground, what they cost, and which cells they join."""

from collections.abc import Iterator

import numpy as np

from rulebots.combat.grid import WALL
from rulebots.engine.columns import Array

STRAIGHT, DIAGONAL = 128, 181
"""The costs of steps on open ground. They are whole numbers, so that equal ways tie exactly."""
CELL_BITS = 20
CELL = (1 << CELL_BITS) - 1
"""A cell's number shares a word with a cost, which takes the bits above these."""
_TURNS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


def steps_on(ground: Array) -> Array:
    """For each cell, half the cost of crossing it, above a bit for each turn that cuts no corner. Walls have 0."""
    side, is_open = len(ground), np.pad(ground != WALL, 1)

    def beside(up: int, across: int) -> Array:
        return is_open[1 + up : side + 1 + up, 1 + across : side + 1 + across]

    exits = np.zeros(ground.shape, np.uint8)
    for turn, (up, across) in enumerate(_TURNS):
        exits |= (beside(0, 0) & beside(up, across) & beside(up, 0) & beside(0, across)) * np.uint8(1 << turn)
    tolls = np.divide(STRAIGHT / 2, ground, out=np.zeros(ground.shape), where=beside(0, 0))
    steps: Array = tolls.astype(np.int64) << 8 | exits
    return steps


def turns_from(steps: int) -> Iterator[tuple[int, int]]:
    """The rows and columns by which one can move from a cell."""
    for turn in range(8):
        if steps >> turn & 1:
            yield _TURNS[turn]


def cost_of_step(here: int, there: int, up: int, across: int) -> int:
    return ((here >> 8) + (there >> 8)) * (DIAGONAL if up and across else STRAIGHT) >> 7


def least_cost(up: int, across: int) -> int:
    """Of going so many rows and columns."""
    return STRAIGHT * max(abs(up), abs(across)) + (DIAGONAL - STRAIGHT) * min(abs(up), abs(across))


def label_regions(ground: Array) -> Array:
    """Number the open cells from 1, so that those which can be walked between share a number. Walls have 0."""
    is_open = ground != WALL
    starts = is_open.copy()
    starts[:, 1:] &= ~is_open[:, :-1]
    runs = starts.cumsum().reshape(ground.shape) * is_open
    touching = is_open[1:] & is_open[:-1] & (starts[1:] | starts[:-1])
    lower, upper, roots = runs[:-1][touching], runs[1:][touching], np.arange(runs.max() + 1)
    while len(lower):  # union and find, for all pairs of runs at once
        np.minimum.at(roots, np.maximum(lower, upper), np.minimum(lower, upper))
        while ((higher := roots[roots]) != roots).any():
            roots = higher
        apart = roots[lower] != roots[upper]
        lower, upper = roots[lower[apart]], roots[upper[apart]]
    labels: Array = ((roots == np.arange(len(roots))).cumsum() - 1)[roots][runs]
    return labels
