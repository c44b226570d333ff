"""A panel's `Map`: its areas as large as there is room for, with their labels and the key below."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from rulebots.frame.palette import CARD, FAINT, INK, WELL, Colour
from rulebots.frame.rows import Map
from rulebots.view.panels.strips import written
from rulebots.view.widgets import Box, Button, Image, Strip, Text, Widget

_ROW, _LABEL = 20, 24
_LABELLED = 88  # pixels an area from which each has a label


def _sizes(chart: Map, across: int, down: int) -> tuple[int, int, int, int]:
    """Rows of areas, and then in pixels an area's side, its label and the key."""
    count, key = -(-len(chart.areas) // chart.columns), _ROW * -(-len(chart.key) // 3) + 8
    wide, high = across // chart.columns, (down - key) // count
    label = _LABEL * (min(wide, high - _LABEL) >= _LABELLED)
    return count, max(min(wide, high - label), 2), label, key


def width_of(chart: Map, across: int, down: int) -> int:
    return _sizes(chart, across, down)[1] * chart.columns


def map_strip(
    chart: Map, colours: Sequence[Colour], across: int, down: int, button: Callable[[Any, int, int, int, int], Button]
) -> Strip:
    count, cell, label, key = _sizes(chart, across, down)
    width, height = cell * chart.columns, (cell + label) * count

    def widgets(margin: int, top: int) -> Iterator[Widget]:
        left = margin + (across - width) // 2
        picture = np.full((count, cell + label, width, 3), CARD, np.uint8)
        picture[:, :cell] = chart.paint(cell).reshape(count, cell, width, 3)
        yield Image(left, top, width, height, picture[::-1, ::-1].tobytes())
        for number, area in enumerate(chart.areas):
            row, column = divmod(number, chart.columns)
            x, y = left + column * cell, top + row * (cell + label)
            yield button(area.input, x, y, cell, cell + label)
            if label:
                yield from _label(area.name, area.teams, colours, x + 1, y + cell, cell - 1)
        for place, entry in enumerate(chart.key):
            x, middle = margin + place % 3 * (across + 16) // 3, top + height + 20 + _ROW * (place // 3)
            yield Box(x, middle - 6, 12, 12, entry.swatch or CARD, 3, 1)
            yield Text(entry.name, x + 18, middle, FAINT, 10, room=max(across // 3 - 84, 30))
            yield Text(written(entry.value), x + across // 3 - 16, middle, INK, 10, "right")

    return Strip(height + key, widgets)


def _label(
    name: str, teams: Sequence[int], colours: Sequence[Colour], left: int, top: int, width: int
) -> Iterator[Widget]:
    """With a bar of each team's share."""
    yield Text(name, left + 6, top + 9, FAINT, 9, room=width - 50)
    yield Text(f"{sum(teams):,}", left + width - 6, top + 9, INK, 9, "right")
    yield Box(left, top + 18, width, 3, WELL, 0, 2)
    ends = (np.cumsum([0, *teams]) * width // max(sum(teams), 1)).tolist()
    for start, end, colour in zip(ends, ends[1:], colours, strict=False):
        if end > start:
            yield Box(left + start, top + 18, end - start, 3, colour, 0, 3)
