"""The arena's extent: a rectangle, centred on the origin."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from rulebots.combat.movement import MovementColumns
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_SIZE
from rulebots.world.kinds import finite

Size = float | Sequence[float]
"""A square's side, or a width and a height."""


class Arena(NamedTuple):
    width: float
    height: float

    @classmethod
    def sized(cls, size: Size) -> Self:
        sides: list[Any] = list(size) if isinstance(size, list | tuple) else [size, size]
        if len(sides) != 2:
            raise InputError(f"size must be one number, or a width and a height, not {size!r}")
        if not all(0 < finite("size", side) <= MAX_SIZE for side in sides):
            raise InputError(f"size must be more than 0 and at most {MAX_SIZE:,}, not {size}")
        return cls(*map(float, sides))

    @classmethod
    def of(cls, table: MovementColumns) -> Self:
        return cls(2 * table.half_width, 2 * table.half_height)

    @property
    def is_square(self) -> bool:
        return self.width == self.height

    @property
    def written(self) -> float | list[float]:
        """As a scene or a save gives it."""
        return self.width if self.is_square else [self.width, self.height]

    @property
    def corners(self) -> list[float]:
        return [-self.width / 2, -self.height / 2, self.width / 2, self.height / 2]

    @property
    def span(self) -> str:
        left, bottom, right, top = self.corners
        across = f"from {left:g} to {right:g}"
        return across if self.is_square else f"{across} across, and from {bottom:g} to {top:g} up"

    def holds(self, numbers: Sequence[float]) -> bool:
        """Whether a point, or each corner of an area, lies on it."""
        return all(abs(number) <= self[axis % 2] / 2 for axis, number in enumerate(numbers))

    def inside(self, name: str, given: Any, length: int) -> list[float]:
        """Coordinates that must lie on it."""
        if not hasattr(given, "__len__") or len(given) != length:
            raise InputError(f"{name} must be {length} numbers, not {given!r}")
        coordinates = [finite(name, number) for number in given]
        if not self.holds(coordinates):
            raise InputError(f"{name} {tuple(coordinates)} is off the arena, which runs {self.span}")
        return coordinates

    def side(self, who: str) -> float:
        """For a system that cannot work on a rectangle."""
        if not self.is_square:
            raise InputError(f"{who} needs a square arena, so size must be one number, not {self.written}")
        return self.width
