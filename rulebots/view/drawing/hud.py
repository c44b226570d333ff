"""Draws panels. Laying out text is slow, so only the widgets that changed are made again."""

import functools
from collections.abc import Iterable

import arcade
from pyglet.graphics import Batch, Group
from pyglet.image import ImageData
from pyglet.shapes import Rectangle, RoundedRectangle, ShapeBase
from pyglet.sprite import Sprite
from pyglet.text import Label

from rulebots.frame.camera import Camera
from rulebots.view.drawing.labels import load_fonts
from rulebots.view.drawing.offscreen import Offscreen
from rulebots.view.widgets import Box, Button, Image, Text, Widget, is_card, one_line

_TEXT_LEVEL = 9


class Hud:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        load_fonts()
        self._batch = Batch()
        self._drawn: dict[tuple[int, Box | Text | Image], Label | ShapeBase | Sprite] = {}
        self._offscreen = Offscreen(ctx)
        self._height = 0

    def refresh(self, panels: Iterable[Iterable[Widget]], camera: Camera) -> None:
        """From back to front."""
        widgets = [(depth, widget) for depth, panel in enumerate(panels) for widget in panel]
        wanted = {(depth, widget) for depth, widget in widgets if not isinstance(widget, Button)}
        kept = wanted if camera.height == self._height else set()
        if self._drawn.keys() == kept and self._offscreen.fits:
            return
        self._height = camera.height
        stale = [self._drawn.pop(key) for key in self._drawn.keys() - kept]
        for depth, widget in wanted - self._drawn.keys():
            self._drawn[depth, widget] = self._make(depth, widget)
        for drawing in stale:  # last, so that the batch keeps its buffers
            drawing.delete()
        across, down = 2 / camera.width, 2 / self._height
        with self._offscreen.painting(
            (left * across - 1, 1 - (top + height) * down, (left + width) * across - 1, 1 - top * down)
            for left, top, width, height, *_ in (widget for _, widget in widgets if is_card(widget))
        ):
            self._batch.draw()

    def draw(self) -> None:
        self._offscreen.draw()

    def _make(self, depth: int, widget: Box | Text | Image) -> Label | ShapeBase | Sprite:
        if isinstance(widget, Image):
            image = ImageData(widget.width, widget.height, "RGB", widget.rgb)
            bottom = self._height - widget.top - widget.height
            return Sprite(image, widget.left, bottom, batch=self._batch, group=_group(depth, 1))
        return self._label(depth, widget) if isinstance(widget, Text) else self._shape(depth, widget)

    def _shape(self, depth: int, box: Box) -> ShapeBase:
        place = (box.left, self._height - box.top - box.height, box.width, box.height)
        group = _group(depth, box.level)
        if box.radius:
            return RoundedRectangle(*place, box.radius, 5, box.colour, batch=self._batch, group=group)
        return Rectangle(*place, box.colour, batch=self._batch, group=group)

    def _label(self, depth: int, text: Text) -> Label:
        line = one_line(text.text)
        label = Label(
            line,
            text.x,
            self._height - text.middle - round(text.size * 0.48),  # on a whole pixel, to stay sharp
            anchor_x=text.align,
            font_name="Liberation Mono" if text.mono else "Liberation Sans",
            font_size=text.size,
            weight="bold" if text.bold else "normal",
            color=text.colour,
            batch=self._batch,
            group=_group(depth, _TEXT_LEVEL),
        )
        while line and label.content_width > text.room:
            line = line[: len(line) * text.room // label.content_width - 1 if len(line) > 3 else 0]
            label.text = f"{line}…"
        return label


@functools.cache  # pyglet batches labels together only if their groups are the very same object
def _group(depth: int, level: int) -> Group:
    return Group(order=depth * (_TEXT_LEVEL + 1) + level)
