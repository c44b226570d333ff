"""The cards for the whole town: its figures, its overlays, what holds it back, and the legend."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from rulebots.frame.palette import ACCENT, ALARM, FAINT, INK, LIT, NOTICE, WELL
from rulebots.town import Town
from rulebots.view.inspector import heading_row
from rulebots.view.marks import PAD, WIDTH, Box, Button, Mark, Text, close_button
from rulebots.view.rule_rows import Row
from rulebots.view.systems.town.overlays import OVERLAYS, Overlay
from rulebots.view.systems.town.readings import Readings
from rulebots.view.systems.town.tints import colour_of

_ACROSS = WIDTH - 2 * PAD
_MOST_HINDRANCES = 5
_WORDS = {"room": "No room to grow", "a road": "No road", "ruin": "Fire or ruin"}
_CHIPS = (
    ("problems", "desirability", "tax"),
    ("water", "food", "pottery", "cloth"),
    ("furniture", "wine", "religion"),
    ("entertainment", "schooling", "health"),
    ("fire", "collapse", "disease", "crime"),
)
Choose = Callable[[str], None]


def summary_rows(town: Town, readings: Readings, overlay: Overlay | None, choose: Choose) -> Iterator[Row]:
    yield Row(46, partial(_figures, town))
    yield Row(18, partial(_line, f"Day {town.day:,}", f"Tax {town.tax:,} a month"))
    yield heading_row("Overlays")
    yield from (Row(21, partial(_chips, names, overlay, choose)) for names in _CHIPS)
    yield heading_row("Held back by")
    counts = readings.hindrances().most_common(_MOST_HINDRANCES) if readings.are_ready else None
    if not counts:
        yield Row(18, partial(_line, "Counting…" if counts is None else "Nothing", ""))
    for name, count in counts or ():
        yield Row(19, partial(_hindrance, name, count, max(count for _, count in counts or ()), choose))


def _figures(town: Town, left: int, top: int) -> Iterator[Mark]:
    homeless = f", and {town.table.homeless:,} homeless" * (town.table.homeless > 0)
    yield Text(f"People{homeless}", left, top + 9, FAINT, 9, room=_ACROSS - 56)
    yield Text(f"{town.population:,}", left, top + 29, INK, 15, bold=True, room=_ACROSS // 2 - 8)
    yield Text("Treasury", left + _ACROSS, top + 9, FAINT, 9, "right")
    yield Text(f"{town.treasury:,}", left + _ACROSS, top + 29, NOTICE, 15, "right", bold=True, room=_ACROSS // 2 + 4)


def _line(text: str, remark: str, left: int, top: int) -> Iterator[Mark]:
    yield Text(text, left, top + 8, FAINT, 9)
    yield Text(remark, left + _ACROSS, top + 8, FAINT, 9, "right", room=_ACROSS - 64)


def legend_card(overlay: Overlay, room: Box, close: Callable[[], object]) -> tuple[Box, list[Mark]]:
    """At the foot of the room."""
    height = 44 + 16 * len(overlay.legend)
    card = room._replace(top=room.top + room.height - height, height=height)
    left, right = card.left + 14, card.left + card.width
    marks: list[Mark] = [Text(overlay.name.capitalize(), left, card.top + 19, bold=True)]
    marks += close_button(right - 32, card.top + 4, close)
    for row, (tint, meaning) in enumerate(overlay.legend):
        top = card.top + 36 + 16 * row
        marks += [Box(left, top, 18, 12, colour_of(tint), 3, 1), Text(meaning, left + 26, top + 6, INK, 9)]
    return card, marks


def _chips(names: tuple[str, ...], overlay: Overlay | None, choose: Choose, left: int, top: int) -> Iterator[Mark]:
    shares = [len(name) + 2 for name in names]
    edges = [left + (_ACROSS + 3) * sum(shares[:place]) // sum(shares) for place in range(len(names) + 1)]
    for name, (start, end) in zip(names, pairwise(edges), strict=True):
        is_on = overlay is OVERLAYS[name]
        yield Box(start, top, end - start - 3, 18, LIT if is_on else WELL, 4, 1)
        yield Text(name.capitalize(), (start + end - 3) // 2, top + 9, ACCENT if is_on else INK, 8, "center")
        yield Button(start, top, end - start, 21, partial(choose, name))


def _hindrance(name: str, count: int, most: int, choose: Choose, left: int, top: int) -> Iterator[Mark]:
    yield Text(_WORDS.get(name, name.capitalize()), left, top + 9, INK, 9)
    yield Box(left + 104, top + 6, max(64 * count // most, 2), 6, ALARM, 0, 1)
    yield Text(f"{count:,}", left + _ACROSS, top + 9, INK, 9, "right")
    yield Button(left, top, _ACROSS, 19, partial(choose, name if name in OVERLAYS else "problems"))
