"""Text in the arena. Laying it out is slow, so a label is kept for as long as its words are."""

import functools
from collections.abc import Iterable

import arcade
from pyglet.graphics import Batch
from pyglet.text import Label

from rulebots.frame import Text
from rulebots.frame.camera import Camera
from rulebots.frame.lettering import legible
from rulebots.view.widgets import one_line

load_fonts = functools.cache(arcade.resources.load_liberation_fonts)


class Labels:
    def __init__(self) -> None:
        load_fonts()
        self._batch = Batch()
        self._labels: dict[object, list[Label]] = {}

    def draw(self, texts: Iterable[Text], camera: Camera) -> None:
        spare, self._labels = self._labels, {}
        for text, x, y in legible(texts, camera):
            key = text.words, tuple(text.colour), text.size
            label = spare[key].pop(0) if spare.get(key) else self._label(text)
            if (label.x, label.y) != (x, y):
                label.position = x, y, 0
            self._labels.setdefault(key, []).append(label)
        for label in (label for labels in spare.values() for label in labels):
            label.delete()
        self._batch.draw()

    def _label(self, text: Text) -> Label:
        words, font = one_line(text.words), "Liberation Sans"
        return Label(
            words, anchor_x="center", font_name=font, font_size=text.size, color=text.colour, batch=self._batch
        )
