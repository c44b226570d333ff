"""A world's frames and nothing else, for a program that plays the ticks itself."""

import time

import arcade
import numpy as np

from rulebots.frame.camera import Camera
from rulebots.frame.shapes import Array
from rulebots.view.drawing.frames import FramePen
from rulebots.world.world import World

_SIDE = 720


class Screen:
    def __init__(self, world: World, visible: bool) -> None:
        self._world, sides = world, (world.width, world.height)
        width, height = (2 * round(_SIDE / 2 * max(side / world.size, 0.25)) for side in sides)  # even, for video
        self._camera, self._due, self._is_closed = Camera(sides, width, height), 0.0, False
        self._window = window = arcade.Window(width, height, world.title, visible=visible, antialiasing=False)
        window.push_handlers(on_close=self.close)
        # A hidden window's own pixels are undefined.
        self._canvas = window.ctx.framebuffer(color_attachments=[window.ctx.texture((width, height))])
        self._pen = FramePen(window.ctx)

    def show(self, seconds: float) -> None:
        """In the window, so long after the last. Once that has been closed, this does nothing."""
        if not self._is_closed:
            self._activate()
            self._pen.draw(self._world.frame(), self._camera)
            time.sleep(max(self._due - time.monotonic(), 0))
            self._due = time.monotonic() + seconds
            self._window.flip()
            self._window.dispatch_events()

    def pixels(self) -> Array:
        """Rows from the top, of red, green and blue."""
        self._activate()
        with self._canvas.activate():
            self._pen.draw(self._world.frame(), self._camera)
        self._window.ctx.gc()  # which a window does as it flips
        width, height = self._canvas.size
        return np.frombuffer(self._canvas.read(components=4), np.uint8).reshape(height, width, 4)[::-1, :, :3].copy()

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._activate()
            self._window.close()

    def _activate(self) -> None:
        """There may be several."""
        self._window.switch_to()
        arcade.set_window(self._window)
        arcade.ArcadeContext.activate(self._window.ctx)
