"""What the mouse does. Pixels count from the bottom left of the window."""

from collections.abc import Iterator
from dataclasses import replace

from rulebots.core.vec import Vec
from rulebots.view.controls import Controls
from rulebots.view.widgets import Box, Button, covers, is_card
from rulebots.workbench.brush import BRUSHES, ERASER, Paint

_CLICK_SLACK = 5  # pixels that the mouse may move in a click


class Mouse:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._on_ground = False
        self._dragged = 0.0
        self._slider: Button | None = None
        self._slid_to: float | None = None
        self._stroke: Paint | None = None  # the part of it that has yet to be painted

    def press(self, x: float, y: float, primary: bool = True) -> None:
        under = list(self._under(x, y))
        self._on_ground, self._dragged = not under, 0
        if self._on_ground and (brush := self._controls.brush):
            at = Vec(*self._controls.camera.to_world(x, y))
            self._on_ground, self._stroke = False, Paint(at, at, BRUSHES[brush] if primary else ERASER)
            self._controls.battle.change(self._stroke)
        if self._on_ground:
            self._on_ground = not self._controls.press(x, y, primary)
        button = next(
            (widget for widget in under if isinstance(widget, Button) and (widget.click or widget.slide)), None
        )
        if button and primary:
            if button.click:
                button.click()
            else:
                self._slider, self._slid_to = button, x

    def drag(self, x: float, y: float, right: float, up: float) -> None:
        self._dragged += abs(right) + abs(up)
        if self._slider:
            self._slid_to = x
        elif self._stroke:
            self._stroke = replace(self._stroke, end=Vec(*self._controls.camera.to_world(x, y)))
        elif self._on_ground and self._dragged > _CLICK_SLACK:
            self._controls.camera.pan(-right, -up)

    def release(self, x: float, y: float, primary: bool = True) -> None:
        self.advance()
        self._controls.release(x, y)
        if self._on_ground and self._dragged <= _CLICK_SLACK:
            if primary:
                self._controls.click(x, y)
            elif not self._controls.dismiss():
                self._controls.select(None)
        self._slider, self._stroke, self._on_ground = None, None, False

    def move(self, x: float, y: float) -> bool:
        """Returns whether a panel took note."""
        for widget in self._under(x, y):
            if isinstance(widget, Button) and widget.hover:
                widget.hover()
                return True
        return False

    def scroll(self, x: float, y: float, up: float) -> None:
        for widget in self._under(x, y):
            if isinstance(widget, Button) and widget.scroll:
                widget.scroll((up < 0) - (up > 0))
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
        for widget in reversed(self._controls.shown):
            if isinstance(widget, Box | Button) and covers(widget, x, down):
                yield widget
                if is_card(widget):
                    return
