"""The card of a question, in front of all else."""

from collections.abc import Iterator
from functools import partial

from rulebots.editor.prompt import Choice, Prompt
from rulebots.frame.palette import ACCENT, ALARM, CARD, DIM, FAINT, INK, LIT, NIGHT, WELL
from rulebots.view.controls import Controls
from rulebots.view.input.editor_keys import ACCEPT, CANCEL
from rulebots.view.panels.editing.forms import button, paragraph, well
from rulebots.view.widgets import GAP, Box, Button, Text, Widget, close_button

_PAD, _ROW, _FIELD, _HEADER, _FOOTER, _NAMES = 20, 25, 42, 46, 52, 140
_MOST_ROWS = 12
_LETTER = 8.8  # pixels, of the typed text


def prompt_card(controls: Controls) -> Iterator[Widget]:
    prompt, camera = controls.editor.prompt, controls.camera
    if not prompt:
        return
    is_wordy = any(len(choice.about) > 56 for choice in prompt.choices)
    across = min(camera.width - 2 * GAP, 700 if is_wordy else 500) - 2 * _PAD
    text, error = paragraph(across, prompt.text), paragraph(across, prompt.error or "", ALARM)
    above = _HEADER + text.height + _FIELD * (prompt.typed is not None)
    below = 56 * is_wordy + error.height + _FOOTER
    rows = min(len(prompt.choices), _MOST_ROWS, max((camera.height - 2 * GAP - above - below) // _ROW, 1))
    height = above + _ROW * rows + below
    card = Box((camera.width - across) // 2 - _PAD, (camera.height - height) // 2, across + 2 * _PAD, height, DIM, 9)
    left, right, bottom = card.left + _PAD, card.left + _PAD + across, card.top + height

    yield Button(0, 0, camera.width, camera.height, controls.editor.cancel, scroll=prompt.move)
    yield card
    yield Box(card.left + 1, card.top + 1, card.width - 2, height - 2, CARD, 8, 1)
    yield Button(*card[:4], scroll=prompt.move)
    yield Text(prompt.title, left, card.top + 27, size=14, bold=True, room=across - 24)
    yield from close_button(right - 20, card.top + 11, controls.editor.cancel)
    yield from text.widgets(left, card.top + _HEADER - 2)
    if prompt.typed is not None:
        yield from _field(prompt, prompt.typed, left, card.top + above - _FIELD + 2, across)
    yield from _rows(controls, prompt, Box(left, card.top + above, across, _ROW * rows))
    if is_wordy and prompt.matches:
        yield Box(left, bottom - below + 4, across, 1, WELL, 0, 2)
        yield from paragraph(across, prompt.matches[prompt.row].about, INK, 3).widgets(left, bottom - below + 8)
    yield from error.widgets(left, bottom - _FOOTER - error.height + 4)
    yield from button(controls, CANCEL, well(right - 208, bottom - 42, 100, 28))
    yield from button(controls, ACCEPT, well(right - 100, bottom - 42, 100, 28), lit=True)


def _field(prompt: Prompt, typed: str, left: int, top: int, across: int) -> Iterator[Widget]:
    typed = typed[-int((across - 24) / _LETTER) :]
    end = round(_LETTER * len(typed))
    yield Box(left, top, across, 32, NIGHT, 6, 2)
    if prompt.is_offered and typed:
        yield Box(left + 8, top + 6, end + 4, 20, WELL, 0, 3)
    yield Text(typed, left + 10, top + 16, INK, 11, mono=True)
    yield Box(left + 11 + end, top + 7, 2, 18, ACCENT, 0, 4)
    if prompt.choices and not typed:
        yield Text("Type to search", left + 18, top + 16, DIM, 10)


def _rows(controls: Controls, prompt: Prompt, area: Box) -> Iterator[Widget]:
    matches, rows = prompt.matches, area.height // _ROW
    prompt.first = max(min(max(prompt.first, prompt.row - rows + 1), prompt.row, len(matches) - rows), 0)
    for row, choice in enumerate(matches[prompt.first : prompt.first + rows], prompt.first):
        top = area.top + _ROW * (row - prompt.first)
        yield from _row(choice, row == prompt.row, area.left, top, area.width)
        answer, point = partial(controls.editor.answer, row), partial(prompt.point_at, row)
        yield Button(area.left - 6, top, area.width + 12, _ROW, answer, hover=point)
    if len(matches) > rows:
        pitch = area.height / len(matches)
        top = area.top + round(pitch * prompt.first)
        yield Box(area.left + area.width + 10, top, 3, round(pitch * rows), FAINT, 0, 2)


def _row(choice: Choice, is_lit: bool, left: int, top: int, across: int) -> Iterator[Widget]:
    middle, indent, source = top + _ROW // 2, 22 * bool(choice.swatch), min(6 * len(choice.source), 130)
    if is_lit:
        yield Box(left - 6, top, across + 12, _ROW, LIT, 5, 2)
    if choice.swatch:
        yield Box(left, middle - 7, 14, 14, choice.swatch, 4, 3)
    room = _NAMES - 8 - indent if choice.about else across
    yield Text(choice.name, left + indent, middle, INK, 10, bold=True, room=room)
    yield Text(choice.about, left + _NAMES, middle, INK if is_lit else FAINT, 9, room=across - _NAMES - source - 4)
    yield Text(choice.source, left + across, middle, ACCENT, 8, "right", room=130)
