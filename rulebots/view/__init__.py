"""The window, in arcade. It draws frames, sends inputs and decides nothing. Importing this does not load arcade.

It imports `workbench`, `world` and `frame`, and no system and no table.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rulebots.core.errors import InputError
from rulebots.core.signals import Stop

if TYPE_CHECKING:
    from rulebots.view.screen import Screen
    from rulebots.view.window import BattleWindow
    from rulebots.world.world import World

__all__ = ["NoDisplay"]

_NEEDS_GL = (
    "Drawing needs OpenGL 3.3. On Debian or Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri libfontconfig1"
)


class NoDisplay(RuntimeError):
    """No window can open here. The message says what is missing."""


def play(world: "World") -> None:
    """Show the world in a window, and return when it is closed. Ctrl-C or a shutdown closes it in good order."""
    window = open_window(world)
    with Stop(lambda: window.controls.quit()) as stop, closing(window), suppress(KeyboardInterrupt):
        window.run()
    if stop.received == signal.SIGINT:
        raise KeyboardInterrupt


def open_window(world: "World") -> "BattleWindow":
    """The window, not yet running. Whoever opens it closes it."""
    _need_display()
    with _opening("open a window"):
        from rulebots.view.window import BattleWindow

        return BattleWindow(world)


def open_screen(world: "World", visible: bool) -> "Screen":
    """For a program that plays the ticks itself. On Linux, one that is not `visible` needs no display."""
    if visible:
        _need_display()
    elif not os.environ.get("DISPLAY"):
        _do_without_display()
    with _opening("render"):
        from rulebots.view.screen import Screen

        return Screen(world, visible)


@contextmanager
def recording(world: "World", path: Path) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each tick. A .gif gets the whole battle, and a .png how it ended.

    On Linux this needs no display, and the process cannot open a window afterwards.
    """
    from rulebots.files.outputs import check_output, writing

    check_output(path, "a recording", ".gif", ".png")
    try:
        with writing(path) as file:
            _do_without_display()
            with _opening("record"):
                from rulebots.view.recorder import Recorder

                recorder = Recorder(world, moving=path.suffix.lower() == ".gif")
            with closing(recorder):
                recorder.start(file)
                yield recorder.observe
                recorder.finish()
    except NoDisplay as missing:
        raise InputError(str(missing)) from None


def _need_display() -> None:
    if os.environ.get("ARCADE_HEADLESS"):
        raise NoDisplay("Cannot open a window: ARCADE_HEADLESS is set, which hides the display.")
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoDisplay("Cannot open a window: there is no display (DISPLAY is not set). Use a desktop, or ssh -X.")


def _do_without_display() -> None:
    if sys.platform == "linux" and "arcade" not in sys.modules:
        os.environ["ARCADE_HEADLESS"] = "1"


@contextmanager
def _opening(aim: str) -> Iterator[None]:
    try:
        import pyglet

        pyglet.options.debug_gl = False  # it would check for errors after every call
        yield
    except Exception as error:
        # pyglet's own exception classes cannot be imported while a library is missing, so go by their names.
        kind = type(error)
        if kind.__name__ == "NoSuchDisplayException":
            raise NoDisplay(f"Cannot {aim}: the display {os.environ.get('DISPLAY')} is not there.") from error
        if isinstance(error, ImportError) or kind.__module__.startswith(("pyglet.", "arcade.")):
            raise NoDisplay(f"Cannot {aim}: {str(error).rstrip('.') or kind.__name__}. {_NEEDS_GL}") from error
        raise
