"""A map's own tiles, as pictures of the parts in view, in no more detail than can be seen."""

import functools
import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rulebots.frame.art import MapArt
from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Array, Sprite

_SIDE = 1024  # of a patch, in pixels
_FINEST = 256  # pixels a cell
_MOST_PATCHES = 24


class View(NamedTuple):
    """Which patches are wanted: their detail, and their first cells."""

    pixels: int
    lefts: range
    tops: range


@dataclass(frozen=True)
class _Painting:
    art: MapArt
    roofs: bool
    cells: tuple[int, int, int, int]  # left, top, columns, rows
    pixels: int
    changed: bytes

    def __call__(self) -> Array:
        """Where the ground has changed there is a hole, through which it is seen as it is."""
        image, (*_, columns, rows) = self.art.paint(self.roofs, *self.cells, self.pixels), self.cells
        down, across = np.frombuffer(self.changed, bool).reshape(rows, columns).nonzero()
        image.reshape(rows, self.pixels, columns, self.pixels, 4)[down, :, across] = 0
        return image


class Patch(Sprite):
    def __init__(self, picture: _Painting, at: tuple[float, float], width: float) -> None:
        name = f"map {id(picture.art):x} {picture.roofs} {picture.cells} {picture.pixels} {zlib.crc32(picture.changed)}"
        super().__init__(name, at, width, crisp=True)
        self.picture = picture


def view_of(art: MapArt, world: Any, camera: Camera) -> View:
    (left, top), (x, y, half_width, half_height) = art.corner_in(world.arena), camera.extent
    longest = max(art.columns, art.rows)
    tile, pixels = world.size / longest, min(max(art.pixels, 1), _FINEST)

    def starts(middle: float, half: float, length: int, step: int) -> range:
        first, last = (math.floor((middle + off) / tile / step) for off in (-half, half))
        return range(max(first, 0) * step, min((last + 1) * step, length), step)

    while True:
        step = _SIDE // pixels
        lefts, tops = starts(x - left, half_width, art.columns, step), starts(top - y, half_height, art.rows, step)
        is_needed = pixels // 2 < tile * camera.scale and len(lefts) * len(tops) <= _MOST_PATCHES
        if is_needed or step >= longest or pixels == 1:
            return View(pixels, lefts, tops)
        pixels //= 2


def patches(art: MapArt, world: Any, view: View, roofs: bool) -> Iterator[Patch]:
    (west, north), tile = art.corner_in(world.arena), world.size / max(art.columns, art.rows)
    changed, step = art.changes_in(world), view.lefts.step
    painting = functools.partial(_Painting, art, roofs)
    for top in view.tops:
        for left in view.lefts:
            rows, columns = (part := changed[top : top + step, left : left + step]).shape
            middle = west + (left + columns / 2) * tile, north - (top + rows / 2) * tile
            yield Patch(painting((left, top, columns, rows), view.pixels, part.tobytes()), middle, columns * tile)
