"""What a Tiled map means: ground from its tiles and shapes, and boxes from its named objects."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rulebots.combat.grid import OPEN, SLOW, SLOWEST, WALL
from rulebots.core.errors import InputError, closest
from rulebots.engine.columns import Array
from rulebots.files.problems import in_file, shown
from rulebots.files.tiled_data import joined, places_of
from rulebots.files.tiled_file import Labels, Layer, Object, Tile, TiledFile, check_size, check_tiles
from rulebots.files.tiled_shapes import Rasteriser, Shape

_OUR_WORDS = {"wall": WALL, "walls": WALL, "slow": SLOW, "open": OPEN}
_WORDS = _OUR_WORDS | dict.fromkeys(("collision", "collisions", "collides", "solid"), WALL)


@dataclass(frozen=True)
class Map:
    ground: Array
    """Speed factors, bottom row first."""
    boxes: dict[str, list[list[float]]]
    """For each name, the [left, bottom, right, top] of every object that has it, in tiles from the bottom left."""
    files: tuple[Path, ...] = ()


def read_tiled(path: Path) -> Map:
    file = TiledFile(path)
    boxes: dict[str, list[list[float]]] = {}
    with in_file(path):
        canvas = _Canvas(file)
        for layer in file.layers:
            with in_file(f"layer {shown(layer.labels[0].name)}"):
                canvas.paint(layer)
            for thing in layer.objects:
                if thing.labels.name:
                    left, top, right, bottom = canvas.in_cells(thing.shape).bounds
                    box = [left, canvas.height - bottom, right, canvas.height - top]
                    boxes.setdefault(thing.labels.name, []).append(box)
        if np.isnan(canvas.ground).all() and any(c.numbers.any() for layer in file.layers for c in layer.chunks):
            raise InputError(
                'marks nothing as ground. Give a tile the class "wall", "slow" or "open", or a layer that name'
            )
    return Map(np.nan_to_num(canvas.ground[::-1], nan=OPEN), boxes, file.files)


class _Canvas:
    """The ground, top row first, as layer after layer is painted on it. What nothing has marked is NaN."""

    def __init__(self, file: TiledFile) -> None:
        self._file, self._rasteriser = file, Rasteriser()
        self._left, self._top, self.width, self.height = extent_of(file)
        check_tiles(self.width * self.height * sum(bool(layer.chunks) for layer in file.layers))
        self.ground = np.full((self.height, self.width), math.nan)

    def in_cells(self, shape: Shape) -> Shape:
        return shape.per(self._file.cell).moved(-complex(self._left, self._top))

    def paint(self, layer: Layer) -> None:
        meaning = _first(*(_meaning(labels, is_layer=True) for labels in layer.labels))
        if layer.chunks:
            self._paint_tiles(joined(layer.chunks, self._left, self._top, self.width, self.height), meaning)
        for thing in layer.objects:
            with in_file(f"the object {shown(thing.labels.name)}" if thing.labels.name else "an object"):
                marked = list(_ground_of(thing, meaning))
            for shape, speed in marked:
                self.ground[self._rasteriser.cells(self.in_cells(shape), self.width, self.height)] = speed

    def _paint_tiles(self, numbers: Array, of_layer: float | None) -> None:
        for number, rows, columns in places_of(numbers):
            try:
                tile = self._file.tile(number)
                speed = _first(_meaning(tile.labels, is_tile=True), of_layer, _meaning(tile.tileset))
                parts = list(_collisions(tile, number)) if speed is None else []
            except InputError as error:
                raise InputError(f"the tile at {columns[0] + self._left}, {rows[0] + self._top} {error}") from None
            if speed is not None:
                self.ground[rows, columns] = speed
            for shape, speed in parts:
                self._stamp(shape, tile.size, number, rows, columns, speed)

    def _stamp(self, shape: Shape, size: complex, flips: int, rows: Array, columns: Array, speed: float) -> None:
        """A tile that is larger than the grid's reaches up and to the right, and its shape says where it blocks."""
        x, y = (size.imag, size.real) if flips >> 29 & 1 else (size.real, size.imag)
        x, y = x / self._file.cell.real, y / self._file.cell.imag
        width, height = math.ceil(x), math.ceil(y)
        if width <= 1 and height <= 1:
            self.ground[rows, columns] = speed
            return
        down, across = self._rasteriser.cells(shape.times(complex(x, y)).moved(1j * (height - y)), width, height)
        self._rasteriser.spend(4 * len(rows) * len(down))
        rows, columns = np.add.outer(rows, down + 1 - height), np.add.outer(columns, across)
        on_map = (rows >= 0) & (columns < self.width)
        self.ground[rows[on_map], columns[on_map]] = speed


