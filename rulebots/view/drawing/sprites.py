"""A frame's pictures as textures, and sprites of them."""

from pathlib import Path
from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D
from PIL import Image

from rulebots.core.errors import InputError
from rulebots.frame import Sprite
from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Picture
from rulebots.view.drawing.programs import aimed, load_program, unit_square, upload


def _image(picture: Picture) -> Image.Image:
    try:
        painted: Any = Image.open(picture) if isinstance(picture, Path) else picture()
        image = painted if isinstance(painted, Image.Image) else Image.fromarray(np.asarray(painted, np.uint8))
        return image.convert("RGBA")
    except (OSError, TypeError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{getattr(picture, '__name__', picture)}: is no picture: {error}") from None


class Textures:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._loaded: dict[Picture, Texture2D] = {}

    def of(self, picture: Picture) -> Texture2D:
        """With alpha premultiplied, so that no picture gets a dark fringe as it shrinks."""
        if picture not in self._loaded:
            ctx, image = self._ctx, _image(picture).convert("RGBa")
            if max(image.size) > (most := ctx.info.MAX_TEXTURE_SIZE):
                raise InputError(f"{picture}: a picture can be at most {most:,} pixels a side here")
            data = image.tobytes("raw", "RGBa", 0, -1)
            texture = ctx.texture(image.size, data=data, wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)
            texture.build_mipmaps()
            texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR
            self._loaded[picture] = texture
        return self._loaded[picture]


class SpritePen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._program = load_program(ctx, "sprite")
        self._buffer = ctx.buffer(reserve=20, usage="stream")
        rows = BufferDescription(self._buffer, "4f 1f", ["in_place", "in_opacity"], instanced=True)
        self._quads = ctx.geometry([unit_square(ctx), rows], mode=ctx.TRIANGLE_STRIP)

    def draw(self, sprite: Sprite, texture: Texture2D, camera: Camera) -> None:
        if len(sprite.rows):
            upload(self._buffer, sprite.rows)
            texture.use(0)
            self._program["tallness"] = texture.height / texture.width
            with aimed(self._program, camera):
                self._quads.render(self._program, vertices=4, instances=len(sprite.rows))
