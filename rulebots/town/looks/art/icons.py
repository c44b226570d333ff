"""The buildings' pictures, small enough for a card."""

import functools

import numpy as np
from PIL import Image, ImageDraw

from rulebots.engine.columns import Array
from rulebots.frame.palette import ALARM
from rulebots.town.catalogue import ROAD
from rulebots.town.looks.art.canvas import LAWN, TILE
from rulebots.town.looks.art.sprites import ROADS, picture, sprite_of


@functools.cache
def icon(sprite: int | None, side: int) -> Array:
    """Without a sprite, it is a cross."""
    if sprite is None:
        art = Image.new("RGBA", (120, 120))
        for ends in ((25, 25, 95, 95), (25, 95, 95, 25)):
            ImageDraw.Draw(art).line(ends, ALARM, 16)
    elif sprite == sprite_of(ROAD):  # one tile alone is only a brown square
        art = Image.new("RGBA", (3 * TILE, 3 * TILE), LAWN)
        for across, down, joins in ((0, 1, 5), (1, 1, 15), (2, 1, 5), (1, 0, 10), (1, 2, 10)):
            tile = picture(ROADS + joins)
            art.alpha_composite(tile, (across * TILE, down * TILE), (0, tile.height - TILE))
    else:
        art = picture(sprite)
        art = art.crop(art.getchannel("A").point(lambda alpha: 255 * (alpha > 150)).getbbox())
    span = max(art.size)
    sheet = Image.new("RGBA", (span, span))
    sheet.paste(art, ((span - art.width) // 2, (span - art.height) // 2))
    return np.asarray(sheet.resize((side, side), Image.Resampling.LANCZOS))
