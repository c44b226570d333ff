"""Cards that are a column of strips, and the strips that the inspector and the systems' cards share."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate
from numbers import Integral

from rulebots.frame.palette import FAINT, INK
from rulebots.view.controls import Page
from rulebots.view.widgets import Box, Button, Strip, Text, Widget
from rulebots.workbench.spelling import shown

FOOTER = 12


def written(value: object) -> str:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return f"{int(value):,}"
    return value if isinstance(value, str) else shown(value)


def scrolling(page: Page, strips: list[Strip], most: Box, header: int = 0, pad: int = 14) -> Iterator[Widget]:
    """A card no taller than `most`, with its strips below `header` pixels that stay put."""
    room, tops = max(most.height - header - FOOTER, 0), [0, *accumulate(strip.height for strip in strips)]
    furthest = next(first for first, top in enumerate(tops) if tops[-1] - top <= room)
    first, top = min(page.scrolled, furthest), most.top + header
    card = most._replace(height=header + min(tops[-1], room) + FOOTER)

    def scroll(notches: int) -> None:
        page.scrolled = min(max(first + notches, 0), furthest)

    yield card
    yield Button(*card[:4], scroll=scroll)
    if furthest:
        share = room / (tops[furthest] + room)
        yield Box(card.left + card.width - 6, top + round(tops[first] * share), 3, round(room * share), FAINT, 0, 3)
    for strip in strips[first:]:
        if top + strip.height > most.top + header + room:
            break
        yield from strip.widgets(card.left + pad, top)
        top += strip.height


def heading(across: int, text: str, remark: str = "") -> Strip:
    def widgets(left: int, top: int) -> Iterator[Widget]:
        yield Text(text, left, top + 19, FAINT, 9, bold=True, room=across - 5 * len(remark))
        if remark:
            yield Text(remark, left + across, top + 19, FAINT, 9, "right", room=across // 2)

    return Strip(30, widgets)


def table(across: int, values: Mapping[str, object]) -> Iterator[Strip]:
    """Two to a row, but one where it is long."""
    cells = [(str(name), value if isinstance(value, str) else shown(value)) for name, value in values.items()]
    while cells:
        count = 2 if all(len(name) + len(value) <= across // 14.5 for name, value in cells[:2]) else 1
        yield Strip(18, partial(_cells, cells[:count], (across + 16) // count))
        del cells[:count]


def _cells(cells: list[tuple[str, str]], pitch: int, left: int, top: int) -> Iterator[Widget]:
    for place, (name, value) in enumerate(cells):
        x, taken = left + place * pitch, min(7 * len(value), pitch * 2 // 3)
        yield Text(name, x, top + 9, FAINT, 9, room=pitch - 16 - taken)
        yield Text(value, x + pitch - 16, top + 9, INK, 9, "right", room=pitch * 2 // 3)
