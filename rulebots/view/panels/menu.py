"""The card that lists the scenes."""

from collections.abc import Iterator
from functools import partial

from rulebots.frame.palette import ACCENT, ALARM, FAINT, INK, LIT, NOTICE
from rulebots.view.controls import Controls
from rulebots.view.menu import Menu
from rulebots.view.panels.messages import abridged
from rulebots.view.widgets import GAP, PAD, Box, Button, Text, Widget, close_button

_WIDEST, _TITLES = 980, 190
_HEADER, _ROW, _LINE, _FOOTER = 50, 25, 18, 38
_ERROR_LINES = 6


def menu_card(controls: Controls) -> Iterator[Widget]:
    menu, camera = controls.menu, controls.camera
    width = min(camera.width - 2 * GAP, _WIDEST)
    trouble = abridged(menu.error or "", (width - 2 * PAD) // 8, _ERROR_LINES)
    below = _FOOTER + (_LINE * len(trouble) + 30) * bool(trouble)
    rows = min(max((camera.height - 2 * GAP - _HEADER - below) // _ROW, 1), len(menu.offers))
    menu.first = min(max(menu.first, menu.row - rows + 1), menu.row, len(menu.offers) - rows)
    height = _HEADER + _ROW * rows + below
    card = Box((camera.width - width) // 2, (camera.height - height) // 2, width, height)
    left, right, top = card.left + PAD, card.left + width - PAD, card.top + _HEADER

    yield Button(0, 0, camera.width, camera.height, menu.toggle, scroll=menu.move)
    yield card
    yield Button(*card[:4], scroll=menu.move)
    yield Text("Scenes", left, card.top + 26, size=14, bold=True)
    yield from close_button(right - 20, card.top + 10, menu.toggle)
    for row in range(menu.first, menu.first + rows):
        yield from _row(menu, row, left, top + _ROW * (row - menu.first), right - left)
    if rows < len(menu.offers):
        pitch = _ROW * rows / len(menu.offers)
        yield Box(right + 9, top + round(pitch * menu.first), 3, round(pitch * rows), FAINT, 0, 1)
    top += _ROW * rows
    if trouble:
        yield Text("That scene does not load", left, top + 22, ALARM, 11, bold=True)
        for row, line in enumerate(trouble):
            yield Text(line, left, top + 42 + _LINE * row, size=10, mono=True)
    middle = card.top + height - 19
    if menu.wanted:
        yield Text(f"Loading {menu.wanted.title}…", left, middle, NOTICE, 10, room=right - left)
    else:
        yield Text("Click one, or use the arrows and Enter. Esc goes back.", left, middle, FAINT, 10)


def _row(menu: Menu, row: int, left: int, top: int, width: int) -> Iterator[Widget]:
    offer, is_lit, middle = menu.offers[row], row == menu.row, top + _ROW // 2
    if is_lit:
        yield Box(left - 6, top, width + 12, _ROW, LIT, 5, 1)
    colour = ACCENT if offer.path == menu.playing else INK
    yield Text(offer.title, left, middle, colour, 11, bold=True, room=_TITLES - 10)
    yield Text(offer.description, left + _TITLES, middle, INK if is_lit else FAINT, 10, room=width - _TITLES)
    yield Button(left - 6, top, width + 12, _ROW, partial(menu.choose, row), hover=partial(menu.point_at, row))
