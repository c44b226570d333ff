"""Draws panels. Laying out text is slow, so only the marks that changed are made again."""

import functools
from collections.abc import Iterable

import arcade
from pyglet.graphics import Batch, Group
from pyglet.image import ImageData
from pyglet.shapes import Rectangle, RoundedRectangle, ShapeBase
from pyglet.sprite import Sprite
from pyglet.text import Label

from rulebots.view.controls import Controls
from rulebots.view.marks import Box, Button, Mark, Panel, Plot, Text, is_card, one_line
from rulebots.view.picture import Picture

_TEXT_LEVEL = 9
_load_fonts = functools.cache(arcade.resources.load_liberation_fonts)


class Hud:
    def __init__(self, ctx: arcade.ArcadeContext, panels: Iterable[Panel]) -> None:
        _load_fonts()
        self.panels = list(panels)
        self.marks: list[Mark] = []
        self._batch = Batch()
        self._drawn: dict[tuple[int, Box | Text | Plot], Label | ShapeBase | Sprite] = {}
        self._picture = Picture(ctx)
        self._height = 0

    def refresh(self, controls: Controls) -> None:
        marks = [(depth, mark) for depth, panel in enumerate(self.panels) for mark in panel(controls)]
        self.marks = [mark for _, mark in marks]
        wanted = {(depth, mark) for depth, mark in marks if not isinstance(mark, Button)}
        kept = wanted if controls.camera.height == self._height else set()
        if self._drawn.keys() == kept and self._picture.fits:
            return
        self._height = controls.camera.height
        stale = [self._drawn.pop(key) for key in self._drawn.keys() - kept]
        for depth, mark in wanted - self._drawn.keys():
            self._drawn[depth, mark] = self._make(depth, mark)
        for drawing in stale:  # last, so that the batch keeps its buffers
            drawing.delete()
        across, down = 2 / controls.camera.width, 2 / self._height
        with self._picture.painting(
            (left * across - 1, 1 - (top + height) * down, (left + width) * across - 1, 1 - top * down)
            for left, top, width, height, *_ in filter(is_card, self.marks)
        ):
            self._batch.draw()

    def draw(self) -> None:
        self._picture.draw()

    def _make(self, depth: int, mark: Box | Text | Plot) -> Label | ShapeBase | Sprite:
        if isinstance(mark, Plot):
            image = ImageData(mark.width, mark.height, "RGB", mark.rgb)
            bottom = self._height - mark.top - mark.height
            return Sprite(image, mark.left, bottom, batch=self._batch, group=_group(depth, 1))
        return self._label(depth, mark) if isinstance(mark, Text) else self._shape(depth, mark)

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
