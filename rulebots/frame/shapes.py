"""The shapes that a frame is made of, in the arena's units. Each copies what it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rulebots.core.errors import InputError
from rulebots.core.vec import Vec
from rulebots.frame.palette import INK, Colour

Array = NDArray[Any]
Picture = Path | Callable[[], ArrayLike]
"""An image file, or what paints one: rows of red, green, blue and alpha bytes, from the top down."""
Style = Literal["flagstones", "grass", "trees", "rocks", "ruins"]


def _points(at: ArrayLike) -> Array:
    points = np.asarray(at, np.float32)
    if points.size and points.shape[-1:] != (2,):
        raise InputError(f"a place is (x, y), or a list of those, and not an array of shape {points.shape}")
    return points.reshape(-1, 2)


def _colours(colour: ArrayLike) -> Array:
    if (colours := np.asarray(colour)).shape[-1:] != (3,) or colours.dtype.kind not in "iuf":
        raise InputError(f"a colour is (red, green, blue), each from 0 to 255, and not {colour!r:.40}")
    return colours


def checked_colour(colour: Colour) -> Colour:
    red, green, blue = (min(max(int(part), 0), 255) for part in _colours(colour).tolist())
    return red, green, blue


class Line:
    """All within `radius` of a line, or with `rim` only that much of its edge.

    Give many ends to draw many at once. Every other value is then one for all, or one for each. `dash` is the length
    of a dash with its gap, `fade` how much fainter the start is, and `blur` the share of the radius that fades out.
    """

    COLUMNS = ("x", "y", "end_x", "end_y", "red", "green", "blue", "opacity", "radius", "rim", "dash", "fade", "blur")
    """Of `rows`, where colours run from 0 to 1."""

    def __init__(
        self,
        start: ArrayLike,
        end: ArrayLike,
        radius: ArrayLike = 0.04,
        colour: ArrayLike = INK,
        opacity: ArrayLike = 1.0,
        *,
        rim: ArrayLike = 0.0,
        dash: float = 0.0,
        fade: float = 0.0,
        blur: float = 0.0,
    ) -> None:
        starts, ends = _points(start), _points(end)
        self.rows = rows = np.empty((len(ends) if len(starts) == 1 else len(starts), len(self.COLUMNS)), np.float32)
        rows[:, 0:2], rows[:, 2:4], rows[:, 4:7] = starts, ends, _colours(colour) / 255
        rows[:, 7], rows[:, 8], rows[:, 9], rows[:, 10:] = opacity, radius, rim, (dash, fade, blur)

    def __len__(self) -> int:
        return len(self.rows)


class Circle(Line):
    """A disc, or with `rim` a ring. It is a line with no length."""

    def __init__(
        self,
        at: ArrayLike,
        radius: ArrayLike = 0.5,
        colour: ArrayLike = INK,
        opacity: ArrayLike = 1.0,
        *,
        rim: ArrayLike = 0.0,
        blur: float = 0.0,
    ) -> None:
        super().__init__(at, at, radius, colour, opacity, rim=rim, blur=blur)


class Polygon:
    """Filled. Its sides must not cross."""

    def __init__(self, corners: ArrayLike, colour: Colour = INK, opacity: float = 1.0) -> None:
        self.corners, self.colour, self.opacity = _points(corners).copy(), checked_colour(colour), float(opacity)


class Text:
    """One line, centred on a place. Its size is in points, whatever the zoom."""

    def __init__(self, words: object, at: tuple[float, float], colour: Colour = INK, size: int = 10) -> None:
        self.words, self.at = str(words), Vec(*map(float, at))
        self.colour, self.size = checked_colour(colour), int(size)


class Sprite:
    """One of the frame's `pictures`, `width` units across, centred on one place or many, and turned anticlockwise.

    A `crisp` one shows its pixels as squares when it is enlarged.
    """

    COLUMNS = ("x", "y", "width", "angle", "opacity")

    def __init__(
        self,
        name: str,
        at: ArrayLike,
        width: ArrayLike = 1.0,
        angle: ArrayLike = 0.0,
        opacity: ArrayLike = 1.0,
        *,
        crisp: bool = False,
    ) -> None:
        self.name, self.crisp, points = name, crisp, _points(at)
        self.rows = rows = np.empty((len(points), len(self.COLUMNS)), np.float32)
        rows[:, :2], rows[:, 2], rows[:, 3], rows[:, 4] = points, width, angle, opacity


class Tiles:
    """A square of tiles, a unit each, centred on the arena. They are cut from a picture, `pixels` a side.

    `cells` has a number for each, from the bottom row up: `column | row << 8` says where in the picture it is, counting
    from the bottom left tile, which must be blank. The constants below may be added.
    """

    EAST, NORTH = 1 << 16, 2 << 16
    """What lies east or north of it in the picture, such as a shadow or a roof, is drawn over its neighbour there."""
    SEAMLESS = 4 << 16
    """It runs on into its neighbours, as a road does."""
    TINT_SHIFT = 24
    """The top byte is a place in `tints`, each of which is a colour and a strength."""

    def __init__(self, picture: str, pixels: int, cells: ArrayLike, tints: ArrayLike = ((0, 0, 0, 0),)) -> None:
        self.picture, self.pixels = picture, pixels
        self.cells, self.tints = np.array(cells, np.uint32), np.array(tints, np.uint8)
        if self.cells.ndim != 2 or len(self.cells) != self.cells.shape[1] or not self.cells.size:
            raise InputError(f"tiles must make a square, and not an array of shape {self.cells.shape}")


class Floor(NamedTuple):
    """What the ground is made of. Flagstones lie inside a wall and grass inside a hedge. The rest are open country."""

    style: Style = "flagstones"
    ruled: bool = False
    """Whether grass shows a line at every unit."""
    colours: tuple[Colour, ...] = ((76, 90, 56),) * 9
    """Of open country, amid those that it fades into at its edges: row by row from the south-west."""
    wall_colour: Colour = (125, 127, 128)
    slow_colour: Colour = (59, 74, 51)
    origin: Vec = Vec(0.0, 0.0)
    """Where open country lies in a wider world, so that its pattern runs on over the edges."""


@dataclass(frozen=True, eq=False)
class Ground:
    """The arena's floor, with its walls and slow ground. `cells` is as `world.terrain.ground`."""

    floor: Floor
    width: float
    height: float
    cells: Array | None
    """A square of side `size`, with wall beyond the arena."""

    @property
    def size(self) -> float:
        return max(self.width, self.height)


Shape = Line | Polygon | Text | Sprite | Tiles | Ground
