"""The geometry of cells one unit wide."""

import math
from collections.abc import Iterator

Cell = tuple[float, float]
"""A cell is known by the point at its centre."""
AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
NEXT_DOOR = 1.5
"""A radius that takes in the eight cells around."""


def steps_between(one: Cell, other: Cell) -> int:
    return int(max(abs(one[0] - other[0]), abs(one[1] - other[1])))


def distance(one: Cell, other: Cell) -> float:
    dx, dy = other[0] - one[0], other[1] - one[1]
    return math.sqrt(dx * dx + dy * dy)


def shifted(cell: Cell, way: tuple[float, float]) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]


def heading(start: Cell, end: Cell) -> tuple[float, float]:
    """The nearest of the eight ways."""
    steps = max(steps_between(start, end), 1)
    return float(round((end[0] - start[0]) / steps)), float(round((end[1] - start[1]) / steps))


def along(start: Cell, end: Cell, step: int) -> Cell:
    """The cell that a straight line has come to after so many steps."""
    steps = max(steps_between(start, end), 1)
    return start[0] + round((end[0] - start[0]) * step / steps), start[1] + round((end[1] - start[1]) * step / steps)


def between(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells that a straight line crosses, without its ends."""
    for step in range(1, steps_between(start, end)):
        yield along(start, end, step)


def rings(count: int) -> int:
    """How many cells of a `spiral` make up its centre and so many rings."""
    return (2 * count + 1) * (2 * count + 1)


def spiral(centre: Cell, number: int) -> Cell:
    """Cells in the order of their steps from the centre, which is number 0. Each ring ends with its corners."""
    if number == 0:
        return centre
    ring = (int(math.sqrt(number)) + 1) // 2
    place, quarter = divmod(number - rings(ring - 1), 4)
    across, up = ring, (place + 1) // 2 if place % 2 else -place // 2
    for _ in range(quarter):
        across, up = -up, across
    return centre[0] + across, centre[1] + up
