"""What the mouse does. Pixels count from the bottom left of the window."""

import math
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
        self._held: Button | None = None  # a slider, or something that is dragged
        self._pressed_at = 0.0
        self._moved_to: tuple[float, float] | None = None  # since it was last followed
        self._stroke: Paint | None = None  # the part of it that has yet to be painted
        self._has_tool = False

    def press(self, x: float, y: float, primary: bool = True) -> None:
        controls, under = self._controls, list(self._under(x, y))
        self._on_ground, self._dragged = not under, 0
        with controls.trying():
            if under and primary:
                self._press_button(under, x, y)
            elif not under:
                self._on_ground = False  # even if it is refused
                self._on_ground = not self._press_ground(x, y, primary)

    def grab(self) -> None:
        """Pan from here on, whatever tool is in hand."""
        self._on_ground, self._dragged = True, math.inf

    def _press_button(self, under: list[Box | Button], x: float, y: float) -> None:
        button = next((it for it in under if isinstance(it, Button) and (it.click or it.slide or it.drag)), None)
        if button and button.click:
            button.click()
        elif button:
            self._held, self._pressed_at, self._moved_to = button, y, (x, y)
            self._controls.editor.hold()

    def _press_ground(self, x: float, y: float, primary: bool) -> bool:
        """Returns whether something took it."""
        controls = self._controls
        if marks := controls.marks:
            self._has_tool = True
            self._has_tool = controls.editor.tools.press(marks.pointer_at(x, y), primary)
            return self._has_tool
        if brush := controls.brush:
            at = Vec(*controls.camera.to_world(x, y))
            self._stroke = Paint(at, at, BRUSHES[brush] if primary else ERASER)
            controls.battle.change(self._stroke)
            return True
        return controls.press(x, y, primary)

    def drag(self, x: float, y: float, right: float, up: float) -> None:
        self._dragged += abs(right) + abs(up)
        if self._held or self._has_tool:
            self._moved_to = x, y
        elif self._stroke:
            self._stroke = replace(self._stroke, end=Vec(*self._controls.camera.to_world(x, y)))
        elif self._on_ground and self._dragged > _CLICK_SLACK:
            self._controls.camera.pan(-right, -up)

    def release(self, x: float, y: float, primary: bool = True) -> None:
        self.advance()
        controls, held, has_tool = self._controls, self._held, self._has_tool
        is_click = self._on_ground and self._dragged <= _CLICK_SLACK
        self._held, self._stroke, self._on_ground, self._has_tool = None, None, False, False
        with controls.trying():
            controls.release(x, y)
            if has_tool:
                controls.editor.tools.release()
            controls.editor.release()
            if held and held.drop:
                held.drop()
            elif is_click and controls.marks:
                controls.editor.tools.put_down()
            elif is_click and primary:
                controls.click(x, y)
            elif is_click and not controls.dismiss():
                controls.select(None)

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
        """Follow a drag once a frame, since its events come faster than a seek. Returns whether anything moved."""
        if (stroke := self._stroke) and stroke.start != stroke.end:
            self._controls.battle.change(stroke)
            self._stroke = replace(stroke, start=stroke.end)
        controls, held, to, self._moved_to = self._controls, self._held, self._moved_to, None
        if to is None:
            return False
        with controls.trying():
            if held and held.slide:
                held.slide(min(max((to[0] - held.left) / held.width, 0), 1))
            elif held and held.drag:
                held.drag(self._pressed_at - to[1])
            elif controls.marks:
                controls.editor.tools.drag(controls.marks.pointer_at(*to))
        return True

    def _under(self, x: float, y: float) -> Iterator[Box | Button]:
        """From the front, as far as the first card."""
        down = self._controls.camera.height - y
        for widget in reversed(self._controls.shown):
            if isinstance(widget, Box | Button) and covers(widget, x, down):
                yield widget
                if is_card(widget):
                    return
