"""What a Tiled map means: ground from its tile layers, and named boxes from its object layers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pytiled_parser import Layer, LayerGroup, ObjectLayer, TileLayer, Tileset
from pytiled_parser.tiled_object import Tile, TiledObject

from rulebots.combat.grid import OPEN, SLOW, SLOWEST, WALL
from rulebots.core.errors import InputError, closest
from rulebots.engine.columns import Array
from rulebots.files.problems import in_file, shown
from rulebots.files.tiled_file import TiledFile

_WORDS = {"wall": WALL, "walls": WALL, "slow": SLOW, "open": OPEN}
_UNFLIPPED = 0x0FFFFFFF  # the top four bits of a tile's number say how it is turned
_SCENERY = math.nan


@dataclass(frozen=True)
class Map:
    ground: Array
    """Speed factors, bottom row first."""
    boxes: dict[str, list[list[float]]]
    """For each name, the [left, bottom, right, top] of every object that has it, in tiles from the bottom left."""
    files: tuple[Path, ...] = ()


def read_tiled(path: Path) -> Map:
    file = TiledFile(path)
    ground = np.full((file.height, file.width), _SCENERY)
    boxes: dict[str, list[list[float]]] = {}
    has_tiles = False
    with in_file(path):
        for layer, left, top, meaning in _flattened(file.layers, 0, 0, _SCENERY):
            with in_file(f"layer {shown(layer.name)}"):
                if isinstance(layer, TileLayer):
                    numbers = _numbers(layer, file)
                    has_tiles |= bool(numbers.any())
                    cells = _ground(numbers, file.tilesets, meaning)
                    ground = np.where(np.isnan(cells), ground, cells)
                for thing in layer.tiled_objects if isinstance(layer, ObjectLayer) else ():
                    if thing.name:
                        boxes.setdefault(str(thing.name), []).append(_box(thing, left, top, file))
        if has_tiles and np.isnan(ground).all():
            raise InputError(
                'marks nothing as ground. Give a tile the class "wall", "slow" or "open", or a layer that name'
            )
    return Map(np.nan_to_num(ground[::-1], nan=OPEN), boxes, file.files)


def _flattened(layers: list[Layer], x: float, y: float, outer: float) -> Iterator[tuple[Layer, float, float, float]]:
    """Each layer from the lowest up, with its offset and what its name, or its group's, makes of its tiles."""
    for layer in layers:
        words = [str(word).strip().casefold() for word in (layer.class_, layer.name)]
        meaning = next((_WORDS[word] for word in words if word in _WORDS), outer)
        left, top = x + _number(layer.offset.x), y + _number(layer.offset.y)
        if isinstance(layer, LayerGroup):
            yield from _flattened(layer.layers or [], left, top, meaning)
        else:
            yield layer, left, top, meaning


def _numbers(layer: TileLayer, file: TiledFile) -> Array:
    numbers = [number for row in layer.data or [] for number in row]
    if len(numbers) != file.width * file.height:
        raise InputError(f"has {len(numbers):,} tiles, but the map is {file.width} by {file.height}")
    cells = np.array(numbers if all(type(number) is int for number in numbers) else [-1])
    if cells.min() < 0 or cells.max() >= 2**32:
        raise InputError("holds something that is not a tile's number")
    return np.reshape(cells & _UNFLIPPED, (file.height, file.width))


def _ground(numbers: Array, tilesets: list[Tileset], otherwise: float) -> Array:
    used, places = np.unique(numbers, return_inverse=True)
    meanings = []
    for number in used.tolist():
        try:
            meanings.append(_meaning(number, tilesets, otherwise) if number else _SCENERY)
        except InputError as error:
            y, x = np.argwhere(numbers == number)[0]
            raise InputError(f"the tile at {x}, {y} {error}") from None
    return np.array(meanings)[places].reshape(numbers.shape)


def _meaning(number: int, tilesets: list[Tileset], otherwise: float) -> float:
    tileset = max((t for t in tilesets if t.firstgid <= number), key=lambda t: t.firstgid, default=None)
    tile = (tileset.tiles or {}).get(number - tileset.firstgid) if tileset else None
    if tile is None:
        if tileset is None or number - tileset.firstgid >= _number(tileset.tile_count):
            raise InputError(f"is number {number}, which is in none of the map's tilesets")
        return otherwise
    if (speed := (tile.properties or {}).get("speed")) is not None:
        if isinstance(speed, bool) or not isinstance(speed, int | float) or not (speed == 0 or SLOWEST <= speed <= 1):
            raise InputError(f"has the speed {shown(speed)}. Make it a float: 0 for a wall, or from {SLOWEST} to 1")
        return float(speed)
    word = str(tile.class_ or "").strip().casefold()
    if word not in _WORDS and (meant := closest(word, _WORDS, cutoff=0.85)):
        raise InputError(f'has the class {shown(tile.class_)}. Did you mean "{meant}"?')
    return _WORDS.get(word, otherwise)


def _box(thing: TiledObject, left: float, top: float, file: TiledFile) -> list[float]:
    """Tiled measures in pixels down from the top, and turns an object clockwise about its own origin."""
    width, height = map(_number, thing.size)
    height = -height if isinstance(thing, Tile) else height  # a tile stands on its origin, and the rest hang from it
    corners = getattr(thing, "points", None) or [(0, 0), (width, 0), (0, height), (width, height)]
    angle = math.radians(_number(thing.rotation))
    turn = complex(round(math.cos(angle), 12), round(math.sin(angle), 12))
    origin = complex(left + _number(thing.coordinates.x), top + _number(thing.coordinates.y))
    points = [origin + complex(_number(x), _number(y)) * turn for x, y in corners]
    xs, ys = [p.real / file.tile_width for p in points], [file.height - p.imag / file.tile_height for p in points]
    return [min(xs), min(ys), max(xs), max(ys)]


def _number(value: object) -> float:
    if not isinstance(value, int | float) or not abs(value) < 1e15:
        raise InputError(f"has {shown(value)} where a number should be")
    return value
