"""What the mouse does. Pixels count from the bottom left of the window."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulebots.combat.grid import OPEN
from rulebots.core.vec import Vec
from rulebots.view.brush import BRUSHES, Paint
from rulebots.view.controls import Controls
from rulebots.view.marks import Box, Button, Mark, covers, is_card
from rulebots.view.systems import SystemView

_CLICK_SLACK = 5  # pixels that the mouse may move in a click


class Mouse:
    def __init__(self, controls: Controls) -> None:
        self.shown: Sequence[Mark] = ()
        """The panels as last drawn, from back to front. A click means what the user saw."""
        self._controls = controls
        self._on_ground = False
        self._dragged = 0.0
        self._slider: Button | None = None
        self._slid_to: float | None = None
        self._stroke: Paint | None = None  # the part of it that has yet to be painted
        self._holder: SystemView | None = None  # the system that took the press

    def press(self, x: float, y: float, primary: bool = True) -> None:
        under = list(self._under(x, y))
        self._on_ground, self._dragged = not under, 0
        if self._on_ground and (brush := self._controls.brush):
            at = Vec(*self._controls.camera.to_world(x, y))
            self._on_ground, self._stroke = False, Paint(at, at, BRUSHES[brush] if primary else OPEN)
            self._controls.battle.change(self._stroke)
        if self._on_ground:
            point = self._controls.camera.to_world(x, y)
            self._holder = next((view for view in self._controls.systems if view.press(*point, primary)), None)
            self._on_ground = self._holder is None
        button = next((mark for mark in under if isinstance(mark, Button) and (mark.click or mark.slide)), None)
        if button and primary:
            if button.click:
                button.click()
            else:
                self._slider, self._slid_to = button, x

    def drag(self, x: float, y: float, right: float, up: float) -> None:
        self._dragged += abs(right) + abs(up)
        if self._slider:
            self._slid_to = x
        elif self._holder:
            self._holder.drag(*self._controls.camera.to_world(x, y))
        elif self._stroke:
            self._stroke = replace(self._stroke, end=Vec(*self._controls.camera.to_world(x, y)))
        elif self._on_ground and self._dragged > _CLICK_SLACK:
            self._controls.camera.pan(-right, -up)

    def release(self, x: float, y: float, primary: bool = True) -> None:
        self.advance()
        if holder := self._holder:
            self._holder = None
            holder.release(*self._controls.camera.to_world(x, y))
        if self._on_ground and self._dragged <= _CLICK_SLACK:
            if primary:
                self._controls.click(x, y)
            elif not self._controls.dismiss():
                self._controls.select(None)
        self._slider, self._stroke, self._on_ground = None, None, False

    def move(self, x: float, y: float) -> bool:
        """Returns whether a panel took note."""
        for mark in self._under(x, y):
            if isinstance(mark, Button) and mark.hover:
                mark.hover()
                return True
        return False

    def scroll(self, x: float, y: float, up: float) -> None:
        for mark in self._under(x, y):
            if isinstance(mark, Button) and mark.scroll:
                mark.scroll((up < 0) - (up > 0))
                return
        self._controls.camera.zoom_by(1.2**up, around=(x, y))

    def advance(self) -> bool:
        """Follow a drag once a frame, since its events come faster than a seek. Returns whether a slider moved."""
        if (stroke := self._stroke) and stroke.start != stroke.end:
            self._controls.battle.change(stroke)
            self._stroke = replace(stroke, start=stroke.end)
        slider, x, self._slid_to = self._slider, self._slid_to, None
        if slider is None or slider.slide is None or x is None:
            return False
        slider.slide(min(max((x - slider.left) / slider.width, 0), 1))
        return True

    def _under(self, x: float, y: float) -> Iterator[Box | Button]:
        """From the front, as far as the first card."""
        down = self._controls.camera.height - y
        for mark in reversed(self.shown):
            if isinstance(mark, Box | Button) and covers(mark, x, down):
                yield mark
                if is_card(mark):
                    return
