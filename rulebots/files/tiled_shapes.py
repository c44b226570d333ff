"""The shapes of Tiled's objects, and the cells that they cover. A point is x + yj, with y running down."""

import math
from dataclasses import dataclass

import numpy as np

from rulebots.core.errors import InputError
from rulebots.engine.columns import Array

MAX_WORK = 2**26
"""Cells looked at, for all of a map's shapes together."""
_A_SHAPE = 512  # what any costs, however small
_CIRCLE = np.exp(2j * np.pi * np.arange(64) / 64)


@dataclass(frozen=True)
class Shape:
    kind: str
    """A box, ellipse, polygon or polyline; or a mark, such as a point or a text, which covers nothing."""
    points: Array
    """For a box, ellipse or mark: the corners, clockwise from the top left."""

    @staticmethod
    def through(kind: str, points: list[complex]) -> "Shape":
        return Shape(kind, np.array(points, complex))

    @staticmethod
    def box(size: complex, kind: str = "box") -> "Shape":
        return Shape.through(kind, [0, size.real, size, 1j * size.imag])

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = self.points.real.tolist(), self.points.imag.tolist()
        return min(xs), min(ys), max(xs), max(ys)

    def moved(self, by: complex) -> "Shape":
        return Shape(self.kind, self.points + by)

    def times(self, size: complex) -> "Shape":
        return Shape(self.kind, self.points.real * size.real + 1j * (self.points.imag * size.imag))

    def per(self, size: complex) -> "Shape":
        return Shape(self.kind, self.points.real / size.real + 1j * (self.points.imag / size.imag))

    def turned(self, degrees: float) -> "Shape":
        angle = math.radians(degrees)
        return Shape(self.kind, self.points * complex(round(math.cos(angle), 12), round(math.sin(angle), 12)))

    def within(self, box: "Shape") -> "Shape":
        """From the square between 0 and 1 + 1j to a box, however that is turned."""
        corner, right, _, below = box.points
        return Shape(self.kind, corner + self.points.real * (right - corner) + self.points.imag * (below - corner))


class Rasteriser:
    """Finds the cells that shapes cover, and refuses a map whose shapes would take too long."""

    def __init__(self) -> None:
        self._work = 0.0

    def spend(self, work: float) -> None:
        self._work += work
        if not self._work <= MAX_WORK:
            raise InputError(f"has too many shapes, or too large: the limit is {MAX_WORK:,} cells' worth in all")

    def cells(self, shape: Shape, width: int, height: int) -> tuple[Array, Array]:
        """The rows and columns whose centres it covers, and where it is thinner than that, those it runs through."""
        self.spend(_A_SHAPE + len(shape.points))
        left, top, right, bottom = map(math.floor, shape.bounds)
        left, top = max(left, 0), max(top, 0)
        width, height = min(right + 1, width) - left, min(bottom + 1, height) - top
        if shape.kind == "mark" or width <= 0 or height <= 0:
            return np.zeros(0, int), np.zeros(0, int)
        points = _outline(shape) - complex(left, top)
        self.spend(width * height + 4 * len(points) * (width + height))
        covered = _scanned(points, width, height) | _scanned(points.imag + 1j * points.real, height, width).T
        if not covered.any() and 0 <= (middle := points.mean()).real < width and 0 <= middle.imag < height:
            covered[int(middle.imag), int(middle.real)] = True
        rows, columns = np.nonzero(covered)
        return rows + top, columns + left


def _outline(shape: Shape) -> Array:
    """A polygon. A line is one that goes there and back."""
    if shape.kind == "ellipse":
        return Shape("polygon", (_CIRCLE + 1 + 1j) / 2).within(shape).points
    return np.append(shape.points, shape.points[::-1]) if shape.kind == "polyline" else shape.points


def _scanned(points: Array, width: int, height: int) -> Array:
    """Along the middle of each row, the edges that cross it pair off into spans. Each span takes at least one cell."""
    ends, middles = np.roll(points, -1), np.arange(height)[:, None] + 0.5
    upper, lower = np.where(points.imag < ends.imag, [points, ends], [ends, points])
    rows, edges = np.nonzero((upper.imag <= middles) & (middles < lower.imag))
    start, step = upper[edges], (lower - upper)[edges]
    xs = start.real + (rows + 0.5 - start.imag) * step.real / step.imag
    spans = xs[np.lexsort((xs, rows))].reshape(-1, 2)
    cells = np.ceil(spans - 0.5)
    thin = cells[:, 0] == cells[:, 1]
    cells[thin] = np.floor(spans[thin].mean(axis=1, keepdims=True)) + np.array([0, 1])
    changes = np.zeros((height, width + 1), int)
    np.add.at(changes, (rows[::2, None], cells.clip(0, width).astype(int)), [1, -1])
    covered: Array = changes.cumsum(axis=1)[:, :-1] > 0
    return covered
