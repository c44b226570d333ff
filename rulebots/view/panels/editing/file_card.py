"""The scene file, with undo and saving, and the buttons that go between the set-up and the battle."""

from collections.abc import Iterator

from rulebots.frame.palette import FAINT, NOTICE
from rulebots.view.controls import Controls
from rulebots.view.input.editor_keys import MINDS, PLAY, REDO, SAVE, SAVE_AS, SET_UP, UNDO
from rulebots.view.input.keys import SCENES
from rulebots.view.panels.editing.forms import button, buttons
from rulebots.view.widgets import GAP, WIDTH, Box, Text, Widget

HEIGHT = 100
_ACROSS, _PILL = WIDTH - 28, 30


def file_card(controls: Controls) -> Iterator[Widget]:
    draft, left, top = controls.editor.draft, GAP + 14, controls.camera.height - GAP - HEIGHT
    state = "unsaved" if draft.is_edited else "bundled" if draft.target.is_shipped else "saved"
    yield Box(GAP, top, WIDTH, HEIGHT)
    yield Text(draft.path.name, left, top + 19, size=10, bold=True, room=_ACROSS - 56)
    yield Text(state, left + _ACROSS, top + 19, NOTICE if draft.is_edited else FAINT, 9, "right")
    off = [*[UNDO] * (not draft.can_undo), *[REDO] * (not draft.can_redo)]
    yield from buttons(controls, _ACROSS, [UNDO, REDO], off).widgets(left, top + 31)
    yield from buttons(controls, _ACROSS, [SAVE, SAVE_AS]).widgets(left, top + 60)


def mode_buttons(controls: Controls) -> Iterator[Widget]:
    editor, camera = controls.editor, controls.camera
    left, top = camera.width - GAP - WIDTH, camera.height - _PILL - 6
    for binding, width, lit in ((SET_UP, 68, editor.is_set_up), (MINDS, 82, editor.minds_open), (SCENES, 88, False)):
        yield from button(controls, binding, Box(left, top, width, _PILL, radius=14), lit=lit)
        left += width + 5
    if editor.is_set_up:
        yield from button(controls, PLAY, Box(camera.width // 2 - 85, top, 170, _PILL, radius=14), lit=True)
