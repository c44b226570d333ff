"""The buildings' pictures, small enough for a card."""

import functools

from PIL import Image, ImageDraw

from rulebots.view.palette import ALARM, Colour
from rulebots.view.systems.town.sprites import picture


@functools.cache
def icon(sprite: int | None, side: int, background: Colour) -> bytes:
    """As a `Plot` holds it. Without a sprite, it is a cross."""
    if sprite is None:
        art = Image.new("RGBA", (120, 120))
        for ends in ((25, 25, 95, 95), (25, 95, 95, 25)):
            ImageDraw.Draw(art).line(ends, ALARM, 16)
    else:
        art = picture(sprite)
        art = art.crop(art.getchannel("A").point(lambda alpha: 255 * (alpha > 150)).getbbox())
    span = max(art.size)
    sheet = Image.new("RGB", (span, span), background)
    sheet.paste(art, ((span - art.width) // 2, (span - art.height) // 2), art)
    return sheet.resize((side, side), Image.Resampling.LANCZOS).transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
