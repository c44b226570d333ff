"""Where the systems' panels go: in whatever room the window's own cards leave."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rulebots.frame import Looks, Panel
from rulebots.frame.palette import CARD
from rulebots.frame.rows import Map, Side
from rulebots.frame.shapes import checked_colour
from rulebots.view.controls import Controls, Page
from rulebots.view.panels.inspector import WIDTH as RIGHT_WIDTH
from rulebots.view.panels.strips import FOOTER, scrolling
from rulebots.view.panels.system_map import width_of
from rulebots.view.panels.system_rows import Typesetter, icon
from rulebots.view.widgets import GAP, PAD, WIDTH, Box, Text, Widget, close_button, is_card

_BETWEEN, _HEADER, _ICON = 10, 40, 46
_GLIMPSE = 48  # pixels of rows, with less than which a card is not worth showing
_MIDDLE_WIDTH, _MOST_PILLS = 480, 3


class _Card:
    """A panel, set for a room."""

    def __init__(self, controls: Controls, looks: Looks, panel: Panel, room: Box) -> None:
        self.key = looks.name, panel.side, panel.title
        self._panel, self._pad = panel, 14 if panel.side == "right" else PAD
        self._header = 64 if panel.icon else _HEADER if panel.title else 10
        self._setter = Typesetter(controls, looks, room.width - 2 * self._pad, room.height - self._header - FOOTER)
        self._strips = [strip for row in panel.rows for strip in self._setter.strips(row)]
        heights = [strip.height for strip in self._strips]
        self.whole = self._header + sum(heights) + FOOTER
        self.least = min(self.whole, self._header + max([_GLIMPSE, *heights[:1]]) + FOOTER)

    def widgets(self, page: Page, room: Box) -> Iterator[Widget]:
        panel, left, top = self._panel, room.left + self._pad, room.top
        right = left + self._setter.across
        yield from scrolling(page, self._strips, room, self._header, self._pad)
        if panel.close is not None:
            yield from close_button(right - 18, top + 6, partial(self._setter.take, panel.close))
            right -= 20
        if panel.icon:
            yield icon(panel.icon, left, top + 12, _ICON, CARD)
            left += _ICON + 10
            yield Text(panel.title, left, top + 25, size=14, bold=True, room=right - left)
            yield Text(panel.remark, left, top + 46, panel.remark_colour, 10, room=right - left + 20)
        elif panel.title:
            if panel.swatch:
                yield Box(left, top + 16, 12, 12, panel.swatch, 3, 1)
                left += 20
            taken = min(6 * len(panel.remark), (right - left) * 2 // 3)
            yield Text(panel.title, left, top + 22, size=13, bold=True, room=right - left - taken)
            if panel.remark:
                yield Text(panel.remark, right, top + 23, panel.remark_colour, 9, "right", room=taken + 10)


def claim_of(panels: Iterable[Panel]) -> int:
    """Pixels of the left column that the charts must leave. A panel with no title takes only what is spare."""
    has_title = any(panel.side == "left" and panel.title for panel in panels)
    return (_HEADER + _GLIMPSE + FOOTER + _BETWEEN) * has_title


def system_cards(controls: Controls, panels: Sequence[tuple[Looks, Panel]], others: Iterable[Widget]) -> list[Widget]:
    """A row that holds what cannot be shown is an error of its looks, and does not close the window."""
    pages, controls.pages = controls.pages, {}
    try:
        return [*map(_drawable, _all(controls, panels, [*filter(is_card, others)], pages))]
    except Exception as error:
        controls.fail(error)
        return []


def _drawable(widget: Widget) -> Widget:
    """Whatever a user's row held, as plain text and colours."""
    if isinstance(widget, Text):
        return widget._replace(text=str(widget.text), colour=checked_colour(widget.colour))
    return widget._replace(colour=checked_colour(widget.colour)) if isinstance(widget, Box) else widget


def _all(
    controls: Controls, panels: Sequence[tuple[Looks, Panel]], taken: list[Box], pages: dict[object, Page]
) -> Iterator[Widget]:
    def at(side: Side) -> list[tuple[Looks, Panel]]:
        return [(looks, panel) for looks, panel in panels if panel.side == side]

    camera = controls.camera
    left = Box(GAP, GAP, WIDTH, camera.height - 2 * GAP)
    right = left._replace(left=camera.width - GAP + 4 - RIGHT_WIDTH, width=RIGHT_WIDTH)
    for row, (_, panel) in enumerate(at("bottom")[:_MOST_PILLS]):
        yield from _pill(panel, camera.width // 2 - 150, camera.height - 78 - 34 * row)
    rooms = [(at("left"), _tallest_gap(left, taken)), (at("right"), _tallest_gap(right, taken))]
    rooms += [([pair], _middle(controls, pair[1])) for pair in at("middle")[-1:]]
    for some, room in rooms:
        for card, place in _stacked([_Card(controls, *pair, room) for pair in some], room):
            yield from card.widgets(controls.pages.setdefault(card.key, pages.get(card.key, Page())), place)


def _stacked(cards: list[_Card], room: Box) -> Iterator[tuple[_Card, Box]]:
    """The first come first for the least that they need. What is left goes to those that are nearest to whole."""
    heights, spare = dict[_Card, int](), room.height + _BETWEEN
    for card in cards:
        if card.least + _BETWEEN <= spare:
            heights[card], spare = card.least, spare - card.least - _BETWEEN
    for card in sorted(heights, key=lambda card: card.whole - card.least):
        more = min(card.whole - card.least, spare)
        heights[card], spare = card.least + more, spare - more
    top = room.top
    for card, height in heights.items():
        yield card, room._replace(top=top, height=height)
        top += height + _BETWEEN


def _tallest_gap(column: Box, cards: list[Box]) -> Box:
    gaps, top = [], column.top
    for card in sorted(cards, key=lambda card: card.top):
        if card.left < column.left + column.width and column.left < card.left + card.width:
            gaps.append(column._replace(top=top, height=card.top - _BETWEEN - top))
            top = max(top, card.top + card.height + _BETWEEN)
    gaps.append(column._replace(top=top, height=column.top + column.height - top))
    return max(gaps, key=lambda gap: gap.height)


def _middle(controls: Controls, panel: Panel) -> Box:
    """Only a map makes it wider than usual."""
    camera = controls.camera
    across, down = max(camera.width - 2 * (WIDTH + 2 * GAP + PAD), 320), camera.height - 96
    maps = [width_of(row, across, down - _HEADER - FOOTER) for row in panel.rows if isinstance(row, Map)]
    width = max([min(across, _MIDDLE_WIDTH), *maps]) + 2 * PAD
    return Box((camera.width - width) // 2, 44, width, down)


def _pill(panel: Panel, left: int, top: int) -> Iterator[Widget]:
    yield Box(left, top, 300, 30, radius=14)
    if panel.swatch:
        yield Box(left + 14, top + 10, 10, 10, panel.swatch, 5, 1)
    yield Text(panel.title, left + 14 + 18 * bool(panel.swatch), top + 15, size=10, bold=True, room=160)
    yield Text(panel.remark, left + 286, top + 15, panel.remark_colour, 10, "right", room=100)
