"""Opening the images that users bring."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, UnidentifiedImageError

from rulebots.core.errors import InputError, closest
from rulebots.files.problems import in_file
from rulebots.frame.shapes import Picture

MAX_SIDE = 8192
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_TOO_LARGE = f"is too large: an image may have {MAX_SIDE:,} pixels a side"


def read_image(path: Path) -> Image.Image:
    """As RGBA. Its size is checked before any pixel is unpacked."""
    with in_file(path):
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for some names
            nearby = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
            meant = closest(path.name, [name for name in nearby if name != path.name], cutoff=0.85)
            raise InputError("no such image" + (f'. Did you mean "{meant}"?' if meant else ""))
        try:
            with Image.open(path, formats=FORMATS) as image:
                if max(image.size) <= MAX_SIDE:
                    is_deep = image.mode == "I;16"  # which Pillow would clip to white
                    shallow: Image.Image = image.point(lambda level: level / 256) if is_deep else image
                    return shallow.convert("RGBA")
        except UnidentifiedImageError:
            raise InputError(f"is damaged, or is not {', '.join(FORMATS[:-1])} or {FORMATS[-1]}") from None
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            pass
        except Exception as error:  # each decoder has its own
            raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
        raise InputError(_TOO_LARGE)


def image_of(picture: Picture) -> Image.Image:
    """One of a frame's `pictures`, as RGBA."""
    if isinstance(picture, Path):
        return read_image(picture)
    try:
        painted: Any = picture()
        image = painted if isinstance(painted, Image.Image) else Image.fromarray(np.asarray(painted, np.uint8))
        return image.convert("RGBA")
    except (OSError, TypeError, ValueError) as error:
        raise InputError(f"{getattr(picture, '__name__', picture)}: is no picture: {error}") from None
