"""The window. It draws state, sends input and decides nothing. Importing this package does not load arcade."""

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulebots.view.window import BattleWindow
    from rulebots.world.world import World

__all__ = ["NoDisplay", "open_window", "play"]

_NEEDS_GL = (
    "The window needs OpenGL 3.3. On Debian or Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri libfontconfig1"
)


class NoDisplay(RuntimeError):
    """No window can open here. The message says what is missing."""


def play(world: "World") -> None:
    """Show the world in a window, and return when the window is closed."""
    window = open_window(world)
    try:
        window.run()
    finally:
        window.close()


def open_window(world: "World") -> "BattleWindow":
    """The window, not yet running. Whoever opens it closes it."""
    if os.environ.get("ARCADE_HEADLESS"):
        raise NoDisplay("Cannot open a window: ARCADE_HEADLESS is set, which hides the display.")
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoDisplay("Cannot open a window: there is no display (DISPLAY is not set). Use a desktop, or ssh -X.")
    try:
        import pyglet

        pyglet.options.debug_gl = False  # it would check for errors after every call
        from rulebots.view.window import BattleWindow

        return BattleWindow(world)
    except Exception as error:
        # pyglet's own exception classes cannot be imported while a library is missing, so go by their names.
        kind = type(error)
        if kind.__name__ == "NoSuchDisplayException":
            raise NoDisplay(f"Cannot open a window: the display {os.environ.get('DISPLAY')} is not there.") from error
        if isinstance(error, ImportError) or kind.__module__.startswith(("pyglet.", "arcade.")):
            raise NoDisplay(f"Cannot open a window: {str(error).rstrip('.') or kind.__name__}. {_NEEDS_GL}") from error
        raise
