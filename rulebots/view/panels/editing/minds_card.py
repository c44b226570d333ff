"""The right column while a kind is edited: its rules, its stats or its sprite, above the comparison."""

from bisect import bisect
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from rulebots.editor import entries
from rulebots.editor.minds import TABS
from rulebots.frame.palette import ACCENT, DIM, FAINT, INK, LIT, NIGHT, PAPER, WELL
from rulebots.view.controls import Controls
from rulebots.view.input import editor_keys as keys
from rulebots.view.panels.editing.forms import buttons, knob_row, paragraph
from rulebots.view.panels.editing.trial_card import ACROSS, PAD, trial_card, trial_height
from rulebots.view.panels.strips import scrolling
from rulebots.view.widgets import GAP, Box, Button, Strip, Text, Widget, close_button, is_card

_HEADER, _RULE = 82, 27
_SLACK = 4  # pixels that the mouse may move in a click


def minds_card(controls: Controls) -> Iterator[Widget]:
    if not controls.editor.minds_open:
        return
    minds, camera, width = controls.editor.minds, controls.camera, ACROSS + 2 * PAD
    room = Box(camera.width - GAP + 4 - width, GAP, width, camera.height - 2 * GAP - 38 - trial_height(controls))
    knobs = minds.stat_knobs() if minds.tab == "Stats" else minds.sprite_knobs()
    strips = _rule_strips(controls) if minds.tab == "Rules" else map(partial(knob_row, controls, ACROSS), knobs)
    widgets = [*scrolling(controls.editor_pages[minds.kind, minds.tab], [*strips], room, _HEADER, PAD)]
    yield from widgets
    yield from _header(controls, room.left + PAD)
    yield from trial_card(controls, room.left, GAP + next(filter(is_card, widgets)).height + 8)


def _header(controls: Controls, left: int) -> Iterator[Widget]:
    minds, across = controls.editor.minds, ACROSS - 26
    yield Box(left, GAP + 10, across, 30, WELL, 6, 1)
    yield Text(minds.kind, left + 10, GAP + 25, size=13, bold=True, room=across - 76)
    yield Text(keys.KIND.label, left + across - 24, GAP + 25, FAINT, 8, "right")
    yield Text("▼", left + across - 12, GAP + 25, FAINT, 7, "center")
    yield Button(left, GAP + 10, across, 30, keys.KIND.clicks(controls)[0])
    yield from close_button(left + ACROSS - 21, GAP + 10, controls.toggle_minds)
    yield Box(left, GAP + 73, ACROSS, 1, WELL, 0, 1)
    for place, tab in enumerate(TABS):
        x, is_open = left + 62 * place, tab == minds.tab
        yield Text(tab, x + 29, GAP + 59, INK if is_open else FAINT, 10, "center", bold=is_open)
        if is_open:
            yield Box(x, GAP + 72, 58, 2, ACCENT, 0, 2)
        yield Button(x, GAP + 46, 62, 28, partial(setattr, minds, "tab", tab))
    yield Text(keys.TAB.label, left + ACROSS, GAP + 59, FAINT, 8, "right")


def _rule_strips(controls: Controls) -> Iterator[Strip]:
    minds = controls.editor.minds
    below = [[*_details(controls, row)] if row == minds.row else [] for row in range(len(minds.rules))]
    tops = [0, *accumulate(_RULE + sum(strip.height for strip in strips) for strips in below)]
    for row, strips in enumerate(below):
        yield Strip(_RULE, partial(_rule, controls, row, tops))
        yield from strips
    yield paragraph(ACROSS, "The first that applies is done. Drag to reorder." if below else "It does nothing yet.")
    yield buttons(controls, ACROSS, [keys.ADD_RULE, keys.NEW_RULE])


def _details(controls: Controls, row: int) -> Iterator[Strip]:
    minds = controls.editor.minds
    yield paragraph(ACROSS, minds.doc(row), INK)
    yield from (knob_row(controls, ACROSS, knob) for knob in minds.setting_knobs(row))
    yield buttons(controls, ACROSS, [keys.SOURCE, keys.REMOVE_RULE])
    yield buttons(controls, ACROSS, [keys.SWITCH_RULE, keys.RAISE_RULE, keys.LOWER_RULE])
    yield Strip(10, lambda left, top: [Box(left, top + 5, ACROSS, 1, WELL, 0, 1)])


def _rule(controls: Controls, row: int, tops: list[int], left: int, top: int) -> Iterator[Widget]:
    minds, middle = controls.editor.minds, top + _RULE // 2 - 1
    entry, (lifted, to) = minds.rules[row], minds.lifted or (None, None)
    is_on, title = entries.is_on(entry), entries.title_of(entry)

    def drag(down: float) -> None:
        if minds.lifted or abs(down) > _SLACK:
            minds.lifted = row, min(max(bisect(tops, tops[row] + _RULE / 2 + down) - 1, 0), len(tops) - 2)

    yield Box(
        left - 6, top, ACROSS + 12, _RULE - 3, WELL if row == lifted else LIT if row == minds.row else PAPER, 5, 1
    )
    if lifted is not None and row == to != lifted:
        yield Box(left - 6, top - 3 if row < lifted else top + _RULE - 3, ACROSS + 12, 3, ACCENT, 0, 4)
    yield from (Box(left + ACROSS - x, middle + y, 2, 2, DIM, 0, 2) for x in (3, 8) for y in (-6, -1, 4))
    yield Box(left, middle - 7, 24, 14, ACCENT if is_on else WELL, 7, 2)
    yield Box(left + (12 if is_on else 2), middle - 5, 10, 10, NIGHT if is_on else FAINT, 5, 3)
    yield Text(title, left + 32, middle, INK if is_on else DIM, 10, bold=row == minds.row, room=ACROSS - 48)
    if (room := ACROSS - 58 - 8 * len(title)) > 30:
        yield Text(
            entries.summary_of(entry), left + ACROSS - 16, middle, FAINT if is_on else DIM, 8, "right", room=room
        )
    yield Button(left - 6, top, ACROSS + 12, _RULE, drag=drag, drop=partial(minds.drop, row))
    yield Button(left - 6, top, 34, _RULE, partial(minds.switch, row))
