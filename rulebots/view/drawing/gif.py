"""A GIF written as it goes. Pillow's own writer keeps every frame until the end."""

from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from rulebots.frame.palette import Colour
from rulebots.frame.shapes import Array

_CLEAR = 255  # the index that leaves a pixel as it was
# One way favours the floor's many close shades, and the other the small and bright.
_FROM_FIRST_FRAME = {Image.Quantize.MEDIANCUT: 90, Image.Quantize.MAXCOVERAGE: 60}


class GifWriter:
    """All frames share a palette: the first one's colours, and shades of those `expected` later."""

    def __init__(self, file: BinaryIO, first: Image.Image, expected: Iterable[Colour]) -> None:
        self._file = file
        self._palette = Image.new("P", first.size)
        seen = [
            part for way, count in _FROM_FIRST_FRAME.items() for part in first.quantize(count, way).getpalette() or []
        ]
        self._palette.putpalette(seen + _shades(list(expected), _CLEAR - len(seen) // 3))
        self._shown: Array = np.full((first.height, first.width), _CLEAR, np.uint8)
        header, _ = GifImagePlugin.getheader(self._palette.copy(), info={"loop": 0, "optimize": False})
        file.writelines(header)

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        indices = np.asarray(frame.quantize(palette=self._palette, dither=Image.Dither.NONE))
        news = Image.fromarray(np.where(indices == self._shown, np.uint8(_CLEAR), indices))
        self._shown = indices
        chunks = GifImagePlugin.getdata(news, duration=milliseconds, transparency=_CLEAR, disposal=1)
        self._file.writelines(chunks)
        chunks.clear()  # Pillow keeps this list on a class, which only the collector of cycles would free

    def finish(self) -> None:
        self._file.write(b";")


def _shades(colours: list[Colour], count: int) -> list[int]:
    """Each colour as it is, then paler and fading into the floor, then as it flashes red."""
    mixes = [((0, 0, 0), 0.0), ((50, 58, 60), 0.3), ((50, 58, 60), 0.6), ((255, 255, 255), 0.4), ((20, 20, 20), 0.8)]
    mixes += [((255, 20, 15), 0.35), ((255, 20, 15), 0.7)]
    shades = [
        np.add(np.multiply(one, 1 - share), np.multiply(other, share)) for other, share in mixes for one in colours
    ]
    return [int(part) for shade in shades[:count] for part in shade]
