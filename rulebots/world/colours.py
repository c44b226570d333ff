"""Colours as users write them."""

from collections.abc import Sequence
from contextlib import suppress

from rulebots.core.errors import InputError
from rulebots.frame.palette import Colour

Color = str | Sequence[int]
"""A name from CSS, "#ff8000" or (255, 128, 0)."""


def read_colour(color: object) -> Colour:
    match color:
        case str():
            from PIL import ImageColor  # slow to import, and most battles name no colour

            with suppress(ValueError):
                return read_colour(ImageColor.getrgb(color.strip())[:3])
        case [int(red), int(green), int(blue)] if all(0 <= part < 256 for part in (red, green, blue)):
            return red, green, blue
    raise InputError(f'color must be such as "orange", "#ff8000" or [255, 128, 0], not {color!r:.60}')
