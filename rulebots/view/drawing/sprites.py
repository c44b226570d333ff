"""A frame's pictures as textures, and sprites of them."""

from functools import cache

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Texture2D

from rulebots.core.errors import InputError
from rulebots.files.images import image_of
from rulebots.frame import Sprite
from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Array, Picture
from rulebots.view.drawing.programs import aimed, load_program, unit_square, upload

_KEPT_BYTES = 2**28


def shrinkable(ctx: ArcadeContext, rows: Array) -> Texture2D:
    """A texture of rows of pixels, from the bottom up."""
    height, width, components = rows.shape
    edges = {"wrap_x": ctx.CLAMP_TO_EDGE, "wrap_y": ctx.CLAMP_TO_EDGE}
    texture = ctx.texture((width, height), components=components, data=rows.tobytes(), **edges)  # type: ignore[arg-type]
    texture.build_mipmaps()
    texture.filter = ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR
    return texture


class Textures:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._loaded: dict[Picture, Texture2D] = {}
        self._used: set[Picture] = set()

    def of(self, picture: Picture) -> Texture2D:
        """With alpha premultiplied, so that no picture gets a dark fringe as it shrinks."""
        self._used.add(picture)
        if picture not in self._loaded:
            image = image_of(picture).convert("RGBa")
            if max(image.size) > (most := self._ctx.info.MAX_TEXTURE_SIZE):
                raise InputError(f"{picture}: a picture can be at most {most:,} pixels a side here")
            self._loaded[picture] = shrinkable(self._ctx, np.asarray(image)[::-1])
        return self._loaded[picture]

    def tidy(self) -> None:
        """Call between frames. Panning over a large map would otherwise fill the card's memory."""
        if sum(4 * it.width * it.height for it in self._loaded.values()) > _KEPT_BYTES:
            self._loaded = {picture: it for picture, it in self._loaded.items() if picture in self._used}
        self._used = set()


class SpritePen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._program = cache(lambda crisp: load_program(ctx, "sprite", None, "crisp.glsl", CRISP=crisp))
        self._buffer = ctx.buffer(reserve=20, usage="stream")
        rows = BufferDescription(self._buffer, "4f 1f", ["in_place", "in_opacity"], instanced=True)
        self._quads = ctx.geometry([unit_square(ctx), rows], mode=ctx.TRIANGLE_STRIP)

    def draw(self, sprite: Sprite, texture: Texture2D, camera: Camera) -> None:
        if len(sprite.rows):
            upload(self._buffer, sprite.rows)
            texture.use(0)
            program = self._program(sprite.crisp)
            program["tallness"] = texture.height / texture.width
            with aimed(program, camera):
                self._quads.render(program, vertices=4, instances=len(sprite.rows))
