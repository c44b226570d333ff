"""The cells of several sprite sheets in one image, so that all who wear them take one draw call."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from rulebots.frame.sheet import Sheet

_SIDE = 4096  # which any OpenGL 3.3 card has room for


class Atlas:
    """Its rows run from the bottom up, and its colours are multiplied by alpha, so that they shrink well.

    Each cell has a square of its own, whose side is a power of 2, so none bleeds into another as the image is halved.
    """

    def __init__(self, sheets: Sequence[Sheet | None]) -> None:
        worn = list(dict.fromkeys(filter(None, sheets)))
        counts = [len(sheet.cells) for sheet in worn]
        columns = math.ceil(math.sqrt(sum(counts)))
        largest = max(max(sheet.cells.shape[1:3]) for sheet in worn)
        slot = min(2 ** math.ceil(math.log2(largest * 1.25)), 2 ** math.floor(math.log2(_SIDE / columns)))
        self.paints = np.zeros((math.ceil(sum(counts) / columns) * slot, columns * slot, 4), np.uint8)
        self.dyes = np.zeros(self.paints.shape[:2], np.uint8)
        self.first = dict(zip(worn, np.cumsum([0, *counts]).tolist(), strict=False))
        """The number of each sheet's first cell."""
        self.cells = np.zeros((sum(counts), 8), np.float32)
        """As shaders/costume.vert reads them."""
        for sheet, first in self.first.items():
            for place in range(len(sheet.cells)):
                row, column = divmod(first + place, columns)
                self.cells[first + place] = self._lay(sheet, place, column * slot, row * slot, slot)

    def _lay(self, sheet: Sheet, place: int, left: int, bottom: int, slot: int) -> tuple[float, ...]:
        image = Image.fromarray(sheet.cells[place]).convert("RGBa")
        dye = Image.fromarray(sheet.dye[place])
        shrunk = min(slot / 1.25 / max(image.size), 1)
        width, height = size = max(int(image.width * shrunk), 1), max(int(image.height * shrunk), 1)
        x, y = left + (slot - width) // 2, bottom + (slot - height) // 2
        paints = self.paints[y : y + height, x : x + width]
        paints[:] = np.asarray(image.resize(size, Image.Resampling.BOX))[::-1]
        around = (y - bottom, bottom + slot - y - height), (x - left, left + slot - x - width)
        dyes = np.pad(np.asarray(dye.resize(size, Image.Resampling.BOX))[::-1], around, "edge")
        self.dyes[bottom : bottom + slot, left : left + slot] = dyes
        bounds = np.subtract(Image.fromarray(paints[..., 3]).getbbox() or (0, 0, 0, 0), (width / 2, height / 2) * 2)
        return x + width / 2, y + height / 2, sheet.width / width, sheet.turns, *bounds
