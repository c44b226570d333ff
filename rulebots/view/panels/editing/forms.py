"""Buttons that show their keys, and a row for each sort of knob."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

from rulebots.editor.knobs import Knob
from rulebots.frame.palette import ACCENT, DIM, FAINT, INK, NIGHT, PAPER, WELL, Colour
from rulebots.view.controls import Controls
from rulebots.view.input.binding import Binding
from rulebots.view.widgets import Box, Button, Strip, Text, Widget

BUTTON_HEIGHT = 24
_ROW, _LABEL, _NUMBER, _INDENT = 25, 84, 48, 8


def button(controls: Controls, binding: Binding, area: Box, *, on: bool = True, lit: bool = False) -> Iterator[Widget]:
    """Its meaning, and then its key. One that is not `on` still says why when it is clicked."""
    left, top, width, height = area[:4]
    middle, key = top + height // 2, binding.label.replace("Escape", "Esc").replace("Delete", "Del")
    yield area._replace(colour=ACCENT if lit else area.colour if on else PAPER)
    edge = 8 + height // 8 * (area.radius > 8)
    yield Text(binding.meaning, left + edge, middle, NIGHT if lit else INK if on else DIM, 9 + (height > 26), bold=lit)
    yield Text(key, left + width - edge, middle, NIGHT if lit else FAINT if on else DIM, 8, "right")
    yield Button(left, top, width, height, binding.clicks(controls)[0])


def well(left: int, top: int, width: int, height: int = BUTTON_HEIGHT) -> Box:
    return Box(left, top, width, height, WELL, 5, 2)


def buttons(controls: Controls, across: int, bindings: Sequence[Binding], off: Sequence[Binding] = ()) -> Strip:
    def widgets(left: int, top: int) -> Iterator[Widget]:
        pitch = (across + 6) // len(bindings)
        for place, binding in enumerate(bindings):
            yield from button(controls, binding, well(left + pitch * place, top + 3, pitch - 6), on=binding not in off)

    return Strip(BUTTON_HEIGHT + 5, widgets)


def paragraph(across: int, text: str, colour: Colour = FAINT, most: int = 5) -> Strip:
    lines = textwrap.wrap(text, int(across / 5.7), max_lines=most, placeholder="…")

    def widgets(left: int, top: int) -> Iterator[Widget]:
        return (Text(line, left, top + 10 + 15 * row, colour, 9, room=across) for row, line in enumerate(lines))

    return Strip(15 * len(lines) + 6 * bool(lines), widgets)


def knob_row(controls: Controls, across: int, knob: Knob) -> Strip:
    def widgets(left: int, top: int) -> Iterator[Widget]:
        middle, indent, right = top + _ROW // 2, _INDENT * min(knob.depth, 4), left + across
        yield Text(knob.label, left + indent, middle, FAINT, 9, room=_LABEL - 4 - indent)
        yield from (Box(left + _INDENT * level + 1, top, 1, _ROW, DIM, 0, 2) for level in range(min(knob.depth, 4)))
        if isinstance(knob.value, bool):
            yield Box(right - 30, middle - 8, 30, 16, ACCENT if knob.value else WELL, 8, 2)
            yield Box(right - (14 if knob.value else 28), middle - 6, 12, 12, NIGHT if knob.value else FAINT, 6, 3)
            yield Button(left, top, across, _ROW, partial(controls.editor.turn, knob))
            return
        box = well(right - _NUMBER if knob.span else left + _LABEL, top + 2, _NUMBER if knob.span else across - _LABEL)
        yield from _value(knob, box._replace(height=_ROW - 4))
        yield Button(box.left, top, box.width, _ROW, partial(controls.editor.turn, knob))
        yield from _slider(knob, left + _LABEL + 6, middle, across - _LABEL - _NUMBER - 18)

    return Strip(_ROW, widgets)


def _value(knob: Knob, box: Box) -> Iterator[Widget]:
    middle, left, colour = box.top + box.height // 2, box.left + 7, INK if knob.is_given else FAINT
    yield box
    if knob.span:
        size = 9 if len(knob.text) < 7 else 8
        yield Text(knob.text, box.left + box.width // 2, middle, colour, size, "center", room=box.width - 2)
        return
    if knob.swatch:
        yield Box(left, middle - 6, 12, 12, knob.swatch, 3, 3)
        left += 18
    yield Text(knob.text or "none", left, middle, colour, 9, room=box.left + box.width - left - 18)
    if knob.choices:
        yield Text("▼", box.left + box.width - 10, middle, FAINT, 6, "center")


def _slider(knob: Knob, left: int, middle: int, length: int) -> Iterator[Widget]:
    if not (span := knob.span):
        return
    filled = round(length * span.share_of(knob.value or 0))
    yield Box(left, middle - 2, length, 4, WELL, 0, 2)
    yield Box(left, middle - 2, filled, 4, ACCENT if knob.is_given else DIM, 0, 3)
    yield Box(left + filled - 6, middle - 6, 12, 12, INK if knob.is_given else FAINT, 6, 4)

    def slide(share: float) -> None:
        knob.set(span.at(min(max((share * (length + 14) - 7) / length, 0), 1)))

    yield Button(left - 7, middle - _ROW // 2, length + 14, _ROW, slide=slide)  # with room for the knob at either end
