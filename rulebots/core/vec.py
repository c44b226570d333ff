"""A point or a direction."""

import math
from typing import NamedTuple


class Vec(NamedTuple):
    x: float
    y: float

    @property
    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)

    def __add__(self, other: tuple[float, float]) -> "Vec":  # type: ignore[override]
        x, y = other
        return Vec(self.x + x, self.y + y)

    def __sub__(self, other: tuple[float, float]) -> "Vec":
        x, y = other
        return Vec(self.x - x, self.y - y)

    def __rsub__(self, other: tuple[float, float]) -> "Vec":
        x, y = other
        return Vec(x - self.x, y - self.y)

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return Vec(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: float) -> "Vec":
        return Vec(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vec":
        return Vec(-self.x, -self.y)

    def __radd__(self, other: tuple[float, float]) -> "Vec":
        x, y = other
        return Vec(x + self.x, y + self.y)

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return Vec(factor * self.x, factor * self.y)
