"""Every picture of a building by number, and which one each building has."""

import functools
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from rulebots.engine.columns import Array
from rulebots.town.catalogue import DESIGNS, KINDS, ROAD
from rulebots.town.columns import HOUSE, LARGEST, RUINED, Buildings
from rulebots.town.looks.art.canvas import Canvas
from rulebots.town.looks.art.houses import STYLES, paint_house, paint_plot, paint_ruin
from rulebots.town.looks.art.services import PAINTERS, paint_road


class Sprite(NamedTuple):
    size: int
    paint: Callable[[Canvas], None]
    variant: int


SPRITES: list[Sprite] = []


def _add(size: int, paint: Callable[[Canvas], None], variants: int = 1) -> tuple[int, int]:
    """Returns the number of the first, and how many there are."""
    SPRITES.extend(Sprite(size, paint, variant) for variant in range(variants))
    return len(SPRITES) - variants, variants


_VARIANTS = {"garden": 4, "statue": 3, "farm": 2, "vineyard": 2}
_PLOT = _add(1, paint_plot)
_BY_KIND = np.array(
    [_PLOT if kind == "house" else _add(DESIGNS[kind].size, PAINTERS[kind], _VARIANTS.get(kind, 1)) for kind in KINDS]
)
_BY_STYLE = np.array([_add(style.size, partial(paint_house, style), max(5 - style.size, 2)) for style in STYLES])
_MERGED = np.array([_add(2, partial(paint_house, style), 2) for style in STYLES if style.size == 1])
_RUINS = np.array([_add(size, paint_ruin, 2 if size == 1 else 1) for size in range(1, LARGEST + 1)])
ROADS, _ = _add(1, paint_road, 16)
"""Add to it a bit for each side on which the road goes on."""


@functools.cache
def picture(number: int) -> Image.Image:
    size, paint, variant = SPRITES[number]
    paint(canvas := Canvas(size, variant))
    return canvas.picture()


def sprite_of(kind: str) -> int:
    if kind == ROAD:
        return ROADS + 15
    return int(_BY_STYLE[4, 0] if kind == "house" else _BY_KIND[KINDS.index(kind), 0])


def style_of(level: Array, top: int) -> Array:
    """A table with other than twenty levels is spread over the styles."""
    return np.asarray(level * (len(STYLES) - 1) // max(top, 1))


def luck_of(table: Buildings, slots: Array) -> Array:
    """A number up to 65,535 for each that looks random, and stays with its place."""
    mixed = (table.array("tile")[slots] + 1) * 0x9E3779B1 & 0x7FFFFFFF
    return np.asarray((mixed ^ mixed >> 15) * 0x2C1B3C6D >> 20 & 0xFFFF)


def sprites_of(table: Buildings, slots: Array) -> Array:
    kind, level, size, people, state = (table.array(name)[slots] for name in _LOOKS)
    style, is_house = style_of(level, table.top), kind == HOUSE
    choice = _BY_KIND[kind]
    built = is_house & ((people > 0) | (level > 0) | (size > 1) | (state != 0))
    choice[built] = _BY_STYLE[style[built]]
    merged = built & (size > 1) & (style < len(_MERGED))
    choice[merged] = _MERGED[style[merged]]
    choice[state == RUINED] = _RUINS[size[state == RUINED] - 1]
    return np.asarray(choice[:, 0] + luck_of(table, slots) % choice[:, 1])


_LOOKS = ("kind", "level", "size", "people", "state")