def extent_of(file: TiledFile) -> tuple[int, int, int, int]:
    """Left, top, width and height. An infinite map that has outgrown its stated size is cut to what is drawn."""
    stated = 0, 0, max(file.width, 1), max(file.height, 1)
    if not file.is_infinite:
        return stated
    drawn = [thing.shape.per(file.cell).bounds for layer in file.layers for thing in layer.objects]
    for x, y, numbers in (chunk for layer in file.layers for chunk in layer.chunks):
        rows, columns = np.flatnonzero(numbers.any(axis=1)), np.flatnonzero(numbers.any(axis=0))
        if len(rows):
            drawn.append((x + columns[0], y + rows[0], x + columns[-1] + 1, y + rows[-1] + 1))
    lefts, tops, rights, bottoms = zip(*drawn or [stated], strict=True)
    left, top = math.floor(min(lefts)), math.floor(min(tops))
    right, bottom = math.ceil(max(rights)), math.ceil(max(bottoms))
    fits = left >= 0 and top >= 0 and right <= file.width and bottom <= file.height
    extent = stated if fits else (left, top, max(right - left, 1), max(bottom - top, 1))
    with in_file(f"from tile {extent[0]}, {extent[1]}"):
        check_size(*extent[2:])
    return extent


def _ground_of(thing: Object, of_layer: float | None) -> Iterator[tuple[Shape, float]]:
    tile = thing.tile
    inherited = (_meaning(tile.labels), of_layer, _meaning(tile.tileset)) if tile else (of_layer,)
    if (speed := _first(_meaning(thing.labels), *inherited)) is not None:
        yield thing.shape, speed
    elif tile and not thing.labels.name:  # a named one is a place, such as a sprite that shows where a hero starts
        for shape, speed in _collisions(tile, thing.flips):
            yield shape.within(thing.shape), speed


def _collisions(tile: Tile, flips: int) -> Iterator[tuple[Shape, float]]:
    for labels, shape in tile.collisions_as(flips):
        yield shape, WALL if (speed := _meaning(labels)) is None else speed


def _meaning(labels: Labels, *, is_tile: bool = False, is_layer: bool = False) -> float | None:
    """The speed that these give to the ground, or None for scenery."""
    if (given := labels.properties.get("speed")) is not None:
        text = str(given).strip().replace(",", ".")  # before Tiled 0.16, and by default, a property is text
        speed = float(text) if re.fullmatch(r"\d+\.?\d*|\.\d+", text) else math.nan
        if speed == 0 or SLOWEST <= speed <= 1:
            return speed
        if is_tile:  # on anything else it may be the speed of a monster or a cloud
            shown_speed = shown(given) if math.isnan(speed) else f"{speed:g}"
            raise InputError(f"has the speed {shown_speed}. Make it a float: 0 for a wall, or from {SLOWEST} to 1")
    class_ = labels.class_.strip().casefold()
    name = re.sub(r"^copy of |[ _-]?(layer)?[ _-]?\d{0,9}$", "", labels.name.strip().casefold()) if is_layer else ""
    ticked = [word for word, value in labels.properties.items() if str(value).casefold() == "true"]
    if word := next((word for word in (class_, name, *ticked) if word in _WORDS), None):
        return _WORDS[word]
    if class_ and not is_layer and (meant := closest(class_, _OUR_WORDS, cutoff=0.85)):
        raise InputError(f'has the class {shown(labels.class_)}. Did you mean "{meant}"?')
    return None


def _first(*meanings: float | None) -> float | None:
    return next((meaning for meaning in meanings if meaning is not None), None)
