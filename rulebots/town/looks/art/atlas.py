"""All the pictures in one, each on whole tiles of it."""

from typing import Any

import numpy as np
from PIL import Image

from rulebots.engine.columns import Array
from rulebots.town.looks.art.canvas import TILE
from rulebots.town.looks.art.sprites import SPRITES, picture

ACROSS = 36  # tiles


def _pack() -> tuple[Array, int]:
    """The column and row of each picture's plot, and how many rows there are. The first tile is empty."""
    places = np.zeros((len(SPRITES), 2), np.uint32)
    left, bottom, top = 2, 0, 0
    for number in sorted(range(len(SPRITES)), key=lambda number: -SPRITES[number].size):
        span = SPRITES[number].size + 1
        if left + span > ACROSS:
            left, bottom = 0, top
        places[number] = left, bottom
        left, top = left + span, max(top, bottom + span)
    return places, top


PLACES, UP = _pack()


def paint_atlas() -> Any:
    sheet = Image.new("RGBA", (ACROSS * TILE, UP * TILE))
    for number, (left, bottom) in enumerate((PLACES * TILE).tolist()):
        sheet.paste(picture(number), (left, sheet.height - bottom - picture(number).height))
    return sheet
