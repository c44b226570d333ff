"""Which part of the arena a viewer sees."""

import math
from typing import Self

WITH_WALL = 1.13  # a square arena with its wall and towers, against the floor alone
_CLOSEST, _DETAILED = 240.0, 40.0  # pixels per unit

Size = float | tuple[float, float]


def wall_of(width: float, height: float) -> float:
    """How far the wall and its towers reach beyond the floor."""
    return (WITH_WALL - 1) * math.sqrt(width * height) / 2


class Camera:
    """Pixels count from the bottom left of the window. Zoom 1 fits the whole arena, at any window size.

    `arena` is its side, or its width and height. Fitted, it and its wall keep clear of the `margins`: so many pixels on
    either side, and so many above and below.
    """

    def __init__(self, arena: Size, width: int, height: int, margins: tuple[int, int] = (0, 0)) -> None:
        self.sides, self._margins = arena if isinstance(arena, tuple) else (arena, arena), margins
        self.leash = self.sides[0] / 2, self.sides[1] / 2  # how far from the arena's centre it may be panned
        self.resize(width, height)
        self.fit()

    @classmethod
    def close_on(cls, arena: tuple[float, float]) -> Self:
        """One that sees just the floor, however many pixels it takes to show every detail."""
        camera = cls(arena, math.ceil(arena[0] * _DETAILED), math.ceil(arena[1] * _DETAILED))
        camera.zoom = max(camera.width / arena[0], camera.height / arena[1]) / camera.scale * (1 + 1e-9)
        return camera

    @property
    def scale(self) -> float:
        """Pixels per unit."""
        return self.zoom * self._fitted

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The centre of the view, and half its width and height, in units."""
        return self.x, self.y, self.width / 2 / self.scale, self.height / 2 / self.scale

    def resize(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 1), max(height, 1)
        across, up = (side + 2 * wall_of(*self.sides) for side in self.sides)
        whole = min(self.width / across, self.height / up)
        clear = min((self.width - 2 * self._margins[0]) / across, (self.height - 2 * self._margins[1]) / up)
        self._fitted = min(max(clear, whole / 3), whole)  # a window manager may ignore the smallest size

    def take_arena(self, sides: tuple[float, float]) -> None:
        """Go on with another world, from the same point of view if it is as large."""
        self.leash = sides[0] / 2, sides[1] / 2
        if sides != self.sides:
            self.sides = sides
            self.resize(self.width, self.height)
            self.fit()

    def fit(self) -> None:
        self.x, self.y, self.zoom = 0.0, 0.0, 1.0

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        return self.x + (x - self.width / 2) / self.scale, self.y + (y - self.height / 2) / self.scale

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        return self.width / 2 + (x - self.x) * self.scale, self.height / 2 + (y - self.y) * self.scale

    def pan(self, right: float, up: float) -> None:
        """Move by pixels, but never so far that the arena is lost."""
        edge_x, edge_y = self.leash
        self.x = min(max(self.x + right / self.scale, -edge_x), edge_x)
        self.y = min(max(self.y + up / self.scale, -edge_y), edge_y)

    def zoom_by(self, factor: float, around: tuple[float, float] | None = None) -> None:
        """Zoom, keeping what is under the pixel `around` where it is."""
        pixel = around or (self.width / 2, self.height / 2)
        x, y = self.to_world(*pixel)
        closest = max(1.0, _CLOSEST * self.zoom / self.scale)
        self.zoom = min(max(self.zoom * factor, 0.5), closest)
        moved_x, moved_y = self.to_world(*pixel)
        self.pan((x - moved_x) * self.scale, (y - moved_y) * self.scale)
