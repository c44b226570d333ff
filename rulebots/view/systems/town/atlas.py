"""All the pictures in one texture, each on whole tiles of it."""

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D
from PIL import Image

from rulebots.engine.columns import Array
from rulebots.view.systems.town.canvas import TILE
from rulebots.view.systems.town.sprites import SPRITES, picture

ACROSS = 36  # tiles
LEVELS = 6  # of detail, each half the last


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


def load_atlas(ctx: ArcadeContext) -> Texture2D:
    """With alpha premultiplied, so that no picture gets a dark fringe as it shrinks."""
    sheet = Image.new("RGBa", (ACROSS * TILE, UP * TILE))
    for number, (left, bottom) in enumerate((PLACES * TILE).tolist()):
        sheet.paste(picture(number).transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGBa"), (left, bottom))
    texture = ctx.texture(sheet.size, data=sheet.tobytes(), wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)
    texture.build_mipmaps(max_level=LEVELS - 1)
    texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR
    return texture
