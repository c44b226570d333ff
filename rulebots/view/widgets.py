"""What a panel is made of. Places are in pixels from the top left of the window."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeGuard

from rulebots.frame.palette import CARD, FAINT, INK, Colour

GAP, PAD, WIDTH = 16, 16, 248  # around a card, inside it, and across one in the left column


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    colour: Colour = CARD
    radius: int = 8
    level: int = 0  # higher covers lower, text covers all, and only what lies on a box of level 0 shows


class Text(NamedTuple):
    """One line, never read as markup, and cut short if it is wider than `room`."""

    text: str
    x: int
    middle: int
    colour: Colour = INK
    size: int = 11
    align: Literal["left", "center", "right"] = "left"
    bold: bool = False
    mono: bool = False
    room: int = 2000


class Image(NamedTuple):
    """It lies at level 1."""

    left: int
    top: int
    width: int
    height: int
    rgb: bytes  # from the bottom row up


class Button(NamedTuple):
    """An unseen area that takes the mouse."""

    left: int
    top: int
    width: int
    height: int
    click: Callable[[], object] | None = None
    slide: Callable[[float], object] | None = None  # is given how far along the held mouse is, from 0 to 1
    scroll: Callable[[int], object] | None = None  # is given notches downwards
    hover: Callable[[], object] | None = None  # is called as the mouse moves over it
    drag: Callable[[float], object] | None = None  # is given how many pixels down the held mouse has come
    drop: Callable[[], object] | None = None  # is called as it is let go


Widget = Box | Text | Image | Button


class Strip(NamedTuple):
    """A row of a card, before it has a place."""

    height: int
    widgets: Callable[[int, int], Iterable[Widget]]  # is given its left and top


def is_card(widget: Widget) -> TypeGuard[Box]:
    return isinstance(widget, Box) and widget.level == 0


def covers(area: Box | Button, x: float, down: float) -> bool:
    return 0 <= x - area.left < area.width and 0 <= down - area.top < area.height


def close_button(left: int, top: int, close: Callable[[], object]) -> tuple[Text, Button]:
    return Text("\N{MULTIPLICATION SIGN}", left + 14, top + 15, FAINT, 15, "center"), Button(left, top, 28, 28, close)


def one_line(text: str) -> str:
    """Users' text without the control characters that fonts and title bars choke on."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:300])
