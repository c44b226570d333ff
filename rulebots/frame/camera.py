"""Which part of the arena a viewer sees."""

import math
from typing import Self

WITH_WALL = 1.13  # the arena with its wall and towers, against the floor alone
_CLOSEST, _DETAILED = 240.0, 40.0  # pixels per unit


class Camera:
    """Pixels count from the bottom left of the window. Zoom 1 fits the whole arena, at any window size.

    Its floor then keeps clear of the `margins`: so many pixels on either side, and so many above and below.
    """

    def __init__(self, arena: float, width: int, height: int, margins: tuple[int, int] = (0, 0)) -> None:
        self.arena, self._margins = arena, margins
        self.leash = arena / 2  # how far from the arena's centre it may be panned
        self.resize(width, height)
        self.fit()

    @classmethod
    def close_on(cls, arena: float) -> Self:
        """One that sees just the floor, however many pixels it takes to show every detail."""
        camera = cls(arena, side := math.ceil(arena * _DETAILED), side)
        camera.zoom = WITH_WALL * (1 + 1e-9)
        return camera

    @property
    def scale(self) -> float:
        """Pixels per unit."""
        return self.zoom * self._floor / self.arena

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The centre of the view, and half its width and height, in units."""
        return self.x, self.y, self.width / 2 / self.scale, self.height / 2 / self.scale

    def resize(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 1), max(height, 1)
        whole = min(self.width, self.height) / WITH_WALL
        clear = min(self.width - 2 * self._margins[0], self.height - 2 * self._margins[1])
        self._floor = min(max(clear, whole / 3), whole)  # a window manager may ignore the smallest size

    def fit(self) -> None:
        self.x, self.y, self.zoom = 0.0, 0.0, 1.0

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        return self.x + (x - self.width / 2) / self.scale, self.y + (y - self.height / 2) / self.scale

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        return self.width / 2 + (x - self.x) * self.scale, self.height / 2 + (y - self.y) * self.scale

    def pan(self, right: float, up: float) -> None:
        """Move by pixels, but never so far that the arena is lost."""
        edge = self.leash
        self.x = min(max(self.x + right / self.scale, -edge), edge)
        self.y = min(max(self.y + up / self.scale, -edge), edge)

    def zoom_by(self, factor: float, around: tuple[float, float] | None = None) -> None:
        """Zoom, keeping what is under the pixel `around` where it is."""
        pixel = around or (self.width / 2, self.height / 2)
        x, y = self.to_world(*pixel)
        closest = max(1.0, _CLOSEST * self.zoom / self.scale)
        self.zoom = min(max(self.zoom * factor, 0.5), closest)
        moved_x, moved_y = self.to_world(*pixel)
        self.pan((x - moved_x) * self.scale, (y - moved_y) * self.scale)
