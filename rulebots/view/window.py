"""Ties the battle, the layers, the panels and the input to one arcade window."""

import time
from typing import Any

import arcade
import pyglet
from arcade import key

from rulebots.view.arena import ArenaLayer
from rulebots.view.battle import Battle
from rulebots.view.camera import Camera
from rulebots.view.controls import Controls
from rulebots.view.fighters import FighterLayer
from rulebots.view.hud import Hud
from rulebots.view.keys import BY_KEY, Keyboard
from rulebots.view.layer import Layer
from rulebots.view.marks import one_line
from rulebots.view.panels import PANELS
from rulebots.world.world import World

_KEY_NAMES: dict[int, str] = {getattr(key, name): name for name in BY_KEY}
_SHIFTS = (key.LSHIFT, key.RSHIFT)
_DIGITS = {*range(key.KEY_0, key.KEY_9 + 1), *range(key.NUM_0, key.NUM_9 + 1)}
_HUD_INTERVAL = 0.2  # seconds; input refreshes it at once
_CLICK_SLACK = 5  # pixels that the mouse may move in a click


class BattleWindow(arcade.Window):
    def __init__(self, world: World, width: int = 1280, height: int = 720) -> None:
        caption = "rulebots" if world.title in ("", "rulebots") else f"rulebots: {one_line(world.title)}"
        super().__init__(width, height, caption, resizable=True, antialiasing=False, enable_polling=False)
        self.set_minimum_size(640, 420)
        self.layers: list[Layer] = [ArenaLayer(self.ctx), FighterLayer(self.ctx)]
        self.hud = Hud(self.ctx, PANELS)
        self.controls = Controls(Battle(world), Camera(world.size, self.width, self.height))
        self._keys = Keyboard(self.controls)
        self._hud_due = 0.0
        self._dragged = 0.0
        self._began = time.perf_counter()
        self._shown = False

    def on_update(self, delta_time: float) -> None:
        self._began = time.perf_counter()
        controls = self.controls
        if controls.quitting:
            self.close()
        elif self._shown:  # the first picture does not wait for machine code to load
            controls.frame_interval += (max(delta_time, 1e-4) - controls.frame_interval) * 0.1
            self._hud_due -= delta_time
            self._keys.advance(delta_time)
            controls.battle.advance(delta_time)

    def on_draw(self) -> None:
        for layer in self.layers:
            layer.draw(self.controls.battle, self.controls.camera)
        if self._hud_due <= 0:
            self._hud_due = _HUD_INTERVAL
            self.hud.refresh(self.controls)
        self.hud.draw()

    def flip(self) -> None:
        super().flip()  # without a GPU, this is where most of the drawing happens
        if self._shown:
            self.controls.frame_time += (time.perf_counter() - self._began - self.controls.frame_time) * 0.1
        self._shown = True

    def close(self) -> None:
        if not self.closed:
            if hasattr(self, "controls"):  # pyglet also closes a window that failed to open
                self.controls.battle.close()
            pyglet.clock.unschedule(self._dispatch_frame)  # arcade would go on updating a closed window
            super().close()

    def on_resize(self, width: int, height: int) -> None:
        if hasattr(self, "controls"):  # some platforms resize while opening
            self.controls.camera.resize(width, height)
            self._hud_due = 0

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._keys.shift = symbol in _SHIFTS or bool(modifiers & key.MOD_SHIFT)
        if symbol in _KEY_NAMES and not modifiers & (key.MOD_CTRL | key.MOD_ALT | key.MOD_COMMAND):
            self._keys.press(_KEY_NAMES[symbol])
            self._hud_due = 0

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in _SHIFTS:
            self._keys.shift = False
        elif symbol in _KEY_NAMES:
            self._keys.release(_KEY_NAMES[symbol])

    def on_deactivate(self) -> None:
        self._keys.release_all()  # the releases will go to another window
        getattr(self, "pressed_keys", set()).clear()  # or X11 would take the next press for a repeat

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._dragged = 0

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._dragged += abs(dx) + abs(dy)
        if self._dragged > _CLICK_SLACK:
            self.controls.camera.pan(-dx, -dy)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT and self._dragged <= _CLICK_SLACK and not self.hud.covers(x, y):
            self.controls.place(x, y)
            self._hud_due = 0

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.controls.camera.zoom_by(1.2**scroll_y, around=(x, y))

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """On X11 only, name a key the same way with and without Shift.

        pyglet reports Shift+1 as "!", or whatever the layout has there, and loses the release if Shift goes up first.
        """
        from pyglet.libs.x11.xlib import XKeycodeToKeysym

        x11: Any = super()
        text, symbol = x11._event_text_symbol(event)
        plain, shifted = (XKeycodeToKeysym(self.display._display, event.xkey.keycode, level) for level in (0, 1))
        return text, shifted if shifted in _DIGITS else plain or symbol
