"""Cutting a kind's sprite out of its image."""

from pathlib import Path

import numpy as np
from PIL import Image

from rulebots.core.errors import InputError
from rulebots.files.art_schema import Sprite
from rulebots.files.derived import Note
from rulebots.files.images import read_image
from rulebots.frame.sheet import ANIMATIONS, Sheet

LARGEST_CELL = 256
"""Pixels a side. A larger one is shrunk."""
_QUARTER_TURNS = {"right": 0, "down": 1, "left": 2, "up": 3}  # anticlockwise, to face right


def read_sheet(sprite: Sprite, folder: Path, note: Note) -> Sheet:
    """It holds only the cells that its animations name."""
    image = read_image(path := note(folder / sprite.image))
    width, height = sprite.cell or image.size
    columns, rows = image.width // width, image.height // height
    steps = {name: getattr(sprite, name) for name in ANIMATIONS} | {"idle": sprite.idle or sprite.walk[:1] or [0]}
    used = sorted({number for numbers in steps.values() for number in numbers})
    if used[-1] >= columns * rows:
        size = f"is {image.width} by {image.height} pixels, which is {columns * rows} cells of {width} by {height}"
        raise InputError(f"{path}: {size}. They count from 0, so there is no cell {used[-1]}")
    shrunk = min(LARGEST_CELL / max(width, height), 1)
    size_kept = max(round(width * shrunk), 1), max(round(height * shrunk), 1)

    def cut(source: Image.Image) -> np.typing.NDArray[np.uint8]:
        corners = [(number % columns * width, number // columns * height) for number in used]
        cells = np.array([source.crop((x, y, x + width, y + height)).resize(size_kept) for x, y in corners], np.uint8)
        if sprite.upright:
            return cells[:, :, ::-1] if sprite.faces == "left" else cells
        return np.rot90(cells, _QUARTER_TURNS[sprite.faces], (1, 2))

    cells = cut(image)
    if isinstance(sprite.tint, str):
        mask = read_image(mask_path := note(folder / sprite.tint))
        if mask.size != image.size:
            sizes = f"is {mask.width} by {mask.height} pixels, and its image is {image.width} by {image.height}"
            raise InputError(f"{mask_path}: {sizes}. A mask must be the same size")
        dye = cut(Image.alpha_composite(Image.new("RGBA", mask.size, "black"), mask).convert("L"))
    else:
        dye = np.full(cells.shape[:3], round(255 * sprite.tint), np.uint8)
    idle, walk, attack, die = (tuple(map(used.index, steps[name])) for name in ANIMATIONS)
    across = sprite.width * cells.shape[2] / size_kept[0]  # `width` is of the cell as it lies in the image
    return Sheet(np.ascontiguousarray(cells), dye, idle, walk, attack, die, sprite.fps, across, not sprite.upright)
