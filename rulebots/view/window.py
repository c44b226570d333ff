"""Ties the battle, its frames, the panels and the input to one arcade window."""

import gc
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import arcade
import pyglet
from arcade import key

from rulebots.core.errors import InputError, describe
from rulebots.core.vec import Vec
from rulebots.files.autosave import carry_on
from rulebots.frame.camera import Camera
from rulebots.view.controls import Controls
from rulebots.view.input.keys import Keyboard
from rulebots.view.input.mouse import Mouse
from rulebots.view.menu import Menu, Offer
from rulebots.view.panels.layout import MARGINS, PANELS, SMALLEST
from rulebots.view.stage import Stage
from rulebots.view.widgets import one_line
from rulebots.workbench.battle import Battle
from rulebots.world.world import World

_SHIFTS = (key.LSHIFT, key.RSHIFT)
_NAMES = {symbol: name for name, symbol in vars(key).items() if name.isupper() and not name.startswith(("MOD_", "MOT"))}
_DIGITS = {*range(key.KEY_0, key.KEY_9 + 1), *range(key.NUM_0, key.NUM_9 + 1)}
_HUD_INTERVAL = 0.2  # seconds; input refreshes it at once


def _caption(world: World) -> str:
    return "rulebots" if world.title in ("", "rulebots") else f"rulebots: {one_line(world.title)}"


class BattleWindow(arcade.Window):
    def __init__(self, world: World, width: int = 1280, height: int = 720) -> None:
        super().__init__(width, height, _caption(world), resizable=True, antialiasing=False, enable_polling=False)
        self.set_minimum_size(*SMALLEST)
        self._menu, self._compiles = Menu(world.scene), world.compiles
        self._announced: Offer | None = None  # loading holds up the window, so the menu says so first
        self._take(self._controls_for(world))
        self._world = world
        # Each GL call gives up the interpreter, and would wait 5 ms to get it back from a thread that is loading.
        self._switch_interval = sys.getswitchinterval()
        sys.setswitchinterval(1e-4)
        gc.freeze()  # a full collection over all that has been imported takes many frames

    def _controls_for(self, world: World) -> Controls:
        with ExitStack() as undo:
            battle = undo.enter_context(closing(Battle(world)))
            controls = Controls(battle, Camera(world.arena, self.width, self.height, MARGINS), self._menu)
            undo.pop_all()
        return controls

    def _take(self, controls: Controls) -> None:
        self.controls = controls
        self.stage = Stage(self.ctx, PANELS)  # it remembers the world that it drew
        self._keys = Keyboard(controls)
        self._mouse = Mouse(controls)
        self._hud_due = 0.0
        self._began = time.perf_counter()
        self._shown = False

    def _switch_to(self, scene: Path) -> None:
        if self.controls.editor.is_edited:
            self.controls.editor.leave(self._menu.put_off())
            return
        try:
            is_saved = self.controls.battle.save_progress()  # first, since this world may be the one that is resumed
            controls = self._controls_for(carry_on(str(scene), compile=self._compiles))
        except Exception as error:
            self._menu.finish(str(error) if isinstance(error, InputError) else describe(error))
            print(self._menu.error, file=sys.stderr)
            return
        self._menu.finish()
        self.controls.editor.close(is_saved=is_saved)
        self._take(controls)

    def _note_new_world(self) -> None:
        self._world, self._hud_due = self.controls.world, 0
        if self.caption != _caption(self._world):
            self.set_caption(_caption(self._world))
        if not self.controls.editor.is_set_up:  # where each edit makes one
            gc.unfreeze()
            gc.collect()  # the old world and its GL objects lie in cycles
            gc.freeze()

    def on_update(self, delta_time: float) -> None:
        self._began = time.perf_counter()
        if self.controls.quitting:
            self.close()
            return
        if self._menu.wanted and self._menu.wanted is self._announced:
            self._switch_to(self._menu.wanted.path)
            self._hud_due = 0
        elif self._shown:  # the first picture does not wait for machine code to load
            controls = self.controls
            controls.frame_interval += (max(delta_time, 1e-4) - controls.frame_interval) * 0.1
            self._hud_due = 0 if self._mouse.advance() else self._hud_due - delta_time
            self._keys.advance(delta_time)
            controls.advance(delta_time)
        if self._world is not self.controls.world:
            self._note_new_world()

    def on_draw(self) -> None:
        self.stage.draw(self.controls, refresh=self._hud_due <= 0)
        if self._hud_due <= 0:
            self._hud_due, self._announced = _HUD_INTERVAL, self._menu.wanted

    def flip(self) -> None:
        super().flip()  # without a GPU, this is where most of the drawing happens
        if self._shown:
            self.controls.frame_time += (time.perf_counter() - self._began - self.controls.frame_time) * 0.1
        self._shown = True

    def close(self) -> None:
        if not self.closed:
            if hasattr(self, "_switch_interval"):  # pyglet also closes a window that failed to open
                sys.setswitchinterval(self._switch_interval)
                gc.unfreeze()
                self.controls.editor.close()
            pyglet.clock.unschedule(self._dispatch_frame)  # arcade would go on updating a closed window
            super().close()

    def on_close(self) -> None:
        self.controls.editor.leave(self.controls.quit)
        self._hud_due = 0

    def on_resize(self, width: int, height: int) -> None:
        if hasattr(self, "controls"):  # some platforms resize while opening
            self.controls.camera.resize(width, height)
            self._hud_due = 0

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.controls.shift = symbol in _SHIFTS or bool(modifiers & key.MOD_SHIFT)
        if symbol in _NAMES and not modifiers & key.MOD_ALT:
            is_chord = bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND))
            self._keys.press("CTRL+" * is_chord + "SHIFT+" * (is_chord and self.controls.shift) + _NAMES[symbol])
            self._hud_due = 0

    def on_text(self, text: str) -> None:
        if prompt := self.controls.editor.prompt:
            prompt.type(text)
            self._hud_due = 0

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in _SHIFTS:
            self.controls.shift = False
        elif symbol in _NAMES:
            self._keys.release(_NAMES[symbol])

    def on_deactivate(self) -> None:
        self._keys.release_all()  # the releases will go to another window
        self.controls.hero.release(Vec(0, 0))
        getattr(self, "pressed_keys", set()).clear()  # or X11 would take the next press for a repeat

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.controls.pointer = x, y
        if button == arcade.MOUSE_BUTTON_MIDDLE:
            self._mouse.grab()
        else:
            self._mouse.press(x, y, primary=button == arcade.MOUSE_BUTTON_LEFT)
        self._hud_due = 0

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.controls.pointer = x, y
        if self._mouse.move(x, y):
            self._hud_due = 0

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.controls.pointer = x, y
        self._mouse.drag(x, y, dx, dy)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._mouse.release(x, y, primary=button == arcade.MOUSE_BUTTON_LEFT)
        self._hud_due = 0

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._mouse.scroll(x, y, scroll_y)
        self._hud_due = 0

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """On X11 only, name a key the same way with and without Shift.

        pyglet reports Shift+1 as "!", or whatever the layout has there, and loses the release if Shift goes up first.
        """
        from pyglet.libs.x11.xlib import XKeycodeToKeysym

        x11: Any = super()
        text, symbol = x11._event_text_symbol(event)
        plain, shifted = (XKeycodeToKeysym(self.display._display, event.xkey.keycode, level) for level in (0, 1))
        return text, shifted if shifted in _DIGITS else plain or symbol
