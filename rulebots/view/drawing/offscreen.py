"""Painting once and showing often, which matters most without a GPU."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from arcade import ArcadeContext
from arcade.gl import BufferDescription

from rulebots.view.drawing.programs import load_program

Area = tuple[float, float, float, float]
"""Left, bottom, right and top, where the window runs from -1 to 1."""


class Offscreen:
    """An image as large as the window, of which only some areas are in use. A `sheer` one is blended."""

    def __init__(self, ctx: ArcadeContext, sheer: bool = False) -> None:
        self._ctx, self._flags = ctx, [ctx.BLEND] * sheer
        self._program = load_program(ctx, "offscreen", SHEER=sheer)
        self._corners = ctx.buffer(reserve=8)
        self._texture = ctx.texture((1, 1))
        self._framebuffer = ctx.framebuffer(color_attachments=[self._texture])
        self.areas = ctx.geometry([BufferDescription(self._corners, "2f", ["in_vert"])], mode=ctx.TRIANGLES)

    @property
    def fits(self) -> bool:
        return self._texture.size == self._ctx.active_framebuffer.size

    @contextmanager
    def painting(self, areas: Iterable[Area]) -> Iterator[None]:
        """Start afresh. Whatever is drawn in this block goes into the image."""
        if not self.fits:
            self._texture = self._ctx.texture(self._ctx.active_framebuffer.size)
            self._framebuffer = self._ctx.framebuffer(color_attachments=[self._texture])
        corners = array("f")
        for left, bottom, right, top in areas:
            corners.extend((left, bottom, right, bottom, left, top, left, top, right, bottom, right, top))
        self._corners.orphan(4 * len(corners))
        self._corners.write(corners)
        self.areas.num_vertices = len(corners) // 2
        with self.retouching():
            self._framebuffer.clear()
            yield

    @contextmanager
    def retouching(self) -> Iterator[None]:
        with self._framebuffer.activate(), self._ctx.enabled_only():
            yield

    def draw(self) -> None:
        self._texture.use(0)
        self._ctx.blend_func = self._ctx.ONE, self._ctx.ONE_MINUS_SRC_ALPHA
        with self._ctx.enabled_only(*self._flags):
            self.areas.render(self._program)
        self._ctx.blend_func = self._ctx.BLEND_DEFAULT
