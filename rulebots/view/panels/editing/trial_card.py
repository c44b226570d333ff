"""The button that asks whether an edit is better, and its answer."""

from collections.abc import Iterator
from dataclasses import replace

from rulebots.editor.trial import BATTLES, Result, Trial
from rulebots.frame.palette import ACCENT, ALARM, DIM, FAINT, INK, NOTICE, WELL
from rulebots.view.controls import Controls
from rulebots.view.input.editor_keys import COMPARE
from rulebots.view.panels.editing.forms import button, paragraph, well
from rulebots.view.widgets import Box, Text, Widget

ACROSS, PAD = 252, 14
_BUTTON = 48


def trial_height(controls: Controls) -> int:
    trial = controls.editor.trial
    return _BUTTON + (0 if trial is None else 34 if trial.is_running else 108)


def trial_card(controls: Controls, left: int, top: int) -> Iterator[Widget]:
    trial = controls.editor.trial
    is_running = trial is not None and trial.is_running
    yield Box(left, top, ACROSS + 2 * PAD, trial_height(controls))
    left, binding = left + PAD, replace(COMPARE, meaning="Stop comparing") if is_running else COMPARE
    yield from button(controls, binding, well(left, top + 10, ACROSS, 28))
    top += _BUTTON
    if trial and trial.result:
        yield from _result(trial, trial.result, trial.data is controls.editor.draft.data, left, top)
    elif trial and trial.error:
        yield from paragraph(ACROSS, trial.error, ALARM, 6).widgets(left, top)
    elif trial:
        yield Text(f"{round(trial.share_done * 2 * BATTLES)} of {2 * BATTLES} battles", left, top + 4, FAINT, 9)
        yield Box(left, top + 16, ACROSS, 4, WELL, 0, 1)
        yield Box(left, top + 16, round(ACROSS * trial.share_done), 4, ACCENT, 0, 2)


def _result(trial: Trial, result: Result, is_current: bool, left: int, top: int) -> Iterator[Widget]:
    colour = {"Better": ACCENT, "Worse": ALARM}.get(result.verdict, NOTICE) if is_current else FAINT
    yield Text(result.verdict, left, top + 7, colour, 12, bold=True)
    yield Text(
        trial.kind if is_current else "before your last edit", left + ACROSS, top + 8, FAINT, 8, "right", room=100
    )
    yield Text(f"{trial.team_name} wins, of {BATTLES} battles", left, top + 29, FAINT, 9, room=ACROSS)
    track, length = left + 44, ACROSS - 144
    for row, (name, wins, tint) in enumerate((("Saved", result.saved, DIM), ("Edited", result.edited, colour))):
        middle, (value, low, high) = (
            top + 49 + 20 * row,
            (round(length * it) for it in (wins.value, wins.low, wins.high)),
        )
        yield Text(name, left, middle, FAINT, 9)
        yield Box(track, middle - 1, length, 2, WELL, 0, 1)
        yield Box(track + low, middle - 4, max(high - low, 2), 8, tint, 0, 2)
        yield Box(track + value - 1, middle - 7, 2, 14, INK, 0, 3)
        yield Text(f"{wins.value:.0%}", track + length + 38, middle, INK, 10, "right", bold=True)
        yield Text(f"{100 * wins.low:.0f} to {wins.high:.0%}", left + ACROSS, middle, FAINT, 8, "right")
    yield Text("The bars are 95% intervals.", left, top + 91, FAINT, 8)
