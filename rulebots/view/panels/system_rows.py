"""The rows of a system's panel, as strips of widgets."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from rulebots.frame import Looks, rows
from rulebots.frame.inputs import Input
from rulebots.frame.palette import ACCENT, FAINT, INK, LIT, NOTICE, WELL, Colour
from rulebots.view.controls import Controls
from rulebots.view.panels.rule_rows import rule_rows
from rulebots.view.panels.strips import heading, table, written
from rulebots.view.panels.system_map import map_strip
from rulebots.view.widgets import Box, Button, Image, Strip, Text, Widget, covers
from rulebots.workbench.why import why


def icon(paint: rows.Image, left: int, top: int, side: int, background: Colour) -> Image:
    pixels = np.asarray(paint(side))
    rgb = background + (pixels[..., :3] - np.array(background)) * (pixels[..., 3:] / 255)
    return Image(left, top, side, side, rgb[::-1].astype(np.uint8).tobytes())


@dataclass(frozen=True)
class Typesetter:
    """For one panel, whose rows may be so many pixels `across`, and a map so many `down`."""

    controls: Controls
    looks: Looks
    across: int
    down: int

    def strips(self, row: rows.Row) -> Iterator[Strip]:
        match row:
            case rows.Heading():
                yield heading(self.across, *row)
            case rows.Note():
                lines = textwrap.wrap(row.text[:2000], round(self.across / 6.3))
                for line in lines:
                    yield Strip(16 + 3 * (line is lines[-1]), partial(self._note, line, row.colour, 10))
            case rows.Value():
                yield Strip(26 if row.bold else 18, partial(self._value, row))
            case rows.Totals():
                yield Strip(46, partial(self._totals, row))
            case rows.Bar():
                yield Strip(19, partial(self._bar, row))
            case rows.Legend():
                meanings, count = list(row.meanings.items()), max(row.columns, 1)
                for first in range(0, len(meanings), count):
                    yield Strip(18, partial(self._legend, meanings[first : first + count], count))
            case rows.Button():
                yield from self._buttons(rows.Buttons([row], 1))
            case rows.Buttons():
                yield from self._buttons(row)
            case rows.Rules():
                yield from rule_rows(self.controls, why(self.controls.world, row.actor), row.actor, self.across)
            case rows.Map():
                yield map_strip(row, self.controls.world.art.team_colours, self.across, self.down, self.button)
            case _:
                yield from table(self.across, row)

    def take(self, input: Input) -> None:
        self.controls.take(self.looks, input)

    def button(self, input: Input | None, left: int, top: int, width: int, height: int) -> Button:
        return Button(left, top, width, height, None if input is None else partial(self.take, input))

    def _note(self, line: str, colour: Colour, size: int, left: int, top: int) -> Iterator[Widget]:
        yield Text(line, left, top + 9, colour, size, room=self.across + 8)

    def _value(self, row: rows.Value, left: int, top: int) -> Iterator[Widget]:
        value, middle, side = written(row.value), top + 9 + 2 * row.bold, 12 if row.bold else 8
        indent = (side + 7) * bool(row.swatch)
        if row.swatch:
            yield Box(left, middle - side // 2, side, side, row.swatch, 2, 1)
        room = self.across - indent - min(6 * len(value), self.across * 2 // 3) - 6
        colour, size = (INK, 11) if row.bold else (row.colour, 9)
        yield Text(str(row.name), left + indent, middle, colour, size, bold=row.bold, room=room)
        if value:
            yield Text(value, left + self.across, middle, row.colour, 9 + row.bold, "right", room=self.across * 2 // 3)

    def _totals(self, row: rows.Totals, left: int, top: int) -> Iterator[Widget]:
        for place, (name, number) in enumerate(list(row.numbers.items())[:2]):
            x, room = left + self.across * place, self.across // 2 - 4
            yield Text(name, x, top + 9, FAINT, 9, "right" if place else "left", room=room + 56 * (not place))
            colour = NOTICE if place else INK
            yield Text(written(number), x, top + 29, colour, 15, "right" if place else "left", bold=True, room=room)

    def _bar(self, row: rows.Bar, left: int, top: int) -> Iterator[Widget]:
        start, length = left + self.across // 2 - 4, self.across // 2 - 44
        yield Text(row.name, left, top + 9, INK, 9, room=start - left - 4)
        yield Box(start, top + 6, length, 6, WELL, 0, 1)
        if row.share > 0:
            yield Box(start, top + 6, max(round(length * min(row.share, 1)), 2), 6, row.colour, 0, 2)
        yield Text(written(row.value), left + self.across, top + 9, INK, 9, "right", room=44)
        yield self.button(row.input, left, top, self.across, 19)

    def _legend(self, meanings: list[tuple[str, Colour]], count: int, left: int, top: int) -> Iterator[Widget]:
        pitch = (self.across + 12) // count
        for place, (meaning, colour) in enumerate(meanings):
            yield Box(left + pitch * place, top + 4, 11, 11, colour, 3, 1)
            yield Text(meaning, left + pitch * place + 17, top + 9, INK, 9, room=pitch - 20)

    def _buttons(self, group: rows.Buttons) -> Iterator[Strip]:
        buttons, count = group.buttons, group.columns or len(group.buttons)
        if not buttons:
            return
        shares = [1] * count if group.columns else [len(button.label) + 2 for button in buttons]
        edges = list(pairwise((self.across + 3) * sum(shares[:place]) // sum(shares) for place in range(count + 1)))
        pitch = edges[0][1] if buttons[0].icon else 29 if group.columns else 21
        height = pitch * -(-len(buttons) // count)
        areas = [(edges[place % count], pitch * (place // count)) for place in range(len(buttons))]
        places = [Box(start, down, end - start - 3, pitch - 3) for (start, end), down in areas]
        has_words = bool(group.about) or any(button.about for button in buttons)
        yield Strip(height + 40 * has_words, partial(self._grid, group, places, height))

    def _grid(self, group: rows.Buttons, places: Sequence[Box], height: int, left: int, top: int) -> Iterator[Widget]:
        x, y = self.controls.pointer or (-1, -1)
        about = next((button.about for button in group.buttons if button.lit), None) or group.about
        for button, place in zip(group.buttons, places, strict=True):
            face = place._replace(left=left + place.left, top=top + place.top, colour=LIT if button.lit else WELL)
            area = self.button(button.input, face.left - 1, face.top - 1, face.width + 3, face.height + 3)
            is_pointed_at = covers(area, x, self.controls.camera.height - y)
            about = (is_pointed_at and button.about) or about
            yield from _face(button, face, is_pointed_at)
            yield area._replace(hover=lambda: None) if button.about else area  # so that the panels are refreshed
        if about:
            yield from self._value(about[0], left, top + height + 2)
            yield from self._note(*about[1], 8, left, top + height + 24)


def _face(button: rows.Button, face: Box, is_pointed_at: bool) -> Iterator[Widget]:
    x, y, width, height, fill, *_ = face
    if button.icon is None:
        colour, size = ACCENT if button.lit else button.colour, 10 if height > 20 else 8
        yield face._replace(radius=4, level=1)
        yield Text(button.label, x + width // 2, y + height // 2, colour, size, "center", room=width)
        return
    yield icon(button.icon, x, y, side := height, fill)
    if button.lit or is_pointed_at:
        edges = (x, y, side, 2), (x, y + side - 2, side, 2), (x, y, 2, side), (x + side - 2, y, 2, side)
        yield from (Box(*edge, ACCENT if button.lit else INK, 0, 2) for edge in edges)
